"""Graph in, source text out. Pure functions: no tensors, and no I/O but reading the templates."""
