"""Random formulas over tensors of rank 1 to 5: views, sums, scans, windows, indices, products."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable
from random import Random
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

Step = Callable[[Random, Tensor], str | None]
"""It is given a generator and an example, and gives code for `x` or None."""

_SIZES = (1, 2, 3, 3, 5, 9, 9, 17)
_LONG_SIZES = (2, 3, 5, 17, 300, 300, 135, 530)
"""Some are several tiles and strips long."""
_STEPS: list[Step] = []


def _step(function: Step) -> Step:
    _STEPS.append(function)
    return function


def _some_dims(rng: Random, x: Tensor) -> tuple[int, ...]:
    return tuple(rng.sample(range(x.ndim), rng.randint(1, x.ndim)))


@_step
def _elements(rng: Random, x: Tensor) -> str | None:
    return rng.choice(["x.tanh()", "x.sigmoid() * x", "torch.where(x > 0.11, x.sigmoid(), 2 * x)"])


@_step
def _with_input(rng: Random, x: Tensor) -> str | None:
    return "x * y.sum().sigmoid()"


@_step
def _turned(rng: Random, x: Tensor) -> str | None:
    return f"x.permute({rng.sample(range(x.ndim), x.ndim)})"


@_step
def _flipped(rng: Random, x: Tensor) -> str | None:
    return f"x + x.flip({_some_dims(rng, x)}).tanh()"


@_step
def _merged(rng: Random, x: Tensor) -> str | None:
    d = rng.randrange(x.ndim)
    return f"x.flatten({d}, {min(d + 1, x.ndim - 1)})"


@_step
def _divided(rng: Random, x: Tensor) -> str | None:
    d = rng.randrange(x.ndim)
    parts = [k for k in (2, 3, 9) if x.shape[d] % k == 0]
    return f"x.unflatten({d}, {rng.choice([(parts[0], -1), (-1, parts[-1])])})" if parts else None


@_step
def _square(rng: Random, x: Tensor) -> str | None:
    pairs = [(a, b) for a in range(x.ndim) for b in range(a) if x.shape[a] == x.shape[b]]
    return f"x * x.transpose{rng.choice(pairs)}.sigmoid()" if pairs else None


@_step
def _sliced(rng: Random, x: Tensor) -> str | None:
    part = rng.choice(["1:", ":-1", "::2", "1::3", "0", "-1", "None"])
    return f"x[{':, ' * rng.randrange(x.ndim)}{part}]"


@_step
def _joined(rng: Random, x: Tensor) -> str | None:
    return f"torch.{rng.choice(['cat', 'stack'])}([x, x.sigmoid()], {rng.randrange(x.ndim)})"


@_step
def _reduced(rng: Random, x: Tensor) -> str | None:
    call = f"x.{rng.choice(['sum', 'mean', 'logsumexp', 'amax'])}({_some_dims(rng, x)}"
    return rng.choice([f"{call})", f"x - {call}, keepdim=True).tanh()"])


@_step
def _along(rng: Random, x: Tensor) -> str | None:
    return f"x.{rng.choice(['softmax', 'log_softmax', 'cumsum'])}({rng.randrange(x.ndim)})"


@_step
def _shifted(rng: Random, x: Tensor) -> str | None:
    d = rng.randrange(x.ndim)
    amounts = (0, 0) * (x.ndim - 1 - d) + (rng.randint(0, 2), rng.randint(0, 2))
    return rng.choice([f"F.pad(x, {amounts})", f"x * x.roll({rng.randint(-4, 4)}, {d})"])


@_step
def _windows(rng: Random, x: Tensor) -> str | None:
    d = rng.randrange(x.ndim)
    size = rng.randint(1, min(x.shape[d], 4))
    return f"x.unfold({d}, {size}, {rng.randint(1, 3)}).tanh()" + rng.choice(["", ".sum(-1)"])


@_step
def _indexed(rng: Random, x: Tensor) -> str | None:
    d = rng.randrange(x.ndim)
    picked = f"x.index_select({d}, at % x.shape[{d}])"
    return rng.choice([picked, f"x.index_add({d}, at * 7 % x.shape[{d}], {picked}.sigmoid())"])


@_step
def _attended(rng: Random, x: Tensor) -> str | None:
    gap = "(torch.arange(x.shape[-2])[:, None] - torch.arange(x.shape[-2]))"
    hidden = rng.choice([f"{gap} < 0", f"{gap}.abs() > 2", f"{gap} % 3 == 1"])
    scores = "(x.tanh() @ x.mT * 0.3)"
    weights = [f"{scores}.masked_fill({hidden}, -math.inf).softmax(-1)", f"{scores}.tanh().tril()"]
    return f"{rng.choice([*weights, scores + '.softmax(-2)'])} @ x" if x.ndim > 1 else None


def _given_indices(rng: Random, x: Tensor) -> str | None:
    """It uses `at` as it is. So that takes only those that are in range."""
    d = rng.randrange(x.ndim)
    picked, before = f"x.index_select({d}, at)", ":, " * d
    each = f"at.long()[{'None, ' * d}:{', None' * (x.ndim - 1 - d)}].expand_as({picked})"
    how = rng.choice(["sum", "mean", "amax", "amin"])
    return rng.choice(
        [
            picked,
            f"x[{before}at]",
            f"x[{before}at[:, None] - at.flip(0)]",
            f"x.gather({d}, {each})",
            f"x.index_add({d}, at, {picked}.sigmoid())",
            f"x.scatter_add({d}, {each}, {picked}.tanh())",
            f"x.scatter_reduce({d}, {each}, {picked}.sin(), {how!r})",
            "x.index_put((at,), x[at].sigmoid(), accumulate=True)",
            "F.embedding(at, x.reshape(x.shape[0], -1))",
            "x * F.one_hot(at.long(), x.shape[-1]).sum(0)",
        ]
    )


def _on_pairs(rng: Random, x: Tensor) -> str:
    """It keeps the shape."""
    d = rng.choice([-1, -2])
    gap = "(torch.arange(x.shape[-2])[:, None] - torch.arange(x.shape[-1]))"
    hidden = rng.choice([f"{gap} < -70", f"{gap}.abs() > 9", f"{gap} % 3 == 1", f"{gap} > 64"])
    return rng.choice(
        [
            f"x.masked_fill({hidden}, 0)",
            f"x.masked_fill(({hidden}) & ({gap} != 0), -30).softmax({d})",
            f"x.{rng.choice(['softmax', 'log_softmax'])}({d})",
            f"x.cumsum({d}) * 0.1",
            f"x.flip({d}).cumsum({d}).flip({d}).tanh()",
            f"x - x.{rng.choice(['mean', 'amax', 'logsumexp'])}({d}, keepdim=True)",
            f"x * x.roll({rng.randint(-4, 4)}, {d}).sigmoid()",
            f"x + y[{gap}.clamp(-1, 1) + 1]",
            "x.tanh().tril()",
            f"x.gather({d}, ({gap}.abs() % x.shape[{d}]).expand_as(x))",
            "x.sigmoid() * y[0]",
            "x + x.mT.tanh()" if x.shape[-1] == x.shape[-2] else "x.sin()",
        ]
    )


def random_formula_of_pairs(seed: int) -> tuple[Callable[..., Any], list[Tensor], str]:
    """As `random_formula`, with a product whose sides are several tiles long."""
    rng, generator = Random(seed), torch.Generator().manual_seed(seed)
    batch, (rows, columns) = rng.choice([(), (2,)]), rng.choices((70, 70, 130, 290), k=2)
    shapes = (*batch, rows, 9), (*batch, columns, 9), (3,)
    inputs = [torch.randn(n, generator=generator, dtype=torch.float64) for n in shapes]
    steps = [_on_pairs(rng, torch.empty(rows, columns)) for _ in range(rng.randint(1, 3))]
    last = rng.choice(["x @ k", "x @ k", "x.mT @ q", "x.sum(-2)", "x.square().mean()"])
    lines = "".join(f"    x = {code}\n" for code in ("q @ k.mT * 0.3", *steps))
    text = f"def formula(q, k, y):\n{lines}    return {last}\n"
    names: dict[str, Any] = {"torch": torch}
    exec(text, names)
    return names["formula"], [x.requires_grad_() for x in inputs], text


def random_formula(
    seed: int, *, is_long: bool = False, with_given_indices: bool = False
) -> tuple[Callable[..., Any], list[Tensor], str]:
    """A function, its inputs in float64, and its text."""
    rng, generator = Random(seed), torch.Generator().manual_seed(seed)
    sizes = _LONG_SIZES if is_long else _SIZES
    shape = [rng.choice(sizes) for _ in range(rng.randint(1, 5))]
    while math.prod(shape) > 1500:
        shape[shape.index(max(shape))] = 3
    order = rng.sample(range(len(shape)), len(shape)) if rng.random() < 0.5 else range(len(shape))
    x = torch.randn([shape[d] for d in order], generator=generator, dtype=torch.float64)
    x = x.permute([list(order).index(d) for d in range(len(shape))]).requires_grad_()
    y = torch.randn(3, generator=generator, dtype=torch.float64).requires_grad_()
    names: dict[str, Any] = {"torch": torch, "F": F, "math": math}
    at, steps = torch.randint(100, (rng.choice(sizes),), generator=generator), _STEPS
    if with_given_indices:
        at = (at % rng.choice(shape)).to(rng.choice([torch.int32, torch.int64]))
        steps = [*_STEPS, *[_given_indices] * len(_STEPS)]
    lines, value = list[str](), x
    while len(lines) < 5 - 2 * with_given_indices and value.ndim:
        if code := rng.choice(steps)(rng, value):
            with contextlib.suppress(*(IndexError, RuntimeError) * with_given_indices):
                found = eval(code, names | {"x": value, "y": y, "at": at})
                if 0 < found.numel() < 6000 and found.ndim <= 5:
                    lines, value = [*lines, f"    x = {code}\n"], found
    text = f"def formula(x, y, at):\n{''.join(lines)}    return x\n"
    exec(text, names)
    return names["formula"], [x, y, at], text
