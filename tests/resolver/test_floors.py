import pytest

from harness import Repo
from stilltrue.repository.repo import Repository
from stilltrue.resolver.project.floors import dependency_floor, runtime_floor
from stilltrue.resolver.project.manifest_scope import manifests_of
from stilltrue.resolver.project.own_version import own_version
from stilltrue.validator.engine.session import Session

FILES = {
    "Makefile": "test:\n\ttrue\n",
    "Cargo.toml": "[workspace.package]\nrust-version = '1.70'\nversion = '2.0.0'\n"
    "[workspace.dependencies]\nlog = '0.4.20'\n",
    "crates/heir/Cargo.toml": "[package]\nname = 'heir'\nrust-version.workspace = true\n"
    "version.workspace = true\n[dependencies]\nlog.workspace = true\n",
    "crates/own/Cargo.toml": "[package]\nname = 'own'\nversion = '0.3.0'\nrust-version = '1.56'\n",
    "crates/silent/Cargo.toml": "[package]\nname = 'silent'\n",
    "crates/broken/Cargo.toml": "[package\n",
    "py/pyproject.toml": (
        "[project]\nname = 'my-shop'\ndependencies = ['Pillow>=9', 'dask', 'rq']\n"
    ),
    "py/requirements.txt": "pillow==11.0\nrq==2.0\n",
    "py/ci/requirements/min-deps.yml": "dependencies:\n  - dask-core=2024.2\n",
    "py/src/my_shop/__init__.py": "__version__ = '3.1'\n",
    "web/package.json": '{"name": "web", "scripts": {"dev": "x"}}',
    "web/esm/package.json": '{"type": "module"}',
    "jvm/core/build.gradle.kts": "plugins { id('shared') }\n",
    "jvm/buildSrc/src/main/kotlin/shared.gradle.kts": "options.release.set(11)\n",
    "shop/package.json": """{"private": true, "engines": {"node": ">=22"},
        "workspaces": {"catalog": {"mitt": "^3.0.1"}}}""",
    "shop/pnpm-workspace.yaml": "catalog:\n  ky: 1.10\ncatalogs:\n  old:\n    ky: ^0.9\n",
    "shop/lib/package.json": """{"name": "lib", "peerDependencies": {"vue": ">=3.2"},
        "dependencies": {"ky": "catalog:", "mitt": "catalog:", "z": "npm:@a/zed@^4.1"}}""",
    "shop/app/package.json": '{"name": "app", "private": true,'
    '"dependencies": {"ky": "catalog:old"}}',
    "tool/package.json": '{"devEngines": {"runtime": [{"name": "node", "version": ">=20"}]}}',
    "crates/wide/Cargo.toml": "[package]\nname = 'wide'\n[dependencies]\n"
    "dice = {\n  package = 'rand',  # Why {.\n  version = '0.9',\n}\n",
    "jvm/gradle/libs.versions.toml": "[versions]\nb = { require = '2.1' }\n[libraries]\n"
    "a = { group = 'x.y', name = 'ant', version = { strictly = '[1.4, 2[' } }\n"
    "b = { module = 'x.y:bee', version.ref = 'b' }\n",
    "go/go.mod": "module example.com/tool\nrequire example.com/yaml/v3 v3.1.0\n",
}


@pytest.fixture(scope="module")
def view(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("floors") / "repo")
    repo.commit("2025-01-01", FILES)
    for tag in ("v1.9.0", "v1.10.0", "web@7.0.0", "nightly"):
        repo.git("tag", tag)
    repo.write({"new/pyproject.toml": "[project]\nname = 'new'\nrequires-python = '>=3.12'\n"})
    with Repository.open(str(repo.path)) as opened:
        yield Session(opened, opened.work_tree()).view


@pytest.mark.parametrize(
    ("path", "runtime", "expected"),
    [
        ("crates/own/src/lib.rs", "rust", ("1.56", True)),
        ("crates/heir/src/lib.rs", "rust", ("1.70", True)),
        ("crates/silent/src/lib.rs", "rust", ("1.70", False)),
        ("crates/broken/src/lib.rs", "rust", None),
        ("new/a.py", "python", ("3.12", True)),
        ("py/a.py", "python", None),
        ("jvm/core/A.java", "java", ("11", False)),
        ("py/A.java", "java", None),
        ("shop/lib/a.js", "node", None),
        ("shop/app/a.js", "node", ("22", False)),
        ("tool/a.js", "node", ("20", False)),
    ],
)
def test_runtime_floor(view, path, runtime, expected):
    floor = runtime_floor(view, path, runtime)
    assert (floor and (str(floor.version), floor.firm)) == expected


@pytest.mark.parametrize(
    ("path", "name", "expected"),
    [
        ("py/src/a.py", "pil", "9"),
        ("py/src/a.py", "dask", "2024.2"),
        ("py/src/a.py", "rq", "None"),
        ("crates/heir/src/lib.rs", "log", "0.4.20"),
        ("go/a.go", "yaml", "3.1.0"),
        ("py/src/a.py", "log", None),
        ("shop/lib/a.js", "ky", "1.10"),
        ("shop/app/a.js", "ky", "0.9"),
        ("shop/lib/a.js", "mitt", "3.0.1"),
        ("shop/lib/a.js", "z", "4.1"),
        ("shop/lib/a.js", "@a/zed", "4.1"),
        ("shop/lib/a.js", "peer:vue", "3.2"),
        ("shop/lib/a.js", "peer:z", None),
        ("crates/wide/src/lib.rs", "rand", "0.9"),
        ("jvm/core/A.java", "x.y:ant", "1.4"),
        ("jvm/core/A.java", "bee", "2.1"),
    ],
)
def test_dependency_floor_is_what_users_are_promised(view, path, name, expected):
    floor = dependency_floor(view, path, name)
    assert (floor and str(floor.version)) == expected


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("crates/own/src/lib.rs", "0.3.0"),
        ("crates/heir/src/lib.rs", "2.0.0"),
        ("py/tests/a.py", "3.1"),
        ("web/a.js", "7.0.0"),
        ("go/a.go", "1.10.0"),
    ],
)
def test_own_version(view, path, expected):
    assert str(own_version(view, path).version) == expected


def test_a_manifest_that_declares_no_project_does_not_hide_the_one_above(view):
    assert "web/package.json" in [each.path for each in manifests_of(view, "web/esm/a.js", "node")]
