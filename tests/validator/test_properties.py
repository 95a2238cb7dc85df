"""What holds for any history of a small project whose comments can break in several ways."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from hypothesis import example, given, settings
from hypothesis import strategies as st

from harness import Repo
from stilltrue.repository.repo import Repository
from stilltrue.validator.check import Request, check

# What a commit can alter. Every comment is true of the first choices.
CHOICES = {
    "loader": ["load_config", "read_settings"],
    "loader_file": ["core/config.py", "core/loading.py"],
    "floor": ["3.8", "3.10"],
    "retries": [3, 5],
    "parameter": ["timeout", "deadline"],
    "queue": ["celery", "dbos"],
    "server_file": ["server.py", "web/server.py"],
    "padding": [0, 2],
}
START = {name: choices[0] for name, choices in CHOICES.items()}
QUEUES = {
    "celery": "from celery import shared_task\n\n@shared_task\n",
    "dbos": "from dbos import DBOS\n\n@DBOS.step()\n",
}
SERVER = '''\
from tasks import extract_answers

# Validated by load_config().
SETTINGS = dict(debug=False, port=80)

# The defaults are listed in core/config.py.
DEFAULTS = dict(debug=True)

# TODO: remove this once we drop Python 3.8.
IS_OLD = True

# Retries 3 times.
RETRIES = {retries}

def fetch(url, {parameter}):
    """Fetches one page.

    :param timeout: how long to wait
    """
    return (url, {parameter})

def schedule(thread):
    # Runs as one step until we move this from Celery to DBOS.
    return extract_answers(thread)
'''
FORMATTERS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "tabs": lambda text: text.replace("    ", "\t"),
    "spaced": lambda text: text.replace("\n\n", "\n\n\n").replace("=False", " = False"),
    "exploded": lambda text: text.replace("(url, ", "(\n    url,\n    "),
    "quotes": lambda text: text.replace('"', "'"),
    "wrapped": lambda text: text.replace("# Validated by ", "# Validated by\n# "),
}

changes = st.sets(st.sampled_from(sorted(CHOICES)), min_size=1, max_size=3)
histories = st.lists(changes, min_size=1, max_size=4)
few = settings(max_examples=max(settings().max_examples // 6, 1))


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.repo = Repo(folder / "repo")
        self.state = dict(START)
        self.files = {}
        self.write()
        self.repo.commit("2025-01-01")

    def write(self, names=(), formatters=()):
        """Switches each named part to its other choice."""
        state = self.state
        for name in names:
            [state[name]] = set(CHOICES[name]) - {state[name]}
        files = {
            state["loader_file"]: f"def {state['loader']}(path):\n    return dict(path=path)\n",
            state["server_file"]: "import os\n" * state["padding"] + SERVER.format(**state),
            "tasks.py": QUEUES[state["queue"]] + "def extract_answers(thread):\n    return []\n",
        }
        for formatter in formatters:
            files = {name: FORMATTERS[formatter](text) for name, text in files.items()}
        files["pyproject.toml"] = f'[project]\nname = "a"\nrequires-python = ">={state["floor"]}"\n'
        self.repo.write(dict.fromkeys(self.files, False) | files)
        self.files = files

    def check(self, cache="warm", **request):
        env = self.repo.env | {"STILLTRUE_CACHE_DIR": str(self.folder / cache)}
        with mock.patch.dict(os.environ, env, clear=True), Repository.open(self.repo.path) as repo:
            return check(repo, Request(**request))

    def stale(self, **request):
        """The stale sentences, whatever their place and wrapping."""
        result = self.check(**request)
        return {
            " ".join(" ".join(finding.excerpt).replace("#", "").split()): finding.severity
            for finding in (result.findings if result else ())
        }


@contextmanager
def new_project():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Project(Path(folder))


def test_every_comment_of_the_project_can_break():
    with new_project() as project:
        assert project.stale() == {}
        project.write(CHOICES.keys() - {"server_file"})
        assert len(project.stale()) == 6


@few
@given(histories)
def test_a_warm_cache_equals_a_cold_one(history):
    with new_project() as project:
        for day, names in enumerate(history, 1):
            project.write(names)
            assert project.check() == project.check(f"cold-before-{day}")
            project.repo.commit(f"2025-02-0{day}")
            assert project.check() == project.check(f"cold-after-{day}")


@few
@given(histories)
@example([{"loader", "server_file"}, {"loader_file"}, {"loader"}, {"loader", "floor"}])
def test_the_gate_finds_what_the_audit_has_gained(history):
    with new_project() as project:
        before = project.stale()
        for day, names in enumerate(history, 1):
            project.write(names)
            project.repo.git("add", "-A")
            staged = project.stale(staged=True)
            project.repo.commit(f"2025-02-0{day}")
            after = project.stale()
            gained = {sentence: after[sentence] for sentence in after.keys() - before.keys()}
            assert staged == project.stale(base="HEAD~1") == gained
            before = after


@few
@given(changes, st.lists(st.sampled_from(sorted(FORMATTERS)), min_size=1, unique=True))
def test_reformatting_changes_no_verdict(names, formatters):
    with new_project() as project:
        project.write(names)
        project.repo.commit("2025-02-01")
        before = project.stale()
        project.write(formatters=formatters)
        project.repo.commit("2025-02-02")
        assert project.stale(base="HEAD~1") == {}
        assert project.stale() == before
