"""The language server, driven by a client with Neovim's capabilities."""

import asyncio
import subprocess
from itertools import accumulate

import pytest
import pytest_lsp
from lsprotocol import types

from harness import COMMAND, Repo
from samples import FILES, RENAME

pytestmark = pytest.mark.asyncio
PAGE = "docs é/use it.md"


@pytest_lsp.fixture(config=pytest_lsp.ClientServerConfig(server_command=[COMMAND, "lsp"]))
async def client(lsp_client: pytest_lsp.LanguageClient):
    capabilities = pytest_lsp.client_capabilities("neovim")
    capabilities.general.position_encodings = [types.PositionEncodingKind.Utf16]
    await lsp_client.initialize_session(types.InitializeParams(capabilities))
    yield
    await lsp_client.shutdown_session()


async def published(client, uri):
    client.diagnostics.pop(uri, None)
    async with asyncio.timeout(60):
        while uri not in client.diagnostics:
            await asyncio.sleep(0.02)
    return list(client.diagnostics[uri])


async def opened(client, file):
    text = file.read_bytes().decode("utf-8-sig")
    item = types.TextDocumentItem(file.as_uri(), "text", 1, text)
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    return await published(client, item.uri)


async def typed(client, file, text):
    change = types.TextDocumentContentChangeWholeDocument(text)
    document = types.VersionedTextDocumentIdentifier(2, file.as_uri())
    client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
    return await published(client, file.as_uri())


def save(client, file):
    client.text_document_did_save(types.DidSaveTextDocumentParams(named(file)))


def named(file):
    return types.TextDocumentIdentifier(file.as_uri())


async def actions(client, file, found):
    asked = types.CodeActionParams(named(file), found.range, types.CodeActionContext([found]))
    return await client.text_document_code_action_async(asked)


def applied(text, action):
    """As a client does it that counts UTF-16 units."""
    data = text.encode("utf-16-le")
    starts = [0, *accumulate(len(f"{line}\n".encode("utf-16-le")) for line in text.split("\n"))]
    [edits] = action.edit.changes.values()
    for each in sorted(edits, key=lambda each: each.range.start, reverse=True):
        start, end = (
            starts[at.line] + 2 * at.character for at in (each.range.start, each.range.end)
        )
        data = data[:start] + each.new_text.encode("utf-16-le") + data[end:]
    return data.decode("utf-16-le")


async def test_a_save_marks_another_open_file_and_the_fix_follows_the_buffer(client, breakable):
    page = "# Use\r\n\f\r\nTo 🚀, call `load_config()`.\r\n"
    breakable.commit("2025-01-02", {PAGE: page.encode("utf-8-sig")})
    file, code = breakable.path / PAGE, breakable.path / "config.py"
    assert await opened(client, file) == await opened(client, code) == []
    breakable.write(RENAME)
    save(client, code)
    [found] = await published(client, file.as_uri())
    assert (str(found.range), found.code) == ("2:13-2:24", "missing-symbol")
    assert found.severity == types.DiagnosticSeverity.Error

    [found] = await typed(client, file, page := f"Unsaved.\r\n{page}")
    fix, *_ = await actions(client, file, found)
    assert (fix.title, fix.is_preferred) == ("Write read_settings", True)
    assert applied(page, fix) == page.replace("load_config", "read_settings")
    assert await typed(client, file, applied(page, fix)) == []


async def test_the_hover_has_both_commits_and_a_dismissal_clears_it(client, breakable):
    broken, _ = breakable.commit("2025-01-02", RENAME)
    [found] = await opened(client, file := breakable.path / "server.py")
    hover = await client.text_document_hover_async(types.HoverParams(named(file), found.range.end))
    assert breakable.written[0][:7] in hover.contents.value and broken[:7] in hover.contents.value
    elsewhere = types.HoverParams(named(file), types.Position(0, 0))
    assert await client.text_document_hover_async(elsewhere) is None

    command = (await actions(client, file, found))[-1]
    asked = types.ExecuteCommandParams(command.command, command.arguments)
    await client.workspace_execute_command_async(asked)
    assert list(client.diagnostics[file.as_uri()]) == breakable.check() == []


async def test_an_unsafe_fix_says_so(client, breakable):
    code = 'def f(a):\n    """Adds.\n\n    :param a: One.\n    :param b: Two.\n    """\n'
    breakable.commit("2025-01-02", {"a.py": code})
    [found] = await opened(client, file := breakable.path / "a.py")
    fix, *_ = await actions(client, file, found)
    assert (fix.title, fix.is_preferred) == ("Delete it (not proven)", False)
    assert applied(code, fix) == code.replace("    :param b: Two.\n", "")


async def test_files_that_cannot_be_checked_cost_the_others_nothing(client, breakable, tmp_path):
    breakable.commit("2025-01-02", RENAME | {".gitignore": "built.py\n", "built.py": "A = 1\n"})
    other = Repo(tmp_path / "other")
    other.commit("2025-01-01", FILES | {"stilltrue.toml": "nonsense = 1\n"})
    for uri in ("untitled:1", (tmp_path / "loose.py").as_uri()):
        item = types.TextDocumentItem(uri, "python", 1, "")
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    for file in (breakable.path / "built.py", other.path / "server.py"):
        assert await opened(client, file) == []
    file = breakable.path / "server.py"
    assert len(await opened(client, file)) == 1
    save(client, file)
    assert len(await published(client, file.as_uri())) == 1
    [told] = client.messages
    assert "stilltrue.toml: unknown key 'nonsense'" in told.message
    client.text_document_did_close(types.DidCloseTextDocumentParams(named(file)))
    assert await published(client, file.as_uri()) == []


async def test_it_ends_without_a_fault():
    done = subprocess.run([COMMAND, "lsp", "--stdio"], input=b"", capture_output=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
