"""An FX graph of aten operators, as steps for the fusion pass."""

from __future__ import annotations

import functools
import keyword
import operator
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import torch
from torch import fx

from ..fusion import Baked, Ref, Step
from ..runtime import library
from ..runtime.routines.mapping import Map
from ..spec import dtypes, limits, prims, registry
from ..spec.graph import Graph, substitute, walk
from ..spec.op import Op
from ..spec.parameters import with_inputs
from ..spec.signature import Static, signature_of
from ..spec.specs import ElementwiseSpec, FormulaSpec
from ..spec.value import Value, lift
from . import aten, torch_private
from .nodes import Piece, UnfusableError, broadcast_key, memory_order, shape_key, value_of
from .torch_private import example_size

_ops = torch.ops.aten
_REDUCTIONS = {
    _ops.sum.default: "sum",
    _ops.sum.dim_IntList: "sum",
    _ops.mean.default: "mean",
    _ops.mean.dim: "mean",
}
CAT = _ops.cat.default
_MAX_CHEAP_NODES = 16
_MAX_PIECES = 8


class Steps:
    """The graph's steps, what it needs, and why each step that has no op has none."""

    def __init__(self, graph: fx.Graph) -> None:
        self.steps: list[Step] = []
        self.reasons: dict[fx.Node, str] = {}
        self.costly: set[Step] = set()
        """The steps that are more than a few instructions."""
        self.ids: dict[fx.Node, Hashable] = {}
        """Where a node's value has another id than the node itself."""
        self._last_ordered: list[fx.Node] = []
        for node in graph.nodes:
            if node.op == "output":
                self.needed = {*map(self.id, node.all_input_nodes), *self._last_ordered}
            elif node.op != "placeholder" and node not in self.ids:
                try:
                    self.steps += self._cat(node) if node.target is CAT else [self._fusable(node)]
                except UnfusableError as reason:
                    self.reasons[node] = str(reason)
                    self.steps.append(self._opaque(node))

    def id(self, node: fx.Node) -> Hashable:
        return self.ids.get(node, node)

    def _opaque(self, node: fx.Node) -> Step:
        reads = list(map(self.id, node.all_input_nodes))
        schema = torch_private.schema(node.target)
        if _keeps_its_turn(node):
            reads, self._last_ordered = [*reads, *self._last_ordered], [node]
        writes = schema is not None and schema.is_mutable
        return Step(None, tuple(map(Ref, reads)), (node,), barrier=writes, origin=node)

    def _fusable(self, node: Any) -> Step:
        routine, formula = library.ROUTINES.get(node.target), aten.formula_for(node.target)
        if not (
            (isinstance(routine, Map) and routine.pointwise)
            or formula
            or node.target in _REDUCTIONS
        ):
            if getattr(node.target, "is_view", False):
                raise UnfusableError("it is a view, and computes nothing")
            raise UnfusableError("it is not a pointwise op that opforge has")
        several = isinstance(value_of(node), tuple | list)
        results = [(node, k) for k in range(len(value_of(node)))] if several else [node]
        _check_tensors([*map(value_of, results)], node)
        if node.target in _REDUCTIONS:
            return self._reduction(node)
        if isinstance(routine, Map):
            op, given = _graph_op(routine.name, routine.graph), _numbers_restored(routine, node)
        else:
            op, given = _aten_op(node)
        graph = _checked_graph(op, given, [*map(value_of, results)])
        arguments = tuple(Ref(self.id(x)) if isinstance(x, fx.Node) else Baked(x) for x in given)
        step = Step(op, arguments, tuple(results), origin=node)
        if len(walk(graph.outputs)) > _MAX_CHEAP_NODES:
            self.costly.add(step)
        self.ids.update({user: (node, user.args[1]) for user in node.users if several})
        return step

    def _cat(self, node: fx.Node) -> list[Step]:
        """A copy of each piece, so that a kernel can store it in place; then the whole."""
        sources: Any = node.args[0]
        _check_tensors([value_of(node)], node)
        kinds = {(shape_key(x.shape), x.dtype) for x in map(value_of, sources)}
        if len(kinds) > 1 or len(sources) > _MAX_PIECES or node.kwargs:
            raise UnfusableError("its pieces are many, or differ in shape or dtype")
        if value_of(sources[0]).dim() != value_of(node).dim():
            raise UnfusableError("its pieces are empty")
        pieces = tuple(Piece(node, k) for k in range(len(sources)))
        return [
            Step(
                _copies(len(pieces)), tuple(Ref(self.id(x)) for x in sources), pieces, origin=node
            ),
            Step(None, tuple(map(Ref, pieces)), (node,), origin=node),
        ]

    def _reduction(self, node: Any) -> Step:
        source: Any = node.args[0]
        x, y = value_of(source), value_of(node)
        options = dict(zip(("dim", "keepdim"), node.args[1:], strict=False)) | dict(node.kwargs)
        if options.pop("dtype", None) not in (None, x.dtype) or y.dtype is not x.dtype:
            raise UnfusableError("it changes the dtype as it adds")
        if not x.dim() or memory_order(y) != tuple(reversed(range(y.dim()))):
            raise UnfusableError("it has nothing to add, or a result that is not contiguous")
        op = registry.BUILTINS[_REDUCTIONS[node.target]]
        return Step(op, (Ref(self.id(source)),), (node,), options, origin=node)


