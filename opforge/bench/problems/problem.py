"""A case made concrete: its inputs, and the same work for opforge and for each library."""

from __future__ import annotations

import abc
from collections.abc import Callable, Mapping
from typing import Any

import torch

from ...spec.op import Op
from . import inputs
from .cases import OUT, Case
from .terms import Function, Term, function_of


class Problem(abc.ABC):
    """Each method gives a function of `tensors`, followed in the `out` mode by the outputs."""

    tensors: list[torch.Tensor]
    updated: tuple[int, ...] = ()
    """Which of the tensors a call writes over."""
    fixed: tuple[int, ...] = ()
    """Which of them get no gradient, though they could."""
    kernels: Mapping[str, Callable[..., Function]] = {}
    """For each of torch's own kernels that is a peer: from the tensors to its function."""

    def __init__(self, case: Case) -> None:
        self.case, self.out = case, case.mode == OUT

    def take(self, values: Mapping[str, Any]) -> list[str]:
        """Work on the tensors among `values`, whose names it gives. Their flags say what trains."""
        found = {name: x for name, x in values.items() if isinstance(x, torch.Tensor)}
        self.tensors = [x.detach() for x in found.values()]
        self.fixed = tuple(i for i, x in enumerate(found.values()) if not x.requires_grad)
        return list(found)

    @abc.abstractmethod
    def ours(self, outputs: int = 0) -> Function:
        """Opforge's, given as many tensors for `out=`."""

    @abc.abstractmethod
    def in_torch(self, compiled: bool = False) -> Function:
        """Plain torch code. With `compiled`, in the form that `torch.compile` is best at."""

    def other_ways(self, compiled: bool) -> list[Function]:
        """Further torch code, where no one way is the fastest at every shape."""
        return []

    @abc.abstractmethod
    def on_arrays(self, library: str) -> Function:
        """For "numpy", "numba" or "numexpr"."""

    def bytes_read(self, results: list[torch.Tensor]) -> int:
        return sum(map(inputs.footprint, self.tensors))


def call_of(op: Op, leaves: list[Term], values: dict[str, Any], outputs: int) -> Function:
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
