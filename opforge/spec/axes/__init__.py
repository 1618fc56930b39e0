"""Formulas along any dimensions: values that name their axes, and the tracer that makes them."""
