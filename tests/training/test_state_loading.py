"""`load_state_dict` keeps state whole, or refuses it by name."""

import copy

import pytest
import torch
from torch.testing import assert_close

import opforge as of


@of.elementwise(updates=("p", "momentum_buffer"))
def sgd_(p, grad, momentum_buffer, lr=0.1, momentum=0.9):
    velocity = momentum * momentum_buffer + grad
    return p - lr * velocity, velocity


@of.elementwise(updates=("p", "momentum_buffer"))
def slowing_(p, grad, momentum_buffer, step):
    return p - momentum_buffer / step, momentum_buffer + grad


SGD = of.optim.define(sgd_, "momentum_buffer")
Slowing = of.optim.define(slowing_, "momentum_buffer")
Renamed = of.optim.define(
    of.elementwise(lambda p, g, velocity: (p - g, g), name="renamed", updates=("p", "velocity")),
    "velocity",
)
Plain = of.optim.define(of.elementwise(lambda p, g: p - g, name="plain", updates="p"))


def stepped(optimizer, steps=2):
    (param,) = optimizer.param_groups[0]["params"]
    for _ in range(steps):
        param.grad = param - 3
        optimizer.step()
    return param


@pytest.mark.parametrize("dtype", [torch.float32, torch.complex64], ids=str)
@pytest.mark.parametrize("momentum", [0.5, 0])
def test_a_defined_sgd_goes_on_from_torchs(dtype, momentum):
    theirs = torch.optim.SGD([torch.randn(3, dtype=dtype)], lr=0.2, momentum=momentum)
    ours = SGD([stepped(theirs).clone()], rounding="nearest")
    ours.load_state_dict(copy.deepcopy(theirs.state_dict()))
    assert ours.param_groups[0]["rounding"] == "nearest"
    assert_close(stepped(ours), stepped(theirs))


@pytest.mark.parametrize(
    ("kind", "size", "message"),
    [
        (Renamed, 3, "lacks 'velocity', and has 'momentum_buffer'"),
        (Slowing, 3, "lacks 'step'"),
        (Plain, 3, "has 'momentum_buffer', which the formula would not use"),
        (SGD, 4, r"'momentum_buffer' as float32 of shape \(3,\), where float32 of shape \(4,\)"),
        (of.optim.AdamW, 3, "lacks 'exp_avg', 'exp_avg_sq'"),
    ],
)
def test_state_that_does_not_fit_is_refused_and_changes_nothing(kind, size, message):
    theirs, ours = torch.optim.SGD([torch.ones(3)], lr=7, momentum=0.5), kind([torch.ones(size)])
    stepped(theirs), stepped(ours)
    before = copy.deepcopy(ours.state_dict())
    with pytest.raises(ValueError, match=f"parameter 0 .*{message}"):
        ours.load_state_dict(theirs.state_dict())
    assert ours.state_dict()["param_groups"] == before["param_groups"]
    assert_close(ours.state_dict()["state"], before["state"], rtol=0, atol=0)


def test_state_that_is_set_by_hand_is_not_cleared():
    optimizer = SGD([param := torch.tensor([3.0])])
    optimizer.state[param]["momentum_buffer"] = torch.ones(1)
    assert stepped(optimizer, 1).item() == pytest.approx(2.91)


@pytest.mark.parametrize("kind", [of.optim.AdamW, SGD])
def test_float32_state_stays_so_beside_bfloat16(kind):
    wide = kind([torch.randn(99)])
    narrow = kind([stepped(wide).bfloat16()])
    wide.state_dict()["state"][0]["mine"] = torch.rand(2)
    narrow.load_state_dict(copy.deepcopy(wide.state_dict()))
    assert_close(narrow.state_dict()["state"], wide.state_dict()["state"], rtol=0, atol=0)
    assert_close(stepped(narrow).float(), stepped(wide), rtol=2**-6, atol=2**-6)
    state = narrow.state_dict()["state"][0]
    assert {x.dtype for x in state.values() if torch.is_tensor(x)} == {torch.float32}


@pytest.mark.parametrize("own", ["nearest", "stochastic"])
def test_a_rounding_is_saved_and_else_stays_the_groups(own):
    def loaded(first):
        second = of.optim.AdamW([{"params": [torch.ones(1)], "rounding": own}])
        second.load_state_dict(first.state_dict())
        return second.param_groups[0]["rounding"]

    assert loaded(torch.optim.AdamW([torch.ones(1)])) == own
    assert loaded(of.optim.AdamW([torch.ones(1)], rounding="nearest")) == "nearest"
    assert loaded(of.optim.AdamW([torch.ones(1)])) == "stochastic"
