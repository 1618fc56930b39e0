"""What torch has changed since 2.13, whose values opforge's own ops keep."""

import torch

_zero = torch.zeros((), requires_grad=True)
_favours = torch.autograd.grad(_zero.clamp(min=0), _zero)[0] == 1

OTHER_TIES = () if _favours else ("clamp", "clamp_min", "clamp_max", "fmax", "fmin")
"""The functions whose gradient on a tie is no longer that of 2.13."""
BCOMPLEX32 = getattr(torch, "bcomplex32", None)
HAS_TORCHSCRIPT = hasattr(torch.jit, "script")
