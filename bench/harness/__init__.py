"""Runs polystorm beside its peers. docs/benchmarks.md describes the jobs and the method."""
