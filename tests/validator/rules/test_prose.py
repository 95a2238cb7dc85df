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
    "library": case(
        "a.py",
        """
        import <<<requests|||urllib3>>>
        def fetch(url):
            # Download it with requests.
            return <<<requests|||urllib3>>>.get(url)
        """,
        "warning word-left: Download",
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
    "library of a helper": case(
        "a.py",
        """
        import <<<lxml|||html5lib>>>
        def tree(text):
            return <<<lxml|||html5lib>>>.parse(text)


        def title(text):
            # Parse the page with lxml.
            return tree(text).title
        """,
        "warning word-left: Parse the",
    ),
    "a relative took its place": case(
        "a.go",
        "package a\n\nconst NoteAppend, NotePing = 1, 2\n\n// ping sends an empty NoteAppend.\n"
        "func ping() { send(<<<NoteAppend|||NotePing>>>) }\n",
        "warning word-left: ping sends",
    ),
    "a name without its first capital": case(
        "a.go",
        "package a\n\nconst BellRing, BellTap = 1, 2\n\n// knock sends one bellRing.\n"
        "func knock() { send(<<<BellRing|||BellTap>>>) }\n",
        "warning word-left: knock sends",
    ),
    "a copy that speaks of its sibling's parameter": case(
        "a.py",
        '''
        def put_on_shelf(shelf, jar):
            """Stores one jar on a shelf."""
        def keep_for_later(jar):
            """Stores one jar on a shelf. """
        ''',
        'warning copied-comment: shelf. """',
    ),
    "a name that still exists": case(
        "a.go",
        "package a\n\nconst VoteAsk = 1\n\n// poll sends an empty VoteAsk.\n"
        "func poll() { <<<send(VoteAsk)|||other.Ask()>>> }\n",
    ),
    "a specification's step": case(
        "a.js",
        "function f(a) {\n  // 4. Pipe to `byteStream`.\n  <<<byteStream|||a>>>.pipe()\n}\n",
    ),
    "a variable's words": case(
        "a.js",
        "function f(a) {\n  // Make the copiedRequest.\n"
        "  <<<const copiedRequest = g(a)|||return g(a)>>>\n}\n",
    ),
    "in the path": Case(
        {"http2.py": "import a\ndef f():\n    # Pings over HTTP2.\n    a.ping(<<<'http2'|||>>>)\n"},
        None,
    ),
    "english": case(
        "a.py",
        "import a\ndef f(x):\n    # Sort them by weight.\n    return a.g(x.<<<weight|||mass>>>)\n",
    ),
    "a named result": case(
        "a.py",
        '''
        def grid():
            """
            Returns
            -------
            mesh_rows : list
            """
            <<<mesh_rows = build()|||>>>
            return <<<mesh_rows|||build()>>>
        ''',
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
        'warning copied-comment: box. """',
    ),
    "a copied opening": Case(
        {
            "plugins/mailsender.py": '"""Sends the digest by mail."""\nPORT = 25\n',
            "plugins/chatsender.py": '"""Sends the digest by mail. """\nROOM = 1\n',
        },
        'warning copied-comment: mail. """',
    ),
    "an opening that fits both files": Case(
        {
            "ways/post.py": '"""Helps to post the digest."""\nPORT = 25\n',
            "ways/retry.py": '"""Helps to post the digest."""\ndef post_again(): pass\n',
        },
        None,
    ),
    "an opening that all files share": Case(
        {
            f"kit/{name}.py": '"""Belongs to the lantern toolkit."""\nN = 1\n'
            for name in ("lantern", "wick", "glass")
        },
        None,
    ),
    "a build constraint": Case(
        {
            "sys/poll_plan9.go": "//go:build plan9 || solaris\n\npackage sys\n",
            "sys/poll_other.go": "//go:build plan9 || solaris\n\npackage sys\n",
        },
        None,
    ),
    "a twin on purpose": case(
        "a.py",
        '''
        def length(row):
            """Gives the length of a row."""
        def size(row):
            """Gives the length of a row. The same as its twin."""
        ''',
    ),
    "a range of versions": case(
        "a.py",
        "import a\ndef f():\n    # Needed on PY311+ alone.\n    a.g(<<<PY311|||>>>)\n",
    ),
    "rightly alike": case(
        "a.py",
        '''
        def load_json(path):
            """Reads the settings from a file."""
        def load_toml(path):
            """Reads the settings from a file."""
        ''',
    ),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return Casebook(tmp_path_factory.mktemp("prose"), CASES)


@pytest.mark.parametrize("name", CASES)
def test_case(book, name):
    book.verify(name)
