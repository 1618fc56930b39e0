"""The parts of a CPU kernel that work on tiles of pairs: its products, and what it skips."""

from __future__ import annotations

from collections.abc import Sequence

import torch

from ...spec.axes.indices import INDEX, Axis, Poly
from ...spec.graph import Node, walk
from .cpu_names import Access, CpuNames, braced
from .cpu_plan import TILE
from .cpu_statements import Writing
from .cpu_values import CpuValues
from .factors import fetched
from .hiding import Hiding
from .homes import Dimension, Home, word
from .loops import Level
from .statements import Statement

_SIGNS = {"add": "+", "sub": "-", "mul": "*", "lt": "<", "le": "<=", "eq": "==", "ne": "!="}
_STORED = {torch.float32: "kF32", torch.float64: "kF64"}


def _source(names: CpuNames, x: Node) -> Access:
    found = None if x in names.homes else fetched(x)
    if found is None:
        return names.access(names.homes[x])
    return Access(names.pointer(found.attr), found.dtype, Poly.of(found.args[0]))


def _first(names: CpuNames, at: Access, address: Poly | None = None) -> str:
    place = names.text(at.address if address is None else address)
    return f"{at.pointer} + ({place}) * {at.dtype.itemsize}"


def _steps(names: CpuNames, at: Access, *axes: Axis) -> str:
    return ", ".join(names.text(at.address.step(axis)) for axis in axes)


def _packed(names: CpuNames, dot: Node, bound: Sequence[Level]) -> tuple[str, str]:
    """The statement that copies what is missing of the second factor, and its `Tiles`."""
    (_, n, k, *_), b, name = dot.attr, _source(names, dot.args[1]), names.fresh()
    pitch = word("pitch", n.size)
    home = Home(dot.dtype, (Dimension(k, pitch * k.size * word("tiles", n.size)),))
    copy, tile = names.access(home), names.text(pitch * k.size)
    steps = f"{names.text(pitch)}, {tile}"
    whole = _first(names, b, b.address.replaced({k.position: Poly(), n.position: Poly()}))
    kind = _STORED.get(b.dtype, "kFloat16" if dot.args[1].op == "widen" else "kBFloat16")
    names.declared.append(f"Packed {name};")
    given = [f"{{{copy.pointer}, {steps}}}", f"{{{whole}, {_steps(names, b, k, n)}}}"]
    given += [f"Stored::{kind}", names.span(k, bound), names.span(n, bound)]
    need = f"{name}.need(library, {', '.join(given)}, {int(Level(k, 'blocks') in bound)});"
    first = f"{names.place(n)} / {TILE} * {tile} + {names.text(pitch * k.position)}"
    return need, f"{{{copy.pointer} + ({first}) * {dot.dtype.itemsize}, {steps}}}"


def product(names: CpuNames, s: Statement, bound: Sequence[Level]) -> list[str]:
    (m, n, k, *_), c = s.node.attr, names.own(s)
    a, b = (_source(names, x) for x in s.node.args)
    spans = {axis: names.span(axis, bound) for axis in (m, n, k)}
    lines = [f"const i64 {names.place(axis)} = {span}.low;" for axis, span in spans.items()]
    right = f"{{{_first(names, b)}, {_steps(names, b, k)}, {TILE}}}"
    if all(t.node is not s.node.args[1] for t in names.nesting.statements):
        need, right = _packed(names, s.node, bound)
        lines.append(need)
    fields = [f"{{{_first(names, a)}, {_steps(names, a, m, k)}}}", right]
    fields += [_first(names, c), _steps(names, c, m)]
    fields += [f"{span}.high - {span}.low" for span in spans.values()]
    fields.append(str(any(level.axis in s.over for level in bound)).lower())
    kind = 2 if s.node.attr.factors is torch.bfloat16 else int(s.node.dtype is torch.float64)
    function = f"library.multiply[{kind}]"
    return braced("", [*lines, f"{function}({{{', '.join(fields)}}});"])


def runs(
    names: CpuNames, hidden: Hiding, inside: Sequence[Statement], bound: Sequence[Level]
) -> list[str]:
    """The columns that these rows see, after writing what results have in the others."""
    columns, lines = names.nesting.tiled, []
    assert columns is not None
    for s in inside:
        if s.store and s in hidden.stored:
            value, at = CpuValues(names, None, ()).uniform(hidden.stored[s]), s.store.address
            place = f"{names.pointer(s.store.slot)}, {names.text(at)}"
            text = f"fill_stepped({place}, {names.text(at.step(columns))}, {{}}, {value}[0]);"
            lines += names.over_rest(s.store.axes, columns, bound, text.format)
    tests = [line for x in hidden.conditions for line in braced("", _hides(names, x, bound))]
    memory = names.pointer(Home(INDEX, (Dimension(columns, word("tiles", columns.size) * 2 + 2),)))
    head = f"const Runs runs({memory}, {names.text(columns.size)}, [&](i64 low, i64 high)"
    return [*lines, *braced(head, [*tests, "return false;"]), ");"]


def _hides(names: CpuNames, condition: Node, bound: Sequence[Level]) -> list[str]:
    """Returns true if it holds in a whole tile: by bounds, or else by trying each pair."""
    rows, columns = names.nesting.rows, names.nesting.tiled
    assert rows is not None and columns is not None
    held = {n for n, home in names.homes.items() if home in names.stored}
    tile = {columns: "low, high - 1"}
    if Level(rows, "blocks") in bound:
        tile[rows] = "{0}.low, {0}.high - 1".format(names.span(rows, bound))

    def is_followed(n: Node) -> bool:
        return bool(n.axes & set(tile)) and _has_bounds(n) and n not in held

    values, texts, is_exact = CpuValues(names, None, held), dict[Node, str](), True
    for n in walk([condition], lambda n: n.args if is_followed(n) else ()):
        if is_followed(n):
            text = _bounded(n, [texts[x] for x in n.args])
        elif not n.axes & set(tile):
            text = f"Bounds({values.uniform(n)}[0]{' != 0' * (n.dtype is torch.bool)})"
        elif n.op == "position":
            text = f"Bounds({tile[n.attr]})"
        else:
            text, is_exact = "Bounds(0, 1)" if n.dtype is torch.bool else "Bounds::open()", False
        texts[n] = values.named(text, values.before)
    lines = [*values.before, f"if ({texts[condition]}.low) return true;"]
    if is_exact:
        return lines
    each = Writing(names, [], columns, held).any_lane(~condition, "Span{low, high}")
    if rows in tile and rows in condition.axes:
        each = names.looped(Level(rows, "within"), bound, each)
    trial = braced(f"if ({texts[condition]}.high && [&]", [*each, "return true;"])
    return [*lines, *trial, "()) return true;"]


def _has_bounds(n: Node) -> bool:
    if n.op in ("and", "or", "not"):
        return n.dtype is torch.bool
    is_whole = all(x.dtype in (INDEX, torch.bool) for x in (n, *n.args))
    return is_whole and n.op in (*_SIGNS, "neg", "where", "lesser", "greater", "quotient")


def _bounded(n: Node, args: Sequence[str]) -> str:
    if n.op in ("neg", "not"):
        return f"{'-' if n.op == 'neg' else '~'}{args[0]}"
    if sign := {"and": "&", "or": "|", **_SIGNS}.get(n.op):
        return f"{args[0]} {sign} {args[1]}"
    return f"{'select' if n.op == 'where' else n.op}({', '.join(args)})"
