"""The rule that CONTRIBUTING.md walks through works as one new file."""

import re
import sys

import harness
from casebook import Casebook, case
from packaged import ROOT, committed_copy


def test_the_example_rule_passes_the_example_case(tmp_path, monkeypatch):
    page = (ROOT / "CONTRIBUTING.md").read_text("utf-8")
    rule, example = re.findall(r"(?s)```python\n(.*?)```", page)
    package = committed_copy(tmp_path / "stilltrue").path
    (package / "validator" / "rules" / "prose" / "not_deprecated.py").write_text(rule)
    [row] = re.findall(r"(?s)```toml\n(.*?)```", page)
    catalogue = package / "validator" / "catalogue.toml"
    catalogue.write_text(catalogue.read_text().replace("[prose]\n", f"[prose]\n{row}"))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(
        harness.Repo, "run", lambda repo, *args: repo.call(sys.executable, "-m", "stilltrue", *args)
    )
    cases = {"example": eval(example, {"case": case})}
    Casebook(tmp_path, cases).verify("example")
