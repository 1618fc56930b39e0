"""Under Inductor, a routine becomes torch ops, so that it can fuse with its neighbours.

That is done only where torch's ops give its values up to rounding. Integer arithmetic, complex
numbers, `fma`, casts that narrow and bit tricks would not survive, so those kernels stay whole.
Nor would a step function, such as `floor`, of a value that Inductor may round differently.
Derivatives are routines of their own by now, so gradients still follow opforge's rules.
"""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch.utils.checkpoint import CheckpointPolicy

from ..backends.layout import fastest_first, known
from ..backends.schedule import Output
from ..ops.numerics import logistic
from ..runtime import library
from ..runtime.routines.mapping import Map
from ..runtime.routines.routine import Routine
from ..spec import dtypes, registry
from ..spec.graph import Graph, Node, walk
from ..spec.signature import Static
from . import torch_private

_WORKING = (torch.float32, torch.float64, torch.bool)

_PRIMITIVES: dict[str, Callable[..., Any]] = {
    **{name: getattr(torch, name) for name in ("add", "sub", "mul", "div", "neg", "abs", "sqrt")},
    **{name: getattr(torch, name) for name in ("floor", "trunc", "lt", "le", "eq", "ne", "where")},
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "not": operator.invert,
    "rint": torch.round,
    "rarely": torch.where,
    "lesser": lambda a, b: torch.where(a < b, a, b),
    "greater": lambda a, b: torch.where(a > b, a, b),
    "result": lambda value: value,
}


def _sigmoid(x: torch.Tensor) -> torch.Tensor:
    small = torch.exp(-x.abs())
    return torch.where(x < 0, small, 1.0) / (1 + small)


def _sigmoid_slope(x: torch.Tensor) -> torch.Tensor:
    small = torch.exp(-x.abs())
    return small / ((1 + small) * (1 + small))


def _bounded(x: torch.Tensor) -> torch.Tensor:
    """Past this the other factor is 0, and an infinity would make the product NaN."""
    return x.clamp(-800.0, 800.0)


_GELU_LINEAR, _GELU_CUBIC = float(logistic.GELU_LINEAR), float(logistic.GELU_CUBIC)


def _gelu_tanh(x: torch.Tensor) -> torch.Tensor:
    return x.clamp(min=-800.0) * _sigmoid(x * (_GELU_LINEAR + _GELU_CUBIC * x * x))


def _gelu_tanh_slope(x: torch.Tensor) -> torch.Tensor:
    x = _bounded(x)
    inner = x * (_GELU_LINEAR + _GELU_CUBIC * x * x)
    return _sigmoid(inner) + x * (_GELU_LINEAR + 3 * _GELU_CUBIC * x * x) * _sigmoid_slope(inner)


# Built-ins whose own bodies are bit tricks, by name and static arguments. Torch's erf, expm1 and
# exact gelu are absent since they lose their digits near 0 or in the tail.
_FUNCTIONS: dict[tuple[Any, ...], Callable[..., Any]] = {
    **{(name,): getattr(torch, name) for name in ("exp", "log", "log2", "log10", "log1p")},
    **{(name,): getattr(torch, name) for name in ("tanh", "sin", "cos")},
    ("sigmoid",): _sigmoid,
    ("sigmoid_slope",): _sigmoid_slope,
    ("tanh_slope",): lambda x: 4 * _sigmoid_slope(x + x),
    ("silu",): lambda x: x.clamp(min=-800.0) * _sigmoid(x),
    ("silu_slope",): lambda x: _sigmoid(x) + _bounded(x) * _sigmoid_slope(x),
    ("gelu", "tanh"): _gelu_tanh,
    ("gelu_slope", "tanh"): _gelu_tanh_slope,
    ("maximum",): lambda a, b: torch.where(a == b, torch.where(a.signbit(), b, a), a.maximum(b)),
    ("minimum",): lambda a, b: torch.where(a == b, torch.where(a.signbit(), a, b), a.minimum(b)),
}


def offer_decomposition(routine: Routine) -> None:
    """If the trace that is running is for Inductor, let it decompose `routine`."""
    if isinstance(routine, Map) and routine.pointwise:
        table = torch_private.inductor_decompositions()
        if table is not None and survives(routine.graph):
            table[library.op_for(routine)] = functools.partial(decomposed, routine)


def repeatable_seed(high: int, device: torch.device) -> torch.Tensor | None:
    """Under a memory budget Inductor's backward would draw a seed of its own again, and differ.

    Torch's generator is put back for a checkpoint's draw, so this one is marked as such.
    """
    if torch_private.inductor_decompositions() is None or not torch_private.recomputes_freely():
        return None
    seed = torch.ops.aten.randint.generator(high, [], generator=None, device=device)
    torch_private.last_traced().meta["recompute"] = CheckpointPolicy.PREFER_RECOMPUTE
    return seed


