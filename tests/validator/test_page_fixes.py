"""What `--fix` and `--unsafe-fixes` make of a page whose subject went or moved."""

import pytest

from harness import Repo

WINCH = "def wind_the_winch(turns):\n    return turns + 1\n"
KEPT = "def rest():\n    return 0\n"


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")


def fixed(repo, page, *flags):
    repo.check("--fix", *flags)
    return (repo.path / page).read_text()


@pytest.mark.parametrize(
    ("entry", "goes"),
    [
        ("- `wind_the_winch`: hauls the rope in\n  by one turn.\n", True),
        ("| `wind_the_winch()` | hauls the rope in |\n", True),
        ("- `wind_the_winch`: hauls the rope in\n  - and a part of it\n", False),
        ("- `wind_the_winch()` comes before `rest()`.\n", False),
    ],
)
def test_an_entry_goes_with_its_subject(repo, entry, goes):
    page = f"# Calls\n\n{entry}\nThat is all.\n"
    repo.commit("2025-01-01", {"deck.py": WINCH + KEPT, "README.md": page})
    repo.commit("2025-02-01", {"deck.py": KEPT})
    assert len(repo.check()) == 1 and fixed(repo, "README.md") == page
    assert fixed(repo, "README.md", "--unsafe-fixes") == page.replace(entry * goes, "")


def test_a_file_saved_in_another_format_is_only_a_guess(repo):
    page = "![The deck](img/deck.svg)\n"
    repo.commit("2025-01-01", {"img/deck.svg": "<svg/>\n", "README.md": page})
    repo.commit("2025-02-01", {"img/deck.svg": False, "img/deck.png": b"\x89PNG\0"})
    assert fixed(repo, "README.md") == page
    assert fixed(repo, "README.md", "--unsafe-fixes") == page.replace("svg", "png")


@pytest.mark.parametrize(("target", "is_safe"), [("", False), ("[]", False), ("[py]", True)])
def test_a_label_that_finds_its_link_is_not_rewritten(repo, target, is_safe):
    page = f"It needs [Python 3.9+]{target}.\n\n[Python 3.9+]: https://a.example\n[py]: b.md\n"
    project = '[project]\nname = "deck"\nrequires-python = ">=3.9"\n'
    repo.commit("2025-01-01", {"pyproject.toml": project, "README.md": page, "b.md": "# B\n"})
    repo.commit("2025-02-01", {"pyproject.toml": [["3.9", "3.11"]]})
    assert repo.check()[0]["line"] == 1
    assert ("needs [Python 3.11+]" in fixed(repo, "README.md")) == is_safe


def test_a_leaf_of_a_tree_goes_with_its_file(repo):
    leaf = "\u251c\u2500\u2500 deck.py  # The winch.\n"
    page = f"```\nboat/\n{leaf}\u251c\u2500\u2500 hull.py\n\u2514\u2500\u2500 mast.py\n```\n"
    files = {"boat/deck.py": WINCH, "boat/hull.py": KEPT, "boat/mast.py": "HEIGHT = 9\n"}
    repo.commit("2025-01-01", files | {"AGENTS.md": page})
    repo.commit("2025-02-01", {"boat/deck.py": False})
    assert fixed(repo, "AGENTS.md", "--unsafe-fixes") == page.replace(leaf, "")


def test_a_leaf_whose_remark_runs_on_is_left_to_its_author(repo):
    leaf = "\u251c\u2500\u2500 deck.py  # The winch,\n\u2502            # and its rope.\n"
    page = f"```\nboat/\n{leaf}\u251c\u2500\u2500 hull.py\n\u2514\u2500\u2500 mast.py\n```\n"
    files = {"boat/deck.py": WINCH, "boat/hull.py": KEPT, "boat/mast.py": "HEIGHT = 9\n"}
    repo.commit("2025-01-01", files | {"AGENTS.md": page})
    repo.commit("2025-02-01", {"boat/deck.py": False})
    assert [each["fix"] for each in repo.check()] == [None]


def test_an_example_imports_a_module_from_its_new_place(repo):
    page = "```python\nfrom boat.deck import wind_the_winch\n```\n"
    repo.commit("2025-01-01", {"boat/__init__.py": "\n", "boat/deck.py": WINCH, "README.md": page})
    repo.commit("2025-02-01", {"boat/deck.py": False, "boat/foredeck.py": WINCH})
    assert fixed(repo, "README.md") == page.replace("deck", "foredeck")


