"""What the code of one file says: its outline, signatures and constant values."""
