"""The built-ins along a row: torch's arguments, and the inputs that libraries get wrong."""

import math

import pytest
import torch
import torch.nn.functional as F
from row_helpers import BACKENDS, agrees, tensors

import opforge as of
from opforge.backends.selection import use_backend

INF, NAN = math.inf, math.nan
TARGET = torch.tensor([3, -100, 0, 39, 7])


@pytest.fixture(params=BACKENDS)
def backend(request):
    with use_backend(request.param):
        yield


def close(got, wanted, rtol=3e-7):
    wanted = torch.as_tensor(wanted, dtype=torch.float64)
    torch.testing.assert_close(got.double(), wanted, rtol=rtol, atol=0, equal_nan=True)


CALLS = {
    "softmax": (lambda m, x: m.softmax(x, 1), [(3, 40, 5)]),
    "log_softmax": (lambda m, x: m.log_softmax(x, dim=-1), [(3, 40)]),
    "logsumexp": (lambda m, x: m.logsumexp(x, (0, 2), keepdim=True), [(3, 4, 15)]),
    "amax": (lambda m, x: m.amax((x * 2).round(), 0), [(40, 6)]),
    "amin": (lambda m, x: m.amin(x), [(4, 6)]),
    "argmax": (lambda m, x: m.argmax(x), [(9, 6)]),
    "argmin": (lambda m, x: m.argmin(x, 1, True), [(9, 60)]),
    "var": (lambda m, x: m.var(x, 0, correction=0), [(50, 6)]),
    "std": (lambda m, x: m.std(x, -1, True, True), [(5, 60)]),
    "cumsum": (lambda m, x: m.cumsum(x, 1), [(2, 70, 3)]),
    "normalize": (lambda m, x: m.normalize(x, 3.0), [(4, 40)]),
    "rms_norm": (lambda m, x, w: m.rms_norm(x, (5, 9), w, 0.01), [(4, 5, 9), (5, 9)]),
    "layer_norm": (lambda m, x, w, b: m.layer_norm(x, [45], w, b), [(4, 45), (45,), (45,)]),
    "group_norm": (lambda m, x, w, b: m.group_norm(x, 2, w, b), [(3, 6, 4, 5), (6,), (6,)]),
    "cross_entropy": (lambda m, x: m.cross_entropy(x, TARGET), [(5, 40)]),
    "cross_entropy weighted": (
        lambda m, x: m.cross_entropy(
            x, TARGET, torch.arange(40.0).to(x.dtype), label_smoothing=0.1
        ),
        [(5, 40)],
    ),
    "cross_entropy of probabilities": (
        lambda m, x, p: m.cross_entropy(x, p.abs(), reduction="none", label_smoothing=0.1),
        [(2, 7, 3), (2, 7, 3)],
    ),
}


@pytest.mark.parametrize("name", CALLS)
def test_each_is_torchs_function(name, backend):
    call, shapes = CALLS[name]
    peer = F if hasattr(F, name.split()[0]) else torch
    agrees(lambda *xs: call(of, *xs), lambda *xs: call(peer, *xs), tensors(*shapes))


def scanned(a, b, reverse):
    states, state = {}, 0
    for t in reversed(range(b.shape[-1])) if reverse else range(b.shape[-1]):
        state = states[t] = a[..., t] * state + b[..., t]
    return torch.stack([states[t] for t in sorted(states)], -1)


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("length", [7, 53])
def test_scan_is_the_recurrence(length, reverse, backend):
    a, b = tensors((length,), (19, length))
    ours, plain = (lambda a, b, f=f: f(a, b, reverse=reverse) for f in (of.scan, scanned))
    agrees(ours, plain, [a.tanh(), b], order=2)


def test_scan_survives_products_that_overflow(backend):
    b = torch.zeros(40)
    b[-2] = 1
    close(of.scan(torch.full((40,), 1e30), b), [0] * 38 + [1, 1e30])


@pytest.mark.parametrize("interleaved", [False, True])
def test_rope_turns_pairs(interleaved, backend):
    def plain(x, cos, sin):
        a, b = (x[..., ::2], x[..., 1::2]) if interleaved else x.chunk(2, -1)
        return x * cos + torch.stack((-b, a), -1 if interleaved else -2).flatten(-2) * sin

    inputs = tensors((2, 5, 3, 80), (5, 1, 80), (5, 1, 80))
    agrees(lambda *xs: of.rope(*xs, interleaved), plain, inputs)


