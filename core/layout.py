"""Code without what a formatter may change."""

_QUOTES = bytes.maketrans(b"'", b'"')


def without_layout(code: str) -> bytes:
    """Spacing, commas, semicolons, round brackets and the seams between strings go."""
    compact = code.encode(errors="replace").translate(_QUOTES, b" \t\n,;\\")
    joined = compact.replace(b'"f"', b"").replace(b'""', b"")
    return joined.replace(b"()", b"\0").translate(None, b"()")
