import pytest

from harness import Repo
from packaged import committed_copy
from samples import FILES


@pytest.fixture
def breakable(tmp_path):
    """A repository whose one commit has a comment that `samples.RENAME` makes stale."""
    repo = Repo(tmp_path / "repo")
    repo.written = repo.commit("2025-01-01", FILES)
    return repo


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    return committed_copy(tmp_path_factory.mktemp("project") / "checkout")
