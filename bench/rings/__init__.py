"""Benchmarks of the rings: each preset on OTBN, and by its own field's method on Ibex."""
