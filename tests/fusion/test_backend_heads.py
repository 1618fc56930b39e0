"""An output layer and its loss, through the back end."""

import pytest
import torch
import torch.nn.functional as F
from compiled import checker, left_to_torch
from torch.testing import assert_close

from opforge.bench.measuring.memory import saved_bytes
from opforge.fusion.compiling import heads

IN_BLOCKS = "run as linear_cross_entropy"


@pytest.fixture
def check(capsys, monkeypatch):
    torch._dynamo.reset()
    torch.manual_seed(0)
    monkeypatch.setattr(heads, "_FEWEST_LOGITS", 0)
    monkeypatch.setattr(heads, "_FEWEST_IN_BLOCK", 8)
    return checker(capsys)


def inputs():
    target = torch.randint(50, (3, 13))
    target[1, 2:9] = -100
    return torch.randn(3, 13, 6), torch.randn(50, 6), torch.randn(50), target


def loss_of(logits, target, **options):
    return F.cross_entropy(logits.flatten(0, 1), target.flatten(), **options)


def plain(x, w, b, target):
    return loss_of(F.linear(x, w, b), target)


LAYERS = {
    "bias": plain,
    "sum": lambda x, w, b, t: loss_of(F.linear(x, w), t, reduction="sum") * b.mean(),
    "matmul": lambda x, w, b, t: loss_of(x @ w.T.contiguous().sin(), t),
    "frozen": lambda x, w, b, t: loss_of(F.linear(x, w.detach(), b), t),
    "tied": lambda x, w, b, t: loss_of(F.linear(F.embedding(t.clamp(min=0), w) + x, w), t),
    "none counts": lambda x, w, b, t: loss_of(F.linear(x, w, b), t * 0 + 7, ignore_index=7),
}


@pytest.mark.parametrize(
    ("name", "dynamic"), [*((name, False) for name in LAYERS), ("bias", True), ("tied", True)]
)
def test_logits_that_only_the_loss_reads_are_never_whole(check, name, dynamic):
    log = check(LAYERS[name], *inputs(), dynamic=dynamic, equal_nan=True, rtol=1e-5, atol=1e-5)
    assert IN_BLOCKS in log and not left_to_torch(log) & {"mm", "addmm"}


class Reversing(torch.autograd.Function):
    """A product whose gradients are not a product's."""

    @staticmethod
    def forward(ctx, x, w):
        ctx.save_for_backward(x, w)
        return x @ w.T

    @staticmethod
    def backward(ctx, grad):
        x, w = ctx.saved_tensors
        return grad @ -w, grad.T @ x


KEPT = {
    "returned": lambda x, w, b, t: (y := F.linear(x, w, b), loss_of(y, t)),
    "each token": lambda x, w, b, t: loss_of(F.linear(x, w, b), t, reduction="none"),
    "scaled": lambda x, w, b, t: loss_of(F.linear(x, w, b) * 0.5, t),
    "regrouped": lambda x, w, b, t: F.cross_entropy(
        F.linear(x, w, b).view(78, 25), t.flatten().repeat(2).clamp(0, 24)
    ),
    "own backward": lambda x, w, b, t: F.cross_entropy(
        Reversing.apply(x.flatten(0, 1), w), t.flatten()
    ),
    "few tokens": lambda x, w, b, t: plain(x[:1], w, b, t[:1]),
}


@pytest.mark.parametrize("name", KEPT)
def test_other_logits_are_computed_whole(check, name):
    assert IN_BLOCKS not in check(KEPT[name], *inputs(), rtol=1e-5, atol=1e-5)


def test_memory_inference_two_backward_passes_and_a_wrong_target(check):
    compiled, (x, w, b, target) = torch.compile(plain, backend="opforge"), inputs()
    with torch.inference_mode():
        assert_close(compiled(x, w, b, target), plain(x, w, b, target))
    x.requires_grad_()
    assert saved_bytes(lambda: compiled(x, w, b, target)) < 2 * x.nbytes
    torch._dynamo.reset()
    loss, (expected,) = compiled(x, w, b, target), torch.autograd.grad(plain(x, w, b, target), x)
    for factor in (3, 2):
        (found,) = torch.autograd.grad(loss * factor, x, retain_graph=True)
        assert_close(found, expected * factor)
    target[2, 5] = 50
    with pytest.raises(IndexError):
        compiled(x, w, b, target)
