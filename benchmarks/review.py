"""Measures `review` with a model that sees only the prompts.

    review.py ask --clones DIR --key KEY sentences CASES...    stale prose among other sentences
    review.py ask --clones DIR --key KEY promises CASES...     promises, met and pending
    review.py ask --clones DIR --key KEY commits OWNER/NAME... the last commits of each
    review.py blind KEY FOLDER                                 shuffled batches, without labels
    review.py score KEY ANSWERS...                             the figures

`ask` adds to KEY, which holds the labels: keep it from the model. The questions and the check of
each quotation are the product's own. They are called directly, so that one sentence does not cost
an audit of its whole file.
"""

import argparse
import collections
import json
import random
import statistics
from pathlib import Path

from score import clone_of

from stilltrue.extractor.claim import claims_in
from stilltrue.repository.repo import Repository
from stilltrue.validator.check import Request, check
from stilltrue.validator.engine.session import Session
from stilltrue.validator.review.answers import answers_in_file, quoted_row
from stilltrue.validator.review.audit import AuditQuestions
from stilltrue.validator.review.privacy import Privacy
from stilltrue.validator.review.prompt import question_of, tokens_in
from stilltrue.validator.review.question import Passage, Row
from stilltrue.validator.review.review import Review
from stilltrue.validator.review.sentences import group_of, is_worth_asking

OTHERS_A_CASE = 3


def rows_in(file):
    return [json.loads(line) for line in Path(file).read_text("utf-8").splitlines()]


def entry(label, place, questions, **more):
    """One case or commit, with its questions."""
    listed = [
        each.as_json()
        | {"sentence": " ".join(claim.text for claim in each.claims)}
        | {"tokens": tokens_in([each]), "passages": each.passages}
        for each in filter(None, questions)
    ]
    return {"label": label, "place": place, "questions": listed, **more}


def overlaps(item, case):
    return item.line <= case["lines"][1] and case["lines"][0] <= item.end_line


def case_entries(repo, case):
    """A case is found if any of its sentences is. The others come from the same file."""
    place = f"{case['repo']} {case['commit'][:10]}:{case['path']}:{case['lines'][0]}"
    label = case.get("verdict", "stale")
    if label != "stale":
        findings = check(repo, Request((case["path"],), case["commit"])).findings
        if any(overlaps(each, case) for each in findings):
            yield entry(label, place, [], by_rule=True)
            return
    session = Session(repo, repo.snapshot(case["commit"]))
    document = session.policy.covers(case["path"]) and session.checked_document(case["path"])
    claims = list(filter(is_worth_asking, claims_in(document))) if document else []
    audit, privacy = AuditQuestions(session), Privacy(repo, [session.view.snapshot])
    leads = {group_of(each): each for each in reversed(claims) if overlaps(each, case)}
    yield entry(label, place, [question_of(audit.pending(e), privacy) for e in leads.values()])
    others = [each for each in claims if group_of(each) not in leads and each.role == "prose"]
    count = min(OTHERS_A_CASE, len(others)) if label == "stale" else 0
    for claim in random.Random(place).sample(others, count):
        question = question_of(audit.pending(claim), privacy)
        yield entry("other", f"{place.rpartition(':')[0]}:{claim.line}", [question])


def commit_entries(repo, name, count):
    asked = ("rev-list", "--first-parent", "--min-parents=1", f"-{count}", "HEAD")
    for commit in repo.git.run(*asked).decode().split():
        review = Review(repo, Request(rev=commit, base=f"{commit}^"))
        yield entry("commit", f"{name} {commit[:10]}", review.questions)


