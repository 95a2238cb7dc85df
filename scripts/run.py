"""Audits a repository, by default this checkout: python scripts/run.py [REPO] [CHECK OPTION...]"""

import sys

from environment import ROOT, prepare, run

if __name__ == "__main__":
    args = sys.argv[1:]
    repository = args.pop(0) if args and not args[0].startswith("-") else ROOT
    sys.exit(run(prepare(), "stilltrue", "-C", repository, "check", *args))
