"""One rule a file. See `validator/rule.py`."""
