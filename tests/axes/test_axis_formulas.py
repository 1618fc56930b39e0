"""Formulas of `@op` against the same code in float64 torch, on each back end."""

import pytest
import torch
from axis_formulas import FORMULAS, assert_agrees, made

from opforge.backends.selection import use_backend

NAMES = list(FORMULAS)
LONG = ("relative bias", "soft cap", "packed heads", "sinks", "second result", "sigmoid", "bias")
LONG += ("documents", "strided conv", "running extremes", "reflect", "replicate", "circular")
QUICK_FIRST = [pytest.param(n, marks=pytest.mark.slow if n in LONG else ()) for n in NAMES]


def channels_last(x):
    if getattr(x, "ndim", 0) < 3:
        return x
    return x.detach().movedim(1, -1).contiguous().movedim(-1, 1).requires_grad_(x.requires_grad)


@pytest.mark.parametrize("name", LONG)
def test_cpu_kernels_agree(name):
    formula, inputs = FORMULAS[name]
    assert_agrees(formula, made(inputs, torch.float32), order=1)


@pytest.mark.parametrize("name", QUICK_FIRST)
def test_cpu_kernels_agree_to_second_derivatives(name):
    formula, inputs = FORMULAS[name]
    assert_agrees(formula, made(inputs, torch.float32))


@pytest.mark.parametrize("name", ["group norm", "batch norm", "conv2d", "alibi", "recurrence"])
def test_cpu_kernels_agree_in_float64_with_channels_last(name):
    formula, inputs = FORMULAS[name]
    assert_agrees(formula, [*map(channels_last, made(inputs, torch.float64))], order=1)


@pytest.mark.parametrize("name", QUICK_FIRST)
def test_triton_kernels_agree(name):
    formula, inputs = FORMULAS[name]
    with use_backend("triton"):
        assert_agrees(formula, made(inputs, torch.float32), order=1)


@pytest.mark.parametrize("name", NAMES)
def test_the_fallback_agrees(name):
    formula, inputs = FORMULAS[name]
    with use_backend("torch"):
        assert_agrees(formula, made(inputs, torch.float64), order=1)
