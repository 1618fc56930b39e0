"""The C and C++ on both sides of a call to a user's element function."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import torch

from ..spec.dtypes import name_of
from ..spec.graph import Graph, Node, walk
from . import templating


class Extern(NamedTuple):
    """The attribute of an `extern` node, whose arguments are real: a complex one is its parts."""

    symbol: str
    entry: str
    """The wrapper that kernels call. Its name holds a hash of all that went into it."""

    def __str__(self) -> str:
        return self.symbol


def wrapper(extern: Extern, dtype: torch.dtype, arity: int) -> str:
    """The source of `extern.entry`, which is C and C++ alike."""
    real = dtype.to_real()
    integer = f"__{'' if real.is_signed else 'U'}INT{8 * real.itemsize}_TYPE__"
    return templating.render(
        "extern.c.j2",
        symbol=extern.symbol,
        entry=extern.entry,
        arity=arity,
        dtype=name_of(dtype),
        real={torch.float32: "float", torch.float64: "double"}.get(real, integer),
        is_float=real.is_floating_point,
        is_complex=dtype.is_complex,
    )


def declarations(machine: Graph) -> str:
    """What a kernel's source needs in front of it. For most it is empty."""
    entries = dict.fromkeys(n.attr.entry for n in walk(machine.outputs) if n.op == "extern")
    lines = [f'extern "C" opforge::Extern {entry};\n' for entry in entries]
    return "".join(['#include "extern.h"\n', *lines]) if lines else ""


def expression(node: Node, args: Sequence[str]) -> str:
    """An `extern` node, or a part of a complex one."""
    if node.op != "extern":
        return f"{args[0]}.{node.op[:2]}"
    helper = "call_complex_extern" if node.dtype.is_complex else "call_extern"
    return f"{helper}({node.attr.entry}, {', '.join(args)})"
