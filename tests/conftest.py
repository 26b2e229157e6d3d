import os

from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

_steady = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **_steady)
settings.register_profile("thorough", max_examples=2000, derandomize=False, **_steady)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
