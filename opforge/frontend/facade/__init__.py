"""`opforge.Tensor`, and the functions that make one."""
