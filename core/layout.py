"""Code without what a formatter may change."""

_QUOTES = bytes.maketrans(b"'", b'"')


def without_layout(code: str) -> bytes:
    """Spacing, commas, semicolons and round brackets go, and all quotes are alike."""
    compact = code.encode(errors="replace").translate(_QUOTES, b" \t\n,;\\")
    return compact.replace(b"()", b"\0").translate(None, b"()")
