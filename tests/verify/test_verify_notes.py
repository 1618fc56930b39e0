"""What verify tells the author of an op that passes."""

import pytest
import torch

import opforge as of
from opforge.verify import runner
from opforge.verify.targets import targets


def checked(formula, dtypes, kind=of.ElementwiseSpec, **fields):
    op = of.define(kind("mine", formula, **fields))
    report = runner.run({"mine": op}, targets(torch.device("cpu"), ["cpu"]), dtypes)
    assert report.ok, "\n".join(report.lines())
    return report


def notes(*arguments, **fields):
    return "\n".join(note["text"] for note in checked(*arguments, **fields).as_json()["notes"])


def test_a_gradient_that_is_not_the_derivative_is_named_in_each_dtype():
    text = notes(lambda x: of.round(x), [torch.bfloat16, torch.float64], gradient=lambda g, x: g)
    assert "differs from the derivative in bfloat16, float64: at x = " in text


@pytest.mark.parametrize(("factor", "differs"), [(1, False), (1.01, True)])
def test_only_a_gradient_that_differs_gets_a_note(factor, differs):
    def gradient(grad, x):
        return factor * grad * of.sigmoid(x) * (1 + x * (1 - of.sigmoid(x)))

    text = notes(lambda x: x * of.sigmoid(x), [torch.bfloat16], gradient=gradient)
    assert ("differs from the derivative" in text) == differs


@pytest.mark.parametrize("casts", [False, True])
def test_a_kahan_sum_needs_its_cast(casts):
    def kahan(total, lost, x):
        y = x - lost
        new = (total + y).to(total.dtype) if casts else total + y
        return new, (new - total) - y

    text = notes(kahan, [torch.bfloat16])
    assert ("rounding once changes the formula's meaning in bfloat16" in text) == (not casts)
    assert casts or ("result 1 is 0.0" in text and ".to(x.dtype)" in text)


def test_a_formula_that_only_gains_digits_gets_no_note_on_rounding():
    assert notes(lambda x: of.exp(x) - 1, [torch.bfloat16]) == ""


@pytest.mark.parametrize(
    ("formula", "kind", "low", "high"),
    [
        (lambda x: of.expm1(x) * 0.3, of.ElementwiseSpec, 0.5, 4),
        (lambda x: of.exp(x) - 1, of.ElementwiseSpec, 1e6, 1e8),
        (lambda x: x * x, of.ReductionSpec, 0.4, 1.5),
    ],
)
def test_a_composite_has_a_worst_error(formula, kind, low, high):
    (result,) = checked(formula, [torch.float32], kind).as_json()["results"]
    assert low < result["worst_ulp"] < high
