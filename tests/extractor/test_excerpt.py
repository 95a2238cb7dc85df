"""An excerpt must tell the same of a sentence as the whole file does."""

import pytest

from stilltrue.extractor.claim import claims_in
from stilltrue.extractor.document import Document
from stilltrue.extractor.excerpt import excerpt
from stilltrue.extractor.extract import extract
from stilltrue.extractor.language import language_of

FILES = {
    "a.py": '''import os


class Shelf(
    Base,
):
    def far(self):
        return "unrelated"

    @cached
    def near(self, size):
        """Counts the books
        on one shelf."""
        total = 0

# A remark at the margin.
        return total + size

    def farther(self):
        return "unrelated"
''',
    "a.c": """int far(void) { return unrelated; }

/* Counts the books
 * on one shelf. */
int near(int size)
{
    if (size) goto done;

    size++;
}

int farther(void) { return unrelated; }
""",
    "A.java": """class Shelf extends Base
{
  int far() { return unrelated; }

  int near(int size) {
    int total = 0;

    // Counts the books
    // on one shelf.
    for (Book each : books) {
      total++;
    }

    return total;
  }

  int farther() { return unrelated; }
}
""",
    "a.rb": """module Library
  class Shelf
    def far
      unrelated
    end

    # Counts the books
    # on one shelf.
    def near(size)
      size + 1

    end

    def farther
      unrelated
    end
  end
end
""",
}


def parsed(path, text):
    language = language_of(path)
    return Document(path, text, language, extract(language, text))


def sentences(document):
    return [each for each in claims_in(document) if each.text.startswith("Counts the")]


def told(document):
    return [(c.line, c.symbol, c.scope, document.code_in(c.scope)) for c in sentences(document)]


@pytest.mark.parametrize("path", FILES)
def test_it_keeps_the_function_with_its_owners_and_line_numbers(path):
    old = FILES[path]
    [today] = sentences(parsed(path, "\n\n" + old.replace("size", "length")))
    part = excerpt(today, path, old, language_of(path))
    assert told(part) == told(parsed(path, old))
    assert "unrelated" not in part.text


def test_it_keeps_each_place_of_a_repeated_sentence():
    old = "".join(f"def f{n}():\n    # Counts the books.\n    return {n}\n\n\n" for n in range(3))
    today = sentences(parsed("a.py", old + "X = 1\n"))[1]
    assert told(excerpt(today, "a.py", old, language_of("a.py"))) == told(parsed("a.py", old))


def test_a_cut_that_does_not_parse_is_not_trusted():
    old = 'def f():\n    # Counts the books.\n    return """\n\nSELECT 1\n"""\n'
    [today] = sentences(parsed("a.py", old + "X = 1\n"))
    assert excerpt(today, "a.py", old, language_of("a.py")) is None
