"""A graph over axes with its inputs and results, and the programs that follow from it."""

from __future__ import annotations

import dataclasses
import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import torch

from .. import derive, dtypes
from .. import prims as p
from .. import row_prims as r
from ..faults import Fault
from ..graph import Node, const, leaf, node, rebuild, rewrite, walk
from . import nodes
from .indices import INDEX, Axis, key_of, multiples, ordered, product
from .nodes import dims_of
from .symbols import Fine, flattened

WIDEST = 256
"""Products with a width above this are torch's."""
WINDOW = 8
"""An axis of a fixed size up to this is written out, and not looped over."""


class AxisResult(NamedTuple):
    value: Node
    fine: Fine
    dtype: torch.dtype
    like: int | None = None
    """The input whose memory format it takes, where that is not for its shape to say."""

    @property
    def table(self) -> Node:
        return nodes.table(self.value, flattened(self.fine))


class Check(NamedTuple):
    """A bool with no axes that ends the call with an error."""

    flag: Node
    fault: Fault


@dataclass(frozen=True)
class AxisProgram:
    """Its sizes are expressions of a call's `params`: the shapes that the formula was given."""

    sources: tuple[Node, ...]
    """A `given` or a `number` for each input."""
    fines: tuple[Fine, ...]
    results: tuple[AxisResult, ...]
    checks: tuple[Check, ...] = ()
    block_rows: int | None = None
    """Unless None, its products over pairs are torch's, on so many rows at a time. With 0 the
    planner chooses."""

    @cached_property
    def digest(self) -> str:
        described = (
            [*map(key_of, self.sources)],
            self.fines,
            [(key_of(value), *rest) for value, *rest in self.results],
            [(key_of(flag), fault) for flag, fault in self.checks],
            self.block_rows,
        )
        return hashlib.sha256(repr(described).encode()).hexdigest()

    def covers(self, axes: Iterable[Axis]) -> bool:
        """Whether an input or a result has as many elements as these axes, windows aside."""
        count = product(axis.size for axis in axes if not is_window(axis))
        shapes = (*self.fines, *(result.fine for result in self.results))
        held = (product(a.size for a in flattened(fine) if not is_window(a)) for fine in shapes)
        return any(multiples(own, count)[1] == 0 for own in held)


def is_window(axis: Axis) -> bool:
    return axis.fixed is not None and 0 < axis.fixed <= WINDOW


def planes(order: Sequence[Node]) -> list[tuple[Axis, Axis]]:
    """The rows and the columns of each value that pairs two tensors and is then summed along one.

    Such a value is larger than all that it is made from, so it is never kept whole.
    """
    summed: dict[Node, set[Axis]] = {n: set() for n in order}
    for n in reversed(order):
        is_sum = n.op in ("reduce", "dot", "add_at")
        for arg in n.args:
            if arg in summed:
                summed[arg] |= (set(n.attr.over) if is_sum else summed[n]) & arg.axes
    found: dict[frozenset[Axis], tuple[Axis, Axis]] = {}
    for n in sorted(order, key=lambda n: n.op != "dot"):
        if n.op in ("reduce", "dot") and summed[n]:
            for i, j in [n.attr[:2]] if n.op == "dot" else _unmet(n):
                if summed[n] & {i, j}:
                    found.setdefault(frozenset((i, j)), (i, j) if j in summed[n] else (j, i))
                    break
    scanned = {(n.attr.axis, other) for n in order if n.op == "recur" for other in n.axes}
    # Rows go in blocks, so a scan is better along the columns.
    return [(j, i) if (i, j) in scanned else (i, j) for i, j in found.values()]


class Paired(NamedTuple):
    """A plane of pairs, and the sizes of the other axes of its products."""

    rows: Axis
    columns: Axis
    widths: tuple[Node, ...]
    axes: frozenset[Axis]
    """All that its values have."""
    factors: frozenset[frozenset[Axis]]
    """The axes of each factor that all rows share."""


