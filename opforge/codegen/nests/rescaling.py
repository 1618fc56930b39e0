"""Finding the sums that can share the loop of the maximum which they wait for.

If each term is a multiple of e^(x - max), the maximum so far will do in its place, provided that
the sum is multiplied by e^(old - new) whenever that grows.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...spec import prims as p
from ...spec.axes.nodes import is_power
from ...spec.axes.program import AxisProgram, computed_children
from ...spec.graph import Node, rewrite, walk
from ...spec.trace import trace
from ..lower import lower_stores
from ..triton_dialect import NATIVE, expand
from .statements import Statement


class Rescaling(NamedTuple):
    shift: Node
    """What their terms subtract: the maximum, or `finite` of it."""
    power: Node
    """e^x, of the input 0."""
    sums: list[Statement]


def powers_in(program: AxisProgram) -> list[Node]:
    """The forms of e^x among its values, as machine nodes of the input 0."""
    order = walk([y.value for y in program.results], computed_children)
    uses = dict.fromkeys(n.args[1].attr for n in order if is_power(n))
    return lower_stores([trace(use.spec, use.signature).graph.outputs[0] for use in uses], NATIVE)


def finite(peak: Node) -> Node:
    """0 for the maximum of nothing visible."""
    return p.where(p.eq(peak, -math.inf), 0, peak)


def applied(power: Node, x: Node) -> Node:
    def rule(n: Node, args: list[Node]) -> Node:
        is_input = n.op == "input" or (n.op == "widen" and n.args[0].op == "input")
        return x if is_input else expand(n, args)

    return rewrite([power], rule)[0]


def _is_multiple(total: Node, power: Node, peak: Node) -> bool:
    """Whether the maximum enters the terms of a sum only through one factor, `power`."""
    reached, multiples = {peak}, {power}

    def has_one(factors: Sequence[Node]) -> bool:
        return [x in multiples for x in factors if x in reached] == [True]

    for n in walk(total.args):
        if reached.isdisjoint(n.args):
            continue
        reached.add(n)
        if n.op == "where":
            is_multiple = all(x in multiples or x.value == 0 for x in n.args[1:])
            multiples |= {n} if is_multiple and n.args[0] not in reached else set()
        elif n.op in ("mul", "neg") or (n.op == "div" and n.args[1] not in reached):
            multiples |= {n} if has_one(n.args) else set()
    return has_one(total.args)


def rescaling(
    peak: Statement, sums: Sequence[Statement], powers: Iterable[Node]
) -> Rescaling | None:
    """Those of `sums` that can be rescaled, if any. They run along the same axes as `peak`."""
    for power in (power for power in powers if power.dtype is peak.node.dtype):
        for shift in (peak.node, finite(peak.node)):
            factor = applied(power, peak.terms[0] - shift)
            if found := [s for s in sums if _is_multiple(s.node, factor, peak.node)]:
                return Rescaling(shift, power, found)
    return None
