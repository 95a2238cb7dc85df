"""Makes the forms of one English word comparable."""

_ENDINGS = "ations ation ating ated ates ate ing ies ied ed es e y s".split()
_SHORTEST = 3


def stem(word: str) -> str:
    """One string for `cache`, `cached` and `caching`. The word is in lower case."""
    if word.endswith("ss"):
        return word
    for ending in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST:
            return word.removesuffix(ending)
    return word


def begins_with(word: str, other: str) -> bool:
    """Whether the word is a form of the other, or what it is short for: `maximum` and `max`."""
    return word.startswith(stem(other)) if len(other) >= _SHORTEST else word == other
