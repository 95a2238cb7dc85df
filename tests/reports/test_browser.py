"""The HTML report in headless Chromium."""

import os
import shutil
from dataclasses import replace
from datetime import date

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from samples import FINDING, MARKUP, findings, result_full_of_markup
from stilltrue.core.finding import Result
from stilltrue.core.migration import Migration, Usage
from stilltrue.reports import html
from stilltrue.reports.overview import Overview

MIXED = Result(
    (
        FINDING,
        replace(FINDING, path="docs/guide.md", rule="symbol-gone", severity="warning"),
        replace(FINDING, path="docs-old/a.md", rule="symbol-gone", excerpt=("See the Zebra.",)),
        replace(FINDING, path="web/app.js", severity="note"),
    ),
    counts={"verified": 5, "contradicted": 3, "unverified": 90},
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

    def show(result, migrations=(), **settings):
        overview = Overview(result, "example", date(2025, 12, 1), None, migrations)
        file.write_text(html.render(overview), "utf-8")
        page = browser.new_page(**settings)
        pages.append(page)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on("request", lambda sent: sent.is_navigation_request() or problems.append(sent.url))
        page.goto(file.as_uri(), timeout=120_000)
        return page

    yield show
    for page in pages:
        page.close()
    assert problems == []


def shown(page):
    script = "cards => cards.map(card => card.dataset.path)"
    return page.eval_on_selector_all(".finding:not([hidden])", script)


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
    page.get_by_text("Reset the filters").click()
    expect(page.locator("#count")).to_have_text("3 of 4")
    page.get_by_label("Search findings").fill("zebra B2B2")
    assert shown(page) == ["docs-old/a.md"]


def test_keyboard_and_links_reach_a_finding(show):
    page = show(MIXED)
    for key in "jjjk":
        page.keyboard.press(key)
    expect(page.locator("[data-path='jobs.py']")).to_be_focused()
    page.keyboard.type("/guide")
    assert shown(page) == ["docs/guide.md"]
    page.locator(".first").get_by_text("jobs.py:9").click()
    expect(page.locator("[data-path='jobs.py']")).to_be_in_viewport()


def test_it_opens_with_what_is_wrong_and_draws_the_ages_to_scale(show):
    page = show(MIXED)
    expect(page.locator(".first .title")).to_have_text(
        "This comment waits for a migration that has happened"
    )
    warning, errors = (bar.bounding_box()["height"] for bar in page.locator(".column i").all())
    assert errors == pytest.approx(2 * warning, abs=1) and warning > 10


def test_theme_follows_the_system_until_switched(show):
    page = show(Result(), color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 20, 23)")
    page.get_by_label("Switch between light and dark").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(247, 246, 243)")


def test_markup_stays_text_and_fits_a_phone(show):
    migration = Migration(MARKUP, MARKUP, (Usage(MARKUP, MARKUP, None, None),))
    page = show(result_full_of_markup(), (migration,), viewport={"width": 360, "height": 700})
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    expect(page.locator(".source").first).to_contain_text("</script><img src=x onerror=")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_five_thousand_findings(show):
    page = show(Result(findings(5000)))
    assert len(shown(page)) == html.PAGE_SIZE
    page.locator("#more").click()
    assert len(shown(page)) == html.PAGE_SIZE * 5
    page.locator("#search").fill("file4999")
    assert shown(page) == ["pkg1/file4999.py"]


def test_every_finding_shows_without_scripts(show):
    page = show(Result(findings(30)), java_script_enabled=False)
    expect(page.locator(".finding").last).to_be_visible()
