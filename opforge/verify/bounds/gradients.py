"""Reference gradients: the chain rule over the references' own derivatives, with its error.

A built-in's derivative must be within a few ULPs of the true one at an input within a few ULPs,
and may underflow. The sums and products of the chain rule add their own rounding to that.
"""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from ...runtime.naming import keeping_calls
from ...spec import dtypes, prims, trace
from ...spec.graph import Node, leaf, walk
from ...spec.value import Value, lift
from . import floats, interval
from .calls import NoReferenceError, Use, builtin_name
from .evaluate import Bounds, is_wide, near_branch_point, out_of_reach, ulps_allowed
from .floats import Array
from .interval import Interval

_INPUT_ULP = 4
_SLOPE_ULP = 4
"""Beyond the function's own bound."""


class _Flow(NamedTuple):
    """A gradient that is exactly 0 where it is not `live`, whatever it is multiplied by."""

    bound: Interval
    live: Array

    def masked(self) -> Interval:
        kept = self.bound.map(lambda x: np.where(self.live, x, 0))
        return Interval(kept.low, kept.high, kept.unbounded & self.live)


def _total(flows: Sequence[_Flow], dtype: torch.dtype) -> _Flow:
    if len(flows) == 1:
        return flows[0]
    terms = [flow.masked() for flow in flows]
    stacked = Interval(
        *(np.stack([getattr(t, f) for t in terms]) for f in ("low", "high", "unbounded"))
    )
    # The chain rule adds in no set order, and may take a common factor out of the sum.
    roundings = max(len(flows) - 1, 2 * np.log2(2 * len(flows)))
    total = interval.summed(stacked, (0,), dtype, roundings=roundings).reshaped(lambda x: x[0])
    return _Flow(total, functools.reduce(np.logical_or, (flow.live for flow in flows)))


def _loosened(box: Interval, dtype: torch.dtype) -> Interval:
    """An input moved by a few ULPs. Zeros stay: they are where kinks and branch cuts lie."""

    def moved(sign: int, x: Array) -> Array:
        wide = floats.widened(x)
        y = wide + sign * np.minimum(_INPUT_ULP * floats.ulp(wide, dtype), abs(wide) / 2)
        return np.where((x == 0) | ~(abs(y) <= np.finfo(x.dtype).max), x, y).astype(x.dtype)

    low = floats.per_part(functools.partial(moved, -1), box.low)
    return Interval(low, floats.per_part(functools.partial(moved, 1), box.high), box.unbounded)


def _samples(
    use: Use, seeds: Sequence[Interval], boxes: Sequence[Interval]
) -> tuple[list[Array], bool]:
    """The points at which the derivative is taken: the corners, and those a few ULPs further."""
    rows, complete = interval.corners([*seeds, *boxes])
    if not (use.reference.piecewise or (use.exact and not use.working.is_complex)):
        # A number stays: a negative base has a power only at an exponent that is exactly whole.
        loose = [
            _loosened(box, use.working.to_real())
            if arg.kind is not dtypes.Kind.NUMBER and box.low.dtype.kind in "fc"
            else box
            for box, arg in zip(boxes, use.per_operand(use.signature), strict=True)
        ]
        further, complete = interval.corners([*seeds, *loose])
        rows = [np.concatenate(both) for both in zip(rows, further, strict=True)]
    return list(map(floats.widened, rows)), complete