def test_rope_does_not_round_its_tables(backend):
    x, cos, sin = tensors((4, 64), (64,), (64,))
    x = x.bfloat16()
    assert torch.equal(of.rope(x, cos, sin), of.rope(x.float(), cos, sin).bfloat16())


def test_add_rms_norm_normalises_the_rounded_sum(backend):
    x, residual, w = tensors((5, 70), (5, 70), (70,), dtype=torch.bfloat16)
    y, total = of.add_rms_norm(x, residual, w)
    assert torch.equal(total, x + residual)
    assert torch.equal(y, of.rms_norm(total, (70,), w))


def test_softcap_and_z_loss(backend):
    def plain(x):
        x = 2 * torch.tanh(x / 2)
        losses = F.cross_entropy(x, TARGET, reduction="none") + 0.5 * x.logsumexp(-1) ** 2
        return losses[TARGET >= 0].mean()

    ours = lambda x: of.cross_entropy(x, TARGET, softcap=2.0, z_loss=0.5)  # noqa: E731
    agrees(ours, plain, tensors((5, 40)))


def test_a_leading_masked_run(backend):
    x = torch.cat([torch.full((70_000,), -INF), torch.zeros(2)])
    close(of.softmax(x, -1), [0] * 70_000 + [0.5, 0.5], rtol=0)


def test_the_largest_logit_keeps_its_digits(backend):
    close(of.log_softmax(torch.tensor([0.0, 25, 0]), -1)[1], -2.77758877e-11)


def test_statistics_count_no_padding(backend):
    x = torch.tensor([1.0, 2, 6])
    close(of.layer_norm(x, (3,), eps=0), [-0.9258201, -0.4629100, 1.3887301])


@pytest.mark.parametrize(
    "dtype, power", [(torch.float16, 10), (torch.bfloat16, 70), (torch.bfloat16, -100)]
)
def test_squares_that_leave_the_range(dtype, power, backend):
    x = (torch.tensor([1.0, -7, 1, 7]) * 2.0**power).to(dtype)
    wanted = torch.tensor([0.2, -1.4, 0.2, 1.4]).to(dtype)
    assert torch.equal(of.rms_norm(x, (4,), eps=0.0), wanted)
    assert torch.equal(of.normalize(x, dim=0, eps=0.0), wanted / 2)


def test_a_large_mean_does_no_harm(backend):
    x = torch.full((2, 1000), 2.0**24)
    x[0, 0] += 2
    x[1] = 3e38
    close(of.var(x, -1), [0.004, 0])
    close(of.layer_norm(x, (1000,)), F.layer_norm(x.double() - x[:, 1:2], (1000,)), rtol=1e-6)
    close(of.std(torch.tensor([3e38, -3e38]), correction=0), 3e38)


def test_nan_and_ties(backend):
    assert of.argmax(torch.tensor([3, NAN, 9, NAN])) == 1
    assert of.argmin(torch.tensor([3, 0, -NAN, NAN])) == 2
    assert of.argmax(torch.full((67,), 2.0)) == 0
    assert of.argmax(torch.tensor([-0.0, 0.0])) == 0
    assert of.amax(torch.tensor([1, NAN, 2])).isnan()
    assert of.amin(torch.tensor([0.0, -0.0])).signbit()


def test_smoothing_with_an_ignored_row(backend):
    x, target = torch.tensor([[40.0, -40, 7], [0, 1, 3]]), torch.tensor([-100, 2])
    close(of.cross_entropy(x, target, label_smoothing=0.25), 0.586512686)
    x[0] = torch.tensor([NAN, INF, -INF])
    loss = of.cross_entropy(x.requires_grad_(), target, label_smoothing=0.25)
    close(loss, 0.586512686)
    assert torch.autograd.grad(loss, x)[0][0].tolist() == [0, 0, 0]


def test_a_row_of_minus_infinity(backend):
    x = torch.tensor([[-INF, -INF], [INF, 0], [NAN, -INF], [1e38, 1e38]], requires_grad=True)
    y = of.logsumexp(x, -1)
    close(y, [-INF, INF, NAN, 1e38])
    (grad,) = torch.autograd.grad(y, x, torch.tensor([0.0, 0, 0, 1]))
    assert grad[::3].tolist() == [[0, 0], [0.5, 0.5]]


