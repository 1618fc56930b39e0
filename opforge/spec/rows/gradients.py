"""A spec's own `gradient`, as a row formula."""

from __future__ import annotations

from typing import Any

from ..errors import SpecError
from ..parameters import with_inputs
from ..signature import Signature, Static
from ..specs import FormulaSpec, RowSpec
from ..trace import state
from . import parts
from .sizes import ShapeError
from .tracing import Summed
from .values import Row


def gradient_spec(
    spec: FormulaSpec, signature: Signature, results: int, several: bool, needs: tuple[bool, ...]
) -> RowSpec:
    """It takes a gradient per result, then the inputs, and gives those that `needs` asks for."""

    def formula(*given: Any) -> tuple[Summed, ...]:
        assert spec.gradient is not None
        grads, inputs = given[:results], given[results:]
        rest = iter(inputs)
        values = [entry.value if isinstance(entry, Static) else next(rest) for entry in signature]
        returned = spec.parameters.call(spec.gradient, values, grads if several else grads[0])
        if state.rows.streams:
            raise SpecError(
                "a `gradient` cannot draw, since it would not get the formula's numbers; leave it "
                "out to have it derived"
            )
        returned = returned if isinstance(returned, tuple | list) else (returned,)
        names = spec.parameters.names
        traced = [
            n for n, entry in zip(names, signature, strict=True) if not isinstance(entry, Static)
        ]
        declared = [name for name in names if name not in spec.static]
        if len(returned) not in (len(declared), len(traced)):
            raise SpecError(
                f"gradient returned {len(returned)} values; it must return one, or None, for each "
                f"of {', '.join(traced)}"
            )
        by_name = dict(
            zip(declared if len(returned) == len(declared) else traced, returned, strict=True)
        )
        return tuple(
            _summed_to(name, by_name[name], x)
            for name, x, need in zip(traced, inputs, needs, strict=True)
            if need
        )

    return RowSpec(f"{spec.name}_backward"[-100:], with_inputs(formula, results + len(needs)))


def _summed_to(name: str, grad: Any, x: Row) -> Summed:
    row: Row = x.zeros_like() if grad is None else state.rows.result(grad)
    if x.is_complex() < row.is_complex():
        row = row.real
    if len(row.sizes) < len(x.sizes) or not row.sizes:
        row = parts.aligned([row, x])[0]
    pairs = zip(reversed(x.sizes), reversed(row.sizes), strict=False)
    if any(own != given and own != 1 for own, given in pairs):
        raise ShapeError(
            f"the gradient for {name!r} has shape {row.sizes}, which does not add up to {x.sizes}"
        )
    if row.length is not None and (not x.sizes or row.length != x.length):
        row = parts.summed(row)
    return Summed(row, x)
