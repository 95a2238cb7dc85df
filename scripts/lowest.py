"""Tests the lowest version of each dependency that we declare: python scripts/lowest.py"""

import sys
import tomllib

from environment import ROOT, prepare, run

# Every grammar, and a few tests for the other libraries.
TESTS = (
    "tests/extractor/test_languages.py",
    "tests/extractor/test_values.py",
    "tests/extractor/test_saved_files.py::test_saving_again_in_another_form_changes_nothing",
    "tests/core/test_config.py::test_settings_take_effect",
    "tests/cli/test_terminal.py::test_colour_on_a_terminal",
    "tests/cli/test_report.py::test_the_extension_picks_the_format_and_the_remote_gives_links",
)


def lowest_pins():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    if unbounded := [each for each in project["dependencies"] if ">=" not in each]:
        sys.exit(f"give a lower bound to {', '.join(unbounded)} in pyproject.toml")
    return [each.replace(">=", "==") for each in project["dependencies"]]


if __name__ == "__main__":
    pins = (*lowest_pins(), "pytest", "hypothesis")
    commands = prepare(folder=ROOT / ".venv" / "lowest", pins=pins)
    sys.exit(run(commands, "pytest", "--quiet", *(sys.argv[1:] or TESTS), cwd=ROOT))
