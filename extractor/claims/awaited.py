"""A promise that waits for a version, and the sentence that it is read from."""

from functools import cached_property
from typing import Literal, NamedTuple

from ..manifests.version import Version
from ..prose.reading import Clause, Reading
from .version_mention import VersionMention, versions_in

Test = Literal["reach", "exceed", "leave"]
Frame = Literal["floor", "release", "either"]

_BY_OPERATOR: dict[str, Test] = {"<": "reach", ">": "leave", ">=": "reach"}


class Awaited(NamedTuple):
    """One version to wait for. `subject` is "" where the sentence does not say of what.

    To `reach` 3.8 takes 3.8, to `exceed` it 3.8.1, and to `leave` it 3.9.
    """

    subject: str
    version: Version
    test: Test

    def is_met_by(self, version: Version) -> bool:
        if self.test == "leave":
            return version.leaves(self.version)
        if self.test == "exceed":
            return version.order > self.version.order
        return version.reaches(self.version)


class VersionPromise(NamedTuple):
    """Due when all of `awaited` are met.

    `frame` says whether the words fit a supported minimum, the project's own release or either.
    `firm` words can be read in no other way, and `loose` ones promise something only if the
    version lay ahead when they were written. `actor` is who must act, if it is not "we".
    """

    awaited: tuple[Awaited, ...]
    frame: Frame
    firm: bool = False
    loose: bool = False
    actor: str = ""

    @property
    def subject(self) -> str:
        return ", ".join(f"{each.subject} {each.version}".strip() for each in self.awaited)


class VersionedSentence:
    """A sentence with the versions that it names, and those that its paragraph names."""

    def __init__(self, reading: Reading, paragraph: Reading) -> None:
        self.reading = reading
        self.paragraph = paragraph
        self.words = reading.words
        self.mentions = versions_in(reading.words)
        self.is_task = reading.has("keyword")

    @cached_property
    def nearby(self) -> list[VersionMention]:
        return versions_in(self.paragraph.words)

    def within(self, clause: Clause) -> list[VersionMention]:
        """The mentions in a clause, with their positions counted from its start."""
        start = self.words.tokens.index(clause[0])
        return [
            each._replace(first=each.first - start, last=each.last - start)
            for each in self.mentions
            if start <= each.first < start + len(clause)
        ]

    def promise(
        self, mentions: list[VersionMention], test: Test, frame: Frame, **how: bool
    ) -> VersionPromise:
        """`how` says whether it is `firm` or `loose`."""
        awaited = []
        for subject, operator, version, _, _ in mentions:
            # A bare number takes the name that the paragraph gives to one of its series.
            series = (version.release[0], version.release[0] - (frame == "release"))
            named = {e.subject for e in self.nearby if e.subject and e.version.release[0] in series}
            subject = subject or (named.pop() if len(named) == 1 else "")
            awaited.append(Awaited(subject, version, _BY_OPERATOR.get(operator, test)))
        is_firm = how.get("firm", False) and all(each.subject for each in mentions)
        return VersionPromise(tuple(awaited), frame, is_firm, how.get("loose", False))
