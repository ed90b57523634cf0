"""Holds the helpers that the tests and the benchmarks share."""
