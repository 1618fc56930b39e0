"""Write an op once, and get fast CPU and GPU kernels for it and for its gradients."""

from __future__ import annotations

import importlib as _importlib

from . import integration as _integration  # noqa: F401
from . import ops as _ops  # noqa: F401
from .runtime.functions import add_n, cast_, increment
from .runtime.strided import as_strided, as_strided_copy, as_strided_scatter, contiguous
from .spec import registry as _registry
from .spec.define import define, elementwise
from .spec.dtypes import COMPLEX, FLOATS, INTEGERS
from .spec.op import Op
from .spec.specs import ElementwiseSpec, ReductionSpec, StridedSpec

__version__ = "0.1.0"

__all__ = [
    "COMPLEX",
    "FLOATS",
    "INTEGERS",
    "ElementwiseSpec",
    "Op",
    "ReductionSpec",
    "StridedSpec",
    "add_n",
    "as_strided",
    "as_strided_copy",
    "as_strided_scatter",
    "cast_",
    "contiguous",
    "define",
    "elementwise",
    "increment",
    "optim",
]


def __getattr__(name: str) -> object:
    if name == "optim":
        return _importlib.import_module(".optim", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


_catalogue = _registry.exported()
globals().update(_catalogue)
__all__ += sorted(_catalogue)
