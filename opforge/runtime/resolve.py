"""From the arguments of an op to a checked call of a routine."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from ..backends.layout import broadcast_shape
from ..backends.outline import Outline, UnrecordableError
from ..backends.work import conversion
from ..spec import dtypes, geometry, limits, prims
from ..spec.axes.tracing import autocast_dtype
from ..spec.errors import DtypeError, SpecError
from ..spec.geometry import Shape
from ..spec.graph import Graph
from ..spec.hooks import Hooks
from ..spec.op import Op
from ..spec.rows.sizes import evaluate
from ..spec.rows.supplies import of_elements
from ..spec.signature import Arg, Signature, plain, signature_of
from ..spec.specs import (
    ElementwiseSpec,
    FormulaSpec,
    OpSpec,
    ReductionSpec,
    RowSpec,
    Spec,
    StridedSpec,
)
from ..spec.tape import hint, pinned
from . import autograd, axis_calls, devices, exporting, row_calls, torch_private, writes
from .routines.gather import Gather, params_of, viewing
from .routines.mapping import Map, map_of
from .routines.nests import nests_of
from .routines.routine import Params, Routine

_STORABLE = frozenset(dtypes.STORABLE)


@dataclass
class Call:
    """A checked call of an op."""

    routine: Routine
    inputs: list[Any]
    names: list[str]
    """The parameter that each input was given for."""
    params: Params = ()
    several: bool = False
    dropped: Shape = ()
    """The dimensions that a reduction removes from its results."""
    targets: Sequence[torch.Tensor] = ()
    trace: Any = None
    """Where the call is more than one of `routine`, the `RowTrace` that says what else."""

    @property
    def draws(self) -> bool:
        return self.trace is not None and self.trace.supplied > 0

    def result_shapes(self) -> list[tuple[Shape, torch.dtype]]:
        return [
            (tuple(n for d, n in enumerate(out.shape) if d not in self.dropped), out.dtype)
            for out in self.routine.outputs(self.inputs, self.params)
        ]

    def run(self) -> Any:
        routine, targets = self.routine, self.targets
        if any(target.numel() == 0 for target in targets):
            for target, (shape, _) in zip(targets, self.result_shapes(), strict=False):
                if target.shape != shape:
                    target.resize_(shape)
        if targets and not self.params and isinstance(routine, Map):
            results = writes.write(routine, self.inputs, targets)
        else:
            results = self.computed()
            written = [
                writes.write(map_of("copy", conversion(y.dtype, y.dtype)), [y], [target])[0]
                for y, target in zip(results, targets, strict=False)
            ]
            results = (*written, *results[len(written) :])
        return results if self.several else results[0]

    def computed(self) -> tuple[torch.Tensor, ...]:
        results = self.routine.entry(self.params, *self.inputs)
        return tuple(without(y, self.dropped) for y in results) if self.dropped else results


class _RowSteps(Call):
    """A call of a row formula that takes several routines, writes to targets, or is exported."""

    def result_shapes(self) -> list[tuple[Shape, torch.dtype]]:
        shapes = row_calls.shapes_of(self.inputs)
        return [
            (tuple(evaluate(n, shapes) for n in shape), dtype)
            for shape, dtype in zip(self.trace.shapes, self.trace.dtypes, strict=True)
        ]

    def computed(self) -> tuple[torch.Tensor, ...]:
        inputs = _as_they_are(self.inputs, self.targets)
        if torch.compiler.is_exporting():
            return exporting.call(self.trace, inputs)
        return row_calls.run_steps(self.routine.name, self.trace, inputs)


def _as_they_are(inputs: Sequence[Any], targets: Sequence[torch.Tensor]) -> list[Any]:
    """The inputs, with a copy of each that backward could read after a target is written."""
    if not (targets and autograd.needs_gradient(inputs)):
        return list(inputs)
    return [
        x.clone()
        if isinstance(x, torch.Tensor) and any(torch_private.is_alias(x, t) for t in targets)
        else x
        for x in inputs
    ]


class _Elements(_RowSteps):
    """A call of a pointwise formula that was traced with shapes, as a `Map`. Unlike a pass over
    rows, that can be added up, and shared among ranks, along any dimension."""

    def result_shapes(self) -> list[tuple[Shape, torch.dtype]]:
        if not self.params:
            return super().result_shapes()
        kept = tuple(n for d, n in enumerate(self.params[1]) if d not in self.dropped)
        return [(kept, dtype) for dtype in self.routine.graph.dtypes]  # type: ignore[attr-defined]

    def run(self) -> Any:
        inputs = row_calls.for_elements(self.trace, self.inputs)
        fields: dict[str, Any] = vars(self) | {"inputs": inputs}
        return Call(**fields).run()


def without(y: torch.Tensor, dims: Shape) -> torch.Tensor:
    """A new result without `dims`, which have size 1. Unlike a `squeeze` of it, it is no view."""
    if type(y) is not torch.Tensor and (distributed := Hooks.without(y, dims)) is not None:
        return distributed
    return torch_private.reshaped(y, [n for d, n in enumerate(y.shape) if d not in dims])


def dense(op: str, name: str, x: Any) -> torch.Tensor:
    """x, if it is a tensor that a kernel can read."""
    if not isinstance(x, torch.Tensor):
        raise TypeError(
            f"{op}: argument {name!r} must be a tensor, not {type(x).__name__}; convert it "
            "with torch.as_tensor"
        )
    if x.layout is not torch.strided or x.is_nested or x.is_quantized:
        kind = "nested" if x.is_nested else "quantised" if x.is_quantized else str(x.layout)
        raise TypeError(
            f"{op}: argument {name!r} is a {kind} tensor; make it a plain dense one first"
        )
    if x.dtype not in _STORABLE:
        raise DtypeError(
            f"{op}: argument {name!r} has dtype {dtypes.name_of(x.dtype)}, which opforge does "
            "not take; convert it first"
        )
    return x


def _tensors(op: str, names: Sequence[str], inputs: list[Any]) -> dict[str, torch.Tensor]:
    tensors = {
        name: dense(op, name, x)
        for name, x in zip(names, inputs, strict=True)
        if isinstance(x, torch.Tensor)
    }
    if not tensors:
        raise TypeError(
            f"{op}: at least one of {', '.join(names)} must be a tensor; convert one with "
            "torch.as_tensor"
        )
    return tensors


def summable(name: str, graph: Graph, mean: bool, origin: Any = None, keep: bool = False) -> Map:
    """A reduction's routine. Whole numbers have a float mean, and an int64 sum unless `keep`."""
    whole = torch.get_default_dtype() if mean else graph.dtypes[0] if keep else torch.int64
    return _summable(name, graph, mean, whole, origin)


