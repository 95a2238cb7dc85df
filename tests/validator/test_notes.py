import json

from harness import Repo

FILE = "def pick(rows):\n    # Take the cheapest offer.\n    return {}\n"


def test_code_that_changed_under_a_comment_is_a_note(tmp_path):
    repo = Repo(tmp_path / "repo")
    written = repo.commit("2025-01-01", {"a.py": FILE.format("min(rows, key=price)")})
    repo.stage({"a.py": FILE.format("min(\n        rows,\n        key=price,\n    )")})
    assert repo.run("check", "--staged").stderr == ""

    repo.stage({"a.py": FILE.format("random.choice(offers)")})
    hook = repo.run("check", "--staged")
    assert hook.returncode == 0 and "cheapest" not in hook.stdout
    assert hook.stderr == "stilltrue: the code under 1 comment changed; --notes lists all notes\n"

    changed = repo.commit("2025-02-01")
    [note] = json.loads(repo.run("check", "--notes", "--format=json").stdout)["findings"]
    assert (note["severity"], note["line"]) == ("note", 2)
    assert (note["written"]["commit"], note["broken_by"]["commit"]) == (written[0], changed[0])


def test_another_function_in_the_place_of_one_that_lives_on_warns(tmp_path):
    repo = Repo(tmp_path / "repo")
    user = "def f(a):\n    # fast_sort() keeps equal rows together.\n    return fast_sort(a)\n"
    repo.commit("2025-01-01", {"a.py": user, "b.py": "def fast_sort(a):\n    pass\n"})
    repo.stage({"a.py": [["return fast_sort", "return safe_sort"]]})
    [note] = json.loads(repo.run("check", "--staged", "--notes", "--format=json").stdout)[
        "findings"
    ]
    assert (note["severity"], note["rule"], note["fix"]["safe"]) == (
        "warning",
        "missing-symbol",
        False,
    )
    assert note["message"] == "`safe_sort` has taken the place of `fast_sort` in the code"
