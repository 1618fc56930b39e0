"""Random formulas of `@op` against the same code in torch, to second derivatives."""

import pytest
import torch
from axis_formulas import assert_agrees

import opforge as of
from opforge.backends.selection import use_backend
from opforge.verify.axes.formulas import random_formula, random_formula_of_pairs
from opforge.verify.compiled import compile_only

QUICK = {"cpu": (0, 1, 2, 3, 4, 6, 7, 8, 10, 11), "triton": (1, 2, 3, 4, 7, 8, 10)}
CASES = [
    pytest.param(backend, seed, marks=() if seed in quick else pytest.mark.slow)
    for backend, quick in QUICK.items()
    for seed in range(60)
]


@pytest.mark.parametrize(("backend", "seed"), CASES)
def test_a_random_formula_agrees(backend, seed):
    formula, inputs, text = random_formula(seed)
    print(text)
    with use_backend(backend):
        assert_agrees(formula, inputs, tolerance=1e-10)


@pytest.mark.parametrize(
    "seed", [pytest.param(k, marks=pytest.mark.slow if k > 2 else ()) for k in range(60)]
)
def test_a_random_formula_of_long_pairs_agrees(seed):
    formula, inputs, text = random_formula_of_pairs(seed)
    print(text)
    assert_agrees(formula, inputs, tolerance=1e-10)


@pytest.mark.parametrize(
    "seed",
    [pytest.param(k, marks=() if k in (102, 134) else pytest.mark.slow) for k in range(100, 160)],
)
def test_a_random_formula_with_long_axes_agrees(seed):
    formula, inputs, text = random_formula(seed, is_long=True)
    print(text)
    assert_agrees(formula, inputs, 1, tolerance=1e-10)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_its_kernels_compile_for_every_target_with_no_spills(seed):
    pytest.importorskip("triton")
    formula, inputs, _ = random_formula(seed)
    ops = {"formula": of.op(formula, example=lambda: tuple(inputs))}
    targets = ["sm_80", "sm_89", "sm_90", "sm_100", "gfx942"]
    assert compile_only.run(ops, [torch.float32], targets, False, None, id)
