"""On the CPU a norm visits a usual row twice, and takes more care only where a row needs it."""

import pytest
import torch
import torch.nn.functional as F

import opforge as of
from opforge.backends.cpu import plan_rows
from opforge.backends.selection import use_backend

NORMS = {
    "layer_norm": lambda m, x, w: m.layer_norm(x, w.shape, w, w, 1e-30),
    "rms_norm": lambda m, x, w: m.rms_norm(x, w.shape, w, 1e-30),
}


def results(function, x, w, seed):
    x = x.clone().requires_grad_()
    y = function(x, w)
    return y.detach(), torch.autograd.grad(y, x, seed)[0]


def mixed_rows(length):
    """Means and sizes on both sides of each bound at which a row takes another way."""
    means = torch.tensor([0, 0.5, 0.6, 3, 250, 260, 1e4, 3e6])[:, None, None]
    sizes = torch.tensor([1, 2e-4, 3e-4, 4e3, 5e3, 1e-12, 1e25])[:, None]
    noise = F.layer_norm(torch.randn(8, 7, length), (length,))
    return ((noise + means) * sizes).flatten(0, 1)


@pytest.mark.parametrize("length", [9, 300, 40_000])
@pytest.mark.parametrize("name", NORMS)
def test_each_way_is_accurate_and_a_row_s_own(name, length):
    torch.manual_seed(0)
    x, w, seed = mixed_rows(length), torch.ones(length), torch.randn(56, length)
    found = results(lambda *given: NORMS[name](of, *given), x, w, seed)
    wanted = results(lambda *given: NORMS[name](F, *given), x.double(), w.double(), seed.double())
    for y, true in zip(found, wanted, strict=True):
        assert ((y - true).abs().amax(1) < 6e-7 * true.abs().amax(1)).all()
    for k in range(0, len(x), 3):
        alone = results(lambda *given: NORMS[name](of, *given), x[k], w, seed[k])
        assert all(torch.equal(y[k], own) for y, own in zip(found, alone, strict=True))


def test_two_norms_in_one_formula_each_take_their_own_way():
    def formula(x, w):
        return F.layer_norm(F.rms_norm(x, w.shape, eps=1e-30).exp() * w, w.shape).softmax(-1)

    x, w, seed = mixed_rows(40)[:28], torch.rand(40) + 1, torch.randn(28, 40)
    for scale in (1, 1e20):
        found = results(of.rowwise(formula), x, w * scale, seed)
        wanted = results(formula, x.double(), w.double() * scale, seed.double())
        for y, true in zip(found, wanted, strict=True):
            assert ((y - true).abs().amax(1) < 1e-4 * true.abs().amax(1)).all()


@pytest.mark.parametrize("name", NORMS)
def test_a_usual_row_is_visited_twice_each_way(monkeypatch, name):
    planned, plan = [], plan_rows._RowPlanner.plan
    monkeypatch.setattr(plan_rows._RowPlanner, "plan", lambda p: planned.append(p) or plan(p))
    x = torch.randn(3, 77)
    with use_backend("cpu"):
        results(lambda *given: NORMS[name](of, *given), x, x[0], x)
    assert [len(planner.sweeps) for planner in planned] == [2, 2]


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16], ids=str)
def test_threads_that_share_long_rows_add_a_weight_s_gradient_up_alike(dtype):
    x, seed = torch.randn(2, 21, 70_001).to(dtype)
    x[::4] += 3
    w = torch.randn(70_001).to(dtype)

    def gradient(module, x, w, seed):
        w = w.clone().requires_grad_()
        return torch.autograd.grad(module.layer_norm(x, w.shape, w), w, seed)[0]

    found, threads = gradient(of, x, w, seed), torch.get_num_threads()
    wanted = gradient(F, x.double(), w.double(), seed.double())
    torch.testing.assert_close(found, wanted.to(dtype))
    torch.set_num_threads(3)
    try:
        assert torch.equal(gradient(of, x, w, seed), found)
    finally:
        torch.set_num_threads(threads)
