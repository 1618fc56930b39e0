"""What is derived from the registry for people: the type stub and the op reference."""

from __future__ import annotations

import ast
import importlib
import inspect
from collections.abc import Sequence
from types import ModuleType

from ..spec import dtypes, probe, registry
from ..spec.op import Op
from ..spec.parameters import Parameters
from ..spec.specs import ElementwiseSpec, ReductionSpec

_GROUPS = {
    "bool": (dtypes.REALS[0],),
    "integers": dtypes.INTEGERS,
    "floats": dtypes.FLOATS,
    "complex": dtypes.COMPLEX,
}

_SECTIONS = {
    "Attention, norms and sequences": ("axes", "rows.norms", "rows.sequences"),
    "Reductions, softmax and losses": ("reductions", "rows"),
    "Activations": ("activations", "piecewise"),
    "Fused steps, quantisers and random numbers": ("fused", "random"),
    "Arithmetic": ("arithmetic", "composite", "division", "powers"),
    "Exponentials and trigonometry": ("exponential", "trigonometry"),
    "Special functions": ("error_function", "special"),
    "Comparisons, logic and bits": ("comparison", "extrema", "logical", "bitwise"),
    "Rounding, casts and copies": ("rounding", "floats", "casts", "strided"),
}
"""The catalogue's headings, with the modules of `ops` that each lists. The first match counts."""


def kind_of(op: Op) -> str:
    return type(op.spec).__name__.removesuffix("Spec").lower()


def summary_of(op: Op) -> str:
    """The docstring's first paragraph, on one line."""
    return " ".join((op.__doc__ or "").split("\n\n")[0].split())


def parameters_of(op: Op, annotation: str = "") -> list[str]:
    """The op's parameters as source text, with `dim` and `keepdim` for a reduction."""
    parameters = op.spec.parameters if op.front is None else Parameters.of(op.front)
    names, defaults, positional = (
        list(parameters.names),
        dict(parameters.defaults),
        parameters.positional,
    )
    if isinstance(op.spec, ReductionSpec):
        names[positional:positional] = ["dim", "keepdim"]
        positional += 2 * defaults.keys().isdisjoint(names[:positional])
        defaults |= {"dim": None, "keepdim": False}
    equals = " = " if annotation else "="
    texts = [
        name + annotation + (f"{equals}{defaults[name]!r}" if name in defaults else "")
        for name in names
    ]
    return [*texts[:positional], *["*"] * (positional < len(texts)), *texts[positional:]]


def _stub_of(op: Op) -> str:
    name, parameters = op.spec.name, parameters_of(op, ": Any")
    if op.front is None and not getattr(op.spec, "updates", ()):
        parameters += [*["*"] * ("*" not in parameters), "out: Any = None"]
    doc = (
        (op.__doc__ or "")
        .replace("\\", "\\\\")
        .replace('"""', "'''")
        .replace("\n", "\n        ")
        .replace("\n        \n", "\n\n")
    )
    return (
        f"class _{name}(Op):\n"
        f"    def __call__(self, {', '.join(parameters)}) -> Any:  # type: ignore[override]\n"
        f'        """{doc} """\n'
    )


def _imports(package: ModuleType, names: Sequence[str]) -> list[str]:
    """Each name from where the package takes it. One that it does not import is a submodule."""
    statements = ast.walk(ast.parse(inspect.getsource(package)))
    found = [s for s in statements if isinstance(s, ast.ImportFrom)]
    modules = {alias.name: s.module for s in found for alias in s.names}
    modules |= {name: module.removeprefix(".") for name, module in package._LAZY.items()}
    return [f"from .{modules.get(name) or ''} import {name} as {name}" for name in names]


def stub() -> str:
    """`opforge/__init__.pyi`, from which an editor learns each op's signature and docstring."""
    package = importlib.import_module(__name__.partition(".")[0])
    catalogue = registry.exported()
    others = [name for name in package.__all__ if name not in catalogue]
    lines = ["from math import inf", "from typing import Any", "", "import torch", ""]
    lines += _imports(package, others)
    lines += ["", "__version__: str", f"__all__ = {package.__all__}", ""]
    lines += [_stub_of(op) for name, op in sorted(catalogue.items()) if name == op.spec.name]
    for name, op in sorted(catalogue.items()):
        lines += [f"{name}: _{op.spec.name}", repr(summary_of(op))]
    return "\n".join(lines) + "\n"


def _inputs_of(op: Op) -> str:
    found = [name for name, group in _GROUPS.items() if any(probe.dtypes_taken(op, group[-1:]))]
    if len(found) == len(_GROUPS):
        return "all"
    return ", ".join(found).replace("bool, integers, floats", "real")


def _section_of(op: Op) -> str:
    source = op.front or getattr(op.spec, "formula", None) or op.spec.geometry  # type: ignore[union-attr]
    module = source.__module__.partition(".ops.")[2]
    return next(
        title for title, parts in _SECTIONS.items() if {module, module.split(".")[0]} & set(parts)
    )


def _row_of(op: Op) -> str:
    assert op.traits is not None
    name = op.spec.name
    in_place = isinstance(op.spec, ElementwiseSpec) and op.traits.in_place
    names = (
        f"{name}({', '.join(parameters_of(op))})",
        *[name + "_"] * in_place,
        *op.traits.aliases,
    )
    meaning = " ".join((op.__doc__ or "").split()).replace("|", "\\|").replace("*", "\\*")
    return f"| {', '.join(f'`{text}`' for text in names)} | {_inputs_of(op)} | {meaning} |"


def op_reference() -> str:
    """`docs/ops.md`."""
    lines = [
        "# The catalogue",
        "",
        "Each op is `opforge.<name>`. Names that end in `_` write in place. Pointwise ops, sums",
        'and copies also take `out=`. "Real" inputs are bools, integers and floats. There are also',
        "[plain functions](specs.md#plain-functions) and [those for training](training.md).",
    ]
    exported = registry.exported()
    catalogue = registry.BUILTINS | registry.ROW_OPS | registry.AXIS_OPS | registry.RANDOM_OPS
    rows: dict[str, list[str]] = {title: [] for title in _SECTIONS}
    for name, op in sorted(catalogue.items()):
        if name in exported:
            rows[_section_of(op)].append(_row_of(op))
    for title, section in rows.items():
        lines += ["", f"## {title}", "", "| Op | Inputs | Meaning |", "|---|---|---|", *section]
    return "\n".join(lines) + "\n"
