"""What a `forward` read, as lines of Python that read and compare it again at each call."""

from __future__ import annotations

import functools
import types
from collections.abc import Callable, Sequence
from typing import Any

from ...runtime.torch_private import guard
from . import reach

MISSING = object()
Check = Callable[[Any, Any], "tuple[Any, ...] | None"]
"""From a module and a call's tensors to each variable, or None if a read has changed."""

_HELPERS = {"MISSING": MISSING, "reach": reach}


@functools.lru_cache(maxsize=4096)
def _compiled(expression: str) -> types.CodeType:
    return compile(expression, "<opforge.fuse>", "eval")


@functools.lru_cache(maxsize=1024)
def _check_of(constants: str, body: str) -> Callable[..., Check]:
    """Like modules share the code, which so stays in the processor's cache."""
    check = f" def check(v0, v1):\n  try:{body}\n  except Exception:\n   return None"
    names: dict[str, Any] = {}
    exec(compile(f"def of({constants}):\n{check}\n return check", "<opforge.fuse>", "exec"), names)
    return names["of"]


class Reads:
    """A read is an expression, whose value becomes a variable: `v0` is the module, and `v1` has
    the call's tensors. The lines hold neither, so they keep no model alive.
    """

    def __init__(self, module: Any, tensors: Sequence[Any], earlier: Sequence[Any] = ()) -> None:
        self.constants: dict[str, Any] = dict(_HELPERS)
        self.variables: dict[str, Any] = {"v0": module, "v1": tensors}
        self.earlier = earlier
        """What an earlier check found. The same reads, in the same order, give that again."""
        self.held: list[str] = []
        """The variables that are tensors, but for the call's arguments."""
        self._names: dict[int | str, str] = {}
        self._lines: dict[str, None] = {}

    def __getitem__(self, name: str) -> Any:
        return self.variables[name] if name in self.variables else self.constants[name]

    def constant(self, x: Any) -> str:
        if id(x) not in self._names:
            self._names[id(x)] = name = f"c{len(self.constants)}"
            self.constants[name] = x
        return self._names[id(x)]

    def read(self, expression: str) -> str:
        if expression not in self._names:
            count = len(self.variables)
            if self.earlier:
                value = self.earlier[count]
            else:
                value = eval(_compiled(expression), self.constants, self.variables)
            self._names[expression] = name = f"v{count}"
            self.variables[name] = value
            self._lines[f"{name} = {expression}"] = None
        return self._names[expression]

    def require(self, condition: str) -> None:
        self._lines[f"if not ({condition}): return None"] = None

    def fixed(self, expression: str) -> Any:
        """Reads a constant, which must stay the same."""
        name = self.read(expression)
        self.require_same(name)
        return self[name]

    def require_same(self, name: str) -> None:
        known = self.constant(self[name])
        self.require(f"{name} is {known} or reach.is_same({name}, {known})")

    def require_like_tensors(self) -> None:
        """Call it in the modes that the check will run in, which a guard looks at too."""
        if self.held:
            fits = self.constant(guard([self[name] for name in self.held]))
            self.require(f"{fits}({', '.join(self.held)})")

    def check(self) -> Check:
        lines = [*self._lines, f"return {', '.join(self.variables)}"]
        body = "".join(f"\n   {line}" for line in lines)
        return _check_of(", ".join(self.constants), body)(*self.constants.values())


def place_of(variable: str) -> int:
    """Where a check's result has it."""
    return int(variable[1:])
