"""What a change did to names, files and dependencies."""
