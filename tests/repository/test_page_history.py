"""The history index leaves out the prose of pages. Dating must not miss it."""

from harness import Repo, cited

SENTENCE = "The settings are read by `load_config()` when the server starts.\n"


def test_a_sentence_keeps_its_date_when_it_moves_to_another_page(tmp_path):
    repo = Repo(tmp_path / "repo")
    pages = {"a.md": f"# One\n\n{SENTENCE}", "b.md": "# Two\n"}
    written = repo.commit("2025-01-01", pages | {"config.py": "def load_config():\n    pass\n"})
    repo.commit("2025-02-01", {"a.md": "# One\n", "b.md": f"# Two\n\n{SENTENCE}"})
    repo.commit("2025-03-01", {"config.py": "X = 1\n"})
    [finding] = repo.check()
    assert (finding["path"], cited(finding["written"])) == ("b.md", written)


def test_a_link_is_broken_by_the_commit_that_changed_its_slug(tmp_path):
    repo = Repo(tmp_path / "repo")
    names = ("one", "two", "three", "four")
    links = "".join(f"See [the page](/{name}).\n\n" for name in (*names, "firststeps"))
    pages = {f"docs/{name}.md": "# Page\n" for name in names} | {"docs/index.md": links}
    pages["docs/.vitepress/config.ts"] = "export default {};\n"
    repo.commit("2025-01-01", pages | {"docs/start.md": "---\nslug: firststeps\n---\n# Start\n"})
    assert repo.check() == []
    broken = repo.commit("2025-02-01", {"docs/start.md": [["firststeps", "beginning"]]})
    [finding] = repo.check()
    assert cited(finding["broken_by"]) == broken
