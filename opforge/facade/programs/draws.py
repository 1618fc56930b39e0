"""Random draws in a captured function. With no traced argument, nothing else would see them."""

from __future__ import annotations

from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from ..tensor import unwrapped
from .symbols import Recording


def _states(arguments: tuple[Any, ...]) -> list[bytes]:
    generators = [x for x in arguments if type(x) is torch.Generator]
    generators += [torch.default_generator, *torch.cuda.default_generators]
    return [generator.get_state().numpy().tobytes() for generator in generators]


class Draws(TorchFunctionMode):
    """Records each call of torch's that moves a generator, so that every run draws anew."""

    def __init__(self, recorder: Recording) -> None:
        self.recorder = recorder

    def __torch_function__(
        self, function: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None
    ) -> Any:
        kwargs = kwargs or {}
        arguments = (*args, *kwargs.values())
        if any(type(x) is torch.Tensor and x.is_meta for x in args):
            return function(*args, **kwargs)  # the recorder's own trials, which are most calls
        before = _states(arguments)
        found = function(*args, **kwargs)
        # A draw into a parameter initialises a module, which must outlast the run.
        if isinstance(unwrapped(found), torch.nn.Parameter):
            return found
        if _states(arguments)[: len(before)] == before:  # the call may have started CUDA
            return found
        if kwargs.get("inplace") or function.__name__.endswith(("dropout_", "rrelu_")):
            raise TypeError(
                f"`{function.__name__}` cannot be captured in place on a tensor that depends on "
                "no feed; use the form that returns a new tensor"
            )
        return self.recorder.record(function, args, kwargs, draws=True)
