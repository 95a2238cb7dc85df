import pytest

from stilltrue.extractor.claim import claims_in
from stilltrue.extractor.claims.promise import promises_of
from stilltrue.extractor.document import Document
from stilltrue.extractor.extract import extract
from stilltrue.extractor.language import language_of
from stilltrue.validator.rules.promises import awaited_name


def claims(comment, keywords=()):
    text = "".join(f"# {line}\n" for line in comment.split("\n")) + "pass\n"
    language = language_of("a.py")
    document = Document("a.py", text, language, extract(language, text), keywords)
    return claims_in(document)


def promises(comment, keywords=()):
    return [promises_of(claim) for claim in claims(comment, keywords)]


def versions(comment, keywords=()):
    return [promise for each in promises(comment, keywords) for promise in each.versions]


def test_a_version_that_opens_a_remark_in_brackets_is_no_deadline():
    assert not versions("(v3 beta brings this) TODO: update the parser to read spreads")
    assert versions("TODO: remove this shim (v3)")


def awaited(comment):
    return ", ".join(
        f"{each.test} {each.subject or '?'} {each.version}"
        for promise in versions(comment)
        for each in promise.awaited
    )


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("TODO: use match once we drop Python 3.9.", "leave python 3.9"),
        ("Delete this shim when py38 is no longer supported", "leave python 3.8"),
        ("Use a dataclass when support for Python < 3.7 is dropped.", "reach python 3.7"),
        ("FIXME: simplify after we stop supporting Node.js 14 and 16", "leave node 16"),
        ("Use os.Root when we require Go 1.24.", "reach go 1.24"),
        ("Inline this when python 3.12 is the minimum.", "reach python 3.12"),
        ("TODO: make it const once the MSRV is >= 1.61", "reach rust 1.61"),
        ("TODO: const fn when our minimum Rust compiler version is 1.46", "reach rust 1.46"),
        ("MSRV(1.70): use OnceLock", "reach rust 1.70"),
        ("TODO: use List.of when we target JDK 1.9", "reach java 9"),
        ("@todo Drop when PHP 8.1 becomes the oldest supported version", "reach php 8.1"),
        ("TODO(py311): use StrEnum", "reach python 3.11"),
        ("Python 3.10+: use pairwise", "reach python 3.10"),
        ("Can go away once lxml is bumped to 5.0", "reach lxml 5.0"),
        ("Fixed in lxml 4.9.\nRemove this once we require that version.", "reach lxml 4.9"),
        ("TODO: walrus once we drop Python 3.7\nIt first came in 3.8.", "leave python 3.7"),
        ("a copy of the std helper\nreplace it when MSRV is 1.81", "reach rust 1.81"),
        ("TODO: drop when we require\nPython 3.12", "reach python 3.12"),
        ("TODO: not needed in lxml >= 5.\nRemove when we require lxml 5.", "reach lxml 5"),
        ("Deprecated, and will be removed in 4.0.", "reach ? 4.0"),
        ("It is discouraged, but will not be removed in 4.0.", ""),
        ("TODO(v3): return an error", "reach ? 3"),
        ("TODO: remove after 2.1 is released", "reach ? 2.1"),
        ("TODO remove in Shop 6\nOld plugins read it", "reach shop 6"),
        ("TODO: remove this alias when we drop Python 3.8", "leave python 3.8"),
        ("Python 3.12 has it fixed in its parser.", ""),
        ("TODO: use LazyLock once our MSRV allows (1.80)", "reach rust 1.80"),
        ("TODO: use pairwise (Python 3.10+)", "reach python 3.10"),
        ("We can't use match until Python 3.10.", "reach python 3.10"),
        ("Workaround for Node < 18", "reach node 18"),
        ("TODO: drop the Python 3.7 fallback", "leave python 3.7"),
        ("@deprecated This will be removed in acme/shop:8.0.", "reach shop 8.0"),
        ("A missing key will raise an error in version 3.0.", "reach ? 3.0"),
        ("In 3.0 this will be removed.", "reach ? 3.0"),
        ("The default will change in the upcoming v2 of the library.", "reach ? 2"),
        ("v3: remove", "reach ? 3"),
        ("Workaround for Python 3.12.", ""),
        ("A full match will result in 1.0.", ""),
        ("Keep the rows even when Python 3.8 is dropped.", ""),
        ("Since Python 3.8 this is not an Exception.", ""),
        ("This raised KeyError until Python 3.10.", ""),
        ("When we dropped Python 2 this became a str.", ""),
        ("The cast became a problem when dropping Python 2 support.", ""),
        ("Drop the table when the schema is older than 2.2.", ""),
        ("Use the old client if you still need PHP 5.", ""),
        ("Once we remove node 5 the graph falls apart.", ""),
        ("TODO: add tests for Python 3.12", ""),
        ("TODO: retry after 1.5 seconds", ""),
        ('It flags notes like "TODO: remove once we drop Python 3.8".', ""),
        (".. versionchanged:: 2.0\n    The flag will be removed in 2.1.", ""),
    ],
)
def test_version_promises(comment, expected):
    assert awaited(comment) == expected


@pytest.mark.parametrize(
    ("comment", "is_firm"),
    [
        ("TODO: use match once we drop Python 3.9.", True),
        ("This could be a dataclass when Python 3.6 support is dropped.", True),
        ("TODO: once Python 3.7 is dropped, and mypy is upgraded, enable this.", False),
        ("TODO: if we drop Python 3.7 this gets shorter.", False),
        ("The old arguments will be removed when Ruby 2.5 becomes EOL.", False),
        ("TODO: enable when we move our CI to Go 1.21", False),
    ],
)
def test_only_plain_words_are_firm(comment, is_firm):
    assert [promise.firm for promise in versions(comment)] == [is_firm]


def test_whoever_must_act_may_stand_in_quotes():
    [promise] = versions('TODO: remove this once "the big old linter" drops Python 3.8.')
    assert promise.actor


def test_a_project_may_have_its_own_keywords():
    comment = "DEBT(v3): return an error"
    assert not versions(comment)
    assert [promise.subject for promise in versions(comment, ("DEBT",))] == ["3"]


@pytest.mark.parametrize(
    ("comment", "due"),
    [
        ("TODO: remove this banner after 2025-03-01.", "2025-03-02"),
        ("Temporary: delete this after March 2025", "2025-04-01"),
        ("TODO: drop the fallback by Q2 2025", "2025-07-01"),
        ("TODO: remove after 01/02/2025", "2025-02-02"),
        ("TODO (kim, 24-May-2019) close the pool", None),
        ("Rows from before 2021-01-01 have no owner.", None),
    ],
)
def test_dates(comment, due):
    found = [str(promise.due) for each in promises(comment) for promise in each.dates]
    assert found == ([due] if due else [])


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("TODO: call parse_span() here once it exists.", "parse_span"),
        ("TODO: switch over when Cart::total is implemented", "Cart::total"),
        ("This can be removed when `old_total` is removed.", None),
        ("TODO: finish after we add `close` to `Client`", None),
        ("TODO: use `try_blocks` once it is stable upstream", None),
        ("Wakes the reader when `next_row` is available.", None),
    ],
)
def test_names(comment, expected):
    found = [name.subject for claim in claims(comment) for name in awaited_name.read(claim)]
    assert found == ([expected] if expected else [])


@pytest.mark.parametrize(
    "comment", ["TODO [kim]: tidy", "TODO: parser.py:12 has one", "TODO: issue:41", "TODO [a](b)"]
)
def test_other_brackets_and_colons_are_no_markers(comment):
    assert not any(each.markers for each in promises(comment))
