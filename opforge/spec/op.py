"""`Op`: the callable that a spec becomes."""

from __future__ import annotations

import copy
import dataclasses
import inspect
import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import torch
from torch.compiler import is_dynamo_compiling

from . import registry, trace
from .axes.tracing import AxisTrace, autocast_dtype, trace_axes
from .bounded import Bounded
from .errors import NeedsShapesError, SpecError
from .hooks import Hooks
from .rows.tracing import RowTrace, trace_rows
from .signature import Signature
from .specs import ElementwiseSpec, FormulaSpec, OpSpec, ReductionSpec, RowSpec, Spec
from .stand_in import Compiled, handler_of

_MAX_TRACES = 512
_MAX_GUARDED = 64


@dataclass(frozen=True)
class Traits:
    """What the catalogue says of a built-in, beyond its spec."""

    aliases: tuple[str, ...] = ()
    """Further public names, which are torch spellings too."""
    spellings: tuple[str, ...] = ()
    """Names that torch has for it and opforge does not export."""
    examples: tuple[Mapping[str, Any], ...] = ({},)
    """Arguments that are not tensors, one set per variant worth checking. The first is main."""
    in_place: bool = True
    """Whether `name_` exists."""
    private: bool = False
    """Whether it is only a part of other ops, with a gradient of its own, and is not exported."""


