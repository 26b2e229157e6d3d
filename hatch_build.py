"""Link the top-level source folders into src/searoom when a checkout is installed as editable.

A wheel holds those folders inside the one package. The links, which git ignores, give a checkout the same shape, so
that Python, mypy and editors all find `searoom.geometry`, and a new file needs no new install.
"""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class LinkFolders(BuildHookInterface[Any]):
    """Makes one link for each folder that the wheel moves into the package."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Make the missing links. Hatch calls this before each build."""
        for folder in self.config["folders"] if version == "editable" else ():
            link = Path(self.root, "src", "searoom", folder)
            if link.exists():
                continue
            if sys.platform == "win32":
                # A junction needs no administrator's rights, as a symbolic link would.
                subprocess.run(["cmd", "/c", "mklink", "/J", link, Path(self.root, folder)], check=True)
            else:
                link.symlink_to(Path("..", "..", folder))
