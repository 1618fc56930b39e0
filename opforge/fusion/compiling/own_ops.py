"""An op of ours that was called by hand, or its derivative, as a step that can share a loop."""

from __future__ import annotations

import functools
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import torch
from torch import fx

from ...runtime import library
from ...runtime.routines.mapping import Map
from ...runtime.routines.nests import Nests
from ...runtime.routines.routine import Routine
from ...runtime.routines.rows import Rows
from ...spec import dtypes, prims, row_prims
from ...spec.axes.indices import INDEX, Axis
from ...spec.axes.nodes import dims_of, total
from ...spec.axes.program import AxisProgram, computed_children
from ...spec.axes.symbols import Fine, flattened
from ...spec.axes.symbols import value_of as size_in_call
from ...spec.geometry import Shape
from ...spec.graph import Graph, Node, leaf, rebuild, rewrite, walk
from ...spec.primitives import PRIMITIVES
from ...spec.rows.ports import Port, RowGraph
from . import graphs
from .graphs import ALONE
from .nodes import Summing, UnfusableError, shape_key, shape_of, value_of
from .torch_private import size_key

_ops = torch.ops.aten
_IN_PARTS = f"{ALONE}, since it slices or joins its rows"
_ACROSS = f"{ALONE}, since it does more than work on elements and along the last dimension"


class Input(NamedTuple):
    source: Any
    """A node, a number or a symbolic size."""
    missing: Shape = ()
    """The loop's dimensions, counted from the end, that it needs in order to broadcast."""
    position: int | None = None
    """Where it is read at one position of its rows."""


class Opened(NamedTuple):
    graph: Graph
    inputs: list[Input]
    loop: tuple[Any, ...]
    ends: tuple[Summing, ...]
    along_rows: bool


def opened(node: Any, routine: Routine, results: Sequence[Hashable]) -> Opened:
    if not isinstance(routine, Map | Rows | Nests):
        raise UnfusableError(f"{ALONE}, since it moves elements")
    given = _numbers_restored(routine, node)
    params: Any = fx.node.map_arg(library.unflatten(node.args[-1]), value_of)
    if isinstance(routine, Nests):
        return _over_axes(routine.program, given, params)
    shapes = [value_of(y).shape for y in results]
    if isinstance(routine, Map):
        loop = params[0] if params else shapes[0]
        ends = tuple(_summing(shape, loop, routine.mean, False, True) for shape in shapes)
        return Opened(routine.graph, [*map(Input, given)], loop, ends, False)
    rows, loop = routine.rows, _loop_of_rows(routine.rows, params, results)
    inputs = [
        Input(x, (-1,) * (port.along is None and bool(port.lead)), _picked(port, start, x, loop))
        for port, start in zip(rows.reads, params[2], strict=False)
        for x in [given[port.tensor]]
    ]
    ends = tuple(
        _summing(shape, loop, False, True, port.along is not None)
        for shape, port in zip(shapes, rows.writes, strict=True)
    )
    return Opened(rows.graph, inputs, loop, ends, True)


def _summing(
    shape: Sequence[Any], loop: Sequence[Any], mean: bool, along_rows: bool, has_last: bool
) -> Summing:
    """For a result of our own op. A row formula does its sums along the row itself."""
    own = (*shape_key(shape), *[1] * (not has_last))
    missing = len(loop) - len(own)
    dims = tuple(
        d
        for d, n in enumerate(shape_key(loop[: len(loop) - along_rows]))
        if d < missing or own[d - missing] == 1 != n
    )
    return Summing(dims, mean and bool(dims), (*range(missing), *[len(loop) - 1] * (not has_last)))


def _is_plain(port: Port, start: Any, x: Any, loop: Sequence[Any]) -> bool:
    """Whether the port is all of the tensor, and has its dimensions in their order."""
    shape = shape_of(x) if isinstance(value_of(x), torch.Tensor) else ()
    dims = (*port.lead, *[port.along] * (port.along is not None))
    if dims != tuple(range(len(shape))) or size_key(start) != 0 or port.step != 1:
        return False
    return port.along is None or shape[-1] == (1 if port.extent is None else size_key(loop[-1]))


def _loop_of_rows(rows: RowGraph, params: Any, results: Sequence[Hashable]) -> tuple[Any, ...]:
    lead, lengths, starts = params[:3]
    loop = (*lead, *lengths)
    if len(lengths) != 1 or [port.tensor for port in rows.writes] != list(range(len(results))):
        raise UnfusableError(_IN_PARTS)
    for port, start, y in zip(rows.writes, starts[len(rows.reads) :], results, strict=True):
        if not _is_plain(port, start, y, loop):
            raise UnfusableError(_IN_PARTS)
    return loop


def _picked(port: Port, start: Any, x: Any, loop: Sequence[Any]) -> int | None:
    """The position, if the port is one element of each row and not all of its tensor."""
    if _is_plain(port, start, x, loop):
        return None
    is_one = port.extent is None and port.along is not None and isinstance(start, int)
    if (
        is_one
        and value_of(x).is_floating_point()
        and _is_plain(port._replace(extent=0), 0, x, loop)
    ):
        return start
    raise UnfusableError(_IN_PARTS)


