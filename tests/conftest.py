import os

import pytest
from hypothesis import HealthCheck, settings

from harness import Repo
from packaged import committed_copy
from samples import FILES

# Seeded and quick. A search for new failures: HYPOTHESIS_PROFILE=long python scripts/test.py
_UNTIMED = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=30, derandomize=True, **_UNTIMED)
settings.register_profile("long", max_examples=2000, derandomize=False, **_UNTIMED)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture
def breakable(tmp_path):
    """A repository whose one commit has a comment that `samples.RENAME` makes stale."""
    repo = Repo(tmp_path / "repo")
    repo.written = repo.commit("2025-01-01", FILES)
    return repo


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    return committed_copy(tmp_path_factory.mktemp("project") / "checkout")
