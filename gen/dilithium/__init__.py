"""What only q = 8380417 needs."""
