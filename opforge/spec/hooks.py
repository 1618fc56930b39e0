"""What the layers above do with a call. `opforge/installation.py` fills this in."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

Executor = Callable[[Any, tuple[Any, ...], dict[str, Any]], Any]
"""Takes an op or a `dispatching` function, then the call's `args` and `kwargs`."""


class Hooks:
    execute: ClassVar[Executor]
    """Runs an op on tensors."""
    execute_compiled: ClassVar[Executor]
    """The same, while Dynamo traces the call."""
    execute_function: ClassVar[Executor]
    """Runs Python code of ours that stands in front of ops."""
    foreach: ClassVar[Executor]
    """Runs an op on each item of lists."""
    shortcuts: ClassVar[dict[type, Executor]]
    """By the class of a call's first argument, a quicker way than its `__opforge__`."""
    dispatch: ClassVar[Callable[..., Any]]
    """Runs a routine: directly, recorded by autograd, or through torch's dispatcher."""
    detour: ClassVar[Callable[..., Any]]
    """Sees a routine's call before torch's dispatcher does, and takes it by returning results."""
    without: ClassVar[Callable[..., Any]]
    """Drops a reduction's dimensions from a result that is a DTensor. None for any other."""
    is_distributed: ClassVar[Callable[[Any], bool]]
    beside: ClassVar[Callable[..., Any]]
    """A tensor that every rank has made alike, in the form that can meet these inputs."""
    seed: ClassVar[Callable[..., Any]]
    """Draws a call's seed below a bound, so that a compiled backward pass sees the same one."""
    drawn_later: ClassVar[Executor]
    """Takes a call that draws, if a program is being captured. Else it gives None."""
    cross_entropy: ClassVar[Callable[..., Any]]
    """The loss of each row of logits that are a DTensor."""
