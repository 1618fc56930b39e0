"""An op as one Python file that needs only torch and Triton."""

from __future__ import annotations

import ast
import inspect
import keyword
import math
from collections.abc import Sequence
from typing import Any

import torch

from ..spec import derive
from ..spec.dtypes import Kind, compute_dtype, is_inexact
from ..spec.errors import SpecError
from ..spec.graph import Graph
from ..spec.op import Op
from ..spec.probe import differentiable
from ..spec.signature import Arg, Signature, Static
from ..spec.specs import ElementwiseSpec
from . import templating
from .triton import TritonKernel, identifier, weight, with_helpers
from .triton_blocks import size_by_rule
from .triton_operands import held_as

FORMAT = 1

ON_NVIDIA = "bool(torch.version.cuda) and not triton.knobs.runtime.interpret"
_NUMBER_TYPES = {torch.float64: "float", torch.complex128: "complex", torch.int64: "int"}


class _Text(str):
    """Source text that `inspect.Signature` prints as it is."""

    def __repr__(self) -> str:
        return str(self)


def literal(op: str, name: str, value: Any) -> _Text:
    """A value as source text. An object's own `repr` could be any text, so none is trusted."""
    if type(value) in (tuple, list):
        return _Text(f"({''.join(literal(op, name, item) + ', ' for item in value)})")
    if type(value) is float and not math.isfinite(value):
        return _Text(f'float("{value}")')
    if value is None or type(value) in (bool, int, float, str, torch.dtype):
        return _Text(ascii(value))
    raise SpecError(
        f"{op}: {name!r} is a {type(value).__name__}, which a standalone file cannot hold; "
        "use a real number, a string, a dtype or None"
    )


def expected(op: str, name: str, entry: Arg | Static) -> str:
    if isinstance(entry, Static):
        return f"[{literal(op, name, entry.value)}]"
    if entry.kind is not Kind.NUMBER:
        return str(entry.dtype)
    if entry.dtype not in _NUMBER_TYPES:
        raise SpecError(f"{op}: the example of {name!r} is too large for a standalone file")
    return _NUMBER_TYPES[entry.dtype]


class Kernels:
    """Those of one file."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.dtypes: set[torch.dtype] = set()

    def include(self, kernel: TritonKernel) -> None:
        self.texts.append(kernel.functions(kernel.entry.removesuffix("kernel"), typed=True))
        self.dtypes.update(kernel.dtypes)

    def code(self) -> str:
        return with_helpers("\n\n".join(self.texts), ON_NVIDIA)

    def held(self) -> dict[torch.dtype, torch.dtype]:
        """The dtypes that are passed as another."""
        return {d: held_as(d) for d in sorted(self.dtypes, key=str) if held_as(d) is not d}


class _Kernels(Kernels):
    def add(self, name: str, graph: Graph, reads: Sequence[int]) -> str:
        """The expression that describes the kernel to the file's `_launch`."""
        graph, kept = graph.pruned()
        kernel = TritonKernel(f"{name}_{len(self.texts)}", graph)
        self.include(kernel)
        size = size_by_rule([dtype.itemsize for dtype in kernel.dtypes], weight(graph), "flat", 0)
        return (
            f"_Kernel({kernel.entry}, {tuple(reads[i] for i in kept)}, {graph.dtypes}, {size.area})"
        )


def _variant(op: Op, signature: Signature, kernels: _Kernels) -> dict[str, Any]:
    name, traced = op.spec.name, op.trace(signature)
    graph, entries = traced.graph, zip(op.spec.parameters.names, signature, strict=True)
    positions = [i for i, entry in enumerate(signature) if isinstance(entry, Arg)]
    if all(x.op == "number" for x in graph.inputs):
        raise SpecError(f"{name}: a standalone op needs a tensor among its arguments")
    variant = {
        "takes": [expected(name, parameter, entry) for parameter, entry in entries],
        "several": traced.several,
        "forward": kernels.add(identifier(name), graph, positions),
        "backward": None,
        "unrounded": None,
        "gives": (),
    }
    wrt = differentiable(signature)
    seeded = [k for k, dtype in enumerate(graph.dtypes) if is_inexact(dtype)]
    backward, reads, writes = derive.backward(graph, wrt, seeded)
    if writes:
        sources = [*positions, *(len(signature) + k for k in seeded)]
        read, title = [sources[i] for i in reads], f"{identifier(name)}_backward"
        variant["gives"] = tuple(positions[wrt[i]] for i in writes)
        variant["backward"] = variant["unrounded"] = kernels.add(title, backward, read)
        wide = tuple(map(compute_dtype, backward.dtypes))
        if wide != backward.dtypes and sum(x.op == "input" for x in graph.inputs) > 1:
            terms = Graph(backward.inputs, backward.outputs, wide)
            variant["unrounded"] = kernels.add(title, terms, read)
    return variant


def parameters(op: Op) -> str:
    plain = [
        p.replace(
            annotation=p.empty,
            default=p.empty if p.default is p.empty else literal(op.spec.name, name, p.default),
        )
        for name, p in inspect.signature(op).parameters.items()
    ]
    return str(inspect.Signature(plain))


def check_function_name(name: str) -> None:
    if not name.isidentifier() or keyword.iskeyword(name):
        raise SpecError(f"{name!r} cannot be a function's name; rename the op")


def check_names(op: Op, text: str) -> None:
    """The op's function comes last, so its name must be one that nothing above it uses."""
    name, (*above, _) = op.spec.name, ast.parse(text).body
    nodes = [n for statement in above for n in ast.walk(statement)]
    local = {n.arg for n in nodes if isinstance(n, ast.arg)}
    local |= {
        n.id
        for function in nodes
        if isinstance(function, ast.FunctionDef)
        for n in ast.walk(function)
        if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    }
    used = {n.id for n in nodes if isinstance(n, ast.Name)} - local
    for taken in ({name} & used) | ({"_apply"} & set(op.spec.parameters.names)):
        raise SpecError(f"{name}: a standalone file has its own use for {taken!r}; rename it")


def standalone_source(op: Op, signatures: Sequence[Signature]) -> str:
    """A module that defines the op, with its gradient, for calls of these signatures."""
    spec = op.spec
    if not isinstance(spec, ElementwiseSpec) or spec.updates:
        raise SpecError(f"{spec.name}: only a pointwise op that updates no input can stand alone")
    check_function_name(spec.name)
    if not signatures:
        raise SpecError(f"{spec.name} takes none of the dtypes asked for")
    kernels = _Kernels()
    variants = [_variant(op, signature, kernels) for signature in dict.fromkeys(signatures)]
    text = templating.render(
        "triton_standalone.py.j2",
        format=FORMAT,
        name=spec.name,
        quoted=ascii(spec.name),
        doc=ascii(inspect.cleandoc(spec.doc)) if spec.doc else "",
        parameters=parameters(op),
        names=spec.parameters.names,
        kernels=kernels.code(),
        held=kernels.held(),
        variants=variants,
    )
    check_names(op, text)
    return text
