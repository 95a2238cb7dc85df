"""A sentence names a function, a type, a constant or a member that is not there."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from ....core.change import Thing
from ....core.finding import TextEdit
from ....core.text import words
from ....extractor.claim import Claim
from ....extractor.claims.mention import NameMention, mentions
from ....extractor.claims.migration_promise import awaited_to_go
from ....extractor.claims.ownership import shows_definition
from ....extractor.file_roles import is_agent_instructions, is_test
from ....extractor.prose.reading import Reading
from ....extractor.prose.stance import is_plain_statement, surely_plans
from ....extractor.prose.tokens import is_distinctive
from ....extractor.uses.surroundings import is_placeholder
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import changes
from ....resolver.mentions import names as names
from ....resolver.names.referents import WORDS_OF_A_TEST, holders
from ....resolver.names.symbols import is_used, kin_of
from ....resolver.names.uses import is_used_as_declared
from ....resolver.resolve import Missing
from ....resolver.view import View, folders_above
from ...fixes.edits import edits_at
from ...rule import Lead, SearchTerm, Verdict, stale
from ._mention_rule import Sort


def read(claim: Claim) -> Iterable[NameMention]:
    """A name that the sentence waits to see go is a promise's. An example makes up names, so
    it counts there if it is spelled out with its modules.
    """
    if claim.role != "code":
        if not (named := mentions(claim)) or claim.in_page:
            return named
        return [mention for mention in named if mention.name not in awaited_to_go(claim)]
    if not claim.in_page:
        return ()
    is_dotted = claim.text.count(".") + claim.text.count("::") > 1
    # Instructions show the project's own functions without importing them.
    shows_calls = "(" in claim.text and is_agent_instructions(claim.path)
    named = mentions(claim) if is_dotted or shows_calls else ()
    return [e for e in named if len(e.qualifier) > 1 or (shows_calls and e.form == "call")]


def is_in_use(mention: NameMention, claim: Claim, view: View) -> bool:
    """A name that the code has can be missing only from a scope that the sentence gives."""
    is_there = is_used_as_declared(view, mention.name, kin_of(claim.path), claim.path)
    return is_there and not holders(view, claim.path, mention.qualifier)


def lead(mention: NameMention, missing: Missing, claim: Claim, view: View) -> Lead:
    # A module may have had the name by import, without defining it.
    is_module = missing.scope and missing.scope.kind == "file"
    paths = (missing.scope.path,) if missing.scope and is_module else ()
    # A bare name that is younger than the removal is as often a library's or a loose label.
    is_specific = mention.form != "bare" or (
        len(words(mention.name)) > 2 and not mention.name[0].isupper()
    )
    found = Lead(
        "removal" if paths else "definition",
        mention.name,
        paths,
        any_time=is_specific and not claim.in_page,
    )
    never = _never_there(mention, missing, claim, view)
    return found._replace(otherwise=never) if never else found


def _never_there(
    mention: NameMention, missing: Missing, claim: Claim, view: View
) -> Verdict | None:
    """A name that no code has is ours only if its scope is, or if it is a slip for one of ours."""
    name = mention.name
    if claim.role != "prose" or not (
        is_distinctive(name) or (missing.scope and mention.form != "bare")
    ):
        return None
    # A dotted key, as in a tool's settings, may start with the name of one of our modules.
    if missing.scope and missing.scope.kind == "file" and mention.form not in ("call", "link"):
        return None
    # In a page, so may a role, a status or any other value that is spelled with a dot.
    if (
        claim.in_page
        and mention.form not in ("call", "link")
        and not is_agent_instructions(claim.path)
    ):
        return None
    scope = missing.scope or _said_to_be_in(mention, claim, view)
    is_listed = claim.sentence.section.lower() == "see also" and claim.text.startswith(name)
    is_cited = (is_listed and not mention.qualifier) or _is_a_test(mention, claim, view)
    if not (scope or is_cited or len(missing.nearest) == 1) or is_used(view, name):
        return None
    is_shown = any(shows_definition(claim, each) for each in (name, *mention.qualifier[-1:]))
    if is_shown or is_placeholder(mention.subject) or surely_plans(claim.reading):
        return None
    if not is_plain_statement(claim, name):
        return None
    if len(missing.nearest) == 1:
        [real] = missing.nearest
        return stale(
            f"there is no `{name}`; is `{real.name}` meant?",
            view.evidence(real.path, real.line, f"this declares {real.name}"),
            edits=respell(mention, claim, view, real),
            help=f"write {real.name}",
        )
    if not scope:
        return stale(f"this points to `{name}`, which does not exist")
    evidence = view.evidence(scope.path, scope.line, f"nothing here or elsewhere defines {name}")
    return stale(f"`{scope.name}` has no `{name}`", evidence)


def _said_to_be_in(mention: NameMention, claim: Claim, view: View) -> Thing | None:
    """As in "`load()` from `app/config.py`", where that is a file of ours."""
    after = claim.text[mention.offsets[0] + len(mention.name) :]
    said = re.match(r"(?:\(\))?`? (?:in |from |\()`?([\w./-]+/[\w.-]+\.\w+)", after)
    if mention.form == "bare" or not is_agent_instructions(claim.path):
        return None
    if not said or not kin_of(said[1]) or not view.exists(said[1]):
        return None
    return Thing("file", said[1], said[1])


def _is_a_test(mention: NameMention, claim: Claim, view: View) -> bool:
    """A comment cites a test by its whole name, unless that is cut short or runs over its line."""
    name, at = mention.name, mention.offsets[0]
    if claim.in_page or mention.qualifier or len(words(name)) < WORDS_OF_A_TEST:
        return False
    is_one = name.startswith(("test_", "Test")) or claim.text[:at].endswith(" test `")
    if not is_one or Reading(claim.comment.text).may_have("keyword"):
        return False
    is_cut = at + len(name) + 1 in claim.sentence.breaks
    folder = folders_above(claim.path)[0]
    beside = (folder + each for each in view.listing(folder) if is_test(each))
    codes = (e.code_in(e.whole) for e in map(view.document, (claim.path, *beside)) if e)
    return not is_cut and not any(name in code for code in codes)


def respell(mention: NameMention, claim: Claim, view: View, new: Thing) -> tuple[TextEdit, ...]:
    # A page is never sent to a private name.
    is_hidden = claim.in_page and new.name[0] in "_#" and mention.name[0] not in "_#"
    # A doc comment that was copied must come to open with its own declaration's name.
    is_opener = claim.document.language.doc_opens_with_name and mention.offsets[0] == 0
    is_misplaced = is_opener and claim.owner and claim.owner.name != new.name
    if is_hidden or is_misplaced or new.name == mention.name:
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


_rule = partial(Sort(read=read, lead=lead, respell=respell).rule, watch=watch, is_plain=is_in_use)

RULES = (
    _rule("missing-symbol", "unknown-name", reads=("comments", "headings")),
    _rule("missing-symbol", "never-declared", reads=("pages", "headings", "code")),
)
