"""The `opforge` back end of `torch.compile`: each pointwise group becomes one kernel."""

from __future__ import annotations

import functools
import operator
import sys
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

import torch
from torch import fx

from .. import fusion
from ..backends import selection
from ..backends.errors import UnavailableError
from ..fusion import FusedOp, LeftOut, Ref, Step
from ..runtime import library
from ..runtime.routines.routine import Params, Routine
from . import kernels, torch_private, views
from .nodes import info, value_of
from .steps import Steps, constant_in

_ops = torch.ops.aten

Schedule = list[FusedOp | LeftOut]


def compile_graph(
    module: fx.GraphModule,
    inputs: Sequence[Any],
    *,
    mode: str | None = None,
    options: Mapping[str, Any] | None = None,
) -> Callable[..., Any]:
    """What `torch.compile(backend="opforge")` calls. `options={"log": True}` prints a report."""
    options = dict(options or {})
    log = options.pop("log", False)
    if options or mode not in (None, "default"):
        given = f"option {next(iter(options))!r}" if options else f"mode {mode!r}"
        raise ValueError(f"the opforge back end has no {given}; it takes options={{'log': True}}")
    compiler = functools.partial(_compile, log=bool(log))
    return torch_private.aot_backend(compiler, views.drop_aliases)(module, inputs)


def _compile(module: fx.GraphModule, inputs: Sequence[Any], log: bool) -> Callable[..., Any]:
    views.simplify(module.graph)
    steps = Steps(module.graph)
    schedule = _schedule(steps)
    writer = _Writer(module, steps)
    fused = writer.write(schedule)
    try:
        kernels.build(writer.planned)
    except UnavailableError as error:
        selection.warn_of_fallback(str(error))
        once = {step.origin: step for step in steps.steps}.values()
        fused, schedule = module, [LeftOut(step, str(error)) for step in once]
    if log:
        print(_report(schedule), file=sys.stderr)
    return torch_private.boxed(fused)


def _schedule(steps: Steps) -> Schedule:
    schedule: Schedule = []
    for item in fusion.fuse(
        steps.steps, info, steps.needed, across_broadcasts=lambda step: step not in steps.costly
    ):
        if isinstance(item, LeftOut):
            if item.step.origin not in steps.reasons:
                continue  # the whole of a `cat`, which comes to be with its pieces
            item = LeftOut(item.step, steps.reasons[item.step.origin])
        elif len(item.steps) == 1 and not _pays_alone(item.steps[0], steps):
            item = LeftOut(item.steps[0], "it is cheap, and has no neighbour to fuse with")
        schedule.append(item)
    return schedule


def _pays_alone(step: Step, steps: Steps) -> bool:
    return step in steps.costly or step.origin.target in library.ROUTINES


class _Writer:
    """Writes a schedule as a graph, in which each routine is called with no dispatcher between."""

    def __init__(self, module: fx.GraphModule, steps: Steps) -> None:
        self.module, self.steps, self.graph = module, steps, fx.Graph()
        self.made: dict[Hashable, fx.Node] = {}
        self.routines: dict[Routine, str] = {}
        self.planned: list[tuple[Routine, Sequence[Any], Params]] = []

    def write(self, schedule: Schedule) -> fx.GraphModule:
        for node in self.module.graph.find_nodes(op="placeholder"):
            self.made[node] = self.graph.node_copy(node)
        for item in schedule:
            if isinstance(item, FusedOp):
                self._kernel(item)
            elif item.step.origin.target in library.ROUTINES:
                self._own_op(item.step.origin)
            else:
                self._torch_op(item.step.origin)
        self.graph.node_copy(self.module.graph.output_node(), self._find)
        for node in reversed(self.graph.nodes):  # numbers that no longer travel as tensors
            if not node.users and node.target in (
                _ops.mul.Tensor,
                _ops.ones.default,
                _ops.full.default,
            ):
                self.graph.erase_node(node)
        for routine, name in self.routines.items():
            setattr(self.module, name, routine)
        return fx.GraphModule(self.module, self.graph)

    def _find(self, node: fx.Node) -> fx.Node:
        return self.made[self.steps.id(node)]

    def _call(self, routine: Routine, params: Any, inputs: Sequence[Any]) -> fx.Node:
        name = self.routines.setdefault(routine, f"{routine.name}_{len(self.routines)}")
        holder = self.graph.create_node("get_attr", name)
        return self.graph.call_method("entry", (holder, params, *inputs))

    def _kernel(self, kernel: FusedOp) -> None:
        routine = kernels.routine_for(kernel)
        self.planned.append((routine, kernels.inputs_of(kernel), ()))
        inputs = [self.made[x.id] if isinstance(x, Ref) else x for x in kernel.arguments]
        results = self._call(routine, (), inputs)
        for k, result in enumerate(kernels.results_of(kernel)):
            self.made[result] = self.graph.call_function(operator.getitem, (results, k))

    def _torch_op(self, node: Any) -> None:
        spare = views.spare_term(node)
        if spare is None:
            self.made[node] = self.graph.node_copy(node, self._find)
        else:  # as autograd adds gradients up: fresh memory costs more than the addition
            terms = [self._find(node.args[k]) for k in (spare, 1 - spare)]
            self.made[node] = self.graph.call_function(_ops.add_.Tensor, tuple(terms))

    def _own_op(self, node: Any) -> None:
        """An op that was called by hand, and is a kernel as it is."""
        routine = library.ROUTINES[node.target]
        *given, flat = node.args
        inputs = []
        for x, source in zip(given, routine.sources, strict=True):
            number = constant_in(x) if source.op == "number" else None
            if number is not None and not isinstance(number, fx.Node):
                inputs.append(number)
            elif source.op == "number":
                inputs.append(self.graph.call_method("item", (self._find(x),)))
            else:
                inputs.append(self._find(x))
        params: Any = library.unflatten(flat)
        results = self._call(routine, fx.node.map_arg(params, self._find), inputs)
        if routine.results == 1:
            results = self.graph.call_function(operator.getitem, (results, 0))
        self.made[node] = results
        sizes: Any = fx.node.map_arg(
            params, lambda size: torch_private.example_size(value_of(size))
        )
        fakes = [value_of(x) for x in given]
        known = [*(n for x in fakes for n in (*x.shape, *x.stride())), *sum(sizes, ())]
        if all(torch_private.example_size(size) is not None for size in known):
            self.planned.append((routine, fakes, sizes))


def _name(step: Step) -> str:
    target = step.origin.target
    routine = library.ROUTINES.get(target)
    return f"opforge.{routine.name}" if routine else str(target).removesuffix(".default")


def _report(schedule: Schedule) -> str:
    groups = [item for item in schedule if isinstance(item, FusedOp)]
    fused = Counter(", ".join(map(_name, group.steps)) for group in groups)
    left = Counter(
        (_name(item.step), item.reason)
        for item in schedule
        if isinstance(item, LeftOut) and torch_private.schema(item.step.origin.target)
    )
    lines = [
        f"opforge: {sum(len(group.steps) for group in groups)} ops fused into {len(groups)} calls "
        f"of {len(set(map(kernels.routine_for, groups)))} kernels; {left.total()} ops not fused"
    ]
    lines += [f"  fused      {count:3} x {names}" for names, count in fused.items()]
    lines += [f"  not fused  {count:3} x {name}: {why}" for (name, why), count in left.items()]
    return "\n".join(lines)
