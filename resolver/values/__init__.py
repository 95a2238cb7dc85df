"""The constants and defaults that code has."""
