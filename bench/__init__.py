"""The benchmarks, and their report."""
