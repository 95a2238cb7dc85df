from dataclasses import replace
from datetime import date

import pytest
from markdown_it import MarkdownIt

from samples import BROKEN, FINDING, MARKUP, WRITTEN, findings, result_full_of_markup
from stilltrue.core.citation import Citation
from stilltrue.core.finding import Result
from stilltrue.core.migration import Migration, Usage
from stilltrue.reports import markdown
from stilltrue.reports.forge import forge_of
from stilltrue.reports.lanes import picture
from stilltrue.reports.overview import Overview

TODAY = date(2025, 12, 1)


def as_html(text):
    return MarkdownIt("commonmark").enable("table").render(text)


@pytest.mark.parametrize(
    ("remote", "line"),
    [
        ("git@github.com:o/r.git", "https://github.com/o/r/blob/c/a%20b.py?plain=1#L3"),
        ("https://me:secret@github.com/o/r/", "https://github.com/o/r/blob/c/a%20b.py?plain=1#L3"),
        (
            "ssh://git@gitlab.example.com:2222/g/s/r.git",
            "https://gitlab.example.com/g/s/r/-/blob/c/a%20b.py?plain=1#L3",
        ),
        ("https://bitbucket.org/o/r.git", "https://bitbucket.org/o/r/src/c/a%20b.py#lines-3"),
    ],
)
def test_links_of_known_forges(remote, line):
    assert forge_of(remote).line_url("c", "a b.py", 3) == line


@pytest.mark.parametrize(
    "remote", ["", "/srv/github/r", "C:/github/r", "https://example.com/r", "https://[github/r"]
)
def test_other_remotes_get_no_links(remote):
    assert forge_of(remote) is None


def test_harm_comes_before_severity_and_notes_are_no_work():
    old = Citation("c3" * 20, "2020-01-01")
    older_error = replace(FINDING, broken_by=old, harm="low")
    warning = replace(FINDING, severity="warning")
    note = replace(older_error, severity="note")
    overview = Overview(Result((note, warning, FINDING, older_error)), "r", TODAY)
    assert overview.findings == [FINDING, warning, older_error, note]
    assert overview.causes == [(BROKEN, [FINDING, warning]), (old, [older_error])]
    assert [band for band in overview.ages if band.total] == [
        ("1 to 4 weeks", 1, 1),
        ("5 to 10 years", 1, 0),
    ]
    assert overview.ages[-1].label == "5 to 10 years"


def test_a_finding_without_a_commit_is_not_given_an_age():
    overview = Overview(Result((replace(FINDING, broken_by=None),)), "r", TODAY)
    assert [band.label for band in overview.ages if band.total] == ["undated"]


def test_a_migration_is_drawn_with_what_is_left_to_do_on_top():
    usages = (
        Usage("a.py", "celery", WRITTEN, BROKEN),
        Usage("a.py", "dbos", BROKEN, None),
        Usage("b.py", "celery", None, None),
    )
    drawn = picture(Migration("celery", "dbos", usages), TODAY)
    assert drawn.progress == "1 of 2 still on celery, last move 2025-11-02"
    [[pending], [old, new]] = [lane.bars for lane in drawn.lanes]
    assert (pending.left, pending.width) == (0, 100)
    assert old.left + old.width == pytest.approx(new.left) == pytest.approx(100 - new.width)
    assert not any(lane.overlaps for lane in drawn.lanes)


def test_a_scope_that_used_both_libraries_at_once_gets_two_rows():
    usages = (Usage("a.py", "celery", WRITTEN, BROKEN), Usage("a.py", "dbos", WRITTEN, None))
    [lane] = picture(Migration("celery", "dbos", usages), TODAY).lanes
    assert lane.overlaps


def test_markdown_has_the_timeline_the_counts_and_links():
    result = Result((FINDING,), counts={"verified": 4, "unverified": 1234}, commit="c3" * 20)
    page = as_html(markdown.render(Overview(result, "r", TODAY, forge_of("git@github.com:o/r"))))
    assert f'2025-11-02 in <a href="https://github.com/o/r/commit/{BROKEN.commit}">' in page
    assert f'<a href="https://github.com/o/r/blob/{result.commit}/jobs.py?plain=1#L9">' in page
    assert "1,234</td>\n<td>no rule could check" in page
    assert page.index("Fix first") < page.index("Findings")


def test_markdown_keeps_the_repositorys_text_as_text():
    migration = Migration(MARKUP, "b", (Usage(MARKUP, MARKUP, None, None),))
    text = markdown.render(Overview(result_full_of_markup(), MARKUP, TODAY, None, (migration,)))
    page = as_html(text)
    assert "&lt;img src=x" in page
    assert not any(tag in page for tag in ("<img", "</script", "<a "))
    assert "<h2>Skipped files</h2>" in page
    assert not any(line.startswith("::") for line in text.splitlines())


def test_markdown_is_cut_to_fit_and_says_so():
    text = markdown.render(Overview(Result(findings(300)), "r", TODAY), max_bytes=20_000)
    assert len(text.encode()) <= 20_000
    assert "300 errors" in text and "more findings did not fit" in text
