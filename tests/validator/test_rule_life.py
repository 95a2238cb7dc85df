"""No sentence makes a rule raise at any step of its life: read, check, bind, judge or date."""

import os
import tempfile
from pathlib import Path
from unittest import mock

from hypothesis import example, given, settings
from hypothesis import strategies as st

import stilltrue
from harness import Repo
from stilltrue.extractor.prose.lexicon import entries

PIECES = r"""
    load_config() `load_config` Cart.total :func:`size` {@link size} shop.cart.Cart src/cart.py ../x
    [a](src/cart.py#top) `make build` `make ...` `tox -e ...` `npm run @@` --dry-run SHOP_PORT
    celery DBOS Python 3.8 v2 >=2 py38 2025-01-31 Q3 2025 30 seconds 3 times :param size: @param
    Args: ...
    TODO: TODO(v2): [+celery] [>=2] LINT.ThenChange(x) defaults to Returns Raises KeyError @@
    ` " ( ) , ; - . /
""".split()
TRIGGERS = (
    "once when until we drop remove this from to is will be moved migrate still support".split()
)
words = st.sampled_from(PIECES) | st.sampled_from(TRIGGERS) | st.sampled_from(sorted(entries()))
sentences = st.lists(
    st.lists(words, min_size=1, max_size=12).map(" ".join), min_size=40, max_size=40
)
BEFORE = {
    "src/cart.py": "import celery\n\nclass Cart:\n    def total(self): pass\n\n"
    "def load_config(): pass\n",
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.8"\n'
    'dependencies = ["celery>=1"]\n',
    "Makefile": "build:\n\ttrue\n",
    "main.py": 'import os\nos.getenv("SHOP_PORT")\nparser.add_argument("--dry-run")\n',
}
AFTER = {
    "src/cart.py": False,
    "pyproject.toml": '[project]\nname = "shop"\nversion = "3.0"\nrequires-python = ">=3.12"\n',
    "Makefile": "all:\n\ttrue\n",
    "main.py": "import dbos\n",
}


def written_with(said, parameter, body):
    functions = (
        f"# {each}\ndef f{at}({parameter}):\n    r''' {each} '''\n    {body}\n"
        for at, each in enumerate(said)
    )
    return {"a.py": "import celery\n" + "".join(functions), "AGENTS.md": "\n\n".join(said) + "\n"}


@settings(max_examples=max(settings().max_examples // 10, 1))
@given(sentences)
@example(
    [
        "Run `tox -e ...` now.",
        "TODO: replace @@ with class_attribute",
        "Call load_config().",
        "See `-- a -- b`.",
    ]
)
def test_no_rule_raises(said):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        repo = Repo(Path(folder) / "repo")
        repo.commit(
            "2025-01-01", BEFORE | written_with(said, "size=30", "raise KeyError(celery.x)")
        )
        repo.commit("2025-02-01", AFTER | written_with(said, "count=3", "return [count]"))
        with mock.patch.dict(os.environ, repo.env | {"STILLTRUE_DEBUG": "1"}, clear=True):
            for base in (None, "HEAD~1"):
                result = stilltrue.check(repo.path, base=base, notes=True)
                assert result.findings and not result.notices