@functools.lru_cache(maxsize=1024)
def _summable(name: str, graph: Graph, mean: bool, whole: torch.dtype, origin: Any) -> Map:
    outputs, stored = list(graph.outputs), list(graph.dtypes)
    for k, dtype in enumerate(graph.dtypes):
        if dtype in dtypes.CAST_ONLY:
            raise DtypeError(f"{name} does not take {dtypes.name_of(dtype)}; cast it first")
        if not dtypes.is_inexact(dtype):
            outputs[k] = prims.cast(outputs[k], torch.float64 if mean else torch.int64)
            stored[k] = whole
    summed = Graph(graph.inputs, tuple(outputs), tuple(stored))
    return map_of(name, summed, mean, origin=origin and (origin, summed.dtypes))


def _row_call(
    op: Op, signature: Signature, names: list[str], inputs: list[Any], in_place: bool
) -> Call:
    name, shapes = op.spec.name, row_calls.shapes_of(inputs)
    for shape in shapes:
        if shape and len(shape) > limits.MAX_DIMS:
            broadcast_shape(name, [shape])  # refuses it
    device = next(x.device for x in inputs if isinstance(x, torch.Tensor))
    if any(type(x) is Outline for x in inputs):  # a trace keeps its example, so that has no symbol
        hints = [shape and torch.Size(map(hint, shape)) for shape in shapes]
        trace = op.trace_rows(signature, hints, device)
        trace.holds_for(shapes)  # puts its guards on the tape
    else:
        trace = op.trace_rows(signature, shapes, device)
    routine = row_calls.routine_of(trace, len(trace.steps) - 1)
    is_reduction = isinstance(op.spec, ReductionSpec)
    if is_reduction or (
        isinstance(op.spec, ElementwiseSpec) and any(map(Hooks.is_distributed, inputs))
    ):
        if op.spec.gradient is None and len(trace.steps) - trace.supplied == 1:  # type: ignore[union-attr]
            graph = of_elements(routine.rows, routine.sources)[0]
            mapped = map_of(name, graph, origin=routine.origin_after("elements"))
            return _Elements(mapped, inputs, names, several=trace.several, trace=trace)
        if is_reduction:
            raise SpecError(
                f"{name}: a reduction that draws or reads a shape cannot have a `gradient`, nor "
                "call such an op that has one; leave `gradient` out to have it derived"
            )
    if in_place or len(trace.steps) > 1 or torch.compiler.is_exporting():
        return _RowSteps(routine, inputs, names, several=trace.several, trace=trace)
    params, numbers = row_calls.sized(name, trace, 0, shapes)
    return Call(routine, [*inputs, *numbers], names, params, trace.several)


