"""The Triton back end: compiled for a GPU's tensors, and interpreted for the CPU's."""
