"""What an open promise waits for, and how far along that is.

The rules read promises generously, since history then has to confirm them. An open promise has
only its words, so they are read more strictly here.
"""

from ...extractor.claim import Claim
from ...extractor.claims.migration_promise import MigrationPromise, migration_promises
from ...extractor.claims.promise import promises_of
from ...extractor.claims.waiting import conditions, has_keyword
from ...extractor.file_roles import is_agent_instructions
from ...extractor.prose.reading import Reading
from ...extractor.prose.stance import may_plan
from ...resolver.names.presence import callers, declaring, importing, own_files, own_symbols
from ...resolver.view import View
from ...validator.rules.promises import _converted, awaited_name, versions
from ...validator.rules.promises._verdicts import awaited

UNFOLLOWED = "no rule can follow this promise."


def progress(claim: Claim, view: View) -> str:
    """Says what the sentence waits for. It is "" for nothing, as in a TODO with no condition."""
    if not may_wait(claim):
        return ""
    promises = promises_of(claim)
    for marker in promises.markers:
        return f"waits for {marker.subject}."
    for day in promises.dates:
        return f"waits for {day.subject}, which is {max((day.due - view.today).days, 0)} days off."
    is_put_off = bool(conditions(claim))
    is_plan = is_put_off or _is_task(claim) or (not claim.in_page and _is_our_plan(claim))
    for version in promises.versions:
        if state := versions.state(version, claim, view):
            return f"{state.removeprefix('this comment ')}."
        # What is to go is then a version of a library, and not the library.
        if is_plan and not version.loose:
            return UNFOLLOWED
    for migration in migration_promises(claim):
        if not is_plan and not _may_go(migration, claim):
            continue
        state = _library_state(migration, claim, view)
        if state := state or (_code_state(migration, claim, view) if is_plan else ""):
            return f"waits for {awaited(migration)}; {state}."
        is_put_off |= is_plan and migration.is_sure and migration.is_awaited
    names = list(awaited_name.read(claim)) if is_plan else []
    for name in names:
        if name.is_code:
            return f"waits for `{name.subject}` to appear; the project does not define it yet."
    return UNFOLLOWED if is_put_off or names else ""


def may_wait(claim: Claim) -> bool:
    """False for nearly every sentence, by its text alone."""
    if any(promises_of(claim)):
        return True
    return claim.role == "prose" and bool(migration_promises(claim) or conditions(claim))


def _is_task(claim: Claim) -> bool:
    """Whether it is a TODO, or goes on from one."""
    if has_keyword(claim.reading):
        return True
    before = claim.sentence.paragraph.partition(claim.text)[0]
    return bool(before) and has_keyword(Reading(before, (), claim.document.keywords))


def _is_our_plan(claim: Claim) -> bool:
    """As in "we will switch to X" and "swap this when we can". "After we" may tell of a run."""
    return any(
        (clause.has("will") and clause.has("we") and clause.has("migrate", "swap"))
        or (clause[1].is_a("we") and clause.opener.is_a("ahead") and clause.opener.word != "after")
        or (clause[1].is_a("we") and clause.opener.word == "when" and may_plan(claim.reading))
        for clause in claim.reading.clauses
    )


def _may_go(promise: MigrationPromise, claim: Claim) -> bool:
    """Whether it is enough that the old thing is a library. A manual speaks of its user's setup."""
    is_for_users = claim.in_page and not is_agent_instructions(claim.path)
    is_temporary = promise == MigrationPromise(old=promise.old)
    return not is_for_users and (promise.is_sure or is_temporary)


def _library_state(promise: MigrationPromise, claim: Claim, view: View) -> str:
    if conversion := _converted.conversion_of(promise):
        subject = _converted.subject_of(promise, conversion, claim, view)
        left = _converted.unconverted(conversion, subject[0](claim, view), view) if subject else []
        return _files_that(left, "is", "are", f"still {conversion.old[0]}")
    for name in promise.old:
        if found := importing(view, name.text):
            return _files_that([e.path for e in found], "still imports", "still import", name.text)
        if found := tuple(declaring(view, claim.path, name.text)):
            return f"{found[0].path} still has {name.text}"
    return ""


def _code_state(promise: MigrationPromise, claim: Claim, view: View) -> str:
    """Data moves between the project's own things, and into a library, while the program runs."""
    if _converted.conversion_of(promise):
        return ""
    for name in (*promise.old, *(each for each in promise.moved if not each.is_plain)):
        for path, _ in () if name.is_plain else own_symbols(view, claim.path, name.text):
            users = _files_that(callers(view, name.text, path), "uses", "use", "it")
            return f"{path} still defines `{name.text}`, and {users or 'nothing uses it'}"
        if name.is_whole and (files := own_files(view, claim.path, name.text)):
            return _files_that(files, "is", "are", "still there")
    if promise.is_of_callers and not promise.moved and claim.owner and not promise.old:
        users_of = callers(view, claim.owner.name, claim.path)
        return _files_that(users_of, "still uses", "still use", f"`{claim.owner.name}`")
    for name in promise.new:
        if found := importing(view, name.text):
            return _files_that([e.path for e in found], "imports", "import", f"{name.text} so far")
    return ""


def _files_that(paths: list[str], one: str, many: str, rest: str) -> str:
    if len(paths) > 1:
        return f"{len(paths)} files {many} {rest}"
    return f"{paths[0]} {one} {rest}" if paths else ""
