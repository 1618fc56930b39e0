"""Finding arguments that an `OpSpec` takes, when no call gives them."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterator, Mapping
from typing import Any

import torch

from .. import dtypes
from ..dtypes import Kind
from ..geometry import Shape
from ..op import Op
from ..probe import NoExampleError, example_arguments, example_values
from ..signature import Arg, Signature, signature_of
from ..specs import FormulaSpec
from .tracing import AxisTrace, is_size

_USUAL: tuple[Shape, ...] = ((2, 3, 70, 16), (3, 70, 16), (70, 16), (70,), (24, 24))
_MAX_TRIALS = 40


@contextlib.contextmanager
def seeded() -> Iterator[None]:
    """Torch's generator gives the same numbers each time, and is then put back."""
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(0)
        yield


def traced(op: Op, values: Mapping[str, Any]) -> AxisTrace:
    """The trace for these arguments, which are given by name."""
    assert isinstance(op.spec, FormulaSpec)
    given = op.spec.parameters.bind(op.spec.name, (), values)
    signature = signature_of(op.spec, given)
    shapes = [
        (x,) if is_size(entry) else tuple(getattr(x, "shape", ()))
        for x, entry in zip(given, signature, strict=True)
        if isinstance(entry, Arg)
    ]
    return op.trace_axes(signature, shapes, torch.device("cpu"))


def takes(op: Op, values: Mapping[str, Any]) -> bool:
    """Whether the op accepts these arguments' shapes. It runs no kernel."""
    try:
        if op.front is None:
            traced(op, values)
        else:
            op(**{n: x.to("meta") if torch.is_tensor(x) else x for n, x in values.items()})
    except Exception:  # a formula may refuse shapes with any error of its own
        return False
    return True


def arguments(op: Op, signature: Signature) -> dict[str, Any]:
    """Those of the spec's `example` in the dtypes of `signature`, or else of the usual shapes.

    Raises NoExampleError when nothing fits.
    """
    values = example_values(op) | (example_arguments(op) or {})
    tensors = {
        name: entry
        for name, entry in zip(op.spec.parameters.names, signature, strict=True)
        if isinstance(entry, Arg) and entry.kind is not Kind.NUMBER
    }
    if example_arguments(op) is not None:
        return values | {
            n: values[n].detach().to("cpu", x.dtype, copy=True) for n, x in tensors.items()
        }
    for main in _USUAL:
        others = dict.fromkeys((main, main[-1:], *((n,) for n in main), main[-2:], main[:-3:-1]))
        picks = itertools.islice(
            itertools.product(range(len(others)), repeat=len(tensors) - 1), 7**5
        )
        for pick in sorted(picks, key=lambda p: (len(set(p) - {0}), sum(map(bool, p))))[
            :_MAX_TRIALS
        ]:
            shapes = dict(zip(tensors, (main, *([*others][k] for k in pick)), strict=True))
            with seeded():
                drawn = {
                    n: _drawn(op, n, shapes[n], x.dtype, min(main)) for n, x in tensors.items()
                }
            if takes(op, values | drawn):
                return values | drawn
    raise NoExampleError(
        f"{op.spec.name}: none of the usual shapes fits the formula; give it "
        "`example=lambda: (x, ...)` with the arguments of a call"
    )


def _drawn(op: Op, name: str, shape: Shape, dtype: torch.dtype, positions: int) -> torch.Tensor:
    domain = (getattr(op.spec, "domain", None) or {}).get(name)
    if not dtypes.is_inexact(dtype):
        low, high = domain or (0, 1 if dtype is torch.bool else positions - 1)
        return torch.randint(int(max(low, -100)), int(min(high, 100 + max(low, 0))) + 1, shape).to(
            dtype
        )
    x = torch.randn(shape, dtype=torch.complex128 if dtype.is_complex else torch.float64)
    if domain is not None and not dtype.is_complex:
        low = max(domain[0], min(domain[1], 0) - 4)
        x.uniform_(low, min(domain[1], max(low, 0) + 4))
    return x.to(dtype)


def resized(values: Mapping[str, Any], sizes: Mapping[int, int]) -> dict[str, Any]:
    """The arguments with each of `sizes` replaced, and with elements that they had before.

    Masks and indices repeat their pattern. Floats are shuffled, so that no two tiles are alike.
    """

    def changed(x: torch.Tensor) -> torch.Tensor:
        shape = [sizes.get(n, n) for n in x.shape]
        if dtypes.is_inexact(x.dtype) and shape != list(x.shape) and x.numel():
            return x.flatten()[torch.randint(x.numel(), shape)]
        for d, n in enumerate(shape):
            x = x.index_select(d, torch.arange(n) % max(x.shape[d], 1))
        return x

    with seeded():
        return {name: changed(x) if torch.is_tensor(x) else x for name, x in values.items()}
