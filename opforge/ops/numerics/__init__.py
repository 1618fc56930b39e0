"""Math functions on real and complex nodes, written in the primitives alone."""
