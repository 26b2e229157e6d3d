"""The window in which players replay, plan and set up. It knows the games only through `Game`."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
