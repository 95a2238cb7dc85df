"""A page lists a package among what the project is built with, and the project has dropped it."""

import re
from collections.abc import Iterator

from ....core.text import longest_token
from ....extractor.claim import Claim
from ....extractor.prose.reading import Reading
from ....extractor.uses.surroundings import spans
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import changes
from ....resolver.mentions.dependencies import DependencyMention
from ....resolver.project.manifest_scope import manifests_of
from ....resolver.resolve import Missing
from ....resolver.view import View
from ...rule import Lead, SearchTerm, Verdict, cannot_tell
from ._mention_rule import Sort


def read(claim: Claim) -> list[DependencyMention]:
    """Elsewhere a page may well name a package that the reader is to install."""
    is_entry = "`" in claim.text and claim.text[0] in "-*+|"
    if not is_entry or not Reading(claim.sentence.section).has("prerequisite"):
        return []
    names = (each for each in spans(claim.text) if re.fullmatch(r"@?\w[\w./-]*", each))
    return [DependencyMention(name) for name in names]


def lead(mention: DependencyMention, missing: Missing, claim: Claim, view: View) -> Lead | Verdict:
    if not (paths := tuple(each.path for each in manifests_of(view, claim.path))):
        return cannot_tell("the page belongs to no project with a manifest")
    return Lead("removal", longest_token(mention.name), paths)


def watch(comparison: Comparison) -> Iterator[SearchTerm]:
    """A page may leave out the host and the owner of a package."""
    for verb, old, _ in changes(comparison, "dependency"):
        if verb in ("removed", "replaced"):
            name = re.sub(r"/v\d+$", "", old.name).rpartition("/")[2]
            yield SearchTerm((longest_token(name),), "`")


# What is said of one package need not be so of the next, so there is no fix.
_PACKAGES = Sort(read=read, lead=lead, respell=lambda *_: ())
RULES = (_PACKAGES.rule("missing-dependency", watch=watch, reads=("pages",)),)
