"""A page lists a package among what the project is built with, and the project has dropped it."""

import re
from collections.abc import Iterator

from ....core.text import longest_token
from ....extractor.claim import Claim
from ....extractor.declarations.tools import tool_named
from ....extractor.file_roles import is_agent_instructions
from ....extractor.prose.reading import Reading
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import changes
from ....resolver.mentions.dependencies import DependencyMention
from ....resolver.project.manifest_scope import manifests_of
from ....resolver.resolve import Missing
from ....resolver.view import View
from ...rule import Lead, SearchTerm, Verdict, cannot_tell
from ._mention_rule import Sort

# In backticks, as a link's label, or with a digit.
_MARKED = r"`(@?\w[\w./-]*)`|\[([a-z][\w-]+)\]\(|(?<![\w`./-])([a-z]{4,}\d)(?![\w`/-])"


def read(claim: Claim) -> list[DependencyMention]:
    """Elsewhere a page may well name a package that the reader is to install."""
    is_entry = claim.text[0] in "-*+|" and Reading(claim.sentence.section).has("prerequisite")
    is_internal = is_agent_instructions(claim.path) or "architecture" in claim.path.lower()
    if not (is_entry or is_internal):
        return []
    names = dict.fromkeys("".join(each) for each in re.findall(_MARKED, claim.text))
    return [DependencyMention(name) for name in names if is_entry or not tool_named(name)]


def lead(mention: DependencyMention, missing: Missing, claim: Claim, view: View) -> Lead | Verdict:
    if not (paths := tuple(each.path for each in manifests_of(view, claim.path))):
        return cannot_tell("the page belongs to no project with a manifest")
    return Lead("removal", longest_token(mention.name), paths)


def watch(comparison: Comparison) -> Iterator[SearchTerm]:
    """A page may leave out the host and the owner of a package."""
    for verb, old, _ in changes(comparison, "dependency"):
        if verb in ("removed", "replaced"):
            name = re.sub(r"/v\d+$", "", old.name).rpartition("/")[2]
            yield SearchTerm((longest_token(name),))


# What is said of one package need not be so of the next, so there is no fix.
RULES = (Sort(read=read, lead=lead).rule("missing-dependency", watch=watch, reads=("pages",)),)
