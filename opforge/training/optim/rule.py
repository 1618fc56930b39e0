"""An optimiser's formula, and the ops that add maximising and rounding to it."""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch

from ...ops.casts import cast
from ...ops.comparison import where
from ...runtime.resolve import resolve
from ...spec.geometry import Shape
from ...spec.op import Op
from ...spec.specs import ElementwiseSpec, RowSpec
from .rounding import round_stochastically

ROUNDINGS = ("nearest", "stochastic", "compensated")
STEP = "step"
_LOST = "opforge_lost_"


class Mode(NamedTuple):
    maximize: bool = False
    rounding: str = "nearest"
    narrow: tuple[str, ...] = ()
    """The inputs that `rounding` applies to."""


class Rule:
    """Its ops take `written`, the gradient, the steps taken so far, `hyper`, and then for
    compensated rounding what each narrow input lost, or for stochastic a seed and the positions.
    """

    def __init__(
        self, spec: ElementwiseSpec | RowSpec, state: Sequence[str], block: int | None = None
    ) -> None:
        self.spec, self.state, self.block = spec, tuple(state), block
        self.param, self.grad, *rest = spec.parameters.names
        self.written = (self.param, *state)
        self.hyper = tuple(name for name in rest if name not in (*state, STEP))
        self.reads_step = STEP in rest
        self.is_elementwise = isinstance(spec, ElementwiseSpec)
        self.ops: dict[Mode, Op] = {}
        self._probe = self._op(Mode(), in_place=False)

    def prepare(self, mode: Mode) -> None:
        if mode not in self.ops:
            self.ops[mode] = self._op(mode)

    def _op(self, mode: Mode, in_place: bool = True) -> Op:
        spec = self.spec
        lost = [_LOST + name for name in mode.narrow if mode.rounding == "compensated"]
        drawn = ["opforge_seed", "opforge_position"] if mode.rounding == "stochastic" else []
        names = [*self.written, self.grad, STEP, *self.hyper, *lost, *drawn]
        updates = (*spec.updates, *lost)

        def formula(*values: Any) -> Any:
            given = dict(zip(names, values, strict=True))
            taken = {**given, STEP: given[STEP] + 1}
            if mode.maximize:
                taken[self.grad] = -given[self.grad]
            for name in mode.narrow:
                wide = cast(given[name], torch.float32)
                taken[name] = wide + given[_LOST + name] if lost else wide
            found = spec.parameters.call(spec.formula, [taken[n] for n in spec.parameters.names])
            results = dict(
                zip(
                    spec.updates,
                    found if isinstance(found, tuple | list) else [found],
                    strict=False,
                )
            )
            for k, name in enumerate(mode.narrow):
                wide, dtype = results[name], given[name].dtype
                if drawn:
                    seed, position = (given[name] for name in drawn)
                    if not self.is_elementwise and given[name].shape[-1] == 1:
                        position = position[..., :1]  # this state has one value a row
                    results[name] = round_stochastically(
                        wide, seed, given[STEP], position, dtype, k
                    )
                else:
                    kept = results[name] = cast(wide, dtype)
                    results[_LOST + name] = where(kept.isfinite(), wide - kept, 0.0)
            return tuple(results[name] for name in updates)

        inputs = [inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in names]
        formula.__signature__ = inspect.Signature(inputs)  # type: ignore[attr-defined]
        return Op(
            type(spec)(spec.name, formula, static=spec.static, updates=updates if in_place else ())
        )

    def layouts(
        self, shape: Shape, dtype: torch.dtype, device: torch.device, hyper: Sequence[Any]
    ) -> dict[str, tuple[Shape, torch.dtype]]:
        """The shape and dtype that the formula gives each state, beside such a parameter."""
        param, state = (
            torch.zeros((), dtype=own, device=device).expand(shape) for own in (dtype, wide(dtype))
        )
        call = resolve(self._probe, (param, *[state] * len(self.state), param, 0.0, *hyper), {})
        found = dict(zip(self.spec.updates, call.result_shapes(), strict=True))
        for name in self.state:
            if len(found[name][0]) != len(shape):
                raise ValueError(
                    f"{self.spec.name}: state {name!r} has shape {found[name][0]} beside a "
                    f"parameter of shape {shape}; reduce with keepdim=True"
                )
        return {name: (found[name][0], wide(found[name][1])) for name in self.state}


def wide(dtype: torch.dtype) -> torch.dtype:
    """The dtype of state. In float16 a squared gradient is 0, and the step divides by it."""
    return {torch.float16: torch.float32, torch.complex32: torch.complex64}.get(dtype, dtype)
