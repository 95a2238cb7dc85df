import errno
import os

import pytest

from stilltrue.core.errors import StilltrueError
from stilltrue.repository.files import write_atomically


@pytest.mark.skipif(os.name == "nt", reason="needs file modes and symbolic links")
def test_mode_and_link_are_kept(tmp_path):
    file, link = tmp_path / "new" / "file", tmp_path / "link"
    write_atomically(file, b"one")
    file.chmod(0o640)
    link.symlink_to(file)
    write_atomically(link, b"two")
    assert (link.is_symlink(), file.read_bytes(), file.stat().st_mode & 0o777) == (
        True,
        b"two",
        0o640,
    )


def test_a_full_disk_leaves_the_file_untouched(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = tmp_path / "file"
    file.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StilltrueError, match="No space left on device; free some disk space"):
        write_atomically(file, b"new")
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], b"old")


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(StilltrueError, match="cannot write"):
        write_atomically(tmp_path, b"")