def _function(node: Node) -> Callable[..., Any] | None:
    """Torch's form of the built-in that `node` is the result of."""
    if node.op != "result":
        return None
    call = node.args[1]
    spec: Any = call.attr.spec
    if spec.name not in registry.BUILTINS or registry.BUILTINS[spec.name].spec is not spec:
        return None
    if not node.dtype.is_floating_point or any(x.dtype not in _WORKING[:2] for x in call.args):
        return None
    static = [entry.value for entry in call.attr.signature if isinstance(entry, Static)]
    return _FUNCTIONS.get((spec.name, *static))


def _operands(node: Node) -> Sequence[Node]:
    if node.op != "result":
        return node.args
    return node.args[1].args if _function(node) else node.args[:1]


@functools.lru_cache(maxsize=1024)
def survives(graph: Graph) -> bool:
    """Whether torch's ops give this graph's values, up to rounding."""

    def supported(node: Node) -> bool:
        if node.op in ("input", "number"):
            return node.dtype in dtypes.REALS
        return node.dtype in _WORKING and node.op in ("const", "cast", *_PRIMITIVES)

    stores = all(dtype in (*dtypes.FLOATS, torch.bool) for dtype in graph.dtypes)
    order = walk(graph.outputs, _operands)
    return stores and all(map(supported, order)) and not _magnifies_rounding(order)


def _magnifies_rounding(order: Sequence[Node]) -> bool:
    """Whether a step is taken at a value whose last digit may not be our kernel's.

    On a GPU Inductor divides approximately, and fuses a product with the sum that it feeds.
    """
    inexact: set[Node] = set()
    products: set[Node] = set()
    for node in order:
        operands, is_function = _operands(node), _function(node) is not None
        picks = is_function and node.args[1].attr.spec.name in ("maximum", "minimum")
        if not inexact.isdisjoint(operands):
            tests_for_nan = node.op in ("eq", "ne") and operands[0] is operands[1]
            if node.op in ("floor", "trunc", "rint") or node.dtype is torch.bool:
                if not tests_for_nan:
                    return True
            else:
                inexact.add(node)
        elif node.op == "div" or (is_function and not picks):
            inexact.add(node)
        elif node.op == "mul":
            products.add(node)
        elif not products.isdisjoint(operands):
            if node.op in ("add", "sub"):
                inexact.add(node)
            elif node.op in ("neg", "result"):
                products.add(node)
    return False


def _is_quotient(node: Node) -> bool:
    """Whether it is one division of the inputs, which a caller may count on to be exact."""
    steps = [n.op for n in walk([node], _operands) if n.args and n.op not in ("cast", "result")]
    return steps == ["div"]


def decomposed(routine: Map, *args: Any) -> Any:
    """The routine's registered op, in torch's ops."""
    inputs, params = args[:-1], library.unflatten(args[-1])
    tensors = [x for x, source in zip(inputs, routine.sources, strict=True) if source.op == "input"]
    if not tensors[0].is_cpu and any(map(_is_quotient, routine.graph.outputs)):
        return NotImplemented  # the `round` that it feeds may be the next op
    values: dict[Node, torch.Tensor] = dict(zip(routine.sources, inputs, strict=True))
    for node in walk(routine.graph.outputs, _operands):
        operands = [values[x] for x in _operands(node)]
        function = _function(node)
        if node.op == "const":
            values[node] = torch.full((), node.value, dtype=node.dtype, device=tensors[0].device)
        elif node.op == "cast":
            values[node] = operands[0].to(node.dtype)
        elif function is not None:
            values[node] = function(*(x.to(node.dtype) for x in operands))
        elif node not in values:
            values[node] = _PRIMITIVES[node.op](*operands)
    shape = routine.shapes([x.shape for x in tensors], params)[0]
    results = [
        _stored(values[node].to(tensors[0].device).expand(shape), out, routine.mean)
        for node, out in zip(routine.graph.outputs, routine.outputs(inputs, params), strict=True)
    ]
    return results[0] if len(results) == 1 else tuple(results)


def _stored(terms: torch.Tensor, out: Output, mean: bool) -> torch.Tensor:
    """A new tensor, laid out as the kernel's would be: the views that follow count on that."""
    lead = terms.dim() - len(out.shape)
    dims = [
        d
        for d in range(terms.dim())
        if d < lead or not known(out.shape[d - lead] == terms.shape[d])
    ]
    if dims:
        terms = (terms.mean if mean else terms.sum)(dims, keepdim=True).reshape(out.shape)
    order = fastest_first(out.shape, [out.strides])[::-1]
    dense = terms.to(out.dtype).permute(order).clone(memory_format=torch.contiguous_format)
    return dense.permute([order.index(d) for d in range(len(order))])
