"""Steps too small for bfloat16, under each rounding."""

import copy

import pytest
import torch
from torch.testing import assert_close

import opforge as of
from opforge.backends import selection

ROUNDINGS = ["stochastic", "compensated"]


def ones(*shapes, dtype=torch.bfloat16):
    return [torch.ones(shape, dtype=dtype) for shape in shapes]


def trained(optimizer, steps, grad=1.0):
    params = optimizer.param_groups[0]["params"]
    for _ in range(steps):
        for param in params:
            param.grad = torch.full_like(param, grad)
        optimizer.step()
    return params


@pytest.mark.parametrize("rounding", ["nearest", *ROUNDINGS])
def test_the_parameter_and_its_state_follow_float32(rounding):
    ours = of.optim.AdamW(ones(4096), lr=2e-4, rounding=rounding)
    theirs = torch.optim.AdamW(ones(1, dtype=torch.float32), lr=2e-4)
    means = []
    for optimizer in (ours, theirs):
        (param,) = trained(optimizer, 500)
        means.append([x.float().mean() for x in (param, optimizer.state[param]["exp_avg_sq"])])
    if rounding == "nearest":  # both stall
        assert means[0] == [1, 0.25]
    else:
        assert_close(*means, rtol=2**-8, atol=0)
    assert {
        x.itemsize for x in ours.state_dict()["state"][0].values() if getattr(x, "ndim", 0)
    } == {2}


@pytest.mark.parametrize("rounding", ROUNDINGS)
def test_a_resumed_run_has_the_same_bits_whatever_torchs_seed(rounding):
    def fresh(params):
        return of.optim.AdamW(params, rounding=rounding)

    first = fresh([*ones(100, 7), *ones(9, dtype=torch.float16), *ones(3, dtype=torch.float32)])
    second = fresh([x.clone() for x in trained(first, 3)])
    second.load_state_dict(copy.deepcopy(first.state_dict()))
    before, wanted = torch.get_rng_state(), trained(first, 3)
    assert torch.equal(before, torch.get_rng_state())
    torch.manual_seed(5)
    assert_close(trained(second, 3), wanted, rtol=0, atol=0)
    assert_close(second.state_dict()["state"], first.state_dict()["state"], rtol=0, atol=0)


def test_no_two_elements_tensors_or_steps_share_their_draws():
    descent = of.elementwise(lambda p, grad: p - grad, name="descent", updates="p")
    optimizer = of.optim.define(descent)(ones(8192, 8192), rounding="stochastic")
    moved = []
    for _ in range(2):
        for param in trained(optimizer, 1, grad=2**-9):  # half way to the next below 1
            moved += (param != 1).float().split(2048)
            param.fill_(1)
    moved = torch.stack(moved)
    assert (moved.mean(1) - 0.5).abs().max() < 0.05
    assert (torch.corrcoef(moved) - torch.eye(16)).abs().max() < 0.1


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16], ids=str)
def test_the_draws_of_a_step_have_no_pattern(dtype):
    def both(p, grad, mean):
        return p - grad, 1 - grad + 0 * mean

    kind = of.optim.define(of.elementwise(both, updates=("p", "mean")), "mean")
    optimizer, count, drawn = kind(ones(1 << 16, dtype=dtype)), 1 << 16, []
    for chance in (1 / 2, 1 / 2, 1 / 16):
        (param,) = trained(optimizer, 1, grad=chance * torch.finfo(dtype).eps / 2)
        for x in (param, optimizer.state[param]["mean"])[: 1 + (dtype is torch.bfloat16)]:
            drawn.append(((x != 1).double() - chance) / (chance * (1 - chance)) ** 0.5)
        param.fill_(1)
    spectra = torch.fft.rfft(torch.stack(drawn))
    # In standard deviations: the mean, and the correlation of any two at any distance.
    assert (spectra[:, 0].abs() / count**0.5).max() < 4
    assert (spectra.abs() / count**0.5).max() < 5
    found = torch.fft.irfft(spectra[:, None] * spectra.conj()) / count**0.5
    same_step = torch.arange(len(drawn)) // (len(drawn) // 3)
    found[..., 0][same_step[:, None] == same_step] = 0
    assert found.abs().max() < 6.5


def test_an_elements_roundings_in_one_step_are_independent():
    def both(p, grad, mean):
        return p - grad, 1 - grad + 0 * mean

    optimizer = of.optim.define(of.elementwise(both, updates=("p", "mean")), "mean")(ones(1))
    seen = []
    for _ in range(800):
        (param,) = trained(optimizer, 1, grad=2**-9)
        seen.append(2 * (param.item() == 1) + (optimizer.state[param]["mean"].item() == 1))
        param.fill_(1)
    assert (torch.tensor(seen).bincount() - 200).abs().max() < 50


@of.rowwise(updates=("p", "size"))
def by_rows_(p, grad, size, lr=1e-3):
    size = 0.5 * size.mean(-1, keepdim=True) + 0.5 * grad.abs().amax(-1, keepdim=True)
    return p - lr * grad.sign(), size


@pytest.mark.parametrize("way", ["AdamW", "differentiable", "compiled", "by rows"])
def test_a_weight_of_one_moves_by_default(way):
    params, steps = ones((64, 64)), 20
    if way == "by rows":
        optimizer = of.optim.define(by_rows_, "size")(params)
    else:
        optimizer = of.optim.AdamW(params, weight_decay=0, differentiable=way == "differentiable")
    if way == "compiled":
        optimizer.step = torch.compile(optimizer.step, backend="aot_eager", fullgraph=True)
    (param,) = trained(optimizer, steps)
    assert param.float().mean().item() == pytest.approx(1 - steps * 1e-3, abs=1e-3)


def test_a_differentiable_step_passes_a_gradient_through_its_rounding():
    start = torch.ones(8, dtype=torch.bfloat16, requires_grad=True)
    optimizer = of.optim.AdamW([start.clone()], lr=0.5, weight_decay=1, differentiable=True)
    (param,) = optimizer.param_groups[0]["params"]
    param.grad = torch.ones_like(param)
    optimizer.step()
    assert torch.autograd.grad(param.sum(), start)[0].tolist() == [0.5] * 8


@pytest.mark.parametrize("backend", ["triton", "torch"])
@pytest.mark.parametrize("rounding", ROUNDINGS)
def test_every_back_end_gives_the_same_bits(backend, rounding):
    def run():
        return trained(of.optim.AdamW([*ones(4500), ones((5, 7))[0].T], rounding=rounding), 2)

    if backend == "triton":
        pytest.importorskip("triton")
    wanted = run()
    with selection.use_backend(backend):
        assert_close(run(), wanted, rtol=0, atol=0)


@pytest.mark.parametrize("rounding", ROUNDINGS)
def test_a_parameter_that_is_not_finite_stays_so(rounding):
    start = torch.tensor([0x7F80, -0x80, 0x7FFF, -1, 0x7FC0] * 9, dtype=torch.int16)
    optimizer = of.optim.AdamW([start.clone().view(torch.bfloat16)], rounding=rounding)
    assert_close(trained(optimizer, 2)[0], start.view(torch.bfloat16), equal_nan=True)


def test_an_unknown_rounding_is_refused():
    with pytest.raises(ValueError, match="rounding must be one of"):
        of.optim.AdamW(ones(1), rounding="up")
    with pytest.raises(ValueError, match="rounding must be one of"):
        of.optim.AdamW([{"params": ones(1), "rounding": "up"}])
