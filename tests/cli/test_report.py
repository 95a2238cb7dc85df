import pytest

from samples import FILES, RENAME


@pytest.fixture
def stale(breakable):
    breakable.commit("2025-01-02", {"web/views.py": FILES["server.py"] + "VIEWS = []\n"})
    breakable.broke, _ = breakable.commit("2025-01-03", RENAME)
    return breakable


@pytest.mark.parametrize(("name", "start"), [("r.HTML", "<!doctype"), ("new/r.md", "#")])
def test_the_extension_picks_the_format_and_the_remote_gives_links(stale, name, start):
    stale.git("remote", "add", "origin", "https://me:secret@github.com/acme/shop.git")
    assert stale.run("report", "-o", name).returncode == 0
    page = (stale.path / name).read_text("utf-8")
    assert page.lower().startswith(start) and "secret" not in page
    assert f"https://github.com/acme/shop/commit/{stale.broke}" in page


def test_a_split_audit_joins_into_the_report_of_the_whole(stale, tmp_path):
    files = [tmp_path / "a.json", tmp_path / "b.json"]
    for file, paths in zip(files, (["web"], list(FILES)), strict=True):
        file.write_text(stale.run("check", *paths, "--notes", "--format", "json").stdout)
    whole = stale.run("report").stdout
    assert "2 sentences have gone stale" in whole
    assert stale.run("report", "--from", *map(str, files)).stdout == whole
    outside = stale.run("-C", str(tmp_path), "report", "--from", "a.json", "b.json")
    assert "2 sentences have gone stale" in outside.stdout


def test_a_report_of_one_change(stale):
    assert "This change makes 2 sentences stale" in stale.run("report", "--base", "HEAD~1").stdout
    assert "Nothing stale" in stale.run("report", "--rev", "HEAD~1").stdout


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["-o", "r.pdf"], ".html or .md"),
        (["--from"], "a.json"),
        (["--from", "absent.json"], "absent.json"),
        (["--from", "server.py"], "not a saved result"),
        (["-o", "server.py/r.md"], "cannot write"),
    ],
)
def test_bad_input(stale, args, cause):
    done = stale.run("report", *args)
    assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1
