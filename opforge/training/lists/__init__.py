"""Ops over lists of tensors, in one launch for each device and dtype.

On the CPU the threads share the items' elements evenly. On a GPU the kernel reads a table of
addresses and lengths, which is copied there without a wait, and kept for good if a CUDA graph
captures it.
"""