class _OverAxes(Call):
    """A call of an `OpSpec`. Its whole numbers are among `params`, and no inputs of the routine."""

    def result_shapes(self) -> list[tuple[Shape, torch.dtype]]:
        outputs = self.routine.outputs(axis_calls.sources_of(self.trace, self.inputs), self.params)
        return [(out.shape, out.dtype) for out in outputs]

    @property
    def draws(self) -> bool:
        return self.trace.draws

    def computed(self) -> tuple[torch.Tensor, ...]:
        inputs = _as_they_are(self.inputs, self.targets)
        if torch.compiler.is_exporting():
            return exporting.call(self.trace, inputs)
        return axis_calls.run(self.trace, self.params, inputs)


def _axis_call(op: Op, signature: Signature, names: list[str], inputs: list[Any]) -> Call:
    params = axis_calls.params_of(signature, inputs)
    if any(len(shape) > limits.MAX_DIMS for shape in params):
        broadcast_shape(op.spec.name, [max(params, key=len)])  # refuses it
    device = next(x.device for x in inputs if isinstance(x, torch.Tensor))
    if any(type(x) is Outline for x in inputs):
        if autocast_dtype(device):
            raise UnrecordableError("autocast's dtype is no part of the key")
        params = tuple(tuple(map(pinned, shape)) for shape in params)
    trace = op.trace_axes(signature, params, device)
    routine = nests_of(op.spec.name, trace.program)
    return _OverAxes(routine, inputs, names, params, trace.several, trace=trace)


def _formula_call(op: Op, spec: FormulaSpec, values: list[Any], in_place: bool = False) -> Call:
    signature = signature_of(spec, values)
    traced = [i for i, entry in enumerate(signature) if isinstance(entry, Arg)]
    names = [spec.parameters.names[i] for i in traced]
    inputs = [values[i] for i in traced]
    device = devices.destination(spec.name, _tensors(spec.name, names, inputs))
    if op.needs_shapes(signature):
        if device is not None:
            inputs = [devices.moved(x, device) for x in inputs]
        if isinstance(spec, OpSpec):
            return _axis_call(op, signature, names, inputs)
        return _row_call(op, signature, names, inputs, in_place)
    trace = op.trace(signature)
    graph = trace.graph
    if device is not None:
        graph, inputs = devices.brought_to(device, graph, inputs)
    routine = map_of(spec.name, graph, origin=(spec, signature, trace.graph))
    return Call(routine, inputs, names, several=trace.several)