@pytest.mark.parametrize(("above", "is_safe"), [("", True), ("import os\n", False)])
def test_a_cited_line_must_still_be_there_for_a_safe_fix(repo, above, is_safe):
    repo.commit(
        "2025-01-01", {"boat/deck.py": WINCH + KEPT, "AGENTS.md": "See `boat/deck.py:2`.\n"}
    )
    repo.commit("2025-02-01", {"boat/deck.py": False, "ship/deck.py": above + WINCH + KEPT})
    [finding] = repo.check()
    assert finding["fix"]["safe"] == is_safe


@pytest.mark.parametrize(("later", "is_safe"), [("tsc --watch", True), ("node run.js", False)])
def test_a_renamed_script_must_still_run_the_same_for_a_safe_fix(repo, later, is_safe):
    def scripts(name, line):
        return {"package.json": f'{{"scripts": {{\n"{name}": "{line}"\n}}}}', "n.txt": name + line}

    page = {"README.md": "```sh\nnpm run build:watch\n```\n"}
    repo.commit("2025-01-01", scripts("build:watch", "tsc --watch") | page)
    repo.commit("2025-02-01", scripts("dev", "tsc --watch"))
    repo.commit("2025-03-01", scripts("dev", later) | {"m.txt": "1"})
    [finding] = repo.check()
    assert finding["fix"]["safe"] == is_safe


def test_the_name_that_took_over_every_call_is_told_and_not_written(repo):
    calls = "import deck\n\nfirst = deck.{0}(1)\nprint(deck.{0}(2))\n"
    files = {"deck.py": WINCH, "crew.py": calls.format("wind_the_winch")}
    repo.commit("2025-01-01", files | {"README.md": "It starts with `wind_the_winch()`.\n"})
    motor = "def wind_the_motor(amps):\n    while amps:\n        amps -= 1\n"
    later = {"deck.py": "from motor import *\n", "crew.py": calls.format("wind_the_motor")}
    repo.commit("2025-02-01", later | {"motor.py": motor})
    [finding] = repo.check()
    assert "replaced by `wind_the_motor`" in finding["message"] and finding["fix"] is None


@pytest.mark.parametrize(("later", "is_safe"), [("(1, 2)", True), ("(1, 2, 3)", False)])
def test_a_renamed_constant_must_still_have_its_value_for_a_safe_fix(repo, later, is_safe):
    page = {"README.md": "`DECK_LEVELS` has two levels.\n"}
    repo.commit("2025-01-01", {"deck.py": "DECK_LEVELS = (1, 2)\nprint(DECK_LEVELS)\n"} | page)
    repo.commit("2025-02-01", {"deck.py": f"ALL_DECK_LEVELS = {later}\nprint(ALL_DECK_LEVELS)\n"})
    [finding] = repo.check()
    assert finding["fix"]["safe"] == is_safe


@pytest.mark.parametrize(("label", "is_safe"), [("the rules", True), ("crew.md", False)])
def test_a_label_must_not_name_the_old_page_for_a_safe_fix(repo, label, is_safe):
    section = "## Rules of the watch\n\nTwo hands stand each watch, and one keeps the log.\n"
    link = f"See [{label}](crew.md#rules-of-the-watch).\n"
    repo.commit("2025-01-01", {"crew.md": f"# Crew\n\n{section}", "README.md": link})
    repo.commit("2025-02-01", {"crew.md": "# Crew\n", "watch.md": f"# Watch\n\n{section}"})
    [finding] = repo.check()
    assert finding["fix"]["safe"] == is_safe


def test_a_new_name_that_is_a_plain_word_is_only_offered(repo):
    page = {"README.md": "It starts with wind_the_winch.\n"}
    repo.commit("2025-01-01", {"deck.py": WINCH} | page)
    repo.commit("2025-02-01", {"deck.py": WINCH.replace("wind_the_winch", "wind")})
    assert fixed(repo, "README.md") == page["README.md"]
    assert fixed(repo, "README.md", "--unsafe-fixes") == "It starts with wind.\n"


@pytest.mark.parametrize(("verb", "is_safe"), [("gives", True), ("should give", False)])
def test_a_wish_for_the_old_name_has_no_safe_fix(repo, verb, is_safe):
    text = f"# TODO: wind_the_winch() {verb} a float, so round it.\nTURNS = 1\n\n\n{WINCH}"
    repo.commit("2025-01-01", {"deck.py": text})
    repo.commit("2025-02-01", {"deck.py": text.replace("def wind_the", "def turn_the")})
    [finding] = repo.check()
    assert finding["fix"]["safe"] == is_safe


