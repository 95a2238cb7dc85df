import pytest

from harness import Repo

FILES = {
    "api/codes.py": """\
# LINT.IfChange(codes)
CODES = [1, 2]
# LINT.ThenChange(
#     ../web/codes.js:codes,
#     //docs/codes.md,
# )
OTHER = 1
""",
    "web/codes.js": """\
// LINT.IfChange(codes)
export const codes = [1, 2];
// LINT.ThenChange(//api/codes.py:codes)
export const other = 1;
""",
    "docs/codes.md": "Codes are 1 and 2.\n",
}
API = {"api/codes.py": [["[1, 2]", "[1, 2, 3]"]]}
WEB = {"web/codes.js": [["[1, 2]", "[1, 2, 3]"]]}
DOCS = {"docs/codes.md": "Codes are 1 to 3.\n"}
MISSED = [("api/codes.py", 3, "if-change", "error")]
UNRESOLVED = [("api/codes.py", 3, "if-change-unresolved", "warning")]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        pytest.param(API | WEB | DOCS, [], id="all change"),
        pytest.param(API | WEB, MISSED, id="a file is missed"),
        pytest.param(
            API | DOCS | {"web/codes.js": [["other = 1", "other = 2"]]},
            MISSED,
            id="the edit lies outside the label",
        ),
        pytest.param({"api/codes.py": [["OTHER = 1", "OTHER = 2"]]}, [], id="outside the block"),
        pytest.param({"api/codes.py": [["[1, 2]\n", "[1,  2]\n\n"]]}, [], id="spacing"),
        pytest.param(
            {"api/codes.py": [["2]\n", "3]\n# stilltrue: ignore only the order\n"]]},
            [],
            id="waived",
        ),
        pytest.param(
            {"b.py": "# LINT.IfChange\nx = 1\n# LINT.ThenChange(docs/codes.md)\n"}, [], id="new"
        ),
        pytest.param({"docs/codes.md": False}, UNRESOLVED, id="the file goes"),
        pytest.param(
            {"web/codes.js": [["IfChange(codes)", "IfChange(ids)"]]},
            UNRESOLVED,
            id="the label goes",
        ),
        pytest.param(
            {"b.py": "# LINT.IfChange\nx = 1\n"},
            [("b.py", 1, "if-change-unresolved", "warning")],
            id="never closed",
        ),
    ],
)
def test_tied_blocks(tmp_path, change, expected):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-01", FILES)
    repo.stage(change)
    findings = repo.check("--staged")
    assert [(f["path"], f["line"], f["rule"], f["severity"]) for f in findings] == expected
