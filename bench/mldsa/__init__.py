"""Benchmarks of ML-DSA on the system simulation, from a cold OTBN."""
