"""What people and agents record, and how far it may be trusted."""
