"""A small repository with one breakable comment, and findings to render."""

from dataclasses import replace

from stilltrue.core.citation import Citation
from stilltrue.core.finding import Evidence, Finding, Result, Skipped, Waiver

FILES = {
    "config.py": "def load_config(path):\n    return {}\n",
    "server.py": "import os\n\n# Validated by load_config().\nSETTINGS = {}\n",
}
RENAME = {"config.py": [["load_config", "read_settings"]]}
REPAIR = {"server.py": RENAME["config.py"]}
FOUND = [("server.py", 3, "error")]

WRITTEN = Citation("a1" * 20, "2025-10-26", "Schedule both pipelines")
BROKEN = Citation("b2" * 20, "2025-11-02", "Move answer extraction to DBOS")
FINDING = Finding(
    fact="9f2c",
    rule="migration-done",
    severity="error",
    path="jobs.py",
    line=9,
    end_line=9,
    message="this comment waits for a migration that has happened",
    written=WRITTEN,
    broken_by=BROKEN,
    evidence=(Evidence("threads/extraction.py", 4, "it no longer uses celery", "@DBOS.step()"),),
    excerpt=("    # Runs as one step until we move this from Celery to DBOS.",),
    subject="celery",
    confidence="proven",
)

# Text that means something to a browser, to Markdown, to a terminal or to a CI runner.
MARKUP = (
    "</script><img src=x onerror=\"document.title='ran'\"> [link](https://example.com) @team "
    "``` | \x1b[31m\r\n::error::injected ##[error]injected %0A \u202e {0} \udcff"
)


def findings(count, **changes):
    def own(n):
        """Each is a cause of its own."""
        message = f"{FINDING.message} ({n})"
        return {"fact": f"{n:x}", "path": f"pkg{n % 7}/file{n}.py", "message": message}

    return tuple(replace(FINDING, **own(n) | changes) for n in range(count))


def result_full_of_markup():
    citation = replace(BROKEN, subject=MARKUP)
    finding = replace(
        FINDING,
        path=f"::warning::{MARKUP}",
        message=MARKUP,
        broken_by=citation,
        evidence=(Evidence(MARKUP, 4, MARKUP, MARKUP),),
        excerpt=(MARKUP, "```", "::error::injected"),
        subject="img",
        help=MARKUP,
    )
    return Result(
        findings=(finding,),
        skipped=(Skipped(MARKUP, MARKUP),),
        waivers=(Waiver("ignore", MARKUP, 1, MARKUP),),
        notices=(MARKUP,),
        commit=BROKEN.commit,
    )


def places(findings):
    return [(each["path"], each["line"], each["severity"]) for each in findings]
