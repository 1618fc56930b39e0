"""Batch norm in training under the back end."""

import copy

import pytest
import torch
from compiled import left_to_torch
from torch import nn
from torch.testing import assert_close

from opforge.fusion.compiling import batch_norms


@pytest.fixture(autouse=True)
def _at_any_size(monkeypatch):
    torch._dynamo.reset()
    torch.manual_seed(0)
    monkeypatch.setattr(batch_norms, "_FEWEST", 0)


def step(model, forward, x, grad):
    x = x.detach().requires_grad_()
    y = forward(x)
    return y, torch.autograd.grad(y, [x, *model.parameters()], grad), [*model.buffers()]


CASES = {
    "channels last": (nn.BatchNorm2d(6), torch.channels_last, False),
    "changing sizes": (nn.BatchNorm2d(6, momentum=0.3), torch.contiguous_format, True),
    "bare": (
        nn.BatchNorm2d(6, affine=False, track_running_stats=False),
        torch.channels_last,
        False,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_results_gradients_and_statistics_are_eagers(name, capsys):
    norm, layout, dynamic = CASES[name]
    plain = nn.Sequential(copy.deepcopy(norm), nn.ReLU(inplace=True))
    for weight in plain.parameters():
        nn.init.normal_(weight)
    model = copy.deepcopy(plain)
    compiled = torch.compile(model, backend="opforge", dynamic=dynamic, options={"log": True})
    for batch in (4, 3 if dynamic else 4):
        x, grad = torch.randn(2, batch, 6, 5, 7)
        x = x.contiguous(memory_format=layout)
        found, expected = step(model, compiled, x, grad), step(plain, plain, x, grad)
        assert_close(found, expected, rtol=1e-5, atol=1e-5)
        assert found[0].stride() == expected[0].stride()
    log = capsys.readouterr().err
    assert "fused" in log and not any("batch_norm" in name for name in left_to_torch(log))


def test_a_large_mean_or_an_outlier_costs_no_digits():
    norm, x = nn.BatchNorm1d(3, momentum=1.0), torch.randn(5000, 3)
    x[:, 0] += 1e5
    x[:, 1], x[0, 1:] = 0.1, 1e4
    torch.compile(norm, backend="opforge")(x)
    assert_close(norm.running_var, x.double().var(0).float(), rtol=1e-6, atol=0)
    assert_close(norm.running_mean, x.double().mean(0).float(), rtol=1e-6, atol=0)
