"""Taking the shortcuts of a row graph, so that a usual row is visited less often.

A norm first finds a scale for its row, and then adds squares up. Where a scale of 1 will do, that
sum is the very one which tells so, and the first visit is not needed.
"""

from __future__ import annotations

import functools
import operator
from collections.abc import Sequence

from ..spec import prims as p
from ..spec.graph import Node, const, rebuild, rewrite, walk

_REDUCTIONS = ("sum", "max")
_FEW_STEPS = 4


def without_shortcuts(roots: Sequence[Node]) -> list[Node]:
    return rewrite(
        roots,
        lambda x, args: args[0] if x.op == "shortcut" else rebuild(x, args),
        lambda x: x.args[:1] if x.op == "shortcut" else x.args,
    )


def _folded(x: Node, args: list[Node]) -> Node:
    """Without the steps that a scale of 1 and a centre of 0 leave idle."""
    adds_nothing = x.op == "mul" or (x.op == "fma" and args[2] is const(-0.0, x.dtype))
    return args[0] if adds_nothing and args[1].value == 1 else rebuild(x, args)


class _Taker:
    """Each shortcut becomes a choice. So does a reduction that its usual values bring forward."""

    def __init__(self) -> None:
        self.shortcuts: dict[Node, None] = {}
        self.rare: set[Node] = set()
        self.depths: dict[Node, int] = {}

    def depth(self, root: Node) -> int:
        """How many visits a usual row has had once the node is known."""

        def needed(x: Node) -> Sequence[Node]:
            return () if x in self.depths else x.args[::2] if x in self.rare else x.args

        for x in walk([root], needed):
            if x not in self.depths:
                before = max((self.depths[a] for a in needed(x)), default=0)
                self.depths[x] = before + (x.op in _REDUCTIONS)
        return self.depths[root]

    def choice(self, doubt: Node, general: Node, usual: Node) -> Node:
        """A branch that goes either way costs more than a few steps do."""
        steps = walk([general], lambda x: () if x in self.rare or x.op in _REDUCTIONS else x.args)
        chosen = (p.rarely if len(steps) > _FEW_STEPS else p.where)(doubt, general, usual)
        self.rare.add(chosen)
        return chosen

    def __call__(self, x: Node, args: list[Node]) -> Node:
        if x.op == "shortcut":
            general, usual, holds = args
            taken = self.choice(~holds, general, usual)
            self.shortcuts[taken] = None
            return taken
        return self.brought_forward(rebuild(x, args)) if x.op in _REDUCTIONS else rebuild(x, args)

    def brought_forward(self, reduction: Node) -> Node:
        def within(x: Node) -> Sequence[Node]:
            return () if x in self.shortcuts or x.op in _REDUCTIONS else x.args

        reached = set(walk(reduction.args, within))
        met = [x for x in self.shortcuts if x in reached]
        last = max(map(self.depth, met), default=0)
        late = [x for x in met if self.depth(x) == last]

        def usually(x: Node, args: list[Node]) -> Node:
            return x.args[2] if x in late else _folded(x, args) if args else x

        usual = rebuild(reduction, rewrite(reduction.args, usually, within))
        if self.depth(usual) > last:
            return reduction
        doubts = dict.fromkeys(x.args[0] for x in late)
        return self.choice(functools.reduce(operator.or_, doubts), reduction, usual)


def with_shortcuts(roots: Sequence[Node]) -> tuple[list[Node], dict[Node, Node]]:
    """The new roots, and for each reduction that few rows need, the flag of the rows that do."""
    taker = _Taker()
    taken = rewrite(roots, taker)
    order = walk(taken)
    flags: dict[Node, Node | None] = dict.fromkeys(taken)
    for x in reversed(order):
        for at, child in enumerate(x.args):
            flag = x.args[0] if at == 1 and x in taker.rare else flags[x]
            flags[child] = flag if flags.get(child, flag) is flag else None
    return taken, {x: flag for x in order if x.op in _REDUCTIONS and (flag := flags[x]) is not None}
