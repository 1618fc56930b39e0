"""Random row formulas, written as the text that a user would write."""

from __future__ import annotations

import functools
import math
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from ...spec import dtypes, registry
from ...spec.op import Op
from ...spec.specs import RowSpec
from ..bounds import floats
from ..cases import samples
from ..cases.case import Case, Tier
from ..cases.layouts import Layout
from .call import RowCall
from .references import scan

_INPUTS = ("x", "y", "w", "s", "t", "c")
"""Rows, rows that broadcast, a weight, a value a row, a position a row, and a number."""

_POINTWISE = """
    {a} + {b}; {a} - {b}; {a} * {b}; {a} * {b}; {a} / ({b} * {b} + 1); {a} * c; {a}.tanh()
    {a}.sigmoid(); {a}.sin(); ({a} * {a} + 0.5).rsqrt(); (-{a}.abs()).exp(); {a}.relu()
    torch.where({a} > {b}, {a}, {b} * 0.5); torch.maximum({a}, {b}); F.silu({a}); {a}.float()
    {a}.detach() * {b}; {a} / max({a}.shape[-1], 1); {a}.to(x.dtype); {a} * s[..., None]
    {a} * s.unsqueeze(-1); {a} + torch.arange({a}.shape[-1]); torch.ones_like({a}) + {b}
    torch.where(torch.arange({a}.shape[-1]) <= t[..., None], {a}, 0.0); {a}.expand_as({b})
"""
_REDUCING = """
    {a}.sum(-1{k}); {a}.mean(-1{k}); {a}.amax(-1{k}); {a}.amin(-1{k}); {a}.logsumexp(-1{k})
    {a}.max(-1{k}).values; {a}.min(-1{k})[0]; {a}.var(-1{k}, correction=0); {a}.norm(2, -1{k})
    {a}.std(-1{k}); {a}.norm(1, -1{k}); {a}.argmax(-1{k}); ({a} > 1).any(-1{k})
    ({a} < 9).all(-1{k}); ({a} > 0).sum(-1{k}); {a} - {a}.mean(-1, keepdim=True)
    {a} * {b}.sum(-1)[..., None]; {a}.softmax(-1); {a}.log_softmax(-1); F.normalize({a}, dim=-1)
    F.layer_norm({a}, {a}.shape[-1:]); F.rms_norm({a}, {a}.shape[-1:], eps=0.25)
    {a}.gather(-1, t[..., None]); {a}.gather(-1, {b}.argmin(-1, keepdim=True))
    F.cross_entropy({a}, t, reduction='none')
"""
_SCANNING = "{a}.cumsum(-1); scan({b}.tanh(), {a}); scan({b}.sigmoid(), {a}, reverse=True)"
_MOVING = """
    {a}[..., {i}:]; {a}[..., :{i}]; {a}[..., {i}:{j}]; {a}[..., ::2]; {a}[..., 1::2]
    {a}[..., {i}::3]; {a}[..., {i}]; {a}[..., {i}, None]; {a}.chunk(2, -1)[0]; {a}.chunk(2, -1)[1]
    {a}.chunk(3, -1)[-1]; {a}[..., 1:] - {a}[..., :-1]; torch.cat(({a}, {b}), -1)
    torch.cat(({a}, {b}), -1); torch.cat({a}.chunk(2, -1)[::-1], -1)
    torch.cat(({a}[..., {i}:], {b}[..., :{i}]), -1); torch.stack(({a}, {b}), -1).flatten(-2)
    torch.stack(({a}[..., 1::2], {b}[..., ::2]), -1).flatten(-2)
    {a}.split(({a}.shape[-1] - 1, 1), -1)[0]; {a}.unflatten(-1, (-1, 2)).unbind(-1)[1]
"""
_PER_ROW = """
    {r} * {q}; {r}.tanh() + s; {r}[..., None]; {a} * {r}[..., None]; {a} - {r}.unsqueeze(-1)
    torch.stack(({r}, {q}), -1); torch.where({r} > {q}, {r}, c)
"""
_KINDS = [
    [step.strip() for step in kind.strip().replace("\n", ";").split(";")]
    for kind in (
        _POINTWISE,
        _POINTWISE,
        _REDUCING,
        _REDUCING,
        _MOVING,
        _MOVING,
        _SCANNING,
        _PER_ROW,
    )
]
_LENGTHS = (0, *(1, 2, 3, 4, 6, 8, 12, 16, 17, 24, 33, 48, 64, 70, 130, 258, 1030) * 2, 4100)
_DTYPES = (*dtypes.FLOATS, torch.float32, torch.float32, torch.float64)


def pick(rng: np.random.Generator, choices: Sequence[Any]) -> Any:
    return choices[int(rng.integers(len(choices)))]


def random_layout(rng: np.random.Generator) -> Layout:
    if rng.random() < 0.3:
        return Layout()
    order = tuple(map(int, rng.permutation(6)[: rng.integers(4)]))
    return Layout(order, pick(rng, (1, 1, 2, 3)), pick(rng, (0, 0, 1, 5)), int(rng.integers(4)))


