import pytest

from casebook import Casebook, case

ERROR, WARNING = "error value-changed: STALE", "warning value-changed: STALE"
NOTE = "note value-changed"

CASES = {
    "through_two_constants": case(
        "a.py",
        "from .b import WAIT\n\ndef f():\n    # STALE after a minute.\n    get(timeout=WAIT)\n",
        ERROR,
        b="from .c import STEP as TICK\nWAIT = 2 * TICK\n",
        c="STEP = <<<30|||45>>>\n",
    ),
    "go_duration": case(
        "a.go",
        "package a\n\nfunc f() {\n\t// STALE for 500ms.\n\ttime.Sleep(retryPause)\n}\n",
        ERROR,
        b="package a\n\nconst retryPause = time.Second / <<<2|||4>>>\n",
    ),
    "rust_duration": case(
        "a.rs",
        "/// STALE for ten seconds.\nconst NAP: Duration = Duration::from_<<<secs|||millis>>>(10);",
        ERROR,
    ),
    "c_header": case(
        "a.h",
        '#include "b.h"\nvoid f() {\n  /* STALE 4 KiB at a time. */\n  read(fd, p, PAGE);\n}\n',
        ERROR,
        b="#define PAGE (1 << <<<12|||13>>>)\n",
    ),
    "java_time_unit": case(
        "A.java",
        "class A { void f() {\n  // STALE 2 hours.\n  await(<<<2|||3>>>, TimeUnit.HOURS);\n} }",
        WARNING,
    ),
    "ruby_duration": case("a.rb", "# STALE after a week.\nTTL = <<<7|||14>>>.days\n", ERROR),
    "yaml": case("a.yml", "# STALE after 20 minutes\ntimeout-minutes: <<<20|||45>>>\n", WARNING),
    "number_word": case(
        "a.py",
        "def f():\n    # STALE three times.\n    for _ in range(<<<3|||5>>>): g()\n",
        WARNING,
    ),
    "percent": case("a.py", "# STALE when 75% full.\nLOAD = <<<0.75|||0.9>>>\n", ERROR),
    "bit_field": case(
        "a.c",
        "/* spare: 10 bits, STALE */\nstruct s {\n  int k : 10;\n  int spare : <<<10|||9>>>;\n};",
        WARNING,
    ),
    "a_count_in_words": case(
        "a.py", "def f():\n    # STALE two pages.\n    b = take(page_size, <<<2|||4>>>)\n", NOTE
    ),
    "a_bound": case("a.py", "# STALE at least 5 seconds.\nWAIT = <<<5|||8>>>\n", WARNING),
    "other_unit": case("a.js", "// Wait 2 seconds.\nconst <<<WAIT = 2|||WAIT_MS = 2e3>>>;\n"),
    "other_argument": case(
        "a.py", "def f():\n    # Wait 30 seconds.\n    get(timeout=30, tries=<<<30|||2>>>)\n"
    ),
    "history_told": case("a.py", "# It was 30 seconds originally.\nWAIT = <<<30|||60>>>\n"),
    "both_stated": case("a.py", "# Wait 30 seconds, or 60 seconds.\nWAIT = <<<30|||60>>>\n"),
    "a_word_far_up": case(
        "a.py", "# The level has three parts.\n#\n#\n#\n# Go.\nLEVEL = <<<3|||4>>>\n"
    ),
    "an_operand_of_a_sum": case(
        "a.py", "def f():\n    # Ends 5 seconds early.\n    nap(<<<span()|||90>>> - 5)\n"
    ),
    "now_a_factor": case("a.py", "def f():\n    # Up to 32 bits.\n    g(<<<32|||8 * size()>>>)\n"),
    "a_bystander": case(
        "a.c", "void f() {\n  /* 16 tries. */\n  for (i = 0; i < <<<16|||most()>>>; i++) g();\n}\n"
    ),
    "terraform": case("a.tf", "# STALE for 9 days.\nkeep_days = <<<9|||4>>>\n", ERROR),
    "a_round_figure": case("a.py", "# Post every day.\nWAIT = 86400<<<||| - 300>>>\n"),
    "a_label": case("a.py", "# As step 12 asks.\nSTEP = <<<12|||13>>>\n"),
    "an_ordinal": case("a.py", "# Make a second attempt.\nTRIES = <<<1|||2>>>\n"),
    "what_a_library_takes_otherwise": case(
        "a.js",
        "function show() {\n  draw({\n"
        "    dotRadius: <<<50|||80>>>, // STALE radius of each dot (defaults to 50)\n  });\n}\n",
        NOTE,
    ),
    "an_item_s_number": case(
        "a.c", "void f() {\n  /* (12) faults */\n  p->faults = read(at, <<<12|||0>>>);\n}\n"
    ),
    "a_factor_before_a_sum": case(
        "a.c",
        "void f() {\n  /* Takes 4 bytes a glyph. */\n  n = <<<(g * 4) + 1|||g * 4 + 1>>>;\n}\n",
    ),
    "in_a_test": case("test_a.py", "# Wait 5 seconds.\nPAUSE = <<<5|||8>>>\n", NOTE),
    # These differ from a silent case above in the one point that keeps it silent.
    "other_unit_and_amount": case(
        "a.js", "// STALE 2 seconds.\nconst WAIT_MS = <<<2e3|||3e3>>>;\n", ERROR
    ),
    "its_own_argument": case(
        "a.py",
        "def f():\n    # STALE 30 seconds.\n    get(timeout=<<<30|||2>>>, tries=9)\n",
        WARNING,
    ),
    "told_of_today": case("a.py", "# It is STALE 30 seconds.\nWAIT = <<<30|||60>>>\n", ERROR),
    "neither_is_stated": case(
        "a.py", "# STALE 30 seconds, or 60 seconds.\nWAIT = <<<30|||90>>>\n", ERROR
    ),
    "far_from_a_round_figure": case(
        "a.py", "# STALE every day.\nWAIT = 86400<<<||| - 30000>>>\n", ERROR
    ),
    "no_label": case("a.py", "# STALE 12 steps.\nSTEP = <<<12|||13>>>\n", ERROR),
    "no_ordinal": case("a.py", "# STALE for a second.\nWAIT = <<<1|||2>>>\n", ERROR),
    "the_bound_of_a_loop": case(
        "a.c",
        "void f() {\n  /* STALE 16 tries. */\n  for (i = 0; i < <<<16|||8>>>; i++) g();\n}\n",
        WARNING,
    ),
    "the_operand_changes": case(
        "a.py", "def f():\n    # STALE 5 seconds early.\n    nap(span() - <<<5|||9>>>)\n", WARNING
    ),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return Casebook(tmp_path_factory.mktemp("values"), CASES)


@pytest.mark.parametrize("name", CASES)
def test_case(book, name):
    book.verify(name)
