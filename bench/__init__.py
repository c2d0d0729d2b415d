"""Runs of the kernels and the firmware: benchmarks, profiles and evidence."""