def _over_axes(program: AxisProgram, given: Sequence[Any], params: Any) -> Opened:
    graph, read, loop, ends, along_rows = _as_rows(program)
    inputs = []
    for x in read:
        if x.op == "size":
            inputs.append(Input(size_in_call(x, params)))
            continue
        at = program.sources.index(x)
        lacked = _lacked(program.fines[at], loop)
        inner = tuple(d - len(loop) for k, d in enumerate(lacked) if d != k)  # not the leading ones
        inputs.append(Input(given[at], inner))
    sizes = tuple(size_in_call(dim[0].size, params) if dim else 1 for dim in loop)
    return Opened(graph, inputs, sizes, ends, along_rows)


def _lacked(fine: Fine, loop: Fine) -> Shape:
    """The loop's dimensions that a tensor does not have. Its own must lie in the loop's order."""
    own, lacked = list(fine), []
    for d in reversed(range(len(loop))):
        if own and own[-1] in ((), loop[d]):
            own.pop()
        else:
            lacked.append(d)
    if own:
        raise UnfusableError(_ACROSS)
    return tuple(reversed(lacked))


def _computed(x: Node) -> Sequence[Node]:
    return x.args[:1] if x.op == "load" else computed_children(x)


@functools.lru_cache(maxsize=1024)
def _as_rows(program: AxisProgram) -> tuple[Graph, list[Node], Fine, tuple[Summing, ...], bool]:
    """One loop's graph, the sources and sizes that are its inputs, and the rest of `Opened`."""
    loop = max(program.fines, key=lambda fine: (len(flattened(fine)), len(fine)))
    if program.checks:
        raise UnfusableError(graphs.CHECKS)
    if not loop or any(len(dim) > 1 for dim in loop):
        raise UnfusableError(_ACROSS)
    row, lead, terms, ends = set(loop[-1]), set(flattened(loop[:-1])), [], []
    for y in program.results:
        term, over = y.value, lead - set(flattened(y.fine))
        while term.op in ("result", "standing"):
            term = term.args[0]
        if over:  # a sum over rows must be the last thing done
            if term.op != "reduce" or term.attr.kind != "sum" or set(term.attr.over) - row != over:
                raise UnfusableError(_ACROSS)
            term = total(term.args[0], row & set(term.attr.over))
        dims = tuple(d for d, dim in enumerate(loop) if over.intersection(dim))
        terms.append(term)
        ends.append(Summing(dims, dropped=_lacked(y.fine, loop)))
    order = walk(terms, _computed)
    read = [x for x in order if x.op in ("given", "number", "size")]
    leaves = {x: leaf(i, x.dtype, number=x.op != "given") for i, x in enumerate(read)}
    found = rewrite(
        terms, lambda x, args: leaves[x] if x in leaves else _along(loop[-1], x, args), _computed
    )
    stored = tuple(y.dtype for y in program.results)
    wide = (prims.cast(y, dtypes.compute_dtype(d)) for y, d in zip(found, stored, strict=True))
    along_rows = any(x.op in row_prims.ALONG for x in walk(found))
    along_rows |= any(not row <= set(flattened(y.fine)) for y in program.results)
    return Graph(tuple(leaves.values()), tuple(wide), stored), read, loop, tuple(ends), along_rows


def _along(row: tuple[Axis, ...], x: Node, args: list[Node]) -> Node:
    """A node over axes in the primitives of rows."""
    if x.dtype.is_complex:
        raise UnfusableError(f"{ALONE}, since it is complex")
    if x.op in ("result", "standing", "ruled", "table"):
        return args[0]
    if x.op == "load":
        pairs = zip(dims_of(x.args[0]), x.args[1:], strict=True)
        moved = {axis: at for axis, at in pairs if at is not axis.position}
        if not moved:
            return args[0]
        if tuple(moved) == row and moved[row[0]].value == 0 and x.dtype.is_floating_point:
            wide = prims.cast(args[0], dtypes.compute_dtype(x.dtype))
            return prims.cast(graphs.element(wide, 0), x.dtype)
    elif x.op == "reduce" and x.attr.over == row:
        return (row_prims.total if x.attr.kind == "sum" else row_prims.largest)(args[0], 0)
    elif x.op == "recur" and x.attr.kind == "linear" and (x.attr.axis,) == row:
        return row_prims.scan(args[0], args[1], 0, x.attr.reverse)
    elif x.op == "position" and (x.attr,) == row:
        return prims.cast(row_prims.index(0), INDEX)
    elif x.op in ("const", "checked") or PRIMITIVES[x.op].pointwise:
        return rebuild(x, args)
    raise UnfusableError(_ACROSS)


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


def _numbers_restored(routine: Routine, node: fx.Node) -> list[Any]:
    given = [
        constant_in(x) if source.op == "number" else x
        for x, source in zip(node.args, routine.sources, strict=False)
    ]
    if any(x is None for x in given):
        # As a tensor, it would have the arithmetic on it repeated for every element.
        raise UnfusableError("it takes a number that changes from call to call")
    return given
