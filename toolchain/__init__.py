"""Assembler and simulator adapters, builds and the system simulation."""
