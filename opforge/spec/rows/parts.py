"""Slicing, unsqueezing and aligning rows. Nothing moves: the leaves read other parts.

What the built-ins call also takes a `TracedTensor`, whose row is its last dimension.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import torch

from .. import derive, dtypes, geometry, registry
from .. import prims as p
from .. import row_prims as r
from ..axes import traced
from ..axes.traced import TracedTensor
from ..errors import SpecError
from ..graph import Node, rebuild, rewrite, walk
from ..trace import state
from ..value import Value, lift
from .leaves import Part
from .sizes import ShapeError, TracedSize, broadcast_size, expr_of, is_one, refuse_shapes
from .values import Row, Stacked, Stretch

Cell = tuple[Any, int, Any]
"""A start, a step and a length."""

_KEEPDIM = "a value that was reduced without `keepdim=True` has lost the row's dimension"


def spread(node: Node, length: Any) -> Node:
    return node if is_one(length) else r.spread(node, expr_of(length))


def as_number(size: Any, dtype: torch.dtype) -> Node:
    value = (
        state.rows.number(size).node if isinstance(size, TracedSize) else p.const(size, torch.int64)
    )
    return p.cast(value, dtype)


def positions(length: Any) -> Node:
    return p.const(0, torch.int32) if is_one(length) else r.index(expr_of(length))


def _among_elements(piece: Stretch) -> list[Node]:
    return [] if is_one(piece.length) else walk([piece.node], r.below_spreads)


def _resliced(piece: Stretch, start: Any, step: int, length: Any) -> Node:
    """The piece's node for some of its own elements."""
    if is_one(piece.length):
        return spread(piece.node, length)
    if _is_all_of(piece, start, step, length):
        state.rows.unite(piece.length, length)
        return piece.node

    def moved(node: Node, args: list[Node]) -> Node:
        if node.op == "input":
            part: Part = state.rows.parts[node]
            stride = 1 if is_one(length) else part.step * step
            first = part.start + part.step * start
            return state.rows.read(part._replace(start=first, step=stride, length=length))
        if node.op == "index":
            return as_number(start, torch.int32) + positions(length) * step
        return spread(node.args[0], length) if node.op == "spread" else rebuild(node, args)

    return rewrite([piece.node], moved, r.below_spreads)[0]


def _is_all_of(piece: Stretch, start: Any, step: int, length: Any) -> bool:
    return not is_one(length) and step == 1 and start == 0 and length == piece.length


