"""Any text can be extracted, and read by every rule and manifest parser."""

import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from stilltrue.core.errors import UnreadableError
from stilltrue.core.text import decode
from stilltrue.extractor.claim import claims_in
from stilltrue.extractor.document import Document
from stilltrue.extractor.extract import extract
from stilltrue.extractor.language import language_of
from stilltrue.extractor.manifests import is_manifest, read_manifest
from stilltrue.extractor.manifests.version import lowest, parse_version
from stilltrue.repository.history.sentences import wording_of
from stilltrue.validator.rule import Rule, all_rules

FILES = "a.py a.js a.ts a.tsx a.go a.rs a.c a.cpp a.cs a.java a.kt a.php a.rb a.sh a.proto"
FILES = f"{FILES} a.vue a.sql a.tf a.yml a.toml Makefile Dockerfile a.md a.rst"
SYNTAX = r"""
    # // /// //! /* /** */ * ''' " ' ` ``` `` ~~~ <!-- --> <?php =begin =end .. :: >>> <<EOF EOF
    ( ) { } [ ] < > = => -> : ; , . @ $ \ | - + ! ? % & / def class function fn func type struct
    <script> </script> ---
    import from use require const let impl package module end #include #define return raise a b_c
"""
WORDS = """
    TODO TODO: FIXME( remove once when after until we drop migrate move from to Celery Python Node
    3.7 v1.2.3 >= >=2 [>=2] [+pkg] [pkg@>=5.1] [engine:node@>=18] 2026-01-01 2026-13-45 9999-99 Q3
    March 31st 2025 0 1e999 10_000 0x 5s 30 seconds MiB defaults default is at most load_config()
    `a.b` a/b.py [x](y.md#z) {@link :func:` :param @param @throws Args: Returns: Raises: --flag
    make npm run LINT.IfChange( LINT.ThenChange( stilltrue: ignore (on: date(' http://a.b/c ² ٣ İ
"""
SPACES = ["", " ", " ", " ", "\n", "\n", "\n    ", "\t", "\r", "\f", "\u2028", "\x85"]
# A NUL makes a file binary, so no text holds one.
_CHARACTERS = st.characters(codec="utf-8", min_codepoint=1)


def mixed(pieces, spaces=SPACES):
    piece = st.sampled_from(pieces) | st.sampled_from(pieces) | _CHARACTERS
    pairs = st.lists(st.tuples(piece, st.sampled_from(spaces)), min_size=1, max_size=40)
    return pairs.map(lambda pairs: "".join(map("".join, pairs)))


def document_of(path, text):
    language = language_of(path)
    return Document(path, text, language, extract(language, text))


def read_by_every_rule(claim):
    rules = [
        rule
        for rule in all_rules()
        if isinstance(rule, Rule) and rule.can_read(claim.in_page, claim.role)
    ]
    return [statement for rule in rules for statement in rule.read(claim)]


@given(st.binary(max_size=200))
def test_any_bytes_are_text_or_named_unreadable(data):
    try:
        text = decode(data)
    except UnreadableError as error:
        assert "binary" in str(error) or "LFS" in str(error)
    else:
        assert "\r" not in text and text.encode().decode() == text


@given(st.text(_CHARACTERS))
@example('open(path, encoding="gbk")  # écrit')
@example("`.get_broker")
def test_utf_8_is_never_taken_for_another_encoding(text):
    text = text.replace("\r", "").lstrip("\ufeff")
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16-le", "utf-32-be"])
def test_accents_survive(encoding):
    assert decode("# Müller écrit “€”.".encode(encoding)) == "# Müller écrit “€”."


@pytest.mark.parametrize("path", FILES.split())
@given(text=mixed((SYNTAX + WORDS).split()))
def test_spans_lie_in_the_file(path, text):
    text = re.sub(r"\r\n?", "\n", text)
    document = document_of(path, text)
    lines = text.count("\n") + 1
    assert len(document.code) == len(document.bare_code) == lines
    for definition in document.definitions:
        assert 1 <= definition.first <= definition.line <= lines
        assert definition.first <= definition.last <= lines
    assert all(1 <= each.line <= lines for each in document.imports)
    for claim in claims_in(document):
        assert 1 <= claim.comment.line <= claim.line <= claim.end_line <= lines
        assert claim.scope.last <= lines
        read_by_every_rule(claim)


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("a.py", "# {}\nLIMIT = 30\n"),
        ("a.py", "def load(a, b=30):\n    r''' {} '''\n"),
        ("a.js", "/** {} */\nfunction load(a, b = 30) {{}}\n"),
        ("README.md", "{}\n"),
    ],
)
@given(sentence=mixed(WORDS.split(), ["", " ", " ", " "]))
@example(sentence="Retries S\u0130X times, or \u017feven.")
def test_a_sentence_is_found_again_by_its_wording(path, form, sentence):
    text = form.format(sentence.replace("\r", " "))
    for claim in claims_in(document_of(path, text)):
        assert claim.wording in wording_of(text.encode())
        read_by_every_rule(claim)