def test_a_sum_of_nothing_is_a_positive_zero(backend):
    """The sign of a zero decides the angle of its complex logarithm."""
    for length in (0, 3):
        x = torch.full((2, length), complex(-INF, -2))
        assert of.logsumexp(x, -1).tolist() == [complex(-INF, 0)] * 2
    for order in (0, 1, 2, 3):
        norm = of.rowwise(lambda x, order=order: x.norm(order, dim=-1), static=("order",))
        assert str(norm(torch.empty(2, 0)).tolist()) == "[0.0, 0.0]"


def test_a_masked_class(backend):
    divergence = of.rowwise(lambda p, q: (torch.xlogy(p, p) - torch.xlogy(p, q)).sum(-1))
    close(divergence(torch.tensor([0.5, 0.5, 0]), torch.tensor([0.25, 0.75, 0])), 0.143841036)


def test_long_running_sums_round_once(backend):
    counts = of.cumsum(torch.ones(3000, dtype=torch.bfloat16), 0)
    assert torch.equal(counts, torch.arange(1, 3001.0).bfloat16())
    assert counts[-1] == 3008


def test_a_block_of_zeros_quantises_to_zeros(backend):
    @of.rowwise
    def quantised(x):
        scale = x.abs().amax(-1, keepdim=True) / 127
        levels = torch.where(scale > 0, x / scale, 0)
        return levels.round().to(torch.int8), scale, levels

    x = torch.zeros(4, requires_grad=True)
    codes, scale, levels = quantised(x)
    assert (codes.tolist(), scale.tolist()) == ([0] * 4, [0])
    assert torch.autograd.grad(scale + levels.sum(), x)[0].tolist() == [0] * 4


def test_a_target_out_of_range_is_an_index_error(backend):
    for bad in (40, -1, 2**32 + 1):
        with pytest.raises(IndexError, match=r"`target` of cross_entropy.*`ignore_index`"):
            of.cross_entropy(torch.zeros(2, 40), torch.tensor([0, bad]))


def test_a_weights_gradient_rounds_once():
    x, b = torch.zeros(2**18, 3), torch.zeros(3, requires_grad=True)
    of.layer_norm(x, (3,), None, b).backward(torch.full_like(x, 0.1))
    assert b.grad.tolist() == [26214.400390625] * 3


def test_autocast_gives_torchs_dtypes():
    x = torch.randn(5, 40).bfloat16()
    with torch.autocast("cpu"):
        assert of.cross_entropy(x, TARGET).dtype is F.cross_entropy(x, TARGET).dtype
        assert of.softmax(x, -1).dtype is x.softmax(-1).dtype
        assert of.layer_norm(x, (40,)).dtype is F.layer_norm(x, (40,)).dtype


def test_sum_and_mean_take_a_dtype():
    x = torch.full((3000,), 1.0, dtype=torch.bfloat16)
    assert (of.sum(x, 0, dtype=torch.float32).item(), of.sum(x, dtype=torch.int16).dtype) == (
        3000,
        torch.int16,
    )
    assert of.mean(torch.arange(4), dtype=torch.float64).item() == 1.5


@pytest.mark.parametrize("size", [2.0**-75, 2.0**70])
def test_a_variances_gradient_stays_in_range(size):
    x = (torch.tensor([1.0, 2, 6]) * size).requires_grad_()
    close(torch.autograd.grad(of.var(x), x)[0], [-2 * size, -size, 3 * size])


def test_a_channels_gradient_rounds_once():
    x, b = torch.zeros(3, 1, 2).bfloat16(), torch.zeros(1).bfloat16().requires_grad_()
    seed = torch.tensor([[[256.0, -256]], [[1, 0]], [[0, 0]]]).bfloat16()
    with use_backend("torch"):
        assert torch.autograd.grad(of.group_norm(x, 1, None, b), b, seed)[0].item() == 1


def test_no_classes_give_no_loss():
    with use_backend("torch"):
        assert of.cross_entropy(torch.zeros(2, 0), torch.zeros(2, 0), reduction="sum") == 0
