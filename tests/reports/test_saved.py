import json
from dataclasses import replace

import pytest

from samples import FINDING, findings, result_full_of_markup
from stilltrue.core.errors import StilltrueError
from stilltrue.core.finding import Fix, Rename, Result, TextEdit
from stilltrue.reports.formats import render
from stilltrue.reports.saved import join, load

GOOD = render(Result((FINDING,)), "json")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_result_reads_back_whole(tmp_path, encoding):
    result = result_full_of_markup()
    renamed = replace(
        FINDING, rename=Rename("a", "b"), fix=Fix(True, (TextEdit(1, 2, 1, 3, "b"),)), written=None
    )
    result = replace(result, findings=(*result.findings, renamed), counts={"verified": 3})
    (tmp_path / "a.json").write_text(render(result, "json"), encoding)
    assert load(tmp_path / "a.json") == result


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a saved result"),
        ("[]", "not a saved result"),
        (GOOD[:200], "not a saved result"),
        (json.dumps({"schema": 1, "facts": []}), "lacks the field 'findings'"),
        (GOOD.replace('"schema": 1', '"schema": 2'), "has schema 2"),
        (GOOD.replace('"line": 9', '"line": "9"'), "should be of type int"),
        (GOOD.replace("2025-11-02", "2 Nov"), "2 Nov"),
        (GOOD.replace('"error"', '"fatal"'), "not a severity"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, text, cause):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(StilltrueError, match=f"a.json.*{cause}"):
        load(tmp_path / "a.json")


def test_joining_adds_counts_and_owns_up_to_overlap():
    first, second, third = findings(3)
    left = Result((second,), counts={"verified": 2})
    right = Result((first, third), counts={"verified": 1, "unverified": 4})
    joined = join([left, right, left])
    assert joined.findings == (first, second, third)
    assert (joined.counts, joined.notices) == ({"verified": 3, "unverified": 4}, ())
    assert "overlap" in join([right, Result((first,))]).notices[0]


def test_results_of_different_commits_are_not_joined():
    with pytest.raises(StilltrueError, match="different commits"):
        join([Result(commit="a" * 40), Result(commit="b" * 40)])
