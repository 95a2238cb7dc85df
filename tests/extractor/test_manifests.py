import pytest
from hypothesis import given
from hypothesis import strategies as st

from stilltrue.extractor.manifests import is_manifest, read_manifest
from stilltrue.extractor.manifests.version import lowest, parse_version
from stilltrue.extractor.manifests.version_file import is_version_file, read_release

# Each gives its own version, its floors, its dependencies and its commands.
MANIFESTS = {
    "pyproject.toml": (
        "[project]\nname = 'shop'\nversion = '1.2'\nrequires-python = '>=3.10,<4'\n"
        "dependencies = [\n  'attrs[tests]>=23.1; os_name == \"nt\"',\n  'rich',\n]\n"
        "[project.optional-dependencies]\nplot = ['matplotlib~=3.8']\ntest = ['hypothesis>=6']\n"
        "[project.scripts]\nshop = 'shop:main'\n",
        "1.2 | python 3.10 | attrs 23.1, rich, matplotlib 3.8 optional, hypothesis 6 dev | shop",
    ),
    "poetry/pyproject.toml": (
        "[tool.poetry]\nname = 'shop'\nversion = '0.3.0'\n[tool.poetry.dependencies]\n"
        "python = '^3.9'\nredis = { version = '>=4.1', optional = true }\n",
        "0.3.0 | python 3.9 | redis 4.1 optional | ",
    ),
    "setup.py": (
        "NEEDS = ['six>=1.10']\n"
        "setup(name='shop', version='2.0', python_requires='>=2.7,!=3.0.*', "
        "install_requires=NEEDS)",
        "2.0 | python 2.7 | six 1.10 | ",
    ),
    "setup.cfg": (
        "[metadata]\nname = shop\nversion = 4.1\n[options]\npython_requires = >=3.8\n"
        "install_requires =\n    # for retries\n    tenacity>=8\n",
        "4.1 | python 3.8 | tenacity 8 | ",
    ),
    "requirements.txt": (
        "-r base.txt\nflask==3.0.2  # web\ngit+https://example.com/x.git\nrq<2\n",
        " |  | flask 3.0.2, rq | ",
    ),
    "compiled/requirements.txt": ("flask==3.0.2\n    # via shop\n", " |  |  | "),
    "ci/requirements/min-deps.yml": (
        "channels:\n  - main\ndependencies:\n  - python=3.10\n  - numpy=1.24\n",
        " |  | numpy 1.24 minimum | ",
    ),
    "package.json": (
        '{"name": "shop", "version": "5.0.0-beta.1", "engines": {"node": "^18.18 || >=20"},'
        '"scripts": {"lint": "x"}, "dependencies": {"ky": "~1.2.0", "ui": "workspace:*"},'
        '"devDependencies": {"tsx": "4.x"}}',
        "5.0.0-beta.1 | node 18.18 | ky 1.2.0, ui, tsx 4.x dev | lint",
    ),
    "go.mod": (
        "module example.com/shop/v2\n\ngo 1.22.0\ntoolchain go1.24.1\n\nrequire (\n"
        "\texample.com/a v1.4.0\n\texample.com/b v0.2.1 // indirect\n)\n",
        " | go 1.22.0 | example.com/a 1.4.0, example.com/b 0.2.1 indirect | ",
    ),
    "Cargo.toml": (
        "[package]\nname = 'shop'\nversion = '0.9.1'\nrust-version = '1.70'\n"
        "[dependencies]\nlog = '0.4'\nserde = { version = '1.0.100', optional = true }\n",
        "0.9.1 | rust 1.70 | log 0.4, serde 1.0.100 optional | ",
    ),
    "pom.xml": (
        "<project><artifactId>shop</artifactId><version>3.1-SNAPSHOT</version><properties>"
        "<maven.compiler.target>1.8</maven.compiler.target><g>33.0</g></properties><dependencies>"
        "<dependency><groupId>org.x</groupId><artifactId>lib</artifactId><version>${g}</version>"
        "</dependency></dependencies></project>",
        "3.1-SNAPSHOT | java 8 | org.x:lib 33.0 | ",
    ),
    "build.gradle.kts": (
        'version = "1.4.0"\njava { sourceCompatibility = JavaVersion.VERSION_11 }\n'
        'dependencies {\n  testImplementation("org.x:check:5.9")\n}\n',
        "1.4.0 | java 11 | org.x:check 5.9 dev | ",
    ),
    "shop.gemspec": (
        "Gem::Specification.new do |s|\n  s.name = 'shop'\n  s.version = '7.1.0'\n"
        "  s.required_ruby_version = '>= 3.1'\n  s.add_dependency 'rack', '>= 2.2', '< 4'\nend\n",
        "7.1.0 | ruby 3.1 | rack 2.2 | ",
    ),
    "composer.json": (
        '{"require": {"php": "^7.4|^8.0", "psr/log": "^2 || ^3"}, "scripts": {"cs": "x"}}',
        " | php 7.4 | psr/log 2 | cs",
    ),
    "Shop.csproj": (
        "<Project><PropertyGroup><TargetFrameworks>net8.0;net6.0</TargetFrameworks>"
        "<Version>2.2.0</Version></PropertyGroup><ItemGroup>"
        '<PackageReference Include="Polly" Version="[7.2,9)" /></ItemGroup></Project>',
        "2.2.0 | dotnet 6.0 | Polly 7.2 | ",
    ),
    "CMakeLists.txt": (
        "cmake_minimum_required(VERSION 3.16)\nproject(shop VERSION 1.8.2 LANGUAGES C)\n",
        "1.8.2 | cmake 3.16 |  | ",
    ),
    "Makefile": ("CC := cc\n.PHONY: all\nall test: main.o\n\techo a: b\n", " |  |  | all, test"),
    "justfile": ("port := '80'\nserve host='a:b':\n  run\nalias s := serve\n", " |  |  | serve, s"),
    "tox.ini": ("[tox]\nenvlist = py{311,312}\n[testenv:docs]\n", " |  |  | docs, py311, py312"),
}


