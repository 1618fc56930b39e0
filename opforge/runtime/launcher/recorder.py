"""Running the Python path of a call on outlines and symbols, and writing down what it would do.

`templates/recipe.h` carries the result out.
"""

from __future__ import annotations

import array
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

import torch

from ...backends import work
from ...backends.cpu.backend import CpuStep
from ...backends.layout import geometry_of
from ...backends.outline import Outline, UnrecordableError
from ...backends.schedule import Output, Schedule
from ...spec import tape
from ...spec.dtypes import is_inexact
from ...spec.geometry import Shape, row_major
from ...spec.tape import SizeTape, Taped
from .. import autograd, torch_private
from ..routines.routine import Params, Routine
from . import codes
from .table import Recipe

TENSOR, INTEGER, REAL, TUPLE, CALL, CPU_STEP, GPU_STEP = range(7)
_MOST_WORDS = 1 << 14  # they are copied to the stack


class _Number:
    """A number that the call gives at run time. It can only be passed on."""

    slot: int

    def _refuse(self, *args: Any) -> NoReturn:
        raise UnrecordableError("a number's value is not part of the key")

    __hash__ = __bool__ = __eq__ = __ne__ = __neg__ = __abs__ = _refuse  # type: ignore[assignment]
    __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = __pow__ = _refuse
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = __rmod__ = __rpow__ = _refuse
    __float__ = __int__ = __complex__ = __round__ = __gt__ = __le__ = _refuse

    def __lt__(self, other: Any) -> bool:
        """The launcher only takes integers that fit in int64, so that much is known."""
        return True if isinstance(self, int) and other >= 2**63 else self._refuse()

    def __ge__(self, other: Any) -> bool:
        return True if isinstance(self, int) and other <= -(2**63) else self._refuse()


_NUMBERS = {kind: type(kind.__name__, (_Number, kind), {}) for kind in (int, float, complex)}


