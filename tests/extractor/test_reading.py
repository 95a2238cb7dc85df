"""The one analysis of a sentence, and the lexicon that it rests on."""

import re

import pytest

from packaged import ROOT, source_folders
from stilltrue.extractor.claim import claims_in
from stilltrue.extractor.document import Document
from stilltrue.extractor.extract import extract
from stilltrue.extractor.language import language_of
from stilltrue.extractor.prose import lexicon
from stilltrue.extractor.prose.reading import Reading
from stilltrue.extractor.prose.stance import stance

SHAPES = {
    *"url quotation marked name path flag date number version operator word mark edge".split()
}


def claims(path, text):
    language = language_of(path)
    return list(claims_in(Document(path, text, language, extract(language, text))))


def test_tokens_have_shapes_and_phrases_are_whole():
    words = Reading("As soon as `remove` or a.b() is in src/c.py at v1.2, drop --fast").words
    found = [
        (each.text, sorted(each.classes & (SHAPES | {"trigger", "discard"}))) for each in words
    ]
    assert [each for each in found if each[1] != ["word"]] == [
        ("As soon as", ["trigger"]),
        ("remove", ["marked", "word"]),
        ("a.b()", ["name"]),
        ("src/c.py", ["path"]),
        ("v1.2", ["version"]),
        (",", ["mark"]),
        ("drop", ["discard", "word"]),
        ("--fast", ["flag"]),
    ]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Calls load_rows() first.", "present"),
        ("Calls load_rows() on the old table.", "present"),
        ("TODO: call load_rows() first.", "pending"),
        ("This used to call load_rows().", "past"),
        ("The cache is used to feed load_rows().", "present"),
        ("See load_rows(), which was removed in 2.0.", "past"),
        ("We do not have a load_rows() here.", "negated"),
        ("It cannot have load_rows() unset.", "present"),
        ("Adapted from load_rows() elsewhere.", "foreign"),
        ("Suppose that load_rows() fails.", "hedged"),
    ],
)
def test_the_stance_is_that_of_the_subject_s_clause(sentence, expected):
    [claim] = claims("a.py", f"# {sentence}\npass\n")
    assert stance(claim, "load_rows") == expected


def test_each_block_is_classed():
    page = "Text.\n\n| a |\n\n```\nrun\n\u251c\u2500\u2500 src\n```\n\n## Changes\n\nOld.\n"
    blocks = [claim.sentence.block for claim in claims("a.md", page)]
    assert blocks == ["prose", "table", "example", "tree", "history", "history"]
    assert [claim.sentence.block for claim in claims("a.py", "# x = f(1)\n")] == ["disabled"]


def test_the_glance_and_the_gate_s_pattern_miss_no_entry():
    for phrase, classes in lexicon.entries().items():
        if phrase[0].isalpha():
            for name in classes:
                assert Reading(f"So {phrase.upper()} x").may_have(name), phrase
                assert re.search(lexicon.pattern(name), f"# {phrase.title()} x"), phrase


def test_code_asks_only_for_classes_that_exist():
    known = SHAPES.union(*lexicon.entries().values())
    call = (
        r"(?<!text)\.(?:is_a|has|may_have|find|previous|following)\(([^()]*)\)|words_of\(([^()]*)\)"
    )
    for file in (each for folder in source_folders() for each in (ROOT / folder).rglob("*.py")):
        source = file.read_text("utf-8")
        for found in re.finditer(call, source) if "reading" in source.lower() else ():
            names = re.findall(r'(?<!\bb)"([a-z-]{2,})"', found[0])
            assert set(names) <= known, (file.name, found[0])
