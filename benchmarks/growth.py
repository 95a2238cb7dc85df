"""Times the warm hook and the cold audit on generated repositories of growing size.

python benchmarks/growth.py [--files 300] [--commits 1000]
"""

import argparse
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from speed import Bench, show
from timing import median

FUNCTIONS_A_FILE = 12


def module(number, revision):
    lines = [f"from pkg{number // 2 // 50} import mod{number // 2}\n"]
    for each in range(FUNCTIONS_A_FILE):
        body = revision if each == revision % FUNCTIONS_A_FILE else 0
        lines.append(
            f'\ndef step_{number}_{each}(item, limit=30):\n    """Runs before'
            f" step_{number // 2}_{each}().\n\n    :param item: what to work on\n"
            f'    :param limit: how many to take. Defaults to 30.\n    """\n'
            f"    # Wait at most 5 seconds.\n    result_{body} = item.wait(timeout=5)\n"
            f"    return mod{number // 2}.step_{number // 2}_{each}(result_{body}, limit)\n"
        )
    return "".join(lines)


def generate(folder, files, commits):
    subprocess.run(["git", "init", "--quiet", "--bare", "-b", "main", folder], check=True)
    choose = random.Random(0)
    # Not in memory: on Linux, a child's peak starts from that of its parent.
    with tempfile.TemporaryFile("w") as stream:
        for revision in range(commits):
            when = 1_600_000_000 + revision * 3600
            stream.write(f"commit refs/heads/main\ncommitter A <a@example.com> {when} +0000\n")
            stream.write("data 0\n")
            for number in choose.sample(range(files), 3) if revision else range(files):
                text = module(number, revision)
                stream.write(f"M 644 inline pkg{number // 50}/mod{number}.py\n")
                stream.write(f"data {len(text)}\n{text}\n")
        stream.seek(0)
        subprocess.run(["git", "-C", folder, "fast-import", "--quiet"], stdin=stream, check=True)


def measure(files, commits):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        generate(folder / "origin", files, commits)
        bench = Bench(folder / "origin", folder)
        cold, warm = bench.ours("check", watch_memory=True), []
        for _ in range(bench.repeats):
            bench.stage_rename()
            warm.append(bench.ours("check", "--staged"))
    return cold, median(warm)


def rows(files, commits):
    base = measure(files, commits)
    yield f"cold audit, {files:,} files and {commits:,} commits", base[0], None, None
    yield "warm hook there", base[1], None, None
    for label, sizes in (("files", (files * 10, commits)), ("commits", (files, commits * 10))):
        cold, warm = measure(*sizes)
        yield f"cold audit, ten times the {label}", cold, base[0], 10
        yield f"warm hook, ten times the {label}", warm, base[1], 2


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--files", type=int, default=300)
    parser.add_argument("--commits", type=int, default=1000)
    args = parser.parse_args()
    sys.exit(not show(rows(args.files, args.commits)))