def test_of_two_like_headings_a_link_follows_the_one_with_its_title(repo):
    body = "Hauls the rope in by one turn of the drum, and holds it there.\n"
    page = "## haul({0})\n\n{1}{2}\n## deck.haul({0})\n\n{1}"
    link = {"README.md": "See [hauling](api.md#haul).\n"}
    repo.commit("2025-01-01", {"api.md": page.format("", body, "")} | link)
    repo.commit("2025-02-01", {"api.md": page.format("turns", body, "It can be undone.\n")})
    assert fixed(repo, "README.md") == "See [hauling](api.md#haulturns).\n"


def test_a_link_that_starts_in_the_wrong_folder_is_led_to_the_one_file_that_ends_so(repo):
    files = {"libs/ropes/README.md": "Ropes.\n", "libs/sails/README.md": "Sails.\n"}
    repo.commit("2025-01-01", files | {"libs/deck/use.md": "See [it](../../ropes/README.md).\n"})
    assert fixed(repo, "libs/deck/use.md", "--unsafe-fixes") == "See [it](../ropes/README.md).\n"


@pytest.mark.parametrize(
    ("new", "is_written"), [("the_winch_winder", True), ("wind_the_drum", False)]
)
def test_what_only_took_a_place_is_written_if_it_has_the_same_words(repo, new, is_written):
    page, user = "Call `wind_the_winch()`.\n", "import deck\n\nA = deck.{0}(1)\nB = deck.{0}(2)\n"
    before = {"deck.py": WINCH, "crew.py": user.format("wind_the_winch"), "README.md": page}
    repo.commit("2025-01-01", before)
    other = f"def {new}(times):\n    for _ in range(times):\n        print('!')\n"
    repo.commit("2025-02-01", {"deck.py": other, "crew.py": user.format(new)})
    assert f"replaced by `{new}`" in repo.check()[0]["message"]
    assert (new in fixed(repo, "README.md", "--unsafe-fixes")) == is_written


def test_a_file_that_a_branch_moved_and_then_deleted_has_no_new_place(repo):
    repo.commit("2025-01-01", {"src/deck.py": WINCH, "README.md": "It is in `src/deck.py`.\n"})
    repo.git("checkout", "-qb", "side")
    repo.commit("2025-02-01", {"src/deck.py": False, "src/old/deck.py": WINCH})
    repo.commit("2025-02-02", {"src/old/deck.py": False})
    repo.git("checkout", "-q", "-")
    repo.git("merge", "-q", "--no-ff", "--no-edit", "side")
    [finding] = repo.check()
    assert finding["message"] == "`src/deck.py` no longer exists" and not finding["fix"]


@pytest.mark.parametrize("fence", ["", "{doctest}", "text"])
def test_an_example_is_renamed_in_all_of_its_lines(repo, fence):
    page = f"```{fence}\nfrom ship.deck import wind_the_winch\n\nwind_the_winch(3)\n```\n"
    files = {"ship/__init__.py": "", "ship/deck.py": WINCH, "README.md": page}
    repo.commit("2025-01-01", files)
    repo.commit("2025-02-01", {"ship/deck.py": WINCH.replace("winch", "drum")})
    assert fixed(repo, "README.md") == page.replace("winch", "drum")


def test_a_go_comment_is_renamed_in_its_example_and_a_link_in_its_address(repo):
    code = (
        "package ship\n\ntype Deck struct{}\n\n// WindTheWinch hauls the rope in.\n//\n"
        "//\tdeck.WindTheWinch(3)\nfunc (d *Deck) %s(turns int) int {\n\treturn turns + 1\n}\n"
    )
    page = "See [`Deck.WindTheWinch`](https://docs.example/ship#Deck.WindTheWinch).\n"
    repo.commit("2025-01-01", {"deck.go": code % "WindTheWinch", "README.md": page})
    repo.commit("2025-02-01", {"deck.go": code % "WindTheDrum"})
    assert fixed(repo, "README.md") == page.replace("Winch", "Drum")
    assert "Winch" not in (repo.path / "deck.go").read_text()


@pytest.mark.parametrize(
    ("remark", "count"),
    [("Do not do this:", 0), ("There is no need to give the rope, since the deck has one", 1)],
)
def test_only_a_short_denial_makes_an_example_a_wrong_one(repo, remark, count):
    page = f"```python\nfrom ship import deck\n# {remark}\ndeck.wind_the_winch(3)\n```\n"
    repo.commit("2025-01-01", {"ship/__init__.py": "", "ship/deck.py": WINCH, "README.md": page})
    repo.commit("2025-02-01", {"ship/deck.py": KEPT})
    assert len(repo.check()) == count


