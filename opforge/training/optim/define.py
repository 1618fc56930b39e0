"""`optim.define`: an optimiser class from an op."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Sequence
from inspect import Parameter
from typing import Any, ClassVar, NoReturn

import torch

from ...spec.geometry import Shape
from ...spec.op import Op
from ...spec.specs import ElementwiseSpec, RowSpec
from . import pieces
from .rule import STEP, Rule
from .stepping import DEFAULT_ROUNDING, FormulaOptimizer, Group, number

_OPTIONS = {"maximize": False, "capturable": False, "rounding": DEFAULT_ROUNDING}
_TAKEN = (*_OPTIONS, "params", "param_names", "differentiable", "fused", "seed")
"""Names that mean something else in a group or in the state."""


class DefinedOptimizer(FormulaOptimizer):
    _made_from: ClassVar[tuple[Any, ...]]
    _formula: ClassVar[Rule]
    _arguments: ClassVar[inspect.Signature]

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        name = type(self).__name__
        try:
            bound = self._arguments.bind(*args, **kwargs)
        except TypeError as error:
            raise TypeError(f"{name}{self._arguments}: {error}") from None
        bound.apply_defaults()
        defaults = dict(bound.arguments)
        super().__init__(defaults.pop("params"), defaults)

    def _rule(self, group: Group) -> Rule:
        return self._formula

    def _hyper(self, group: Group) -> list[Any]:
        values = [group[name] for name in self._formula.hyper]
        for name, value in zip(self._formula.hyper, values, strict=True):
            if isinstance(value, list | tuple) and name not in self._formula.spec.static:
                raise TypeError(
                    f"{type(self).__name__}: {name} must be a number or a tensor, not a "
                    f"{type(value).__name__}; give each parameter group its own"
                )
        return [tuple(x) if isinstance(x, list) else number(x) for x in values]

    def _layouts(self, group: Group, param: torch.Tensor) -> dict[str, tuple[Shape, torch.dtype]]:
        shape = pieces.shape_seen(param, self._formula.block)
        return self._formula.layouts(shape, param.dtype.to_real(), param.device, self._hyper(group))

    def __reduce_ex__(self, protocol: Any) -> Any:
        if "_made_from" not in vars(type(self)):  # a user's subclass has a name to be found by
            return super().__reduce_ex__(protocol)
        return _blank, self._made_from, self.__getstate__()


def _blank(op: Op, state: tuple[str, ...], block: int | None) -> Any:
    """Pickles name it, so it keeps its name and arguments."""
    return object.__new__(_class_of(op, state, block))


_blank.__module__ = "opforge.optim"


@functools.lru_cache(maxsize=256)
def _class_of(op: Op, state: tuple[str, ...], block: int | None) -> type[Any]:
    spec: Any = op.spec
    rule, defaults = Rule(spec, state, block), spec.parameters.defaults
    arguments = [Parameter("params", Parameter.POSITIONAL_OR_KEYWORD)]
    for name in rule.hyper:
        last, default = arguments[-1], defaults.get(name, Parameter.empty)
        by_name = spec.parameters.names.index(name) >= spec.parameters.positional
        kind = Parameter.KEYWORD_ONLY if by_name else last.kind
        arguments.append(Parameter(name, kind, default=default))
    arguments += [Parameter(n, Parameter.KEYWORD_ONLY, default=x) for n, x in _OPTIONS.items()]
    signature = inspect.Signature(arguments)
    members = {"_made_from": (op, state, block), "_formula": rule, "_arguments": signature}
    members |= {"__signature__": signature, "__doc__": spec.doc, "__module__": "opforge.optim"}
    return type(spec.name.title().replace("_", "") or "Optimizer", (DefinedOptimizer,), members)


def define(op: Op, state: Sequence[str] = (), *, block: int | None = None) -> type[Any]:
    """A `torch.optim.Optimizer` class whose step is `op`, an elementwise or row op with `updates`.

    The op's first input is the parameter and its second the gradient. `state` names the inputs
    that start as zeros, in the shape and dtype that the formula gives them. An input named `step`
    counts from 1. The others are the class's arguments, with the formula's defaults, beside
    `maximize`, `capturable` and `rounding`.

    With `block`, a row op meets each parameter as rows of that length.
    """

    def refuse(cause: str, kind: type[Exception] = ValueError) -> NoReturn:
        raise kind(f"optim.define: {cause}")

    spec = op.spec if isinstance(op, Op) else None
    if not isinstance(spec, ElementwiseSpec | RowSpec):
        refuse(f"op must be made with elementwise or rowwise, not be {op!r:.80}", TypeError)
    names = spec.parameters.names
    if len(names) < 2 or names[0] not in spec.updates or STEP in names[:2]:
        refuse(
            f"{spec.name} must take the parameter and then the gradient, and write the parameter; "
            f"give it updates=({names[0]!r}, ...)"
        )
    if not isinstance(state, str | tuple | list):
        refuse(f"state must be a tuple of the op's input names, not {state!r:.80}", TypeError)
    state = (state,) if isinstance(state, str) else tuple(state)
    updated = [name for name in spec.updates if name not in (*names[:2], STEP)]
    if STEP in spec.updates or STEP in spec.static:
        refuse(f"the optimiser counts `step`, so {spec.name} may not have it in updates or static")
    if sorted(map(str, state)) != sorted(updated):
        refuse(f"state is {state}, but it must name what {spec.name} updates: {tuple(updated)}")
    for name in set(names[2:]).intersection(_TAKEN):
        refuse(f"the optimiser has its own `{name}`; rename that input of {spec.name}")
    if block is not None and not (type(block) is int and block > 0 and isinstance(spec, RowSpec)):
        refuse(
            f"block is the length of the rows of a rowwise op, so it cannot be {block!r:.80} here"
        )
    return _class_of(op, state, block)
