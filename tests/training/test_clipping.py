"""`clip_grad_norm_` beside torch's in float64."""

import math

import pytest
import torch
from torch.testing import assert_close

import opforge as of
from opforge.backends import selection


def holding(*grads):
    params = [torch.zeros_like(grad, requires_grad=True) for grad in grads]
    for param, grad in zip(params, grads, strict=True):
        param.grad = grad
    return params


def check(grads, *arguments, clip=of.clip_grad_norm_):
    wide = [x.to(torch.complex128 if x.is_complex() else torch.float64, copy=True) for x in grads]
    wanted = torch.nn.utils.clip_grad_norm_(holding(*(x for x in wide if x.numel())), *arguments)
    norm = clip([*holding(*grads), torch.ones(1)], *arguments)
    assert norm.dtype is (torch.float64 if grads[0].dtype is torch.float64 else torch.float32)
    assert_close(norm, wanted.to(norm.dtype), rtol=4 * torch.finfo(norm.dtype).eps, atol=0)
    for found, exact in zip(grads, wide, strict=True):
        assert_close(found, exact.to(found.dtype), rtol=4 * torch.finfo(found.dtype).eps, atol=0)


def gradients(dtype=torch.float32):
    made = [torch.randn(shape).to(dtype) for shape in [(5000,), (), (0,), (7, 9), (30,)]]
    return [*made[:3], made[3].T, made[4][::2]]


@pytest.mark.parametrize("order", [2, 1, 3.5, 0, math.inf, -math.inf])
def test_every_order(order):
    check(gradients(), 0.5, order)


@pytest.mark.parametrize("backend", ["cpu", "triton", "torch"])
def test_every_back_end_and_mixed_dtypes(backend):
    if backend == "triton":
        pytest.importorskip("triton")
    with selection.use_backend(backend):
        check([*gradients(torch.bfloat16), torch.randn(5, dtype=torch.complex64)], 1.0)


def test_float64_and_a_norm_that_is_small_enough():
    check(gradients(torch.float64)[1:], 1.0)
    check(gradients(), 1e3)


def test_squares_that_overflow_or_underflow_do_no_harm():
    check([torch.full((4100,), 6e4, dtype=torch.float16)], 1.0)
    check([torch.full((4100,), 1e30)], 1.0)
    check([torch.full((4,), 1e-30)], 1.0)


def test_the_factor_is_not_rounded_to_a_half_type():
    grad = torch.randn(3000).bfloat16()
    wanted = grad.float() * (1 / (grad.double().norm() + 1e-6)).float()
    for clip in (
        of.clip_grad_norm_,
        torch.compile(of.clip_grad_norm_, backend="aot_eager", fullgraph=True),
    ):
        clip(params := holding(grad.clone()), 1.0)
        assert torch.equal(params[0].grad, wanted.bfloat16())


def test_the_norm_does_not_depend_on_the_threads():
    params, threads = holding(*torch.randn(3, 100_003).double()), torch.get_num_threads()
    norm = of.clip_grad_norm_(params, math.inf)
    torch.set_num_threads(1)
    try:
        assert of.clip_grad_norm_(params, math.inf) == norm
    finally:
        torch.set_num_threads(threads)


def test_a_norm_that_is_not_finite():
    params = holding(torch.tensor([1.0, math.nan]))
    with pytest.raises(RuntimeError, match="non-finite"):
        of.clip_grad_norm_(params, 1.0, error_if_nonfinite=True)
    assert params[0].grad[0] == 1
    assert of.clip_grad_norm_(params, 1.0).isnan() and params[0].grad.isnan().all()


def test_no_value_is_read_off_the_cpu():
    assert of.clip_grad_norm_(holding(torch.ones(3, device="meta")), 1.0).is_meta


def test_what_parameters_may_be():
    x = of.tensor([3.0, 4.0], requires_grad=True)
    (x * x / 2).backward()
    norm = of.clip_grad_norm_(x, 1.0)
    assert isinstance(norm, of.Tensor) and norm.item() == 5
    assert x.grad.tolist() == pytest.approx([0.6, 0.8])
    with pytest.warns(UserWarning, match="exhausted"):
        assert of.clip_grad_norm_(iter([]), 1.0) == 0
    with pytest.raises(TypeError, match=r"pass its parameters\(\)"):
        of.clip_grad_norm_(torch.nn.Linear(1, 1), 1.0)
