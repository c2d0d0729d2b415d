"""Kronecker+ in any ring: from a ring's description to its kernel, its runs and their bounds."""