def _through_reference(
    use: Use, incoming: Sequence[_Flow], values: Bounds, wanted: Sequence[bool]
) -> Iterator[_Flow | None]:
    reference = use.reference
    assert reference.gradient is not None
    boxes = use.converted_boxes([values[node] for node in use.operands])
    seeds = [flow.masked() for flow in incoming]
    rows, complete = _samples(use, seeds, boxes)
    grads, parameters = rows[: len(seeds)], use.parameters(rows[len(seeds) :])
    # A gradient of zero does not save a derivative that overflows, so that is looked at alone.
    idle = (grads[0] == 0) & (len(grads) == 1 and not use.exact)
    given = grads if len(use.results) > 1 else np.where(idle, 1, grads[0])
    found = reference.gradient(given, *parameters)
    guards = reference.guards(*parameters) if reference.guards else ()
    scales = reference.slope_scale(*parameters) if reference.slope_scale else ()
    scales = use.per_operand(scales if isinstance(scales, tuple) else (scales,))
    lost = _any(seed.unbounded for seed in seeds) | _lost(use, boxes)
    if use.working.is_complex:  # a derivative can be no better than the phase
        lost |= np.broadcast_to(use.value_scale(rows[len(seeds) :]) > 0, grads[0].shape).any(0)
    lost |= not reference.piecewise and out_of_reach(use, rows[len(seeds) :])
    live = _any(flow.live for flow in incoming)
    chosen = zip(
        use.operands, wanted, use.per_operand(found), use.per_operand(guards), scales, strict=True
    )
    for node, is_wanted, term, guard, scale in chosen:
        if term is None or not is_wanted:
            yield None
            continue
        dtype = dtypes.compute_dtype(node.dtype)
        term = term.astype(np.result_type(term, floats.held_as(dtype)))
        if idle.any():
            fits = floats.size(term) < floats.format_of(use.working.to_real()).max / 8
            term = np.where(idle, np.where(fits, 0, np.nan), term).astype(term.dtype)
        bound = _term_bound(use, term if dtype.is_complex else term.real, grads[0], dtype, scale)
        if not complete:
            bound = bound.padded(bound.width, dtype)
        if guard is None:
            yield _Flow(bound.giving_up(lost), live)
        else:
            unsure = _lost(use, boxes) | (guard.any(0) & ~guard.all(0))
            yield _Flow(bound.giving_up(lost | unsure), live & (guard.any(0) | unsure))


def _any(masks: Iterable[Array]) -> Array:
    return functools.reduce(np.logical_or, masks)


def _lost(use: Use, boxes: Sequence[Interval]) -> Array:
    """Where the derivative is not promised, or cannot be bounded from the corners."""
    reference = use.reference
    if reference.guards is not None:
        conditions = [b for b, n in zip(boxes, use.operands, strict=True) if n.dtype is torch.bool]
        return _any(box.unbounded for box in conditions or boxes)
    # The limit at an infinity is due only from a function of one real value.
    limit = len(boxes) == 1 and not use.working.is_complex
    periodic = (reference.periodic or use.working.is_complex) and not reference.piecewise
    masks = []
    for box in boxes:
        masks.append(
            np.isnan(box.low) if limit else ~(np.isfinite(box.low) & np.isfinite(box.high))
        )
        masks.append(box.unbounded | near_branch_point(use, box))
        if not reference.piecewise or not reference.monotone:
            masks.append(is_wide(box, periodic))
    return _any(masks)


def _term_bound(use: Use, term: Array, g: Array, dtype: torch.dtype, scale: Any) -> Interval:
    """The bound on one operand's gradient, from its true value at each sample."""
    size, seed, straight = floats.size(term), floats.size(g), use.reference.piecewise
    inexact = [d.to_real() for d in (dtype, use.working) if dtypes.is_inexact(d)]
    narrowest = min(inexact, key=lambda d: d.itemsize)
    limits = floats.format_of(narrowest)
    ulps = _SLOPE_ULP + (
        0 if use.exact else ulps_allowed(use) + interval.reference_ulps(use.working)
    )
    margin = ulps * floats.ulp(size if scale is None else np.maximum(size, seed * scale), narrowest)
    if not straight:
        may_be_small = (size != 0) | floats.has_no_wider_type(narrowest)
        margin = margin + limits.tiny * np.maximum(seed, 1) * may_be_small
    if not use.exact and use.results[0] in dtypes.HALVES:
        margin = margin + size * 2.0 ** -floats.format_of(use.results[0]).digits
    if use.exact and not dtype.is_complex:  # passed on, negated or dropped: nothing was rounded
        margin = np.where((size == 0) | ((size == seed) & straight), 0, margin)
    bound = interval.merged(interval.outward(term, term, dtype).padded(margin, dtype))
    # The derivative alone may overflow, though its product with a small gradient would not.
    room = limits.max / 8 * np.where(straight | (seed == 0), 1, np.minimum(seed, 1))
    return bound.giving_up(~(size < room).all(0))


def _unless_overflowed(flow: _Flow, result: Node, values: Bounds) -> _Flow:
    """The steps of a derivative may overflow where the function nearly does, or its steps do."""
    bound, call = values[result], result.args[1]
    use = values.use_of(call)
    if use is None or use.exact or use.is_users:
        return flow
    size = floats.size(bound.low)
    large = ~(size < np.finfo(size.dtype).max / 8)
    if values.is_whole(call) and not use.working.is_complex:
        large &= np.isfinite(size)
    return _Flow(flow.bound.giving_up(large), flow.live)


