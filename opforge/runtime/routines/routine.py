"""`Routine`: a computation on tensors whose derivatives are routines too."""

from __future__ import annotations

import abc
import functools
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ...backends import selection
from ...backends.schedule import Output, Schedule
from ...backends.work import Work
from ...spec.bounded import Bounded
from ...spec.dtypes import name_of
from ...spec.geometry import Shape
from ...spec.graph import Node
from ...spec.hooks import Hooks

Params = tuple[Shape, ...]
"""The integers of a call that do not follow from its inputs."""
Tensors = tuple[torch.Tensor, ...]
Grads = list[torch.Tensor | None]
Pullback = Callable[[Sequence[Any], Sequence[Any]], Sequence[torch.Tensor | None]]
"""From the inputs that were held and a gradient or None per result, to one per input."""

_MAX_SCHEDULES = 256


class Routine(abc.ABC):
    """Call it as `routine.entry(params, *inputs)`, which gives a tuple of tensors."""

    pointwise = False
    """Whether it works on each element of its broadcast inputs alone, before any sum."""

    pins_sizes = False
    """Whether a plan that is made on symbols pins them all, so that its steps hold none."""

    origin: Any = None
    """What it was made from, which names it. It must tell apart all that is computed otherwise,
    gradients too, and all that `params` may mean. It is a plain value, a `Graph`, a `RowTrace`, an
    `AxisProgram`, a spec with a signature and their graph, or a tuple of origins. With None,
    `digest` names it."""

    def __init__(self, name: str, digest: str, sources: Sequence[Node], results: int) -> None:
        self.name = name
        self.digest = digest
        """A hash of what the routine computes, the same in every process."""
        self.sources = tuple(sources)
        """For each input, a leaf that gives its dtype and whether it is a number."""
        self.results = results
        self.dispatch = functools.partial(Hooks.dispatch, self)
        self.entry: Callable[..., Tensors] = self.dispatch
        self.calls = 0
        self._schedules = Bounded[Any, Schedule](_MAX_SCHEDULES)

    @abc.abstractmethod
    def outputs(self, inputs: Sequence[Any], params: Params) -> list[Output]:
        """Checks the call and describes its results. Sizes may be symbolic."""

    @abc.abstractmethod
    def works(self, inputs: Sequence[Any], params: Params, outputs: list[Output]) -> list[Work]:
        """What fills `outputs`. It may append temporaries to them."""

    def origin_after(self, *change: Any) -> Any:
        """The `origin` of a routine that is made from this one."""
        return self.origin and (self.origin, *change)

    def needed(self, needs: tuple[bool, ...]) -> Sequence[int]:
        """What backward reads, when the inputs in `needs` want a gradient. Results count on from
        the last input."""
        return ()

    @abc.abstractmethod
    def pullback(
        self,
        shapes: Sequence[Shape],
        params: Params,
        needs: tuple[bool, ...],
        held: Sequence[int],
        seeded: tuple[int, ...],
    ) -> Pullback:
        """The backward of a call on inputs of `shapes`, from gradients of the results `seeded`.

        `held` has the inputs that are `needed`, in the order in which it will be given them.
        """

    @abc.abstractmethod
    def jvp(self, inputs: Sequence[Any], params: Params, tangents: Grads) -> Grads:
        """One tangent per output; None where it is zero."""

    @abc.abstractmethod
    def vmap(
        self, batch: int, inputs: Sequence[Any], batched: Sequence[bool], params: Params
    ) -> Tensors:
        """The results, batch first, given inputs whose batch is first where they have one."""

    def schedule(
        self, inputs: Sequence[Any], params: Params, targets: Sequence[torch.Tensor] = ()
    ) -> Schedule:
        """The plan for plain tensors and Python numbers. `targets` take the first results."""
        given = (*inputs, *targets)
        key = (
            params,
            selection.forced(),
            *[
                (t.shape, t.stride(), t.dtype, t.device) if isinstance(t, torch.Tensor) else None
                for t in given
            ],
        )
        schedule = self._schedules.get(key)
        if schedule is None:
            schedule = self.plan(inputs, params, targets)
            if schedule.reusable:
                self._schedules[key] = schedule
        return schedule

    def plan(self, inputs: Sequence[Any], params: Params, targets: Sequence[Any] = ()) -> Schedule:
        """`schedule`, made anew. The tensors may be outlines."""
        self._check(inputs)
        outputs = self.outputs(inputs, params)
        outputs[: len(targets)] = map(Output.of, targets)
        works = self.works(inputs, params, outputs)
        return Schedule.plan(self.name, (*inputs, *targets), outputs[len(targets) :], works)

    def run(
        self, inputs: Sequence[Any], params: Params, targets: Sequence[torch.Tensor] = ()
    ) -> Tensors:
        """Run the kernels, unseen by torch. A number may come as a 0-dim tensor."""
        inputs = [
            x.item() if source.op == "number" and isinstance(x, torch.Tensor) else x
            for x, source in zip(inputs, self.sources, strict=True)
        ]
        made = self.schedule(inputs, params, targets).run((*inputs, *targets))
        return (*targets, *made)[: self.results]

    def _check(self, inputs: Sequence[Any]) -> None:
        """A saved tensor's dtype can change behind autograd's back, through `.data`."""
        for i, (x, source) in enumerate(zip(inputs, self.sources, strict=True)):
            if source.op == "input" and (
                x.dtype is not source.dtype or x.layout is not torch.strided
            ):
                raise TypeError(
                    f"{self.name}: input {i} must be a dense {name_of(source.dtype)} tensor, "
                    f"not {name_of(x.dtype)} with layout {x.layout}"
                )
