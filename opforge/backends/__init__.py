"""Running a loop on a device. Knows no op and no autograd."""
