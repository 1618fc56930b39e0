"""The faults of a program over axes. Each is a flag that travels, and that `where` selects."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence

import torch

from .. import prims as p
from ..faults import Flags, either, has_checks, passed_on
from ..graph import Node, const, rewrite, walk
from . import nodes
from .program import AxisProgram, Check, computed_children


def _through_load(flag: Node, load: Node) -> Node:
    if not flag.axes:
        return flag
    marks = nodes.table(p.where(flag, const(1, torch.int32), 0), nodes.dims_of(load.args[0]))
    return nodes.load(marks, load.args[1:]) > 0


def _flags(x: Node, given: list[Flags]) -> Flags:
    """A tensor's flags are along its dimensions."""
    if x.op == "load":
        return either({f: _through_load(flag, x) for f, flag in given[0].items()}, *given[1:])
    found = passed_on(x, given)
    if x.op in ("reduce", "dot", "add_at", "recur"):
        over = {x.attr.axis} if x.op == "recur" else set(x.attr.over)
        return {fault: nodes.anywhere(flag, over & flag.axes) for fault, flag in found.items()}
    return found


def with_checks(program: AxisProgram, further: Sequence[Flags]) -> AxisProgram:
    """The program with its `checked` nodes made into checks, beside the `further` ones."""
    values, found = [y.value for y in program.results], either(*further)
    if has_checks([*values, *found.values()]):
        flags: dict[Node, Flags] = {}
        for x in walk(values, computed_children):
            if x.op == "checked" and x.attr.error is ValueError and not x.args[1].axes:
                # A bad option is refused whichever elements it reaches.
                found, flags[x] = either(found, {x.attr: x.args[1]}), flags[x.args[0]]
                continue
            flags[x] = _flags(x, [flags[child] for child in computed_children(x)])
        carried = (
            {f: nodes.anywhere(flag, flag.axes) for f, flag in flags[x].items()} for x in values
        )
        found = either(found, *carried)
        plain = rewrite(
            [*values, *found.values()],
            lambda x, args: args[0] if x.op == "checked" else nodes.simplified(x, args),
        )
        values, found = plain[: len(values)], dict(zip(found, plain[len(values) :], strict=True))
    return dataclasses.replace(
        program,
        results=tuple(y._replace(value=x) for y, x in zip(program.results, values, strict=True)),
        checks=tuple(Check(flag, f) for f, flag in found.items() if flag.value is not False),
    )
