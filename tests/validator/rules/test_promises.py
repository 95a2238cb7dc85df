"""Each test is one change, and all the comments that it must and must not make due."""

import json

import pytest

from harness import Repo, cited


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")


def source(*comments, marker="#"):
    """Comment number n stands on line 2n - 1."""
    return "".join(f"{marker} {comment}\n\n" for comment in comments)


def found(findings):
    return [(f["path"], (f["line"] + 1) // 2, f["rule"], f["severity"]) for f in findings]


def broken_by_change(repo, before, change):
    """What the hook finds, once the audit has agreed and named both commits."""
    written = repo.commit("2025-01-01", before)
    assert repo.check() == []
    repo.stage(change)
    staged = found(repo.check("--staged"))
    broke = repo.commit("2025-02-01")
    repo.commit("2025-03-01", {"notes.txt": "later\n"})
    audited = repo.check()
    assert found(audited) == staged
    assert {(cited(f["written"]), cited(f["broken_by"])) for f in audited} == {(written, broke)}
    return staged


def package(**fields):
    return json.dumps({"name": "shop", **fields}, indent=1)


def test_a_move_to_a_runtime_may_give_a_whole_number(repo):
    comments = source(
        "A stand-in until we migrate to Java 11.", "Until we migrate to Java 17.", marker="//"
    )
    before = {"A.java": comments, "build.gradle": "sourceCompatibility = 1.8\n"}
    [due] = broken_by_change(repo, before, {"build.gradle": [["1.8", "11"]]})
    assert due[:3] == ("A.java", 1, "runtime-raised")


def test_to_upgrade_off_a_version_is_to_leave_it(repo):
    comments = source("TODO: drop the cast once we upgrade off sketch 10.3.", marker="//")
    before = {"a.js": comments, "package.json": package(dependencies={"sketch": "10.3.0"})}
    [due] = broken_by_change(repo, before, {"package.json": [["10.3", "10.4"]]})
    assert due[:3] == ("a.js", 1, "dependency-raised")


def test_runtime_floor(repo):
    comments = source(
        "TODO: use removeprefix once we drop Python 3.8.",
        "Delete this when py39 is no longer supported.",
        "TODO: use match when we drop 3.9",
        "TODO: use tomllib once we drop Python 3.10.",
        "TODO: remove this when numpy drops Python 3.8.",
        "Since Python 3.9 this is a plain dict.",
        "TODO: use zip(strict) once we require Python 3.10.",
    )
    manifest = "[project]\nname = 'shop'\nversion = '1.0'\nrequires-python = '>=3.8'\n"
    before = {"pyproject.toml": manifest, "a.py": comments, "old/a.py": comments}
    before["old/pyproject.toml"] = manifest
    assert broken_by_change(repo, before, {"pyproject.toml": [["3.8", "3.10"]]}) == [
        ("a.py", 1, "runtime-raised", "error"),
        ("a.py", 2, "runtime-raised", "error"),
        ("a.py", 3, "runtime-raised", "warning"),
        ("a.py", 7, "runtime-raised", "error"),
    ]


def test_runtime_floor_of_each_ecosystem(repo):
    manifests = {
        "a.go": ("go.mod", "module x\ngo 1.20\n", "1.20", "1.21", "Go 1.20"),
        "a.java": ("build.gradle", "sourceCompatibility = 1.8\n", "1.8", "11", "Java 1.8"),
        "a.js": ("package.json", package(engines={"node": ">=18"}), "18", "20", "Node.js v18"),
        "a.php": ("composer.json", '{"require": {"php": "^7.4"}}', "7.4", "8.0", "PHP 7"),
        "a.rb": ("a.gemspec", "s.required_ruby_version = '>= 2.7'\n", "2.7", "3.0", "Ruby 2.7"),
        "a.rs": ("Cargo.toml", "[package]\nrust-version = '1.9'\n", "1.9", "1.60", "Rust 1.56"),
    }
    before, change = {}, {}
    for path, (manifest, text, old, new, runtime) in manifests.items():
        marker = {"a.php": "<?php //", "a.rb": "#"}.get(path, "//")
        before[path] = source(f"TODO: simplify once we drop {runtime}.", marker=marker)
        before[manifest], change[manifest] = text, [[old, new]]
    assert broken_by_change(repo, before, change) == [
        (path, 1, "runtime-raised", "error") for path in manifests
    ]


def test_an_old_promise_never_blocks_a_later_change(repo):
    manifest = "[project]\nname = 'shop'\nrequires-python = '>=3.9'\n"
    comment = source("TODO: use removeprefix once we drop Python 3.8.")
    repo.commit("2025-01-01", {"pyproject.toml": manifest, "a.py": comment + "x = 1\n"})
    repo.stage({"pyproject.toml": [["3.9", "3.10"]], "a.py": False, "b.py": comment + "x = 2\n"})
    assert repo.check("--staged") == []


def test_dependency_floor(repo):
    comments = source(
        "Workaround; remove this when we require Twisted 22.4.",
        "TODO: delete once we drop support for twisted<24",
        "TODO: simplify after PyYAML is bumped to 6",
        "This hook will be removed in Twisted 22.1.",
    )
    before = {"requirements.txt": "Twisted>=21.2\nPyYAML>=5.1\n", "a.py": comments}
    change = {"requirements.txt": [["21.2", "23.8"], ["5.1", "6.0"]]}
    assert broken_by_change(repo, before, change) == [
        ("a.py", 1, "dependency-raised", "warning"),
        ("a.py", 3, "dependency-raised", "warning"),
    ]


def test_a_library_may_support_more_than_it_is_developed_with(repo):
    comments = source("TODO: delete once we drop Rack 2.", "TODO: delete once we require Rack 3.")
    spec = "Gem::Specification.new do |s|\n  s.name = 'shop'\nend\n"
    before = {"shop.gemspec": spec, "Gemfile": "gemspec\ngem 'rack', '~> 2.2'\n", "a.rb": comments}
    assert broken_by_change(repo, before, {"Gemfile": [["2.2", "3.1"]]}) == [
        ("a.rb", 2, "dependency-raised", "warning")
    ]


def test_own_release(repo):
    comments = source(
        "TODO(v3): return an error",
        "Deprecated, and will be removed in Shop 3.0.",
        "TODO: drop this alias in the next major release",
        "TODO: remove in v4",
        "TODO: remove the framing in v1",
        "Deprecated in Kafka 2.8, and will be removed in 3.0.",
        marker="//",
    )
    before = {"go.mod": "module example.com/shop\n", "a.go": comments, "VERSION": "2.9.0\n"}
    assert broken_by_change(repo, before, {"VERSION": "3.0.0\n"}) == [
        ("a.go", number, "release-reached", "warning") for number in (1, 2)
    ]


def test_a_pre_release_is_not_the_release(repo):
    comment = source("TODO: remove in v3", marker="//")
    repo.commit("2025-01-01", {"package.json": package(version="2.0.0"), "a.js": comment})
    repo.commit("2025-01-02", {"package.json": package(version="3.0.0-rc.1")})
    assert repo.check() == []
    repo.stage({"package.json": package(version="3.0.0")})
    assert found(repo.check("--staged")) == [("a.js", 1, "release-reached", "warning")]


def test_a_promise_written_on_a_branch_that_was_merged_after_the_release(repo):
    repo.commit("2025-01-01", {"VERSION": "1.0.0\n"})
    repo.git("switch", "-qc", "topic")
    written = repo.commit("2025-01-02", {"a.py": source("TODO: remove this in 1.1")})
    repo.git("switch", "-q", "main")
    repo.commit("2025-01-03", {"VERSION": "1.1.0\n"})
    repo.git("merge", "-q", "--no-edit", "topic")
    assert [(f["rule"], cited(f["written"])) for f in repo.check()] == [
        ("release-reached", written)
    ]


def test_tags_give_the_version_when_no_file_does(repo):
    repo.commit("2025-01-01", {"a.py": source("TODO: remove this in v2.0")})
    repo.git("tag", "v1.8.0")
    repo.commit("2025-01-02", {"notes.txt": "later\n"})
    assert repo.check() == []
    repo.git("tag", "v2.0.0")
    assert found(repo.check()) == [("a.py", 1, "release-reached", "warning")]


def test_names_that_appear_and_go(repo):
    comments = source(
        "TODO: call parse_span() here once it exists.",
        "TODO: use Cart.net_total when Cart.net_total is added",
        "TODO: simplify once we get rid of OldCart.",
        "TODO: remove this once we stop using arrow",
        "TODO: use it when Order.net_total is added",
        "TODO: simplify once `other_lib_thing` is removed.",
    )
    before = {
        "a.py": comments,
        "cart.py": "class Cart:\n    pass\n\nclass Order:\n    pass\n\nclass OldCart:\n    pass\n",
        "requirements.txt": "arrow\nrich\n",
    }
    change = {
        "cart.py": [
            ["class Cart:\n", "class Cart:\n    net_total = 0\n"],
            ["class OldCart:", "def parse_span():"],
        ],
        "requirements.txt": "rich\n",
    }
    assert broken_by_change(repo, before, change) == [
        ("a.py", number, "awaited-name" if number < 3 else "migration-done", "warning")
        for number in (1, 2, 3, 4)
    ]


def test_markers(repo):
    met = [
        "TODO [>=2]: rename",
        "TODO [+ky]: fetch with it",
        "TODO (@kim) [-lodash]: delete",
        "FIXME [2999-01-01, zod@>=3.2]: infer",
        "TODO [engine:node@>=20]: use the built-in",
        "TODO: zod:3.1 infer",
        "DEBT [>1]: rename",
    ]
    pending = [
        "TODO [>2]: rename",
        "TODO [+got]: fetch",
        "TODO [-zod]: delete",
        "TODO [zod@>=4]: x",
    ]
    before = {
        "stilltrue.toml": "keywords = ['DEBT']\n",
        "a.js": source(*met, *pending, marker="//"),
        "package.json": package(
            version="1.9.0", engines={"node": ">=18"}, dependencies={"lodash": "^4", "zod": "^3.0"}
        ),
    }
    after = package(
        version="2.1.0", engines={"node": ">=20"}, dependencies={"ky": "^1", "zod": "^3.2"}
    )
    assert broken_by_change(repo, before, {"package.json": after}) == [
        ("a.js", number, "marker-met", "error") for number in range(1, len(met) + 1)
    ]


def test_a_marker_that_cannot_be_resolved_says_why(repo):
    reasons = {
        "TODO [zodd@>=4]: infer": "no manifest declares zodd",
        "TODO [ky@>=2]: retry": "gives ky no minimum",
        "TODO [engine:node@>=20]: x": "no manifest declares a minimum Node",
        "TODO [>=2]: rename": "gives the project's version",
        "TODO [2025-13-45]: x": "is not a date",
        "TODO [ky@2]: x": "needs >= or >",
        "TODO(on: issue_close('a', 'b', '1'), to: 'kim')": "cannot answer issue_close()",
    }
    files = {
        "a.js": source(*reasons, marker="//"),
        "package.json": package(dependencies={"ky": "*"}),
    }
    repo.commit("2025-01-01", files)
    findings = repo.check()
    assert {(f["rule"], f["severity"]) for f in findings} == {("marker-unresolved", "warning")}
    for finding, reason in zip(findings, reasons.values(), strict=True):
        assert reason in finding["message"]


def test_dates_warn_in_an_audit_and_no_change_is_blamed(repo):
    comments = source(
        "TODO: remove this banner after 2025-03-01.",
        "TODO [2025-03-01]: remove",
        "TODO: 2025-03-01 remove",
        "TODO(on: date('2025-03-01'), to: 'kim')",
        "TODO(2025-03-01): remove",
        "TODO(2025-01-01): this is slow",
        "TODO: 2025-01-01 kim: this is slow",
        "TODO: on 2024-06-09 the mirror failed, so remove it from the list",
        "TODO [2025-09-01]: remove",
        "TODO [9999-12-31]: remove",
    )
    repo.commit("2025-01-01", {"a.py": comments + "x = 1\n"})
    repo.commit("2025-01-02", {"notes.txt": "later\n"})
    assert repo.check("--today", "2025-02-28") == []
    findings = repo.check("--today", "2025-04-01")
    assert found(findings) == [("a.py", number, "date-passed", "warning") for number in range(1, 6)]
    assert [finding["broken_by"] for finding in findings] == [None] * 5
    repo.stage({"a.py": comments.replace("\n\n", "\nx = 2\n")})
    assert repo.check("--staged", "--today", "2025-04-01") == []
