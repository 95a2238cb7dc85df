"""Which file used what, from when to when."""
