"""Code without what a formatter may change."""

import re

_QUOTES = bytes.maketrans(b"'", b'"')


def without_layout(code: str) -> bytes:
    """Spacing, commas, semicolons, round brackets and the seams between strings go."""
    compact = code.encode(errors="replace").translate(_QUOTES, b" \t\n,;\\")
    joined = compact.replace(b'"f"', b"").replace(b'""', b"")
    return joined.replace(b"()", b"\0").translate(None, b"()")


def is_same_code(before: str, after: str) -> bool:
    """Whether they differ only in layout, or in the spelling of a number."""
    return any(
        without_layout(spelled(before)) == without_layout(spelled(after))
        for spelled in (str, _with_plain_numbers)
    )


def _with_plain_numbers(code: str) -> str:
    """Writes .5, 5. and 5E+3 as 0.5, 5.0 and 5e3. No zero goes, since 3.10 may be a version."""
    code = re.sub(r"\.(?<![\w.]\.)(?=\d)", "0.", code)
    code = re.sub(r"\.(?<=\d\.)(?![\w.])", ".0", code)
    return re.sub(r"[eE](?<=\d.)\+?(?=-?\d)", "e", code)
