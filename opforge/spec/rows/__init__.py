"""Tracing a formula that knows its tensors' shapes and works along their last dimension."""
