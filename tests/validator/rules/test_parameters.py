import pytest

from casebook import Casebook, case
from harness import Repo

ERROR, WARNING = "error unknown-parameter: STALE", "warning unknown-parameter: STALE"


def python(parameters, doc, finds=None, body="pass", above=""):
    doc = "\n    ".join(["Send it.", "", *doc.split("\n"), ""])
    return case("a.py", f'{above}def send({parameters}):\n    """{doc}"""\n    {body}\n', finds)


def tagged(path, tag, code, finds=None):
    return case(path, f"{'<?php' * path.endswith('php')}\n/**\n * {tag}\n */\n{code}\n", finds)


NUMPY = "Parameters\n----------\n"
CASES = {
    "taken_by_open_ended_ones_now": python("<<<host|||**options>>>", "Args:\n  host: Its name."),
    "fields_of_props": case(
        "a.js", "/** @param tint The hue. */\nfunction Swatch(props) { return draw(props) }\n"
    ),
    "a_tool_s_label": case(
        "a.c", "/*\n * Sums.\n *\n * @unittest: 12\n */\nint sum(int a) { return a; }\n"
    ),
    "a_family_of_functions": tagged(
        "a.c",
        "@param tree A\n * @param key B\n * @param tree C\n * @param key D",
        "int check(int node) { return node; }",
    ),
    "left_to_subclasses": tagged("a.js", "@abstract\n * @param rush X", "function f() { go(1) }"),
    "google": python("to", "Args:\n    to: Where.\n    rush (Callable[(int)]): STALE", ERROR),
    "numpy": python("to", f"{NUMPY}to, rush : str STALE\n    Where.", ERROR),
    "sphinx": python("to", ":param str to: Where.\n:param bool rush: STALE", ERROR),
    "jsdoc": tagged("a.js", "@param {{a: 1}} [rush=1] STALE", "function f(to) { go(to) }", ERROR),
    "tsdoc": tagged("a.ts", "@param rush - STALE", "const f = (to: Map<A, B>) => to", ERROR),
    "javadoc": tagged("A.java", "@param rush STALE", "record A(Map<K, V> to) {}", ERROR),
    "kdoc": tagged("a.kt", "@param rush STALE", "fun f(vararg to: Int) = to", ERROR),
    "doxygen": tagged("a.c", r"\param[in] rush STALE", "int f(int (*to)(int), char b[]);", ERROR),
    "phpdoc": tagged("a.php", "@param int $rush STALE", "function f(&$to) { go(); }", ERROR),
    "key_not_read": tagged(
        "a.js", "@param {int} options.rush STALE", "function f({ to }) { go(to) }", WARNING
    ),
    "type_in_a_macro": tagged("a.h", "@param rush STALE", "API(const char *) f(int to);", ERROR),
    "xml_over_lines": case(
        "A.cs",
        "class A {\n  /// <summary>\n  /// Sends it.\n  /// </summary>\n"
        '  /// <param name="to">Where.</param>\n  /// <param name="rush">STALE</param>\n'
        "  void Send(int to) {}\n}\n",
        ERROR,
    ),
    "bold_bullets": python("to", "**Parameters:**\n\n* **to** - Where.\n* **rush** - STALE", ERROR),
    "bare_in_go": case(
        "a.go",
        "package a\n\n// Pick waits on ctx, STALE.\nfunc Pick(<<<ctx Context|||>>>) { f() }\n",
        "warning parameter-gone: STALE",
    ),
    "key_read": tagged("a.js", "@param {int} options.to Where.", "function f({ to }) { go(to) }"),
    "key_in_the_rest": tagged("a.js", "@param o.rush If.", "function f({ ...more }) { go(more) }"),
    "attribute": case(
        "a.py",
        'class A:\n    """A.\n\n    :ivar is_rush: STALE\n    """\n    <<<is_rush|||to>>> = 1\n',
        "error missing-symbol: STALE",
    ),
    "yard": case("a.rb", "# @param [Symbol] rush STALE\ndef f(to:, &done)\nend\n", ERROR),
    "rustdoc": case(
        "a.rs",
        "/// # Arguments\n///\n/// * `to` - Where.\n/// * `rush` - STALE\nfn f(mut to: &'a str) {}",
        ERROR,
    ),
    "xml": case(
        "A.cs",
        'class A {\n  /// <param name="rush">STALE</param>\n  void F([In] ref int to = 1) {}\n}',
        ERROR,
    ),
    "constructor": case(
        "a.py",
        '''
        class Mailer:
            """Sends mail.

            Args:
                rush: STALE
            """

            def __init__(self, <<<rush|||options>>>):
                self.rush = False
        ''',
        ERROR,
    ),
    "decorated": python("to", ":param rush: STALE", WARNING, above="@retried\n"),
    "decorated_and_removed": python("to<<<, rush|||>>>", ":param rush: STALE", ERROR, above="@a\n"),
    "near_miss_beside_keywords": python("targets, **more", ":param target: STALE", WARNING),
    "keywords": python("to, **more", ":param rush: Skip the queue."),
    "named_by_decorator": python("to", ":param rush: Old.", above='@renamed("rush", "to")\n'),
    "returned_function": python("", ":param rush: Skip.", body="return lambda rush: rush"),
    "key_of_a_parameter": python("options", ":param rush: Skip.", body='go(options["rush"])'),
    "part_of_a_tuple": python("at", f"{NUMPY}at : tuple (row, col)\n    Where.\nrow : int"),
    "remarks": python("to", "Args:\n    to: Where,\n    or not.\n    Note: it is slow."),
    "unused": python("_rush", ":param rush: Skip."),
    "overload": python("to", ":param rush: Skip.", above="@overload\ndef send(rush): ...\n"),
    "destructured": tagged("a.js", "@param options All.", "function f({ to }) { go(to) }"),
    "stacked_blocks": case(
        "a.js", "/** @param from Where. */\n/** @param to Where. */\nfunction f(to) { go(to) }\n"
    ),
    "all_arguments": tagged("a.js", "@param rush Skip.", "function f() { go(arguments) }"),
    "callback_type": tagged("a.js", "@callback Done\n * @param code", "function f() { go() }"),
    "type_parameter": tagged("A.java", "@param <T> Any.", "record A<T>(int to) {}"),
    "name_left_out": tagged("A.java", "@param the place", "record A(int to) {}"),
    "bare_prototype": tagged("a.h", "@param rush Skip.", "int f(const char *, int);"),
    "reserved": tagged("a.php", "@param int $rush", "function f($to /* , $rush */) { go(); }"),
    "in_prose": case(
        "a.rs",
        "/// Sleeps until `when`.\nfn nap(<<<when: Instant|||>>>) {}\nfn f(when: u8) {}\n",
        "warning parameter-gone: Sleeps",
    ),
    "in_prose_and_still_a_local": case(
        "a.rs", "/// Sleeps until `when`.\nfn nap(<<<when: u8) {|||) { let when = now();>>> }\n"
    ),
    "a_value_in_marks": case("a.rs", "/// Sets `flag` to `true`.\nfn set(flag: u8, to: u8) {}\n"),
    # These differ from a silent case above in the one point that keeps it silent.
    "one_function_s_list": tagged(
        "a.c", "@param node A\n * @param key STALE", "int check(int node) { return node; }", ERROR
    ),
    "key_of_no_parameter": python(
        "options", ":param rush: STALE", ERROR, body='go(options["slow"])'
    ),
    "decorator_names_another": python(
        "to", ":param rush: STALE", WARNING, above='@renamed("at", "to")\n'
    ),
    "returned_function_takes_another": python(
        "", ":param rush: STALE", ERROR, body="return lambda at: at"
    ),
    "unused_under_another_name": python("_at", ":param rush: STALE", ERROR),
    "no_overload_takes_it": python(
        "to", ":param rush: STALE", ERROR, above="@overload\ndef send(at): ...\n"
    ),
    "reads_no_arguments": tagged("a.js", "@param rush STALE", "function f() { go() }", ERROR),
    "no_such_type_parameter": tagged("A.java", "@param <K> STALE", "record A<T>(int to) {}", ERROR),
    "named_prototype": tagged("a.h", "@param rush STALE", "int f(const char *at, int n);", ERROR),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return Casebook(tmp_path_factory.mktemp("parameters"), CASES)


@pytest.mark.parametrize("name", CASES)
def test_case(book, name):
    book.verify(name)


@pytest.mark.parametrize(
    ("parameters", "entry"),
    [("value, ceiling=9", "ceiling"), ("value, strict=False", "limit")],
)
def test_only_a_proven_rename_is_fixed(tmp_path, parameters, entry):
    repo = Repo(tmp_path / "repo")
    text = 'def clamp({}):\n    """Clamp.\n\n    :param {}: The limit.\n    """\n'
    repo.commit("2025-02-10", {"a.py": text.format("value, limit=9", "limit")})
    repo.write({"a.py": text.format(parameters, "limit")})
    repo.run("check", "--fix")
    assert (repo.path / "a.py").read_text() == text.format(parameters, entry)
