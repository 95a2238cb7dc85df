"""A machine-readable condition or tie is due, or leads nowhere."""
