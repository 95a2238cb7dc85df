"""Times stilltrue in turn with grounded-lint and with a release, as whole processes.

    python benchmarks/speed.py REPO --peer PATH/TO/grounded --released PATH/TO/stilltrue
        [--audit REPO...] [--replay REPO] [--report-on REPO] [--move REPO COMMIT] [--only PART...]

The work happens in temporary clones. A row with nothing to compare has no ratio.
"""

import argparse
import itertools
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import median, run

DEFINITION = re.compile(
    r"(?m)^(?:def |func |(?:export )?function |(?:static )?(?:int|void) )([a-z]\w*[_A-Z]\w+)\("
)
IDENTITY = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")


class Bench:
    def __init__(self, source, folder, peer=None, repeats=7, released=None):
        self.work, self.cache = folder / "work", folder / "cache"
        self.peer, self.repeats, self.released = peer, repeats, released
        self.edits = itertools.count()
        subprocess.run(["git", "clone", "--quiet", "--shared", source, self.work], check=True)
        self.files = self.git("ls-files").splitlines()
        self.sources = [
            path
            for path in self.files
            if path.endswith((".py", ".go", ".ts", ".js", ".c"))
            and not re.search("test|deps/|vendor|playground|doc/|bin/", path)
            and DEFINITION.search((self.work / path).read_text(errors="replace"))
        ]

    def git(self, *args):
        return subprocess.check_output(["git", *IDENTITY, *args], cwd=self.work, text=True)

    def ours(self, *args, cold=False, command="stilltrue", **options):
        cache = self.cache.with_name("cold") if cold else self.cache
        if cold:
            shutil.rmtree(cache, ignore_errors=True)
        return run([command, *args], self.work, {"STILLTRUE_CACHE_DIR": str(cache)}, **options)

    def against_release(self, *args):
        """Both with no cache."""
        theirs = self.ours(*args, cold=True, command=self.released) if self.released else None
        return self.ours(*args, cold=True), theirs

    def theirs(self, *args):
        return run([self.peer, "scan", ".", *args], self.work) if self.peer else None

    def stage_rename(self):
        """Another function of another file each time, so that no cache has seen the change."""
        self.git("reset", "--quiet", "--hard")
        number = next(self.edits)
        file = self.work / self.sources[number * 37 % len(self.sources)]
        text = file.read_text()
        name = DEFINITION.search(text)[1]
        file.write_text(DEFINITION.sub(lambda m: m[0].replace(name, f"{name}_{number}"), text, 1))
        self.git("add", "--update")

    def warm_up(self):
        self.git("reset", "--quiet", "--hard")
        self.ours("check")

    def peer_on_a_change(self):
        runs = []
        for _ in range(self.repeats if self.peer else 0):
            self.stage_rename()
            runs.append(self.theirs("--changed"))
        self.git("reset", "--quiet", "--hard")
        return median(runs) if runs else None


def audit(bench):
    theirs = bench.theirs()
    cold = bench.ours("check", "--format=json", watch_memory=True)
    yield "audit with dates, no cache", cold, theirs, 1
    warm = median([bench.ours("check", "--format=json") for _ in range(bench.repeats)])
    yield "audit again", warm, theirs, 0.02
    if warm.output != cold.output:
        raise SystemExit("the findings differ between a cold and a warm cache")
    runs = []
    for _ in range(bench.repeats):
        bench.stage_rename()
        bench.git("commit", "--quiet", "--message=Rename a function")
        runs.append(bench.ours("check"))
    yield "audit after one new commit", median(runs), theirs, 0.05


def hook(bench):
    bench.warm_up()
    warm, cold, theirs = [], [], []
    for _ in range(bench.repeats):
        bench.stage_rename()
        theirs.append(bench.theirs("--changed"))
        warm.append(bench.ours("check", "--staged"))
        cold.append(bench.ours("check", "--staged", cold=True))
        if warm[-1].output != cold[-1].output:
            raise SystemExit("the findings differ between a cold and a warm cache")
    peer = median(theirs) if bench.peer else None
    yield "`check --staged`, warm cache", median(warm), peer, 0.22
    yield "`check --staged`, no cache", median(cold), peer, 0.5


def agents(bench):
    theirs = bench.peer_on_a_change()
    bench.warm_up()
    event = {
        "hook_event_name": "PostToolUse",
        "tool_name": "Read",
        "cwd": str(bench.work),
        "tool_input": {"file_path": str(bench.work / bench.sources[0])},
    }
    for label, args, feed in (
        ("`export`", ["export"], b""),
        ("`recall`", ["recall", "which library runs the tests"], b""),
        ("agent hook", ["hook"], json.dumps(event).encode()),
    ):
        first, *rest = (bench.ours(*args, feed=feed) for _ in range(bench.repeats + 1))
        yield f"{label}, first time", first, None, None
        yield f"{label}, warm", median(rest), theirs, 0.5
    pairs = []
    for _ in range(bench.repeats):
        bench.stage_rename()
        recall = bench.ours("recall", "which library runs the tests")
        bench.stage_rename()
        pairs.append((recall, bench.ours("check", "--staged")))
    yield "the first `recall` after an edit", *map(median, zip(*pairs, strict=True)), 3


def start(bench):
    bench.git("reset", "--quiet", "--hard")
    (bench.work / "picture.png").write_bytes(b"\x89PNG\0")
    bench.git("add", "--force", "picture.png")
    for label, args in (
        ("`--help`", ["--help"]),
        ("`--version`", ["--version"]),
        ("a commit that touches nothing we read", ["check", "--staged"]),
    ):
        pairs = [
            (bench.ours(*args), run([sys.executable, "-c", "pass"], bench.work))
            for _ in range(bench.repeats * 3)
        ]
        yield label, *map(median, zip(*pairs, strict=True)), 8


