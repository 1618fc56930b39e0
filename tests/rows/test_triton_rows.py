"""Row kernels on the grid that a GPU gets: interpreted, on the model of PTX, and on any GPU."""

import math

import processes
import pytest
import torch
import torch.nn.functional as F
from ptx_races import on_the_model
from row_helpers import agrees
from triton_helpers import calls_of, on, small_row_limits, with_device_blocks

import opforge as of
from opforge.backends.triton import plan
from opforge.backends.triton.device import Variant

gpu = pytest.mark.gpu
pytestmark = pytest.mark.filterwarnings("error:opforge")


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=gpu)])
def device(request):
    with with_device_blocks():
        yield request.param


@pytest.fixture
def small():
    with small_row_limits():
        yield


def scaled(x, w):
    return x * w * (x.square().mean(-1, keepdim=True) + x.amax(-1, keepdim=True) ** 2).rsqrt()


def running(x, w):
    return (x * w).cumsum(-1).tanh() + x[..., :2].sum(-1, keepdim=True)


def picking(x, w):
    at = (x[..., :1].detach() > 0) * 7 + 3
    return (x * w).gather(-1, at) * x.softmax(-1)


LOOPS = {
    "several rows a block": ((2, 70, 40), (40,), False),
    "totals for each sample": ((3, 9, 300), (3, 1, 300), False),
    "looped": ((5, 600), (600,), False),
    "shared": ((3, 1100), (1100,), False),
    "strided": ((70, 12), (12,), True),
    "strided and looped": ((40, 20), (20,), True),
    "strided and shared": ((9, 40), (40,), True),
}


@pytest.mark.parametrize("formula", [scaled, running, picking], ids=lambda f: f.__name__)
@pytest.mark.parametrize("loop", LOOPS)
def test_each_loop_gives_values_and_gradients(loop, formula, device, small):
    shape, weights, strided = LOOPS[loop]
    x, w = torch.randn(shape), torch.randn(weights) / 8
    agrees(on(device, of.rowwise(formula)), formula, [x.mT.contiguous().mT if strided else x, w])


@pytest.mark.slow
@pytest.mark.parametrize("arch", [80, 90])
@pytest.mark.parametrize("formula", [scaled, running, picking], ids=lambda f: f.__name__)
@pytest.mark.parametrize("loop", LOOPS)
def test_no_compiled_loop_has_a_race(loop, formula, arch, small):
    with on_the_model(arch):
        test_each_loop_gives_values_and_gradients(loop, formula, "cpu", small)


@pytest.mark.parametrize("length", [24, 64, 77, 1000, 2000])
def test_cross_entropy_loads_its_target_s_logit_and_no_other_memory(length, device, small):
    frame = torch.full((5, length + 16), math.nan)
    x, target = frame[:, 8:-8].normal_(), torch.tensor([0, length - 1, -100, 9, 9])
    x[3, 9] = 30
    wanted = of.cross_entropy(x.double(), target, reduction="none")
    assert wanted[3].item() == pytest.approx((x[3].double() - 30).exp().roll(-9)[1:].sum().item())
    got = of.cross_entropy(frame.to(device)[:, 8:-8], target.to(device), reduction="none")
    torch.testing.assert_close(got.cpu(), wanted.float(), rtol=2e-6, atol=0)
    torch.testing.assert_close(got.cpu(), F.cross_entropy(x, target, reduction="none"))


def test_64_bit_offsets(device, small, monkeypatch):
    monkeypatch.setattr(plan, "NARROW_INDEX_LIMIT", 0)
    x, w = torch.randn(3, 1200)[:, ::2], torch.randn(600)
    assert calls_of(lambda: of.rowwise(scaled)(x, w))[0].kernel.nest.wide
    agrees(on(device, of.rowwise(scaled)), scaled, [x, w])


