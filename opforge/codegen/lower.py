"""From a traced graph to the machine graph, so that the semantics are written once.

In a machine graph a bool in memory is a uint8, a narrow float is its bits as an unsigned
integer, and a complex value is only loaded (`real`, `imag`) or stored (`pair`). What remains:

    add sub mul div neg fma sqrt floor trunc rint lesser greater    arithmetic
    and or xor not shl shr quotient gcd fmod                        bits, integers, remainder
    lt le eq ne where rarely                                        choice
    convert bitcast widen narrow                                    conversion
"""

from __future__ import annotations

import functools
from collections.abc import Sequence

import torch

from ..spec import dtypes
from ..spec import prims as p
from ..spec.dtypes import NARROW_FLOATS
from ..spec.graph import Graph, Node, const, node, rebuild, rewrite
from . import conversions


def stored_as(dtype: torch.dtype) -> torch.dtype:
    """The machine dtype of an element in memory."""
    if dtype is torch.bool or dtype in NARROW_FLOATS:
        return dtypes.UNSIGNED_OF_SIZE[dtype.itemsize]
    return dtype


def _sign_mask(dtype: torch.dtype) -> int:
    return 1 << 8 * dtype.itemsize - 1


def _with_sign(bits: Node, sign: Node) -> Node:
    mask = _sign_mask(bits.dtype)
    return bits & (mask - 1) | sign & mask


def _float_remainder(a: Node, b: Node) -> Node:
    """One fused step is exact while the quotient is a small integer."""
    x, y = _absolute(a), _absolute(b)
    whole = p.trunc(x / y)
    rest = p.fma(-whole, y, x)
    rest = p.where(rest < 0, rest + y, rest)
    hard = ~(whole < 1 / torch.finfo(a.dtype).eps) | p.isnan(rest)
    rest = p.rarely(hard, p.fmod(x, y), rest)
    return p.bitcast(_with_sign(p.bits(rest), p.bits(a)), a.dtype)


def _absolute(x: Node) -> Node:
    if x.dtype.is_floating_point:
        return p.bitcast(p.bits(x) & (_sign_mask(x.dtype) - 1), x.dtype)
    return p.where(x < 0, -x, x) if x.dtype.is_signed else x


def _quotient(a: Node, b: Node) -> Node:
    """The machine divides by neither 0 nor -1: both can trap."""
    if not a.dtype.is_signed:
        return p.where(p.eq(b, 0), 0, p.quotient(a, p.where(p.eq(b, 0), 1, b)))
    traps = p.eq(b, 0) | p.eq(b, -1)
    return p.where(traps, a * b, p.quotient(a, p.where(traps, 1, b)))


def _of_bools(op: str, args: Sequence[Node]) -> Node | None:
    if op in ("where", "rarely"):
        return args[0] & args[1] | ~args[0] & args[2]
    a, b = args[0], args[-1]
    rules = {
        "eq": ~(a ^ b),
        "ne": a ^ b,
        "lt": ~a & b,
        "le": ~a | b,
        "lesser": a & b,
        "greater": a | b,
    }
    return rules.get(op)


