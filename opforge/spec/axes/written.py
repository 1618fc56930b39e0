"""A formula of `@op` as its author wrote it: the calls that it makes, and not what they become."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ..graph import Node
from ..rows.sizes import TracedSize
from ..signature import ALWAYS_STATIC, NUMBERS, Signature, plain
from ..specs import ElementwiseSpec, FormulaSpec
from ..trace import formula_running
from ..value import Value
from .traced import Source, TracedTensor
from .tracing import AxisTracer

_CONSTANTS = (*ALWAYS_STATIC, *NUMBERS, type(...))


class _Reader(AxisTracer):
    """Gives each tensor a hash of the call that made it, so the order of calls does not count.

    Its `guards` are the questions about sizes that the formula itself has asked.
    """

    def __init__(
        self, spec: FormulaSpec, device: torch.device, shapes: Sequence[Any], number: Any
    ) -> None:
        super().__init__(spec, device, shapes)
        self.labels: dict[Source, str] = {}
        self._number, self._is_inside = number, False
        self._rule: list[Any] = []

    def size(self, size: TracedSize) -> Any:
        return size

    def argument(self, position: int, dtype: torch.dtype, sizes: Sequence[Any]) -> TracedTensor:
        x = super().argument(position, dtype, sizes)
        self._label(x, (position, len(sizes)))
        return x

    def described(self, x: Any) -> Any:
        """Plain values. It raises LookupError for what has no such description."""
        if isinstance(x, TracedTensor):
            return self.labels[x.source], x.dtype
        if type(x) is TracedSize:
            return "size", x.expr
        if isinstance(x, Value):
            return self._number(x.node), x.dtype
        if isinstance(x, torch.Tensor):
            return x.tolist(), x.dtype
        if isinstance(x, slice):
            return "slice", self.described((x.start, x.stop, x.step))
        if isinstance(x, dict):
            return {key: self.described(x[key]) for key in sorted(x) if key != "device"}
        if isinstance(x, tuple | list):
            return ["list"] * isinstance(x, list) + [*map(self.described, x)]
        if isinstance(x, torch.device):
            return "device"
        if isinstance(plain(x), _CONSTANTS):
            return repr(plain(x))
        raise LookupError(type(x))

    def _label(self, made: Any, content: Any) -> None:
        for k, y in enumerate(made if isinstance(made, tuple | list) else (made,)):
            if isinstance(y, TracedTensor) and y.source not in self.labels:
                self.labels[y.source] = hashlib.sha256(repr((content, k)).encode()).hexdigest()

    def _whole(self, name: str, call: Callable[[], Any], args: Any, kwargs: Any) -> Any:
        if self._is_inside:
            return call()
        given, guards, streams = self.described((args, kwargs)), self.guards, self.streams
        self._is_inside, self.guards = True, {}
        try:
            made = call()
        finally:
            self._is_inside, self.guards = False, guards
        # A call in place gives its first argument, which has new elements by now.
        self._label(made, (name, given, None if self.streams == streams else streams))
        return made

    def call_spelled(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        call = super().call_spelled
        return self._whole(name, lambda: call(name, args, kwargs), args, kwargs)

    def call(self, op: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        call = super().call
        if getattr(op, "traits", True) is not None or self._is_inside:
            return self._whole(op.__name__, lambda: call(op, args, kwargs), args, kwargs)
        if not isinstance(op.spec, ElementwiseSpec):
            return call(op, args, kwargs)
        values = op.spec.parameters.bind(op.spec.name, args, kwargs)
        made = self.nested(op, values, self.inline(op.spec, values))
        return self._whole("elementwise", lambda: call(op, args, kwargs), (made, values), {})

    def ruled(self, spec: FormulaSpec, values: Sequence[Any], returned: Any) -> Any:
        if self._is_inside:
            return super().ruled(spec, values, returned)
        self._rule.append(None)
        given = self.described((values, returned))
        made = super().ruled(spec, values, returned)
        self._label(made, (given, self._rule.pop()))
        return made

    def _gradients(self, spec: FormulaSpec, values: Sequence[Any], seeds: Any) -> dict[str, Any]:
        if self._is_inside:
            return super()._gradients(spec, values, seeds)
        self._label(seeds, ("seed", self._rule_depth))
        grads = super()._gradients(spec, values, seeds)
        self._rule[-1] = [*map(self.described, grads.values())]
        return grads


def as_written(
    spec: FormulaSpec,
    signature: Signature,
    shapes: Sequence[Any],
    device: torch.device,
    number: Callable[[Node], Any],
) -> Any:
    """Plain values that tell the formula from any other. `number` describes a run-time number."""
    reader = _Reader(spec, device, shapes, number)
    with formula_running(spec, rows=reader):
        results = reader.described(reader.run(spec, signature, shapes))
    kinds = [entry.dtype for entry in signature if hasattr(entry, "dtype")]
    ranks = [len(shape) for shape in shapes]
    return kinds, ranks, results, sorted(map(repr, reader.guards.items()))
