"""Which sentences a review asks about, and what it shows and keeps back."""

import pytest

from harness import Repo
from reviewing import BOTH, FLIP, STOCK, changed, questions, reviewed

RATES = "SURCHARGE = 5\n\n\ndef with_tax(net):\n    return net * 1.2\n"
BASKET = '''\
from rates import SURCHARGE, with_tax


def gross(net):
    """The price with a fifth added."""
    return with_tax(net)


def postage(weight):
    """Heavy parcels cost a little more."""
    return weight + SURCHARGE
'''
UPLOADER = (
    "def upload(file):\n    if file.is_duplicate:\n        return skip(file)\n    store(file)\n"
)
GUIDE = "# Guide\n\nA duplicate upload is skipped.\n\nColours follow the terminal's theme.\n"
NESTED = 'def drain(rows):\n    """Saves after every row."""\n    for row in rows:\n        send(row)\n        save()\n'  # noqa: E501
LOADER = (
    "def load_all():\n    pass\n\n\ndef go():\n    # It calls `load_all` first.\n    load_all()\n"
)
FIRST, SECOND = STOCK.split("\n\n\n")
CASES = {
    "one token": ({"stock.py": STOCK}, FLIP, ["stock.py:2"]),
    "indentation alone": ({"a.py": NESTED}, {"a.py": [["        save", "    save"]]}, ["a.py:2"]),
    "the order of statements": (
        {"a.py": NESTED},
        {"a.py": [["send(row)\n        save()", "save()\n        send(row)"]]},
        ["a.py:2"],
    ),
    "a last line removed": ({"a.py": NESTED}, {"a.py": [["        save()\n", ""]]}, ["a.py:2"]),
    "a called function": (
        {"rates.py": RATES, "basket.py": BASKET},
        {"rates.py": [["1.2", "1.1"]]},
        ["basket.py:5"],
    ),
    "a constant in use": (
        {"rates.py": RATES, "basket.py": BASKET},
        {"rates.py": [["= 5", "= -5"]]},
        ["basket.py:10"],
    ),
    "a setting whose use changed": (
        {
            "limits.py": "# A slow upload is retried.\nSLOW_SECONDS = 9\n",
            "a.py": "def upload(took):\n    if took > SLOW_SECONDS:\n        retry()\n",
        },
        {"a.py": [["retry()", "fail()"]]},
        ["limits.py:1"],
    ),
    "a page, by its words": (
        {"uploader.py": UPLOADER, "docs/guide.md": GUIDE},
        {"uploader.py": [["skip(file)", "overwrite(file)"]]},
        ["docs/guide.md:3"],
    ),
    "reformatting": (
        {"stock.py": STOCK},
        {"stock.py": [["count < floor", "(\n        count\n        < floor\n    )"]]},
        [],
    ),
    "a move within the file": ({"stock.py": STOCK}, {"stock.py": f"{SECOND}\n\n{FIRST}\n"}, []),
    "a move to another file": ({"stock.py": STOCK}, {"stock.py": SECOND, "low.py": FIRST}, []),
    "a renamed file that changed": (
        {"stock.py": STOCK},
        {"stock.py": False, "store.py": STOCK.replace("<", ">")},
        ["store.py:2"],
    ),
    "a sentence mended with its code": (
        {"stock.py": STOCK},
        {"stock.py": [["<", ">"], ["fewer", "more"]]},
        ["stock.py:2"],
    ),
    "two words": (
        {"a.js": "// sort desc\nrows.sort((a, b) => b - a);\n"},
        {"a.js": [["b - a", "a - b"]]},
        ["a.js:1"],
    ),
    "a linter's pragma": (
        {
            "a.js": "// eslint-disable-next-line no-unused-vars\nrows.sort((a, b) => b - a);\n",
            "a.py": "N = one() - 2  # type: ignore[attr-defined]\nM = two(1)  # noqa: E501 B008\n",
        },
        {"a.js": [["b - a", "a - b"]], "a.py": [["- 2", "+ 2"], ["(1)", "(3)"]]},
        [],
    ),
    "a comment that names the changed function": (
        {"rates.py": RATES, "a.py": "# `with_tax()` adds a fifth.\nN = 1\n"},
        {"rates.py": [["1.2", "1.1"]]},
        ["a.py:1"],
    ),
    "an ignored sentence": (
        {"stock.py": "# stilltrue: ignore[reviewed] known\n" + STOCK},
        FLIP,
        [],
    ),
    "the rule turned off": (
        {"stock.py": STOCK, "stilltrue.toml": '[rules]\nreviewed = "off"'},
        FLIP,
        [],
    ),
    "what a rule has judged": (
        {"a.py": LOADER},
        {"a.py": [["load_all()", "fetch_rows()"]]},
        [],
    ),
}