class _Lowering:
    def __init__(self) -> None:
        self.rounded: dict[Node, tuple[torch.dtype, Node]] = {}
        """For a float32 node: a narrow dtype, and its bits in that dtype, known without a
        conversion. Ops that only move or sign a value use them, which is faster and keeps the
        payload of a NaN."""

    def __call__(self, original: Node, args: list[Node]) -> Node:
        op, dtype = original.op, original.dtype
        if op in ("input", "fetch"):
            loaded = node(op, stored_as(dtype), *args, attr=original.attr)
            return p.ne(loaded, 0) if dtype is torch.bool else loaded
        if op in ("result", "checked"):
            return args[0]
        if op == "cast":
            return self.cast(args[0], original.args[0].dtype, dtype)
        if op in ("real", "imag"):
            return p.real(args[0]) if op == "real" else p.imag(args[0])
        lowered = self.expand(original, args)
        if dtype is torch.float32 and op in ("neg", "abs", "copysign", "where"):
            self.follow(op, lowered, args)
        return lowered

    def expand(self, original: Node, args: list[Node]) -> Node:
        op, dtype = original.op, original.dtype
        if op == "abs":
            return _absolute(*args)
        if op == "signbit":
            return self.is_negative(*args)
        if op == "copysign":
            return p.bitcast(_with_sign(p.bits(args[0]), self.sign_bits(args[1])), dtype)
        is_index = original.axes and dtype is torch.int64
        if op in ("quotient", "fmod") and is_index and (args[1].value or 0) > 0:
            whole = p.quotient(*args)
            return whole if op == "quotient" else args[0] - whole * args[1]
        if op == "quotient":
            return _quotient(*args)
        if op == "fmod":
            a, b = args
            if dtype.is_floating_point:
                return _float_remainder(a, b)
            return p.where(p.eq(b, 0), 0, a - _quotient(a, b) * b)
        if op == "convert":
            return conversions.convert(args[0], dtype)
        if op == "bitcast":
            return p.bitcast(args[0], stored_as(dtype))
        if args and args[-1].dtype is torch.bool and op != "lookup":
            simpler = _of_bools(op, args)
            if simpler is not None:
                return simpler
        return rebuild(original, args)

    def cast(self, x: Node, source: torch.dtype, target: torch.dtype) -> Node:
        if source in NARROW_FLOATS:
            bits, x = x, conversions.widen(x, source)
            self.rounded[x] = (source, bits)
        if target not in NARROW_FLOATS:
            return conversions.cast(x, target)
        known = self.rounded.get(x)
        return known[1] if known and known[0] is target else conversions.narrow(x, target)

    def is_negative(self, x: Node) -> Node:
        return p.bits(x.args[0] if x.op == "widen" else x) < 0

    def sign_bits(self, x: Node) -> Node:
        """Bits with x's sign. A GPU's conversion from float16 drops the sign of a NaN."""
        return p.convert(p.bits(x.args[0]), torch.int32) if x.op == "widen" else p.bits(x)

    def follow(self, op: str, result: Node, args: list[Node]) -> None:
        sources = args[1:] if op == "where" else args[:1]
        known = next((self.rounded[x] for x in sources if x in self.rounded), None)
        if known is None or known[0] not in dtypes.HALVES:
            return
        dtype, bits = known
        mask = _sign_mask(dtype)
        if op == "neg":
            bits = bits ^ mask
        elif op == "abs":
            bits = bits & (mask - 1)
        elif op == "where":
            bits = p.where(args[0], *(self.cast(x, x.dtype, dtype) for x in sources))
        elif args[1].op == "widen" and args[1].attr in dtypes.HALVES:
            bits = _with_sign(bits, args[1].args[0])
        else:
            sign = p.where(self.is_negative(args[1]), const(mask, bits.dtype), 0)
            bits = _with_sign(bits, sign)
        self.rounded.setdefault(result, (dtype, bits))


def _value_children(current: Node) -> Sequence[Node]:
    return current.args[:1] if current.op in ("result", "checked") else current.args


def _storable(x: Node) -> Node:
    return p.where(x, const(1, torch.uint8), 0) if x.dtype is torch.bool else x


@functools.lru_cache(maxsize=1024)
def lower(graph: Graph, native: frozenset[torch.dtype]) -> Graph:
    """The machine graph. `native` has the half types that the back end converts by itself."""
    stores = [p.cast(x, dtype) for x, dtype in zip(graph.outputs, graph.dtypes, strict=True)]
    stores = [p.pair(p.real(x), p.imag(x)) if x.dtype.is_complex else x for x in stores]
    inputs = tuple(node(x.op, stored_as(x.dtype), attr=x.attr) for x in graph.inputs)
    return Graph(inputs, tuple(lower_stores(stores, native)), tuple(map(stored_as, graph.dtypes)))


def lower_stores(stores: Sequence[Node], native: frozenset[torch.dtype]) -> list[Node]:
    """The machine nodes for values that have the dtypes which they are stored in."""

    def unclaimed(current: Node, args: list[Node]) -> Node:
        if current.op in ("widen", "narrow") and current.attr not in native:
            return conversions.bfloat16_by_bits(current.op, args[0])
        return rebuild(current, args)

    return rewrite([_storable(x) for x in rewrite(stores, _Lowering(), _value_children)], unclaimed)
