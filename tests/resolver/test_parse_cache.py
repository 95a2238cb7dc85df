from harness import Repo
from stilltrue.extractor.claim import claims_in
from stilltrue.repository.repo import Repository
from stilltrue.validator.engine.session import Session


def test_a_document_in_use_survives_the_reading_of_many_others(tmp_path):
    filler = f'TEXT = "{"x" * 200_000}"\n'
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-01", {f"m{n}.py": f"# Part {n} of it.\n{filler}" for n in range(20)})
    with Repository.open(str(repo.path)) as opened:
        view = Session(opened, opened.at(opened.head)).view
        claims = list(claims_in(view.document("m0.py")))
        for n in range(1, 20):
            view.document(f"m{n}.py")
        assert list(claims_in(view.document("m0.py"))) == claims
