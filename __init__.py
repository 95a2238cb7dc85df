"""Reads comments, docs and code as dated facts and finds the ones that the code contradicts."""

__version__ = "0.1.0"
