"""An edit may be skipped only if reading the whole file anew would give the same facts."""

import pytest

from stilltrue.memory.timeline.file_facts import read
from stilltrue.memory.timeline.idle_edits import is_idle

BODY = "".join(f"def step_{n}(x):\n    return x + {n}\n\n\n" for n in range(200))
NAMES = "".join(f"    name_{n},\n" for n in range(60))
CODE = (
    f"import os\n{BODY}from rows import (\n{NAMES})\n{BODY}import tail\nU = os.getenv('DB_URL')\n"
)
PACKAGE = '{\n"engines": {"node": ">=18"},\n"dependencies": {"pg": "^8.1.0", "h3": "1.2"}\n}\n'
CASES = {
    "a body": ("a.py", CODE, "return x + 150", "return -x", True),
    "a new import": ("a.py", CODE, "return x + 150", "import json", False),
    "one line of a long import": ("a.py", CODE, "name_40,", "other,", False),
    "a quote above an import": ("a.py", CODE, "return x + 150", '"""', False),
    "a variable": ("a.py", CODE, "DB_URL", "DB_HOST", False),
    "an object": ("a.py", CODE, "def step_90(", "app = os.App()\ndef step_90(", False),
    "a raised version": ("package.json", PACKAGE, "8.1.0", "9.0.10", True),
    "a raised floor": ("package.json", PACKAGE, ">=18", ">=20", False),
    "a digit in a name": ("package.json", PACKAGE, "h3", "h4", False),
}


@pytest.mark.parametrize(("path", "text", "old", "new", "is_skipped"), CASES.values(), ids=CASES)
def test_an_edit_is_skipped_if_it_changes_no_fact(path, text, old, new, is_skipped):
    before, source = read(path, text.encode()), text.replace(old, new, 1).encode()
    after = read(path, source)
    assert is_idle(path, before, source) == is_skipped
    old_facts, new_facts = ((each.outline(), each.imports.names) for each in (before, after))
    assert (old_facts == new_facts) == is_skipped