def large_planes(program: AxisProgram, order: Sequence[Node]) -> list[Paired]:
    every, found = planes(order), []
    pairs = [*map(set, every)]
    for i, j in every:
        products = [n for n in order if n.op == "dot" and {i, j} <= {*n.axes, *n.attr.over}]
        axes = next((n.axes for n in products if {i, j} <= n.axes), frozenset({i, j}))
        thirds = [axis for n in products for axis in n.attr[:3] if axis not in (i, j)]
        if any({own, k} in pairs for own in (i, j) for k in thirds) and program.covers(axes):
            continue  # it is made of other pairs, as attention's result is, and is not large
        shared = frozenset(x.axes for n in products for x in n.args if i not in x.axes)
        found.append(Paired(i, j, tuple(axis.size for axis in thirds), axes, shared))
    return found


def _unmet(total: Node) -> list[tuple[Axis, Axis]]:
    """Pairs of its axes that no tensor among its terms has both of."""
    terms = walk(total.args, lambda n: () if n.op in ("load", "dot", "reduce") else n.args)
    read = [n.axes for n in terms if n.op in ("load", "dot", "reduce")]
    axes = [a for a in ordered(total.axes) if not is_window(a) and any(a in own for own in read)]
    return [(i, j) for i in axes for j in axes if not any({i, j} <= own for own in read) and i != j]


def _source(position: int, like: Node) -> Node:
    if like.op == "number":
        return leaf(position, like.dtype, number=True)
    return nodes.given(position, like.dtype, dims_of(like))


class Derived(NamedTuple):
    program: AxisProgram
    reads: tuple[int, ...]
    """Its inputs, as positions in: the original inputs, then what the derivative is given."""
    writes: tuple[int, ...]
    """Its results, as positions among those asked for. The others are zero."""


def _derived(
    original: AxisProgram,
    further: Sequence[Node],
    further_fines: Sequence[Fine],
    results: Sequence[AxisResult | None],
    keep: Node,
) -> Derived:
    """`keep` stays an input in any case: some tensor has to say which device is meant."""
    sources, fines = (*original.sources, *further), (*original.fines, *further_fines)
    found = {k: result for k, result in enumerate(results) if result is not None}
    reached = {keep, *walk(result.value for result in found.values())}
    reads = tuple(i for i, source in enumerate(sources) if source in reached)
    new = {sources[i]: _source(at, sources[i]) for at, i in enumerate(reads)}
    values = rewrite(
        [result.value for result in found.values()],
        lambda n, args: new[n] if n in new else rebuild(n, args),
    )
    written = (
        result._replace(
            value=value, like=reads.index(result.like) if result.like in reads else None
        )
        for result, value in zip(found.values(), values, strict=True)
    )
    own = tuple(fines[i] for i in reads)
    program = AxisProgram(tuple(new.values()), own, tuple(written), (), original.block_rows)
    return Derived(program, reads, tuple(found))


def _like(position: int, result: AxisResult) -> Node:
    return nodes.given(position, result.dtype, flattened(result.fine))


def _gradients(
    program: AxisProgram, wrt: Sequence[int], seeds: dict[int, Node]
) -> list[Node | None]:
    return derive.pull_back(
        [program.results[k].table for k in seeds],
        [nodes.widened(nodes.whole(seed)) for seed in seeds.values()],
        [program.sources[i] for i in wrt],
    )


def is_loss(results: Sequence[AxisResult]) -> bool:
    """Whether they are one number that comes of products over pairs. Forward then takes its
    gradients too, while it has the pairs at hand, and backward only scales them.

    In float16 a gradient must have the loss's scale before it is rounded for a product.
    """
    if len(results) != 1 or results[0].fine or results[0].dtype not in dtypes.FLOATS:
        return False
    order = walk([results[0].value], computed_children)
    factors = {n.attr.factors for n in order if n.op == "dot"}
    return bool(factors and torch.float16 not in factors and planes(order))


def _unit_gradients(program: AxisProgram, wrt: Sequence[int]) -> list[Node | None]:
    loss = program.results[0]
    sources = [program.sources[i] for i in wrt]
    return derive.pull_back([loss.table], [const(1, loss.value.dtype)], sources)


