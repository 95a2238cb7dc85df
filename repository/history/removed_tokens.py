"""Which tokens an edit takes out of a file. It runs on every version of every file."""

import re

from ...core.text import byte_tokens

# A token that left an import is recorded again behind this, in lower case. No name starts so.
# It stands alone where an import only gained a token, as from `log` to `log/slog`.
IMPORTED = "0_"

# Loose on purpose, and for any language: it only rules files out before they are parsed.
_IMPORT = (
    rb"""\n[ \t]*+(?:from [\w.]++(?= import )|import [^\n]*+|# ?include[^\n]*+|\} from [^\n]*+"""
    rb"""|(?:pub |global )?(?:use|using|extern crate) (?:static )?[\w.]++[:\\;][^\n]*+"""
    rb"""|(?:export|const|let|var|require)\b[^\n'"]{0,200}+(?<=[m(e][ (])['"][^\n]*+"""
    rb"""|(?:[\w.]++ )?"[^"\s]++"[ \t\r]*+(?=\n|//))"""
)
_FIRST_STRIDE = 2048
_SHORTEST_STRIDE = 128
_ANCHOR_BYTES = 60


def removed_tokens(old: bytes, new: bytes) -> set[bytes]:
    """The tokens on a line that the edit removes, and on none that it adds."""
    old_lines, new_lines = (set(part.split(b"\n")) for part in _unmatched(old, new))
    if not (removed := old_lines - new_lines):
        return set()
    went, came = (b"\n%b\n" % b"\n".join(lines) for lines in (removed, new_lines - old_lines))
    left = byte_tokens(went) - byte_tokens(came)
    if unimported := imported_tokens(went):
        imported = imported_tokens(came)
        gone = unimported - imported or ([b""] if imported != unimported else [])
        left.update(IMPORTED.encode() + token for token in gone)
    return left


def imported_tokens(data: bytes) -> set[bytes]:
    """The tokens, in lower case, of the modules that lines after the first seem to import."""
    return byte_tokens(b" ".join(re.findall(_IMPORT, data)).lower())


def _unmatched(old: bytes, new: bytes) -> tuple[bytes, bytes]:
    """Both texts, less long runs of lines that they share. Comparing is far faster than hashing."""
    old, new = old + b"\n", new + b"\n"
    view, went, came = memoryview(old), [], []
    at = to = 0
    stride = _FIRST_STRIDE
    while at < len(old):
        end = old.find(b"\n", at + stride) + 1 or len(old)
        if new.startswith(view[at:end], to):
            at, to, stride = end, to + end - at, stride * 2
        elif stride > _SHORTEST_STRIDE:
            stride //= 4
        else:
            end, rejoined = _rejoin(old, new, end, to)
            went.append(old[at:end])
            came.append(new[to:rejoined])
            at, to, stride = end, rejoined, _FIRST_STRIDE
    return b"".join(went), b"".join((*came, new[to:]))


def _rejoin(old: bytes, new: bytes, at: int, to: int) -> tuple[int, int]:
    """The starts of two later lines from which both texts run alike, or else their ends."""
    leap = _SHORTEST_STRIDE
    while at < len(old):
        if (found := new.find(old[at - 1 : at + _ANCHOR_BYTES], to, to + leap * 32)) >= 0:
            return at, found + 1
        at = old.find(b"\n", at + leap) + 1 or len(old)
        leap *= 2
    return len(old), len(new)
