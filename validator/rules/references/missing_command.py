"""A sentence or an example runs a Make target or a package script that is gone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....core.finding import Evidence, Rename
from ....extractor.claim import Claim
from ....extractor.claims.command_mention import CommandMention, command_mentions
from ....extractor.file_roles import is_agent_instructions, is_readme
from ....extractor.prose.stance import is_meant
from ....resolver.changes.comparison import Comparison
from ....resolver.project.commands import changed_commands, offered, renamed_command, who_offers
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, SearchTerm, Verdict, stale


class Binding(NamedTuple):
    mention: CommandMention
    evidence: Evidence
    manifest_text: str


def suspect(mention: CommandMention, claim: Claim, view: View) -> Verdict | Lead:
    return HOLDS if who_offers(view, mention) else Lead("written")


def bind(mention: CommandMention, claim: Claim, view: View) -> Binding | None:
    if not is_meant(claim, mention.name) or not (place := offered(view, claim.path, mention)):
        return None
    evidence = view.evidence(*place, f"{mention.name} was defined here", past=True)
    return Binding(mention, evidence, view.text(evidence.path) or "")


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    mention, evidence = binding.mention, binding.evidence
    answer = who_offers(view, mention, evidence.path)
    if answer in ("offered", "unreadable"):
        return HOLDS if answer == "offered" else CANNOT_TELL
    is_instruction = is_agent_instructions(claim.path) or is_readme(claim.path)
    new = renamed_command(view, evidence, mention.name, binding.manifest_text)
    return stale(
        f"`{mention.name}` was renamed to `{new}`" if new else f"`{mention.text}` no longer exists",
        evidence,
        doubts={"rival": not is_instruction, "partial": answer and not new},
        help=f"write {new}, or run stilltrue check --fix" if new else "",
        rename=Rename(mention.text, mention.text.removesuffix(mention.name) + new)
        if new and mention.text.endswith(mention.name)
        else None,
    )


def search_terms(change: Comparison) -> Iterator[SearchTerm]:
    for name in changed_commands(change):
        yield SearchTerm(tuple(re.findall(r"\w+", name, re.ASCII)), rf"[ ,]{re.escape(name)}\b")


RULES = (
    Rule(
        name="missing-command",
        kind="reference",
        read=command_mentions,
        suspect=suspect,
        bind=bind,
        judge=judge,
        search_terms=search_terms,
        roles=("prose", "heading", "code"),
        reads_pages=True,
        needs_own_code=False,
    ),
)
