"""A sentence names something that is not there."""
