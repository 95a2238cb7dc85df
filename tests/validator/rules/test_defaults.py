import pytest

from casebook import Case, Casebook, case

WRONG, CHANGED = "error wrong-default: efault", "error default-changed: efault"
LIKELY = "warning default-changed: efault"


def python(parameter, doc, finds=None, body="pass", above=""):
    lines = "\n    ".join(['"""Do it.', "", *doc.split("\n"), '"""', body])
    return case("a.py", f"{above}def run({parameter}):\n    {lines}\n", finds)


NUMPY = "Parameters\n----------\n"
CASES = {
    "a file of settings overrides": case("run.yml", "# Default: 2\noars: <<<2|||4>>>\n"),
    "a file of defaults does not": case(
        "defaults.yml", "# Default: 2\nmasts: <<<2|||4>>>\n", "error default-changed: Default"
    ),
    "number": python("size=4", ":param size: How many. Defaults to ``3``.", WRONG),
    "other_spacing": python('size="2 * n"', ":param size: How many. Defaults to '2*n'."),
    "a_quoted_flag": python("flat=False", ":param flat: Defaults to 'False'."),
    "unless_set": case(
        "a.ts",
        "class K {\n  /** Defaults to 80. */\n  port = process.env.PORT ?? <<<80|||8080>>>;\n}\n",
        CHANGED,
    ),
    "in_italics": python("mode='<<<fast|||safe>>>'", '*mode* defaults to "fast".', CHANGED),
    "an_escaped_glob": case(
        "a.ts", "class K {\n  /** @default ['**\\/.git/**'] */\n  deny = ['**/.git/**'];\n}\n"
    ),
    "a_key": case("a.ts", "class K {\n  /** Defaults to true. */\n  VERIFY = 'verify';\n}\n"),
    "flag": python("lazy=False", f"{NUMPY}lazy : bool, default: True\n    Wait.", WRONG),
    "choice": python("how='b'", f"{NUMPY}how : str\n    If 'a' (default), merge.", WRONG),
    "constant": python(
        "wait=W",
        ":param wait: Default is 1 minute.",
        "warning wrong-default: efault",
        above="W = 90\n",
    ),
    "imported": case(
        "a.py",
        'from .b import N\n\ndef run(size=N):\n    """:param size: How many (default: 3)."""\n',
        CHANGED,
        b="N = <<<3|||4>>>\n",
    ),
    "jsdoc": case(
        "a.js", "/** @param {number} [size=3] */\nfunction f(size = 4) {}", "error wrong-default: @"
    ),
    "filled_in": python(
        "size=None", ":param size: Defaults to 3.", LIKELY, body="size = size or <<<3|||4>>>"
    ),
    "keyword": python(
        "**kw", ":param size: Defaults to 3.", LIKELY, body="kw.get('size', <<<3|||4>>>)"
    ),
    "defaults_object": case(
        "a.ts",
        "interface CacheOptions {\n  /** @default ['a'] */\n  skipped?: string[]\n}\n",
        "error default-changed: @",
        b="export const cacheDefaults = { skipped: ['a'<<<|||, 'b'>>>] }\n",
    ),
    "go_constant": case(
        "a.go",
        "package a\n\ntype C struct {\n\t// MaxIdle defaults to 30s.\n\tMaxIdle time.Duration\n}\n",
        CHANGED,
        b="package a\n\nconst DefaultMaxIdle = <<<30 * time.Second|||time.Minute>>>\n",
    ),
    "builder": case(
        "a.rs",
        """
        impl Builder {
            fn new() -> Self {
                Self { label: <<<"worker"|||"pool">>>.into() }
            }

            /// The default label is "worker".
            fn label(&mut self, text: &str) {}
        }
        """,
        LIKELY,
    ),
    "in_words": case(
        "A.java",
        "class A {\n  /** Enabled by default. */\n  boolean strict = <<<true|||false>>>;\n}\n",
        CHANGED,
    ),
    "page": Case(
        {
            "guide.md": "# Options\n\n`page_limit` defaults to `50`.\n",
            "a.py": "DEFAULT_PAGE_LIMIT = <<<50|||20>>>\n",
        },
        "error default-changed: efault",
    ),
    "negative_choice": python("n=2", f"{NUMPY}n : int\n    If -1 (the default), all.", WRONG),
    "octal": python("mode=0o640", ":param mode: Defaults to 640."),
    "whole_quotient": case(
        "a.kt", "/** @param n How many. Defaults to 3. */\nfun f(n: Int = 7 / 2) = n\n"
    ),
    "same_in_other_units": python("wait=300", ":param wait: Defaults to 5 minutes."),
    "none_stands_in": python("size=<<<3|||None>>>", ":param size: Defaults to 3."),
    "zero_stands_in": python("size=0", ":param size: Defaults to 3.", body="go(size or pick())"),
    "conditional": python("size=4", ":param size: Defaults to 3 on Windows."),
    "derived": python("size=4", ":param size: Defaults to 3 times the cores."),
    "of_something_else": python("size=4", ":param size: Given to zlib, whose default is 3."),
    "two_entries": python("a=1, b=2", ":param a: Defaults to 1.\n:param b: Defaults to 2."),
    "namesake": case(
        "a.ts",
        "interface Proxy {\n  /** @default true */\n  enabled?: boolean\n}\n",
        b="export const logDefaults = { enabled: false }\n",
    ),
    "whose_default_it_is": case("a.rb", "# Default `:retry_mode`\nDEFAULT_RETRY_MODE = :fixed\n"),
    "a_member_of_an_enum": case(
        "a.ts", "enum Option {\n  /** The queue's length. Default is 100. */\n  Backlog = 19,\n}\n"
    ),
    "filled_in_further_down": case(
        "a.ts",
        "interface O {\n  /** @default 4 */\n  lanes?: number\n}\n\n\n"
        "function f(o: O) { return o.lanes ?? <<<4|||6>>> }\n",
        LIKELY,
    ),
    "a_fallback_that_never_agreed": case(
        "a.ts",
        "interface P {\n  /** @default ['id'] */\n  keys?: string[]\n}\n"
        "function f(p: P) { return ['id', ...(p.keys || [])] }\n",
    ),
    "a_sample_that_shows_the_other_value": case(
        "a.yml", "lint:\n  # Default: false\n  use-default-rules: true\n"
    ),
    "a_field_that_never_agreed": case(
        "a.ts",
        "class K {\n  /** Defaults to 3. */\n  rows = 4;\n}\n",
        "warning wrong-default: efault",
    ),
    "a_fallback_that_may_be_one_of_several": python(
        "size=None", ":param size: Defaults to 3.", "note wrong-default", body="size = size or 4"
    ),
    # These differ from a silent case above in the one point that keeps it silent.
    "another_text": python('size="3 * n"', ":param size: How many. Defaults to '2*n'.", WRONG),
    "another_quoted_flag": python(
        "flat=True", ":param flat: Defaults to 'False'.", "warning wrong-default: efault"
    ),
    "another_glob": case(
        "a.ts",
        "class K {\n  /** @default ['**\\/.git/**'] */\n  deny = ['**/.<<<git|||hg>>>/**'];\n}\n",
        CHANGED,
    ),
    "another_octal": python("mode=0o600", ":param mode: Defaults to 640.", WRONG),
    "another_quotient": case(
        "a.kt", "/** @param n How many. Defaults to 3. */\nfun f(n: Int = 9 / 2) = n\n", WRONG
    ),
    "other_in_any_unit": python(
        "wait=<<<300|||400>>>", ":param wait: Defaults to 5 minutes.", CHANGED
    ),
    "zero_is_not_filled_in": python(
        "size=0", ":param size: Defaults to 3.", "warning wrong-default: efault", body="go(size)"
    ),
    "two_entries_and_one_wrong": python(
        "a=5, b=2", ":param a: Defaults to 1.\n:param b: Defaults to 2.", WRONG + "s to 1"
    ),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return Casebook(tmp_path_factory.mktemp("defaults"), CASES)


@pytest.mark.parametrize("name", CASES)
def test_case(book, name):
    book.verify(name)
