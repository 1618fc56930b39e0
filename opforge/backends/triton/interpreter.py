"""Running a call in Triton's interpreter, on CPU tensors.

Triton's own switch, TRITON_INTERPRET, holds for a whole process. Here the interpreter is only
put in place for the length of a launch, so the same process can compile as well. It also gets
the types that the compiler gets, and checks each access against the tensors' storage.

Unlike a GPU, the interpreter truncates to bfloat16, and before Triton 3.9 rounds `fma` twice. Both
are replaced here, though not for a standalone file. Every computed float32 NaN becomes the one
that NVIDIA GPUs make, and NumPy's `fmod` stands in for the vendor's. The interpreter takes larger
blocks and the portable forms of division, minimum and maximum, so the tests also interpret a GPU's
blocks, and run NVIDIA's forms in their model of PTX.
"""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import types
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import triton.language as tl
from triton.runtime import interpreter
from triton.runtime.interpreter import TensorHandle

from ...codegen.triton import source
from . import exact, modules
from .launch import Launch

_builder = interpreter.interpreter_builder
_ARITHMETIC: dict[str, Any] = {"fadd": np.add, "fsub": np.subtract, "fmul": np.multiply}
_ARITHMETIC |= {"fma": exact.fma, "precise_divf": np.divide, "precise_sqrt": np.sqrt}
_ARITHMETIC |= {"floor": np.floor, "maxnumf": np.fmax}


def _block(data: Any, dtype: Any) -> Any:
    shape = list(np.shape(data))
    handle = TensorHandle(np.atleast_1d(data), dtype)
    return tl.tensor(handle, tl.block_type(dtype, shape) if shape else dtype)


def _reduce(parts: Any, axis: int, combine: Any, keep_dims: bool = False) -> Any:
    if isinstance(parts, tl.tensor):
        return _reduce([parts], axis, combine, keep_dims)[0]
    while parts[0].handle.data.shape[axis] > 1:  # a tree, as on a GPU
        halves = [[_block(y, x.dtype) for y in np.split(x.handle.data, 2, axis)] for x in parts]
        parts = combine(*(a for a, _ in halves), *(b for _, b in halves))
        parts = [parts] if isinstance(parts, tl.tensor) else parts
    return [x if keep_dims else _block(x.handle.data.squeeze(axis), x.dtype) for x in parts]


def _sum(x: Any, axis: int, keep_dims: bool = False) -> Any:
    data = x.handle.data
    while data.shape[axis] > 1:
        data = np.add(*np.split(data, 2, axis))
    return _block(data if keep_dims else data.squeeze(axis), x.dtype)


def _max(x: Any, axis: Any = None, keep_dims: Any = False) -> Any:
    return _block(np.fmax.reduce(x.handle.data, axis, keepdims=keep_dims), x.dtype)


def _fmod(x: Any, y: Any) -> Any:
    x, y = tl.broadcast(x, y)
    return tl.tensor(TensorHandle(np.fmod(x.handle.data, y.handle.data), x.dtype), x.type)


class _Language:
    """`triton.language`, with plain functions for those of its own that are jit functions."""

    reduce, sum, max = staticmethod(_reduce), staticmethod(_sum), staticmethod(_max)

    def __getattr__(self, name: str) -> Any:
        return getattr(tl, name)


def plain_functions(names: dict[str, Any]) -> dict[str, Any]:
    """A module's names, with each jit function as the Python function that it wraps."""
    plain = {**names, "tl": _Language(), "libdevice": types.SimpleNamespace(fmod=_fmod)}
    for name, value in names.items():
        if isinstance(getattr(value, "fn", None), types.FunctionType):
            plain[name] = types.FunctionType(value.fn.__code__, plain, name)
    return plain


@functools.lru_cache(maxsize=1024)
def _function(text: str, entry: str) -> Any:
    return plain_functions(modules.load(text))[entry]


def _arithmetic(operation: Any) -> Any:
    def apply(*args: Any) -> Any:
        result = exact.with_plain_nans(operation(*(x.data for x in args)))
        return TensorHandle(result, args[0].dtype.scalar)

    return apply


