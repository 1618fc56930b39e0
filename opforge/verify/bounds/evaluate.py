"""Running a formula's named calls on references: for true values, and for error bounds."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

import numpy as np
import torch

from ...spec import dtypes
from ...spec.graph import Node, walk
from . import floats, interval
from .calls import DEFAULT_ULP, NoReferenceError, Use, use_of
from .floats import Array
from .interval import Interval

T = TypeVar("T")

_COMPLEX_ULP = 4.0
"""The least that an inexact complex result is allowed: a spec's `max_ulp` is for real values."""

_NARROW = 1 / 64
"""Over a narrower interval than this, a smooth function is close to a parabola."""

_ROOM = 2.0**500
"""Products of two values between this and its reciprocal stay normal in float64."""


class _Evaluator(Generic[T]):
    """The value of any node, given those of the leaves. Each is one flat array of `count`."""

    def __init__(self, leaves: Mapping[Node, T], count: int) -> None:
        self.values: dict[Node, Any] = dict(leaves)
        self.count = count
        self.use_of = functools.cache(use_of)
        self.is_whole = functools.cache(self._is_whole)

    def _is_whole(self, call: Node) -> bool:
        """Whether a call is judged by its own reference, and not step by step."""
        return self.use_of(call) is not None

    def _children(self, node: Node) -> Sequence[Node]:
        if node in self.values:
            return ()
        if node.op == "result":
            return node.args[1:] if self.is_whole(node.args[1]) else node.args[:1]
        return node.args

    def __getitem__(self, root: Node) -> T:
        for node in walk([root], self._children):
            if node not in self.values:
                self.values[node] = self._evaluate(node)
        return self.values[root]

    def _evaluate(self, node: Node) -> Any:
        if node.op == "const":
            return self.constant(np.full(self.count, node.value, floats.held_as(node.dtype)))
        if node.op == "result":
            body, call = node.args
            return self.values[call][node.attr] if self.is_whole(call) else self.values[body]
        use = self.use_of(node)
        if use is None:
            raise NoReferenceError(
                f"the formula uses `{node.op}`, which has no reference; give the spec a `reference`"
            )
        results = self.apply(use, [self.values[operand] for operand in node.args])
        return results if node.op == "call" else results[0]

    def constant(self, x: Array) -> T:
        raise NotImplementedError

    def apply(self, use: Use, operands: Sequence[T]) -> list[T]:
        raise NotImplementedError


def _stored(y: Array, dtype: torch.dtype) -> Array:
    """A reference's result in the type that holds `dtype`. Integers wrap."""
    return (y if dtype.is_complex else y.real).astype(floats.held_as(dtype))


class Truth(_Evaluator[Array]):
    """The formula in a wider type, with no rounding but that of its own casts."""

    def constant(self, x: Array) -> Array:
        return floats.widened(x)

    def apply(self, use: Use, operands: Sequence[Array]) -> list[Array]:
        def admitted(i: int, x: Array) -> Array:
            node = use.operands[i]
            unchanged = x.dtype.kind in "fc" and node.dtype.to_real() is use.working.to_real()
            return x if unchanged else floats.widened(use.converted(i, _stored(x, node.dtype)))

        found = use.value([admitted(i, x) for i, x in enumerate(operands)])
        wide = [floats.widened(np.zeros(0, floats.held_as(d))).dtype for d in use.results]
        return [
            (y if dtype.kind == "c" else y.real).astype(dtype)
            for y, dtype in zip(found, wide, strict=True)
        ]


class Stepwise(Truth):
    """The formula as eager torch runs it, with each op's result rounded to its half type."""

    def _evaluate(self, node: Node) -> Any:
        value = super()._evaluate(node)
        if node.op == "result":
            dtype = node.args[1].attr.results[node.attr].dtype
            if dtype in dtypes.HALVES:
                return floats.widened(floats.rounded(value, dtype))
        return value


