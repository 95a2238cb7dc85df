"""Remakes docs/report.png from the example repository: python scripts/screenshot.py"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from environment import ROOT, prepare

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# The day is fixed, so that the ages in the picture stay the same.
TODAY = "2026-01-20"


def main():
    browser = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not browser:
        sys.exit(f"No browser was found; install one of {', '.join(BROWSERS)}.")
    command = shutil.which("stilltrue") or shutil.which("stilltrue", path=prepare())
    with tempfile.TemporaryDirectory() as scratch:
        example, page = Path(scratch, "example"), Path(scratch, "report.html")
        call(sys.executable, ROOT / "examples" / "celery_to_dbos.py", example, "--finish")
        call(command, "-C", example, "report", "--today", TODAY, "-o", page)
        # Chromium's sandbox does not start in most containers, and the page is our own.
        options = ("--headless", "--no-sandbox", "--hide-scrollbars", "--window-size=1100,1570")
        call(browser, *options, f"--screenshot={ROOT / 'docs' / 'report.png'}", page.as_uri())


def call(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stderr}")


if __name__ == "__main__":
    main()
