"""Reading torch's arguments in a formula of `@op`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ...spec import geometry, registry
from ...spec.axes.traced import TracedTensor
from ...spec.errors import SpecError
from ...spec.rows.sizes import TracedSize
from ...spec.trace import state
from ...spec.value import Value, lift

F = TypeVar("F", bound=Callable[..., Any])


def spelling(*names: str) -> Callable[[F], F]:
    """Let formulas of `@op` reach a function as `torch.<name>(x)` and `x.<name>()`."""

    def register(function: F) -> F:
        registry.AXIS_SPELLINGS.update(dict.fromkeys(names, function))
        return function

    return register


def tensor(op: str, x: Any) -> TracedTensor:
    if isinstance(x, int | float | complex | TracedSize | str | None) or (
        not isinstance(x, TracedTensor) and not lift(x).is_tensor
    ):
        raise TypeError(f"`{op}` takes a tensor, not {x!r:.80}; make that parameter a tensor")
    return state.rows.result(x)


def whole(op: str, value: Any) -> Any:
    """An int or a size."""
    if isinstance(value, Value):
        known = value.node.value
        value = value.needs_static(f"`{op}`", "pass an int") if known is None else known
    if isinstance(value, TracedTensor):
        raise SpecError(f"`{op}` takes no size from a tensor's values; pass it in as an int")
    if isinstance(value, bool) or not (isinstance(value, int) or getattr(value, "whole", False)):
        raise TypeError(f"`{op}` takes whole numbers, not {value!r:.80}")
    return value


def wholes(op: str, values: Sequence[Any]) -> list[Any]:
    """Sizes that were given one by one, or as one sequence."""
    is_packed = len(values) == 1 and isinstance(values[0], tuple | list)
    return [whole(op, value) for value in (values[0] if is_packed else values)]


def dimension(op: str, dim: Any, rank: int) -> int:
    """`dim` counted from the front."""
    return (*geometry.dimensions(f"{op}: dim", int(whole(op, dim)), rank), 0)[0]


def with_entry(items: Sequence[Any], at: int, *entries: Any) -> tuple[Any, ...]:
    return (*items[:at], *entries, *items[at + 1 :])