@pytest.mark.parametrize("length", [48, 600, 1104])
def test_a_rows_bits_do_not_depend_on_the_batch_or_its_alignment(length, device, small):
    op = of.rowwise(scaled)
    x, seed, w = (torch.randn(shape).to(device) for shape in [(3, length), (3, length), (length,)])

    def results(x, seed):
        y = op(x.requires_grad_(), w.requires_grad_())
        return y, torch.autograd.grad(y, (x, w), seed)[0]

    unaligned = F.pad(x[2], (1, 0))[1:]
    for alone, among in zip(results(unaligned, seed[2]), results(x, seed), strict=True):
        assert torch.equal(alone, among[2])


@pytest.mark.parametrize("reverse", [False, True])
def test_scans_carry_from_block_to_block(reverse, device, small):
    a, b = torch.rand(4, 600), torch.randn(4, 600)
    a[1, 250:262], b[1] = 1e30, 0  # the products overflow, and no state does
    b[1, 100], b[1, 500] = (1, 0) if reverse else (0, 1)
    b[2, 300], b[3, 300] = math.nan, math.inf
    wanted, state = torch.empty(4, 600, dtype=torch.float64), 0
    for t in reversed(range(600)) if reverse else range(600):
        state = wanted[:, t] = a[:, t].double() * state + b[:, t]
    got = of.scan(a.to(device), b.to(device), reverse=reverse).cpu()
    torch.testing.assert_close(got, wanted.float(), rtol=1e-6, atol=1e-6, equal_nan=True)


def test_long_sums_lose_nothing_and_keep_infinities(device, small):
    x = torch.full((3, 700), 0.1)
    x[1, 5], x[2] = math.inf, -0.0
    got = of.rowwise(lambda x: x.sum(-1))(x.to(device)).cpu()
    torch.testing.assert_close(got, x.double().sum(-1).float(), rtol=1.2e-7, atol=0)
    w = torch.zeros(512, device=device, requires_grad=True)
    y = of.rowwise(lambda x, w: x + w)(torch.zeros(80, 512, device=device), w)
    y.backward(torch.full_like(y, 0.1))
    assert w.grad.tolist() == [8.0] * 512


def test_lengths_and_batches_share_kernels_and_partial_rows_are_few():
    def calls(rows, length):
        x, w = (torch.empty(s, requires_grad=True) for s in [(rows, length), (length,)])
        found = calls_of(lambda: of.rms_norm(x, (length,), w).backward(x))
        return [call for call in found if call.kernel.name.startswith("rms_norm")]

    sizes = [(2, 520), (77, 1000), (9000, 1024)]
    assert len({Variant.of(call) for size in sizes for call in calls(*size)}) == 2
    assert 200 < calls(9000, 1024)[1].programs <= 256
    assert not calls(2, 8192)[0].kernel.nest.looped
    assert min(call.programs for call in calls(2, 2**22)) >= 128


@gpu
@pytest.mark.parametrize("shape", [(4099, 64), (4099, 4096), (300, 50257), (2, 2**20 + 3)])
def test_threads_do_not_race(shape):
    x, w = torch.randn(shape, device="cuda"), torch.randn(shape[1], device="cuda")

    def results(function, x, w):
        x, w = x.detach().requires_grad_(), w.detach().requires_grad_()
        y = function(x, w)
        return y, *torch.autograd.grad(y, (x, w), x.detach().cos())

    for formula in (scaled, lambda x, w: (x * w).cumsum(-1) * x):
        op = of.rowwise(formula)
        first = results(op, x, w)
        assert all(all(map(torch.equal, first, results(op, x, w))) for _ in range(5))
        for got, wanted in zip(first, results(formula, x.double(), w.double()), strict=True):
            assert (got - wanted).abs().max() <= 1e-5 * wanted.abs().max()


@gpu
def test_a_target_out_of_range_is_an_assertion_on_the_device():
    """In a process of its own, since the device serves that one no more."""
    processes.run("""
        import os, pytest
        x, target = torch.zeros(2, 40, device="cuda"), torch.tensor([0, 40], device="cuda")
        with pytest.raises(RuntimeError, match="device-side assert"):
            of.cross_entropy(x, target)
            torch.cuda.synchronize()
        os._exit(0)
    """)
