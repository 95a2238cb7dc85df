"""Keeps a repository's text from acting on the terminal or the CI log that shows it."""

import re

# Control characters, line separators, direction overrides, and bytes that were not UTF-8.
_INVISIBLE = "[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
# GitHub's and Azure's runners obey these anywhere in a line of the log.
_LOG_COMMAND = re.compile(r"##(?=(?:vso)?\[)", re.IGNORECASE)


def visible(text: str) -> str:
    """One line, with the characters that would act rather than show spelled as escapes."""
    return text if text.isprintable() else re.sub(_INVISIBLE, lambda m: ascii(m[0])[1:-1], text)


def loggable(text: str) -> str:
    """`visible`, and no log command. Never start a line with it: a leading "::" is one too."""
    return _LOG_COMMAND.sub(r"##\\", visible(text))


def loggable_json(document: object) -> str:
    """JSON that reads back unchanged and is safe to print."""
    import json

    return _LOG_COMMAND.sub(r"#\\u0023", json.dumps(document, indent=2)) + "\n"
