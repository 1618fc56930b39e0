"""A schedule as a graph to run, and as a report."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

import torch
from torch import fx

from ...backends.layout import dense_strides
from ...runtime import library, products
from ...runtime.autograd import needs_gradient
from ...runtime.routines.routine import Params, Routine, Tensors
from ...runtime.torch_private import may_bypass_dispatcher
from ..substitutes import safeguard
from ..torch_private import schema
from . import buffers, heads, routines, torch_private
from .groups import Kernel, Schedule
from .lifetimes import Lifetimes
from .nodes import LAID_OUT, is_tensor, memory_order, value_of
from .own_ops import constant_in
from .steps import Operation, Steps

_ops = torch.ops.aten
_METHODS = {_ops.view.default: "view", _ops.t.default: "t", _ops.transpose.int: "transpose"}
_METHODS |= {_ops.mm.default: "mm", _ops.addmm.default: "addmm", _ops.bmm.default: "bmm"}
_METHODS |= {_ops.unsqueeze.default: "unsqueeze", _ops.permute.default: "permute"}
_METHODS |= {_ops.expand.default: "expand", _ops.select.int: "select", _ops.clone.default: "clone"}
_METHODS |= {_ops.add.Tensor: "add", _ops.add_.Tensor: "add_", _ops.mul.Tensor: "mul"}
"""The commonest calls. A method takes half the time of an operator."""


def overwriting(routine: Routine, inputs: list[Any], targets: list[Any], saved: bool) -> Tensors:
    are_spare = not (saved and torch_private.keeps_graph())
    if are_spare and may_bypass_dispatcher(inputs) and not needs_gradient(inputs):
        return routine.run(inputs, (), targets)
    return routine.entry((), *inputs)


def laid_out(x: torch.Tensor, order: tuple[int, ...]) -> torch.Tensor:
    strides = dense_strides(tuple(x.shape), order)
    return x if x.stride() == strides else x.new_empty_strided(x.shape, strides).copy_(x)


class Writer:
    """Writes a schedule as a graph, in which each routine is called with no dispatcher between."""

    def __init__(self, module: fx.GraphModule, steps: Steps, lifetimes: Lifetimes) -> None:
        self.lifetimes = lifetimes
        self.module, self.steps, self.graph = module, steps, fx.Graph()
        self.products = buffers.better_products(module.graph)
        self.made: dict[Hashable, fx.Node] = {}
        self.routines: dict[Routine, str] = {}
        self.planned: list[tuple[Routine, Sequence[Any], Params]] = []

    def write(self, schedule: Schedule) -> fx.GraphModule:
        for node in self.module.graph.find_nodes(op="placeholder"):
            self.made[node] = self.graph.node_copy(node)
        for item in schedule:
            if isinstance(item, Kernel):
                self._kernel(item)
            elif item.origin.target in library.ROUTINES:
                self._own_op(item.origin)
            else:
                self._torch_op(item.origin)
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
        value = self.steps.id(node)
        if value not in self.made and isinstance(value, tuple):  # of an op that stayed torch's
            self.made[value] = self.graph.call_function(
                operator.getitem, (self.made[value[0]], value[1])
            )
        return self.made[value]

    def _held(self, routine: Routine) -> fx.Node:
        name = self.routines.setdefault(routine, f"{routine.name}_{len(self.routines)}")
        return self.graph.create_node("get_attr", name)

    def _call(self, routine: Routine, params: Any, inputs: Sequence[Any]) -> fx.Node:
        return self.graph.call_method("entry", (self._held(routine), params, *inputs))

    def _kernel(self, kernel: Kernel) -> None:
        spares = self.lifetimes.spares(kernel)
        outputs = {y: kernel.outputs[y] for y in (*spares, *kernel.outputs)}
        routine, inputs, results = routines.call_of(kernel._replace(outputs=outputs))
        self.planned.append((routine, [*map(value_of, inputs)], ()))
        given = [self.made[x] for x in inputs]
        if spares:
            targets = [self.made[x] for x in spares.values()]
            saved = any(self.lifetimes.buffer[x] in self.lifetimes.saved for x in spares.values())
            held = self._held(routine)
            found = self.graph.call_function(overwriting, (held, given, targets, saved))
        else:
            found = self._call(routine, (), given)
        for k, result in enumerate(results):
            self.made[result] = self.graph.call_function(operator.getitem, (found, k))

    def _torch_op(self, node: Any) -> None:
        spare = buffers.spare_term(node)
        made = self.graph.node_copy(node, self._find)
        if spare is not None:  # as autograd adds gradients up
            made.target, made.args = _ops.add_.Tensor, (made.args[spare], made.args[1 - spare])
        elif node in self.products:
            *bias, a, b = made.args
            made.target, made.args = products.product, (a, b, *bias)
            made.kwargs = {"calls": self.products[node]}
        made.target = safeguard.WITHOUT_COPIES.get(made.target, made.target)
        if made.target in _METHODS and is_tensor(node.args[0]):
            made.op, made.target = "call_method", _METHODS[made.target]
        if LAID_OUT in node.meta:
            made = self.graph.call_function(laid_out, (made, memory_order(value_of(node))))
        self.made[node] = made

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


def _name(step: Operation) -> str:
    target = step.origin.target
    routine = library.ROUTINES.get(target)
    return f"opforge.{routine.name}" if routine else str(target).removesuffix(".default")


def report(schedule: Schedule) -> str:
    groups = [item for item in schedule if isinstance(item, Kernel)]
    fused = Counter(", ".join(map(_name, group.steps)) for group in groups)
    left = Counter(
        (_name(item), item.reason)
        for item in schedule
        if isinstance(item, Operation) and schema(item.origin.target)
    )
    different = {routines.call_of(group).routine for group in groups}
    lines = [
        f"opforge: {sum(len(group.steps) for group in groups)} ops fused into {len(groups)} calls "
        f"of {len(different)} kernels; {left.total()} ops not fused"
    ]
    lines += [f"  fused      {count:3} x {names}" for names, count in fused.items()]
    lines += [f"  not fused  {count:3} x {name}: {why}" for (name, why), count in left.items()]
    if any(isinstance(x, Operation) and x.origin.target is heads.blockwise for x in schedule):
        lines.append("  the output layer and its loss run as linear_cross_entropy")
    return "\n".join(lines)
