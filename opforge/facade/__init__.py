"""`opforge.Tensor`, tensor arrays and static programs."""
