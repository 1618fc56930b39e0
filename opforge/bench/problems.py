"""A case made concrete: its inputs, and the same work for opforge and for each library."""

from __future__ import annotations

import abc
import functools
import math
from typing import Any

import numpy as np
import torch

from ..runtime.calls import resolve
from ..runtime.strided import contiguous
from ..spec import geometry
from ..spec.define import define
from ..spec.dtypes import Kind, is_inexact, name_of
from ..spec.op import Op
from ..spec.probe import example_values, signature_for
from ..spec.registry import BUILTINS
from ..spec.signature import Arg
from ..spec.specs import FormulaSpec, ReductionSpec, StridedSpec
from . import inputs
from .arrays import Expression, numpy_dtype
from .cases import OUT, Case, NotApplicableError
from .idioms import IDIOMS
from .inputs import Draw
from .terms import Function, Term, as_tuple, function_of, record, spell_out, written_to

Subject = Op | torch.memory_format
"""What can be timed: an op, or `contiguous` to a memory format."""

_TYPICAL = 6.0
"""A built-in's domain may reach far into its tails, where torch is slow and real data is not."""


def _windows(x: Any, size: int = 16, step: int = 1) -> Any:
    return ((x.shape[0] - size) // step + 1, size), (step, 1), 0


_WINDOWS = define(StridedSpec("windows", _windows))

EXTRAS: dict[str, Subject] = {
    "contiguous": torch.contiguous_format,
    "channels_last": torch.channels_last,
    "windows": _WINDOWS,
}
"""What can be timed beside the catalogue's ops."""


def parameters_of(subject: Subject) -> tuple[str, ...]:
    if not isinstance(subject, Op):
        return ()
    options = ("dim", "keepdim") if isinstance(subject.spec, ReductionSpec) else ()
    return (*subject.spec.parameters.names, *options)


def usual_layout(subject: Subject) -> str:
    if subject is torch.contiguous_format:
        return "transposed"
    return "row" if isinstance(subject, Op) and _has_bias(subject) else "flat"


def _has_bias(op: Op) -> bool:
    parameters = op.spec.parameters
    is_tensor = "bias" in parameters.names[1:] and "bias" not in parameters.defaults
    return is_tensor and isinstance(op.spec, FormulaSpec)


class Problem(abc.ABC):
    """Each method gives a function of `tensors`, followed in the `out` mode by the outputs."""

    tensors: list[torch.Tensor]
    updated: tuple[int, ...] = ()
    """Which of the tensors a call writes over."""

    def __init__(self, case: Case) -> None:
        self.case, self.out = case, case.mode == OUT

    @abc.abstractmethod
    def ours(self, outputs: int = 0) -> Function:
        """Opforge's, given as many tensors for `out=`."""

    @abc.abstractmethod
    def in_torch(self, compiled: bool = False) -> Function:
        """Plain torch code. With `compiled`, in the form that `torch.compile` is best at."""

    @abc.abstractmethod
    def on_arrays(self, library: str) -> Function:
        """For "numpy", "numba" or "numexpr"."""

    def bytes_read(self, results: list[torch.Tensor]) -> int:
        return sum(map(inputs.footprint, self.tensors))


def problem_of(subject: Subject, case: Case, device: torch.device) -> Problem:
    if not isinstance(subject, Op):
        return _Reordering(subject, case, device)
    kind = _Formula if isinstance(subject.spec, FormulaSpec) else _Selection
    return kind(subject, case, device)


def _call_of(op: Op, leaves: list[Term], values: dict[str, Any], outputs: int) -> Function:
    """The call as a user writes it: by position where that is possible, with no defaults."""
    parameters, named = op.spec.parameters, dict(values)
    for name, default in parameters.defaults.items():
        if named.get(name, default) is default:
            named.pop(name, None)
    args = []
    for name in parameters.names[: parameters.positional]:
        if name not in named:
            break
        args.append(named.pop(name))
    outs = [Term(None) for _ in range(outputs)]
    if outs:
        named["out"] = outs[0] if outputs == 1 else Term(None, lambda *items: items, outs)
    return function_of([*leaves, *outs], Term(None, op, args, named))


class _Formula(Problem):
    """An elementwise op or a reduction."""

    def __init__(self, op: Op, case: Case, device: torch.device) -> None:
        super().__init__(case)
        assert isinstance(op.spec, FormulaSpec)
        self.op, self.spec = op, op.spec
        names = self.spec.parameters.names
        self.options = {k: v for k, v in case.arguments.items() if k not in names}
        example = dict(op.traits.examples[0]) if op.traits else {}
        example |= {k: v for k, v in case.arguments.items() if k in names}
        try:
            signature = dict(zip(names, signature_for(op, case.dtype, example), strict=True))
        except (TypeError, ValueError) as error:
            raise NotApplicableError(str(error).splitlines()[0]) from None
        self.values = example_values(op, example)
        args = {n: a for n, a in signature.items() if isinstance(a, Arg) and a.kind != Kind.NUMBER}
        full = [name for name, arg in args.items() if arg.kind is Kind.TENSOR]
        updates = getattr(self.spec, "updates", ())
        if not full:
            raise NotApplicableError("no input is left to be a tensor")
        if updates and (self.out or case.has_backward):
            raise NotApplicableError("it writes over its inputs")
        odd = "bias" if "bias" in full else ([n for n in full if n not in updates] or full)[-1]
        made = inputs.make(
            [self._draw(name, args[name].dtype) for name in full],
            case.size,
            case.layout,
            device,
            rank=2 if "dim" in self.options else 1,
            odd=full.index(odd),
            is_bias=odd == "bias" and len(full) > 1,
        )
        tensors = dict(zip(full, made, strict=True))
        for name in (name for name in args if name not in full):
            generator = torch.Generator(device).manual_seed(0)
            tensors[name] = self._draw(name, args[name].dtype)((), generator)
        self.names, self.tensors = list(tensors), list(tensors.values())
        self.updated = tuple(self.names.index(name) for name in updates if name in tensors)
        try:
            resolve(op, (), {**self.values, **tensors, **self.options})
        except (TypeError, ValueError) as error:
            raise NotApplicableError(str(error).splitlines()[0]) from None

    def _draw(self, name: str, dtype: torch.dtype) -> Draw:
        bounds = (self.spec.domain or {}).get(name)
        if self.op.traits is None or not is_inexact(dtype):
            return Draw(dtype, bounds if self.op.traits is None else None)
        if self.spec.name == "cast" and not _is_signed(self.values["dtype"]):
            return Draw(dtype, (0, _TYPICAL))  # torch leaves a cast out of range undefined
        low, high = bounds or (-math.inf, math.inf)
        if low <= -_TYPICAL and high >= _TYPICAL:
            return Draw(dtype)
        typical = max(low, -_TYPICAL), min(high, _TYPICAL)
        return Draw(dtype, typical if typical[0] < typical[1] else bounds)

    def _leaves(self) -> tuple[list[Term], dict[str, Any]]:
        leaves = [Term(x.detach()[(slice(1),) * x.dim()].clone()) for x in self.tensors]
        return leaves, self.values | dict(zip(self.names, leaves, strict=True))

    def ours(self, outputs: int = 0) -> Function:
        leaves, values = self._leaves()
        return _call_of(self.op, leaves, values | self.options, outputs)

    def _recorded(self) -> tuple[list[Term], list[Term]]:
        leaves, values = self._leaves()
        with torch.set_grad_enabled(self.case.has_backward):
            return leaves, list(as_tuple(spell_out(self.op, (), values)))

    def in_torch(self, compiled: bool = False) -> Function:
        leaves, results = self._recorded()
        if isinstance(self.spec, ReductionSpec):
            reduce = getattr(torch, self.spec.reduce)
            options = {"dim": None, **self.options} if self.out or self.options else {}
            results = [record(reduce, (result,), options) for result in results]
        outs = [Term(result.sample) for result in results] if self.out else []
        has_updated = self.op.traits is not None and self.spec.name in IDIOMS
        targets = outs or ([] if has_updated else [leaves[i] for i in self.updated])
        if compiled:  # it fuses a copy into its kernel, and refuses some uses of `out=`
            pairs = enumerate(zip(results, targets, strict=False))
            for i, (result, target) in list(pairs):
                results[i] = Term(None, "copy_", (target, result))
        else:
            results = written_to(results, targets)
        return function_of([*leaves, *outs], results if len(results) > 1 else results[0])

    def on_arrays(self, library: str) -> Function:
        leaves, results = self._recorded()
        if self.updated or len(results) > 1:
            raise NotApplicableError("it is timed on ops with one new output")
        expression = Expression(leaves, results[0])
        if not isinstance(self.spec, ReductionSpec):
            if library == "numba":
                return expression.numba(self.case.size)
            return getattr(expression, library)(self.out)
        if library != "numpy":
            raise NotApplicableError("it is timed on elementwise ops")
        formula, count = expression.numpy(out=False), len(leaves)
        reduce = functools.partial(
            getattr(np, self.spec.reduce),
            axis=self.options.get("dim"),
            keepdims=self.options.get("keepdim", False),
        )
        if self.out:
            return lambda *arrays: reduce(formula(*arrays[:count]), out=arrays[count])
        return lambda *arrays: reduce(formula(*arrays))


def _is_signed(dtype: Any) -> bool:
    return not str(dtype).removeprefix("torch.").startswith("uint")


def _numpy_copy(library: str, dtype: torch.dtype, view: Function, out: bool) -> Function:
    if library != "numpy":
        raise NotApplicableError("it is timed on elementwise ops")
    numpy_dtype(dtype)
    if out:
        return lambda x, target: np.copyto(target, view(x))
    return lambda x: view(x).copy()


class _Selection(Problem):
    """An op from a `StridedSpec`."""

    def __init__(self, op: Op, case: Case, device: torch.device) -> None:
        super().__init__(case)
        assert isinstance(op.spec, StridedSpec)
        self.op, self.spec = op, op.spec
        if case.dtype not in (op.spec.dtypes or (case.dtype,)):
            raise NotApplicableError(f"{op.spec.name} does not take {name_of(case.dtype)}")
        self.values = example_values(op) | dict(case.arguments)
        for name in (name for name in op.spec.parameters.names[1:] if name not in self.values):
            raise NotApplicableError(f"no value is known for {name!r}; pass --arg {name}=VALUE")
        self._fit(case.size, device)
        if self.view.numel > 2 * case.size:  # the size is that of the largest operand
            expansion = round(self.view.numel / case.size)
            self._fit(max(case.size // expansion, min(case.size, 4 * expansion)), device)

    def _fit(self, size: int, device: torch.device) -> None:
        """Draw the input in the lowest rank that the geometry takes."""
        names, causes = self.spec.parameters.names, []
        for rank in (1, 2, 3, 4):
            (x,) = inputs.make([Draw(self.case.dtype)], size, self.case.layout, device, rank=rank)
            values = [x, *(self.values[name] for name in names[1:])]
            try:
                shape, strides, offset = self.spec.parameters.call(self.spec.geometry, values)
                self.view = geometry.checked(shape, strides, offset, x.numel(), repr(names[0]))
            except Exception as error:
                causes.append(f"on shape {tuple(x.shape)}: {error}")
            else:
                self.tensors = [x]
                return
        raise NotApplicableError(f"the geometry fits no input; {causes[0]}")

    def ours(self, outputs: int = 0) -> Function:
        leaf = Term(None)
        values = {**self.values, self.spec.parameters.names[0]: leaf}
        return _call_of(self.op, [leaf], values, outputs)

    def in_torch(self, compiled: bool = False) -> Function:
        shape, strides, _ = self.view
        x, values, flipped = Term(None), self.values, [d for d, s in enumerate(strides) if s < 0]
        builtin = self.spec.name if self.op.traits else None
        if self.op is _WINDOWS and self.tensors[0].dim() == 1:
            view = Term(None, "unfold", (x, 0, values["size"], values["step"]))
        elif builtin == "permute_copy":
            view = Term(None, "permute", (x, values["dims"]))
        elif builtin == "flip":
            view = x
        else:
            where = shape, tuple(map(abs, strides)), self.view.bounds()[0]
            view = Term(None, "as_strided", (Term(None, "contiguous", (x,)), *where))
        if flipped:
            view = Term(None, "flip", (view, flipped))
        if self.out:
            out = Term(None)
            return function_of([x, out], Term(None, "copy_", (out, view)))
        if flipped:
            return function_of([x], Term(None, "contiguous", (view,)))
        # `contiguous` would hand back the view itself where that happens to be contiguous.
        copy = Term(None, "clone", (view,), {"memory_format": torch.contiguous_format})
        return function_of([x], copy)

    def on_arrays(self, library: str) -> Function:
        shape, strides, offset = self.view
        steps = [stride * self.case.dtype.itemsize for stride in strides]

        def view(x: Any) -> Any:
            return np.lib.stride_tricks.as_strided(x.ravel()[offset:], shape, steps)

        return _numpy_copy(library, self.case.dtype, view, self.out)

    def bytes_read(self, results: list[torch.Tensor]) -> int:
        return min(super().bytes_read(results), inputs.footprint(results[0]))


class _Reordering(Problem):
    """`contiguous`. With `out=` it is `copy_` into a tensor of that memory format."""

    def __init__(self, format: torch.memory_format, case: Case, device: torch.device) -> None:
        super().__init__(case)
        self.format, self.is_image = format, format is torch.channels_last
        rank = 4 if self.is_image else 1
        self.tensors = inputs.make([Draw(case.dtype)], case.size, case.layout, device, rank=rank)
        if self.is_image and self.tensors[0].dim() != 4:
            raise NotApplicableError("channels-last takes four dimensions")
        if self.tensors[0].is_contiguous(memory_format=format):
            raise NotApplicableError("the input has that memory format already")

    def ours(self, outputs: int = 0) -> Function:
        format, copy = self.format, BUILTINS["copy_"]
        if outputs:
            return lambda x, out: copy(out, x)
        return (lambda x: contiguous(x, format)) if self.is_image else lambda x: contiguous(x)

    def in_torch(self, compiled: bool = False) -> Function:
        if self.out:
            return lambda x, out: out.copy_(x)
        if self.is_image:
            return lambda x: x.contiguous(memory_format=torch.channels_last)
        return lambda x: x.contiguous()

    def on_arrays(self, library: str) -> Function:
        copy = _numpy_copy(library, self.case.dtype, lambda x: x, self.out)
        if self.is_image and not self.out:
            return lambda x: copy(x.transpose(0, 2, 3, 1)).transpose(0, 3, 1, 2)
        return copy
