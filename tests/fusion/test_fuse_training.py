"""Training under `fuse` is eager's: later writes, unused results, checkpoints, draws and errors."""

import contextlib
import copy
import math
import random

import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch.testing import assert_close
from torch.utils.checkpoint import checkpoint

import opforge as of
from opforge.backends.selection import use_backend
from opforge.bench.training import networks


@pytest.fixture(autouse=True)
def _no_compiling(request):
    with contextlib.nullcontext() if "compiled" in request.node.name else use_backend("torch"):
        yield


class Norm(nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = nn.Parameter(torch.linspace(0.5, 1.5, 8))

    def forward(self, x):
        wide = x.to(torch.float32)
        wide = wide * torch.rsqrt(wide.pow(2).mean(-1, keepdim=True) + 1e-6)
        return self.weight * wide.to(x.dtype)


class Of(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function, self.norm = function, nn.LayerNorm(8)

    def forward(self, *inputs):
        return self.function(self, *inputs)


@pytest.mark.parametrize(
    ("module", "dtype"),
    [
        (Norm(), torch.bfloat16),
        (nn.ReLU(), torch.float32),
        (nn.Softmax(-1), torch.float32),
        (Of(lambda m, x: (x * 2).sin()), torch.float32),
        (Of(lambda m, x: m.norm(x + x.detach().flip(0))), torch.float32),
    ],
)
def test_a_compiled_input_may_be_overwritten_where_eagers_may(module, dtype):
    plain, x, found = module.to(dtype), torch.randn(4, 8, dtype=dtype, requires_grad=True), []
    fused = of.fuse(copy.deepcopy(plain))
    for model in (fused, fused, plain):
        h = x * 1
        h += model(h)
        found.append(
            torch.autograd.grad(h.square().sum(), [x, *model.parameters()], allow_unused=True)
        )
    loose = {"rtol": 0.03, "atol": 0.06} if dtype is torch.bfloat16 else {}
    assert_close(found[:2], found[2:] * 2, **loose)
    assert fused.forward.verdicts[0].startswith("fused")


def large_saved(model, *inputs):
    """The addresses of the tensors as large as an input that backward will read."""
    model(*inputs)
    saved = []
    with torch.autograd.graph.saved_tensors_hooks(saved.append, lambda x: x):
        model(*inputs)
    return {x.data_ptr() for x in saved if x.numel() == inputs[0].numel()}


def test_no_more_is_copied_than_must_be():
    x, y = (torch.randn(4, 8, requires_grad=True) for _ in range(2))
    assert large_saved(of.fuse(Norm()), x) == {x.data_ptr()}
    assert len(large_saved(of.fuse(Of(lambda m, x, y: m.norm(x + y))), x, y)) == 1


@pytest.mark.parametrize(
    ("function", "bad", "error"),
    [
        (lambda m, x: (x.long() + 1) // x.long() * 2, 0.0, "ZeroDivisionError"),
        (lambda m, x: torch.where(x > 0, 7 % x.long(), 1) + 1, 0.0, "ZeroDivisionError"),
        (lambda m, x: F.binary_cross_entropy(x / 2, x / 4, reduction="none"), 3.0, "between 0"),
        (lambda m, x: m.norm.weight[x.long()] * 2 + 1, 9.0, "out of bounds"),
        (lambda m, x: (m.norm.weight[x.long()], x * 2 + 1)[1], 9.0, "out of bounds"),
        (lambda m, x: (7 // x.long(), x * 2 + 1)[1], 0.0, "ZeroDivisionError"),
    ],
)
def test_a_value_that_eager_refuses_is_refused_in_a_warm_call(function, bad, error):
    fused = of.fuse(Of(function))
    for _ in range(2):
        assert_close(fused(torch.ones(8)), function(fused, torch.ones(8)))
    assert fused.forward.verdicts[0].startswith("fused")
    with pytest.raises((RuntimeError, IndexError), match=error):
        fused(torch.full((8,), bad))


STEPS = [
    lambda m, a, b: a + b,
    lambda m, a, b: a * b.tanh(),
    lambda m, a, b: (a * 2).sin(),
    lambda m, a, b: a.relu(),
    lambda m, a, b: a.softmax(-1),
    lambda m, a, b: a - b.mean(0, keepdim=True),
    lambda m, a, b: a * m.first,
    lambda m, a, b: a + m.second,
    lambda m, a, b: a.detach() * 0.5,
    lambda m, a, b: (a + 1).mul_(0.5),
    lambda m, a, b: F.dropout(a, 0.25),
    lambda m, a, b: a + torch.rand_like(b),
    lambda m, a, b: m.norm(a),
    lambda m, a, b: m.layer(a),
    lambda m, a, b: m.hooked(a),
]


class Drawn(nn.Module):
    def __init__(self, draw):
        super().__init__()
        self.first, self.second = (nn.Parameter(torch.randn(8)) for _ in range(2))
        self.norm, self.layer, self.hooked = Norm(), nn.Linear(8, 8), nn.Linear(8, 8)
        self.hooked.register_forward_hook(lambda _, x, y: y + torch.rand(()))
        self.steps = [(draw.choice(STEPS), *draw.choices(range(n)[-3:], k=2)) for n in range(2, 9)]
        self.results = [8, *draw.sample(range(2, 8), 2)]

    def forward(self, *values):
        for function, a, b in self.steps:
            values = (*values, function(self, values[a], values[b]))
        return [values[place] for place in self.results]


def trained(model, used, written, around):
    torch.manual_seed(1)
    model.zero_grad()
    leaves = [torch.randn(4, 8, requires_grad=True) for _ in range(2)]
    inputs = [x * 1 for x in leaves]
    results = around(model, *inputs)
    loss = sum((results[i] * torch.randn(4, 8)).sum() for i in used) + leaves[0].sum()
    for place in written:
        [*inputs, *results, model.second][place].detach().add_(1)
    loss.backward()
    return results, [x.grad for x in (*leaves, *model.parameters())], torch.rand(())


@pytest.mark.parametrize("seed", range(40))
def test_random_modules_train_as_they_do_eagerly(seed):
    draw = random.Random(seed)
    torch.manual_seed(seed)
    plain = Drawn(draw)
    fused, used = of.fuse(copy.deepcopy(plain)), draw.sample(range(3), draw.randint(1, 3))
    for written in ([], *([place] for place in range(6))):
        around = nn.Module.__call__
        if not written and seed % 2:
            around = lambda *given: checkpoint(*given, use_reentrant=False)  # noqa: E731
        try:
            expected = trained(plain, used, written, around)
        except RuntimeError as error:
            assert written and "inplace" in str(error)
            plain.load_state_dict(fused.state_dict())
            continue
        assert_close(trained(fused, used, written, around), expected, rtol=1e-4, atol=1e-5)
    (verdict,) = fused.forward.verdicts
    assert verdict.startswith("fused") or "share a kernel" in verdict or "between" in verdict


@pytest.mark.parametrize(
    "function",
    [
        *(torch.log, torch.acosh, torch.special.i1, torch.special.i1e),
        *(F.elu, F.selu, F.hardsigmoid, F.hardswish, torch.fmod, torch.remainder),
    ],
    ids=lambda function: function.__name__,
)
def test_the_gradient_is_eagers_where_the_value_is_nan(function, capsys):
    values = torch.tensor([math.nan, -math.inf, -4.0, -1.5, 0.0, 0.5, 2.0, 7.0])
    given = torch.cartesian_prod(values, values).T.contiguous().requires_grad_()
    given = given[: 1 + (function in (torch.fmod, torch.remainder))].unbind()
    fused = of.fuse(Of(lambda _, *inputs: function(*inputs) * 2), log=True)
    found, expected = (
        torch.stack(torch.autograd.grad(y.sum(), given))
        for y in (fused(*given), function(*given) * 2)
    )
    assert_close(found[~expected.isnan()], expected[~expected.isnan()])
    assert "2 steps in 1 kernel" in capsys.readouterr().err


def test_a_benchmarks_own_model_is_fused(capsys):
    model, tokens = networks.Llama(8, 2, 4, lambda a, b: F.silu(a) * b), torch.randint(9, (2, 5))
    assert_close(of.fuse(copy.deepcopy(model), log=True)(tokens), model(tokens))
    assert "(_Layer): fused" in capsys.readouterr().err
