"""What follows from the kind of GPU, and the arithmetic that is kept off it."""

import math
import struct

import numpy as np
import pytest
import torch
from triton.backends.compiler import GPUTarget
from triton_helpers import calls_of, check_product, draw, layouts, planned_by

import opforge as of
from opforge.backends import host
from opforge.backends.errors import UnavailableError
from opforge.backends.selection import use_backend
from opforge.backends.triton import backend
from opforge.backends.triton.cards import Card
from opforge.backends.triton.interpreter import InterpretedStep
from opforge.backends.triton.plan import TritonPlan
from opforge.backends.work import faults_waived
from opforge.codegen import scalars
from opforge.codegen import triton as codegen
from opforge.export import samples
from opforge.export.kernels import passes

L4, H100 = (Card.of(GPUTarget("cuda", arch, 32)) for arch in (89, 90))
MI300 = Card.of(GPUTarget("hip", "gfx942", 64))


def in_pairs():
    def make_step(work, device):
        plan = TritonPlan(work, card=L4)
        assert plan.calls[0].kernel.paired == bool(plan.calls[0].kernel.sums)
        return backend._Sequence(plan, list(map(InterpretedStep, plan.calls)), device)

    return planned_by(make_step)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16], ids=str)
@pytest.mark.parametrize(
    "shape, dim", [((20000,), None), ((900, 20), 0), ((2, 9000), 1), ((200, 6), 1)], ids=str
)
def test_float32_pairs_round_as_float64_totals_do(shape, dim, dtype):
    cancelling = torch.randn(shape) * torch.rand(shape).mul(12).exp2()
    for x in (cancelling.to(dtype), (torch.rand(shape) + 1000).to(dtype)):
        expected = of.sum(x, dim=dim), of.mean(x, dim=dim)
        with in_pairs():
            assert all(map(torch.equal, (of.sum(x, dim=dim), of.mean(x, dim=dim)), expected))


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16], ids=str)
def test_float32_pairs_at_the_ends_of_the_range(dtype):
    big, tiny, tie = torch.finfo(dtype).max, torch.finfo(dtype).tiny, torch.finfo(dtype).eps / 2
    finite = [[2.0**40, 1, -(2.0**40)], [1, tie, 2.0**-40], [1, tie, -(2.0**-40)], [1, tie, 0]]
    finite += [[-tiny * tie * 2, 0, 0], *(torch.rand(200, 3) * tiny * 8).tolist()]
    beyond = [[big, big, -big], [big] * 3, [math.inf, 1, 2], [math.inf, -math.inf, 0]]
    shared = torch.full((1, 20000), big / 100, dtype=dtype)
    for x in (torch.tensor(finite, dtype=dtype), torch.tensor(beyond, dtype=dtype), shared):
        for op in (of.sum, of.mean):
            expected = op(x, dim=1)
            with in_pairs():
                found = op(x, dim=1)
            torch.testing.assert_close(found, expected, rtol=0, atol=0, equal_nan=True)
            assert torch.equal(found.nan_to_num().signbit(), expected.nan_to_num().signbit())


def test_gradients_are_added_in_pairs_too():
    x = draw((204,), torch.float32).requires_grad_()
    with in_pairs():
        for name in ("one element", "outer product"):
            check_product(*layouts(torch.float16)[name])
        grads = [
            torch.autograd.grad(view(x, (200, 5), (1, 1)), x, torch.ones(200, 5))[0]
            for view in (of.as_strided_copy, torch.as_strided)
        ]
    assert torch.equal(*grads)


def test_a_grid_on_amd_has_fewer_than_2_to_the_32_threads():
    (loop,), _ = samples.loops("neg", passes(of.neg)[0].graph, "flat", (2**24, 4096))
    on_nvidia, on_amd = (TritonPlan(loop, card=card).calls[0] for card in (H100, MI300))
    assert on_nvidia.programs * on_nvidia.threads > 2**32 > on_amd.programs * on_amd.threads
    assert on_amd.programs * on_amd.values["BLOCK"] == 2**36
    with pytest.raises(UnavailableError, match="more than this GPU's grid holds"):
        on_nvidia.require_fit(MI300)


def test_adamw_leaves_no_float64_in_its_kernel():
    (call,) = calls_of(lambda: of.adamw_step_(*(torch.ones(9) for _ in range(4)), step=3))
    assert set(call.kernel.numbers.values()) == {torch.float32}
    assert "float64" not in codegen.source(call.kernel)


def _bits(values):
    return [struct.pack("d", x) if x == x else "nan" for x in torch.cat(values).double().tolist()]


@pytest.mark.parametrize("dtype", [torch.float64, torch.float32], ids=str)
@pytest.mark.parametrize("steps", [math.inf, 0], ids=["in NumPy", "by a kernel"])
@faults_waived()
def test_the_host_gives_the_cpu_kernels_bits(dtype, steps, monkeypatch):
    monkeypatch.setattr(host, "_STEPS_BEFORE_KERNEL", steps)
    monkeypatch.setattr(host, "_SHORT", 0)

    def of_floats(x, a, b):
        a, b = of.cast(a, dtype), of.cast(b, dtype)
        inexact = of.fma(a, b, -(a * b)), of.expm1(a * of.log(b)), of.sin(a) / of.sqrt(b)
        casts = [of.cast(a, to) for to in (torch.float16, torch.bfloat16, torch.int8)]
        exact = of.fmod(a, b), of.round(a), of.minimum(a, b), of.where(a < b, x, 2), *casts
        return tuple(x * value for value in (*inexact, *exact))

    def of_integers(x, a, b):
        return tuple(x * y for y in (a // b, a % b, a * b, of.gcd(a, b), a >> b, ~a << b))

    floats = [0.0, -0.0, 2.5, -0.999, 1e-40, 1e-310, 7e22, 1e300, -math.inf, math.nan]
    integers = [0, -1, 12, -90, 2**62 + 1, -(2**63)]
    for formula, values, x in [
        (of_floats, floats, torch.ones(1, dtype=dtype)),
        (of_integers, integers, torch.ones(1, dtype=torch.int64)),
    ]:
        op = of.define(of.ElementwiseSpec(formula.__name__, formula))
        for a, b in ((a, b) for a in values for b in values):
            expected = op(x, a, b)
            with use_backend("triton"):
                assert _bits(op(x, a, b)) == _bits(expected), (a, b)


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_the_hosts_fma_rounds_once(kind):
    eps, big = np.finfo(kind).eps, np.finfo(kind).max
    with np.errstate(all="ignore"):
        for sign in (1, -1):  # rounded to a wider type first, this would land on a tie
            a, b = kind(sign * (1 + eps)), eps / 2 * (1 - eps)
            assert scalars._fma(a, kind(b), a) == a
        assert scalars._fma(big, kind(2), -big) == big and scalars._fma(big, -big, big) == -math.inf
