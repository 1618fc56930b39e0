"""Problems made of a built-in with torch's arguments: one along dimensions, or one that draws."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from typing import Any

import torch

from ...spec.op import Op
from . import inputs, scans
from .cases import Case, NotApplicableError, shape_text
from .inputs import Draw
from .problem import Problem
from .row_idioms import row_idiom, selective_scan_by
from .terms import Function, Term, function_of

_DECAYS = (0.9, 1.0)
_GROUPS = 32
_STATES = 16

USUAL_SHAPES = {
    "batch_norm": (16, 64, 56, 56),
    "scaled_dot_product_attention": (1, 8, 1024, 64),
    "causal_conv1d": (4, 768, 1024),
    "selective_scan": (2, 768, 256),
}
"""For the built-ins whose first argument is more than rows."""


def _drawn(op: Op, case: Case, device: torch.device) -> dict[str, Any]:
    """The arguments of the call that models make. Those that they train need a gradient."""
    shape = case.shape or inputs.shape_of(case.size, 2)
    name, parameters = op.spec.name, inspect.signature(op).parameters
    generator, plain = torch.Generator(device).manual_seed(0), Draw(case.dtype)

    def trained(x: torch.Tensor) -> torch.Tensor:
        return x.requires_grad_(x.is_floating_point() or x.is_complex())

    def rows(draw: Draw = plain) -> torch.Tensor:
        return trained(inputs.rows(draw, shape, case.layout, generator))

    if len(shape) < min(len(USUAL_SHAPES.get(name, ())), 3):
        raise NotApplicableError(f"it takes a shape such as {shape_text(USUAL_SHAPES[name])}")
    if name == "scaled_dot_product_attention":
        return {"query": rows(), "key": rows(), "value": rows()}
    if name == "selective_scan":
        rates = trained(Draw(case.dtype, (-4.0, -0.1))((shape[1], _STATES), generator))
        b, c = (trained(plain((shape[0], _STATES, shape[-1]), generator)) for _ in "BC")
        steps = rows(Draw(case.dtype, (0.001, 0.1)))
        return {"u": rows(), "delta": steps, "A": rates, "B": b, "C": c}
    if name == "scan":
        return {"a": rows(Draw(case.dtype, _DECAYS)), "b": rows()}
    found: dict[str, Any] = {next(iter(parameters)): rows()}
    if name == "rope":
        table = Draw(case.dtype, (-1.0, 1.0))
        return found | {"cos": table(shape[-2:], generator), "sin": table(shape[-2:], generator)}
    if name == "stochastic_round":
        return found | {"dtype": torch.bfloat16}
    channels = shape[1:2] or shape
    if name == "cross_entropy":
        classes = Draw(torch.int64, (0, channels[0] - 1))
        return found | {"target": classes(shape[:-1][:1] + shape[2:], generator)}
    if name == "causal_conv1d":
        return found | {"weight": trained(plain((*channels, 4), generator))}
    if name == "batch_norm":
        found |= {"running_mean": None, "running_var": None, "training": True}
    affine = channels if name in ("group_norm", "batch_norm") else shape[-1:]
    usual: dict[str, Any] = {
        "residual": rows,
        "normalized_shape": lambda: shape[-1:],
        "num_groups": lambda: _GROUPS if channels[0] % _GROUPS == 0 else 1,
        "weight": lambda: trained(plain(affine, generator)),
        "bias": lambda: trained(plain(affine, generator)),
        "dim": lambda: -1,
    }
    return found | {key: make() for key, make in usual.items() if key in parameters}


class Fronted(Problem):
    """`given` has the arguments by name. Without it they are drawn."""

    def __init__(
        self, op: Op, case: Case, device: torch.device, given: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(case)
        self.op, self.signature = op, inspect.signature(op)
        if self.out and "out" not in self.signature.parameters:
            raise NotApplicableError(f"{op.spec.name} has no out=")
        self.values = {**(_drawn(op, case, device) if given is None else given), **case.arguments}
        self.names = self.take(self.values)
        try:
            self.ours()(*self.tensors)
        except (TypeError, ValueError, IndexError) as error:
            raise NotApplicableError(str(error).splitlines()[0]) from None

    def _call_of(self, function: Function, outputs: int, copied: bool = False) -> Function:
        leaves, outs = [Term(None) for _ in self.names], [Term(None) for _ in range(outputs)]
        bound = self.signature.bind(**self.values | dict(zip(self.names, leaves, strict=True)))
        kwargs = bound.kwargs | ({"out": outs[0]} if outs and not copied else {})
        call = Term(None, function, bound.args, kwargs)
        if outs and copied:
            call = Term(None, "copy_", (outs[0], call))
        return function_of([*leaves, *outs], call)

    def ours(self, outputs: int = 0) -> Function:
        return self._call_of(self.op, outputs)

    def in_torch(self, compiled: bool = False) -> Function:
        return self._call_of(row_idiom(self.op.spec.name), self.out, compiled)

    def other_ways(self, compiled: bool) -> list[Function]:
        if self.op.spec.name == "selective_scan" and not compiled:
            return [self._call_of(selective_scan_by(scans.stepped), 0)]
        if self.op.spec.name != "scan":
            return []
        is_short = self.values["b"].size(self.values.get("dim", -1)) <= scans.LONGEST_STEPPED
        # torch.compile would unroll the loop over positions, and take minutes to build it.
        ways = [scans.doubling, scans.stepped][: 1 + (is_short and not compiled)]
        return [self._call_of(scans.scan_by(way), 0) for way in ways]

    def on_arrays(self, library: str) -> Function:
        raise NotApplicableError("it is timed on elementwise ops")
