"""A formula as named calls, and how each call meets its reference."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from ...runtime.naming import keeping_calls
from ...spec import dtypes, registry, trace
from ...spec.faults import unchecked
from ...spec.graph import Graph, Node
from ...spec.signature import Arg, Signature, Static
from ...spec.specs import FormulaSpec, StridedSpec
from ..references import REFERENCES, Reference
from . import floats
from .floats import Array
from .interval import Interval

DEFAULT_ULP = 4.0
"""For an op with a reference, no `max_ulp`, and a formula that no bound follows from."""

_AS_OPS = {
    **{name: name for name in ("add", "sub", "mul", "div", "fma", "neg", "abs", "sqrt", "fmod")},
    **{name: name for name in ("lt", "le", "eq", "ne", "where", "floor", "trunc", "real", "imag")},
    **{name: f"bitwise_{name}" for name in ("and", "or", "xor", "not")},
    **{"cast": "cast", "convert": "cast", "rarely": "where", "pair": "complex", "rint": "round"},
    **{"copysign": "copysign", "signbit": "signbit"},
}


def _choice(test: Callable[[Array, Array], Array]) -> Reference:
    return Reference(
        lambda a, b: np.where(test(a, b), a, b),
        lambda g, a, b: (g, g),
        exact="f",
        monotone=True,
        piecewise=True,
        guards=lambda a, b: (test(a, b), ~test(a, b)),
    )


PRIMITIVE_RULES: dict[str, Reference | None] = {
    **{primitive: REFERENCES[name] for primitive, name in _AS_OPS.items()},
    **{"lesser": _choice(np.less), "greater": _choice(np.greater)},
    **dict.fromkeys(("const", "input", "number", "call", "result", "checked")),
    **dict.fromkeys(("bitcast", "shl", "shr", "quotient", "gcd", "widen", "narrow", "extern")),
}
"""The reference of each pointwise primitive. The evaluator knows leaves and calls itself. No bound
follows through the others that have None, so an op that uses one is judged whole."""


class NoReferenceError(Exception):
    """There is nothing to judge a formula by."""


def named_graph(spec: FormulaSpec, signature: Signature) -> Graph:
    """The formula's graph, with each use of an op kept as a `call` beside its body."""
    with keeping_calls():
        return unchecked(trace.trace(spec, signature).graph)


def builtin_name(spec: FormulaSpec | StridedSpec) -> str | None:
    """The catalogue's name for `spec`, which may be an in-place form; None for a user's op."""
    for name in (spec.name, spec.name.removesuffix("_")):
        op = registry.BUILTINS.get(name)
        own = "formula" if isinstance(spec, FormulaSpec) else "geometry"
        if op is not None and getattr(op.spec, own, None) is getattr(spec, own):
            return name
    return None


def reference_of(spec: FormulaSpec) -> Reference | None:
    name = builtin_name(spec)
    if name is not None and name in REFERENCES:
        return REFERENCES[name]
    if spec.reference is None:
        return None
    reference = spec.reference

    def value(*values: Any) -> Any:
        try:
            return spec.parameters.call(reference, values)
        except TypeError:  # not every function takes long doubles
            short = {"g": np.float64, "G": np.complex128}
            values = tuple(
                x.astype(short.get(x.dtype.char, x.dtype)) if isinstance(x, np.ndarray) else x
                for x in values
            )
            return spec.parameters.call(reference, values)

    return Reference(value)


@dataclass(frozen=True)
class Use:
    """One use of a reference: by a named call, or by a primitive."""

    reference: Reference
    operands: tuple[Node, ...]
    signature: Signature
    results: tuple[torch.dtype, ...]
    max_ulp: float | None = 0
    spec: FormulaSpec | None = None

    @functools.cached_property
    def working(self) -> torch.dtype:
        """The dtype that the operands meet in."""
        args = [entry for entry in self.signature if isinstance(entry, Arg)]
        result = self.results[0]
        if self.reference.raw or any(arg.dtype in dtypes.CAST_ONLY for arg in args):
            common = result
        else:
            common = dtypes.result_type((arg.dtype, arg.kind) for arg in args)
            if self.spec is not None and result is not torch.bool:
                wider = torch.promote_types(common, result)
                common = wider if common.is_complex or not dtypes.is_inexact(result) else result
        return dtypes.compute_dtype(common)

    @functools.cached_property
    def exact(self) -> bool:
        if self.is_users:
            return not any(map(dtypes.is_inexact, (self.working, *self.results)))
        if not dtypes.is_inexact(self.working):
            return True
        return ("c" if self.working.is_complex else "f") in self.reference.exact

    def converted(self, position: int, x: Array) -> Array:
        """An operand as the reference takes it."""
        working = self.working
        if self.reference.raw or (x.dtype == bool and not self.exact and self.is_users):
            return x
        if dtypes.is_inexact(working):
            target = working if x.dtype.kind == "c" else working.to_real()
            return x if x.dtype.char in "gG" else x.astype(floats.held_as(target))
        if self.per_operand(self.signature)[position].kind is dtypes.Kind.ZERO_DIM:
            x = x.astype(floats.held_as(working))  # it wraps, where a Python number does not
        return x if working is torch.bool else x.astype(np.int64)

    def converted_boxes(self, boxes: Sequence[Interval]) -> list[Interval]:
        return [box.map(functools.partial(self.converted, i)) for i, box in enumerate(boxes)]

    @functools.cached_property
    def is_users(self) -> bool:
        return self.spec is not None and builtin_name(self.spec) is None

    def parameters(self, operands: Sequence[Array]) -> list[Any]:
        given = iter(operands)
        return [e.value if isinstance(e, Static) else next(given) for e in self.signature]

    def value(self, operands: Sequence[Array]) -> list[Array]:
        """The reference's results, for operands that are converted already."""
        first = self.results[:1] if self.reference.raw else ()
        value, by_number = self.reference.value, self.reference.by_number
        if by_number is not None and self.per_operand(self.signature)[1].kind is dtypes.Kind.NUMBER:
            value = by_number
        found = value(*first, *self.parameters(operands))
        found = found if isinstance(found, tuple | list) else (found,)
        if len(found) != len(self.results):
            raise NoReferenceError(
                f"`reference` returned {len(found)} values, and the formula {len(self.results)}"
            )
        return [np.broadcast_to(y, operands[0].shape) for y in found]

    def value_scale(self, operands: Sequence[Array]) -> Any:
        scale = self.reference.value_scale
        return 0 if scale is None or self.exact else scale(*self.parameters(operands))

    def per_operand(self, found: Sequence[Any]) -> list[Any]:
        """Of one entry per parameter, with None for any left out, those of the operands."""
        found = [*found, *[None] * len(self.signature)]
        return [y for y, e in zip(found, self.signature, strict=False) if isinstance(e, Arg)]


def use_of(node: Node) -> Use | None:
    """The use that a `call` node or a primitive stands for, if it has a reference."""
    if node.op == "call":
        call: trace.Use = node.attr
        reference = reference_of(call.spec)
        if reference is None:
            return None
        results = tuple(result.dtype for result in call.results)
        return Use(reference, node.args, call.signature, results, call.spec.max_ulp, call.spec)
    reference = PRIMITIVE_RULES.get(node.op)
    if reference is None:
        return None
    signature: Signature = tuple(Arg(arg.dtype) for arg in node.args)
    if reference is REFERENCES["cast"]:
        signature = (*signature, Static(node.dtype))
    return Use(reference, node.args, signature, (node.dtype,))