def _convert(x: Any, target: Any) -> Any:
    if target.scalar == tl.bfloat16:
        return TensorHandle(exact.to_bfloat16(x.data), tl.bfloat16)
    converted = exact.with_plain_nans(_builder.cast_impl(x, target).data)
    return TensorHandle(converted, target.scalar)


def _dot(a: Any, b: Any, total: Any, *options: Any) -> Any:
    """Triton's multiplies the bits of a bfloat16. And as on a GPU, an element must not depend on
    the shape of its tile, which with NumPy's float32 products it would."""
    x, y = (
        (t.data.astype(np.uint32) << 16).view(np.float32) if t.dtype == tl.bfloat16 else t.data
        for t in (a, b)
    )
    found = x.astype(np.float64) @ y.astype(np.float64) + total.data
    return TensorHandle(found.astype(total.data.dtype), total.dtype.scalar)


def _splat(target: Any, x: Any) -> Any:
    """Triton's turns the result of comparing two scalars into their type."""
    return TensorHandle(np.full(target.shape, x.data.flat[0], x.data.dtype), x.dtype.scalar)


def _checked(access: Any, mask_at: int, spans: Sequence[tuple[int, int]]) -> Any:
    def checked(*args: Any, **kwargs: Any) -> Any:
        touched = args[0].data[args[mask_at].data]
        if touched.size:
            low, high = int(touched.min()), int(touched.max())
            if not any(start <= low and high < end for start, end in spans):
                raise IndexError("opforge: a kernel reached outside its tensors; this is a bug")
        return access(*args, **kwargs)

    return checked


@contextlib.contextmanager
def _interpreting(spans: Sequence[tuple[int, int]]) -> Iterator[None]:
    changes = {
        "options": dataclasses.replace(_builder.options, sanitize_overflow=False),
        **{f"create_{name}": _arithmetic(operation) for name, operation in _ARITHMETIC.items()},
        "create_fp_trunc": _convert,
        "create_fp_ext": _convert,
        "create_dot": _dot,
        "create_splat": _splat,
    }
    with modules.front_end, np.errstate(all="ignore"):
        scope = interpreter._patch_lang(_block)  # it only looks for `tl` among the globals
        try:
            changes["create_masked_load"] = _checked(_builder.create_masked_load, 1, spans)
            changes["create_masked_store"] = _checked(_builder.create_masked_store, 2, spans)
            for name, value in changes.items():
                scope.set_attr(_builder, name, value)
            scope.set_attr(tl.tensor, "__index__", lambda x: x.handle.data.item())
            yield
        finally:
            scope.restore()


def _argument(value: Any, kind: str) -> Any:
    if kind == "constexpr":
        return value
    dtype = tl.str_to_ty(kind, None)
    data = np.array([value], interpreter._get_np_dtype(dtype))
    return tl.tensor(TensorHandle(data, dtype), dtype)


def run(call: Launch, arguments: Sequence[Any], spans: Sequence[tuple[int, int]]) -> None:
    """Run the grid on a launch's arguments. It may touch the address ranges in `spans`."""
    function = _function(source(call.kernel), call.kernel.entry)
    pairs = zip(call.signature().items(), arguments, strict=True)
    typed = {name: _argument(value, kind) for (name, kind), value in pairs}  # as the compiler binds
    with _interpreting(spans):
        _builder.set_grid_dim(call.programs, 1, 1)
        for program in range(call.programs):
            _builder.set_grid_idx(program, 0, 0)
            function(**typed)


class InterpretedStep:
    def __init__(self, call: Launch) -> None:
        self.call = call
        source(call.kernel)  # a graph that has no Triton form is refused before anything runs

    def __call__(self, values: Sequence[Any]) -> None:
        call = self.call
        pointers = [values[slot].data_ptr() + offset for slot, offset in call.tensors]
        storages = [values[slot].untyped_storage() for slot, _ in call.tensors]
        spans = [(s.data_ptr(), s.data_ptr() + s.nbytes()) for s in storages]
        run(call, [*pointers, *call.numbers(values), *call.trailing], spans)
