"""Problems made of an op with a formula."""

from __future__ import annotations

import functools
import math
from typing import Any

import numpy as np
import torch

from ...runtime.resolve import resolve
from ...spec.dtypes import Kind, is_inexact
from ...spec.op import Op
from ...spec.probe import example_values, signature_for
from ...spec.signature import Arg
from ...spec.specs import FormulaSpec, ReductionSpec
from . import inputs
from .arrays import Expression
from .cases import Case, NotApplicableError
from .idioms import IDIOMS
from .inputs import Draw
from .problem import Problem, call_of
from .terms import Function, Term, as_tuple, function_of, record, spell_out, written_to

_TYPICAL = 6.0
"""A built-in's domain may reach far into its tails, where torch is slow and real data is not."""


class Formula(Problem):
    """An elementwise op, a reduction, or a row op of a user's."""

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
        draws = [self._draw(name, args[name].dtype) for name in full]
        self.reads_shapes = op.needs_shapes(tuple(signature.values()))
        if case.along_rows and case.shape:
            generator = torch.Generator(device).manual_seed(0)
            made = [inputs.rows(draws[0], case.shape, case.layout, generator)]
            made += [draw(case.shape[-1:], generator) for draw in draws[1:]]
        else:
            made = inputs.make(
                draws,
                case.shape or case.size,
                case.layout,
                device,
                rank=2 if "dim" in self.options or self.reads_shapes else 1,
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
        part = slice(None if self.reads_shapes else 1)
        leaves = [Term(x.detach()[(part,) * x.dim()].clone()) for x in self.tensors]
        return leaves, self.values | dict(zip(self.names, leaves, strict=True))

    def ours(self, outputs: int = 0) -> Function:
        leaves, values = self._leaves()
        return call_of(self.op, leaves, values | self.options, outputs)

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
        if self.reads_shapes:
            raise NotApplicableError("it is timed on elementwise ops that read no size")
        leaves, results = self._recorded()
        if self.updated or len(results) > 1:
            raise NotApplicableError("it is timed on ops with one new output")
        expression = Expression(leaves, results[0])
        if not isinstance(self.spec, ReductionSpec):
            if library == "numba":
                return expression.numba([x.numpy() for x in self.tensors])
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