def _values(rng: np.random.Generator, only: Sequence[torch.dtype]) -> dict[str, Any]:
    length, main = pick(rng, _LENGTHS), pick(rng, only or _DTYPES)
    lead = [pick(rng, (0, *(1, 2, 3, 5, 9, 19) * 6)) for _ in range(pick(rng, (0, 1, 1, 1, 2, 3)))]
    while math.prod(lead) * length > 6000 and max(lead) > 1:
        lead[lead.index(max(lead))] //= 2

    def fewer() -> list[int]:
        return [n if rng.random() < 0.7 else 1 for n in lead][pick(rng, (0, 0, 0, 1)) :]

    shapes = {"x": (*lead, length), "y": (*fewer(), length), "w": (length,), "s": fewer()}
    values: dict[str, Any] = {}
    for name, shape in shapes.items():
        dtype = pick(rng, only or _DTYPES) if values and rng.random() < 0.15 else main
        drawn = floats.rounded(rng.normal(size=shape), dtype).reshape(-1)
        values[name] = floats.tensor_of(drawn, dtype).reshape(shape)
    t = samples.ordinary(
        torch.int64, math.prod(lead), rng, (0, max(length // pick(rng, (1, 3)) - 1, 0))
    )
    return values | {"t": torch.from_numpy(t).reshape(lead), "c": pick(rng, (0.5, -1.5, 3, 0.1))}


def _steps(rng: np.random.Generator, values: dict[str, Any]) -> list[str]:
    """Each is tried in eager torch, which says whether the shapes fit."""
    scope = {"torch": torch, "F": torch.nn.functional, "scan": scan, **values}
    rows, each, steps, count = ["w", "y", "x"], ["s"], list[str](), rng.integers(2, 9)
    while len(steps) < count:
        is_chained, keepdim = rng.random() < 0.7, rng.random() < 0.7
        template = pick(rng, pick(rng, _KINDS))
        names = {"a": rows[-1] if is_chained else pick(rng, rows), "b": pick(rng, rows)}
        names |= {"r": each[-1], "q": pick(rng, each), "k": ", keepdim=True" * keepdim}
        text = template.format(**names, i=rng.integers(-3, 5), j=pick(rng, (-1, 2, 7, 40)))
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                y = eval(text, scope)
        except (RuntimeError, IndexError, ValueError):
            continue
        used = [scope[names[key]] for key in "ab" if f"{{{key}}}" in template]
        if y.numel() > 30_000 or not _is_along_rows(template, used, scope["t"]):
            continue
        name = f"v{len(steps)}"
        if not y.is_floating_point():
            text, y = f"{text}.to(x.dtype)", y.to(scope["x"].dtype)
        is_reduced = "{k}" in template and not keepdim
        is_reduced |= template.startswith(
            ("{a}[..., {i}]", "F.cross", "{r} *", "{r}.t", "torch.where({r}")
        )
        (each if is_reduced else rows).append(name)
        scope[name] = y
        steps.append(f"{name} = {text}")
    return steps


def _is_along_rows(template: str, used: Sequence[torch.Tensor], t: torch.Tensor) -> bool:
    """Torch also takes a `gather` of some rows only, and classes in another dimension."""
    if "cross_entropy" in template:
        return used[0].dim() <= 2 and used[0].shape[:-1] == t.shape
    if "gather" in template:
        return used[0].shape[:-1] == (used[1].shape[:-1] if used[1:] else t.shape)
    return True


def formula_of(steps: Sequence[str], results: str) -> Callable[..., Any]:
    scope = {"torch": torch, "F": torch.nn.functional, "scan": registry.ROW_OPS["scan"]}
    exec(f"def formula({', '.join(_INPUTS)}): {'; '.join(steps)}; return {results}", scope)
    return scope["formula"]  # type: ignore[no-any-return]


def case_of(seed: int, only: Sequence[torch.dtype] = ()) -> Case | None:
    """None if `only` names dtypes, and no float."""
    if only and not (only := [dtype for dtype in only if dtype in dtypes.FLOATS]):
        return None
    rng = np.random.default_rng([seed, 1])
    values = _values(rng, only)
    steps = _steps(rng, values)
    others = rng.permutation(len(steps) - 1)[: pick(rng, (0, 0, 1, 2))]
    results = ", ".join(f"v{i}" for i in (len(steps) - 1, *others))
    op = Op(RowSpec(f"row_formula_{seed}", formula_of(steps, results)))
    call = RowCall(op, values, order=pick(rng, (1, 2, 2)))
    described = (
        f"{name}: {f'{dtypes.name_of(x.dtype)} {tuple(x.shape)}' if name != 'c' else x}"
        for name, x in values.items()
    )
    label = "; ".join((*steps, f"return {results}", *described))
    layouts = [random_layout(rng) for _ in range(5)] if rng.random() < 0.6 else [Layout()]
    run = functools.partial(call.run, layouts=layouts, out=rng.random() < 0.3)
    return Case(op.spec.name, values["x"].dtype, label, Tier.CORE, run, call.expect, gaps=call.gaps)
