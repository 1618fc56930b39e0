"""Random formulas of `@op` against the same code in torch, to second derivatives."""

import pytest
from axis_formulas import assert_agrees
from random_axis_formulas import random_formula

from opforge.backends.selection import use_backend

SEEDS = [*range(12), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(12, 200))]


@pytest.mark.parametrize("backend", ["cpu", "triton"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_formula_agrees(backend, seed):
    formula, inputs, text = random_formula(seed)
    print(text)
    with use_backend(backend):
        assert_agrees(formula, inputs, tolerance=1e-10)
