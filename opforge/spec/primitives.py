"""What declaring a primitive takes. `prims.py` and `row_prims.py` hold the declarations."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch

DtypeRule = Callable[..., bool]
"""`rule(the node's dtype, *its arguments' dtypes)` says whether they go together."""


class Choice(NamedTuple):
    """The derivative of a primitive that takes one of its last two arguments."""

    first: Callable[..., Any]
    """Given the arguments, the condition for the first of the two."""


class Guarded(NamedTuple):
    """The derivative of a primitive that mixes elements, and so must know which of them count."""

    rule: Callable[..., Sequence[tuple[Any, Any]]]
    """`rule(incoming gradient, its guard or None, the node, *its arguments)` gives each
    argument's gradient and guard."""


class Across(NamedTuple):
    """The derivative of a primitive whose arguments have other axes than it has."""

    rule: Callable[..., Sequence[tuple[Any, Any, Any]]]
    """As for `Guarded`, but each gradient also has the axes over which it is yet to be added."""


class Special(NamedTuple):
    """A derivative that `derive.py` has a step of its own for."""


class Primitive(NamedTuple):
    dtypes: DtypeRule
    derivative: Callable[..., Sequence[Any]] | Choice | Guarded | Across | Special | None
    """`rule(incoming gradient, the node, *its arguments)` gives each argument's, or None.
    None in place of the rule says that the primitive passes no gradient on."""
    machine: bool
    """Whether it reaches the back ends. `codegen/lower.py` expands the other pointwise ones."""
    pointwise: bool
    axes: Callable[[frozenset[Any], Any], frozenset[Any]] | None
    """`rule(its arguments' axes, its attribute)` gives its own, where those are others."""


PRIMITIVES: dict[str, Primitive] = {}


def declare(
    names: str,
    dtypes: DtypeRule,
    *,
    derivative: Any,
    machine: bool = True,
    pointwise: bool = True,
    axes: Any = None,
) -> None:
    for name in names.split():
        assert name not in PRIMITIVES
        PRIMITIVES[name] = Primitive(dtypes, derivative, machine and pointwise, pointwise, axes)


def anything(*dtypes: torch.dtype) -> bool:
    return True


def same(result: torch.dtype, *args: torch.dtype) -> bool:
    return not result.is_complex and all(arg is result for arg in args)


def same_float(result: torch.dtype, *args: torch.dtype) -> bool:
    return result.is_floating_point and same(result, *args)


def same_whole(result: torch.dtype, *args: torch.dtype) -> bool:
    return not result.is_floating_point and same(result, *args)


def test(result: torch.dtype, *args: torch.dtype) -> bool:
    return result is torch.bool and same(*args)


def chosen(result: torch.dtype, condition: torch.dtype, *args: torch.dtype) -> bool:
    return condition is torch.bool and same(result, *args)


def flagged(result: torch.dtype, value: torch.dtype, flag: torch.dtype) -> bool:
    return chosen(result, flag, value)


def between_reals(result: torch.dtype, source: torch.dtype) -> bool:
    return not (result.is_complex or source.is_complex)
