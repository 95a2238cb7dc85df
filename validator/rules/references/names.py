"""A sentence names a function, a type, a constant or a member that is not there."""

import re
from collections.abc import Iterable, Iterator

from ....core.change import Thing
from ....core.finding import TextEdit
from ....extractor.claim import Claim
from ....extractor.claims.mention import NameMention, mentions
from ....extractor.claims.ownership import shows_definition
from ....extractor.claims.promise import promises_of
from ....extractor.prose.stance import is_plain_statement, may_plan
from ....extractor.prose.tokens import is_distinctive
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import changes
from ....resolver.mentions import names as names
from ....resolver.names.symbols import is_used, kin_of
from ....resolver.names.uses import is_used_as_declared
from ....resolver.resolve import Missing
from ....resolver.view import View
from ...fixes.edits import edits_at
from ...rule import Lead, SearchTerm, Verdict, stale
from ._mention_rule import Sort


def read(claim: Claim) -> Iterable[NameMention]:
    """A name that the sentence waits to see go is a promise's. An example makes up names, so
    only one spelled out with its modules counts there.
    """
    if claim.role != "code":
        if not (named := mentions(claim)) or claim.in_page:
            return named
        awaited = [each.last for each in promises_of(claim).names if each.awaits == "removal"]
        return [mention for mention in named if mention.name not in awaited]
    is_dotted = claim.in_page and claim.text.count(".") + claim.text.count("::") > 1
    return [each for each in mentions(claim) if len(each.qualifier) > 1] if is_dotted else ()


def lead(mention: NameMention, missing: Missing, claim: Claim, view: View) -> Lead:
    # A module may have had the name by import, without defining it.
    is_module = missing.scope and missing.scope.kind == "file"
    paths = (missing.scope.path,) if missing.scope and is_module else ()
    found = Lead("removal" if paths else "definition", mention.name, paths, any_time=True)
    never = _never_there(mention, missing, claim, view)
    return found._replace(otherwise=never) if never else found


def _never_there(
    mention: NameMention, missing: Missing, claim: Claim, view: View
) -> Verdict | None:
    """A name that no code has is ours only if its scope is, or if it is a slip for one of ours."""
    name, scope = mention.name, missing.scope
    is_listed = claim.sentence.section.lower() == "see also" and claim.text.startswith(name)
    is_linked = mention.form == "link" and is_listed and not mention.qualifier
    if not (scope or is_linked or len(missing.nearest) == 1) or claim.role != "prose":
        return None
    if not is_distinctive(name) or is_used(view, name) or shows_definition(claim, name):
        return None
    if not is_plain_statement(claim, name) or may_plan(claim.reading):
        return None
    if len(missing.nearest) == 1:
        [real] = missing.nearest
        evidence = view.evidence(real.path, real.line, f"this declares {real.name}")
        return stale(
            f"there is no `{name}`; is `{real.name}` meant?",
            evidence,
            edits=respell(mention, claim, view, real),
            help=f"write {real.name}",
        )
    if not scope:
        return stale(f"this links to `{name}`, which does not exist")
    if shows_definition(claim, mention.qualifier[-1]):
        return None
    evidence = view.evidence(scope.path, scope.line, f"nothing here or elsewhere defines {name}")
    return stale(f"`{scope.name}` has no `{name}`", evidence)


def respell(mention: NameMention, claim: Claim, view: View, new: Thing) -> tuple[TextEdit, ...]:
    """A page is never sent to a private name."""
    is_hidden = claim.in_page and new.name[0] in "_#" and mention.name[0] not in "_#"
    if is_hidden or new.name == mention.name:
        return ()
    return edits_at(claim, mention.offsets, mention.name, new.name)


def watch(comparison: Comparison) -> Iterator[SearchTerm]:
    """A name that the code still has can be missing only from the scope that qualifies it."""
    for verb, old, new in changes(comparison, "symbol", "member"):
        if verb == "changed" or (new and verb == "moved" and new.path == old.path):
            continue
        is_kept = is_used_as_declared(comparison.head, old.name, kin_of(old.path), old.path)
        before = "[.:#>]" if is_kept else r"\b"
        yield SearchTerm((old.name,), rf"{before}{re.escape(old.name)}\b")


_NAMES = Sort(read=read, lead=lead, respell=respell)
RULES = (
    _NAMES.rule("missing-symbol", "unknown-name", watch=watch, reads=("comments", "headings")),
    _NAMES.rule(
        "missing-symbol", "never-declared", watch=watch, reads=("pages", "headings", "code")
    ),
)