def _scaled(
    program: AxisProgram, wrt: Sequence[int], early: Sequence[Node], seed: Node
) -> list[Node | None]:
    """The gradients of a loss. Each input's is read from its own saved result, if it has one."""
    saved = {y.like: nodes.whole(x) for y, x in zip(program.results[1:], early, strict=True)}
    by, found = nodes.widened(nodes.whole(seed)), list[Node | None]()
    for i, g in zip(wrt, _unit_gradients(program, wrt), strict=True):
        unit = r.standing(saved[i], g) if g is not None and i in saved else g
        found.append(unit if unit is None else r.per_part(lambda x: x * p.cast(by, x.dtype), unit))
    return found


def _recalling(grads: Sequence[Node | None], known: dict[Node, Node]) -> list[Node | None]:
    """With the inputs that `known` names in place of the values that forward saved."""
    sums = {x.args[0]: source for x, source in known.items() if x.op == "load"}

    def recalled(n: Node, args: list[Node]) -> Node:
        same = rebuild(n, args)
        if n.op == "load" and n.args[0] in sums:
            return r.standing(nodes.load(sums[n.args[0]], args[1:]), same)
        return r.standing(nodes.whole(known[n]), same) if n in known else same

    values = iter(rewrite([grad for grad in grads if grad is not None], recalled))
    return [grad if grad is None else next(values) for grad in grads]


def backward(
    program: AxisProgram, wrt: Sequence[int], seeded: Sequence[int], saved: int
) -> Derived:
    """It is given the last `saved` results, then a gradient for each result."""
    first, results = len(program.sources), program.results
    kept = results[len(results) - saved :]
    further = [_like(first + at, result) for at, result in enumerate((*kept, *results))]
    if saved and is_loss(results[:-saved]):
        grads = _scaled(program, wrt, further[:saved], further[saved])
    else:
        known = {result.value: source for result, source in zip(kept, further, strict=False)}
        grads = _recalling(_gradients(program, wrt, {k: further[saved + k] for k in seeded}), known)
    found = [
        None if grad is None else AxisResult(grad, program.fines[i], program.sources[i].dtype, i)
        for i, grad in zip(wrt, grads, strict=True)
    ]
    fines = [result.fine for result in (*kept, *results)]
    return _derived(program, further, fines, found, further[saved + seeded[0]])


def forward(program: AxisProgram, seeded: Sequence[int], count: int) -> Derived:
    """It is given a tangent for each input, and gives those of the first `count` results."""
    first, results = len(program.sources), program.results[:count]
    tangents = [_source(first + i, source) for i, source in enumerate(program.sources)]
    probes = {k: _like(-1 - k, y) for k, y in enumerate(results) if dtypes.is_inexact(y.dtype)}
    grads = zip(seeded, _gradients(program, seeded, probes), strict=True)
    live = {i: nodes.table(g, dims_of(tangents[i])) for i, g in grads if g is not None}
    seeds = [nodes.widened(nodes.whole(tangents[i])) for i in live]
    pushed = derive.pull_back(list(live.values()), seeds, list(probes.values()))

    def at_zero(n: Node, args: list[Node]) -> Node:
        is_probe = n.op == "load" and n.args[0] in probes.values()
        return p.cast(p.zero(torch.float32), n.dtype) if is_probe else rebuild(n, args)

    found: list[AxisResult | None] = [None] * count
    for k, value in zip(probes, pushed, strict=True):
        if value is not None:
            found[k] = results[k]._replace(value=rewrite([value], at_zero)[0])
    return _derived(program, tangents, program.fines, found, tangents[seeded[0]])


def computed_children(n: Node) -> Sequence[Node]:
    """A node's arguments, less those that only say what its derivatives are."""
    return n.args[:1] if n.op in ("result", "standing", "ruled") else n.args


