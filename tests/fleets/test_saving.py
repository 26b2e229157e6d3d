import errno
import os

import pytest

from searoom import ScenarioError
from searoom.scenarios.file.saving import save_text

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and modes")


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (file := tmp_path / "roster.toml").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ScenarioError, match=r"roster\.toml: cannot save it: No space"):
        save_text(file, "new")
    assert (file.read_text(), list(tmp_path.iterdir())) == ("old", [file])


@posix
def test_a_link_is_followed_and_permissions_are_kept(tmp_path):
    (file := tmp_path / "real").write_text("old")
    file.chmod(0o640)
    (link := tmp_path / "link").symlink_to(file)
    save_text(link, "né\r\n")
    assert (link.is_symlink(), file.read_bytes(), file.stat().st_mode & 0o777) == (True, b"n\xc3\xa9\r\n", 0o640)


@pytest.mark.parametrize("name", ["missing/file", ".", "file/below"])
def test_a_place_that_cannot_hold_a_file_is_an_error(tmp_path, name):
    (tmp_path / "file").touch()
    with pytest.raises(ScenarioError, match="cannot save it"):
        save_text(tmp_path / name, "text")
