"""How each sort of mention is resolved. `resolver/resolve.py` is the way in."""
