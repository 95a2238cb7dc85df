from hypothesis import given
from hypothesis import strategies as st

from stilltrue.core.text import byte_tokens
from stilltrue.repository.history.removed_tokens import IMPORTED, removed_tokens

LINES = st.lists(st.integers(0, 400).map(lambda n: b"call_%d(a, b)" % n + b" " * n), max_size=200)


@given(LINES, st.lists(st.tuples(st.integers(0, 200), st.integers(0, 30), LINES), max_size=4))
def test_every_token_that_is_gone_departs_and_none_that_arrives(lines, edits):
    edited = list(lines)
    for start, length, added in edits:
        edited[start : start + length] = added
    old, new = b"\n".join(lines), b"\n".join(edited)
    assert byte_tokens(old) - byte_tokens(new) <= removed_tokens(old, new) <= byte_tokens(old)


def test_a_lost_import_is_marked():
    old = b'import Redis\nfrom a.b import c\n\t"x.org/log"\nconst q = require("queue")\nuse rest\n'
    marked = {
        token.decode() for token in removed_tokens(old, b"") if token.startswith(IMPORTED.encode())
    }
    assert {IMPORTED + name for name in ("redis", "b", "log", "queue")} <= marked
    assert not {IMPORTED + name for name in ("c", "rest")} & marked


def test_an_import_that_only_gains_a_token_leaves_the_bare_mark():
    assert removed_tokens(b'\t"log"\n', b'\t"log/slog"\n') == {IMPORTED.encode()}