@pytest.mark.parametrize(("call", "is_fixed"), [("wind_the_drum", True), ("rest", False)])
def test_a_comment_follows_a_rename_only_if_its_code_did(repo, call, is_fixed):
    crew = 'from deck import {0}\n\n\ndef haul():\n    """Calls `wind_the_winch()`."""\n    {0}()\n'
    repo.commit("2025-01-01", {"deck.py": WINCH + KEPT, "crew.py": crew.format("wind_the_winch")})
    after = {"deck.py": WINCH.replace("winch", "drum") + KEPT, "crew.py": crew.format(call)}
    repo.commit("2025-02-01", after)
    assert repo.check()[0]["severity"] == "error"
    assert ("`wind_the_drum()`" in fixed(repo, "crew.py")) == is_fixed


def test_a_link_is_not_called_fixed_when_only_its_label_was(repo):
    page = "See [`wind_the_winch()`](src/wind_the_winch.py).\n"
    code = WINCH + "\n\n" + "".join(f"def rest_{n}():\n    return {n}\n" for n in range(6))
    repo.commit("2025-01-01", {"src/wind_the_winch.py": code, "README.md": page})
    after = {"src/wind_the_winch.py": False, "src/drum.py": code.replace("winch", "drum")}
    repo.commit("2025-02-01", after)
    assert fixed(repo, "README.md") == page
    assert "[`wind_the_drum()`](src/drum.py)" in fixed(repo, "README.md", "--unsafe-fixes")


@pytest.mark.parametrize(("saved", "is_fixed"), [("job", True), ("job.Phrase", False)])
def test_a_local_is_not_renamed_to_the_record_that_now_holds_it(repo, saved, is_fixed):
    code = (
        "package rank\n\nfunc run() {{\n\tfor _, {0} := range queue {{\n"
        "\t\t// Clean phraseText for a file's name.\n\t\tsave({1})\n\t\tshow({0})\n\t}}\n}}\n"
    )
    repo.commit("2025-01-01", {"rank.go": code.format("phraseText", "phraseText")})
    repo.commit("2025-02-01", {"rank.go": code.format("job", saved)})
    assert len(repo.check()) == 1
    assert ("Clean job" in fixed(repo, "rank.go", "--unsafe-fixes")) == is_fixed


@pytest.mark.parametrize(("said", "is_fixed"), [("wnich", True), ("crane", False)])
def test_a_link_is_not_led_to_a_file_with_another_word(repo, said, is_fixed):
    page = f"See [the plan](docs/deck_{said}_plan_for_all.md).\n"
    repo.commit("2025-01-01", {"docs/deck_winch_plan_for_all.md": "Wind.\n", "README.md": page})
    assert len(repo.check()) == 1
    assert ("winch" in fixed(repo, "README.md", "--unsafe-fixes")) == is_fixed


def test_a_folder_keeps_its_one_slash(repo):
    page = "The plans are in `docs/drawing/`.\n"
    repo.commit("2025-01-01", {"docs/drawings/a.txt": "A\n", "AGENTS.md": page})
    assert fixed(repo, "AGENTS.md", "--unsafe-fixes") == page.replace("drawing", "drawings")


def test_a_parameters_entry_is_not_given_the_new_name_of_a_field(repo):
    code = (
        "class Hold:\n    def __init__(self, *{0}):\n"
        '        """\n        :param crateWeights: The first ones.\n        """\n'
        "        self.{1} = list({0})\n\n    def total(self):\n        return sum(self.{1})\n"
    )
    repo.commit("2025-01-01", {"hold.py": code.format("crateWeights", "crateWeights")})
    repo.commit("2025-02-01", {"hold.py": code.format("items", "crateWeightList")})
    assert len(repo.check()) == 1
    assert ":param crateWeightList" not in fixed(repo, "hold.py", "--unsafe-fixes")


