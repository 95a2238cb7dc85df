"""Reads sentences that wait for a version: of a runtime, a dependency or the project itself.

The version stands in a condition ("once we drop 3.8") or is a deadline ("remove in 4.0"). Where
the words leave doubt, the promise is loose, and history has to show that the version lay ahead.
"""

from ..prose.reading import Reading
from .awaited import VersionedSentence, VersionPromise
from .version_condition import read_condition
from .version_deadline import read_deadline


def read_version_promise(reading: Reading, paragraph: Reading) -> VersionPromise | None:
    sentence = VersionedSentence(reading, paragraph)
    return read_condition(sentence) or read_deadline(sentence)
