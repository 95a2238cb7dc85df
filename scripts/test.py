"""Runs the tests: python scripts/test.py [PYTEST OPTION...]"""

import sys

from environment import ROOT, prepare, run

if __name__ == "__main__":
    options = ("--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal")
    sys.exit(run(prepare("test"), "pytest", *options, *sys.argv[1:], cwd=ROOT))