def ask(options):
    def add(name, entries):
        with Repository.open(str(clone_of(options.clones, name))) as repo:
            for each in entries(repo):
                with options.key.open("a", encoding="utf-8") as key:
                    key.write(json.dumps(each) + "\n")

    if options.what == "commits":
        for name in options.sources:
            add(name, lambda repo, name=name: commit_entries(repo, name, options.count))
        return
    for case in (case for file in options.sources for case in rows_in(file)):
        is_wanted = options.what == "promises" or case["kind"] == "behaviour"
        if is_wanted and options.only in (None, case["repo"]):
            add(case["repo"], lambda repo, case=case: case_entries(repo, case))


def blind(options):
    questions = {each["id"]: each for row in rows_in(options.key) for each in row["questions"]}
    batches, room = [], 0
    for id in sorted(questions):  # Ids are hashes, so this shuffles.
        if (room := room - questions[id]["tokens"]) < 0:
            batches.append([])
            room = options.tokens - questions[id]["tokens"]
        batches[-1].append(f"======== QUESTION {id} ========\n{questions[id]['prompt']}\n")
    options.folder.mkdir(parents=True, exist_ok=True)
    for number, batch in enumerate(batches, 1):
        file = options.folder / f"{options.key.stem}-{number:02}.txt"
        file.write_text("\n".join(batch), "utf-8")
        print(f"{file}: {len(batch)} questions")


def warning_of(question, answer):
    passages = [Passage(title, [Row(*row) for row in rows]) for title, rows in question["passages"]]
    row = answer.verdict == "contradicted" and quoted_row(answer.quote, passages)
    place = f"{question['path']}:{question['line']}"
    return row and f"{place} {question['sentence']!r}: {answer.why} [{row.path}:{row.line}]"


def score(options):
    """A case with an unanswered question is left out, and counted."""
    answers = {}
    for file in options.answers:
        answers |= answers_in_file(file.read_bytes(), str(file))
    rows = rows_in(options.key)
    flagged, total = collections.Counter(), collections.Counter()
    for row in rows:
        label, questions = row["label"], row["questions"]
        answered = [each for each in questions if each["id"] in answers]
        warnings = [text for each in answered if (text := warning_of(each, answers[each["id"]]))]
        if label in ("commit", "other", "pending"):
            for text in warnings:
                print(f"to read: {label} {row['place']} {text}")
        if len(answered) < len(questions):
            total["unanswered"] += 1
            continue
        total[label] += 1
        flagged[label] += bool(warnings or row.get("by_rule"))
        if label in ("stale", "met") and not (warnings or row.get("by_rule")):
            print(f"missed: {row['place']}")
    print(f"left out as unanswered: {total.pop('unanswered', 0)}")
    print("flagged: " + ", ".join(f"{label} {flagged[label]}/{total[label]}" for label in total))
    commits = [row["questions"] for row in rows if row["label"] == "commit"]
    for name, sizes in (
        ("questions", [len(each) for each in commits]),
        ("tokens", [sum(question["tokens"] for question in each) for each in commits]),
    ):
        if len(sizes) > 1:
            high = statistics.quantiles(sizes, n=20, method="inclusive")[-1]
            print(f"{name} a commit: median {statistics.median(sizes):g}, 95th percentile {high:g}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    asking = commands.add_parser("ask")
    asking.add_argument("--clones", type=Path, required=True, help="clones named OWNER+NAME")
    asking.add_argument("--key", type=Path, required=True)
    asking.add_argument("--only", metavar="OWNER/NAME")
    asking.add_argument("--count", type=int, default=100, help="commits of each repository")
    asking.add_argument("what", choices=["sentences", "promises", "commits"])
    asking.add_argument("sources", nargs="+")
    asking.set_defaults(run=ask)
    blinding = commands.add_parser("blind")
    blinding.add_argument("key", type=Path)
    blinding.add_argument("folder", type=Path)
    blinding.add_argument("--tokens", type=int, default=120_000, help="the most in one batch")
    blinding.set_defaults(run=blind)
    scoring = commands.add_parser("score")
    scoring.add_argument("key", type=Path)
    scoring.add_argument("answers", type=Path, nargs="*")
    scoring.set_defaults(run=score)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
