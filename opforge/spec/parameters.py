"""A formula's parameters, and binding a call's arguments to them."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .ordinary import refuse_unseen, users_code
from .outside import Outside
from .stand_in import InFormula
from .temporaries import as_input

_TORCH_NAMES = {"input": 0, "other": 1}


@dataclass(frozen=True, eq=False)
class Parameters:
    names: tuple[str, ...]
    positional: int
    """How many of the names are not keyword-only."""
    defaults: Mapping[str, Any]
    op: str = ""

    @cached_property
    def outside(self) -> Outside:
        """What the functions that `call` has traced read besides their parameters."""
        return Outside(self.op)

    @staticmethod
    def of(function: Any, op: str = "") -> Parameters:
        if not callable(function):
            raise TypeError(f"must be a function, not {type(function).__name__}")
        try:
            found = list(inspect.signature(function).parameters.values())
        except ValueError:
            raise TypeError("has no signature; wrap it, as in `lambda x: f(x)`") from None
        if any(p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD) for p in found):
            raise TypeError("takes *args or **kwargs; give each input a name")
        return Parameters(
            tuple(p.name for p in found),
            sum(p.kind is not p.KEYWORD_ONLY for p in found),
            {p.name: p.default for p in found if p.default is not p.empty},
            op,
        )

    def bind(
        self, op: str, args: Sequence[Any], kwargs: Mapping[str, Any], options: Sequence[str] = ()
    ) -> list[Any]:
        """One value per name. Torch's `input=` and `other=` name the first two.

        `options` are the further keywords that the caller has taken out, for an error to list.
        """
        names = self.names
        if len(args) > self.positional:
            raise TypeError(
                f"{op}() takes {self.positional} positional arguments "
                f"({', '.join(names[: self.positional])}) but was given {len(args)}"
            )
        if len(args) == len(names) and not kwargs:
            return list(args)
        given = dict(zip(names, args, strict=False))
        for name, value in kwargs.items():
            if name not in names:
                if _TORCH_NAMES.get(name, len(names)) >= len(names):
                    raise TypeError(
                        f"{op}() has no argument {name!r}; it takes {', '.join((*names, *options))}"
                    )
                name = names[_TORCH_NAMES[name]]
            if name in given:
                raise TypeError(f"{op}() was given argument {name!r} twice")
            given[name] = value
        for name in names:
            if name not in given and name not in self.defaults:
                raise TypeError(f"{op}() is missing argument {name!r}")
        return [given[name] if name in given else self.defaults[name] for name in names]

    def call(self, function: Callable[..., Any], values: Sequence[Any], *first: Any) -> Any:
        """Call `function` with `first` and then one value per name."""
        split = self.positional

        def run(first: Sequence[Any], values: Sequence[Any]) -> Any:
            keywords = dict(zip(self.names[split:], values[split:], strict=True))
            return function(*first, *values[:split], **keywords)

        if not any(isinstance(x, InFormula) for x in values):
            return run(first, values)
        refuse_unseen()
        if str(getattr(function, "__module__", "")).startswith("opforge."):
            return run(first, values)
        named = zip(self.names, values, strict=True)
        static = {name: x for name, x in named if not isinstance(x, InFormula)}
        with self.outside.running(function, static) as reads, users_code():
            refuse_unseen(reads)
            return run(as_input(first), as_input(tuple(values)))


def with_inputs(formula: Callable[..., Any], count: int, stem: str = "x") -> Callable[..., Any]:
    """A formula that takes `*args`, declared to have `count` inputs."""
    names = [
        inspect.Parameter(f"{stem}{i}", inspect.Parameter.POSITIONAL_ONLY) for i in range(count)
    ]
    formula.__signature__ = inspect.Signature(names)  # type: ignore[attr-defined]
    return formula
