import pytest

from casebook import version
from harness import Repo
from stilltrue.repository.repo import Repository
from stilltrue.resolver.changes.listing import changes
from stilltrue.validator.engine.session import Session

KINDS = ("command", "subcommand", "flag", "variable", "tool", "service", "port", "skill", "key")
# Each has its files, and the changes as "verb kind old new".
CASES = {
    "script": (
        {"package.json": '{"scripts": {"<<<lint|||vet>>>": "biome check"}}'},
        ["renamed command lint vet"],
    ),
    "another recipe": (
        {"Makefile": "<<<lint:\n\truff check|||docs:\n\tmkdocs build>>>\n"},
        ["removed command lint"],
    ),
    "target in an included file": (
        {"Makefile": "<<<fire:\n\ttrue|||include a.mk>>>\n", "a.mk": "<<<|||fire:\n\ttrue\n>>>"},
        ["moved command fire fire"],
    ),
    "entry of a bare list": (
        {"tox.ini": "[tox]\nenvlist = <<<style|||manual>>>\n"},
        ["replaced command style manual"],
    ),
    "described flag": (
        {"a.py": "p.add_argument('--<<<dry-run|||preview>>>', help='write nothing')\n"},
        ["renamed flag --dry-run --preview"],
    ),
    "flag that only looks alike": (
        {"a.py": "p.add_argument('--<<<loud|||fast>>>', action='store_true')\n"},
        ["replaced flag --loud --fast"],
    ),
    "variable": (
        {"a.py": "key = os.getenv('<<<LOOM_KEY|||LOOM_TOKEN>>>')\n"},
        ["renamed variable LOOM_KEY LOOM_TOKEN"],
    ),
    "variable among other edits": (
        {"a.py": "url = '<<<a|||b>>>'\nkey = os.getenv('<<<ASH_KEY|||ELM_KEY>>>')\n"},
        ["removed variable ASH_KEY"],
    ),
    "indented call": (
        {"a.go": 'package a\nfunc f() {\n<<<\tc.Flags().Bool("no-probe", false, "")\n|||>>>}\n'},
        ["removed flag --no-probe=false"],
    ),
    "default": (
        {"a.py": "size = os.getenv('BALE_SIZE', '<<<4|||8>>>')\n"},
        ["changed variable BALE_SIZE=4 BALE_SIZE=8"],
    ),
    "literal": (
        {"a.py": "a = 1\n<<<b = settings.get('bale_twine')\n|||>>>"},
        ["removed key bale_twine"],
    ),
    "subcommand": (
        {"a.py": "import click\n@main.command('<<<purge|||tidy>>>')\ndef old():\n    wipe()\n"},
        ["renamed subcommand purge tidy"],
    ),
    "formatter": (
        {"requirements.txt": "<<<black|||ruff>>>\n"},
        ["replaced tool black=Python formatter ruff=Python linter"],
    ),
    "tool that another file declares": (
        {"requirements.txt": "<<<mypy\n|||>>>rich\n", "mypy.ini": "[mypy]\n"},
        [],
    ),
}


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("declarations") / "repo")
    texts = {f"{n}/{path}": text for n, (files, _) in CASES.items() for path, text in files.items()}
    for side, day in enumerate(("2025-01-01", "2025-02-01")):
        repo.commit(day, {p: text for p in texts if (text := version(texts[p], side))})
    opened = Repository.open(repo.path)
    comparison = Session(opened, opened.at(opened.head)).comparison_at(opened.head)
    return list(changes(comparison, *KINDS))


@pytest.mark.parametrize("name", CASES)
def test_what_became_of_a_declaration(listed, name):
    def told(change):
        things = (f"{e.name}={e.value}".rstrip("=") for e in (change.old, change.new) if e)
        return " ".join((change.verb, change.old.kind, *things))

    assert [told(e) for e in listed if e.old.path.startswith(f"{name}/")] == CASES[name][1]