class Bounds(_Evaluator[Interval]):
    """What a right kernel may give for each node: the running error bound.

    Exact steps are rounded as the kernel must round them, so a formula of those alone has one
    right answer. With `enclosing` they round outward, which brings the true value inside too.
    """

    def __init__(self, leaves: Mapping[Node, Interval], count: int, enclosing: bool = False):
        super().__init__(leaves, count)
        self.enclosing = enclosing
        self.near_jump = np.zeros(count, bool)
        """Where rounding decides which side of a jump some step falls on."""
        self._opaque: set[Node] = set()

    def _children(self, node: Node) -> Sequence[Node]:
        undecided = node.op == "result" and node not in self.values
        if undecided and self._needs_body(node.args[1]) and not self.can_enter(node):
            self._opaque.add(node.args[1])
        return super()._children(node)

    def can_enter(self, result: Node) -> bool:
        """Whether a call's formula holds nothing that lacks a reference, such as bit tricks."""
        inputs = set(result.args[1].args)

        def children(node: Node) -> Sequence[Node]:
            if node in inputs:
                return ()
            if node.op == "result":
                return node.args[1].args if self.use_of(node.args[1]) else node.args[:1]
            return node.args

        return all(
            node in inputs or node.op in ("const", "result") or self.use_of(node)
            for node in walk(result.args[:1], children)
        )

    def _needs_body(self, call: Node) -> bool:
        use = self.use_of(call)
        return use is not None and use.max_ulp is None and not use.exact

    def _is_whole(self, call: Node) -> bool:
        return self.use_of(call) is not None and (
            call in self._opaque or not self._needs_body(call)
        )

    def constant(self, x: Array) -> Interval:
        return Interval.exactly(x)

    def apply(self, use: Use, operands: Sequence[Interval]) -> list[Interval]:
        boxes = use.converted_boxes(operands)
        rows, complete = interval.corners(boxes)
        inexact = dtypes.is_inexact(use.working)
        native = use.exact and not (self.enclosing and inexact)
        rows = rows if native else list(map(floats.widened, rows))
        found, scale = use.value(rows), use.value_scale(rows)
        results = []
        for y, dtype in zip(found, use.results, strict=True):
            if native or not dtypes.is_inexact(dtype):
                bound = interval.hull(_stored(y, dtype))
            else:
                bound = interval.merged(_around(use, y, dtype, scale))
                bound = bound if use.exact else bound.giving_up(out_of_reach(use, rows, y))
            if use.reference.jumps or not dtypes.is_inexact(dtype):
                self.near_jump |= bound.uncertain
            if len(y) > 1:
                bound = between_corners(use, boxes, bound, dtype, complete)
            results.append(bound.giving_up(_undefined(use, boxes)))
        return results


def ulps_allowed(use: Use) -> float:
    ulps = DEFAULT_ULP if use.max_ulp is None else use.max_ulp
    return max(ulps, _COMPLEX_ULP) if use.working.is_complex and not use.is_users else ulps


def out_of_reach(use: Use, operands: Sequence[Array], y: Array | None = None) -> Array:
    """The columns where a reference's own steps may overflow or underflow on the way to y."""
    if not floats.has_no_wider_type(use.working):
        return np.zeros(operands[0].shape[1:], bool)
    sizes = [abs(part) for x in operands if x.dtype.kind in "fc" for part in floats.parts(x)]
    ordinary = [(x != 0) & np.isfinite(x) for x in sizes]
    if y is not None:  # its zeros and infinities are in doubt too, unless the operands are such
        sizes, ordinary = [*sizes, floats.size(y)], [*ordinary, np.any(ordinary, 0)]
    extreme = [(x < 1 / _ROOM) | (x > _ROOM) for x in sizes]
    return np.asarray(np.logical_and(extreme, ordinary).any((0, 1)))


