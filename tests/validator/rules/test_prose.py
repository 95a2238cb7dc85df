import pytest

from casebook import Case, Casebook, case

CASES = {
    "term": case(
        "a.py",
        """
        import hashlib
        def key(data):
            # The key is the MD5 of the body.
            return hashlib.<<<md5|||sha256>>>(data)
        """,
        "warning word-left: The key",
    ),
    "moved into a helper": case(
        "a.py",
        """
        import hashlib
        <<<|||def digest(data):
            return hashlib.sha1(data)>>>
        def key(data):
            # The key is the SHA1 of the body.
            return <<<hashlib.sha1|||digest>>>(data)
        """,
    ),
    "a copy that speaks of its sibling's parameter": case(
        "a.py",
        '''
        def put_on_shelf(shelf, jar):
            """Stores one jar on a shelf."""
        def keep_for_later(jar):
            """Stores one jar on a shelf. """
        ''',
        'note copied-comment: shelf. """',
    ),
    "in the path": Case(
        {"http2.py": "import a\ndef f():\n    # Pings over HTTP2.\n    a.ping(<<<'http2'|||>>>)\n"},
        None,
    ),
    "copied": case(
        "a.py",
        '''
        def box_width(box):
            """Gives the outer width of a box."""
            return box.w
        def box_height(box):
            """Gives the outer width of a box. """
            return box.h
        ''',
        'note copied-comment: box. """',
    ),
    "a range of versions": case(
        "a.py",
        "import a\ndef f():\n    # Needed on PY311+ alone.\n    a.g(<<<PY311|||>>>)\n",
    ),
    "both are told of": case(
        "a.py", "def f(x):\n    # MD5, then SHA1.\n    return <<<md5|||sha1>>>(x)\n"
    ),
    "a name that still exists": case(
        "a.go",
        "package a\n\nconst VoteAsk = 1\n\n// poll sends an empty VoteAsk.\n"
        "func poll() { <<<send(VoteAsk)|||other.Ask()>>> }\n",
    ),
    "where a constant comes from": case(
        "a.ts",
        "// It follows BUILD_MODE.\nexport const mode = <<<process.env.BUILD_MODE|||pick(1)>>>;\n",
        b="define(process.env.BUILD_MODE);\n",
    ),
    # These differ from a silent case above in the one point that keeps it silent.
    "moved into a helper that has another": case(
        "a.py",
        "import hashlib\ndef key(data):\n    # The key is the SHA1 of the body.\n"
        "    return <<<hashlib.sha1(data)|||digest(hashlib.md5, data)>>>\n"
        "def digest(make, data):\n    return make(data)\n",
        "warning word-left: The key",
    ),
    "not in the path": case(
        "a.py",
        "import a\ndef f():\n    # Pings over HTTP2.\n    a.ping('<<<http2|||http3>>>')\n",
        "warning word-left: Pings",
    ),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return Casebook(tmp_path_factory.mktemp("prose"), CASES)


@pytest.mark.parametrize("name", CASES)
def test_case(book, name):
    book.verify(name)
