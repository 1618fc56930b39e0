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
    return "all" if len(found) == len(_GROUPS) else ", ".join(found)


def op_reference() -> str:
    """`docs/ops.md`."""
    lines = [
        "# Ops",
        "",
        "Each op is `opforge.<name>`, and can be called in a formula under any of its names or",
        "torch's. Names that end in `_` write in place. All take `out=`, but that the",
        "[ops along a row](rows.md) and the layers, such as `batch_norm`, have just the",
        "arguments shown.",
        "[Specs](specs.md#plain-functions) lists the functions that are built on these.",
        "",
        "| Op | Other names | Inputs | Meaning |",
        "|---|---|---|---|",
    ]
    exported = registry.exported()
    catalogue = registry.BUILTINS | registry.ROW_OPS | registry.AXIS_OPS | registry.RANDOM_OPS
    for name, op in sorted(catalogue.items()):
        if name in exported:
            assert op.traits is not None
            in_place = isinstance(op.spec, ElementwiseSpec) and op.traits.in_place
            others = ", ".join(
                f"`{other}`" for other in (*[name + "_"] * in_place, *op.traits.aliases)
            )
            meaning = " ".join((op.__doc__ or "").split()).replace("|", "\\|").replace("*", "\\*")
            lines.append(
                f"| `{name}({', '.join(parameters_of(op))})` | {others} | {_inputs_of(op)} | "
                f"{meaning} |"
            )
    return "\n".join(lines) + "\n"
