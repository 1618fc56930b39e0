"""A default device is a function mode, which must neither slow a call nor move its results."""

import contextlib

import pytest
import torch
from torch import nn
from torch.overrides import BaseTorchFunctionMode
from torch.utils._device import DeviceContext

import opforge as of
from opforge.runtime import dispatch, library
from opforge.runtime.routines.routine import Routine


class Norm(nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = nn.Parameter(torch.rand(8))

    def forward(self, x):
        return x * (x.square().mean(-1, keepdim=True) + 1e-6).rsqrt() * self.weight


def calls(x, leaf):
    """Each way in, as a function that asks torch itself for nothing."""
    leaf.grad, total, facade = torch.ones_like(leaf), x.clone(), of.Tensor(x)
    labels = torch.tensor([0, 3, 1, 2])
    own = of.elementwise(lambda a: a * torch.tensor(0.5), name="halved")
    optimiser, fused = of.optim.AdamW([leaf]), of.fuse(Norm())
    program = of.capture(
        lambda a: {"y": of.tanh(a) * 2 + torch.ones(a.shape)},
        {"a": of.Placeholder((None, 8), "float32")},
    )
    return {
        "op": lambda: of.add(x, x),
        "in place": lambda: of.add_(total, x),
        "formula": lambda: own(x),
        "row": lambda: of.layer_norm(x, (8,)),
        "function": lambda: of.add_n([x, x, x]),
        "random": lambda: of.dropout(x, 0.5),
        "autograd": lambda: of.mul(leaf, x),
        "loss": lambda: of.linear_cross_entropy(x, leaf, labels),
        "foreach": lambda: of.add.foreach([x, total], [x, x])[1],
        "optimiser": lambda: optimiser.step() or leaf,
        "clipping": lambda: of.clip_grad_norm_([leaf], 0.5),
        "fuse": lambda: fused(x),
        "facade": lambda: (facade * facade + 1).sum().torch(),
        "program": lambda: program.run({"a": x})["y"],
    }


WAYS = "op", "in place", "formula", "row", "function", "random", "autograd", "foreach"
WAYS += "loss", "optimiser", "clipping", "fuse", "facade", "program"


def results(way, context, between=lambda: None):
    torch.manual_seed(0)
    x, leaf = torch.randn(4, 8), torch.randn(4, 8, requires_grad=True)
    call = calls(x, leaf)[way]
    with context, dispatch.launching_at_once():
        first = [call(), call()]
        between()
        return [*first, call()]


@pytest.mark.parametrize("device", ["cpu", "meta"])
@pytest.mark.parametrize("way", WAYS)
def test_it_changes_neither_a_result_nor_the_way_to_it(monkeypatch, way, device):
    seen, ask, run = [], DeviceContext.__torch_function__, Routine.run

    def noted(function):
        return lambda self, *given: (
            seen.append(getattr(self, "name", given[0])) or function(self, *given)
        )

    monkeypatch.setattr(DeviceContext, "__torch_function__", noted(ask))
    monkeypatch.setattr(Routine, "run", noted(run))
    monkeypatch.setattr(library, "call", lambda *_: pytest.fail("it took torch's dispatcher"))
    found = results(way, torch.device(device), seen.clear)
    # Torch wraps an optimiser's step for its profiler, and this program calls `torch.ones`.
    slow = [x for x in seen if "record_function" not in str(x) and x is not torch.ones]
    wanted = results(way, contextlib.nullcontext(), seen.clear)
    assert slow == seen
    torch.testing.assert_close(found, wanted, rtol=0, atol=0)


@contextlib.contextmanager
def on_meta_and_watched():
    with torch.device("meta"), BaseTorchFunctionMode():
        yield


# The two that are left out make tensors of their own, which then go where torch puts them.
@pytest.mark.parametrize("way", [way for way in WAYS if way not in ("formula", "program")])
def test_it_moves_no_result_while_another_mode_watches(way):
    found, wanted = results(way, on_meta_and_watched()), results(way, BaseTorchFunctionMode())
    torch.testing.assert_close(found, wanted, rtol=0, atol=0)


@pytest.mark.parametrize("device", ["cpu", "meta"])
def test_gradients_and_checks_stay_with_the_inputs(device):
    x = torch.randn(5, requires_grad=True)
    torch.set_default_device(device)
    try:
        for _ in range(12):
            (grad,) = torch.autograd.grad(of.sum(of.mul(x, x)), x)
            assert torch.equal(grad, 2 * x)
        assert of.check(of.mul, x, x.detach()).ok
        assert of.array_length(of.array_write(x, 0)).item() == 1
        assert of.zeros(2).device.type == device
    finally:
        torch.set_default_device(None)


def test_it_is_back_after_an_error_and_inside_a_closure():
    x, leaf = torch.ones(2), torch.ones(2, requires_grad=True)
    with torch.device("meta"):
        with pytest.raises(TypeError):
            of.add(x, "one")
        assert torch.empty(1).is_meta
        assert of.optim.AdamW([leaf]).step(lambda: torch.empty(1)).is_meta


def test_a_mode_beside_it_still_sees_the_call(monkeypatch):
    x, seen, call = torch.ones(2), [], library.call
    monkeypatch.setattr(library, "call", lambda *given: seen.append(1) or call(*given))
    with torch.device("cpu"), dispatch.launching_at_once():
        of.add(x, x), of.add(x, x)
        with BaseTorchFunctionMode():
            of.add(x, x)
    assert seen == [1]


def test_a_fused_module_follows_it():
    class Making(nn.Module):
        def forward(self, x):
            return (x * 2 + 1).tanh(), torch.zeros(1)

    fused, x = of.fuse(Making()), torch.ones(2, 8)
    for device in ("cpu", "meta", "cpu"):
        with torch.device(device):
            assert [y.device.type for y in fused(x)] == ["cpu", device]
