"""Reads comments, docs and code as dated facts and finds the ones that the code contradicts."""

import sys

from . import old_paths

__version__ = "0.1.0"

sys.meta_path.insert(0, old_paths)
