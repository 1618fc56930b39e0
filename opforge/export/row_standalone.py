"""A row op as one Python file that needs only torch and Triton."""

from __future__ import annotations

import ast
import dataclasses
import inspect
from collections.abc import Sequence
from typing import Any

import torch

from ..backends.rows import real_kernel
from ..codegen import templating
from ..codegen import triton_standalone as alone
from ..codegen.triton import identifier
from ..codegen.triton_row_blocks import row_block
from ..codegen.triton_rows import Nest, TritonRows
from ..spec import derive
from ..spec.dtypes import Kind, compute_dtype, is_inexact
from ..spec.errors import SpecError
from ..spec.faults import unchecked
from ..spec.op import Op
from ..spec.rows.ports import Port, RowGraph
from ..spec.rows.probe import row_shapes
from ..spec.rows.sizes import Expr
from ..spec.rows.tracing import Pass, RowTrace
from ..spec.signature import Arg, Signature

_ROWS, _LENGTH = 10, 96
_LONGEST_BITS = 15  # from here on, every row is looped over in the same way
_INFIX = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%"}
_INFIX |= {"pow": "**", "lt": "<", "le": "<=", "eq": "=="}


def _size(expr: Expr) -> str:
    """As Python, where `s` has the shapes of the inputs."""
    if type(expr) is not tuple:
        return f"({alone.literal('a formula', 'size', expr)})"
    if expr[0] == "dim":
        return f"s[{expr[1]}][{expr[2]}]"
    if expr[0] == "linear":
        return f"({' + '.join([str(expr[1]), *(f'{n} * {_size(x)}' for x, n in expr[2])])})"
    if expr[0] == "broadcast":
        return f"_broadcast({', '.join(map(_size, expr[1:]))})"
    return f"({_size(expr[1])} {_INFIX[expr[0]]} {_size(expr[2])})"


def _sizes(exprs: Sequence[Expr]) -> str:
    return ast.unparse(ast.parse(f"[{', '.join(map(_size, exprs))}]"))


def _has_rows(port: Port) -> bool:
    return any(d is not None for d in port.lead)


class _Kernels(alone.Kernels):
    def add(self, name: str, rows: RowGraph, sources: Sequence[int]) -> str:
        """The expression that describes a graph's kernels to the file's `_launch`."""
        summed = [x.extent is not None and not _has_rows(x) for x in rows.writes]
        order = sorted(range(len(summed)), key=summed.__getitem__)
        stored = tuple((k, rows.graph.dtypes[k]) for k in order)
        kernel, read = real_kernel(name, rows, stored, sum(summed))
        full = len(kernel.extents) - kernel.totals
        fitting = TritonRows.of(kernel, Nest(((1, None),) * full, (True,), wide=True, ragged=True))
        nest = fitting.nest._replace(looped=frozenset(fitting.used))
        looping, forms = dataclasses.replace(fitting, nest=nest), []
        for form in (fitting, looping):
            form = dataclasses.replace(form, name=f"{name}_{len(self.texts)}")
            self.include(form)
            forms.append(form.entry)
        blocks = []
        for bits in range(_LONGEST_BITS + 1):
            block = row_block(kernel, dict.fromkeys(fitting.used, 1 << bits), across=False)
            columns = max(block.columns.values(), default=(1, 1, 1))
            blocks.append((bool(block.looped), block.rows, block.threads, *columns))
        places = [(x.dtype, x.extent) for x in (looping.places[k] for k in looping.pointers)]
        fields = [[sources[i] for i in read], order, kernel.totals, places[kernel.inputs :]]
        return f"_Kernel([{', '.join(forms)}], {str([*fields, fitting.used, blocks])[1:-1]})"


def _one_pass(name: str, trace: RowTrace) -> Pass:
    step = trace.steps[0]
    if len(trace.steps) > 1 or not isinstance(step, Pass) or trace.example[0].gradient:
        raise SpecError(
            f"{name}: to stand alone a row formula must be one pass over its rows, draw no random "
            "numbers and have no `gradient`; drop --standalone"
        )
    if len(step.params[0]) != 1 or not all(map(_has_rows, step.rows.writes)):
        raise SpecError(
            f"{name}: to stand alone a row formula must take a matrix, and give results for each "
            "of its rows; drop --standalone"
        )
    if any(x.dtype.is_complex for x in (*step.rows.graph.inputs, *step.rows.graph.outputs)):
        raise SpecError(f"{name}: a standalone row op takes no complex numbers; use another dtype")
    return step


