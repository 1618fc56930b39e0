"""The public API, which later releases must keep, and the layers behind it."""

import ast
import functools
import graphlib
import inspect
from collections import Counter
from importlib.util import resolve_name
from pathlib import Path

import click
import pytest
from processes import run

import opforge as of
from opforge.cli import COMMANDS, main
from opforge.export.reference import parameters_of

PACKAGE = Path(of.__file__).parent
PINNED = Path(__file__).with_name("public_api.txt")
ORDER = ["spec", "ops codegen", "backends", "runtime", "fusion", "training", "facade", "loading"]
ORDER += ["integration", "optim installation pickles", "export", "verify bench", "cli"]
LAYERS = {name: level for level, names in enumerate(ORDER) for name in names.split()}


def parameters(function):
    signature = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    return str(inspect.Signature(bare))


def public_api():
    for name in sorted(of.__all__):
        value = getattr(of, name)
        if isinstance(value, of.Op):
            yield f"{name}({', '.join(parameters_of(value))})"
        else:
            yield name + (parameters(value) if callable(value) and value is not of.Op else "")
    yield "optim.AdamW" + parameters(of.optim.AdamW)
    yield "optim.define" + parameters(of.optim.define)
    for name in COMMANDS:
        for option in main.get_command(click.Context(main), name).params:
            yield f"opforge {name} {option.opts[0]}"


def test_the_public_api_is_the_pinned_one():
    """Lines may be added to the file. None may go, and one may only gain optional parameters."""
    assert list(public_api()) == PINNED.read_text().splitlines()


@functools.cache
def imports():
    """What each module imports, inside functions and for type checking too."""
    paths = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
        for path in PACKAGE.rglob("*.py")
        if "generated" not in path.parts
    }
    modules = {name.removesuffix(".__init__") for name in paths}
    found = {}
    for name, path in paths.items():
        targets = found[name.removesuffix(".__init__")] = set()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                targets |= {alias.name for alias in node.names} & modules
            elif isinstance(node, ast.ImportFrom):
                base = resolve_name("." * node.level + (node.module or ""), name.rpartition(".")[0])
                named = {f"{base}.{alias.name}" for alias in node.names}
                targets |= {full if full in modules else base for full in named} & modules
    return found


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    own = [name for name in imports() if name.split(".")[1:2] == [layer]]
    assert own
    for name in own:
        for other in {target.split(".")[1] for target in imports()[name] - {"opforge"}} - {layer}:
            assert LAYERS[other] < LAYERS[layer], f"{name} imports {other}"


def test_no_modules_import_each_other_in_a_ring():
    order = list(graphlib.TopologicalSorter(imports()).static_order())
    assert order.index("opforge.spec.graph") < order.index("opforge")


def test_no_two_classes_of_the_core_share_a_name():
    core = [layer for layer in LAYERS if LAYERS[layer] <= LAYERS["integration"]]
    names = Counter(
        node.name
        for layer in core
        for path in (PACKAGE / layer).rglob("*.py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_importing_opforge_loads_nothing_heavy():
    heavy = ["triton", "jinja2", "click", "rich", "sympy", "mpmath", "filelock", "torch._dynamo"]
    assert run(f"import sys; print([m for m in {heavy} if m in sys.modules])")[0] == "[]\n"
