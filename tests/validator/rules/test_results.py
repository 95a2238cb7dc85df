import pytest

from casebook import Casebook, case

NOTHING, WRONG = "warning returns-nothing: STALE", "warning wrong-result: STALE"
GONE, CHANGED = "warning exception-gone: STALE", "warning result-changed: STALE"


def python(doc, body, finds=None, result="", above=""):
    lines = "\n    ".join(['"""Do it.', "", *doc.split("\n"), '"""', *body.split("\n")])
    return case("a.py", f"{above}def run(jobs){result}:\n    {lines}\n", finds)


def java(tag, code, finds=None):
    return case("A.java", f"class A {{\n  /** {tag} */\n  {code}\n}}\n", finds)


def go(doc, declaration, finds=None):
    return case("a.go", f"package a\n\n// {doc}\nfunc {declaration} {{ return f() }}\n", finds)


def rust(doc, declaration, finds=None):
    return case("a.rs", f"/// {doc}\nfn {declaration} {{ f() }}\n", finds)


def js(tag, code, finds=None):
    return case("a.js", f"/** {tag} */\nfunction {code}\n", finds)


CHECKED = "<<<if not jobs:\n    raise QueueError()|||{}>>>\nstart(jobs)"
CASES = {
    "handed_on_though_none_is_declared": case(
        "a.py",
        'def shut(s) -> None:\n    """:return: What it gives."""\n    return s.shut()\n',
    ),
    "a_subclass_that_a_call_makes": case(
        "a.rb",
        "BadDayError = Class.new(GraveError)\n# Throws a GraveError if it cannot.\n"
        "def day(x)\n  raise <<<GraveError|||BadDayError>>>, x\nend\n",
    ),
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
    "tuple_grew": python(":rtype: tuple[STALE, int]", "return 1, 2<<<|||, 3>>>", CHANGED),
    "phrase": java("@return a list of STALE", "boolean run() { return ok; }", WRONG),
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
    "check_removed": python(":raises QueueError: STALE", CHECKED.format("pass"), GONE),
    "other_exception": java(
        "@throws FullException if STALE",
        "void run() { f(); if (full) throw new <<<Full|||Busy>>>Exception(); }",
        GONE,
    ),
    "no_longer_declared": java(
        "@throws IOException if STALE",
        "void run()\n      <<<throws IOException |||>>>{ <<<read|||recall>>>(); }",
        GONE,
    ),
    "a_wider_one_is_declared": java(
        "@throws IOException if unread", "void run() throws <<<IO|||>>>Exception { read(); }"
    ),
    "needs_no_declaring": java(
        "@throws IllegalStateException if shut",
        "void run() <<<throws IllegalStateException |||>>>{ read(); }",
    ),
    "raised_by_a_call": case(
        "a.rb",
        "# @raise [FullError] STALE\ndef run\n  go\n  raise <<<Full|||Busy>>>Error, 'no'\nend\n",
        GONE,
    ),
    "moved_to_a_helper": python(
        ":raises QueueError: If empty.",
        CHECKED.format("require(jobs)"),
        above="def require(jobs):\n    raise QueueError\n\n\n",
    ),
    "moved_to_a_library": python(":raises QueueError: If empty.", CHECKED.format("q.vet(jobs)")),
    "now_implicit": python(":raises KeyError: If absent.", "<<<raise KeyError|||jobs>>>[0]"),
    "now_a_subclass": python(
        ":raises QueueError: If empty.",
        "raise_if = 1\nif not jobs:\n    raise <<<Queue|||Drained>>>Error()",
        above="class QueueError: ...\nclass LowError(QueueError): ...\n"
        "class DrainedError(LowError): ...\n",
    ),
    "now_a_built_in_subclass": python(
        ":raises OSError: If absent.", "log()\nraise <<<OS|||FileNotFound>>>Error()"
    ),
    "handed_to_a_namesake": java(
        "@throws FullException if full",
        "void run() { f(); <<<if (full) throw new FullException()|||Queues.run()>>>; }",
    ),
    "constructor_function": js("@returns {Cart} The cart.", "Cart(id) { this.id = id; }"),
    "a_comparison": js("@returns {string} STALE", "f(a) { return a.kind === 1; }", WRONG),
    "whether": python("Return whether STALE.", "return g()", WRONG, result=" -> str"),
    "items_listed": python("Return ``(name, age)`` STALE.", "return 1, 2<<<|||, 3>>>", CHANGED),
    "handed_over_by_a_generator": python(
        "Returns:\n    A list of STALE.", "yield go()\nreturn_with((1, 2))", WRONG, above="@run\n"
    ),
    "each_item": python("Return (a, b) for each job.", "return []", result=" -> list[Duo]"),
    "items_of_each": python("Return a tuple (a, b) for each job.", "return []"),
    "rust_tuple": rust("Returns a pair of STALE and age.", "f() -> (A, B<<<|||, C>>>)", CHANGED),
    "go_results": go("Ask returns a pair of name and age.", "Ask() (string, int, error)"),
    "now_lazy": python("Return a list of STALE.", "yield 1", WRONG, result=" -> Iterator[int]"),
    "after_a_deed": case(
        "a.go", "package a\n\n// shut ends STALE and returns the error.\nfunc shut() {}\n", NOTHING
    ),
    "now_a_record": python(
        "Returns:\n    A tuple of STALE.",
        "return <<<1, 2|||Tally(1, 2)>>>",
        CHANGED,
        above="class Tally: ...\n",
    ),
    "two_results_of_one_type": python("Returns\n-------\nlow, high : list", "return a, b"),
    "a_named_tuple": python(
        "Returns:\n    A tuple of counts.", "return Duo(1, 2)", above="class Duo(NamedTuple): ...\n"
    ),
    "now_an_enum": rust("Returns `true` if STALE.", "park() -> <<<bool|||Parked>>>", CHANGED),
    "still_an_option": rust("Returns `None` if absent.", "row() -> Option<Row<<<|||Id>>>>"),
    "a_flag_for_each": java("@return true if it was added", "List<Boolean> add() { return f(); }"),
    "test_goes_on": js("@returns {string} Its name.", "f(a) { return a.k === 1\n  && a.name; }"),
    "always_from_a_callee": python(":raises OSError: If full.", "<<<save|||store>>>(jobs)"),
    "a_moment": python("Returns:\n    It only returns when stopped.", "serve(jobs)"),
    "summary_of_a_test": case(
        "test_a.py", 'def test_off():\n    """Returns False when it is off."""\n    check()\n'
    ),
    "abstract": case(
        "a.ts",
        "abstract class A {\n  /** @returns the count */\n"
        "  <<<size(): number { return 0 }|||abstract size(): number;>>>\n}\n",
    ),
    "now_left_to_subclasses": python(
        ":raises KeyError: If absent.", "<<<go()\nraise KeyError|||>>>"
    ),
    "in_a_test": case("test_a.py", 'def f() -> str:\n    """:rtype: int"""\n', "note wrong-result"),
    "in_prose": python("A ``QueueError`` is raised if STALE.", CHECKED.format("pass"), GONE),
    "told_as_history": python("It used to raise ``QueueError``.", CHECKED.format("pass")),
    # These differ from a silent case above in the one point that keeps it silent.
    "no_generator": python(":return: STALE job.", "start(jobs)", NOTHING),
    "wrapped_as_a_method": python(
        ":return: STALE handle.", "start(jobs)", NOTHING, above="@staticmethod\n"
    ),
    "arrow_with_a_block": case(
        "a.js", "/** @returns {number} STALE */\nconst f = (a) => { go(a); };\n", NOTHING
    ),
    "no_constructor": js("@returns {Cart} STALE", "cart(id) { this.id = id; }", NOTHING),
    "optional_of_another_kind": python(
        "Returns:\n    A list of STALE.", "pass", WRONG, result=" -> Optional[bool]"
    ),
    "summary_of_other_code": python("Returns False when STALE.", "check()", NOTHING),
    "now_no_subclass": python(
        ":raises OSError: STALE", "log()\nraise <<<OS|||Value>>>Error()", GONE
    ),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return Casebook(tmp_path_factory.mktemp("results"), CASES)


@pytest.mark.parametrize("name", CASES)
def test_case(book, name):
    book.verify(name)