def _around(use: Use, y: Array, dtype: torch.dtype, scale: Any) -> Interval:
    y = y.astype(np.result_type(y, floats.held_as(dtype), np.float64))
    y = y if dtype.is_complex else y.real
    if use.exact:
        bound = interval.outward(y, y, dtypes.compute_dtype(dtype))
        if floats.has_no_wider_type(dtype):  # y itself was rounded
            return bound.padded(floats.ulp(floats.size(y), torch.float64) * (y != 0), dtype)
        return bound
    bound = interval.within(y, ulps_allowed(use), dtype, scale)
    return bound if use.reference.signed_roots else interval.either_zero(bound)


def _is_computed(node: Node) -> bool:
    while node.op == "cast":
        node = node.args[0]
    return bool(node.args)


def _undefined(use: Use, boxes: Sequence[Interval]) -> Array:
    """Where nothing is promised, whatever the rounding."""
    reference = use.reference
    masks = [box.unbounded for box in boxes]
    if reference.guards is not None and len(boxes) == 3:  # a branch not taken does no harm
        ends = [box.low for box in boxes], [box.high for box in boxes]
        low, high = (reference.guards(*end) for end in ends)
        masks = [m if a is None else m & (a | b) for m, a, b in zip(masks, low, high, strict=True)]
    if reference.sign_of is not None and _is_computed(use.operands[reference.sign_of]):
        masks.append(np.isnan(boxes[reference.sign_of].low))
    if use.working.is_complex and not use.exact:
        # C leaves many of these open, and libraries differ on the rest.
        masks += [~np.isfinite(box.low) for box in boxes]
    return functools.reduce(np.logical_or, masks)


def is_wide(box: Interval, periodic: bool) -> Array:
    if box.low.dtype.kind not in "fc":
        return box.uncertain
    size = np.minimum(floats.size(box.low), floats.size(box.high))
    return box.uncertain & ~(box.width <= _NARROW * (np.minimum(size, 1) if periodic else size))


def near_branch_point(use: Use, box: Interval) -> Array:
    """There a cut can cross the box with a jump too small to notice, and the corners miss it."""
    near = np.zeros(box.low.shape, bool)
    for point in use.reference.branch_points if use.working.is_complex else ():
        near |= abs(box.low - point) < _NARROW + box.width / _NARROW
    return near & box.uncertain


def between_corners(
    use: Use, boxes: Sequence[Interval], bound: Interval, dtype: torch.dtype, complete: bool
) -> Interval:
    """`bound`, which holds at the corners of the boxes, made to hold inside them too."""
    reference, is_complex = use.reference, use.working.is_complex
    uncertain = functools.reduce(np.logical_or, (box.uncertain for box in boxes))
    if dtypes.is_integer(dtype) or dtype is torch.bool:
        wraps = dtype is not torch.bool and not dtypes.is_inexact(use.operands[0].dtype)
        tests_zero = dtype is torch.bool and reference.raw
        return bound.giving_up(uncertain & (wraps or tests_zero or not reference.monotone))
    if reference.monotone and complete and (use.exact or not is_complex):
        return bound
    periodic = reference.periodic or (is_complex and not use.exact)
    wide = functools.reduce(np.logical_or, (is_wide(box, periodic) for box in boxes))
    wide = wide | near_branch_point(use, boxes[0])
    if reference.jumps or periodic or use.is_users:
        wide = wide | (uncertain & is_wide(bound, False) & ~(bound.width < _NARROW))
    if reference.jumps:
        wide = wide | uncertain
    if complete and not periodic and not reference.jumps and use.exact:
        return bound.giving_up(wide)
    # An extreme inside the box lies beyond the corners by less than the square of its width.
    sizes = [
        np.where(b.uncertain, b.width / (1 if periodic else floats.size(b.low)), 0)
        for b in boxes
        if b.low.dtype.kind in "fc"
    ]
    curve = sum(sizes) ** 2 * floats.size(floats.widened(bound.high))
    padded = bound.padded(
        np.nan_to_num(curve + bound.width * (not complete), posinf=0), dtypes.compute_dtype(dtype)
    )
    return Interval(
        np.where(uncertain, padded.low, bound.low),
        np.where(uncertain, padded.high, bound.high),
        bound.unbounded | wide,
    )
