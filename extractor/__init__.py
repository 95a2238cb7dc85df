"""The bytes of one file in; claims, definitions and imports out."""