def large(bench):
    bench.warm_up()
    code = [path for path in bench.files if path.endswith((".py", ".go", ".ts", ".js", ".c", ".h"))]
    for path in code[:1000]:
        with open(bench.work / path, "a") as file:
            file.write("\n# Touched.\n" if path.endswith(".py") else "\n// Touched.\n")
    bench.git("add", "--update")
    yield f"a change of {len(code[:1000]):,} files", bench.ours("check", "--staged"), None, None
    bench.git("reset", "--quiet", "--hard")
    bench.git("switch", "--quiet", "--detach", "HEAD~100")
    bench.stage_rename()
    yield "the hook after a switch 100 commits back", bench.ours("check", "--staged"), None, None
    bench.git("reset", "--quiet", "--hard")
    yield "the audit after that switch", bench.ours("check"), None, None


def reformat(bench):
    """Needs ruff, and a project in Python that is not formatted with it."""
    bench.git("reset", "--quiet", "--hard")
    run(["ruff", "format", "--isolated", "--no-cache", "--exclude=*.ipynb"], bench.work)
    changed = bench.git("diff", "--name-only").splitlines()[:1000]
    bench.git("add", "--", *changed)
    bench.git("restore", ".")
    label = f"the gate on a reformatting of {len(changed):,} files"
    yield label, *bench.against_release("check", "--staged"), 0.3


def first_report(bench):
    yield "first `report`", *bench.against_release("report", "-o", "../stale.html"), 0.5
    yield "first `export`", *bench.against_release("export"), 0.6


def move(bench, commit):
    asked = ("check", "--rev", commit, "--base", f"{commit}^")
    yield f"the gate on {commit}, which moves files", *bench.against_release(*asked), 0.15


def renames(bench):
    """Each function of one file gets a new name, and a README names them all."""
    for count in (100, 1000):
        bench.git("switch", "--quiet", "--discard-changes", "--orphan", f"renames-{count}")
        code = "".join(f"def load_part_{n}(row):\n    return row[{n}]\n\n\n" for n in range(count))
        page = "".join(f"- `load_part_{n}()` gives one part.\n" for n in range(count))
        (bench.work / "parts.py").write_text(code)
        (bench.work / "README.md").write_text(page)
        bench.git("add", "parts.py", "README.md")
        bench.git("commit", "--quiet", "--message=Add the parts")
        (bench.work / "parts.py").write_text(code.replace("load_", "read_"))
        bench.git("add", "parts.py")
        yield f"{count:,} renames", *bench.against_release("check", "--staged"), 0.15


def slow_project(bench, name):
    yield f"first audit of {name}", *bench.against_release("check"), 0.35


def real_commits(bench, name):
    """The gate on each of the last 100 commits, oldest first, after an audit of their start."""
    commits = bench.git("rev-list", "--reverse", "--first-parent", "-101", "HEAD").split()
    slowest = []
    for command in filter(None, ("stilltrue", bench.released)):
        asked = (("check", "--rev", each, "--base", f"{each}^") for each in commits)
        bench.ours("check", "--rev", commits[0], command=command)
        _, *runs = (bench.ours(*each, command=command) for each in asked)
        slowest.append(median(sorted(runs)[-5:]))
    yield f"the slowest twentieth of the commits of {name}", *[*slowest, None][:2], 0.4


PARTS = {part.__name__: part for part in (audit, hook, agents, start, large, reformat, renames)}


def show(rows):
    """Prints a Markdown table. Tells whether every bound held."""
    print("| work | seconds | CPU seconds | MB | against, seconds | ratio | at most |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    held = True
    for label, ours, other, bound in rows:
        cells = [label, f"{ours.seconds:.3g}", f"{ours.cpu_seconds:.3g}", f"{ours.megabytes:.0f}"]
        ratio = other and ours.seconds / other.seconds
        cells += [f"{other.seconds:.3g}", f"{ratio:.2g}", str(bound)] if other else [""] * 3
        held &= not other or ratio <= bound
        print(f"| {' | '.join(cells)} |", flush=True)
    return held


def rows(args, folder):
    def bench(source, name):
        return Bench(source, folder / name, args.peer, args.repeats, args.released)

    first = bench(args.repository, "first")
    for name in args.only:
        yield from PARTS[name](first)
    if args.report_on:
        yield from first_report(bench(args.report_on, "report"))
    for number, source in enumerate(args.audit):
        yield from slow_project(bench(source, f"audit-{number}"), source)
    if args.replay:
        yield from real_commits(bench(args.replay, "replay"), args.replay)
    if args.move:
        yield from move(bench(args.move[0], "move"), args.move[1])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("repository")
    parser.add_argument("--peer")
    parser.add_argument("--released", help="the command of an earlier release")
    parser.add_argument("--report-on", metavar="REPO")
    parser.add_argument("--audit", nargs="+", default=[], metavar="REPO")
    parser.add_argument("--replay", metavar="REPO")
    parser.add_argument("--move", nargs=2, metavar=("REPO", "COMMIT"))
    parser.add_argument("--only", choices=PARTS, nargs="*", default=list(PARTS))
    parser.add_argument("--repeats", type=int, default=7)
    with tempfile.TemporaryDirectory() as folder:
        return int(not show(rows(parser.parse_args(), Path(folder))))


if __name__ == "__main__":
    sys.exit(main())
