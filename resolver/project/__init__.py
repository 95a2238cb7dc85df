"""What a project declares: its floors, version, commands and places."""