def _as_written(
    call: Node, incoming: dict[int, _Flow], values: Bounds
) -> Iterator[tuple[Node, _Flow]]:
    """A user's own `gradient`, which need not be the derivative: it is a formula like any other."""
    attr: trace.Use = call.attr
    spec, grads = attr.spec, []
    assert spec.gradient is not None
    for k, result in enumerate(attr.results):
        dtype = dtypes.compute_dtype(result.dtype)
        seed = prims.zero(dtype)
        if k in incoming:
            seed = leaf(-1 - len(values.values), dtype)
            values.values[seed] = incoming[k].masked()
        grads.append(Value(seed, result.dtype))
    arguments = attr.values(call.args)
    trace.state.depth += 2
    try:
        with keeping_calls():
            given = spec.parameters.call(
                spec.gradient, arguments, tuple(grads) if attr.several else grads[0]
            )
    finally:
        trace.state.depth -= 2
    given = given if isinstance(given, tuple | list) else (given,)
    named = zip(spec.parameters.names, arguments, strict=True)
    declared = [value for name, value in named if name not in spec.static]
    if len(given) != len(declared):
        declared = [value for value in declared if isinstance(value, Value)]
    live = functools.reduce(np.logical_or, (flow.live for flow in incoming.values()))
    for value, grad in zip(declared, given, strict=True):
        if grad is not None and isinstance(value, Value):
            yield value.node, _Flow(values[prims.cast(lift(grad).node, value.node.dtype)], live)


def has_own_gradient(node: Node) -> bool:
    """Whether it is the call of a user's op that has a `gradient`."""
    if node.op != "call":
        return False
    return node.attr.spec.gradient is not None and builtin_name(node.attr.spec) is None


def pull_back(
    outputs: Sequence[Node],
    seeds: Sequence[Interval],
    wrt: Sequence[Node],
    values: Bounds,
    as_written: bool,
) -> list[Interval]:
    """Bounds on the gradient of each leaf in `wrt`, before it is stored."""

    def is_written(call: Node) -> bool:
        return as_written and has_own_gradient(call)

    def has_rule(call: Node) -> bool:
        use = values.use_of(call)
        return is_written(call) or (use is not None and use.reference.gradient is not None)

    def children(node: Node) -> Sequence[Node]:
        if node.op == "result":
            return node.args[1:] if has_rule(node.args[1]) else node.args[:1]
        return node.args

    order, active = walk(outputs, children), set(wrt)
    for node in order:
        carries = node.op == "call" or dtypes.is_inexact(node.dtype)
        if carries and any(child in active for child in children(node)):
            active.add(node)
    flows: dict[Node, list[_Flow]] = defaultdict(list)
    into_calls: dict[Node, dict[int, _Flow]] = defaultdict(dict)
    for output, seed in zip(outputs, seeds, strict=True):
        flows[output].append(_Flow(seed, np.ones(values.count, bool)))
    for node in reversed(order):
        if node not in active or not node.args or not (node in flows or node in into_calls):
            continue
        incoming = into_calls.get(node) or {
            0: _total(flows[node], dtypes.compute_dtype(node.dtype))
        }
        if node.op == "result":
            if has_rule(node.args[1]):
                into_calls[node.args[1]][node.attr] = _unless_overflowed(incoming[0], node, values)
            else:
                flows[node.args[0]].append(incoming[0])
        elif node.op == "call" and is_written(node):
            for target, flow in _as_written(node, incoming, values):
                flows[target].append(flow)
        else:
            use = values.use_of(node)
            if use is None or use.reference.gradient is None:
                raise NoReferenceError(f"the formula uses `{node.op}`, which has no derivative")
            wanted = [operand in active for operand in node.args]
            found = _through_reference(use, list(incoming.values()), values, wanted)
            for target, passed in zip(node.args, found, strict=True):
                if passed is not None:
                    flows[target].append(passed)
    return [_final(flows[node], node.dtype, values.count) for node in wrt]


def _final(flows: Sequence[_Flow], dtype: torch.dtype, count: int) -> Interval:
    """The sum of the flows into a leaf. The sign of a zero gradient does not count."""
    total = Interval.exactly(np.zeros(count, floats.held_as(dtype)))
    if flows:
        total = _total(flows, dtypes.compute_dtype(dtype)).masked()
    return interval.either_zero(total).giving_up(np.isnan(total.low) | np.isnan(total.high))