def places(found):
    return [f"{each.claims[0].path}:{each.claims[0].line}" for each in found]


@pytest.mark.parametrize("name", CASES)
def test_a_change_asks_about(name, tmp_path):
    before, change, expected = CASES[name]
    assert places(questions(changed(tmp_path, before, change), base="HEAD~1")) == expected


def test_a_caller_is_shown_with_what_it_calls(tmp_path):
    repo = changed(tmp_path, *CASES["a called function"][:2])
    [question] = questions(repo, base="HEAD~1")
    assert all(text in question.prompt for text in ("with_tax(net)", "-|     return net * 1.2"))


def test_the_limit_counts_the_rest_and_an_id_outlives_a_shift(tmp_path):
    repo = changed(tmp_path, change=BOTH)
    with reviewed(repo, 1, base="HEAD~1") as review:
        assert (len(review.questions), review.left_out) == (1, 1)
    before = {each.claims[0].text: each.id for each in questions(repo, base="HEAD~1")}
    repo.write({"stock.py": [["def is_low", "\n\ndef is_low"]]})
    after = {each.claims[0].text: each.id for each in questions(repo, base="HEAD~1")}
    assert after["A part load takes a whole crate."] == before["A part load takes a whole crate."]


def test_an_audit_starts_with_agent_instructions_and_then_what_moved(tmp_path):
    files = {"stock.py": STOCK, "AGENTS.md": "Low stock means `below_floor` is set.\n"}
    flags = {"a.py": "x = below_floor\n", "b.py": "y = below_floor\n"}
    repo = changed(
        tmp_path, files | flags, {"stock.py": [["// 12", "// 12 + 1"]], "a.py": "x = 1\n"}
    )
    found = questions(repo)
    assert places(found) == ["AGENTS.md:1", "stock.py:7", "stock.py:2"]
    assert "-|     return -(-count // 12)\n" in found[1].prompt


def test_an_open_promise_is_shown_what_became_of_its_things(tmp_path):
    wait = "# TODO: the padding goes when nobody is left on Fax.\nPAD = 2\n"
    files = {"page.py": wait, "send/fax.py": "fax = 1\n", "send/post.py": "post = 1\n"}
    [question] = questions(changed(tmp_path, files, {"send/fax.py": False}), paths=("page.py",))
    assert "waits for" in question.prompt
    assert "removed the file `send/fax.py`" in question.prompt


def test_an_open_promise_is_not_told_that_a_moved_file_was_deleted(tmp_path):
    wait = "# TODO: the padding goes when nobody is left on Fax.\nPAD = 2\n"
    moved = {"send/fax.py": False, "wire/modem.py": "fax = 1\n"}
    repo = changed(tmp_path, {"page.py": wait, "send/fax.py": "fax = 1\n"}, moved)
    [question] = questions(repo, paths=("page.py",))
    assert "moved the file `send/fax.py`.\n | It is `wire/modem.py` now." in question.prompt
    assert "removed the file" not in question.prompt


def test_secrets_and_ignored_or_excluded_files_are_never_sent(tmp_path):
    key = "gh" + "p_" + "a1B2c3D4" * 5
    lines = f'    send("{key}")\n    password = "plainwords"\n    return with_tax(net)'
    basket = BASKET.replace("    return with_tax(net)", lines + " + fee(net) + tip(net)")
    basket = basket.replace("\n", "\nfrom local import fee\nfrom tips import tip\n", 1)
    fee = "def fee(net):\n    return 4242\n"
    hidden = {"local.py": fee, "tips.py": fee.replace("fee", "tip")}
    repo = changed(tmp_path, {"rates.py": RATES, "basket.py": basket} | hidden, {"a.txt": ""})
    repo.write({"basket.py": [["+ fee", "- fee"]]})
    assert "4242" in questions(repo, base="HEAD")[0].prompt
    repo.commit(
        "2025-03-01", {".gitignore": "local.py\n", "stilltrue.toml": 'exclude = ["tips.py"]'}
    )
    repo.write({"basket.py": [["- fee", "* fee"]], "local.py": [["4242", "4242 + 1"]]})
    [question] = questions(repo, base="HEAD")
    assert "net * 1.2" in question.prompt
    assert not any(text in question.prompt for text in (key, "plainwords", "4242"))


