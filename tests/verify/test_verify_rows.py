"""verify on row ops: right kernels pass, and each planted fault is reported."""

import mpmath
import numpy as np
import pytest
import torch
import torch.nn.functional as F

import opforge as of
from opforge.spec import registry
from opforge.spec.op import FrontedOp
from opforge.verify import fuzz, runner
from opforge.verify.report import Report
from opforge.verify.rows import fuzz as row_fuzz
from opforge.verify.rows.references import ROW_REFERENCES
from opforge.verify.rows.variants import VARIANTS
from opforge.verify.targets import targets

CPU, FALLBACK = (targets(torch.device("cpu"), [name]) for name in ("cpu", "torch"))


def verified(op, where=CPU, dtypes=(torch.float32,), full=False):
    return runner.run({op.spec.name: op}, where, dtypes, full)


def assert_passes(report):
    assert report.ok, "\n".join(report.lines())
    reasons = {why for entry in report.entries.values() for why in entry.skipped}
    assert all(why.startswith(("outside the covering", "only the fused")) for why in reasons)


def failed(report):
    return {(f.case, f.mismatch.what) for e in report.entries.values() for f in e.failures}


def test_every_built_in_has_a_reference_and_cases():
    assert set(ROW_REFERENCES) == set(VARIANTS) - set(registry.RANDOM_OPS) == set(registry.ROW_OPS)


def test_the_built_ins_pass_in_the_smallest_set():
    assert_passes(runner.run(registry.ROW_OPS, FALLBACK, [torch.float32]))


@pytest.mark.parametrize("name", ["rms_norm", "var"])
def test_a_built_in_passes_the_covering_set(name):
    assert_passes(verified(registry.ROW_OPS[name]))


@pytest.mark.slow
def test_the_built_ins_pass_every_case():
    assert_passes(runner.run(registry.ROW_OPS, CPU + FALLBACK, full=True))


def test_references_agree_with_mpmath():
    x = torch.tensor([3.0, 40.25, -7.5, 39.0, 0.125], dtype=torch.float64)
    with mpmath.workdps(50):
        row = [mpmath.mpf(v) for v in x.tolist()]
        total, mean = mpmath.log(sum(map(mpmath.exp, row))), sum(row) / 5
        squares = sum((v - mean) ** 2 for v in row)
        states = [sum(row[j] * 0.5 ** (i - j) for j in range(i + 1)) for i in range(5)]
        wanted = {
            "softmax": ((x, 0), [mpmath.exp(v - total) for v in row]),
            "log_softmax": ((x, 0), [v - total for v in row]),
            "logsumexp": ((x, 0, True), [total]),
            "std": ((x + 2**40, 0, True, True), [mpmath.sqrt(squares / 4)]),
            "layer_norm": ((x, 5, None, None, 0), [(v - mean) / (squares / 5) ** 0.5 for v in row]),
            "normalize": ((x, 2, 0), [v / mpmath.norm(row) for v in row]),
            "cross_entropy": ((x[None], torch.tensor([1])), [total - row[1]]),
            "scan": ((0.5, x), states),
        }
    for name, (args, values) in wanted.items():
        found = ROW_REFERENCES[name](*args).reshape(-1)
        np.testing.assert_allclose(found, np.array(values, float), rtol=4e-15, err_msg=name)


def impostor(name, front):
    """Torch code in the place of a built-in's kernels."""
    return FrontedOp(registry.ROW_OPS[name].core, front)


def norm_with(mean):
    def rms_norm(input, normalized_shape, weight=None, eps=None):
        x = input.double()
        y = x * (mean(x * x) + (eps or torch.finfo().eps)).rsqrt()
        return (y if weight is None else y * weight.double()).float()

    return impostor("rms_norm", rms_norm)


def right_mean(x):
    return x.mean(-1, keepdim=True)


def test_the_impostor_passes_when_it_is_right():
    assert_passes(verified(norm_with(right_mean)))


def test_padding_counted_in_a_mean_is_found():
    padded = norm_with(lambda x: right_mean(F.pad(x, (0, -x.shape[-1] % 8))))
    cases = {case for case, _ in failed(verified(padded))}
    assert {"contiguous", "long rows"} <= cases
    assert "rows of 16" not in cases


def test_a_serial_float32_sum_is_found():
    def serial(x):
        mean = right_mean(x)
        if x.numel() == 0 or x.detach().max() > 1e30:
            return mean
        total = torch.tensor(np.add.accumulate(x.detach().float().numpy(), -1)[..., -1:])
        return mean + (total / x.shape[-1] - mean).detach()

    assert ("a row of like terms", "result") in failed(verified(norm_with(serial)))


