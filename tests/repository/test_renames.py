from harness import Repo, cited
from stilltrue.repository.change import Edit
from stilltrue.repository.history.renames import moved_files

MAIL = "export function send(to, body) {\n  return transport.deliver(to, body)\n}\n"
TYPED = "export function send(to: string, body: string) {\n  return transport.deliver(to, body);\n}"
LINES = "".join(f"total_{n} = count({n})\n" for n in range(10))


def moves(went, came):
    """Here a file's text serves as its blob's id."""
    edits = [Edit("", path, text, None) for path, text in went.items()]
    return moved_files(edits + [Edit("", p, None, text) for p, text in came.items()], str.encode)


def test_a_file_is_followed_to_another_language():
    assert moves({"mail.js": MAIL}, {"mail.ts": TYPED, "b.ts": LINES}) == {"mail.ts": "mail.js"}


def test_a_file_is_followed_to_another_name_through_an_edit():
    assert moves({"sums.py": LINES}, {"totals.py": LINES + "x = 1\n"}) == {"totals.py": "sums.py"}


def test_a_name_alone_is_no_move():
    assert moves({"a/index.js": MAIL}, {"b/index.js": LINES}) == {}


def test_copies_go_to_the_nearest_path():
    went = dict.fromkeys(["app/a/__init__.py", "app/b/__init__.py"], "\n")
    came = dict.fromkeys(["src/b/__init__.py", "src/a/__init__.py"], "\n")
    assert moves(went, came) == {path: path.replace("src", "app") for path in came}


def test_a_page_is_pointed_to_a_file_that_moved_with_edits(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit(
        "2025-01-10", {"src/mail.js": MAIL, "AGENTS.md": "Mail is sent by `src/mail.js`.\n"}
    )
    repo.stage({"src/mail.js": False, "src/mail.ts": TYPED})
    [finding] = repo.check("--staged")
    assert finding["message"] == "`src/mail.js` was moved to `src/mail.ts`"


def test_an_old_fault_that_moves_with_edits_is_not_the_change_s(tmp_path):
    repo = Repo(tmp_path / "repo")
    comment = "/**\n * @param {boolean} urgent Whether to skip the queue.\n */\n"
    repo.commit("2025-01-10", {"mail.js": comment + MAIL})
    repo.stage({"mail.js": False, "mail.ts": comment.replace("{boolean} ", "") + TYPED})
    assert repo.check("--staged") == []
    assert repo.check()


def test_a_sentence_keeps_its_date_when_it_moves_between_files_that_stay(tmp_path):
    repo = Repo(tmp_path / "repo")
    comment = "# The totals below are checked by `verify_totals` every night.\n"
    files = {"sums.py": comment + LINES, "report.py": "title = 1\n"}
    written = repo.commit("2025-01-10", {**files, "checks.py": "def verify_totals():\n    pass\n"})
    repo.commit("2025-02-10", {"sums.py": LINES, "report.py": comment + "title = 1\n"})
    repo.commit("2025-03-10", {"checks.py": "limit = 1\n"})
    [finding] = repo.check()
    assert (finding["path"], cited(finding["written"])) == ("report.py", written)


def test_a_file_is_the_origin_of_two_only_where_a_split_is_asked_for():
    edits = [Edit("", "sums.py", LINES, None)]
    edits += [Edit("", f"{name}.py", None, f"{LINES}{name} = 1\n") for name in "ab"]
    assert len(moved_files(edits, str.encode)) == 1
    assert moved_files(edits, str.encode, may_split=True) == {"a.py": "sums.py", "b.py": "sums.py"}
