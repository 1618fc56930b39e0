"""Ops over lists of tensors, in one launch for each device and dtype."""
