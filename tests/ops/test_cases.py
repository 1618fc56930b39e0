"""Inputs that kernel libraries get wrong, on every back end."""

import importlib.util
from math import inf, nan

import pytest
import torch
from exact_numbers import assert_values, bits, from_bits
from torch import tensor

import opforge as of
from opforge.backends.selection import NAMES, use_backend


@pytest.fixture(autouse=True, params=NAMES)
def backend(request):
    if request.param == "triton" and importlib.util.find_spec("triton") is None:
        pytest.skip("Triton is not installed")
    with use_backend(request.param):
        yield request.param


def full(value, dtype=torch.float32):
    """Enough copies to fill the vector body and the tail of a loop."""
    return torch.full((67,), value, dtype=dtype)


def int32(values):
    return tensor(values, dtype=torch.int32)


def float64(values):
    return tensor(values, dtype=torch.float64)


def gradient(function, x):
    x = x.requires_grad_()
    result = function(x)
    return torch.autograd.grad(result, x, torch.ones_like(result))[0]


def about(values):
    return pytest.approx(values, rel=4 * 2**-23, abs=0)


def test_neg_of_zeros():
    assert_values(of.neg(tensor([0.0, -0.0])), [-0.0, 0.0])


def test_copysign_of_negative_zero():
    x = tensor([2.5, 0.0, -inf])
    constant = of.define(of.ElementwiseSpec("constant", lambda x: of.copysign(x, -0.0)))
    assert_values(of.copysign(x, -0.0), [-2.5, -0.0, -inf])
    assert_values(constant(x), [-2.5, -0.0, -inf])


@pytest.mark.parametrize(("dtype", "pattern"), [(torch.float16, 0xFE00), (torch.bfloat16, 0xFFC0)])
def test_copysign_of_negative_nan(dtype, pattern):
    y = from_bits([pattern] * 67, dtype)
    assert_values(of.copysign(full(3), y), [-3.0] * 67)
    assert_values(of.copysign(full(3, dtype), y), [-3.0] * 67)


def test_extrema_order_zeros():
    for a, b in [(0.0, -0.0), (-0.0, 0.0)]:
        assert_values(of.minimum(full(a), full(b)), [-0.0] * 67)
        assert_values(of.maximum(full(a), full(b)), [0.0] * 67)


def test_extrema_pass_nan_on():
    assert_values(of.maximum(tensor([nan, 4]), tensor([4, nan])), [nan, nan])
    assert_values(of.clamp(tensor([nan]), min=2), [nan])


def test_narrowing_rounds_once():
    assert bits(of.cast(float64([5 * 2**-25 + 2**-60]), torch.float16)).item() == 0x0003
    assert_values(of.cast(float64([1 + 2**-8 + 2**-40]), torch.bfloat16), [1.0078125])


def test_floats_saturate_to_integers():
    result = of.cast(tensor([3e9, -3e9, inf, nan, -7.9]), torch.int32)
    assert_values(result, [2**31 - 1, -(2**31), 2**31 - 1, 0, -7])
    assert_values(of.cast(tensor([300.0, -2.0]), torch.uint8), [255, 0])


def test_float8_out_of_range():
    assert_values(of.cast(tensor([470, -9000, inf]), torch.float8_e4m3fn), [448.0, -448.0, 448.0])
    assert_values(of.cast(tensor([60000.0, 61440.0]), torch.float8_e5m2), [57344.0, inf])


def test_integer_division():
    a, b = int32([-11, 11, -11]), int32([4, -4, -4])
    assert_values(of.div(a, b, rounding_mode="floor"), [-3, -3, 2])
    assert_values(of.remainder(a, b), [1, -1, -3])
    assert_values(of.div(a, b, rounding_mode="trunc"), [-2, -2, 2])
    assert_values(of.fmod(a, b), [-3, 3, -3])


def test_minimum_integer_by_minus_one():
    a, b = int32([-(2**31)]), int32([-1])
    for mode in ("floor", "trunc"):
        assert_values(of.div(a, b, rounding_mode=mode), [-(2**31)])
    assert_values(of.remainder(a, b), [0])
    assert_values(of.fmod(a, b), [0])


def test_shifts_past_the_width():
    assert_values(of.bitwise_left_shift(int32([5, -5]), int32([32, 35])), [0, 0])
    assert_values(of.bitwise_right_shift(int32([5, -5]), int32([32, 35])), [0, -1])


def test_tails_of_the_gradient_of_sigmoid():
    found = gradient(of.sigmoid, tensor([-120.0, -60.0, 18.0]))
    assert_values(found[:1], [0.0])
    assert found[1:].tolist() == about([8.75651076e-27, 1.52299793e-8])


def test_tails_of_gelu():
    found = of.gelu(tensor([-7, -4.75, inf, -inf]))
    assert found[:2].tolist() == about([-8.95868781e-12, -4.83114540e-6])
    assert_values(found[2:], [inf, -0.0])


def test_body_and_tail_agree():
    assert of.softplus(full(-2.0)).unique().tolist() == about([0.126928011])


def test_python_floats_keep_their_digits():
    assert_values(of.mul(float64([3.0]), 1e200), [3.0 * 1e200])
    assert_values(of.add(float64([1.0]), 0.3), [1.0 + 0.3])


def test_python_int_past_the_dtype():
    x = tensor([100], dtype=torch.int8)
    assert_values(of.lt(x, 200), [True])
    assert_values(of.floor_divide(x, 200), [0])


def test_branch_not_taken():
    @of.elementwise
    def branching(x):
        return of.where(x > 0, x * of.log(x), 3 * x)

    assert_values(gradient(branching, tensor([-2.0, 0.0, 1.0])), [3.0, 3.0, 1.0])


def test_long_sum_in_the_gradient_of_a_broadcast():
    b = torch.zeros(3, requires_grad=True)
    result = of.add(torch.zeros(2**20, 3), b)
    result.backward(torch.full_like(result, 0.1))
    assert b.grad.tolist() == pytest.approx([104857.6015625] * 3, rel=0, abs=2**-7)


def test_long_sum_in_the_gradient_of_an_overlap():
    x = torch.zeros(1199, dtype=torch.bfloat16)
    assert gradient(lambda x: of.as_strided_copy(x, (600, 600), (1, 1)), x)[599].item() == 600


@pytest.mark.slow
def test_index_past_32_bits():
    x = torch.zeros(65537, 32768, dtype=torch.int8)
    x[-1, -1] = 7
    flat = of.add_(x, 1).view(-1)
    assert flat[-1].item() == 8
    assert [bound.item() for bound in flat[:-1].aminmax()] == [1, 1]


def test_output_overlaps_a_broadcast_input():
    m = tensor([[2.0, 6, 10], [4, 8, 20]])
    of.div(m, m[:, :1], out=m)
    assert m.tolist() == [[1, 3, 5], [1, 2, 5]]
