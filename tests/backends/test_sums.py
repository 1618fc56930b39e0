"""Reductions, and the gradients that are sums."""

import math

import pytest
import torch

import opforge as of
from opforge.backends.selection import use_backend

mse = of.define(of.ReductionSpec("mse", lambda a, b: (a - b) ** 2, reduce="mean"))
windows = of.define(
    of.StridedSpec("windows", lambda x, size: ((x.shape[0] - size + 1, size), (1, 1), 0))
)


@pytest.fixture(params=["cpu", "torch", "triton"])
def backend(request):
    with use_backend(request.param):
        yield


@pytest.fixture
def threads():
    before = torch.get_num_threads()
    yield torch.set_num_threads
    torch.set_num_threads(before)


def test_bias_gradient_in_bfloat16_over_a_million_rows(backend):
    x, bias = (
        torch.zeros(2**20, 3, dtype=torch.bfloat16),
        torch.zeros(3, dtype=torch.bfloat16, requires_grad=True),
    )
    seed = (torch.randn(2**20, 3) + 0.01).bfloat16()
    of.add(x, bias).backward(seed)
    want = seed.double().sum(0)
    assert ((bias.grad.double() - want).abs() <= 2.0 ** (want.abs().log2().floor() - 8)).all()


def test_a_broadcast_gradient_has_no_full_size_temporary():
    x, scale = torch.randn(512, 512), torch.randn(512, requires_grad=True)
    y = of.mul(x, scale)
    with torch.profiler.profile(profile_memory=True) as profile:
        y.backward(x)
    assert 0 < max(event.cpu_memory_usage for event in profile.events()) < x.nbytes / 16


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64, torch.complex128])
def test_bits_do_not_depend_on_the_thread_count(dtype, threads):
    x = torch.randn(700, 900, dtype=dtype) * torch.logspace(-12, 12, 900)
    line = x[:40].flatten().requires_grad_()
    seed = torch.randn(len(line) - 8, 9, dtype=dtype)

    def sums():
        overlap = torch.autograd.grad(windows(line, 9), line, seed)[0]
        return [of.sum(x), of.sum(x, 0), of.mean(x, 1), of.sum(x.view(-1, 3), 0), overlap]

    threads(1)
    wanted = sums()
    for count in (2, 3, 7):
        threads(count)
        torch.testing.assert_close(sums(), wanted, rtol=0, atol=0)


def test_float64_keeps_what_plain_addition_loses():
    x = torch.randn(100_003, dtype=torch.float64) * torch.logspace(0, 10, 100_003)
    assert abs(of.sum(x).item() - math.fsum(x.tolist())) <= 2 * math.ulp(x.abs().max().item())
    assert of.sum(torch.tensor([1e16, 1.0, -1e16], dtype=torch.float64)).item() == 1


def test_special_values(backend):
    for dtype in (torch.float32, torch.float64):
        x = torch.ones(3, 200, dtype=dtype)
        x[0, 7], x[1, 9], x[2, 3], x[2, 150] = math.inf, math.nan, math.inf, -math.inf
        want = torch.tensor([math.inf, math.nan, math.nan], dtype=dtype)
        torch.testing.assert_close(of.sum(x, 1), want, equal_nan=True)
    assert of.mean(torch.full((4,), 3e38)).item() == torch.tensor(3e38).item()
    assert of.sum(torch.ones(0, 2), 0).tolist() == [0, 0]
    assert of.mean(torch.ones(0)).isnan()


def test_whole_numbers(backend):
    x = torch.full((300,), 127, dtype=torch.int8)
    torch.testing.assert_close(of.sum(x), torch.tensor(38100))
    torch.testing.assert_close(of.sum(x > 0), torch.tensor(300))
    torch.testing.assert_close(of.mean(x), torch.tensor(127.0))


@pytest.mark.parametrize("options", [{}, {"dim": 0}, {"dim": (-1, 0), "keepdim": True}])
def test_a_fused_reduction_to_any_order(options):
    a, b = (torch.randn(s, dtype=torch.float64, requires_grad=True) for s in ((3, 4), (4,)))
    torch.testing.assert_close(mse(a, b, **options), ((a - b) ** 2).mean(**options))
    assert torch.autograd.gradcheck(
        lambda a, b: mse(a, b, **options), (a, b), check_forward_ad=True
    )
    assert torch.autograd.gradgradcheck(lambda a, b: mse(a, b, **options), (a, b))


def test_bad_dimensions():
    x = torch.ones(2, 3)
    for dim, error in [(2, ValueError), ((0, -2), ValueError), (1.0, TypeError), ("a", TypeError)]:
        with pytest.raises(error, match="sum: dim"):
            of.sum(x, dim)
    with pytest.raises(TypeError, match="twice"):
        of.sum(x, 0, dim=0)


def test_add_n_of_any_length_rounds_once():
    terms = [torch.ones(5, dtype=torch.bfloat16, requires_grad=True) for _ in range(1100)]
    total = of.add_n(terms)
    assert torch.equal(total, torch.full((5,), 1100, dtype=torch.bfloat16))
    total.sum().backward()
    assert all(term.grad.tolist() == [1] * 5 for term in terms)
    assert of.add_n([torch.tensor([1]), torch.tensor(0.5)]).tolist() == [1.5]
    with pytest.raises(ValueError, match="empty"):
        of.add_n([])


def test_backward_saves_only_the_inputs_that_it_reads():
    a, b = torch.randn(2, 64).unbind()
    a.requires_grad_(), b.requires_grad_()
    for op, wanted in [(of.swiglu, [a, b]), (of.add, [])]:
        saved = []
        with torch.autograd.graph.saved_tensors_hooks(saved.append, lambda _: None):
            op(a, b)
        assert list(map(id, saved)) == list(map(id, wanted))


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64, torch.int64])
def test_short_rows_lose_no_term(dtype):
    large = 2**25 if dtype is torch.float32 else 2**60
    for length in (3, 31, 32, 33, 64, 100):
        x = torch.randint(-9, 9, (length, length))
        x.diagonal().fill_(large)
        x[torch.arange(length), torch.arange(length) - 2] = -large
        assert of.sum(x.to(dtype), 1).tolist() == x.sum(1).tolist()


def test_half_types_do_not_overflow_on_the_way():
    x = torch.full((4096,), 3e38, dtype=torch.bfloat16)
    assert of.mean(x) == x[0]
    assert of.sum(torch.cat([x, -x])) == 0


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16, torch.float32, torch.float64])
def test_rows_of_every_length_are_added_whole(dtype):
    for length in (*range(1, 70), 255, 256, 257, 1000):
        x = torch.randint(-9, 10, (37, length + 1)).to(dtype)
        for rows in (x, x[:, 1:]):
            assert torch.equal(of.sum(rows, 1), rows.double().sum(1).to(dtype))
            assert torch.equal(of.mean(rows, 0), rows.double().mean(0).to(dtype))
            assert torch.equal(of.sum(rows), rows.double().sum().to(dtype))
