"""Timing ops beside their peers. `docs/benchmarking.md` describes the method."""