class Op:
    """A defined op. Call it on tensors and Python numbers, or inside another op's formula."""

    front: Callable[..., Any] | None = None
    """For a built-in that takes torch's arguments: what turns them into calls of its `core`."""

    def __init__(self, spec: Spec, traits: Traits | None = None) -> None:
        self.spec = spec
        self.traits = traits
        """None for a user's op."""
        self.__name__ = self.__qualname__ = spec.name
        self.__doc__ = spec.doc
        self.key = Compiled.key_for(self)
        self.entry: Callable[..., Any] = self.dispatch
        """What a call goes to. The runtime puts a native launcher in front of `dispatch`."""
        self.calls = 0
        self._traces = Bounded[tuple[Signature, torch.dtype], trace.Trace](_MAX_TRACES)
        self._row_traces = Bounded[Any, list[Any]](_MAX_TRACES)
        self._shaped = Bounded[Signature, None](_MAX_TRACES)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if is_dynamo_compiling():
            return Hooks.execute_compiled(self, args, kwargs)
        return self.entry(*args, **kwargs)

    def dispatch(self, /, *args: Any, **kwargs: Any) -> Any:
        if args and type(args[0]) in Hooks.shortcuts:
            return Hooks.shortcuts[type(args[0])](self, args, kwargs)
        handler = handler_of((*args, *kwargs.values()))
        if handler is not None:
            return handler.__opforge__(self, args, kwargs)
        if trace.state.depth:  # plain numbers, inside a formula
            return self.inline(args, kwargs)
        return Hooks.execute(self, args, kwargs)

    def foreach(self, /, *args: Any, **kwargs: Any) -> list[Any]:
        """The results of one call for each item of the lists, in as few launches as can be.

        An argument that is no list goes to every call.
        """
        return Hooks.execute_function(Hooks.foreach, (self, args, kwargs), {})

    def inline(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """This op's result as part of the formula that is being traced."""
        spec = self.spec
        if isinstance(spec, OpSpec | RowSpec | ReductionSpec):
            raise SpecError(registry.works_along_rows(spec.name))
        if not isinstance(spec, ElementwiseSpec):
            raise SpecError(f"`{spec.name}` is not pointwise, so a formula cannot call it")
        if spec.updates or "out" in kwargs:
            raise SpecError(f"a formula cannot write in place, as this call of `{spec.name}` does")
        return trace.inline(spec, spec.parameters.bind(spec.name, args, kwargs))

    def trace(self, signature: Signature) -> trace.Trace:
        """The formula's graph for one signature, traced once."""
        assert isinstance(self.spec, FormulaSpec)
        key = (signature, torch.get_default_dtype())
        found = self._traces.get(key)
        if found is None:
            found = self._traces[key] = trace.trace(self.spec, signature)
        return found

    def needs_shapes(self, signature: Signature) -> bool:
        """Whether the formula has to be traced by `trace_rows`, and not by `trace`."""
        if isinstance(self.spec, OpSpec | RowSpec) or signature in self._shaped:
            return True
        try:
            self.trace(signature)
        except NeedsShapesError:
            self._shaped[signature] = None
            return True
        return False

    def trace_rows(
        self, signature: Signature, shapes: Sequence[Any], device: torch.device
    ) -> RowTrace:
        """The trace for inputs of `shapes`, which serves all shapes that pass its guards."""
        return self._guarded(trace_rows, signature, shapes, device)

    def trace_axes(
        self, signature: Signature, shapes: Sequence[Any], device: torch.device
    ) -> AxisTrace:
        """The same for an `OpSpec`."""
        return self._guarded(trace_axes, signature, shapes, device, autocast_dtype(device))

    def axis_traces(self) -> list[AxisTrace]:
        """Those that it keeps."""
        known = [traced for own in list(self._row_traces.values()) for traced in own]
        return [traced for traced in known if isinstance(traced, AxisTrace)]

    def _guarded(
        self, make: Any, signature: Signature, shapes: Sequence[Any], device: Any, *modes: Any
    ) -> Any:
        ranks = tuple([shape and len(shape) for shape in shapes])
        key = (signature, ranks, device, torch.get_default_dtype(), *modes)
        known = self._row_traces.get(key, [])
        found = next((traced for traced in known if traced.holds_for(shapes)), None)
        if found is None:
            found = make(self.spec, signature, shapes, device)
            self._row_traces[key] = [*known[-_MAX_GUARDED:], found]
        return found

    @cached_property
    def in_place(self) -> Op:
        """The form that writes its result over its first input."""
        spec = self.spec
        assert isinstance(spec, ElementwiseSpec)
        doc = f"`{spec.name}`, written over its first argument."
        changes: Any = {"name": spec.name + "_", "updates": spec.parameters.names[:1], "doc": doc}
        if self.traits is None:
            return Op(dataclasses.replace(spec, **changes))
        spec = copy.copy(spec)  # checking the whole catalogue again would slow the import
        vars(spec).update(changes)
        return Op(spec, self.traits)

    @property
    def __signature__(self) -> inspect.Signature:
        spec = self.spec
        function = self.front or (spec.formula if isinstance(spec, FormulaSpec) else spec.geometry)
        signature = inspect.signature(function)
        if self.traits is None:
            return signature
        # A built-in's annotations are those of its trace, not of a call.
        bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
        return inspect.Signature(bare)

    def __repr__(self) -> str:
        summary = " ".join((self.__doc__ or "").split("\n\n")[0].split())
        return f"<opforge op {self.spec.name}{self.__signature__}{': ' * bool(summary)}{summary}>"

    if torch.__version__ >= "2.13":  # Dynamo 2.11 takes `module.op` for a descriptor, and fails

        def __get__(self, instance: Any, owner: Any = None) -> Op:
            """It binds nothing. Having this makes `help` show a long signature whole."""
            return self

    def __deepcopy__(self, memo: Any) -> Op:
        return self

    def __reduce__(self) -> tuple[Callable[..., Op], tuple[Any, ...]]:
        if self.traits is not None:
            return _builtin_named, (self.spec.name,)
        import cloudpickle

        class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
            def reducer_override(self, value: Any) -> Any:
                # An op that the fields refer to is filled in last, since it may be this one.
                if isinstance(value, Op) and value.traits is None:
                    return _blank, (), _fields(value.spec), None, None, _fill
                return super().reducer_override(value)

        (kind, fields), data = _fields(self.spec), io.BytesIO()
        Pickler(data).dump(fields)
        return _from_fields, (kind, data.getvalue())


class FrontedOp(Op):
    """A built-in along a row, with torch's arguments. `core` has its formula's."""

    def __init__(self, core: Op, front: Callable[..., Any]) -> None:
        super().__init__(core.spec, dataclasses.replace(core.traits or Traits(), private=False))
        self.core, self.front = core, front
        self.__doc__ = inspect.getdoc(front)

    def dispatch(self, /, *args: Any, **kwargs: Any) -> Any:
        handler = handler_of((*args, *kwargs.values()) if kwargs else args)
        if handler is not None:
            return handler.__opforge__(self, args, kwargs)
        return Hooks.execute(self, args, kwargs)


def _fields(spec: Spec) -> tuple[str, dict[str, Any]]:
    return type(spec).__name__, {f.name: getattr(spec, f.name) for f in dataclasses.fields(spec)}


# Pickles name the functions below, so they keep their names and arguments.


def _builtin_named(name: str) -> Op:
    found = registry.BUILTINS.get(name) or (
        registry.ROW_OPS | registry.AXIS_OPS | registry.RANDOM_OPS
    ).get(name)
    return found or registry.BUILTINS[name.removesuffix("_")].in_place


def _from_fields(kind: str, fields: bytes) -> Op:
    import pickle

    if b"opforge.runtime.fusion.kernels" in fields:
        return _blank()  # of a plan that version 0.1 stored with a program, which drops it
    return _fill(_blank(), (kind, pickle.loads(fields)))


def _blank() -> Op:
    return object.__new__(Op)


def _fill(op: Op, state: tuple[str, dict[str, Any]]) -> Op:
    from . import specs

    Op.__init__(op, getattr(specs, state[0])(**state[1]))
    return op
