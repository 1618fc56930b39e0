"""A 0-dim CPU tensor beside tensors on a GPU."""

import math

import pytest
import torch
from torch.testing import assert_close

import opforge as of
from opforge.runtime import devices
from opforge.runtime.resolve import resolve


@pytest.fixture(params=["pretended", pytest.param("cuda", marks=pytest.mark.gpu)])
def device(request, monkeypatch):
    """With no GPU, the tensors that have dimensions are said to be elsewhere."""
    if request.param == "cuda":
        return "cuda"
    monkeypatch.setattr(devices, "destination", lambda op, tensors: torch.device("cpu"))
    return "cpu"


SCALARS = {
    torch.bool: [True],
    torch.int8: [-128],
    torch.int64: [2**62 + 1],
    torch.bfloat16: [0.3, -math.inf],
    torch.float32: [0.1, -0.0, math.nan],
    torch.float64: [0.1, 1e300],
    torch.complex64: [0.1 - 2j],
}


@pytest.mark.parametrize("dtype", SCALARS, ids=str)
def test_it_goes_by_value_and_still_promotes_as_a_tensor(device, dtype):
    op = of.elementwise(lambda x, k: x * k, name="times")
    for value in SCALARS[dtype]:
        for x in (torch.tensor([1, -1], dtype=torch.int32), torch.tensor([1.5, -3.0])):
            k = torch.tensor(value, dtype=dtype)
            assert not torch.is_tensor(resolve(op, (x.to(device), k), {}).inputs[1])
            assert repr(op(x.to(device), k).tolist()) == repr((x * k).tolist())
            assert op(x.to(device), k).dtype is (x * k).dtype


@pytest.mark.parametrize("needs", [False, True])
def test_gradients_reach_both(device, needs):
    x, k = torch.randn(5, device=device, requires_grad=True), torch.tensor(0.3, requires_grad=needs)
    wrt = [x, k][: 1 + needs]
    found = torch.autograd.grad(of.swiglu(k, x).sum(), wrt)
    assert_close(found, torch.autograd.grad((torch.nn.functional.silu(k) * x).sum(), wrt))


def test_it_can_be_mapped_over(device):
    x, ks = torch.randn(5, device=device), torch.randn(3)
    assert_close(torch.vmap(lambda k: of.mul(x, k))(ks), ks.to(device)[:, None] * x)


@pytest.mark.gpu
@pytest.mark.parametrize("needs", [False, True])
def test_nothing_waits_for_the_gpu(needs):
    x, k = torch.randn(5, device="cuda"), torch.tensor(0.3, requires_grad=needs)
    of.mul(x, k)
    torch.cuda.set_sync_debug_mode("error")
    try:
        y = of.mul(x, k)
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert_close(y, x * k)
