"""The HTML report in headless Chromium."""

import os
import re
import shutil
from dataclasses import replace
from datetime import date

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from samples import BROKEN, FINDING, MARKUP, WRITTEN, findings, result_full_of_markup
from stilltrue.core.fact import Fact
from stilltrue.core.finding import Fix, Rename, Result, Skipped, TextEdit
from stilltrue.core.migration import Migration, Usage
from stilltrue.memory.facts.promise_progress import UNFOLLOWED
from stilltrue.reports import html
from stilltrue.reports.forge import forge_of
from stilltrue.reports.overview import Overview
from stilltrue.reports.promises import Promise

MIXED = Result(
    (
        FINDING,
        replace(FINDING, fact="a", path="docs/guide.md", rule="symbol-gone", severity="warning"),
        replace(
            FINDING, fact="b", path="docs-old/a.md", rule="symbol-gone", excerpt=("See the Zebra.",)
        ),
        replace(FINDING, fact="c", path="web/app.js", severity="note"),
    ),
    counts={"verified": 5, "partly": 7, "suspect": 1, "contradicted": 3, "unverified": 90},
)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        try:
            # Playwright knows where each system keeps Google Chrome.
            place = {"executable_path": path} if path else {"channel": "chrome"}
            launched = playwright.chromium.launch(**place)
        except Error:
            if os.environ.get("STILLTRUE_REQUIRE_BROWSER") == "1":
                raise
            pytest.skip("no Chromium or Chrome could be started")
        yield launched
        launched.close()


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report. Any console error or request beyond the page itself fails the test."""
    file, problems, pages = tmp_path / "report.html", [], []

    def show(result, migrations=(), at="", about=None, **settings):
        overview = Overview(result, "example", date(2025, 12, 1), None, migrations)
        overview = replace(overview, **(about or {}))
        file.write_text(html.render(overview), "utf-8")
        page = browser.new_page(**settings)
        pages.append(page)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on("request", lambda sent: sent.is_navigation_request() or problems.append(sent.url))
        page.goto(file.as_uri() + at, timeout=120_000)
        return page

    yield show
    for page in pages:
        page.close()
    assert problems == []


def shown(page):
    script = "cards => cards.map(card => card.dataset.path)"
    return page.eval_on_selector_all(".finding:not([hidden]) .mention:not([hidden])", script)


def settle(page):
    for _ in range(3):
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def test_filters_and_search(show):
    page = show(MIXED)
    assert shown(page) == ["docs-old/a.md", "jobs.py", "docs/guide.md"]
    page.get_by_label("2 errors").uncheck()
    page.get_by_label("1 note").check()
    assert shown(page) == ["docs/guide.md", "web/app.js"]
    page.get_by_label("2 errors").check()
    page.get_by_label("Filter by rule").select_option("symbol-gone")
    assert shown(page) == ["docs-old/a.md", "docs/guide.md"]
    page.get_by_label("Filter by folder").select_option("docs/")
    assert shown(page) == ["docs/guide.md"]
    page.get_by_label("Search findings").fill("zebra B2B2")
    assert shown(page) == []
    page.get_by_text("Clear filters").click()
    expect(page.locator("#count")).to_have_text("3 of 4")
    page.get_by_label("Search findings").fill("zebra B2B2")
    assert shown(page) == ["docs-old/a.md"]


def test_keyboard_and_links_reach_a_finding(show):
    page = show(MIXED)
    for key in "jjjk":
        page.keyboard.press(key)
    expect(page.locator(".finding", has_text="jobs.py:9")).to_be_focused()
    page.keyboard.type("/guide")
    assert shown(page) == ["docs/guide.md"]
    page.locator(".first").get_by_text("jobs.py:9").click()
    expect(page.locator("#f-9f2c")).to_be_in_viewport()


def test_it_opens_with_what_is_wrong_and_draws_the_ages_to_scale(show):
    page = show(MIXED)
    expect(page.locator(".first .title").first).to_have_text(
        "This comment waits for a migration that has happened"
    )
    errors, warning = (bar.bounding_box()["width"] for bar in page.locator(".ages i").all())
    assert errors == pytest.approx(2 * warning, abs=1) and warning > 10


def test_theme_follows_the_system_until_switched_and_is_then_remembered(show):
    page = show(Result(), color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 20, 23)")
    page.get_by_label("Switch between light and dark").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(247, 246, 243)")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(247, 246, 243)")


def test_markup_stays_text_and_fits_a_phone(show):
    migration = Migration(MARKUP, MARKUP, (Usage(MARKUP, MARKUP, None, None),))
    page = show(result_full_of_markup(), (migration,), viewport={"width": 360, "height": 700})
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    expect(page.locator(".source").first).to_contain_text("</script><img src=x onerror=")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_five_thousand_findings(show):
    page = show(Result(findings(5000)), at="#f-bb8")
    settle(page)
    expect(page.locator("#f-bb8")).to_be_in_viewport(ratio=1)
    page.keyboard.type("/file4999")
    assert shown(page) == ["pkg1/file4999.py"]


def test_every_finding_shows_without_scripts(show):
    page = show(Result(findings(30)), java_script_enabled=False)
    expect(page.locator(".finding").last).to_be_visible()


def test_filters_outlast_a_reload_and_travel_in_a_link(show):
    page = show(MIXED)
    page.get_by_label("2 errors").uncheck()
    page.get_by_label("Filter by folder").select_option("docs/")
    page.get_by_label("Search findings").fill("guide ")
    page.get_by_role("link", name="Findings").click()
    expect(page).to_have_url(re.compile("q=guide"))
    page.reload()
    assert shown(page) == ["docs/guide.md"]
    other = show(MIXED, at="#" + page.url.partition("#")[2])
    assert shown(other) == ["docs/guide.md"]
    expect(other.get_by_label("Search findings")).to_have_value("guide ")
    other.get_by_text("Clear filters").click()
    other.reload()
    assert len(shown(other)) == 3


def test_a_link_names_the_same_finding_in_a_later_report(show):
    link = show(Result(findings(3))).get_by_label("Link to this finding").last.get_attribute("href")
    page = show(Result(findings(200)), at=link)
    expect(page.locator(".mention:focus")).to_contain_text("pkg2/file2.py")
    expect(page.locator(".mention:focus")).to_be_in_viewport()
    expect(show(MIXED, at=link).get_by_text("not in this report")).to_be_in_viewport()


def test_a_link_works_in_an_open_tab_and_under_a_filter(show):
    page = show(MIXED, at="#findings?q=zebra")
    page.locator(".first").get_by_text("jobs.py:9").click()
    expect(page.locator("#f-9f2c")).to_be_focused()
    page.go_back()
    expect(page.locator("#count")).to_have_text("1 of 4")
    page.evaluate("location.hash = 'f-c'")
    expect(page.locator("#f-c")).to_be_in_viewport()


def test_copies_of_a_sentence_each_have_a_link(show):
    page = show(Result((FINDING, replace(FINDING, line=30))), at="#f-9f2c-2")
    expect(page.locator(".mention:focus")).to_contain_text("jobs.py:30")


def test_the_top_two_levels_of_folders_can_be_chosen(show):
    page = show(Result((FINDING, replace(FINDING, path="a/b/c/d.py"))))
    expect(page.locator("#folder option")).to_have_text(["Every folder", "a/ (1)", "a/b/ (1)"])


def test_counts_follow_what_is_shown(show):
    page = show(MIXED)
    choices = page.locator("#folder option:not([hidden])")
    expect(choices).to_have_text(["Every folder", "docs-old/ (1)", "docs/ (1)"])
    page.get_by_label("1 note").check()
    page.get_by_label("Filter by rule").select_option("migration-done")
    expect(choices).to_have_text(["Every folder", "web/ (1)"])
    expect(page.locator("#filters label")).to_have_text(["1 error", "0 warnings", "1 note"])


def test_search_finds_every_word_that_a_card_shows(show):
    doubted = replace(FINDING, message="`load_rows` is gone", doubts=("rival",), help="ask Zebra")
    page = show(Result((replace(doubted, confidence="likely"),)))
    words = set(page.locator(".finding").inner_text().split())
    typed = (BROKEN.commit[:12], WRITTEN.commit, "`load_rows`", "load_rows()")
    assert {"Zebra", "something", "9f2c", "jobs.py:9"} <= words
    for search, found in (" ".join(words), True), (" ".join(typed), True), ("okapi", False):
        page.locator("#search").fill(search)
        assert bool(shown(page)) == found, search


def test_and_more_leads_to_just_those_places_whatever_the_filters(show):
    same_commit = replace(FINDING, path="z.py", fact="z", message="another name is gone")
    page = show(Result((*findings(5, message="gone"), same_commit)), at="#findings?folder=pkg1/")
    page.get_by_text("and 3 more").press("Enter")
    expect(page.locator(".mention:focus")).to_be_in_viewport()
    expect(page.locator(".mention:focus:visible, .mention:focus ~ :visible")).to_contain_text(
        ["file2.py", "file3.py", "file4.py"]
    )
    expect(page.locator(".mention:focus ~ *")).to_have_count(2)


@pytest.mark.parametrize("found", [findings(40), ()], ids=["findings", "none"])
def test_a_link_to_a_section_takes_the_keyboard_there(show, found):
    result = Result(found, skipped=(Skipped("a.py", "too large"),))
    page = show(result, (Migration("a", "b", (Usage("a.py", "a", WRITTEN, None),)),))
    for name in "Migrations", "Skipped", *["Findings"] * bool(found):
        page.get_by_role("link", name=name).press("Enter")
        settle(page)
        page.keyboard.press("Tab")
        expect(page.locator(f"#{name.lower()} :focus")).to_be_in_viewport()


def test_a_fix_is_a_diff_with_its_command(show):
    lines = ("  # Calls load,", "  # and load again.", "  # Then stops.")
    edit = TextEdit(10, 9, 10, 13, "read")
    safe = replace(FINDING, path="my jobs.py", excerpt=lines, fix=Fix(True, (edit,)))
    cut = Fix(False, (TextEdit(9, 1, 10, 1, ""), TextEdit(30, 1, 30, 2, "")))
    page = show(Result((safe, replace(safe, path="z.py", fact="z", fix=cut))))
    script = "rows => rows.map(row => [row.localName, row.dataset.line, row.textContent])"
    assert page.eval_on_selector_all("#f-9f2c .source > *", script) == [
        ["span", "9", "# Calls load,"],
        ["del", "10", "# and load again."],
        ["ins", "", "# and read again."],
        ["span", "11", "# Then stops."],
    ]
    expect(page.locator("#f-9f2c kbd")).to_have_text(
        ["stilltrue check --fix 'my jobs.py'", 'stilltrue dismiss 9f2c --reason ""']
    )
    expect(page.locator("#f-z :is(del, ins)")).to_have_text(["# Calls load,"])
    expect(page.locator("#f-z")).to_contain_text(re.compile("more edits.*--unsafe-fixes", re.S))


def test_a_search_from_far_down_shows_its_first_match_and_enter_reaches_it(show):
    page = show(Result(findings(100)))
    page.locator(".finding").nth(20).scroll_into_view_if_needed()
    page.keyboard.type("/pkg3")
    first = page.locator(".finding:not([hidden])").first
    expect(first).to_be_in_viewport(ratio=1)
    page.keyboard.press("Enter")
    expect(first).to_be_focused()


def test_focus_never_hides_under_the_bar(show):
    about = {"forge": forge_of("git@github.com:o/r")}
    size = {"width": 900, "height": 400}
    page = show(Result(findings(9), commit=BROKEN.commit), at="#f-6", about=about, viewport=size)
    is_clear = """() => document.activeElement.getBoundingClientRect().top
        >= document.getElementById("filters").getBoundingClientRect().bottom"""
    for key in ("k", *["Shift+Tab"] * 8):
        page.keyboard.press(key)
        settle(page)
        assert page.evaluate(is_clear)


def test_printing_has_every_finding_that_matches(show):
    result = Result((*findings(30), replace(FINDING, severity="note")), (Skipped("a.py", "huge"),))
    page = show(result, color_scheme="dark")
    expect(page.get_by_text("huge")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator(".finding:visible")).to_have_count(30)
    assert "huge" in page.locator("#skipped").inner_text()
    expect(page.locator("body")).to_have_css("color", "rgb(29, 32, 37)")


def test_the_claims_chart_borrows_no_colour_and_says_what_was_only_partly_checked(show):
    page = show(MIXED)
    script = "bars => bars.map(bar => getComputedStyle(bar).backgroundColor)"
    assert len(set(page.eval_on_selector_all(".stack i", script))) == 5 + 2
    expect(page.locator(".shares")).to_contain_text(re.compile("5 verified.*7 partly", re.S))


def test_a_phone_shows_both_dates_of_the_shortest_bar(show):
    usages = (
        Usage("a.py", "celery", WRITTEN, BROKEN),
        Usage("b.py", "celery", replace(WRITTEN, date="2001-01-01"), None),
    )
    page = show(
        Result(), (Migration("celery", "dbos", usages),), viewport={"width": 360, "height": 700}
    )
    expect(page.get_by_text("celery 2025-10-26 to 2025-11-02")).to_be_in_viewport(ratio=1)


def test_a_rename_is_one_entry_whose_places_can_be_filtered(show):
    page = show(
        Result(
            findings(
                12, message="renamed", rename=Rename("load_rows", "read_rows"), fix=Fix(True, ())
            )
        )
    )
    expect(page.locator(".finding")).to_have_count(1)
    expect(page.locator(".finding header")).to_contain_text("12 places")
    assert len(shown(page)) == 12
    page.get_by_label("Filter by folder").select_option("pkg6/")
    assert shown(page) == ["pkg6/file6.py"]


def test_what_is_not_proven_is_marked_wherever_it_shows(show):
    doubted = replace(FINDING, doubts=("rival",), confidence="likely")
    page = show(Result((doubted, replace(doubted, path="z.py", rule="reviewed", doubts=()))))
    expect(page.locator("h1")).to_have_text("2 sentences may have gone stale")
    for places in ".first li", ".finding":
        expect(page.locator(places)).to_contain_text(["not proven", "judged by a model"])
    expect(page.locator(".finding").first).to_contain_text("may mean something else")
    expect(show(Result((FINDING,))).locator("main")).not_to_contain_text("proven")


def test_a_phone_has_one_column(show):
    fact = Fact("a", "promise", "Drop this in 2.0.", "a.py", "unverified", caveats=("soon.",))
    about = {"promises": (Promise(fact, "`load`"),)}
    page = show(MIXED, about=about, viewport={"width": 360, "height": 700})
    parts = page.locator(".first p, .finding:visible :is(header, .source, li), .promise > *")
    assert min(each.bounding_box()["width"] for each in parts.all()) > 300


def test_it_does_not_claim_more_than_was_read(show):
    page = show(Result(counts={"verified": 0, "unverified": 0}))
    expect(page.locator("h1")).to_have_text("Nothing was checked")
    page = show(Result(counts={"verified": 1, "unverified": 9}, paths=("web",)))
    expect(page.locator("h1")).to_have_text("Nothing stale found in web")
    expect(page.locator(".lead")).to_contain_text("9 of 10 claims could not be checked")


@pytest.mark.parametrize(
    ("host", "commit", "line"),
    [
        ("github.com", "commit/{}", "blob/{}/jobs.py?plain=1#L9"),
        ("gitlab.com", "-/commit/{}", "-/blob/{}/jobs.py?plain=1#L9"),
        ("bitbucket.org", "commits/{}", "src/{}/jobs.py#lines-9"),
        ("codeberg.org", "commit/{}", "src/commit/{}/jobs.py?display=source#L9"),
        ("gitea.example.com", "commit/{}", "src/commit/{}/jobs.py?display=source#L9"),
        ("forgejo.example.com", "commit/{}", "src/commit/{}/jobs.py?display=source#L9"),
    ],
)
def test_each_forge_is_linked_but_not_for_an_edited_file(show, host, commit, line):
    about = {"forge": forge_of(f"git@{host}:o/r.git"), "edited": {"threads/extraction.py"}}
    card = show(Result((FINDING,), commit=BROKEN.commit), about=about).locator(".finding")
    for links, route in ("a.place", line), (".broken a", commit):
        url = f"https://{host}/o/r/{route.format(BROKEN.commit)}"
        expect(card.locator(links)).to_have_attribute("href", url)
    expect(card).to_contain_text("threads/extraction.py:4 with uncommitted edits")


def test_open_promises_say_of_what_since_when_and_how_far_along(show):
    vague = Fact("a", "promise", MARKUP, "a.py", "unverified", caveats=(UNFOLLOWED,), line=1)
    followed = replace(vague, valid_from=WRITTEN, caveats=("3 files are left.",))
    about = {"promises": (Promise(followed, "`load`"), Promise(vague, MARKUP))}
    page = show(Result(), about=about, viewport={"width": 360, "height": 700})
    first = re.compile(r"load.*since 2025-10-26.*36 days.*3 files are left", re.S)
    page.get_by_text("1 that no rule can follow").click()
    expect(page.locator(".promise:visible")).to_contain_text([first, "No rule can follow"])
    assert page.evaluate("document.images.length") == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
