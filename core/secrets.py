"""Keeps credentials out of lessons and prompts, which leave the machine."""

import math
import re
from collections import Counter

_KINDS = {
    "a private key": r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY",
    "a cloud access key": r"\b(?:AKIA|ASIA)[A-Z0-9]{16}\b|\bAIza[\w-]{30}",
    "an access token": (
        r"\b(?:gh[pousr]_|github_pat_|glpat-|npm_|pypi-|hf_|xox[abeprs]-|[sr]k[-_])"
        r"(?=[\w-]*[\dA-Z])[\w-]{20}|\beyJ[\w-]{8,}+\.[\w-]{8}|(?i:bearer) (?=\S*\d)[\w.~+/-]{16}"
    ),
    "a password in a URL": r"://[^\s/:@]*+:(?![$<{*])[^\s/@]++@",
    "a password or key": (
        r"(?i)(?:passw(?:or)?d|passphrase|secret|token|api[-_ ]?key|access[-_ ]?key)\w{0,10}"
        r"[\"']?(?: *[=:] *| is )[\"']?(?![$<{*])(?=[^\s(]*\d)(?=\S*[a-z])[^\s\"'(]{6,}+(?!\()"
    ),
}
_RUN = re.compile(r"[A-Za-z0-9+/=]{32,}")
_RANDOM_BITS = 4.3


def secret_in(text: str) -> str | None:
    """The kind of secret that the text seems to hold. Commit ids and long names pass."""
    for kind, pattern in _KINDS.items():
        if re.search(pattern, text):
            return kind
    return "a random key" if any(map(_is_random, _RUN.findall(text))) else None


def _is_random(run: str) -> bool:
    shares = [count / len(run) for count in Counter(run).values()]
    bits = -sum(share * math.log2(share) for share in shares)
    return bits > _RANDOM_BITS and not re.search(r"[a-z]{7}", run) and any(map(str.isdigit, run))
