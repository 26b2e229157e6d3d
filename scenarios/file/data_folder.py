"""Where Searoom keeps what is the user's own, and belongs to no one scenario."""

import os
from pathlib import Path

lazy import platformdirs


def data_folder() -> Path:
    """Give the folder that SEAROOM_DATA names, or else the system's usual one. It may not exist yet."""
    return Path(os.environ.get("SEAROOM_DATA") or platformdirs.user_data_path("searoom", appauthor=False))
