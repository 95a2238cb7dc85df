"""A repository whose two pipelines leave Celery two weeks apart."""

from harness import Repo

_TASK = "from worker import app\n\n@app.task\ndef {}(item):\n    return [item]\n"
_START = {
    "pyproject.toml": '[project]\nname = "answers"\nrequires-python = ">=3.9"\n',
    "requirements.txt": "celery>=5.3\ndbos>=1.0\n",
    "Makefile": "test:\n\tpytest\n\nlint:\n\truff check\n",
    "worker.py": 'from celery import Celery\n\napp = Celery("work")\n',
    "github/sync.py": "from dbos import DBOS\n\n@DBOS.workflow()\ndef sync(name):\n    return 1\n",
    "threads/extraction.py": _TASK.format("extract_answers"),
    "slack/indexing.py": _TASK.format("index_channel"),
    "limits.py": "def max_retries():\n    return 3\n\n\n# Gives up after `max_retries()`.\nX = 1\n",
}
_JOBS = """\
from dbos import DBOS

from threads.extraction import extract_answers


@DBOS.workflow()
def schedule_answers(thread):
    # Runs as one step until we move this from Celery to DBOS.
    return DBOS.run_step(None, extract_answers, thread)
"""
TO_DBOS = [["from worker import app", "from dbos import DBOS"], ["@app.task", "@DBOS.step()"]]
FINISH = {"slack/indexing.py": TO_DBOS, "worker.py": False, "requirements.txt": "dbos>=1.0\n"}
RENAME = {"limits.py": [["def max_retries", "def attempt_limit"]]}


def before_the_move(folder):
    repo = Repo(folder / "repo")
    repo.started = repo.commit("2025-06-16", _START)
    repo.floor = repo.commit("2025-09-01", {"pyproject.toml": [["3.9", "3.11"]]})
    repo.wrote = repo.commit("2025-10-26", {"jobs.py": _JOBS})
    return repo


def halfway(folder):
    repo = before_the_move(folder)
    repo.moved = repo.commit("2025-11-02", {"threads/extraction.py": TO_DBOS})
    return repo


def finished(folder):
    repo = halfway(folder)
    repo.removed = repo.commit("2025-11-15", FINISH)
    repo.renamed = repo.commit("2025-11-20", RENAME)
    return repo


def having(facts, *words):
    return [fact for fact in facts if all(word in fact["text"] for word in words)]
