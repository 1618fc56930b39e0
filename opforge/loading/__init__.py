"""Ops from outside the package: spec files, and element functions in C and C++."""