class CallRecorder:
    """With `pinned`, the recipe is for these sizes alone, and a plan holds no symbol."""

    def __init__(
        self, sizes: Sequence[int], arguments: int, pinned: bool, warm: Callable[[Any], None]
    ) -> None:
        self.tape, self.pinned, self._warm = SizeTape(sizes), pinned, warm
        self._sizes: dict[int, Any] = {0: 0, 1: 1} | {
            size: tape.pinned(symbol) if pinned else symbol
            for size, symbol in zip(sizes, self.tape.inputs, strict=True)
        }
        self._words: list[Any] = []
        self._objects: list[Any] = []
        self._arguments = self._values = arguments
        self._targets = 0
        self._known: dict[Any, int] = {}

    def tensor(self, slot: int, x: torch.Tensor) -> Outline:
        shape, strides = (tuple(map(self._sizes.__getitem__, own)) for own in (x.shape, x.stride()))
        tracked = x.requires_grad and torch.is_grad_enabled()
        return self._outline(
            slot, Output(shape, strides, x.dtype), x.device, tracked, x.is_inference()
        )

    @staticmethod
    def number(slot: int, x: Any) -> Any:
        if type(x) in _NUMBERS:
            x = _NUMBERS[type(x)](x)
            x.slot = slot
        return x

    def sizes(self, x: Any) -> Any:
        """x with a symbol for each number in it. A float's input holds its bits."""
        if type(x) is int:
            return self._sizes[x]
        if type(x) is float:
            word = self._sizes[tape.bits(x)]
            return Taped(self.tape, word.at, x) if type(word) is Taped else x
        if not isinstance(x, tuple | list):
            return x
        items = [self.sizes(item) for item in x]
        if type(x) in (tuple, list, torch.Size) and not self.pinned:
            return items if type(x) is list else tuple(items)
        repr(items)  # pins them
        return x

    def _outline(
        self, slot: int, out: Output, device: torch.device, tracked: bool, inference: bool = False
    ) -> Outline:
        fields = {"dtype": out.dtype, "device": device, "requires_grad": tracked, "slot": slot}
        return Outline.of(
            out.shape, out.strides, **fields, inference=inference, recorder=self, is_view=False
        )

    def act(self, action: int, words: Sequence[Any]) -> int:
        self._words += [action, len(words), *words]
        self._values += 1
        return self._values - 1

    def value(self, x: Any) -> int:
        """The number of the value that x will be."""
        x = self.tape.own(x)
        if type(x) is Outline and not x.is_view and x.recorder is self:
            return x.slot
        if isinstance(x, torch.Tensor):
            raise UnrecordableError("a view, or a tensor that is no argument")
        if isinstance(x, _Number):
            return x.slot
        if type(x) is Taped:
            return self._once((x.at, x.__class__), REAL if isinstance(x, float) else INTEGER, [x])
        slots = [*map(self.value, x)] if type(x) is tuple else []
        if any(slot >= 0 for slot in slots):
            return self._once(tuple(slots), TUPLE, slots)
        self._objects.append(x)
        return -len(self._objects)

    def _once(self, key: Any, action: int, words: Sequence[Any]) -> int:
        if key not in self._known:
            self._known[key] = self.act(action, words)
        return self._known[key]

    def call(self, function: Callable[..., Any], *given: Any) -> int:
        return self.act(CALL, [*map(self.value, (function, *given))])

    def supplied(
        self, shape: Shape, device: torch.device, function: Callable[..., Any], *given: Any
    ) -> Outline:
        """The contiguous int64 tensor that `function` gives at each call."""
        out = Output(shape, row_major(shape), torch.int64)
        return self._outline(self.call(function, *given), out, device, False)

    def allocate(self, out: Output, device: torch.device, tracked: bool = False) -> Outline:
        where = codes.device_type(device.type), device.index or 0
        slot = self.act(TENSOR, [codes.dtypes()[out.dtype], *where, *out.shape, *out.strides])
        return self._outline(slot, out, device, tracked and is_inexact(out.dtype))

    def empty(self, shape: Shape, dtype: torch.dtype, device: torch.device) -> Outline:
        return self.allocate(Output(shape, row_major(shape), dtype), device)

    def zeros(self, shape: Shape, dtype: torch.dtype, device: torch.device) -> Outline:
        made = self.empty(shape, dtype, device)
        if 0 not in shape:
            for step in Schedule.plan(
                "zeros", [made], [], [work.fill(0.0, dtype, 0, geometry_of(made))]
            ).steps:
                self.step(step, [made])
        return made

    def run(
        self,
        routine: Routine,
        params: Params,
        inputs: Sequence[Any],
        targets: Sequence[Any] = (),
        dropped: Shape = (),
    ) -> tuple[Outline, ...]:
        """`routine.entry`, or its `run` with `targets`. The results lose dimensions `dropped`."""
        for x, source in zip(inputs, routine.sources, strict=True):
            if (type(x) is Outline) != (source.op == "input"):
                raise UnrecordableError("a number comes as a tensor")
        tracked = autograd.needs_gradient([*inputs, *targets])
        if any(tracked or y.is_inference() or not y.numel() for y in targets):
            raise UnrecordableError("torch has a say in this write")
        schedule = routine.plan(inputs, params, targets)
        count = routine.results - len(targets)
        made = [
            self.allocate(_without(out, dropped) if k < count else out, schedule.device, tracked)
            for k, out in enumerate(schedule.allocate)
        ]
        for step in schedule.steps:
            self.step(step, [*inputs, *targets, *made], routine.pins_sizes)
        results = (*targets, *made[:count])
        if targets:
            self._targets |= sum(1 << y.slot for y in targets)
            self.call(torch_private.increment_version, tuple(targets))
        if tracked:
            record = autograd.Record.of(routine, inputs, dropped=dropped)
            self._warm(record)
            self.call(autograd.apply, record.ticket(params, inputs, results), *inputs)
        return results

    def step(self, step: Any, values: Sequence[Any], is_pinned: bool = False) -> None:
        if isinstance(step, CpuStep):
            tensors = [values[k] for k in step.tensor_slots]
            numbers = [values[k] for k in step.number_slots]
            self.cpu_step(step.driver, step.tasks, tensors, numbers, step.words)
        elif hasattr(step, "record"):
            step.record(self, values)
        elif self.pinned or is_pinned or getattr(step, "holds_no_sizes", False):
            # A step reads its tensors' memory alone, so a view's own tensor will do.
            slots = [x.slot if type(x) is Outline else self.value(x) for x in values]
            self.act(CALL, [self.value(step), self.act(TUPLE, slots)])
        else:
            raise UnrecordableError("a step that Python runs takes no symbols")

    def cpu_step(
        self,
        driver: int,
        tasks: Any,
        tensors: Sequence[Outline],
        numbers: Sequence[Any],
        words: Sequence[Any],
    ) -> None:
        slots = [*(x.slot for x in tensors), *map(self.value, numbers)]
        self.act(CPU_STEP, [driver, tasks, len(tensors), len(numbers), *slots, *words])

    def launch(self, words: Sequence[Any]) -> None:
        self.act(GPU_STEP, words)

    def recipe(self, result: Any) -> Recipe:
        slot = self.value(result)
        words: list[Any] = [self._targets, self._values - self._arguments, slot, *self._words]
        if len(words) > _MOST_WORDS:
            raise UnrecordableError("the call is too long")
        words = [self.tape.own(word) if type(word) is Taped else word for word in words]
        open_at = [at for at, word in enumerate(words) if type(word) is Taped]
        program, registers = self.tape.program([words[at] for at in open_at])
        for at in open_at:
            words[at] = 0
        patches = [n for pair in zip(open_at, registers, strict=True) for n in pair]
        return Recipe(
            program,
            array.array("q", words).tobytes(),
            array.array("i", patches).tobytes(),
            tuple(self._objects),
            len(self.tape.inputs) + len(program) // tape.INSTRUCTION_BYTES,
        )


def _without(out: Output, dims: Shape) -> Output:
    """As `resolve.without` leaves it, which may change the strides of dimensions of size 1."""
    if not dims:
        return out
    shape = tuple(size for d, size in enumerate(out.shape) if d not in dims)
    if 0 not in shape and out.strides == row_major(out.shape):
        return Output(shape, row_major(shape), out.dtype)
    whole = Outline.of(out.shape, out.strides).on_meta()
    return Output.of(whole.view([tape.pinned(size) for size in shape]))._replace(dtype=out.dtype)
