"""Arithmetic on positions in 32 bits, where it fits, so that a vector holds twice as many."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import torch

from ...spec import prims as p
from ...spec.axes.indices import INDEX
from ...spec.graph import Node, const, node, rebuild, rewrite

SMALL = 2**24
"""`is_small` says whether a size is below this. A call with a larger one gets another kernel."""

_REACH: dict[str, Callable[..., int]] = {
    **dict.fromkeys(("add", "sub", "neg"), lambda *reaches: sum(reaches) + 1),
    **dict.fromkeys(("lesser", "greater", "where"), lambda *reaches: max(reaches)),
    **dict.fromkeys(("and", "or", "xor", "not"), lambda *reaches: 2 * max(reaches) + 1),
    "mul": lambda a, b: a * b,
    "quotient": lambda a, b: a,
}


class Narrowing:
    def __init__(self, is_leaf: Callable[[Node], bool], is_small: Callable[[Node], bool]) -> None:
        self.is_leaf, self.is_small = is_leaf, is_small
        self.narrow: dict[Node, tuple[Node, int]] = {}
        """For an int64 node: its int32 twin, and a bound on its size."""

    def __call__(self, roots: Sequence[Node]) -> list[Node]:
        return rewrite(roots, self.step, lambda n: () if self.is_leaf(n) else n.args)

    def index(self, x: Node) -> Node:
        """x in the narrowest dtype that holds it."""
        (wide,) = self([x])
        return self.narrow.get(wide, (wide,))[0]

    def step(self, n: Node, args: list[Node]) -> Node:
        found = rebuild(n, args) if args else n
        numbers = [x for x in args if x.dtype is INDEX]
        twins = [self.narrow.get(x, (x,))[0] for x in args]
        is_narrow = bool(numbers) and all(x in self.narrow for x in numbers)
        if n.dtype is not INDEX:
            if is_narrow and n.op == "convert":
                return p.convert(twins[0], n.dtype)
            return rebuild(n, twins) if is_narrow and n.op in ("lt", "le", "eq", "ne") else found
        twin, reach = None, 2**31
        if n.op == "const":
            twin, reach = const(n.value, torch.int32), abs(n.value)
        elif n.op in ("position", "size") and self.is_small(
            n.attr.size if n.op == "position" else n
        ):
            twin, reach = p.convert(n, torch.int32), SMALL
        elif n.op == "convert" and args and args[0].dtype is torch.int32:
            twin, reach = args[0], 2**31 - 1
        elif is_narrow and n.op in _REACH:
            twin = node(n.op, torch.int32, *twins)
            reach = _REACH[n.op](*(self.narrow[x][1] for x in numbers))
        if twin is not None and reach < 2**31:
            self.narrow[found] = twin, reach
        return found


def is_iota(n: Node) -> bool:
    """Whether it is a position in 32 bits."""
    return n.op == "convert" and n.dtype is torch.int32 and n.args[0].op == "position"
