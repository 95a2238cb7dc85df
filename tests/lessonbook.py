"""A repository with checks and some code to learn lessons about."""

from harness import Repo

LESSON = "Batching the inserts fixed the import timeout."
IMPORTER = 'def load(rows):\n    return [rows, "all"]\n\n\ndef count(rows):\n    return len(rows)\n'
CHECKS = '[checks]\npasses = "git --version"\nfails = "git no-such-command"\n'


def start(folder):
    repo = Repo(folder / "repo")
    repo.first = repo.commit("2025-06-01", {"stilltrue.toml": CHECKS, "importer.py": IMPORTER})
    return repo


def remember(repo, *flags, text=LESSON, cite="importer.py#load"):
    [fact] = repo.facts("remember", text, "--cite", cite, *flags)
    return fact


def attested(repo, *flags, check="passes", **lesson):
    id = remember(repo, *flags, **lesson)["id"]
    done = repo.run("confirm", id, "--check", check)
    assert done.returncode == 0, done.stderr
    return id


def lessons(repo, *args):
    return [fact for fact in repo.facts(*args) if fact["kind"] == "lesson"]
