"""The Python path of a call, which every op and routine starts on."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import torch

from ..backends import selection
from ..backends.outline import Outline
from ..spec.hooks import Hooks
from ..spec.op import Op
from . import autograd, library, torch_private
from .resolve import Call, resolve
from .routines.routine import Params, Routine, Tensors

_CALLS_BEFORE_LAUNCHER = 8
"""The launcher has to be built once, which a script that makes a few calls should not wait for."""

_impatient: list[None] = []


@contextlib.contextmanager
def launching_at_once() -> Iterator[None]:
    """Give whatever is called inside its launcher now, so that a check need not repeat calls."""
    _impatient.append(None)
    try:
        yield
    finally:
        _impatient.pop()


def count(owner: Any, planner: Callable[..., Call | None] | None = None) -> None:
    """Note a call. The arguments are those of `recipes.accelerate`."""
    if (
        owner.calls <= _CALLS_BEFORE_LAUNCHER
        and (_impatient or not selection.overrides)
        and torch_private.may_bypass_dispatcher(())
    ):
        owner.calls += _CALLS_BEFORE_LAUNCHER + 1 if _impatient else 1
        if owner.calls > _CALLS_BEFORE_LAUNCHER:
            from .launcher.recipes import accelerate

            accelerate(owner, planner)


@torch_private.untraced
def execute(op: Op, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    if torch_private.default_device():
        return torch_private.without_default_device(execute, op, args, kwargs)
    count(op)
    if op.front is not None:
        return op.front(*args, **kwargs)
    call = resolve(op, args, kwargs)
    later = Hooks.drawn_later(op, args, kwargs) if call.draws else None
    return call.run() if later is None else later


def execute_function(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Any:
    if torch_private.default_device():
        return torch_private.without_default_device(function, *args, **kwargs)
    return function(*args, **kwargs)


@torch_private.untraced
def dispatch(routine: Routine, params: Params, *inputs: Any) -> Tensors:
    if torch_private.default_device():
        return torch_private.without_default_device(dispatch, routine, params, *inputs)
    if not torch_private.may_bypass_dispatcher(inputs):
        for x in inputs:
            if type(x) is Outline:
                return x.recorder.run(routine, params, inputs)
        return library.call(routine, params, inputs)
    count(routine)
    if not autograd.needs_gradient(inputs):
        return routine.run(inputs, params)
    record = autograd.Record.of(routine, inputs)
    count(record)
    with torch.no_grad():
        results = routine.run(inputs, params)
    return autograd.apply(record.ticket(params, inputs, results), *inputs)
