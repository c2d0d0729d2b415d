"""Key, signature and polynomial files, and how any output is saved."""
