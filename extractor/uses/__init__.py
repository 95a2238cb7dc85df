"""What pages and comments say of the things that a project declares."""
