"""A page or a comment has a name or a path that never existed, and that is nearly a real one."""

import pytest

from harness import Repo

CODE = {
    "kiln/cones.py": (
        "class GlazeMixer:\n    pass\n\n\nclass KilnShelfMap:\n    pass\n\n\nTOPTOBOTTOM = 1\n"
        "def load_schedule(name):\n    return {'ramp_temperature': 4, 'soak_minutes': 9}\n\n\n"
        "def read_cones():\n    return 'cooling_rate'\n"
    ),
    "docs/api.md": "Use `GlazeMixer`, `load_schedule()` and `read_cones()`. Set `soak_minutes`.\n",
    "tools/fire_once/steps/run.py": "print(1)\n",
}


def fenced(language, text):
    return f"```{language}\n{text}\n```\n"


def written(tmp_path, text, page="docs/guide.md"):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-02-10", CODE)
    repo.commit("2025-03-10", {page: text})
    return repo


@pytest.mark.parametrize(
    "text, wrong, meant",
    [
        ("Subclass `MixerGlaze` for that.\n", "MixerGlaze", "GlazeMixer"),
        ("# GlaezMixer\n", "GlaezMixer", "GlazeMixer"),
        ("It gives what `read_cone()` does.\n", "read_cone", "read_cones"),
        (fenced("python", "plan = load_shedule('a')"), "load_shedule", "load_schedule"),
        # No page has the right name, but no code has that word.
        (fenced("yaml", "ramp_temprature: 3"), "ramp_temprature", "ramp_temperature"),
    ],
)
def test_a_slip_warns_and_names_the_real_name(tmp_path, text, wrong, meant):
    repo = written(tmp_path, text)
    # The first run has no index, and the later ones have.
    for found in (repo.check("--base", "HEAD~1"), repo.check(), repo.check("--base", "HEAD~1")):
        assert [(each["severity"], each["message"]) for each in found] == [
            ("warning", f"the code has no `{wrong}`; is `{meant}` meant?")
        ]


@pytest.mark.parametrize(
    "said, meant",
    [
        ("GlaezMixer", "GlazeMixer"),
        ("KilnshelfMap", "KilnShelfMap"),
        ("GlazemiXer", None),
        ("TopToBottom", None),
        ("load_shedule", "load_schedule"),
        # The code has this word, so the name may be another's.
        ("GlazeMixter", None),
        ("MixerGlaze", None),
        ("GlaezMixer.\n# Nor one GlaezMixer", None),
    ],
)
def test_a_comment_mistypes_a_name_of_another_file(tmp_path, said, meant):
    text = f"# We would not share one {said} here.\nmixter = 2\n"
    repo = written(tmp_path, text, "studio/plan.py")
    wanted = [f"the code has no `{said}`; is `{meant}` meant?"] if meant else []
    for found in (repo.check("--base", "HEAD~1"), repo.check(), repo.check("--base", "HEAD~1")):
        assert [each["message"] for each in found] == wanted


def test_the_fix_of_a_slip_is_unsafe(tmp_path):
    repo = written(tmp_path, "Subclass `MixerGlaze` for that.\n")
    repo.run("check", "--fix")
    assert not repo.git("diff")
    repo.run("check", "--fix", "--unsafe-fixes")
    assert (repo.path / "docs/guide.md").read_text() == "Subclass `GlazeMixer` for that.\n"


@pytest.mark.parametrize(
    "text",
    [
        "Both `GlazeMixers` run at once.\n",
        "Set `rate_cooling` for that.\n",
        "GlazeMixer\ub97c \uc0ac\uc6a9\n",
        "See {ref}`minutes_soak` for that.\n",
        fenced("python", "minutes_soak = count()\nprint(minutes_soak)"),
        fenced("python", "shelf.read_cone()"),
        fenced("graphql", "input MixerGlaze {"),
        "# Changelog\n\n- Mended `MixerGlaze`.\n",
    ],
    ids="plural undocumented particle label variable another-object own-type history".split(),
)
def test_what_only_looks_alike_is_left_alone(tmp_path, text):
    assert written(tmp_path, text).check() == []


def test_a_kept_audit_hears_that_a_page_has_gained_the_real_name(tmp_path):
    repo = written(tmp_path, "Set `rate_cooling` for that.\n")
    assert repo.check() == []
    repo.commit("2025-04-10", {"README.md": "Set `cooling_rate` to taste.\n"})
    assert [each["subject"] for each in repo.check()] == ["rate_cooling"]


@pytest.mark.parametrize(
    "path, is_flagged",
    [
        ("tools/fire-once/steps/run.py", True),
        ("../tools/fire_once/steps/run.py", False),
        ("other/steps/run.py", False),
    ],
)
def test_a_path_whose_folder_is_misspelt(tmp_path, path, is_flagged):
    repo = written(tmp_path, fenced("sh", f"python -u {path}"), "CONTRIBUTING.md")
    wanted = f"`{path}` does not exist; is `tools/fire_once/steps/run.py` meant?"
    assert [each["message"] for each in repo.check()] == [wanted] * is_flagged


def test_why_tells_what_was_read_from_an_example(tmp_path):
    repo = written(tmp_path, fenced("python", "shelf.read_cone()"))
    assert "`shelf.read_cone`: cannot tell" in repo.run("why", "docs/guide.md:2").stdout


def test_a_module_does_not_verify_a_member_of_its_class(tmp_path):
    repo = written(tmp_path, "The blend is set by `kiln.cones.GlazeMixer.ratio` at any time.\n")
    repo.commit("2025-04-10", {"kiln/__init__.py": "VERSION = 1\n"})
    facts = repo.facts("why", "docs/guide.md:1")
    [verified] = [each["text"] for each in facts if each["status"] == "verified"]
    assert "GlazeMixer`" in verified and "ratio" not in verified


def test_the_real_name_is_shown_where_it_stands_whole(tmp_path):
    repo = written(tmp_path, "Subclass `MixerGlaze` for that.\n")
    repo.commit("2025-04-10", {"kiln/cones.py": "OldGlazeMixer = 1\n" + CODE["kiln/cones.py"]})
    [finding] = repo.check()
    assert [each["excerpt"] for each in finding["evidence"]] == ["class GlazeMixer:"]