@pytest.mark.parametrize("side", ["base", "change", "work tree"])
@pytest.mark.parametrize("is_staged", [False, True])
def test_a_file_that_any_config_excludes_is_never_sent(tmp_path, side, is_staged):
    config = {"stilltrue.toml": "exclude = ['stock.py']\n"}
    empty = {"stilltrue.toml": ""}
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-10", {"stock.py": STOCK} | (config if side == "base" else empty))
    repo.stage(FLIP | (config if side == "change" else empty))
    if not is_staged:
        repo.git("commit", "-m", "Flip")
    repo.write(config if side == "work tree" else empty)
    request = {"staged": True} if is_staged else {"base": "HEAD~1", "rev": "HEAD"}
    assert not questions(repo, **request)


def test_nothing_is_sent_if_the_config_of_the_base_cannot_be_read(tmp_path):
    before = {"stock.py": STOCK, "stilltrue.toml": "exclude = ['stock.py'\n"}
    with reviewed(
        changed(tmp_path, before, FLIP | {"stilltrue.toml": ""}), base="HEAD~1"
    ) as review:
        assert not review.questions
        assert "nothing is sent" in review.notices[0]


def test_a_secret_is_masked_on_both_sides_of_a_diff_and_its_line_stays(tmp_path):
    source = 'def link():\n    # It waits 5 seconds.\n    return dial(password="{}", wait={})\n'
    repo = changed(
        tmp_path, {"a.py": source.format("quince", "w")}, {"a.py": source.format("medlar", "x")}
    )
    [question] = questions(repo, base="HEAD~1")
    assert '-|     return dial(password="[masked]", wait=w)' in question.prompt
    assert not any(word in question.prompt for word in ("quince", "medlar"))


def test_a_prompt_fits_a_small_context_and_keeps_the_change(tmp_path):
    filler = "".join(f"    step_{n} = {' + '.join(['count'] * 30)}\n" for n in range(80))
    repo = changed(tmp_path, {"stock.py": STOCK.replace("    return c", f"{filler}    return c")})
    [question] = questions(repo, base="HEAD~1")
    assert len(question.prompt) <= 10_000
    assert "+|     return count > floor" in question.prompt


def first_asked(tmp_path, files, change):
    edit = {"lib/one/upload.py": [["return skip(file)", "raise Refused(file)"]]}
    repo = changed(tmp_path, {"lib/one/upload.py": UPLOADER} | files, edit | change)
    return questions(repo, base="HEAD~1")[0].claims[0].path


@pytest.mark.parametrize(("edit", "first"), [("Other words.\n", "b.md"), ("`SAME_HASH`\n", "a.md")])
def test_a_name_that_the_change_took_out_of_one_page_ranks_the_others(tmp_path, edit, first):
    files = {"a.md": GUIDE, "b.md": GUIDE.replace("skipped", "skipped, by `SAME_HASH`")}
    assert first_asked(tmp_path, files | {"c.md": "See `SAME_HASH`.\n"}, {"c.md": edit}) == first


def test_a_new_instruction_is_shown_the_manifest_and_a_new_docstring_its_function(tmp_path):
    before = {"package.json": '{"name": "a", "scripts": {"check": "tsc"}}', "a.py": "N = 1\n"}
    change = {"AGENTS.md": "Run the linter before each commit.\n", "a.py": FIRST + "\n"}
    found = {
        e.claims[0].path: e.prompt
        for e in questions(changed(tmp_path, before, change), base="HEAD~1")
    }
    assert '"check": "tsc"' in found["AGENTS.md"] and "return count < floor" in found["a.py"]


def test_new_sentences_get_a_share_of_the_limit(tmp_path):
    new = "".join(f'def step_{n}():\n    """Takes step {n}."""\n' for n in range(6))
    with reviewed(changed(tmp_path, change=FLIP | {"a.py": new}), 24, base="HEAD~1") as review:
        assert (places(review.questions), review.left_out) == (
            ["stock.py:2", "a.py:2", "a.py:4"],
            4,
        )
