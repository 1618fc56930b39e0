"""A program as text that people read."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from typing import Any

from ...fusion import FusedOp, Ref, Step
from .replay import Replay
from .tape import Slot


class _Name(str):
    __repr__ = str.__str__


def listing(plan: Replay, inputs: Mapping[str, Slot], results: Mapping[str, Any]) -> str:
    """`results` holds, for each name, a position in `plan.needed` or a list of them."""
    names: dict[Any, _Name] = {slot: _Name(name) for name, slot in inputs.items()}
    serial = itertools.count()

    def named(argument: Any) -> Any:
        if not isinstance(argument, Ref):
            return argument
        return names.get(argument.id, _Name(f"<constant {argument.id}>"))

    def line(step: Step) -> str:
        args: Any = list(map(named, step.arguments))
        if step.op is None:
            name, (args, kwargs) = step.origin.name, step.origin.bound(args)
        else:
            name, parameters = step.op.spec.name, step.op.spec.parameters
            given = dict(zip(parameters.names, args, strict=True))
            args = [value for key, value in given.items() if key not in parameters.defaults]
            kwargs = {k: given[k] for k, v in parameters.defaults.items() if given[k] is not v}
            kwargs |= {k: v for k, v in step.options.items() if v is not None and v is not False}
        shown = [*map(repr, args), *(f"{key}={value!r}" for key, value in kwargs.items())]
        names.update({slot: _Name(f"%{next(serial)}") for slot in step.results})
        targets = ", ".join(f"{names[slot]}: {slot}" for slot in step.results)
        return f"{targets}{' = ' if targets else ''}{name}({', '.join(shown)})"

    lines = [f"program({', '.join(f'{name}: {slot}' for name, slot in inputs.items())}):"]
    for unit in plan.units:
        if isinstance(unit, FusedOp):
            lines += ["  kernel:", *(f"    {line(step)}" for step in unit.steps)]
        else:
            lines.append(f"  {line(unit)}")
    values = [named(Ref(slot)) for slot in plan.needed]
    returned = [
        f"{name}={values[at] if isinstance(at, int) else [values[i] for i in at]}"
        for name, at in results.items()
    ]
    return "\n".join([*lines, f"  return {', '.join(returned)}"])