def _meeting(piece: Stretch, cell: Cell) -> tuple[Cell, Cell] | None:
    """Where a piece and a cell meet: counted in the cell, and counted in the piece."""
    start, step, length = cell
    period = piece.step // math.gcd(piece.step, step)
    first = next(
        (i for i in range(period) if (start + step * i - piece.start) % piece.step == 0), None
    )
    if first is None:
        return None
    offset, stride = (start + step * first - piece.start) // piece.step, step * period // piece.step
    low = max(0, -(offset // stride))
    high = min(_count(length - first, period), _count(piece.length - offset, stride))
    if high <= low:
        return None
    return (first + period * low, period, high - low), (offset + stride * low, stride, high - low)


def _count(span: Any, step: int) -> Any:
    return (span + (step - 1)) // step


def _divisible(row: Row) -> Row:
    """A scan cannot be computed for a part of its row alone, so it is stored first."""
    scanned = any(n.op == "scan" for piece in row.pieces for n in _among_elements(piece))
    return state.rows.stored(row) if scanned else row


def take(row: Row, start: Any, step: int, length: Any) -> Row:
    """`length` elements of each row, `step` apart from `start`. They must exist."""
    if isinstance(row, TracedTensor):
        return row.narrow(-1, start, length)
    if len(row.pieces) == 1 and _is_all_of(row.pieces[0], start, step, length):
        return row
    row, pieces = _divisible(row), []
    for piece in row.pieces if len(row.pieces) > 1 else ():
        if found := _meeting(piece, (start, step, length)):
            own, source = found
            if is_one(length):
                own, source = (0, 1, 1), (source[0], 1, 1)
            pieces.append(Stretch(*own, _resliced(piece, *source)))
    if not pieces:
        pieces = [Stretch(0, 1, length, _resliced(row.pieces[0], start, step, length))]
    return Row(row.dtype, row.lead, length, tuple(pieces))


def whole(row: Row) -> Row:
    """The row as one piece."""
    return row if len(row.pieces) == 1 else state.rows.stored(row)


def joined(rows: Sequence[Row], *, interleaved: bool = False) -> Row:
    """Rows of one dtype end to end, or taking turns."""
    length: Any = 0
    pieces, count = [], len(rows)
    for k, row in enumerate(rows):
        for start, step, own, node in row.pieces:
            place = (start * count + k, step * count) if interleaved else (start + length, step)
            pieces.append(Stretch(*place, own, node))
        length = length + row.length
    filled = [piece for piece in pieces if type(piece.length) is not int or piece.length]
    return Row(rows[0].dtype, rows[0].lead, length, tuple(filled or pieces[:1]))


def _with_parts(row: Row, change: Callable[[Part], Part]) -> list[Node]:
    def moved(node: Node, args: list[Node]) -> Node:
        if node.op == "input":
            return state.rows.read(change(state.rows.parts[node]))
        return rebuild(node, args)

    return rewrite([piece.node for piece in row.pieces], moved)


def _is_free(row: Row) -> bool:
    """Whether the row is a pointwise function of whole tensors, so that any dimension will do."""

    def is_whole(part: Part) -> bool:
        if part.along is None:
            return True
        size = state.rows.tensors[part.tensor][1][part.along]
        return part.start == 0 and part.step == 1 and part.length == size

    return len(row.pieces) == 1 and all(
        is_whole(state.rows.parts[n])
        if n.op == "input"
        else n.op == "spread" or n.op not in r.ALONG
        for n in walk([row.pieces[0].node])
    )


def one_to_a_row(row: Row) -> Row:
    """The same tensor, with each of its elements the value of a row of its own."""
    if row.length is None:
        return row
    if not _is_free(row):
        row = state.rows.stored(row)

    def raised(part: Part) -> Part:
        is_uniform = part.along is None and not part.lead
        return part if is_uniform else Part(part.tensor, (*part.lead, part.along))

    (node,) = _with_parts(row, raised)
    (node,) = rewrite([node], lambda n, args: args[0] if n.op == "spread" else rebuild(n, args))
    return Row.of(Value(node, row.dtype), row.sizes, None)


def unsqueezed(row: Row, from_end: int) -> Row:
    """With a new dimension of size 1, which `from_end` others follow."""
    if not from_end:
        row = one_to_a_row(row)
        return Row(row.dtype, row.lead, 1, row.pieces)
    behind = from_end - (row.length is not None)

    def inserted(sizes: tuple[Any, ...], entry: Any) -> tuple[Any, ...]:
        at = len(sizes) - behind
        return sizes if at < 0 else (*sizes[:at], entry, *sizes[at:])

    def widened(part: Part) -> Part:
        return part._replace(lead=inserted(part.lead, None)) if len(part.lead) > behind else part

    row = row.with_nodes(_with_parts(row, widened))
    return Row(row.dtype, inserted(row.lead, 1), row.length, row.pieces)


def as_row(x: Row | Stacked) -> Row:
    """A stack as rows along its new dimension."""
    return x if isinstance(x, Row) else joined([unsqueezed(item, 0) for item in x.items])


def _tensors_along(rows: Sequence[Row]) -> set[int]:
    nodes = walk(piece.node for row in rows for piece in row.pieces)
    parts = [state.rows.parts[n] for n in nodes if n.op == "input"]
    return {part.tensor for part in parts if part.along is not None}


def broadcast_lead(leads: Sequence[tuple[Any, ...]]) -> tuple[Any, ...]:
    rank = max(map(len, leads))
    return tuple(
        broadcast_size([lead[d] for lead in leads if len(lead) >= -d]) for d in range(-rank, 0)
    )


def aligned(rows: Sequence[Row]) -> list[Row]:
    """The rows broadcast to one shape and cut into the same pieces."""
    if state.rows.has_axes:
        return traced.aligned(rows)  # type: ignore[arg-type,return-value]
    shapes, hint = [row.sizes for row in rows], ""
    reduced = [row for row in rows if row.length is None and row.lead]
    kept = [row for row in rows if row.length is not None]
    if reduced and kept:
        if not all(map(_is_free, kept)) or _tensors_along(kept) & _tensors_along(reduced):
            raise SpecError(
                f"{_KEEPDIM}, so it cannot meet the row's elements; pass `keepdim=True`"
            )
        rows, kept, hint = [one_to_a_row(row) for row in rows], [], f"; {_KEEPDIM}"
    try:
        lead = broadcast_lead([row.lead for row in rows])
    except ShapeError:
        refuse_shapes(shapes, hint)
    lengths: list[Any] = [row.length for row in kept if not is_one(row.length)]
    if not lengths:
        return [Row(row.dtype, lead, 1 if kept else None, row.pieces) for row in rows]
    length = lengths[0]
    for other in lengths[1:]:
        if other != length and length == 1:
            length = other
        elif other != length and other != 1:
            refuse_shapes(shapes)
    rows = [
        row if row.has_one_value or row.length == length else take(row, 0, 1, 1) for row in rows
    ]
    cells: list[Cell] = [(0, 1, length)]
    for row in rows:
        if len(row.pieces) > 1:
            cells = [
                (cell[0] + cell[1] * found[0][0], cell[1] * found[0][1], found[0][2])
                for cell in cells
                for piece in row.pieces
                if (found := _meeting(piece, cell))
            ] or [(0, 1, length)]
    return [Row(row.dtype, lead, length, _cut(row, cells)) for row in rows]


def _cut(row: Row, cells: Sequence[Cell]) -> tuple[Stretch, ...]:
    if row.has_one_value:
        return tuple(Stretch(*cell, spread(row.pieces[0].node, cell[2])) for cell in cells)
    row, pieces = _divisible(row) if len(cells) > 1 else row, []
    for cell in cells:
        piece, source = row.pieces[0], cell[:2]
        for candidate in row.pieces if len(row.pieces) > 1 else ():
            if found := _meeting(candidate, cell):
                piece, source = candidate, found[1][:2]
        pieces.append(Stretch(*cell, _resliced(piece, *source, cell[2])))
    return tuple(pieces)


def pointwise(function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    """`function` of plain values, applied to each piece of the rows among `arguments`."""
    if state.rows is not None and state.rows.has_axes:
        return traced.pointwise(function, arguments)
    arguments = [
        as_row(x)
        if isinstance(x, Stacked)
        else state.rows.number(x)
        if isinstance(x, TracedSize)
        else x
        for x in arguments
    ]
    given = {i: x for i, x in enumerate(arguments) if isinstance(x, Row)}
    if not given:
        return function(*arguments)
    rows = dict(zip(given, aligned(list(given.values())), strict=True))
    model, results = next(iter(rows.values())), []
    for k in range(len(model.pieces)):
        values = {i: given[i].value(row.pieces[k].node) for i, row in rows.items()}
        results.append(function(*(values.get(i, x) for i, x in enumerate(arguments))))

    def gathered(values: Sequence[Value]) -> Row:
        row = Row(values[0].dtype, model.lead, model.length, model.pieces)
        return row.with_nodes([value.node for value in values])

    if isinstance(results[0], tuple):
        return tuple(map(gathered, zip(*results, strict=True)))
    return gathered(results)


def reduced(row: Row, reduce: Callable[[Node, Any], Node], combine: Callable[..., Node]) -> Row:
    """One value a row, with its dimension kept. `combine` joins the results of two pieces."""
    if isinstance(row, TracedTensor):
        return traced.reduced(row, range(row.ndim)[-1:], "sum" if reduce is r.total else "max")
    found = [
        piece.node if is_one(piece.length) else reduce(piece.node, expr_of(piece.length))
        for piece in row.pieces
    ]
    while len(found) > 1:
        found = [*found[2:], combine(*found[:2])]
    return Row.of(Value(found[0], row.dtype), row.lead, None if row.length is None else 1)


def summed(row: Row) -> Row:
    """Starts from -0.0, which changes no term. Where that sign can show, call `Row.sum`."""
    return reduced(row, r.total, p.add)


def dropped(row: Row, keepdim: bool = False) -> Row:
    """One value a row, without the dimension for it unless `keepdim`."""
    if isinstance(row, TracedTensor):
        return row if keepdim else traced.without(row, [row.ndim - 1])
    return row if keepdim else Row(row.dtype, row.lead, None, row.pieces)


def tensor(op: str, x: Any) -> Row:
    if isinstance(x, TracedTensor):
        return x  # type: ignore[return-value]
    if not isinstance(x, Row | Stacked):
        raise TypeError(f"`{op}` takes a tensor, not {x!r:.80}; make that parameter a tensor")
    return as_row(x)


def names_last(x: Row | Stacked, dim: Any) -> bool:
    """Whether `dim`, a dimension or several or None for all, is the last one alone."""
    dims = () if dim is None else geometry.integers("dim", dim)
    if len(dims) == 1 and dims[0] < 0:
        return dims == (-1,)
    return dims == (max(x.ndim - 1, 0),) if dims else x.ndim <= 1


def along(op: str, x: Any, dim: Any) -> Row:
    """x, for an op that must run along the row's dimension."""
    row = tensor(op, x)
    if not names_last(row, dim):
        which = "every dimension" if dim in (None, (), []) else f"dimension {dim}"
        raise SpecError(f"`{op}` runs along {which}, but {registry.ALONG_THE_LAST}")
    if row.length is None and row.lead:
        raise SpecError(
            f"`{op}` would run across rows, since {_KEEPDIM}; do that outside the formula"
        )
    return row


def relabelled(row: Row, dtype: torch.dtype) -> Row:
    """The row as `dtype`. Unlike a cast, this leaves a half type to be rounded at the store."""
    if isinstance(row, TracedTensor):
        return traced.relabelled(row, dtype)
    working = dtypes.compute_dtype(dtype)
    nodes = [p.cast(piece.node, working) for piece in row.pieces]
    return Row(dtype, row.lead, row.length, row.pieces).with_nodes(nodes)


def added_up(op: str, mean: bool, x: Any, dim: Any = None, keepdim: bool = False) -> Row:
    """A sum or a mean, with the dtype rules of a `ReductionSpec`."""
    row = x if isinstance(x, TracedTensor) else along(op, x, dim)
    dtype = row.dtype
    if not dtypes.is_inexact(dtype):
        row = relabelled(row, torch.float64 if mean else torch.int64)  # type: ignore[arg-type]
        dtype = torch.get_default_dtype() if mean else torch.int64

    def finished(total: Value, count: Any) -> Value:
        node = total.node
        if dtypes.is_inexact(dtype):
            node = p.add(node, p.zero(node.dtype))  # an empty sum is 0.0, and so is one of -0.0
        return Value(derive.divide(node, lift(count).node) if mean else node, dtype)

    if isinstance(row, TracedTensor):
        dims = geometry.dimensions(f"{op}: dim", () if dim is None else dim, row.ndim)
        dims = tuple(sorted(dims or range(row.ndim)))
        count = math.prod(row.sizes[d] for d in dims) if mean else 1
        found = pointwise(finished, [traced.reduced(row, dims, "sum"), count])
        return found if keepdim else traced.without(found, dims)  # type: ignore[return-value]
    count = row.length if mean and row.length is not None else 1
    return dropped(pointwise(finished, [summed(row), count]), keepdim)
