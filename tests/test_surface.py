"""The public API, which later releases must keep, and the layers behind it."""

import ast
import inspect
from pathlib import Path

import click
import pytest
from processes import run

import opforge as of
from opforge.cli import COMMANDS, main
from opforge.export.reference import parameters_of

PACKAGE = Path(of.__file__).parent
PINNED = Path(__file__).with_name("public_api.txt")
LAYERS = {"spec": 0, "ops": 1, "codegen": 1, "runtime": 2, "integration": 3, "optim": 4}
LAYERS |= {"export": 4, "verify": 5, "bench": 5, "cli": 6}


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
    for name in COMMANDS:
        for option in main.get_command(click.Context(main), name).params:
            yield f"opforge {name} {option.opts[0]}"


def test_the_public_api_is_the_pinned_one():
    """Lines may be added to the file. None may go, and one may only gain optional parameters."""
    assert list(public_api()) == PINNED.read_text().splitlines()


def imported_layers(path):
    package = path.relative_to(PACKAGE).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level > len(package):
            yield from [node.module.split(".")[0]] if node.module else (a.name for a in node.names)
        elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith("opforge."):
            yield node.module.split(".")[1]


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    paths = [*(PACKAGE / layer).rglob("*.py"), *PACKAGE.glob(f"{layer}.py")]
    assert paths
    for path in paths:
        for other in set(imported_layers(path)) & LAYERS.keys() - {layer}:
            assert LAYERS[other] < LAYERS[layer], f"{path} imports {other}"


def test_importing_opforge_loads_nothing_heavy():
    heavy = ["triton", "jinja2", "click", "rich", "sympy", "mpmath", "filelock", "torch._dynamo"]
    assert run(f"import sys; print([m for m in {heavy} if m in sys.modules])")[0] == "[]\n"
