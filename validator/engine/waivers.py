"""What a change keeps from being checked: new ignores, and files that leave the gate."""

import re
from collections.abc import Callable, Iterator

from ...core.finding import Waiver
from ...extractor.file_roles import EDITION
from ...extractor.ignores import Ignore, ignores
from ...resolver.changes.comparison import Comparison
from ...resolver.view import View
from .policy import Policy


def waivers(
    change: Comparison, policy: Policy, is_wanted: Callable[[str], bool]
) -> Iterator[Waiver]:
    for path in change.paths:
        old_path = change.moved_from.get(path, path)
        if not (is_wanted(path) or is_wanted(old_path)) or path in change.deleted:
            continue
        if not policy.covers(path) and not policy.covers(old_path):
            continue
        text = change.head.text(path) or ""
        if not (unread := policy.why_unread(path, text)):
            yield from _added_ignores(change, old_path, path) if "stilltrue" in text.lower() else ()
        elif (before := change.base.text(old_path)) and not policy.why_unread(old_path, before):
            yield Waiver("exemption", path, 1, f"{old_path} is no longer read: {unread.reason}")
    if any(re.search(EDITION, path) for path in change.added):
        then, now = change.base.snapshot, change.head.snapshot
        left = (e for e in filter(is_wanted, change.head.paths) if policy.is_left_behind(e, now))
        if pages := [e for e in left if then.blob_of(e) and not policy.is_left_behind(e, then)]:
            reason = f"this edition of the manual ({len(pages):,} pages) is no longer read"
            yield Waiver("exemption", pages[0], 1, f"{reason}: there is a later one")


def _added_ignores(change: Comparison, old_path: str, path: str) -> Iterator[Waiver]:
    """An ignore is the same one only on the same words, so one cannot be traded for another."""
    before = [key for key, _ in _ignores(change.base, old_path)]
    for key, ignore in _ignores(change.head, path):
        if key in before:
            before.remove(key)
        else:
            yield Waiver("ignore", path, ignore.line, ignore.text)


def _ignores(view: View, path: str) -> Iterator[tuple[list[str], Ignore]]:
    if document := view.document(path):
        for each in ignores(document):
            first, last = each.silenced
            yield " ".join(document.lines[first - 1 : last]).split(), each
