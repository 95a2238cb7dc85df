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
from stilltrue.reports.lanes import pictures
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
    assert overview.first == [[FINDING], [warning], [older_error]]
    assert overview.ages == {
        "1 to 4 weeks": {"error": 1, "warning": 1},
        "5 to 10 years": {"error": 1},
    }


def test_a_finding_without_a_commit_is_not_given_an_age():
    overview = Overview(Result((replace(FINDING, broken_by=None),)), "r", TODAY)
    assert list(overview.ages) == ["undated"]


@pytest.mark.parametrize(
    ("proven", "likely", "base", "headline"),
    [
        (1, 0, None, "1 sentence has gone stale"),
        (2, 3, None, "2 sentences have gone stale, and perhaps 3 more"),
        (0, 1, None, "1 sentence may have gone stale"),
        (0, 2, "b", "This change may make 2 sentences stale"),
        (0, 0, "b", "This change makes nothing stale"),
    ],
)
def test_the_headline_states_only_what_is_proven(proven, likely, base, headline):
    found = (*findings(proven), *findings(likely, confidence="likely"))
    assert Overview(Result(found), "r", TODAY, base=base).headline == headline


def test_a_bar_is_drawn_only_as_far_as_it_is_known():
    usages = (
        Usage("a.py", "celery", WRITTEN, BROKEN),
        Usage("a.py", "dbos", BROKEN, None),
        Usage("b.py", "celery", None, BROKEN),
        Usage("c.py", "celery", None, None),
    )
    [drawn] = pictures([Migration("celery", "dbos", usages)], date.fromisoformat(BROKEN.date), ())
    assert drawn.progress == "1 of 3 files still on celery, last move 2025-11-02"
    [[pending], [old, new], [unknown]] = [lane.bars for lane in drawn.lanes]
    assert 0 < old.left < old.right == new.left == unknown.left == unknown.right
    assert pending.left == pending.right == new.right == 100
    assert drawn.ticks[-1].isoformat() <= BROKEN.date


def test_what_is_left_to_do_comes_first_and_deleted_files_last():
    def migration(old, moved=(), dropped=(), left=()):
        usages = [Usage(path, old, WRITTEN, BROKEN) for path in (*dropped, *moved)]
        usages += [Usage(path, "new", BROKEN, None) for path in moved]
        return Migration(old, "new", (*usages, *(Usage(p, old, WRITTEN, None) for p in left)))

    wide = migration("wide", ["tests/test_a.py", "z.py"], ["a.py", "b.py"], ["zz.py"])
    done = [migration("one", ["a.py"]), migration("six", list("abcdef"))]
    drawn = pictures([*done, wide], TODAY, {"a.py"})
    assert [each.migration.old for each in drawn] == ["wide", "six", "one"]
    scopes = [lane.scope for lane in drawn[0].lanes]
    assert scopes == ["zz.py", "z.py", "tests/test_a.py", "b.py", "a.py"]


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
