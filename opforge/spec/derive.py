"""Symbolic derivatives. A derivative is a graph like any other, so every order is the first.

Only reverse mode has rules. Forward mode is its transpose, which is reverse mode again.
Complex values are pairs of reals here, which gives torch's conjugate convention by itself.
"""

from __future__ import annotations

import functools
import operator
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import torch

from . import dtypes, limits, registry
from . import prims as p
from .axes import nodes as axes
from .errors import SpecError
from .faults import unchecked
from .graph import Graph, Node, leaf, rewrite, substitute, walk
from .primitives import PRIMITIVES, Across, Choice, Guarded
from .trace import Use, state
from .value import Value, lift


class _Flow(NamedTuple):
    """A gradient that counts only where `guard` holds.

    The guard travels beside the value and is applied last. Zeroing the value at the `where`
    instead would let the branch not taken turn that zero into 0 * inf.
    """

    value: Node
    guard: Node | None = None

    def masked(self) -> Node:
        if self.guard is None:
            return self.value
        return p.where(self.guard, self.value, p.zero(self.value.dtype))

    def only_if(self, condition: Node) -> _Flow:
        return _Flow(self.value, condition if self.guard is None else self.guard & condition)


def _any_guard(flows: Sequence[_Flow]) -> Node | None:
    guards = dict.fromkeys(flow.guard for flow in flows)
    if None in guards:
        return None
    return functools.reduce(operator.or_, guards)


def _merge(flows: Sequence[_Flow]) -> _Flow:
    by_guard: dict[Node | None, Node] = {}
    for value, guard in flows:
        by_guard[guard] = p.add(by_guard[guard], value) if guard in by_guard else value
    groups = [_Flow(value, guard) for guard, value in by_guard.items()]
    if len(groups) == 1:
        return groups[0]
    return _Flow(functools.reduce(p.add, (flow.masked() for flow in groups)), _any_guard(groups))


def named_children(current: Node) -> Sequence[Node]:
    """A node's arguments, for a walk that treats a call as one step and skips its body."""
    if current.op == "rule":
        return current.args[: current.attr.inputs]
    return current.args[1:] if current.op in ("result", "ruled") else current.args


def _through_call(call: Node, incoming: dict[int, _Flow]) -> Iterator[tuple[Node, _Flow]]:
    attr: Use = call.attr
    spec = attr.spec
    assert spec.gradient is not None
    grads = []
    for i, result in enumerate(attr.results):
        grad = p.zero(dtypes.compute_dtype(result.dtype))
        if i in incoming:
            grad = incoming[i].masked() if len(incoming) > 1 else incoming[i].value
        grads.append(Value(grad, result.dtype))
    values = attr.values(call.args)
    state.depth += 2  # a gradient is a formula too, but its ops count toward no limit
    try:
        given = spec.parameters.call(
            spec.gradient, values, tuple(grads) if attr.several else grads[0]
        )
    finally:
        state.depth -= 2
    given = given if isinstance(given, tuple | list) else (given,)
    named = dict(zip(spec.parameters.names, values, strict=True))
    declared = [name for name in named if name not in spec.static]
    traced = [name for name in declared if isinstance(named[name], Value)]
    if len(given) not in (len(declared), len(traced)):
        raise SpecError(
            f"{spec.name}: gradient returned {len(given)} values; it must return one, or None, "
            f"for each of {', '.join(traced)}"
        )
    guard = _any_guard(list(incoming.values()))
    for name, grad in zip(declared if len(given) == len(declared) else traced, given, strict=True):
        if grad is not None and name in traced:
            target = named[name].node
            yield target, _Flow(p.cast(lift(grad).node, target.dtype), guard)


def _through_rule(rule: Node, incoming: dict[int, _Flow]) -> Iterator[tuple[Node, _Flow]]:
    name, seeds, count = rule.attr
    if len(rule.args) == count:
        raise SpecError(
            f"{name}: a `gradient` that calls ops with one is followed {limits.MAX_RULE_DEPTH} "
            "deep, and this derivative needs more; leave `gradient` out to have it derived"
        )
    tables = {
        seed: axes.table(
            incoming[k].masked() if k in incoming else p.zero(seed.dtype), axes.dims_of(seed)
        )
        for k, seed in enumerate(seeds)
    }
    grads = rewrite(
        rule.args[count:], lambda n, args: tables[n] if n in tables else axes.simplified(n, args)
    )
    for target, grad in zip(rule.args, grads, strict=False):
        if grad.args[0].value != 0:
            yield target, _Flow(grad.args[0])


class _Flows:
    """What has reached each node, apart by the axes that it varies over."""

    def __init__(self) -> None:
        self.found: dict[Node, dict[frozenset[Any], list[_Flow]]] = defaultdict(dict)

    def send(self, target: Node, flow: _Flow, over: frozenset[Any]) -> None:
        self.found[target].setdefault(over - axes.span(target), []).append(flow)

    def at(self, target: Node) -> _Flow:
        """A node that lacks some of those axes was broadcast along them, and gets the sum."""
        flows = []
        for over, group in self.found[target].items():
            if over:
                group = [_Flow(*axes.narrowed(*_merge(group), over, is_last=axes.is_input(target)))]
            flows += group
        return _merge(flows)