def saving(program: AxisProgram, wrt: Sequence[int]) -> AxisProgram:
    """With further results: the sums that backward would work out again, where they are small.
    Those of a loss are its gradients."""
    if is_loss(program.results):
        units = zip(wrt, _unit_gradients(program, wrt), strict=True)
        early = [AxisResult(g, program.fines[i], g.dtype, i) for i, g in units if g is not None]
        return dataclasses.replace(program, results=(*program.results, *early))
    order = walk([result.value for result in program.results], computed_children)
    pairs = planes(order)
    small = {
        n
        for n in order
        if n.op in ("reduce", "dot") and not all(map(is_window, n.attr.over))
        if program.covers(n.axes) and not any({i, j} <= n.axes for i, j in pairs)
    }
    small |= {n for n in order if n.op == "add_at"}
    seeds = {
        k: _like(-1 - k, y) for k, y in enumerate(program.results) if dtypes.is_inexact(y.dtype)
    }
    grads = [grad for grad in _gradients(program, wrt, seeds) if grad is not None]
    read = walk(grads, lambda n: () if n in small else computed_children(n))
    rank = {
        axis: at for fine in program.fines[::-1] for at, axis in enumerate(flattened(fine)[::-1])
    }
    rank |= {axis: at for at, axis in enumerate(flattened(program.results[0].fine)[::-1])}
    saved = []
    for n in (n for n in read if n in small):
        is_tensor = n.op == "add_at"
        axes = dims_of(n) if is_tensor else sorted(ordered(n.axes), key=lambda a: -rank.get(a, 0))
        value = nodes.whole(n) if is_tensor else n
        saved.append(AxisResult(value, tuple((axis,) for axis in axes), n.dtype, -1))
    return dataclasses.replace(program, results=(*program.results, *saved))


def batched(program: AxisProgram, has_batch: Sequence[bool], place: int) -> AxisProgram:
    """For a batch that comes first in all results, and whose size is `params[place][0]`."""
    batch = Axis(node("size", INDEX, attr=("dim", place, 0)))
    widened = {source for source, has in zip(program.sources, has_batch, strict=True) if has}
    order = walk(
        [*program.sources, *(y.value for y in program.results), *(f.flag for f in program.checks)]
    )
    # A rule's gradients are for one sample each, so its tables all get the batch.
    widened |= {x for n in order if n.op == "rule" for x in (*n.args, *n.attr.seeds)}

    def ahead(n: Node, args: list[Node]) -> Node:
        if n.op == "load" and dims_of(args[0])[:1] == (batch,):
            return node("load", n.dtype, args[0], batch.position, *args[1:])
        if n.op == "rule":
            seeds = tuple(ahead(seed, []) for seed in n.attr.seeds)
            return node(n.op, n.dtype, *args, attr=n.attr._replace(seeds=seeds))
        varies = n in widened or n.op == "ruled" or any(batch in arg.axes for arg in args)
        if n.op not in nodes.TENSORS or not varies:
            return rebuild(n, args)
        attr = n.attr._replace(dims=(batch, *n.attr.dims))
        if n.op == "add_at":
            args, attr = (
                [args[0], batch.position, *args[1:]],
                attr._replace(over=(batch, *attr.over)),
            )
        if n.op == "ruled" and dims_of(args[0])[:1] != (batch,):
            args = [nodes.table(args[0].args[0], attr.dims), args[1]]
        return node(n.op, n.dtype, *args, attr=attr)

    def moved(roots: Iterable[Node]) -> list[Node]:
        return rewrite(list(roots), ahead)

    values = moved(result.value for result in program.results)
    flags = moved(check.flag for check in program.checks)
    return AxisProgram(
        tuple(moved(program.sources)),
        tuple(
            ((batch,), *fine) if has else fine
            for fine, has in zip(program.fines, has_batch, strict=True)
        ),
        tuple(
            AxisResult(value, ((batch,), *y.fine), y.dtype, -1)
            for value, y in zip(values, program.results, strict=True)
        ),
        tuple(
            check._replace(flag=nodes.anywhere(flag, [batch]))
            for flag, check in zip(flags, program.checks, strict=True)
        ),
        program.block_rows,
    )
