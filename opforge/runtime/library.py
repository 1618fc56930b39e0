"""A routine as a `torch.library` op: the way in whenever torch traces, transforms or watches.

`torch.library.custom_op` gives silent zeros under forward mode, so each routine gets an
Autograd kernel of its own, which works one transform level at a time. Numbers travel as 0-dim
tensors, since a float in a schema is compiled in as a constant.
"""

from __future__ import annotations

import functools
import threading
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch.autograd import forward_ad

from ..spec.dtypes import is_inexact
from ..spec.hooks import Hooks
from . import autograd, naming, torch_private
from .routines.routine import Params, Routine, Tensors

LIBRARY = torch.library.Library("opforge", "FRAGMENT")
ROUTINES: dict[Any, Routine] = {}
"""The routine behind each op in `torch.ops.opforge`."""
DEFINED: set[str] = set()
"""The names that are taken, each from just before torch is told of it."""
_ops: dict[str, Any] = {}
_op_of: weakref.WeakKeyDictionary[Routine, Any] = weakref.WeakKeyDictionary()
_lock = threading.Lock()


def flatten(params: Params) -> list[int]:
    return [n for shape in params for n in (len(shape), *shape)]


def unflatten(flat: Sequence[int]) -> Params:
    params, at = [], 0
    while at < len(flat):
        end = at + 1 + max(int(flat[at]), 0)
        params.append(tuple(flat[at + 1 : end]))
        at = end
    return tuple(params)


def as_tensor(number: Any, dtype: torch.dtype) -> torch.Tensor:
    """A number as a 0-dim tensor, in the one way that keeps a float symbolic."""
    if dtype is torch.float64:
        return torch.ones((), dtype=dtype, device="cpu") * number
    return torch.full((), number, dtype=dtype, device="cpu")


def call(routine: Routine, params: Params, inputs: Sequence[Any]) -> Tensors:
    results = Hooks.detour(routine, params, inputs)
    if results is not None:
        return results
    tensors = [
        x if isinstance(x, torch.Tensor) else as_tensor(x, source.dtype)
        for x, source in zip(inputs, routine.sources, strict=True)
    ]
    return as_tuple(op_for(routine)(*tensors, flatten(params)))


def op_for(routine: Routine) -> Any:
    """The routine's op. It takes the inputs, then `flatten(params)`."""
    op = _op_of.get(routine)
    if op is None:
        name = naming.name_of(routine)
        with _lock:
            if name not in _ops:
                _ops[name] = _register(name, routine)
                ROUTINES[_ops[name]] = routine
            op = _op_of[routine] = _ops[name]
    return op


def composite(
    name: str, inputs: str, results: int, run: Callable[..., Tensors], draws: bool = False
) -> Any:
    """An op that is made of other ops. A file keeps it whole, and torch sees through it."""
    tags = [torch.Tag.pt2_compliant_tag, *[torch.Tag.nondeterministic_seeded] * draws]
    with _lock:
        if name not in _ops:
            _ops[name] = _define(name, inputs, results, tags)
            for key in ("CompositeImplicitAutograd", "FuncTorchBatchedDecomposition"):
                LIBRARY.impl(name, lambda *args: _as_returned(run(*args)), key)
    return _ops[name]


def _define(name: str, inputs: str, results: int, tags: list[torch.Tag]) -> Any:
    DEFINED.add(name)
    LIBRARY.define(f"{name}({inputs}) -> ({', '.join(['Tensor'] * results)})", tags=tags)
    return getattr(torch.ops.opforge, name).default


def as_tuple(returned: Any) -> Tensors:
    return (returned,) if isinstance(returned, torch.Tensor) else tuple(returned)


def _as_returned(results: Sequence[torch.Tensor]) -> Any:
    return results[0] if len(results) == 1 else tuple(results)


def _register(name: str, routine: Routine) -> Any:
    inputs = "".join(f"Tensor x{i}, " for i in range(len(routine.sources)))
    tags = [torch.Tag.pt2_compliant_tag]
    if any(source.op == "number" for source in routine.sources):
        tags.append(torch.Tag.cudagraph_unsafe)  # a replay would keep the first call's numbers
    op = _define(name, f"{inputs}SymInt[] params", routine.results, tags)
    LIBRARY.impl(name, functools.partial(_run, routine), "CompositeExplicitAutograd")
    LIBRARY.impl(name, functools.partial(_record, routine, op), "Autograd", with_keyset=True)
    torch.library.register_fake(op, functools.partial(_fake, routine), lib=LIBRARY)
    torch.library.register_vmap(op, functools.partial(_vmap, routine), lib=LIBRARY)
    return op


def _run(routine: Routine, *args: Any) -> Any:
    with torch_private.profiled_as(f"opforge::{routine.name}"):
        return _as_returned(routine.run(args[:-1], unflatten(args[-1])))


def _fake(routine: Routine, *args: Any) -> Any:
    like = next(x for x, source in zip(args, routine.sources, strict=False) if source.op == "input")
    outputs = routine.outputs(args[:-1], unflatten(args[-1]))
    return _as_returned([like.new_empty_strided(s, t, dtype=dtype) for s, t, dtype in outputs])


def _vmap(routine: Routine, info: Any, in_dims: Sequence[Any], *args: Any) -> tuple[Any, Any]:
    dims = in_dims[: len(routine.sources)]
    inputs = [x if dim is None else x.movedim(dim, 0) for x, dim in zip(args, dims, strict=False)]
    results = routine.vmap(
        info.batch_size, inputs, [dim is not None for dim in dims], unflatten(args[-1])
    )
    return _as_returned(results), 0 if len(results) == 1 else (0,) * len(results)


def _record(routine: Routine, op: Any, keyset: Any, *args: Any) -> Any:
    grad, forward_grad = torch.is_grad_enabled(), torch_private.forward_grad_enabled()

    def below(inputs: Sequence[torch.Tensor]) -> Tensors:
        # `apply` turns both modes off, but the transform levels below this one still need them.
        with (
            torch.set_grad_enabled(grad),
            torch_private.set_forward_grad_enabled(forward_grad),
            torch_private.below_autograd(op, keyset) as rest,
        ):
            return as_tuple(rest(*inputs, args[-1]))

    with torch_private.single_level_functions():
        return _as_returned(OpforgeOp.apply((routine, unflatten(args[-1]), below), *args[:-1]))


class OpforgeOp(torch_private.SingleLevelFunction):  # type: ignore[misc]
    @staticmethod
    def forward(ctx: Any, how: tuple[Routine, Params, Any], *inputs: torch.Tensor) -> Tensors:
        routine, params, below = how
        record = autograd.Record.of(routine, inputs, ctx.needs_input_grad[1:])
        ctx.how = routine, params
        ctx.save_for_forward(*inputs)
        return autograd.remember(ctx, record.ticket(params, inputs, below(inputs)))

    backward = staticmethod(autograd.pull_back)

    @staticmethod
    def jvp(ctx: Any, _how: None, *tangents: torch.Tensor | None) -> tuple[Any, ...]:
        routine, params = ctx.how
        with torch_private.set_forward_grad_enabled(True):
            primals = [forward_ad.unpack_dual(x).primal for x in ctx.saved_tensors]
            found = routine.jvp(primals, params, list(tangents))
            seed = next(tangent for tangent in tangents if tangent is not None)
            return tuple(
                seed.new_zeros(out.shape, dtype=out.dtype)
                if tangent is None and is_inexact(out.dtype)
                else tangent
                for tangent, out in zip(found, routine.outputs(primals, params), strict=True)
            )
