"""What names mean across files, in one snapshot."""
