"""The language server: it runs the audit on the open files whenever one is opened or saved."""

import asyncio
import os
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from ... import __version__
from ...core.errors import StilltrueError, describe
from ...core.finding import SEVERITIES, Result
from ...core.text import decode
from ...memory.lessons.drift import check
from ...reports.wording import explanation
from ...repository.git import Git
from ...repository.repo import Repository
from ...validator.check import Request
from ...validator.dismissing import dismiss
from .buffer import Checked, Placed, placed

T = TypeVar("T")
_LEVELS = dict(zip(SEVERITIES, types.DiagnosticSeverity, strict=False))
_DISMISS = "stilltrue.dismiss"
# The protocol cannot ask for text.
_REASONS = ("the finding is wrong", "it is not worth an edit")

server = LanguageServer("stilltrue", __version__, types.TextDocumentSyncKind.Full)
_checked: dict[str, Checked] = {}
_due: set[str] = set()
_told: set[str] = set()
_one_at_a_time = asyncio.Lock()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
async def _opened(params: types.DidOpenTextDocumentParams) -> None:
    await _refresh(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
async def _saved(params: types.DidSaveTextDocumentParams) -> None:
    await _refresh(*_open_files())


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _changed(params: types.DidChangeTextDocumentParams) -> None:
    if (checked := _checked.get(params.text_document.uri)) and checked.findings:
        _publish(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: types.DidCloseTextDocumentParams) -> None:
    _checked.pop(params.text_document.uri, None)
    _publish(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(params: types.HoverParams) -> types.Hover | None:
    for finding, where, _ in _placed(params.text_document.uri):
        if where.start <= params.position <= where.end:
            text = "\n".join([*explanation(finding), f"id: {finding.fact}"])
            return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text), where)
    return None


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION)
def _actions(params: types.CodeActionParams) -> list[types.CodeAction | types.Command]:
    uri, asked = params.text_document.uri, params.range
    actions: list[types.CodeAction | types.Command] = []
    for finding, where, edits in _placed(uri):
        if where.end.line < asked.start.line or asked.end.line < where.start.line:
            continue
        if finding.fix and edits:
            text = next((edit.new_text for edit in edits if edit.new_text.strip(" -=")), "")
            title = f"Write {text}" if text else "Delete it"
            title += "" if finding.fix.safe else " (not proven)"
            kind, edit = types.CodeActionKind.QuickFix, types.WorkspaceEdit({uri: edits})
            actions.append(types.CodeAction(title, kind, is_preferred=finding.fix.safe, edit=edit))
        actions += [
            types.Command(f"Dismiss: {reason}", _DISMISS, arguments=[uri, finding.fact, reason])
            for reason in _REASONS
            if finding.rule != "lesson"
        ]
    return actions


@server.command(_DISMISS)
async def _dismiss(uri: str, id: str, reason: str) -> None:
    def work() -> None:
        with Repository.open(os.path.dirname(to_fs_path(uri) or "")) as repo:
            repo.surviving_cache_faults(lambda: dismiss(repo, [id], reason))

    async with _one_at_a_time:
        _told.clear()
        await _attempt(work)
    await _refresh(uri)


async def _refresh(*uris: str) -> None:
    """What falls due during a check is checked together after it."""
    _due.update(uris)
    async with _one_at_a_time:
        due = sorted(_due)
        _due.clear()
        for git, files in (await _attempt(lambda: _by_repository(due)) or {}).values():
            found = await _attempt(partial(_check, git, files)) or {}
            for uri in files.keys() & _open_files():
                _checked[uri] = found.get(uri) or Checked([], [])
                _publish(uri)


async def _attempt(work: Callable[[], T]) -> T | None:
    """In a thread, so that the editor is answered meanwhile. A fault is told once."""
    try:
        return await asyncio.to_thread(work)
    except Exception as error:
        if (message := f"stilltrue: {describe(error)}") not in _told:
            _told.add(message)
            server.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))
        return None


def _by_repository(uris: list[str]) -> dict[str, tuple[Git, dict[str, str]]]:
    """Each with the paths of its files, by URI. A file in no work tree is passed over."""
    found: dict[str, tuple[Git, dict[str, str]]] = {}
    for uri in uris:
        folder, name = os.path.split(to_fs_path(uri) or "")
        try:
            git = Git.discover(folder) if folder else None
        except StilltrueError:
            continue
        if git and git.work_tree:
            path = f"{git.prefix}/{name}".lstrip("/")
            found.setdefault(git.work_tree, (git._replace(prefix=""), {}))[1][uri] = path
    return found


def _check(git: Git, files: dict[str, str]) -> dict[str, Checked]:
    """Only the files that have findings."""
    with Repository(git) as repo:
        snapshot = repo.work_tree()
        seen = tuple(filter(snapshot.blob_of, files.values()))
        findings = ((seen and check(repo, Request(seen))) or Result()).findings
        return {
            uri: Checked(decode(snapshot.read(path) or b"").split("\n"), own)
            for uri, path in files.items()
            if (own := [each for each in findings if each.path == path])
        }


def _open_files() -> set[str]:
    return {each.uri for each in server.workspace.text_documents.values()}


def _placed(uri: str) -> list[Placed]:
    document = server.workspace.get_text_document(uri)
    return list(placed(_checked[uri], document)) if uri in _checked else []


def _publish(uri: str) -> None:
    diagnostics = [
        types.Diagnostic(where, each.message, _LEVELS[each.severity], each.rule, source="stilltrue")
        for each, where, _ in _placed(uri)
    ]
    server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics))
