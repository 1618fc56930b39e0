"""Write an op once, and get fast CPU and GPU kernels for it and for its gradients."""

from __future__ import annotations

import gc as _gc
import importlib as _importlib

# The objects made here would set off a full collection of all that torch has just made, which
# takes as long as the rest of this import.
_was_collecting = _gc.isenabled()
_gc.disable()
try:
    from . import installation as _installation
    from . import ops as _ops  # noqa: F401
    from . import pickles as _pickles
    from .facade.arrays import (
        TensorArray,
        add_n_array,
        array_length,
        array_read,
        array_write,
        create_array,
        create_array_like,
    )
    from .facade.creation import full, full_like, ones, ones_like, tensor, zeros, zeros_like
    from .facade.functions import add_n, cast_, increment
    from .facade.programs.program import Placeholder, Program, capture
    from .facade.tensor import Tensor
    from .fusion.modules import fuse
    from .loading.extern import extern
    from .loading.loader import load
    from .runtime.strided import as_strided, as_strided_copy, as_strided_scatter, contiguous
    from .spec import registry as _registry
    from .spec.define import define, elementwise, op, reduction, rowwise
    from .spec.dtypes import COMPLEX, FLOATS, INTEGERS
    from .spec.op import Op
    from .spec.specs import ElementwiseSpec, OpSpec, ReductionSpec, RowSpec, StridedSpec
    from .training.lists.clipping import clip_grad_norm_

    _installation.install()
finally:
    if _was_collecting:
        _gc.enable()

__version__ = "0.3.0"

__all__ = [
    "COMPLEX",
    "FLOATS",
    "INTEGERS",
    "ElementwiseSpec",
    "Op",
    "OpSpec",
    "Placeholder",
    "Program",
    "ReductionSpec",
    "RowSpec",
    "StridedSpec",
    "Tensor",
    "TensorArray",
    "add_n",
    "add_n_array",
    "array_length",
    "array_read",
    "array_write",
    "as_strided",
    "as_strided_copy",
    "as_strided_scatter",
    "benchmark",
    "capture",
    "cast_",
    "check",
    "clip_grad_norm_",
    "contiguous",
    "create_array",
    "create_array_like",
    "define",
    "elementwise",
    "explain",
    "extern",
    "full",
    "full_like",
    "fuse",
    "increment",
    "load",
    "ones",
    "ones_like",
    "op",
    "optim",
    "reduction",
    "rowwise",
    "tensor",
    "zeros",
    "zeros_like",
]


_LAZY = {"benchmark": ".bench.api", "check": ".verify.check", "explain": ".export.explain"}
"""Functions whose modules are imported at their first use."""


def __getattr__(name: str) -> object:
    if name in _LAZY:
        function = getattr(_importlib.import_module(_LAZY[name], __name__), name)
        function.__module__ = __name__  # the name that pickles hold
        return function
    if name == "optim":
        return _importlib.import_module(".optim", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


_catalogue = _registry.exported()
globals().update(_catalogue)
_pickles.pin({name: globals()[name] for name in __all__ if name not in ("optim", *_LAZY)})
__all__ += sorted(_catalogue)