def pull_back(
    outputs: Sequence[Node], seeds: Sequence[Node], wrt: Sequence[Node]
) -> list[Node | None]:
    """The gradient for each leaf in `wrt`, in its compute dtype, or None where it is zero."""
    order = walk(outputs, named_children)
    active = set(wrt)
    for current in order:
        carries = current.op in ("call", "rule") or dtypes.is_inexact(current.dtype)
        if carries and any(child in active for child in named_children(current)):
            active.add(current)
    flows = _Flows()
    into_calls: dict[Node, dict[int, _Flow]] = defaultdict(dict)
    for output, seed in zip(outputs, seeds, strict=True):
        flows.send(output, _Flow(p.cast(seed, dtypes.compute_dtype(output.dtype))), frozenset())
    for current in reversed(order):
        if current not in active:
            continue
        here = current.axes
        if current in into_calls:
            through = _through_call if current.op == "call" else _through_rule
            for target, flow in through(current, into_calls[current]):
                flows.send(target, flow, here)
        if current not in flows.found or not current.args:
            continue
        flow = flows.at(current)
        rule = PRIMITIVES[current.op].derivative
        if current.op in ("result", "ruled"):
            which = current.attr if current.op == "result" else current.attr.tag
            into_calls[current.args[1]][which] = flow
        elif isinstance(rule, Choice):
            condition = rule.first(*current.args)
            flows.send(current.args[-2], flow.only_if(condition), here)
            flows.send(current.args[-1], flow.only_if(~condition), here)
        elif isinstance(rule, Guarded | Across):
            passed = rule.rule(*flow, current, *current.args)
            for target, (value, guard, *over) in zip(current.args, passed, strict=False):
                flows.send(target, _Flow(value, guard), over[0] if over else here)
        elif callable(rule):
            grads = rule(flow.value, current, *current.args)
            for target, grad in zip(current.args, grads, strict=True):
                if grad is not None:
                    flows.send(target, _Flow(grad, flow.guard), here)
        elif rule is not None:
            raise SpecError(f"{current.attr} has no derivative; give the spec a `gradient`")
    return [flows.at(source).masked() if source in flows.found else None for source in wrt]


def _differentiable_children(current: Node) -> Sequence[Node]:
    if current.op == "call" and current.attr.spec is registry.BUILTINS["detach"].spec:
        return ()
    return [x for x in named_children(current) if x.op == "call" or dtypes.is_inexact(x.dtype)]


@functools.lru_cache(maxsize=4096)
def reached(graph: Graph, seeded: tuple[int, ...]) -> tuple[set[int], set[int]]:
    """The inputs that torch's autograd would reach from the outputs `seeded`, if only with zeros,
    and those that the other outputs read. One that is only among the latter gets no gradient."""
    others = [y for k, y in enumerate(graph.outputs) if k not in seeded]
    used = set(walk([graph.outputs[k] for k in seeded], _differentiable_children))
    unused = set(walk(others))
    return (
        {i for i, x in enumerate(graph.inputs) if x in used},
        {i for i, x in enumerate(graph.inputs) if x in unused},
    )


class Derivative(NamedTuple):
    """A derived graph, and how it connects to the graph that it came from."""

    graph: Graph
    reads: tuple[int, ...]
    """Its inputs, as positions in: the original inputs, then the seeds, then the divisor."""
    writes: tuple[int, ...]
    """Its outputs, as positions among those asked for. The others are zero."""


def _derivative(
    graph: Graph,
    seeds: Sequence[Node],
    results: Sequence[Node | None],
    stored: Sequence[torch.dtype],
) -> Derivative:
    found = {i: result for i, result in enumerate(results) if result is not None}
    whole = Graph((*graph.inputs, *seeds), tuple(found.values()), tuple(stored[i] for i in found))
    # One seed always stays: some tensor has to say which device the kernel runs on.
    return Derivative(*whole.pruned(*seeds[:1]), tuple(found))


def backward(
    graph: Graph, wrt: Sequence[int], seeded: Sequence[int], *, divided: bool = False
) -> Derivative:
    """From gradients of the outputs `seeded` to gradients of the inputs `wrt`.

    With `divided`, each seed is first divided by a last input, a number: a mean's count.
    """
    graph, first = unchecked(graph), len(graph.inputs)
    leaves = [leaf(first + i, graph.dtypes[k]) for i, k in enumerate(seeded)]
    seeds = [p.cast(seed, dtypes.compute_dtype(seed.dtype)) for seed in leaves]
    if divided:
        leaves.append(leaf(first + len(seeded), torch.float64, number=True))
        seeds = [divide(seed, leaves[-1]) for seed in seeds]
    sources = [graph.inputs[i] for i in wrt]
    grads = pull_back([graph.outputs[k] for k in seeded], seeds, sources)
    return _derivative(graph, leaves, grads, [source.dtype for source in sources])


def forward(graph: Graph, seeded: Sequence[int]) -> Derivative:
    """From tangents of the inputs `seeded` to tangents of all outputs."""
    graph, first = unchecked(graph), len(graph.inputs)
    tangents = [leaf(first + i, graph.inputs[k].dtype) for i, k in enumerate(seeded)]
    probes = [leaf(-1 - k, output.dtype) for k, output in enumerate(graph.outputs)]
    grads = pull_back(graph.outputs, probes, [graph.inputs[k] for k in seeded])
    live = [(grad, t) for grad, t in zip(grads, tangents, strict=True) if grad is not None]
    results = pull_back([grad for grad, _ in live], [t for _, t in live], probes)
    at_zero = {probe: p.zero(probe.dtype) for probe in probes}
    results = [None if r is None else substitute([r], at_zero)[0] for r in results]
    return _derivative(graph, tangents, results, graph.dtypes)


def divide(x: Node, count: Node) -> Node:
    """A float or complex node divided by a real one."""
    by = p.cast(count, p.real(x).dtype)
    return p.pair(p.real(x) / by, p.imag(x) / by) if x.dtype.is_complex else x / by
