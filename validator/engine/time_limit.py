"""Bounds the processor time that judging one file may take."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ...extractor.claim import Claim
from ...extractor.extract import parse_seconds

# Judging reads other files and history too.
_TIMES_THE_PARSING = 12


class TimeLimit:
    def __init__(self) -> None:
        self.cut_short: dict[str, str] = {}
        self._seconds = parse_seconds() * _TIMES_THE_PARSING
        self._spent: dict[str, float] = defaultdict(float)

    def within(self, claims: Iterable[Claim]) -> Iterator[Claim]:
        """Counts what the caller does with each, and names a file that it has to cut short."""
        for claim in claims:
            # The processor's clock is dear to read, so the wall's is asked first.
            if self._spent[claim.path] > self._seconds and time.process_time() > self._seconds:
                self.cut_short[claim.path] = f"judging it takes over {self._seconds:g} seconds"
                return
            began = time.monotonic()
            yield claim
            self._spent[claim.path] += time.monotonic() - began
