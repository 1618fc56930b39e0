"""Random formulas of `@op` against the same code in torch, to second derivatives."""

import pytest
from axis_formulas import assert_agrees
from random_axis_formulas import random_formula

from opforge.backends.selection import use_backend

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