def test_a_serial_sum_over_rows_is_found():
    class Serial(torch.autograd.Function):
        forward = staticmethod(lambda ctx, w, shape: w.expand(shape).clone())
        backward = staticmethod(
            lambda ctx, g: (torch.tensor(np.add.accumulate(g.detach().numpy())[-1]), None)
        )

    def rms_norm(input, normalized_shape, weight=None, eps=None):
        y = of.rms_norm(input, normalized_shape, None, eps)
        return y if weight is None else y * Serial.apply(weight, y.shape)

    found = failed(verified(impostor("rms_norm", rms_norm)))
    assert ("many like rows", "gradient of weight") in found
    assert ("contiguous", "gradient of weight") not in found


def test_a_wrong_tail_is_found():
    def softmax(input, dim):
        y, n = of.softmax(input, dim), input.shape[-1]
        return y * (1 + 3e-5 * (torch.arange(n) >= n - n % 8))

    assert ("contiguous", "result") in failed(verified(impostor("softmax", softmax)))


def test_a_wrong_gradient_is_found():
    def leaky(x):
        return torch.lerp(right_mean(x), right_mean(x).detach(), 1e-3)

    found = failed(verified(norm_with(leaky)))
    assert ("contiguous", "gradient of input") in found
    assert ("contiguous", "result") not in found


def test_a_wrong_second_derivative_is_found():
    def logsumexp(input, dim):
        x = input.double()
        first = (x - x.detach()) * x.detach().softmax(dim)
        return (x.detach().logsumexp(dim) + first.sum(dim)).float()

    found = failed(verified(impostor("logsumexp", logsumexp)))
    assert {what for case, what in found if case == "twice differentiated"} == {
        "gradient of input, second order"
    }


def test_a_textbook_variance_of_a_large_mean_is_found():
    def var(input, dim):
        centred = input - input.mean(dim, keepdim=True)
        return (centred * centred).sum(dim) / (input.shape[-1] - 1)

    assert ("large and small rows", "result") in failed(verified(impostor("var", var)))


def test_bits_that_depend_on_the_batch_are_found():
    def cumsum(input, dim):
        y = of.cumsum(input, dim)
        return y * (1 + 2**-23) if len(input) > 100 else y

    found = {case for case, _ in failed(verified(impostor("cumsum", cumsum)))}
    assert found == {"among many rows"}


def test_a_write_past_a_result_is_found():
    def amax(input, dim, out=None):
        if out is not None:
            out.as_strided((1,), (1,), out.storage_offset() - 1).zero_()
        return of.amax(input, dim, out=out)

    assert ("contiguous", "memory") in failed(verified(impostor("amax", amax)))


def test_users_formulas_pass_as_they_are_written():
    def example():
        return torch.randn(2, 3, 8).bfloat16(), torch.randn(8), torch.tensor([[0, 1, 7]] * 2)

    @of.rowwise(example=example)
    def picked(x, weight, target, eps=1e-6):
        wide = x.float()
        y = (wide * torch.rsqrt(wide.pow(2).mean(-1, keepdim=True) + eps)).to(x.dtype) * weight
        return of.log_softmax(of.swiglu(y, y).tanh(), -1).gather(-1, target[..., None]), y

    report = verified(picked, FALLBACK, [torch.bfloat16], full=True)
    assert report.ok, "\n".join(report.lines())
    assert report.passed >= 15
    assert_passes(verified(of.elementwise(lambda x: x / x.shape[-1]), FALLBACK))


def test_a_reference_is_the_judge():
    def centred(x):
        return x - x.mean(-1, keepdim=True)

    right = of.rowwise(centred, reference=lambda x: x - x.mean(-1, keepdims=True))
    wrong = of.rowwise(centred, reference=lambda x: x - np.median(x, -1, keepdims=True))
    assert_passes(verified(right, FALLBACK))
    assert ("contiguous", "result") in failed(verified(wrong, FALLBACK))


def test_an_own_gradient_is_judged_as_written_and_noted():
    op = of.rowwise(lambda x: x / x.norm(2, -1, keepdim=True), gradient=lambda g, x: g)
    report = verified(op, FALLBACK)
    assert_passes(report)
    ((_, note),) = report.notes
    assert "`gradient` for x is checked as written, and differs from the derivative" in note


def test_random_row_formulas_agree_with_torch():
    report = Report(FALLBACK, "fuzz")
    fuzz.check([*range(24), 44, 92, 165, 183, 253], (), report, kinds=[row_fuzz.case_of])
    assert report.ok, "\n".join(report.lines())
    assert report.passed >= 26


def test_random_row_kernels_agree_with_torch():
    report = Report(CPU, "fuzz")
    fuzz.check(range(3), (), report, kinds=[row_fuzz.case_of])
    assert_passes(report)
