"""Asks "what did this scope use on this day?" of recall and of three baselines.

    python benchmarks/recall.py CLONES [--seed N] [--each N] [--misses]
    python benchmarks/recall.py CLONES --changes [--misses]

CLONES holds a full clone of each repository in recall_migrations.toml, under its own name.
With --changes, it asks instead about the tools, variables and folders of recall_changes.toml.
"""

import argparse
import json
import random
import re
import sqlite3
import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path

from recall_changes import ask_about_changes
from recall_oracle import Oracle, is_within

BUDGETS = (2000, 500)
CHARACTERS_A_TOKEN = 3.5
METHODS = ("recall", "undated text search", "newest wins", "random")
# How a fact says that code uses a library: one file, or several with their folder.
USES = (
    r"^(?:(\S+) uses|(?:At least )?(\d+) files(?: under \S+)?(?: \(.*?\))? use) "
    r"(?:the standard library's )?"
)


def stilltrue(clone, *args):
    command = ["stilltrue", "-C", clone, *args, "--format", "json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["facts"]


class Baselines:
    """They draw on stilltrue's own facts of the whole history, and pay for the text alone."""

    def __init__(self, clone, tip):
        facts = stilltrue(clone, "facts", "--kind", "code", "--rev", tip)
        self.facts = [self._undated(fact) for fact in facts]
        self.index = sqlite3.connect(":memory:")
        self.index.execute("CREATE VIRTUAL TABLE facts USING fts5(text)")
        rows = enumerate(fact["text"] for fact in self.facts)
        self.index.executemany("INSERT INTO facts(rowid, text) VALUES (?, ?)", rows)

    @staticmethod
    def _undated(fact):
        """The fact as a store without dates would have kept it on the day it was true."""
        text = re.sub(r"^(\S+) used ", r"\1 uses ", fact["text"])
        text = re.sub(r"(;| until the file was deleted).*", ".", text)
        return fact | {"text": text, "status": "verified", "is_newest": fact["status"] != "ended"}

    def answer(self, method, words, budget):
        query = " OR ".join(f'"{word}"' for word in re.findall(r"[^\W_]+", words))
        asked = "SELECT rowid FROM facts WHERE facts MATCH ? ORDER BY rank, rowid"
        ranked = [self.facts[row] for (row,) in self.index.execute(asked, (query,))]
        if method == "newest wins":
            ranked = [fact for fact in ranked if fact["is_newest"]]
        elif method == "random":
            ranked = random.Random(words).sample(self.facts, len(self.facts))
        room = budget * CHARACTERS_A_TOKEN
        for fact in ranked:
            if (room := room - len(fact["text"]) - 1) < 0:
                return
            yield fact


def judge(question, facts):
    """Whether each library of the answer has a fact with the right commit, and the facts shown
    as current that say a file uses one of the two libraries when git says that it did not."""
    dated, wrong = set(), []
    for fact in (fact for fact in facts if fact["status"] == "verified"):
        for library, users in question.users.items():
            if not (claim := re.match(rf"{USES}{re.escape(library)}(?=[ ;,:]|\.$)", fact["text"])):
                continue
            if sum(is_within(path, fact["path"]) for path in users) < int(claim[2] or 1):
                wrong.append(fact)
            elif is_within(fact["path"], question.scope):
                commit = fact["valid_from"] and fact["valid_from"]["commit"]
                dated |= {library} if commit in question.answer.get(library, ()) else set()
    return dated == set(question.answer), wrong


def ask(clone, baselines, oracle, question):
    """In two forms: by path with no hint, and in words that name both libraries."""
    choice = f"Does {question.scope} use {oracle.old} or {oracle.new}?"
    forms = {"path": ("--path", question.scope), "words": (choice,)}
    for form, arguments in forms.items():
        for budget in BUDGETS:
            options = ("--as-of", question.day, "--budget", str(budget))
            yield (form, budget, "recall"), stilltrue(clone, "recall", *arguments, *options)
            for method in METHODS[1:]:
                yield (form, budget, method), list(baselines.answer(method, arguments[-1], budget))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("clones", type=Path)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--each", type=int, default=10, help="questions for each migration")
    parser.add_argument("--misses", action="store_true", help="list what recall got wrong")
    parser.add_argument("--changes", action="store_true", help="ask about changes of tool instead")
    options = parser.parse_args()
    if options.changes:
        ask_about_changes(options.clones, stilltrue, options.misses)
        return
    plan = tomllib.loads(Path(__file__).with_name("recall_migrations.toml").read_text("utf-8"))
    right, stale, total, baselines = Counter(), Counter(), 0, {}
    for migration in plan["migration"]:
        name = migration["repository"]
        clone, tip = str(options.clones / name.partition("/")[2]), plan["commits"][name]
        oracle = Oracle(clone, tip, migration)
        if oracle.git("rev-parse", "HEAD") != [tip]:
            raise SystemExit(f"check out {tip} in {clone}")
        baselines[name] = baselines.get(name) or Baselines(clone, tip)
        print(f"{name}: {oracle.old} to {oracle.new}", file=sys.stderr)
        for question in oracle.questions(options.each, options.seed):
            total += 1
            for key, facts in ask(clone, baselines[name], oracle, question):
                is_right, wrong = judge(question, facts)
                if key[2] != "recall":
                    # Their facts have today's paths, so elsewhere a mere move would count.
                    wrong = [fact for fact in wrong if is_within(fact["path"], question.scope)]
                right[key] += is_right
                stale[key] += bool(wrong)
                if options.misses and key[2] == "recall" and (wrong or not is_right):
                    said = [fact["text"] for fact in wrong]
                    print(*key[:2], *question[:2], *question.answer, said, file=sys.stderr)
    print(f"{total} questions: right dated fact / a fact shown as current that was not\n")
    columns = list(dict.fromkeys(key[:2] for key in right))
    print("| method |", " | ".join(f"by {form}, {budget} tokens" for form, budget in columns), "|")
    print("|---" * (len(columns) + 1) + "|")
    for method in METHODS:
        cells = (f"{right[*column, method]} / {stale[*column, method]}" for column in columns)
        print(f"| {method} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
