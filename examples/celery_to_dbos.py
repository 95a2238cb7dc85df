"""Builds a small repository, installs the hook, and shows it stopping a commit.

    python examples/celery_to_dbos.py [FOLDER] [--finish]

A comment in jobs.py waits for a function in another file to move from Celery to DBOS. The
commit that moves it never touches jobs.py, and is stopped. With --finish the story goes on
past the hook, leaving two stale comments for `check`, `report` and `export` to show.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "scripts"))
from environment import prepare

START = {
    "requirements.txt": "celery>=5.3\ndbos>=1.0\n",
    "worker.py": 'from celery import Celery\n\napp = Celery("work")\n',
    "github/sync.py": """\
from dbos import DBOS

@DBOS.workflow()
def sync_repo(name):
    return name
""",
    "threads/extraction.py": """\
from worker import app

@app.task
def extract_answers(thread):
    return [thread]
""",
    "slack/indexing.py": """\
from worker import app

@app.task
def index_channel(channel):
    return [channel]
""",
}
JOBS = """\
from dbos import DBOS

from slack.indexing import index_channel
from threads.extraction import extract_answers


@DBOS.workflow()
def schedule_answers(thread):
    # Runs as one step until we move this from Celery to DBOS.
    return DBOS.run_step(None, extract_answers, thread)


@DBOS.workflow()
def schedule_slack(channel):
    # TODO: fan out per channel after Slack indexing is migrated off Celery.
    return index_channel(channel)
"""


class Story:
    """A repository that the user's own git settings, such as signing and hooks, do not reach."""

    def __init__(self, folder):
        self.folder = folder
        self.env = {name: text for name, text in os.environ.items() if not name.startswith("GIT_")}
        self.env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        for role in ("AUTHOR", "COMMITTER"):
            self.env |= {f"GIT_{role}_NAME": "Example", f"GIT_{role}_EMAIL": "example@example.com"}
        folder.mkdir(parents=True, exist_ok=True)
        self.call("git", "init", "--quiet", "--initial-branch=main")

    def call(self, *command, check=True):
        return subprocess.run(command, cwd=self.folder, env=self.env, check=check).returncode

    def commit(self, date, subject, files, *options):
        """Returns whether git made the commit. A file whose text is None is deleted."""
        print(f"\n{date}  git commit {' '.join((*options, '-m'))} {subject!r}", flush=True)
        for name, text in files.items():
            path = self.folder / name
            path.parent.mkdir(exist_ok=True)
            if text is None:
                path.unlink()
            else:
                path.write_bytes(text.encode())
        for role in ("AUTHOR", "COMMITTER"):
            self.env[f"GIT_{role}_DATE"] = f"{date}T12:00:00+00:00"
        self.call("git", "add", "--all")
        return self.call("git", "commit", "--quiet", "-m", subject, *options, check=False) == 0


def on_dbos(name):
    text = START[name].replace("from worker import app", "from dbos import DBOS")
    return {name: text.replace("@app.task", "@DBOS.step()")}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, help="a new folder (default: temporary)")
    parser.add_argument("--finish", action="store_true", help="go on past the stopped commit")
    options = parser.parse_args()
    folder = options.folder or Path(tempfile.mkdtemp(prefix="stilltrue-"), "example")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        parser.error(f"{folder} is in use; name a new folder")
    command = shutil.which("stilltrue") or shutil.which("stilltrue", path=prepare())

    story = Story(folder)
    story.call(command, "init")
    story.commit("2025-06-16", "Start with Celery, and DBOS for new work", START)
    story.commit("2025-10-26", "Schedule both pipelines", {"jobs.py": JOBS})
    move = ("2025-11-02", "Move answer extraction to DBOS", on_dbos("threads/extraction.py"))
    if story.commit(*move):
        sys.exit("The hook should have stopped that commit.")
    print("\nThe commit was stopped, though it does not touch jobs.py.")
    print("The like comment on the Slack pipeline still holds, so it was left alone.")
    if options.finish:
        story.commit(*move, "--no-verify")
        rest = on_dbos("slack/indexing.py") | {"worker.py": None, "requirements.txt": "dbos>=1.0\n"}
        story.commit("2025-11-15", "Move Slack indexing and drop Celery", rest, "--no-verify")
        print(f"\nNow try, in {folder}:")
        for arguments in ("check", "report -o report.html", "export"):
            print(f"    {command} {arguments}")
    else:
        print(f"The change is still staged in {folder}: delete line 9 of jobs.py, and commit both.")


if __name__ == "__main__":
    main()