def _reduction_call(
    op: Op, spec: ReductionSpec, values: list[Any], options: dict[str, Any]
) -> Call:
    call = _formula_call(op, spec, [plain(value) for value in values])
    dim, keepdim = options.get("dim"), options.get("keepdim", False)
    if not isinstance(keepdim, bool):
        raise TypeError(f"{spec.name}: keepdim must be True or False, not {keepdim!r:.80}")
    shape = broadcast_shape(
        spec.name, [x.shape for x in call.inputs if isinstance(x, torch.Tensor)]
    )
    dims = geometry.dimensions(f"{spec.name}: dim", () if dim is None else dim, len(shape))
    dims = dims or tuple(range(len(shape)))
    assert isinstance(call.routine, Map)
    origin = call.routine.origin_after(spec.reduce)
    mean, keep = spec.reduce == "mean", spec.keeps_dtype(values)
    call.routine = summable(spec.name, call.routine.graph, mean, origin, keep)
    kept = tuple(1 if d in dims else n for d, n in enumerate(shape))
    call.params, call.dropped = (shape, *[kept] * call.routine.results), () if keepdim else dims
    return call


class _Outline:
    """What a geometry function may know of its tensor."""

    def __init__(self, x: torch.Tensor) -> None:
        self.shape, self.ndim, self.dtype = x.shape, x.ndim, x.dtype
        self.dim, self.size, self.numel = x.dim, x.size, x.numel


def _strided_call(spec: StridedSpec, values: list[Any]) -> Call:
    x, *rest = values
    name = spec.parameters.names[0]
    dense(spec.name, name, x)
    if spec.dtypes is not None and x.dtype not in spec.dtypes:
        taken = ", ".join(map(dtypes.name_of, spec.dtypes))
        raise DtypeError(
            f"{spec.name} takes {taken}, not {dtypes.name_of(x.dtype)}; cast the input"
        )
    try:
        given = spec.parameters.call(spec.geometry, [_Outline(x), *rest])
        if not (isinstance(given, tuple | list) and len(given) == 3):
            raise TypeError(f"geometry must return (shape, strides, offset), not {given!r:.80}")
        view = geometry.checked(given[0], given[1], given[2], x.numel(), repr(name))
    except (TypeError, ValueError) as error:
        error.args = (f"{spec.name}: {error}",)
        raise
    return Call(viewing(Gather, spec.name, x.dtype), [x], [name], params_of(view.shape, view))


def _check_outside(spec: Spec, values: Sequence[Any]) -> None:
    """A call that the launcher is to repeat gets the check too."""
    if outside := spec.parameters.outside:
        outside.check()
        if recorder := next((x.recorder for x in values if type(x) is Outline), None):
            recorder.call(outside.check)


def resolve(op: Op, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Call:
    """Check a call, and find what runs it. Nothing is changed."""
    spec = op.spec
    values, options = spec.bind(args, kwargs)
    out = options.get("out")
    if isinstance(spec, OpSpec | ElementwiseSpec | RowSpec):
        values = [plain(value) for value in values]
        call = _formula_call(op, spec, values, bool(spec.updates) or out is not None)
        if spec.updates:
            if out is not None:
                raise TypeError(f"{spec.name} writes over its inputs, so it takes no `out`")
            call.targets = [values[spec.parameters.names.index(name)] for name in spec.updates]
            _check_targets(spec.name, [repr(name) for name in spec.updates], call)
    elif isinstance(spec, ReductionSpec):
        call = _reduction_call(op, spec, values, options)
    else:
        call = _strided_call(spec, values)
    _check_outside(spec, values)
    if out is not None:
        call.targets = out if call.several and isinstance(out, tuple | list) else [out]
        if len(call.targets) != (count := len(call.result_shapes())):
            raise TypeError(f"{spec.name} has {count} outputs, so `out` must be a tuple of as many")
        if autograd.needs_gradient([*call.inputs, *call.targets]):
            raise RuntimeError(
                f"{spec.name}: `out` does not support gradients, but an argument requires one; "
                "drop `out`, or use torch.no_grad()"
            )
        _check_targets(spec.name, ["out"] * len(call.targets), call)
    return call


def _check_targets(op: str, names: Sequence[str], call: Call) -> None:
    device = next(x.device for x in call.inputs if isinstance(x, torch.Tensor))
    tracked = autograd.needs_gradient([*call.inputs, *call.targets])
    writes.check_targets(op, names, call.targets, call.result_shapes(), device, tracked)
