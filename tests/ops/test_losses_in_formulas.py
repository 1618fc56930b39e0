"""Torch's pointwise losses inside a formula, against torch itself."""

import math

import pytest
import torch
import torch.nn.functional as F
from row_helpers import agrees

import opforge as of

NONE = {"reduction": "none"}

# x is any number, and p, q and w lie between 0 and 1.
LOSSES = {
    "mse": lambda x, p, q, w: F.mse_loss(x, p, weight=w, **NONE),
    "l1": lambda x, p, q, w: F.l1_loss(x, p, weight=w, **NONE),
    "smooth_l1": lambda x, p, q, w: (
        F.smooth_l1_loss(x, p, beta=0.5, **NONE) + F.smooth_l1_loss(x, q, beta=0.0, **NONE)
    ),
    "huber": lambda x, p, q, w: F.huber_loss(x, p, delta=0.75, weight=w, **NONE),
    "binary": lambda x, p, q, w: F.binary_cross_entropy(p, q, w.detach(), **NONE),
    "logits": lambda x, p, q, w: F.binary_cross_entropy_with_logits(
        x, p, w.detach(), pos_weight=q.detach(), **NONE
    ),
    "kl": lambda x, p, q, w: F.kl_div(x, p, **NONE) + F.kl_div(q, x, log_target=True, **NONE),
    "poisson": lambda x, p, q, w: (
        F.poisson_nll_loss(x, 4 * p, full=True, **NONE)
        + F.poisson_nll_loss(q, w, log_input=False, eps=0.125, **NONE)
    ),
    "gaussian": lambda x, p, q, w: (
        F.gaussian_nll_loss(x, p, q, full=True, eps=0.25, **NONE)
        + F.gaussian_nll_loss(x, w, 2.0, **NONE)
    ),
}


def inputs(*shape):
    x = torch.randn(shape, dtype=torch.float64)
    return [x, *(torch.rand_like(x) * 0.9 + 0.05 for _ in range(3))]


@pytest.mark.parametrize("name", LOSSES)
def test_values_and_two_derivatives(name):
    loss = LOSSES[name]
    op, is_binary = of.elementwise(loss, name=name), name == "binary"
    agrees(op, loss, inputs(67), 1 if is_binary else 2, 1e-12)
    if is_binary:  # torch's second derivative adds 1e-12 to the probability
        plain = lambda x, p, q, w: -(q * p.log() + (1 - q) * (-p).log1p()) * w.detach()  # noqa: E731
        agrees(op, plain, inputs(67), 2, 1e-12)


def test_in_a_row_formula_and_a_reduction():
    def rows(x, p, q, w):
        spread = F.gaussian_nll_loss(x, p, q.mean(-1), **NONE)  # one variance a row
        return (spread + LOSSES["logits"](x, p, q, w) + LOSSES["binary"](x, p, q, w)).sum(-1)

    agrees(of.rowwise(rows), rows, inputs(5, 5), 1, 1e-12)
    mean = of.reduction(lambda x, y: torch.nn.HuberLoss(**NONE)(x, y), name="mean", reduce="mean")
    agrees(mean, F.huber_loss, inputs(67)[:2], 1, 1e-12)


def test_probabilities_at_their_ends():
    def loss(p, target):
        return F.binary_cross_entropy(p, target, **NONE)

    p, target = torch.tensor([[0.0, 0, 1, 1], [0, 1, 0, 1]])
    found = []
    for function in (of.elementwise(loss), loss):
        y = function(p.requires_grad_(), target)
        found.append((y, *torch.autograd.grad(y.sum(), p)))
    torch.testing.assert_close(*found)


def test_a_confident_right_answer_keeps_its_small_loss():
    loss = of.elementwise(
        lambda x, target: F.binary_cross_entropy_with_logits(x, target, **NONE), name="loss"
    )
    y = loss(torch.tensor([30.0, -30.0]), torch.tensor([1.0, 0.0]))
    assert y.tolist() == pytest.approx([math.exp(-30)] * 2, rel=1e-6, abs=0)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        (lambda x, y: F.mse_loss(x, y), "`mse_loss` must have reduction='none', not 'mean'"),
        (lambda x, y: F.kl_div(x, y, reduction="batchmean"), "use @opforge.op"),
        (lambda x, y: F.huber_loss(x, y, delta=0.0, **NONE), "`delta` of huber_loss"),
        (lambda x, y: F.smooth_l1_loss(x, y, beta=-1.0, **NONE), "`beta` of smooth_l1_loss"),
        (lambda x, y: F.gaussian_nll_loss(x, y, -1.0, **NONE), "`var` of gaussian_nll_loss"),
    ],
)
def test_refusals(formula, message):
    with pytest.raises(TypeError, match=message):
        of.elementwise(formula, name="loss")


def test_l1_keeps_its_weight_under_another_function_mode():
    x, target, weight = torch.tensor([[1.0, -2.0], [0.5, 1.0], [3.0, 0.25]])
    op = of.elementwise(lambda x, t, w: F.l1_loss(x, t, weight=w, reduction="none"))
    with torch.overrides.BaseTorchFunctionMode():
        assert op(x, target, weight).tolist() == [1.5, 0.75]
