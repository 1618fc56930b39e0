"""Training: ops over lists of tensors, optimisers and clipping."""
