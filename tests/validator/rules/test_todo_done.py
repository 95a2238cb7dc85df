import pytest

from casebook import Casebook, case

DONE = "warning todo-done: TODO"


def python(todo, body, finds=None):
    lines = "\n    ".join([f"# TODO: {todo}", *body.split("\n")])
    return case("a.py", f"def run(job):\n    {lines}\n", finds)


CASES = {
    "words": python("flush cache", "go(job)<<<|||\ncache.flush()>>>", DONE),
    "words_were_there": python("flush cache", "cache.flush()\n<<<go|||start>>>(job)"),
    "asks_for_more": python("flush cache. Then warm it.", "go(job)<<<|||\ncache.flush()>>>"),
    "a_question": python("flush cache?", "go(job)<<<|||\ncache.flush()>>>"),
    "a_name": python("use `io.read_all()` instead", "<<<slurp|||io.read_all>>>(job)", DONE),
    "a_name_further_off": python("use read_all here", "slurp(job)\n\n<<<go|||read_all>>>(log)"),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return Casebook(tmp_path_factory.mktemp("todos"), CASES)


@pytest.mark.parametrize("name", CASES)
def test_case(book, name):
    book.verify(name)