MANIFESTS = {
    "pyproject.toml": (
        '[project]\nname = "a"\nversion = "1.2"\nrequires-python = ">=3.9"\n'
        'dependencies = ["b>=2"]\noptional-dependencies = {c = ["d"]}\nscripts = {a = "a:b"}\n'
        '[tool.poetry.dependencies]\npython = "^3.9"\ne = {version = "1"}\n'
    ),
    "setup.py": 'setup(name="a", version="1.2", python_requires=">=3.9", install_requires=["b"])\n',
    "setup.cfg": "[metadata]\nversion = 1.2\n[options]\ninstall_requires =\n  b>=2\n",
    "requirements.txt": "-r base.txt\nb[c]>=2,<3 ; python_version < '3.9'  # why\n",
    "environment.yml": "dependencies:\n  - python=3.9\n  - pip:\n    - b>=2\n",
    "package.json": (
        '{"name": "a", "version": "1.2.0", "engines": {"node": ">=18"},\n'
        '"dependencies": {"b": "^2.0.0"}, "scripts": {"build": "x"}, "bin": {"a": "a.js"}}\n'
    ),
    "composer.json": '{"require": {"php": ">=8.1", "a/b": "^2"}, "scripts": {"test": "x"}}\n',
    "go.mod": "module a\n\ngo 1.21\n\nrequire (\n\ta.b/c v1.2.0 // indirect\n)\n",
    "Cargo.toml": '[package]\nrust-version = "1.70"\n[dependencies]\nb = {version = "2"}\n',
    "pom.xml": (
        "<project><version>${v}</version><properties><v>1.2</v></properties><dependencies>\n"
        "<dependency><artifactId>b</artifactId><version>2</version></dependency>\n"
        "</dependencies></project>\n"
    ),
    "build.gradle": "sourceCompatibility = 1.8\ndependencies { implementation 'a:b:2.0' }\n",
    "libs.versions.toml": (
        '[versions]\nv = "2"\n[libraries]\nb = {module = "a:b", version.ref = "v"}\n'
    ),
    "a.gemspec": "s.required_ruby_version = '>= 3.0'\ns.add_dependency 'b', '~> 2.0'\n",
    "a.csproj": '<Project><PackageReference Include="B" Version="[2.0,)" /></Project>\n',
    "CMakeLists.txt": "project(a VERSION 1.2)\nset(CMAKE_C_STANDARD 11)\n",
    "Makefile": "A = b\ninclude c.mk\nbuild $(A): d\n\tcc\n",
    "justfile": "alias b := build\nbuild target='a':\n  cc\n",
    "tox.ini": "[tox]\nenvlist = py{39,310}, lint\n[testenv:docs]\ndeps = b>=2\n",
}
VALUES = [
    "",
    '""',
    '"x"',
    "1",
    "1.5",
    "true",
    "null",
    "[]",
    "[1]",
    "[[]]",
    "{}",
    "[{}]",
    "9" * 5000,
]
VALUES += ["\n", "\0", "(", "{", "}", '"', "=", "%", "${v}", "2020-01-01", "²", "<a>", "\\"]


@pytest.mark.parametrize("path", MANIFESTS)
@given(data=st.data())
def test_a_damaged_manifest_is_read_or_says_why_not(path, data):
    assert is_manifest(path) and not read_manifest(path, MANIFESTS[path]).problem
    text = MANIFESTS[path]
    for _ in range(data.draw(st.integers(1, 3))):
        parts = data.draw(st.sampled_from([r'"[^"]*"|[\w.]+|\W', r"\[[^][]*]|\{[^{}]*}|\n"]))
        spans = [match.span() for match in re.finditer(parts, text)] or [(0, 0)]
        start, end = data.draw(st.sampled_from(spans))
        text = text[:start] + data.draw(st.sampled_from(VALUES)) + text[end:]
    manifest = read_manifest(path, text)
    for entry in (*manifest.floors, *manifest.dependencies, *manifest.commands):
        assert isinstance(entry.name, str) and 1 <= entry.line <= text.count("\n") + 1


releases = st.lists(st.integers(0, 40), min_size=1, max_size=3).map(tuple)


@given(releases, st.sampled_from([">={}", "^{}", "~> {}", "=={}", "[{},)", ">= {}, <99", "v{}"]))
def test_every_notation_gives_its_lower_bound(release, notation):
    assert lowest(notation.format(".".join(map(str, release)))).release == release


@given(mixed([*"<>=!~^|,.*-+[]()v²٣", "1", "10", "rc1", "x", "9" * 5000], ["", "", " "]))
def test_any_text_is_a_version_that_reaches_itself_or_none(text):
    for version in filter(None, (parse_version(text), lowest(text))):
        assert version.reaches(version) and not version.leaves(version)