def summary(manifest):
    def listed(requirements):
        return ", ".join(
            f"{each.name} {each.minimum or ''} {each.group}".replace("runtime", "").strip()
            for each in requirements
        )

    return " | ".join(
        [
            str(manifest.release.version) if manifest.release else "",
            listed(manifest.floors),
            listed(manifest.dependencies),
            ", ".join(command.name for command in manifest.commands),
        ]
    )


@pytest.mark.parametrize("path", MANIFESTS)
def test_reads_what_a_manifest_declares(path):
    text, expected = MANIFESTS[path]
    manifest = read_manifest(path, text)
    assert (manifest.problem, summary(manifest)) == ("", expected)
    assert read_manifest(path, "\ufeff" + text.replace("\n", "\r\n")) == manifest


@pytest.mark.parametrize("typed", ["1.2", "1.2  # Bumped by hand.", '"1.2"', "'1.2' "])
def test_an_ini_value_as_people_type_it(typed):
    manifest = read_manifest("setup.cfg", f"[metadata]\nversion = {typed}\n")
    assert manifest.release.version.text == "1.2"


def test_gives_the_line_of_each_declaration():
    manifest = read_manifest("pyproject.toml", MANIFESTS["pyproject.toml"][0])
    assert (manifest.release.line, manifest.floors[0].line) == (3, 4)
    assert [each.line for each in manifest.dependencies] == [6, 7, 10, 11]


@pytest.mark.parametrize(
    "path", ["pyproject.toml", "setup.py", "package.json", "pom.xml", "go.mod"]
)
def test_a_broken_manifest_says_so_and_proves_nothing(path):
    manifest = read_manifest(path, "<<<<<<< HEAD\n")
    assert manifest.problem
    assert summary(manifest) == " |  |  | "


@given(st.sampled_from(sorted(MANIFESTS)), st.integers(0, 300), st.integers(0, 9), st.text())
def test_no_edit_makes_a_reader_raise(path, at, length, inserted):
    text = MANIFESTS[path][0]
    assert read_manifest(path, text[:at] + inserted + text[at + length :]).path == path


@pytest.mark.parametrize("path", ["poetry.lock", "package-lock.json", "go.sum", "Gemfile.lock"])
def test_a_lock_file_is_no_manifest(path):
    assert not is_manifest(path)


@pytest.mark.parametrize(
    ("constraint", "expected"),
    [
        (">= 1.2, < 2", "1.2"),
        ("<3,>=2.10", "2.10"),
        ("^20.19.0 || ^18.2 || >=22", "18.2"),
        ("1.2 - 2.3", "1.2"),
        ("~> 4.1", "4.1"),
        ("==1.4.*", "1.4"),
        ("[1.5,)", "1.5"),
        ("(,2.0]", "None"),
        ("<2", "None"),
        ("^1 || *", "None"),
        ("github:owner/lib#v2.0.0", "None"),
    ],
)
def test_lowest_version_of_a_range(constraint, expected):
    assert str(lowest(constraint)) == expected


def test_versions_compare_as_numbers_and_a_pre_release_comes_first():
    texts = ["3.2", "3.9.1", "3.10.0rc1", "3.10", "4.0.0-SNAPSHOT", "v4"]
    orders = [parse_version(text).order for text in texts]
    assert sorted(set(orders)) == orders
    assert not parse_version("3.8.1").leaves(parse_version("3.8"))
    assert parse_version("3.9").leaves(parse_version("3.8"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2.4.0\n", "2.4.0"),
        ("__version__ = '1.5.dev0'\n", "1.5.dev0"),
        ('package version\n\nconst (\n\tAPI_VERSION = "9.9"\n\tVersion = "3.6.0"\n)\n', "3.6.0"),
        ("VERSION = (4, 2, 0, 'alpha', 0)\nOTHER = 1\n", "4.2.0-dev"),
        (
            "#define X_VERSION_MAJOR 1\n#define X_VERSION_MINOR 48\n#define X_VERSION_PATCH 2",
            "1.48.2",
        ),
        ('#define X_VERSION "255.255.255"\n', None),
    ],
)
def test_version_files(text, expected):
    found = read_release(text)
    assert (found and str(found.version)) == expected


def test_a_file_named_for_another_tool_holds_no_version_of_ours():
    assert is_version_file("SHOP_VERSION", "shop")
    assert not is_version_file("NODE_VERSION", "shop")
    assert not is_version_file(".python-version", "shop")
