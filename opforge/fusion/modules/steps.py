"""What a recorded step computes inside a kernel. It rounds as it does eagerly."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch

from ...spec import dtypes, trace
from ...spec.dtypes import Kind
from ...spec.graph import leaf
from ...spec.op import Op
from ...spec.rows import parts
from ...spec.signature import Static
from ...spec.specs import ElementwiseSpec, RowSpec
from ...spec.value import Value
from .. import Ref, aten, eager
from ..kernels import Formula, Member, name_for, op_of
from . import operators
from .recording import Called, Seen

_TRIAL = ElementwiseSpec("step", lambda x: x)


class _Operand(NamedTuple):
    dtype: torch.dtype
    kind: Kind


@dataclass(frozen=True)
class _Line:
    """A step with no size in it, so that like modules share an op."""

    function: Any
    arguments: tuple[tuple[int | str, _Operand | Static], ...]
    dtype: torch.dtype
    device: torch.device

    def __call__(self, *operands: Any) -> list[Any]:
        name = aten.name_of(self.function)
        if aten.is_view(self.function):
            return [operands[0].detach() if name == "detach" else operands[0]]
        if name not in aten.ALONG:
            return [parts.pointwise(functools.partial(_pointwise, self), [*operands])]
        rest = iter(operands)
        named: Any = {
            k: x.value if isinstance(x, Static) else next(rest) for k, x in self.arguments
        }
        return [aten.ALONG[name].formula(**named).to(self.dtype)]


def _member(call: Called, values: Sequence[Seen]) -> Member:
    name = aten.name_of(call.function)
    given: dict[Any, Any] = {**dict(enumerate(call.args)), **call.kwargs}
    if aten.is_view(call.function):
        given = {0: given[0]}
    elif name in aten.ALONG:
        given = aten.without_sizes(aten.by_name(call.function, call.args, call.kwargs))

    def frozen(x: Any) -> _Operand | Static:
        if not isinstance(x, Ref):
            return Static(x)
        seen = values[x.id]
        return _Operand(seen.dtype, Kind.TENSOR if seen.shape else Kind.ZERO_DIM)

    arguments, result = tuple((k, frozen(x)) for k, x in given.items()), values[call.results[0]]
    reads = [x.id for x in given.values() if isinstance(x, Ref)]
    line = _Line(call.function, arguments, result.dtype, result.device)
    return Member(line, reads, call.results[:1])


def _pointwise(line: _Line, *operands: Value) -> Value:
    rest = iter(operands)
    given = {
        key: x.value if isinstance(x, Static) else Value(next(rest).node, x.dtype, x.kind)
        for key, x in line.arguments
    }
    args = [x for key, x in given.items() if isinstance(key, int)]
    kwargs = {key: x for key, x in given.items() if isinstance(key, str)}
    (found,) = aten.at_each_element(line.function, args, kwargs, line.device)
    return found if found.dtype is line.dtype else eager.rounded(found, line.dtype)


@functools.lru_cache(maxsize=4096)
def _is_traceable(line: _Line) -> bool:
    operands = [x for _, x in line.arguments if isinstance(x, _Operand)]
    try:
        with trace.formula_running(_TRIAL):
            _pointwise(line, *(Value(leaf(i, x.dtype), x.dtype) for i, x in enumerate(operands)))
    except (TypeError, ValueError, AttributeError):
        return False
    return True


def can_compute(call: Called, values: Sequence[Seen]) -> bool:
    """Whether a kernel can give a step's first result as torch does."""
    seen = [values[value] for value in (*call.results[:1], *call.reads)]
    if not (call.reads and call.results) or any(x.dtype not in dtypes.REALS for x in seen):
        return False
    if any(x.device != seen[0].device for x in seen):
        return False
    if aten.name_of(call.function) in aten.ALONG:
        return True
    if aten.pointwise(call.function) is None or aten.name_of(call.function) in operators.AROUND:
        return False
    return _is_traceable(_member(call, values).compute)


def op_for(
    name: str,
    calls: Sequence[Called],
    inputs: Sequence[int],
    outputs: Sequence[int],
    values: Sequence[Seen],
    along_rows: bool,
) -> Op:
    formula = Formula.of([_member(call, values) for call in calls], inputs, outputs)
    name = name_for("fused", re.sub(r"\W", "_", name, flags=re.ASCII))
    return op_of(formula, RowSpec if along_rows else ElementwiseSpec, name)
