"""Traced tensors, and the recorder that writes their calls on a tape."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import operator
import threading
from collections.abc import Callable, Iterator
from typing import Any

import torch

from ...spec import dtypes
from ...spec.op import Op
from ...spec.operand import Operand
from ...spec.specs import FormulaSpec
from .. import functions, nested, torch_private
from ..facade.methods import ARITHMETIC, COMPARISONS, Methods, operator_behind
from ..facade.tensor import unwrapped
from ..fusion import Ref, Step
from . import infer
from .plan import Plan
from .tape import Action, Dim, Slot, Tape

_AUTOGRAD = ("backward", "grad", "requires_grad_", "retain_grad", "register_hook")
_NEED_VALUES = ("item", "tolist", "numpy")


class _Active(threading.local):
    recorder: Recorder | None = None


active = _Active()


class _Recorded(Operand):
    """Hands every call that it meets to the recorder."""

    __slots__ = ()
    priority = 50

    @classmethod
    def __opforge__(
        cls, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        if active.recorder is None:
            raise ValueError(
                "a traced tensor was used after its capture ended; return it from the captured "
                "function, and fetch it"
            )
        return active.recorder.record(function, args, kwargs)

    @classmethod
    def __torch_function__(
        cls, function: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None
    ) -> Any:
        return cls.__opforge__(
            operator_behind(function, args, kwargs) or function, args, kwargs or {}
        )


class Symbol(_Recorded):
    """A value that only a run of the program has."""

    __slots__ = ("recorder", "slot")
    __array_ufunc__ = None

    def __init__(self, recorder: Recorder, slot: Slot) -> None:
        self.recorder, self.slot = recorder, slot

    def value(self, use: str) -> Any:
        """Its value now, which it has only if no feed went into it."""
        if self.slot.fed or self.slot.storage in self.recorder.fed_storages:
            raise TypeError(
                f"{use} needs a value while the program is captured, but this one depends on fed "
                "data; use opforge.where to choose by it, or compute it from constants"
            )
        return Plan(self.recorder.tape, [self.slot]).run({})[0]

    def __bool__(self) -> bool:
        return bool(self.value("`if`, `and`, `or` or `assert`"))

    def __int__(self) -> int:
        return int(self.value("`int()`"))

    def __float__(self) -> float:
        return float(self.value("`float()`"))

    def __index__(self) -> int:
        return operator.index(self.value("an index or `range()`"))

    def __array__(self, *args: Any, **kwargs: Any) -> Any:
        return self.value("NumPy").__array__(*args, **kwargs)

    def __repr__(self) -> str:
        return f"<traced {self.slot}>"


class Number(Symbol):
    """The size of a `None` dimension, or arithmetic on such sizes."""

    __slots__ = ()

    def __neg__(self) -> Any:
        return self.__opforge__(operator.neg, (self,), {})


def _on_numbers(python: str, *, reflected: bool = False) -> Callable[..., Any]:
    function = getattr(operator, f"__{python}__")
    on_tensors = getattr(Operand, f"__{'r' * reflected}{python}__")

    def method(self: Number, other: Any) -> Any:
        if isinstance(other, Number | int | float):
            return self.__opforge__(function, (other, self) if reflected else (self, other), {})
        return NotImplemented if other is None else on_tensors(self, other)

    return method


for _python in (*ARITHMETIC, *COMPARISONS):
    setattr(Number, f"__{_python}__", _on_numbers(_python))
for _python in ARITHMETIC:
    setattr(Number, f"__r{_python}__", _on_numbers(_python, reflected=True))


class Traced(Symbol, Methods):
    """A tensor inside a captured function. It has the methods of `opforge.Tensor`."""

    __slots__ = ()
    device = torch.device("cpu")  # constants are made here, and follow the feeds in each run
    requires_grad = is_nested = is_sparse = False

    @property
    def dtype(self) -> torch.dtype:  # type: ignore[override]
        return self.slot.dtype

    @property
    def ndim(self) -> int:
        return len(self.slot.shape or ())

    @property
    def shape(self) -> tuple[Any, ...]:
        own: Any = self.slot.shape
        if not any(isinstance(size, Dim) for size in own):
            return torch.Size(own)
        return self.__opforge__(torch.Tensor.size, (self,), {})

    def size(self, dim: int | None = None) -> Any:
        return self.shape if dim is None else self.shape[dim]

    def dim(self) -> int:
        return self.ndim

    def __len__(self) -> int:
        if not self.ndim:
            raise TypeError("len() of a 0-d tensor")
        if isinstance(self.shape[0], Number):
            raise TypeError("`len()` and `for` need a first dimension that is not None; use .shape")
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(torch.Tensor, name):
            raise AttributeError(f"a traced tensor has no attribute {name!r}")
        found = getattr(torch.Tensor, name)
        if callable(found):
            return lambda *args, **kwargs: self.__opforge__(found, (self, *args), kwargs)
        return self.__opforge__(getattr, (self, name), {})


class _Overwritten(_Recorded, torch.Tensor):  # type: ignore[misc]
    """What a real tensor turns into, until the capture ends, once traced data is written to it."""

    @classmethod
    def __torch_function__(
        cls, function: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None
    ) -> Any:
        if function.__name__ == "__get__" and active.recorder is not None:
            return getattr(active.recorder.symbol(args[0]), function.__self__.__name__)
        return super().__torch_function__(function, types, args, kwargs)


def _without_gradients(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    with torch.no_grad():
        return function(*args, **kwargs)


class Recorder:
    def __init__(self) -> None:
        self.tape = Tape()
        self.fed_storages: set[object] = set()
        """The storages that fed data has been written to."""
        self._seen: dict[Any, tuple[torch.Tensor, Slot]] = {}
        self._overwritten: dict[int, tuple[torch.Tensor, type, Symbol]] = {}

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        if active.recorder is not None:
            raise ValueError("capture cannot be called inside a captured function; call fn itself")
        active.recorder = self
        try:
            with torch.inference_mode(False), torch.enable_grad():
                yield
        finally:
            active.recorder = None
            for tensor, kind, _ in self._overwritten.values():
                tensor.__class__ = kind

    def symbol(self, x: Any) -> Any:
        """x as a traced value if it is any kind of tensor. A real one is copied as it is now."""
        x = unwrapped(x)
        if isinstance(x, Symbol) and x.recorder is not self:
            raise ValueError("a traced tensor of another capture was used; feed its value instead")
        if not isinstance(x, torch.Tensor):
            return x
        if id(x) in self._overwritten:
            return self._overwritten[id(x)][2]
        state = object() if x.is_inference() else torch_private.version(x)
        key = (id(x), x.dtype, x.data_ptr(), state)
        if key not in self._seen:
            self._seen[key] = x, Slot(x.dtype, tuple(x.shape), fed=False)
            self.tape.constants[self._seen[key][1]] = x.detach().clone()
        return Traced(self, self._seen[key][1])

    def record(
        self, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        name = getattr(function, "__name__", "call")
        args, kwargs = nested.mapped(self.symbol, (args, kwargs))
        if name in _AUTOGRAD or (function is getattr and args[1] == "grad"):
            raise TypeError(f"`{name}` cannot be captured; use the program's with_gradients")
        if name in _NEED_VALUES:
            return function(args[0].value(f"`{name}`"))
        if function is functions.cast_:
            return _cast_(*args, **kwargs)
        symbols = {s.slot: s for s in nested.leaves((args, kwargs)) if isinstance(s, Symbol)}
        if _is_fusable(function, args, kwargs):
            assert isinstance(function, Op)
            slots = nested.mapped(lambda s: s.slot if isinstance(s, Symbol) else s, (args, kwargs))
            step, several = infer.formula_step(function, *slots)
            returned: Any = step.results if several else step.results[0]
        else:
            step, returned = self._opaque(name, function, args, kwargs, symbols)
        self.tape.steps.append(step)
        if any(read.storage in self.fed_storages for read in symbols):
            self.fed_storages.update(result.storage for result in step.results)  # type: ignore[attr-defined]

        def as_symbol(leaf: Any) -> Any:
            if not isinstance(leaf, Slot):
                return leaf
            if leaf in symbols:
                return symbols[leaf]
            return (Number if leaf.shape is None else Traced)(self, leaf)

        return nested.mapped(as_symbol, returned)

    def _opaque(
        self,
        name: str,
        function: Callable[..., Any],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        symbols: dict[Slot, Any],
    ) -> tuple[Step, Any]:
        reads = list(symbols)
        place = {slot: Ref(i) for i, slot in enumerate(reads)}
        args, kwargs = nested.mapped(
            lambda s: place[s.slot] if isinstance(s, Symbol) else s, (args, kwargs)
        )
        action = Action(name, function, args, kwargs)
        found = infer.outcome(action, reads)
        for slot in found.written:
            self._overwrite(name, slot.storage)
            if any(read.fed or read.storage in self.fed_storages for read in reads):
                self.fed_storages.add(slot.storage)
        if not torch.is_grad_enabled():
            function = functools.partial(_without_gradients, function)
        writes = frozenset(slot.storage for slot in found.written)
        action = dataclasses.replace(
            action, function=function, picks=tuple(found.made), writes=writes
        )
        results = tuple(found.made.values())
        step = Step(None, tuple(map(Ref, reads)), results, barrier=bool(writes), origin=action)
        return step, found.returned

    def _overwrite(self, name: str, storage: object) -> None:
        """If `storage` is a real tensor's, that tensor stands for its traced value from here on."""
        real = [(x, slot) for x, slot in self._seen.values() if slot.storage is storage]
        if not real or id(real[0][0]) in self._overwritten:
            return
        tensor, slot = real[0]
        if torch_private.is_view(tensor) or torch_private.use_count(tensor) > 1:
            raise ValueError(
                f"`{name}` writes traced data to a tensor that is a view or has views, which "
                "would not see it; write to a clone, or compute a new tensor"
            )
        self._overwritten[id(tensor)] = tensor, type(tensor), Traced(self, slot)
        tensor.__class__ = _Overwritten


def _is_fusable(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    if not (isinstance(function, Op) and isinstance(function.spec, FormulaSpec)):
        return False
    spec = function.spec
    if getattr(spec, "updates", ()) or kwargs.get("out") is not None:
        return False
    # A traced number must be a plain operand: a bool or a static one picks the kernel.
    named = dict(zip(spec.parameters.names, args, strict=False)) | kwargs
    operands = sum(
        isinstance(value, Number) and value.slot.dtype is not torch.bool
        for name, value in named.items()
        if name in spec.parameters.names and name not in spec.static
    )
    numbers = sum(isinstance(leaf, Number) for leaf in nested.leaves((args, kwargs)))
    return numbers == operands and torch.is_grad_enabled()


def _cast_(x: Any, dtype: Any) -> Traced:
    if not isinstance(x, Traced):
        raise TypeError(f"cast_: argument 'x' must be a tensor, not {type(x).__name__}")
    x.slot = x.to(dtypes.as_dtype(dtype, "cast_: dtype")).slot
    return x