def _variant(op: Op, signature: Signature, kernels: _Kernels) -> dict[str, Any]:
    name, entries = op.spec.name, list(zip(op.spec.parameters.names, signature, strict=True))
    found = row_shapes(op, signature, _ROWS, _LENGTH)
    args = [(i, x, entry) for i, (x, entry) in enumerate(entries) if isinstance(entry, Arg)]
    shapes = [None if entry.kind is Kind.NUMBER else found[x].shape for _, x, entry in args]
    trace = op.trace_rows(signature, shapes, torch.device("cpu"))
    step = _one_pass(name, trace)
    rows, ports = step.rows, (*step.rows.reads, *step.rows.writes)
    graph = unchecked(rows.graph)
    inputs = range(len(graph.inputs))
    wrt = [i for i in inputs if graph.inputs[i].op == "input" and is_inexact(graph.inputs[i].dtype)]
    seeded = [k for k, dtype in enumerate(graph.dtypes) if is_inexact(dtype)]
    derived, reads, writes = derive.backward(graph, wrt, seeded)
    backward, gives = None, [wrt[i] for i in writes]
    if writes:
        read = [[*inputs, *(len(inputs) + k for k in seeded)][i] for i in reads]
        # A single number's gradient is given for each row, unrounded.
        stored = [
            compute_dtype(dtype) if ports[i].extent is None and not _has_rows(ports[i]) else dtype
            for i, dtype in zip(gives, derived.dtypes, strict=True)
        ]
        derived = dataclasses.replace(derived, dtypes=tuple(stored))
        own = RowGraph(derived, tuple(ports[i] for i in read), tuple(ports[i] for i in gives), ())
        backward = kernels.add(f"{identifier(name)}_backward", own, read)
    sources = [*step.tensors, *range(len(args), len(args) + len(step.numbers))]
    with_rows = {sources[x.tensor] for x in rows.reads if _has_rows(x)}
    sizes = [step.numbers, step.params[1], step.params[2], *step.params[3:]]
    return {
        "takes": f"[{', '.join(alone.expected(name, *entry) for entry in entries)}]",
        "inputs": [
            (i, None if shape is None else len(shape), at in with_rows)
            for at, ((i, _, _), shape) in enumerate(zip(args, shapes, strict=True))
        ],
        "holds": f"lambda s: {_sizes([test for test, _ in trace.guards])} == "
        + str([outcome for _, outcome in trace.guards]),
        "sizes": f"lambda s: [{', '.join(map(_sizes, sizes))}]",
        "reads": [(sources[x.tensor], x.along, x.step, x.extent) for x in rows.reads],
        "writes": [(x.tensor, x.along, x.step, x.extent) for x in rows.writes],
        "results": [i - len(args) for i in trace.results],
        "several": trace.several,
        "forward": kernels.add(identifier(name), dataclasses.replace(rows, graph=graph), inputs),
        "backward": backward,
        "gives": gives,
    }


def row_standalone_source(op: Op, signatures: Sequence[Signature]) -> str:
    """A module that defines the op, with its gradient, for calls of these signatures."""
    doc, op = op.spec.doc, getattr(op, "core", op)
    spec, kernels = op.spec, _Kernels()
    if getattr(spec, "updates", ()) or hasattr(spec, "reduce"):
        raise SpecError(f"{spec.name}: a reduction, or an op that updates, cannot stand alone")
    alone.check_function_name(spec.name)
    variants = [_variant(op, signature, kernels) for signature in dict.fromkeys(signatures)]
    text = templating.render(
        "triton_row_standalone.py.j2",
        format=alone.FORMAT,
        name=spec.name,
        quoted=ascii(spec.name),
        doc=ascii(inspect.cleandoc(doc)) if doc else "",
        parameters=alone.parameters(op),
        names=spec.parameters.names,
        kernels=kernels.code(),
        held=kernels.held(),
        variants=variants,
    )
    alone.check_names(op, text)
    return text
