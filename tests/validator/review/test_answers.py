"""What an answer can cause: one dated warning, or one rewrite inside one comment."""

import json

import pytest

from harness import Repo, cited
from reviewing import ANSWER, BOTH, FLIP, STOCK, changed, questions, reviewed
from stilltrue.validator.review.answers import Answer, answer_in
from stilltrue.validator.review.asking import Answers

LINE_COMMENT = """\
// Start early. The list is sorted with the newest entry first, so that a reader
// sees it at once. Nothing is copied.
function order(rows) {
  return rows.sort((a, b) => b.day - a.day); // by the day alone
}
"""
REVERSED = {"a.js": [["b.day - a.day", "a.day - b.day"]]}


def concluded(repo, words="", fix=False, **answer):
    with reviewed(repo, base="HEAD~1", fix=fix) as review:
        claims = ((e.id, n, c) for e in review.questions for n, c in enumerate(e.claims, 1))
        ids = {id: number for id, number, claim in claims if words in claim.text}
        assert ids
        given = {id: Answer(**ANSWER | {"sentence": n} | answer) for id, n in ids.items()}
        return review.conclude(Answers(given))


@pytest.fixture(scope="module")
def script(tmp_path_factory):
    return changed(tmp_path_factory.mktemp("script"), {"a.js": LINE_COMMENT}, REVERSED)


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    files = {"stock.py": STOCK, "stilltrue.toml": '[rules]\nreviewed = "error"'}
    return changed(tmp_path_factory.mktemp("stock"), files)


@pytest.mark.parametrize(
    ("quote", "counts"),
    [
        ("rows.sort((a,b) => a.day-b.day)", True),
        ("+|   return rows.sort((a, b) => a.day - b.day); // by the day alone", True),
        ("function order(rows) {\n  return rows.sort(", True),
        ("by the day alone", False),
        ("Nothing is copied.", False),
        ("return", False),
        ("}", False),
        ("return rows.reverse();", False),
    ],
)
def test_a_quotation_must_be_the_code(script, quote, counts):
    assert len(concluded(script, "newest", quote=quote).findings) == counts


@pytest.mark.parametrize(
    "reply",
    ['```json\n{"verdict": "Holds"}\n```', 'Say {"verdict": "unknown"}? {no} {"verdict": "holds"}'],
)
def test_an_answer_is_found_in_a_talkative_reply(reply):
    assert answer_in(reply) == Answer("holds")


def test_a_warning_is_dated_and_config_cannot_make_it_block(stock):
    [finding] = concluded(stock, why="One\n\x1b[31mtwo").findings
    assert (finding.severity, finding.confidence) == ("warning", "likely")
    assert finding.message == "a model says: One [31mtwo"
    assert (finding.written.commit, finding.broken_by.commit) == (stock.written[0], stock.broken[0])


@pytest.mark.parametrize(
    "rewrite",
    [
        'Low."""; import os; """',
        'Low.""" """',
        "Low \\N{.",
        ">>> exit()",
        "See https://example.com.",
        "True when the count is [masked].",
    ],
)
def test_a_rewrite_that_is_more_than_words_is_refused(stock, rewrite):
    result = concluded(stock, fix=True, rewrite=rewrite)
    assert stock.git("status", "--porcelain") == ""
    assert len(result.findings) == 1
    assert "the rewrite is refused" in result.notices[0]


def test_a_rewrite_keeps_its_neighbours_markers_and_bytes(tmp_path):
    def saved(text):
        return text.replace("\n", "\r\n").encode("utf-8-sig")

    now = LINE_COMMENT.replace("b.day - a.day", "a.day - b.day")
    repo = changed(tmp_path, {"a.js": saved(LINE_COMMENT)}, {"a.js": saved(now)})
    rewrite = "The list is sorted with the oldest entry first,\nso that a reader sees it last."
    assert concluded(repo, "newest", True, quote="a.day - b.day", rewrite=rewrite).findings == ()
    expected = now.replace("newest", "oldest").replace("it at once", "it last")
    assert (repo.path / "a.js").read_bytes() == saved(expected)


def test_fix_also_clears_the_findings_of_rules(tmp_path):
    code = (
        "def load_all():\n    pass\n\n\ndef start():\n    # It calls `load_all` first.\n    pass\n"
    )
    repo = changed(tmp_path, {"a.py": code}, {"a.py": [["def load_all():\n    pass\n\n\n", ""]]})
    assert len(repo.check()) == 1
    [question] = questions(repo, fix=True)
    assert "Why it is stale" in question.prompt
    answer = {"id": question.id, "verdict": "contradicted", "rewrite": "It does nothing yet."}
    (tmp_path / "answers.json").write_text(json.dumps({"answers": [answer]}))
    assert repo.run("review", "--fix", "--answers", tmp_path / "answers.json").returncode == 0
    assert (
        repo.path / "a.py"
    ).read_text() == "def start():\n    # It does nothing yet.\n    pass\n"


def test_a_file_of_answers_that_is_partial_or_wrong_is_not_clean(tmp_path):
    repo, file = changed(tmp_path, change=BOTH), tmp_path / "answers.json"
    first, _ = questions(repo, base="HEAD~1")
    for content, code, words in (
        (json.dumps({"answers": [{"id": first.id, "verdict": "holds"}]}), 0, "1 of 2 questions"),
        (json.dumps({"answers": [{"id": "other", "verdict": "holds"}]}), 2, "lacks their ids"),
        ("holds", 2, "is not JSON"),
    ):
        file.write_text(content)
        done = repo.run("review", "--base", "HEAD~1", "--answers", file)
        assert (done.returncode, done.stdout) == (code, "")
        assert words in done.stderr


def test_a_staged_change_has_no_breaking_commit_yet(tmp_path):
    repo, file = Repo(tmp_path / "repo"), tmp_path / "answers.json"
    written = repo.commit("2025-01-10", {"stock.py": STOCK})
    repo.stage(FLIP)
    [question] = json.loads(repo.run("review", "--staged", "--questions").stdout)["questions"]
    file.write_text(json.dumps({"answers": [ANSWER | {"id": question["id"]}]}))
    done = repo.run(
        "review", "--staged", "--answers", file, "--format", "json", "--fail-on", "warning"
    )
    [finding] = json.loads(done.stdout)["findings"]
    assert (done.returncode, cited(finding["written"]), finding["broken_by"]) == (1, written, None)


@pytest.mark.parametrize(
    ("rewrite", "lines", "is_applied"),
    [("Everything is copied.", [2, 2], True), ("It goes by days.", [1, 2], False)],
)
def test_an_answer_without_a_number_is_placed_only_by_likeness(
    tmp_path, rewrite, lines, is_applied
):
    repo = changed(tmp_path, {"a.js": LINE_COMMENT}, REVERSED)
    answer = {"sentence": 0, "quote": "a.day - b.day", "rewrite": rewrite}
    [finding] = concluded(repo, "Start early", **answer).findings
    assert [finding.line, finding.end_line] == lines
    concluded(repo, "Start early", fix=True, **answer)
    assert (rewrite in (repo.path / "a.js").read_text()) == is_applied
