"""Reads each block and sentence once, for every rule."""
