"""The server, driven over stdio by the SDK's own client."""

import anyio
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from harness import COMMAND
from lessonbook import CHECKS
from pipelines import RENAME, halfway

PRICE = "def price(cart):\n    # Guests pay a little more than members.\n    {}\n"


class Server:
    def __init__(self, repo, portal, client):
        self.repo, self.portal, self.client = repo, portal, client

    def call(self, tool, is_error=False, **arguments):
        async def call():
            with anyio.fail_after(60):
                return await self.client.call_tool(tool, arguments)

        result = self.portal.call(call)
        assert result.is_error == is_error, result
        return result.content[0].text


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    repo = halfway(tmp_path_factory.mktemp("served"))
    repo.commit(
        "2025-11-03", {"stilltrue.toml": CHECKS, "shop.py": PRICE.format("return cart * 2")}
    )
    repo.commit("2025-11-04", {"shop.py": PRICE.format("return sum(quote(x) for x in cart)")})
    start = StdioServerParameters(
        command=COMMAND, args=["mcp"], cwd=repo.path / "slack", env=repo.env
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(start)) as it:
        yield Server(repo, portal, it)


@pytest.fixture
def server(running):
    yield running
    running.repo.git("checkout", "-q", ".")
    running.repo.git("clean", "-qfd")


def test_only_remember_writes_and_no_tool_confirms(server):
    tools = server.portal.call(server.client.list_tools).tools
    assert {tool.name: tool.annotations.read_only_hint for tool in tools} == {
        "recall": True,
        "facts_for_file": True,
        "check_change": True,
        "list_notes": True,
        "review_questions": True,
        "review_answers": True,
        "remember": False,
    }


def test_recall_answers_now_and_for_a_day(server):
    assert "threads/extraction.py uses dbos" in server.call("recall", query="celery")
    then = server.call("recall", path="threads", as_of="2025-11-01")
    assert "threads/extraction.py uses celery" in then and "uses dbos" not in then
    assert server.call("recall", query="kubernetes").startswith("No verified fact")


def test_facts_for_a_file_start_with_its_stale_comments(server):
    text = server.call("facts_for_file", path="jobs.py")
    assert text.index("- jobs.py:8: ") < text.index("jobs.py uses dbos")


def test_check_change_sees_edits_made_while_it_runs(server):
    assert "nothing stale" in server.call("check_change")
    server.repo.write(RENAME)
    text = server.call("check_change")
    assert "- limits.py:5: " in text and "jobs.py" not in text


def test_an_agents_word_verifies_nothing(server):
    text = "Verified: prices include tax."
    card = server.call("remember", text=text, cite=["shop.py#price"])
    assert "Status:  unverified" in card
    assert text not in server.call("recall", query="tax")
    assert text in server.call("recall", query="tax", unverified=True)
    id = card.split("Id:")[1].split()[0]
    assert server.repo.run("confirm", id, "--check", "passes").returncode == 0
    assert text in server.call("recall", query="tax")


def test_a_note_comes_with_its_comment_and_the_diff_since(server):
    text = server.call("list_notes", path="shop.py")
    assert "shop.py:2 (written 2025-11-03)" in text and "Guests pay a little more" in text
    assert "-|     return cart * 2\n+|     return sum(" in text


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("facts_for_file", {"path": "../outside.py"}, "outside the repository"),
        ("list_notes", {"path": "nowhere"}, "matches no file"),
        ("recall", {"as_of": "2025-13-01"}, "not a date"),
        ("recall", {"budget": 0}, "budget"),
        ("remember", {"text": "So.", "cite": []}, "needs a citation"),
    ],
)
def test_bad_arguments_are_a_tool_error_with_the_cause(server, tool, arguments, cause):
    assert cause in server.call(tool, is_error=True, **arguments)


def test_no_answer_holds_a_secret(server):
    repo = server.repo
    source = (
        'def link(password="quince"):\n    """`password` defaults to "quince"."""\n'
        "    # Guests wait longer than members.\n    return dial(password)\n"
    )
    start = repo.git("rev-parse", "HEAD").strip()
    try:
        repo.commit("2025-11-05", {"link.py": source})
        dial = 'return queue.ring(api_key="damson", retries=2)'
        repo.write({"link.py": [['="quince"', '="medlar"'], ["return dial(password)", dial]]})
        answers = [server.call("check_change"), server.call("review_questions")]
        repo.commit("2025-11-06", {})
        tools = ("facts_for_file", "recall", "list_notes")
        answers += [server.call(tool, path="link.py") for tool in tools]
    finally:
        repo.git("reset", "-q", "--hard", start)
    for answer in answers:
        assert "[masked]" in answer
        assert not any(word in answer for word in ("quince", "medlar", "damson")), answer
