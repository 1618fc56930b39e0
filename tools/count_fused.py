"""Counts what `opforge.fuse` takes unchanged from a library, and lists the rest with the cause.

    python tools/count_fused.py transformers   # norm and activation modules
    python tools/count_fused.py kornia         # pointwise losses and colour functions

A module counts if it fuses and gives eager's values and gradients. With `--quick`, graphs run on
the fallback back end, which compiles nothing. Neither library is a dependency.
"""

from __future__ import annotations

import argparse
import collections
import contextlib
import copy
import importlib
import inspect
import itertools
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from torch import nn

import opforge as of
from opforge.backends.selection import use_backend

SIZE = 8
NAMED = re.compile(r"^class (\w*(?:Norm(?:[123]d|1P|Gated|PerHead)?|GRN|Snake(?:Beta|1d)))\(", re.M)
SHAPES = [(2, 3, SIZE), (2, SIZE, 3, 5), (2, SIZE, 5), (2, 3, 5, SIZE), (2, SIZE, SIZE, SIZE)]
COLOURS = [(2, 3, 4, 6), (2, 4, 4, 6), (2, 1, 4, 6)]
LOSSES = "charbonnier cauchy welsch geman_mcclure binary_focal psnr kl_div js_div"


class Config:
    """Answers whatever a constructor asks."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return guess(name)


def guess(name: str) -> Any:
    if "config" in name:
        return Config()
    if "eps" in name:
        return 1e-5
    return "silu" if "act" in name else 2 if "group" in name else 0.25 if name == "alpha" else SIZE


def required(function: Any) -> list[str]:
    found = inspect.signature(function).parameters.values()
    return [p.name for p in found if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD]


def built(kind: Any) -> nn.Module:
    for extra in ([], [SIZE], [2, SIZE]):
        with contextlib.suppress(Exception):
            return kind(*map(guess, required(kind)), *extra)
    raise LookupError("this script cannot construct it")


def transformers() -> Iterator[tuple[str, Any, Any]]:
    from transformers import activations

    for name, kind in vars(activations).items():
        is_own = isinstance(kind, type) and kind.__module__ == activations.__name__
        if is_own and issubclass(kind, nn.Module):
            yield name, (lambda k=kind: k(-1, 1)) if "Clipped" in name else kind, SHAPES
    for path in sorted(Path(activations.__file__).parent.glob("models/*/modeling_*.py")):
        for name in NAMED.findall(path.read_text(encoding="utf-8")):
            try:
                home = importlib.import_module(
                    f"transformers.models.{path.parent.name}.{path.stem}"
                )
                yield f"{path.parent.name}.{name}", getattr(home, name), SHAPES
            except Exception:  # it needs another package
                yield f"{path.parent.name}.{name}", None, SHAPES


class Calling(nn.Module):
    def __init__(self, function: Any) -> None:
        super().__init__()
        self.function = function

    def forward(self, *inputs: Any) -> Any:
        return self.function(*inputs)


def fitted(function: Any, color: Any) -> Any:
    """It takes images of one size, whatever else the function asks for."""
    names = required(function)
    if "cfa" in names:
        return lambda image: function(image, color.CFA.BG)
    if "alpha_val" in names:
        return lambda image: function(image, 0.5)
    if "imageuv" in names:
        rows = 2 if "420" in function.__name__ else 1
        return lambda image: function(image[:, :1], image[:, 1:, ::rows, ::2])
    return function


def kornia() -> Iterator[tuple[str, Any, Any]]:
    color, losses = (importlib.import_module(f"kornia.{name}") for name in ("color", "losses"))
    functions = [f for name, f in vars(color).items() if "_to_" in name]
    functions += [f for name, f in vars(losses).items() if name.startswith(tuple(LOSSES.split()))]
    for function in filter(inspect.isfunction, functions):
        yield function.__name__, lambda f=function: Calling(fitted(f, color)), COLOURS


def outcome(module: nn.Module, inputs: list[torch.Tensor]) -> Any:
    torch.manual_seed(0)
    module.zero_grad()
    inputs = [x.clone().requires_grad_() for x in inputs]
    found = module(*inputs)
    found = found if isinstance(found, tuple) else (found,)
    sum((y * torch.randn(y.shape)).sum() for y in found).backward()
    return found, [x.grad for x in (*inputs, *module.parameters())]


def cause(kind: Any, shapes: list[tuple[int, ...]]) -> str | None:
    """Why it does not count. None if it does."""
    if kind is None:
        return "its file cannot be imported"
    try:
        module = built(kind).float()
    except LookupError as error:
        return str(error)
    for x in itertools.chain(module.parameters(), module.buffers()):
        if x.is_floating_point():
            nn.init.uniform_(x, 0.5, 1.5)
    count = len(required(getattr(module, "function", module.forward)))
    for shape, more in itertools.product(shapes, (0, 1)):
        draw = torch.randn if shapes is SHAPES else torch.rand
        inputs = [draw(shape) for _ in range(count + more)]
        try:
            expected = outcome(copy.deepcopy(module), inputs)
        except Exception:  # these are not its arguments
            continue
        fused: Any = of.fuse(copy.deepcopy(module))
        try:
            found = outcome(fused, inputs)
            torch.testing.assert_close(found, expected, rtol=1e-4, atol=1e-4, equal_nan=True)
        except Exception as error:
            return f"WRONG: {str(error).splitlines()[0]}"
        verdict = getattr(fused.forward, "verdicts", ["not fused: it is a layer"])[-1]
        return None if verdict.startswith("fused") else verdict.partition(": ")[2]
    return "this script finds no arguments that it takes"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", choices=["transformers", "kornia"])
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    torch.manual_seed(0)
    by_cause = collections.defaultdict(list)
    with use_backend("torch") if options.quick else contextlib.nullcontext():
        for name, kind, shapes in globals()[options.library]():
            by_cause[cause(kind, shapes)].append(name)
    total, fused = sum(map(len, by_cause.values())), len(by_cause.pop(None, ()))
    print(f"{fused} of {total} fuse and agree with eager: {fused / total:.1%}")
    for why, names in by_cause.items():
        print(f"{len(names):4}  {why}: {', '.join(names)}")


if __name__ == "__main__":
    main()