def _keeps_its_turn(node: fx.Node) -> bool:
    """Random numbers, checks, collectives and unknown operators stay in their order."""
    if node.op != "call_function" or node.target in library.ROUTINES:
        return False
    if torch_private.is_aten(node.target):
        tags = node.target.tags  # type: ignore[union-attr]
        return (
            torch.Tag.nondeterministic_seeded in tags
            or not torch_private.schema(node.target).returns
            or node.is_impure()
        )
    return getattr(node.target, "__module__", None) != operator.getitem.__module__


def _check_tensors(results: Sequence[Any], node: fx.Node) -> None:
    given = [*results, *map(value_of, node.all_input_nodes)]
    if not all(isinstance(x, torch.Tensor | torch.SymInt | torch.SymFloat) for x in given):
        raise UnfusableError("it takes or gives something that is no tensor or number")
    tensors = [x for x in given if isinstance(x, torch.Tensor)]
    if any(x.layout is not torch.strided or x.dtype not in dtypes.ALL for x in tensors):
        raise UnfusableError("a tensor is sparse, or has a dtype that ops do not take")
    if any(example_size(size) is None for x in tensors for size in (*x.shape, *x.stride())):
        raise UnfusableError("its shape depends on data")
    if len({x.device for x in tensors}) > 1 or tensors[0].device.type not in ("cpu", "cuda"):
        raise UnfusableError("its tensors are not all on the CPU, or all on one GPU")
    if any(x.dim() > limits.MAX_DIMS for x in tensors):
        raise UnfusableError("a tensor has too many dimensions")
    if node.kwargs.get("pin_memory"):
        raise UnfusableError("its result is pinned")
    for x in results:
        memory_order(x)


def _checked_graph(op: Op, given: Sequence[Any], results: Sequence[torch.Tensor]) -> Graph:
    """The op's graph, if it gives just what torch's tracing expects."""
    values = [value_of(x) if isinstance(x, fx.Node) else x for x in given]
    assert isinstance(op.spec, FormulaSpec)
    try:
        graph = op.trace(signature_of(op.spec, values)).graph
    except (TypeError, ValueError) as error:
        raise UnfusableError(str(error).partition("\n")[0]) from None
    if graph.dtypes != tuple(y.dtype for y in results):
        raise UnfusableError("opforge's op would give another dtype than torch's")
    # Tracing has guarded that sizes which meet are equal, however differently they are written.
    shape = broadcast_key([x for x in values if isinstance(x, torch.Tensor)], example_size)
    if any(tuple(map(example_size, y.shape)) != shape for y in results):
        raise UnfusableError("its result does not have the shape of its inputs")
    return graph


def _op_of(name: str, count: int, formula: Callable[..., Any]) -> Op:
    return Op(ElementwiseSpec(name[: limits.MAX_NAME_LENGTH], with_inputs(formula, count)))


@functools.cache
def _copies(count: int) -> Op:
    return _op_of("cat", count, lambda *pieces: pieces)


def _aten_op(node: fx.Node) -> tuple[Op, list[Any]]:
    """The operator with its constants filled in, and the nodes that it still takes."""
    given = [*node.args, *node.kwargs.values()]
    if any(isinstance(x, list | tuple) for x in given):
        raise UnfusableError("it takes a list")
    inputs = [x for x in given if isinstance(x, fx.Node)]
    if not any(isinstance(value_of(x), torch.Tensor) for x in inputs):
        raise UnfusableError("it takes no tensor")
    constants = tuple(None if isinstance(x, fx.Node) else Static(x) for x in given)
    return _filled_in(node.target, constants, tuple(node.kwargs)), inputs


@functools.lru_cache(maxsize=4096)
def _filled_in(target: Any, constants: tuple[Static | None, ...], keywords: tuple[str, ...]) -> Op:
    function: Any = aten.formula_for(target)

    def formula(*inputs: Value) -> Any:
        rest = iter(inputs)
        values = [next(rest) if constant is None else constant.value for constant in constants]
        split = len(values) - len(keywords)
        return function(*values[:split], **dict(zip(keywords, values[split:], strict=True)))

    name = target.__name__.partition(".")[0].strip("_")
    return _op_of(f"{name}_op" if keyword.iskeyword(name) else name, constants.count(None), formula)


@functools.lru_cache(maxsize=1024)
def _graph_op(name: str, graph: Graph) -> Op:
    """An op that was called by hand, or its derivative, to fuse with its neighbours."""

    def formula(*inputs: Any) -> tuple[Value, ...]:
        leaves = {
            source: prims.cast(lift(x).node, source.dtype)
            for source, x in zip(graph.inputs, inputs, strict=True)
        }
        return tuple(map(Value, substitute(graph.outputs, leaves), graph.dtypes))

    return _op_of(name, len(graph.inputs), formula)


def constant_in(node: Any) -> Any:
    """The number that `library.as_tensor` made this node from: a constant, a size, or None."""
    if node.target is _ops.full.default and not node.args[0]:
        return node.args[1]
    if node.target is _ops.mul.Tensor and node.args[0].target is _ops.ones.default:
        factor = node.args[1]
        if not isinstance(factor, fx.Node):
            return float(factor)
        if isinstance(value_of(factor), torch.SymFloat):
            return factor
    return None


def _numbers_restored(routine: Map, node: fx.Node) -> list[Any]:
    given = [
        constant_in(x) if source.op == "number" else x
        for x, source in zip(node.args, routine.sources, strict=False)
    ]
    if any(x is None for x in given):
        # As a tensor, it would have the arithmetic on it repeated for every element.
        raise UnfusableError("it takes a number that changes from call to call")
    return given
