import pytest

from casebook import Casebook, case

RULES = ("returns-nothing", "wrong-result", "result-changed", "exception-gone")
NOTHING, WRONG = "warning returns-nothing: STALE", "warning wrong-result: STALE"
GONE = "warning exception-gone: STALE"


def python(doc, body, finds=None, result="", above=""):
    lines = "\n    ".join(['"""Do it.', "", *doc.split("\n"), '"""', *body.split("\n")])
    return case("a.py", f"{above}def run(jobs){result}:\n    {lines}\n", finds)


def java(tag, code, finds=None):
    return case("A.java", f"class A {{\n  /** {tag} */\n  {code}\n}}\n", finds)


CHECKED = "<<<if not jobs:\n    raise QueueError()|||{}>>>\nstart(jobs)"
CASES = {
    "return_removed": python(":return: STALE count", "<<<return |||>>>len(jobs)", NOTHING),
    "void": java("@return STALE count", "void run() {}", NOTHING),
    "go_prose": case(
        "a.go", "package a\n\n// run returns true if STALE.\nfunc run() { f() }\n", NOTHING
    ),
    "says_none": python("Returns:\n    None", "start(jobs)"),
    "stub": python(":return: The count.", "raise NotImplementedError"),
    "generator": python(":return: Each job.", "yield from jobs"),
    "wrapped": python(":return: A handle.", "start(jobs)", above="@background\n"),
    "returns_a_moment": case("a.rs", "/// Returns once the queue is empty.\nfn drain() { f() }\n"),
    "returns_to_a_place": case("a.c", "/* Return the old page to the pool. */\nvoid f() { g(); }"),
    "arrow": case("a.js", "/** @returns {number} The count. */\nconst f = (a) => a.length;\n"),
    "declared": python("Returns:\n    bool: STALE", "return []", WRONG, result=" -> list[int]"),
    "tuple_grew": python(":rtype: tuple[STALE, int]", "return 1, 2<<<|||, 3>>>", WRONG),
    "phrase": java("@return true if STALE", "String run() { return name; }", WRONG),
    "other_class": python(
        "Returns\n-------\nRow\n",
        "return jobs",
        "warning wrong-result:     Row",
        result=" -> Table",
        above="class Row: ...\nclass Table: ...\n",
    ),
    "subclass": python(
        "Returns\n-------\nRow",
        "return jobs",
        result=" -> Header",
        above="class Row: ...\nclass Header(Row): ...\n",
    ),
    "optional": python("Returns:\n    A list of jobs.", "pass", result=" -> Optional[list[int]]"),
    "one_of_several": python("Returns:\n    A list of jobs, and a count.", "return [], 0"),
    "no_longer_a_future": case(
        "a.rs",
        "/// Returns a future of STALE.\nfn open() -> <<<IoFuture|||Result>>><File> { f() }\n",
        "warning result-changed: STALE",
    ),
    "a_named_future": case(
        "a.rs", "/// Returns a future.\nfn open() -> <<<BoxFuture|||Opening>>> { f() }\n"
    ),
    "check_removed": python(":raises QueueError: STALE", CHECKED.format("pass"), GONE),
    "in_prose": python("A ``QueueError`` is raised if STALE.", CHECKED.format("pass"), GONE),
    "other_exception": java(
        "@throws FullException if STALE",
        "void run() { f(); if (full) throw new <<<Full|||Busy>>>Exception(); }",
        GONE,
    ),
    "moved_to_a_helper": python(
        ":raises QueueError: If empty.",
        CHECKED.format("require(jobs)"),
        above="def require(jobs):\n    raise QueueError\n\n\n",
    ),
    "moved_to_a_library": python(":raises QueueError: If empty.", CHECKED.format("q.vet(jobs)")),
    "now_implicit": python(":raises KeyError: If absent.", "<<<raise KeyError|||jobs>>>[0]"),
    "always_from_a_callee": python(":raises OSError: If full.", "<<<save|||store>>>(jobs)"),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return Casebook(tmp_path_factory.mktemp("results"), CASES, RULES)


@pytest.mark.parametrize("name", CASES)
def test_case(book, name):
    book.verify(name)
