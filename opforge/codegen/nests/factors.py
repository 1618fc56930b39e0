"""The factors of products: which products are torch's, and how each factor reaches them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

import torch

from ...spec import dtypes
from ...spec.axes import nodes
from ...spec.axes.indices import Axis, Poly
from ...spec.axes.program import WIDEST, AxisProgram
from ...spec.graph import Node, node, rebuild, walk
from ..conversions import bfloat16_by_bits
from .memory import Facts
from .merging import Plane
from .prepare import Prepared


def fetched(x: Node) -> Node | None:
    """The fetch of an input that a factor is, apart from widening, if a library can read that."""
    bits = next(
        (n for n in walk([x], lambda n: () if n.op == "fetch" else n.args[:1]) if n.op == "fetch"),
        x,
    )
    if bits.dtype is torch.uint16 and (
        x is bfloat16_by_bits("widen", bits) or (x.op == "widen" and x.args[0] is bits)
    ):
        x = bits
    is_plain = x.op == "fetch" and x.args[1].value is True and Poly.of(x.args[0]).is_affine
    return x if is_plain and min(Poly.of(x.args[0]).terms.values(), default=0) >= 0 else None


def copied(x: Node) -> Node:
    return x if x.op == "copy" else node("copy", x.dtype, x)


def plane_of(axes: Iterable[Axis], planes: Sequence[Plane]) -> Plane | None:
    own = set(axes)
    return next((plane for plane in planes if set(plane) <= own), None)


def with_factors(
    prepared: Prepared, stored: Callable[[Node, Plane | None], Sequence[bool]]
) -> Prepared:
    """Each product has its plane's rows as m or k, and `stored` says which factors are held."""

    def rule(n: Node, args: list[Node]) -> Node:
        if n.op == "table" and args[0].op == "segment":  # it is added up in a wider type
            return nodes.table(copied(args[0]), n.attr.dims)
        if n.op != "dot":
            return rebuild(n, args)
        (a, b), attr = args, n.attr
        plane = plane_of(a.axes | b.axes, prepared.planes)
        if plane and plane[0] not in attr[:3]:
            return nodes.total(a * b, attr.over)
        if plane and attr.n == plane[attr.k == plane[0]]:
            a, b, attr = b, a, attr._replace(m=attr.n, n=attr.m)
        flags = stored(node("dot", n.dtype, a, b, attr=attr), plane)
        factors = (copied(x) if flag else x for x, flag in zip((a, b), flags, strict=True))
        return node("dot", n.dtype, *factors, attr=attr)

    return prepared.rewritten(rule)


def _plane(dot: Node, planes: Sequence[Plane]) -> Plane | None:
    return plane_of(dot.axes | set(dot.attr.over), planes)


def _bits(x: Node, half: torch.dtype, native: frozenset[torch.dtype]) -> Node:
    """x rounded to a half type."""

    def converted(op: str, y: Node) -> Node:
        dtype = torch.float32 if op == "widen" else torch.uint16
        return node(op, dtype, y, attr=half) if half in native else bfloat16_by_bits(op, y)

    bits = fetched(x)
    if bits is not None and bits.dtype is torch.uint16 and x is converted("widen", bits):
        return bits
    return converted("narrow", x)


def with_torchs_products(
    program: AxisProgram, prepared: Prepared, native: frozenset[torch.dtype], facts: Facts
) -> Prepared:
    """Without the planes that have a product too wide for a thread to keep a factor. Products
    outside the others are torch's, and are given half types as they are."""
    planes = list(prepared.planes)
    for n in (n for n in walk(store.value for store in prepared.stores) if n.op == "dot"):
        for plane in [plane for plane in planes if _plane(n, [plane])]:
            widths = (axis.size for axis in n.attr[:3] if axis not in plane)
            if program.block_rows is not None or not all(
                facts.below(x, WIDEST + 1) for x in widths
            ):
                planes.remove(plane)

    def rule(n: Node, args: list[Node]) -> Node:
        if n.op == "dot" and n.attr.factors in dtypes.HALVES and not _plane(n, planes):
            args = [_bits(x, n.attr.factors, native) for x in args]
        return rebuild(n, args)

    return prepared.rewritten(rule)._replace(planes=planes)
