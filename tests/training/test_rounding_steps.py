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


def test_an_infinite_parameter_stays_so():
    optimizer = of.optim.AdamW([torch.full((2,), torch.inf).bfloat16()], rounding="compensated")
    assert trained(optimizer, 2)[0].isinf().all()


def test_an_unknown_rounding_is_refused():
    with pytest.raises(ValueError, match="rounding must be one of"):
        of.optim.AdamW(ones(1), rounding="up")
    with pytest.raises(ValueError, match="rounding must be one of"):
        of.optim.AdamW([{"params": ones(1), "rounding": "up"}])
