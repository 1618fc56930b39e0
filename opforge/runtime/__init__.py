"""A call of an op: resolving it, recording it for autograd, and running its routine."""
