"""Tells a string that was drawn at random from a name, a path or a pattern."""

import re
from itertools import pairwise

# The letters that most often follow each letter in the words of source code.
_FOLLOWERS = """a:bcdfgiklmnprstuvwy b:aeilorsuy c:aehiklorstu d:aeilorsu e:abcdfgilmnpqrstvwxy
f:aeilortuy g:aehilnorsu h:aeiortu i:abcdefglmnoprstvxz j:e k:eis l:adeiostuy m:abeiopsu
n:acdefgiklostuv o:abcdfgiklmnprstuvw p:aeilorstuy q:u r:acdefgiklmnostuvy s:acehikloptuy
t:acehiloprsuwy u:abcdefgilmnprst v:aeio w:aehinor x:ceipt y:nps z:e"""
_USUAL = {row[0] + letter for row in _FOLLOWERS.split() for letter in row[2:]}


def is_random(text: str, fewest_pairs: int, most_usual: float = 0.55) -> bool:
    """In names about nine in ten pairs of neighbours are usual ones, and in keys about three."""
    # A capital that starts a word is no sign of chance, and nor is a number that ends one.
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})|(?<=[a-z]{3})(?=\d+(?:\b|_))", " ", text)
    runs = re.findall(r"[A-Za-z\d]+", text)
    usual = [
        _is_usual(*pair) for run in runs for pair in pairwise(run) if not "".join(pair).isdigit()
    ]
    return len(usual) >= fewest_pairs and sum(usual) < len(usual) * most_usual


def _is_usual(first: str, second: str) -> bool:
    if ord(second) - ord(first) in (0, 1):
        return True
    return (first + second).lower() in _USUAL and not (first.islower() and second.isupper())