@pytest.mark.parametrize(("new", "is_written"), [("--deck-limit", True), ("--verbose", False)])
def test_a_flag_that_only_took_a_place_is_written_if_its_name_is_akin(repo, new, is_written):
    code = 'import click\n\n\n@click.command()\n@click.option("{}")\ndef main(**given):\n    pass\n'
    page = "# Use\n\nPass `--deck-size` to it.\n"
    repo.commit("2025-01-01", {"cli.py": code.format("--deck-size"), "README.md": page})
    repo.commit("2025-02-01", {"cli.py": code.format(new)})
    assert len(repo.check()) == 1
    assert (new in fixed(repo, "README.md", "--unsafe-fixes")) == is_written


@pytest.mark.parametrize(("row", "is_safe"), [("Build it.", True), ("Release 1.47 lasts.", False)])
def test_a_version_beside_another_has_no_safe_fix(repo, row, is_safe):
    crate = '[package]\nname = "deck"\nversion = "2.0.0"\nrust-version = "{}"\n'
    page = f"# Deck\n\n{row} The MSRV is 1.70.\n"
    repo.commit("2025-01-01", {"Cargo.toml": crate.format("1.70"), "README.md": page})
    repo.commit("2025-02-01", {"Cargo.toml": crate.format("1.71")})
    assert [each["fix"]["safe"] for each in repo.check()] == [is_safe]


def test_a_file_that_became_a_folder_is_offered_that(repo):
    page = "The winch is in `boat/deck_gear.py`.\n"
    repo.commit("2025-01-01", {"boat/deck_gear.py": WINCH, "AGENTS.md": page})
    parts = {"boat/deck_gear/rope.py": "LENGTH = 9\n", "boat/deck_gear/drum.py": "WIDTH = 2\n"}
    repo.commit("2025-02-01", parts | {"boat/deck_gear.py": False})
    assert fixed(repo, "AGENTS.md") == page
    assert fixed(repo, "AGENTS.md", "--unsafe-fixes") == page.replace(".py", "/")


def test_a_file_that_was_written_anew_elsewhere_is_offered_that(repo):
    page = "The winch is in `boat/deck_gear.py`.\n"
    repo.commit("2025-01-01", {"boat/deck_gear.py": WINCH, "AGENTS.md": page})
    repo.commit("2025-02-01", {"boat/deck_gear.py": False, "ship/deck_gear.py": "LENGTH = 9\n"})
    assert fixed(repo, "AGENTS.md") == page
    assert fixed(repo, "AGENTS.md", "--unsafe-fixes") == page.replace("boat", "ship")


@pytest.mark.parametrize(("command", "is_alike"), [("install", True), ("dedupe", False)])
def test_a_new_package_manager_is_offered_where_it_takes_the_same_words(repo, command, is_alike):
    page = f"# Work\n\nRun `yarn {command}` first.\n"
    repo.commit("2025-01-01", {"package.json": "{}\n", "yarn.lock": "# v1\n", "AGENTS.md": page})
    repo.commit("2025-02-01", {"yarn.lock": False, "pnpm-lock.yaml": "lockfileVersion: 9\n"})
    assert len(repo.check()) == 1 and fixed(repo, "AGENTS.md") == page
    assert ("`pnpm " in fixed(repo, "AGENTS.md", "--unsafe-fixes")) == is_alike


def test_the_project_s_own_address_may_stand_late_in_its_manifest(repo):
    address = "https://forge.example/mill/boat"
    project = (
        f'[project]\ndescription = "{"Sails. " * 600}"\n[project.urls]\nsource = "{address}"\n'
    )
    page = f"See [the winch]({address}/blob/main/deck.py).\n"
    repo.commit("2025-01-01", {"pyproject.toml": project, "deck.py": WINCH, "guide.md": page})
    repo.commit("2025-02-01", {"deck.py": False, "winch.py": WINCH})
    assert fixed(repo, "guide.md") == page.replace("deck", "winch")


@pytest.mark.parametrize(
    ("old", "new", "anchor"),
    [
        ("Mooring lines", "Mooring lines", "#mooring-line"),
        ("Mooring line drill", "Mooring line drill v3", "#mooring-line-drill"),
    ],
)
def test_a_link_is_offered_the_heading_that_is_spelled_almost_so(repo, old, new, anchor):
    link = f"See [the ropes](deck.md{anchor}).\n"
    repo.commit("2025-01-01", {"deck.md": f"# Deck\n\n## {old}\n\nTie up.\n", "README.md": link})
    repo.commit("2025-02-01", {"deck.md": f"# Deck\n\n## {new}\n\nAll hands haul at once.\n"})
    assert fixed(repo, "README.md") == link
    assert f"#{new.lower().replace(' ', '-')})" in fixed(repo, "README.md", "--unsafe-fixes")
