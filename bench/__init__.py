"""Benchmarks. Each reports a ratio to something timed in the same run."""
