"""The ways in which a finding can fall short of a proof, each in the words that users read."""

from typing import Literal

Doubt = Literal[
    "namesake",
    "nearby",
    "indirect",
    "rival",
    "never-held",
    "partial",
    "unexplained",
    "hedged",
    "unreliable",
    "bot",
    "clock",
    "model",
    "unjudged",
]

# A model's finding and a note on changed code say so in their messages.
MEANINGS: dict[str, str] = {
    "namesake": "only its spelling ties the name to that code",
    "nearby": "the sentence may be about other code nearby",
    "indirect": "the evidence is indirect",
    "rival": "it may mean something else of the same name",
    "never-held": "no commit shows that it was ever true",
    "partial": "some of the code could not be followed",
    "unexplained": "no one change is known to have ended it",
    "hedged": "the words may be an example, an estimate or a plan",
    "unreliable": "evidence of this kind has been wrong before",
    "bot": "it follows from a new version, and bots make those",
    "clock": "only time has passed",
}
