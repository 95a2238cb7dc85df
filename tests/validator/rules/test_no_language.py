"""What differs by language is a field of `Language`, so no rule names one."""

import ast
from pathlib import Path

import pytest

from stilltrue.extractor.language import language_of
from stilltrue.validator import rules

NAMES = (
    "python javascript typescript tsx go rust java kotlin jvm c cpp csharp ruby php shell".split()
)


def language_tests_in(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and node.attr in ("name", "kin", "family", "files"):
            if ast.unparse(node.value).endswith("language"):
                yield ast.unparse(node)
        elif isinstance(node, ast.Constant) and isinstance(text := node.value, str):
            language = text.startswith(".") and language_of(f"file{text}")
            if text in NAMES or (language and language.grammar):
                yield text


def test_no_rule_names_a_language_or_its_files():
    files = sorted(Path(rules.__file__).parent.rglob("*.py"))
    found = {file.name: list(language_tests_in(file.read_text("utf-8"))) for file in files}
    assert len(files) > 30 and {name: each for name, each in found.items() if each} == {}


@pytest.mark.parametrize(
    "code", ['path.endswith(".go")', 'kin_of(path) == "ruby"', "claim.document.language.name"]
)
def test_such_a_test_would_be_seen(code):
    assert list(language_tests_in(code))
