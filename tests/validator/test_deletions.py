"""What `--unsafe-fixes` deletes along with a thing that has no successor, and what it leaves."""

import pytest

from harness import Repo

WINCH = "def wind_the_winch(turns):\n    return turns + 1\n"
KEPT = "def drop_the_anchor():\n    return 0\n"
# Each is a file, its text, and what goes from that.
CASES = {
    "aside": (
        "a.py",
        "# Hauls it in (via `wind_the_winch`) at dawn.\nA = 1\n",
        " (via `wind_the_winch`)",
    ),
    "aside_that_says_more": ("a.py", "# Hauls (`wind_the_winch` is slow in a storm).\nA = 1\n", ""),
    "aside_with_another_name": (
        "a.py",
        "# Hauls (`wind_the_winch`, `drop_the_anchor`).\nA = 1\n",
        "",
    ),
    "receiver": ("a.py", "# It takes the (wind_the_winch).speed as it is.\nA = 1\n", ""),
    "arguments": ("a.py", "# It calls print(wind_the_winch) first.\nA = 1\n", ""),
    "pointer": ("a.py", "# Hauls.\n# See `wind_the_winch`.\nA = 1\n", "# See `wind_the_winch`.\n"),
    "pointer_at_the_end": (
        "a.py",
        "# Hauls. See `wind_the_winch`.\nA = 1\n",
        " See `wind_the_winch`.",
    ),
    "pointer_after_code": ("a.py", "A = 1  # See `wind_the_winch`.\n", ""),
    "pointer_with_the_quotes": ("a.py", 'def f():\n    """See `wind_the_winch`."""\n', ""),
    "pointer_that_says_more": (
        "a.py",
        "# See `wind_the_winch`, which must run before the rope is ever let out.\nA = 1\n",
        "",
    ),
    "pointer_to_two": ("a.py", "# See `wind_the_winch` and `drop_the_anchor`.\nA = 1\n", ""),
    "pointer_to_a_page": (
        "README.md",
        "It hauls. For more, see [the notes](docs/winch.md).\n",
        " For more, see [the notes](docs/winch.md).",
    ),
    "linked_entry": (
        "README.md",
        "- [Deck](deck.py)\n- [Winch](docs/winch.md) - how it turns\n",
        "- [Winch](docs/winch.md) - how it turns\n",
    ),
    "entry_that_never_led_anywhere": (
        "README.md",
        "- [Deck](deck.py)\n- [Sails](docs/sails.md)\n",
        "",
    ),
    "anchor": ("README.md", "See [the rope](docs/deck.md#rope).\n", "#rope"),
    "anchor_of_its_own_page": ("README.md", "- [Rope](#rope)\n", ""),
    "link_in_a_sentence": ("README.md", "Oil [the winch](docs/winch.md) daily.\n", ""),
}


@pytest.mark.parametrize("name", CASES)
def test_only_the_words_that_name_it_go(tmp_path, name):
    (path, text, goes), repo = CASES[name], Repo(tmp_path / "repo")
    pages = {"docs/winch.md": "# Winch\n", "docs/deck.md": "# Deck\n\n## Rope\n\nIt is long.\n"}
    repo.commit("2025-01-01", pages | {"deck.py": WINCH + KEPT, path: text})
    repo.commit("2025-02-01", {"deck.py": KEPT, "docs/winch.md": False, "docs/deck.md": "# Deck\n"})
    assert len(repo.check("--fix")) == 1 and not repo.git("diff")
    repo.check("--fix", "--unsafe-fixes")
    assert (repo.path / path).read_text() == text.replace(goes, "")
