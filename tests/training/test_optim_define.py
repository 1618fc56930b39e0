"""Optimisers made from a formula."""

import copy
import inspect
import pickle

import pytest
import torch
from torch.testing import assert_close

import opforge as of


@of.elementwise(updates=("velocity", "p"))
def heavy_ball_(p, grad, velocity, lr=0.1, momentum=0.9):
    velocity = momentum * velocity + grad
    return velocity, p - lr * velocity


@of.rowwise(updates=("p", "codes", "scale"))
def coded_(p, grad, codes, scale, step, lr=0.1):
    velocity = 0.5 * codes * scale + grad.float()
    scale = velocity.abs().amax(-1, keepdim=True) / 127
    codes = torch.where(scale == 0, 0, velocity / scale).round().to(torch.int8)
    return p - lr / step * velocity, codes, scale


HeavyBall = of.optim.define(heavy_ball_, state=("velocity",))
Coded = of.optim.define(coded_, state=("codes", "scale"), block=8)


def parameters(dtype=torch.float32):
    torch.manual_seed(0)
    return [
        torch.nn.Parameter(x.to(dtype))
        for x in (torch.randn(3, 7).T, torch.randn(16), torch.randn(()))
    ]


def trained(optimizer, steps=3, after=lambda: None):
    params = [param for group in optimizer.param_groups for param in group["params"]]
    for _ in range(steps):
        optimizer.zero_grad()
        sum((param - 1).abs().square().sum() for param in params).backward()
        optimizer.step()
        after()
    return params


@pytest.mark.parametrize("dtype", [torch.float32, torch.complex64], ids=str)
def test_groups_and_schedulers_as_with_torchs_sgd(dtype):
    results = []
    for kind in (HeavyBall, torch.optim.SGD):
        first, *rest = parameters(dtype)
        optimizer = kind([{"params": [first], "maximize": True}], 0.05, momentum=0.5)
        optimizer.add_param_group({"params": rest, "lr": torch.tensor(0.2)})
        scheduler = torch.optim.lr_scheduler.OneCycleLR(optimizer, [0.1, 0.2], total_steps=9)
        results.append(trained(optimizer, 5, scheduler.step))
    assert_close(*results)


def test_the_class_has_the_formulas_arguments():
    assert HeavyBall.__name__ == "HeavyBall" and issubclass(HeavyBall, torch.optim.Optimizer)
    assert str(inspect.signature(HeavyBall)).startswith("(params, lr=0.1, momentum=0.9, *")
    with pytest.raises(TypeError, match="unexpected keyword argument 'beta'"):
        HeavyBall(parameters(), beta=1)


def test_a_row_op_meets_blocks_and_its_state_has_the_formulas_form():
    optimizer = Coded(parameters())
    for found, start in zip(trained(optimizer), parameters(), strict=True):
        wanted = []
        for p in start.detach().flatten().split(8):
            codes = scale = torch.zeros(1)
            for step in (1, 2, 3):
                p, codes, scale = coded_.spec.formula(p, 2 * (p - 1), codes, scale, step)
            wanted.append(p)
        assert_close(found.flatten(), torch.cat(wanted))
        codes, scale = (optimizer.state[found][name] for name in ("codes", "scale"))
        assert (codes.dtype, codes.shape) == (torch.int8, (len(wanted), 8))
        assert (scale.dtype, scale.shape) == (torch.float32, (len(wanted), 1))


@pytest.mark.parametrize(
    ("kind", "dtype", "rounding"),
    [
        (HeavyBall, torch.float16, "nearest"),
        (Coded, torch.bfloat16, "compensated"),
        (Coded, torch.bfloat16, "stochastic"),
    ],
)
def test_state_dicts_and_pickles_keep_every_bit(kind, dtype, rounding):
    first = kind(parameters(dtype), rounding=rounding)
    loaded = kind(copy.deepcopy(trained(first)))
    loaded.load_state_dict(copy.deepcopy(first.state_dict()))
    others = [loaded, copy.deepcopy(first), pickle.loads(pickle.dumps(first))]
    wanted = trained(first), first.state_dict()["state"]
    assert all(getattr(x, "dtype", 0) is not torch.float16 for x in wanted[1][0].values())
    for other in others:
        assert_close((trained(other), other.state_dict()["state"]), wanted, rtol=0, atol=0)


def test_a_grad_scaler_skips_a_step_that_overflowed():
    param = torch.nn.Parameter(torch.ones(2))
    optimizer, scaler = HeavyBall([param]), torch.amp.GradScaler("cpu")
    for factor in (torch.inf, 2.0):
        optimizer.zero_grad()
        scaler.scale(param.sum() * factor).backward()
        scaler.step(optimizer)
        scaler.update()
    assert_close(param.detach(), torch.full((2,), 0.8))


def test_a_cuda_graph_may_not_make_the_state(monkeypatch):
    optimizer = HeavyBall(parameters(), capturable=True)
    monkeypatch.setattr(torch.cuda, "is_initialized", lambda: True)
    monkeypatch.setattr(torch.cuda, "is_current_stream_capturing", lambda: True)
    with pytest.raises(RuntimeError, match="take one step before"):
        trained(optimizer)


@pytest.mark.parametrize(
    ("op", "options", "message"),
    [
        (heavy_ball_.spec.formula, {}, "made with elementwise"),
        (of.mul, {}, "write the parameter"),
        (heavy_ball_, {}, r"updates: \('velocity',\)"),
        (heavy_ball_, {"state": ("velocity", "lr")}, "must name what"),
        (heavy_ball_, {"state": "velocity", "block": 8}, "rowwise op"),
        (coded_, {"state": ("codes", "scale"), "block": 0}, "cannot be 0"),
    ],
)
def test_what_cannot_be_an_optimiser(op, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        of.optim.define(op, **options)
