"""The identity by which a forge follows a finding from run to run."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator

from ..core.finding import Finding


def fingerprinted(findings: Iterable[Finding]) -> Iterator[tuple[Finding, str]]:
    """No line number goes in. Copies of one sentence in a file are told apart by their order."""
    seen: Counter[str] = Counter()
    for finding in findings:
        key = "\0".join((finding.rule, finding.path, finding.fact))
        seen[key] += 1
        digest = hashlib.sha256(f"{key}\0{seen[key]}".encode(errors="replace"))
        yield finding, digest.hexdigest()[:32]
