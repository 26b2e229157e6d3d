import os
import secrets
import tempfile

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
# For what is loaded outside a test: at import, or in a fixture that several tests share.
_shared_data = tempfile.TemporaryDirectory()
os.environ["SEAROOM_DATA"] = _shared_data.name

_steady = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **_steady)
settings.register_profile("thorough", max_examples=2000, derandomize=False, **_steady)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Give each test a data folder of its own, so that none touches the user's library or recovery copies."""
    folder = tmp_path_factory.getbasetemp() / "data" / secrets.token_hex(8)
    monkeypatch.setenv("SEAROOM_DATA", str(folder))
    return folder
