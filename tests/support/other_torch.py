"""Where the installed torch is not like 2.13, whose values opforge's own ops keep."""

import torch

_zero = torch.zeros((), requires_grad=True)
_favours = torch.autograd.grad(_zero.clamp(min=0), _zero)[0] == 1

OTHER_SLOPES = [] if _favours else ["clamp", "clamp_min", "clamp_max", "fmax", "fmin"]
"""The functions that have another gradient on a tie, or none at all."""
OTHER_SLOPES += ["nextafter"] * (torch.__version__ < "2.13")
BCOMPLEX32 = getattr(torch, "bcomplex32", None)
HAS_TORCHSCRIPT = hasattr(torch.jit, "script")
