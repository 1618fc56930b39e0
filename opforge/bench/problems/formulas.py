"""Problems made of an op with a formula."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch

from ...runtime.resolve import resolve
from ...spec.op import Op
from ...spec.registry import BUILTINS
from ...spec.signature import signature_of
from ...spec.specs import FormulaSpec, OpSpec, ReductionSpec
from .arguments import arguments_for
from .arrays import Expression
from .cases import Case, NotApplicableError
from .idioms import IDIOMS
from .problem import Problem, call_of
from .terms import Factories, Function, Term, as_tuple, function_of, record, spell_out, written_to


class Formula(Problem):
    """An op with a formula. `given` has a call's arguments by name."""

    def __init__(
        self, op: Op, case: Case, device: torch.device, given: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(case)
        assert isinstance(op.spec, FormulaSpec)
        self.op, self.spec = op, op.spec
        names, updates = self.spec.parameters.names, getattr(self.spec, "updates", ())
        if updates and (self.out or case.has_backward):
            raise NotApplicableError("it writes over its inputs")
        try:
            given = arguments_for(op, case, device) if given is None else given
            with torch.no_grad():
                resolve(op, (), dict(given))
        except (TypeError, ValueError) as error:
            raise NotApplicableError(str(error).splitlines()[0]) from None
        self.values = {name: given[name] for name in names}
        self.options = {name: value for name, value in given.items() if name not in names}
        self.names = self.take(self.values)
        self.updated = tuple(self.names.index(name) for name in updates if name in self.names)
        self.reads_shapes = op.needs_shapes(signature_of(self.spec, list(self.values.values())))

    def _leaves(self) -> tuple[list[Term], dict[str, Any]]:
        part = slice(None if self.reads_shapes else 1)
        leaves = [Term(x.detach()[(part,) * x.dim()].clone()) for x in self.tensors]
        return leaves, self.values | dict(zip(self.names, leaves, strict=True))

    def ours(self, outputs: int = 0) -> Function:
        leaves, values = self._leaves()
        return call_of(self.op, leaves, values | self.options, outputs)

    def _recorded(self) -> tuple[list[Term], list[Term]]:
        leaves, values = self._leaves()
        # Torch has a function for `add`, but none for its form `add_`.
        plain = BUILTINS.get(self.spec.name.removesuffix("_")) if self.op.traits else None
        op = plain if plain and self.spec.name not in BUILTINS else self.op
        is_whole = isinstance(self.spec, OpSpec)
        making = Factories(self.tensors[0].device) if is_whole else contextlib.nullcontext()
        with torch.set_grad_enabled(self.case.has_backward), making:
            return leaves, list(as_tuple(spell_out(op, (), values)))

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
