"""Dilithium's ring, Z_Q[X]/(X^N + 1)."""

N = 256
Q = 8380417
