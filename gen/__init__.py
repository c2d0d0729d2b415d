"""Derivations of every constant and bound that the assembly and the C rely on."""
