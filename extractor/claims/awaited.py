"""A promise that waits for a version, and the sentence that it is read from."""

import re
from typing import Literal, NamedTuple

from ..manifests.version import Version
from .intent import is_task
from .version_mention import VersionMention, mask_versions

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
    With no `awaited`, it waits for the release that raises part `step`: 1 for the next major.
    """

    awaited: tuple[Awaited, ...]
    frame: Frame
    firm: bool = False
    loose: bool = False
    actor: str = ""
    step: int = 0

    @property
    def subject(self) -> str:
        return ", ".join(f"{each.subject} {each.version}".strip() for each in self.awaited)


class MaskedSentence:
    """`masked` has a § for each of `mentions`. `text` and `paragraph` are plain."""

    def __init__(self, text: str, paragraph: str) -> None:
        self.text = text
        self.paragraph = paragraph
        self.masked, self.mentions = mask_versions(text)
        self.is_task = is_task(text)

    @property
    def follows_task(self) -> bool:
        """Whether it is a task, or goes on from one."""
        return self.is_task or is_task(self.paragraph.partition(self.text[:20])[0])

    def within(self, match: re.Match[str]) -> list[VersionMention]:
        first = self.masked.count("§", 0, match.start())
        return self.mentions[first : first + match[0].count("§")]

    def promise(
        self, mentions: list[VersionMention], test: Test, frame: Frame, firm: bool = False
    ) -> VersionPromise:
        awaited = tuple(
            Awaited(
                mention.subject or self._named_nearby(mention.version, frame),
                mention.version,
                _BY_OPERATOR.get(mention.operator, test),
            )
            for mention in mentions
        )
        return VersionPromise(awaited, frame, firm and all(each.subject for each in mentions))

    def _named_nearby(self, version: Version, frame: Frame) -> str:
        """A bare number takes the name that the paragraph gives to one of its series."""

        def is_kin(other: Version) -> bool:
            ahead = version.release[0] - other.release[0]
            if frame == "release":
                return ahead in (0, 1) and other.order <= version.order
            return not ahead

        others = mask_versions(self.paragraph)[1]
        named = {other.subject for other in others if other.subject and is_kin(other.version)}
        return named.pop() if len(named) == 1 else ""
