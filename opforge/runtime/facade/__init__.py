"""`opforge.Tensor`, and the functions that make one."""

from . import shortcuts

shortcuts.install()
