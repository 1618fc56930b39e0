"""abs, roots, hypot and powers: values against mpmath and Python's integers, and edge cases."""

import itertools
import math

import mpmath as mp
import numpy as np
import pytest
import torch
from mpmath_oracle import everywhere, same_bits_or_close, worst

import opforge as of
from opforge.backends.selection import use_backend
from opforge.spec.graph import walk
from opforge.spec.probe import main_signature

WIDE = pytest.mark.parametrize("dtype", [torch.float32, torch.float64], ids=str)
EDGES = [0.0, -0.0, 1, -1, 2, -2, 3, -3, 0.5, -0.5, 2.5, 1e30, -1e30, math.inf, -math.inf, math.nan]


@WIDE
def test_pow_is_within_an_ulp_from_underflow_to_overflow(dtype):
    x = everywhere(1200, dtype, signed=False)
    x = torch.cat([x, 1 + torch.randn(200, dtype=dtype) * 1e-4])
    x = x[x != 1]
    reach = 1.15 * math.log(torch.finfo(dtype).max)
    y = ((2 * torch.rand_like(x) - 1) * reach / x.log()).to(dtype)
    assert worst(of.pow(x, y), mp.power, x, y)[0] <= 1


@WIDE
def test_pow_is_exact_where_the_result_is_a_float(dtype):
    pairs = [(2, n) for n in range(-149, 128)] + [(10, n) for n in range(11)]
    pairs += [(-3, n) for n in range(16)] + [(n * n, 0.5) for n in range(200)]
    x, y = torch.tensor(pairs, dtype=dtype).t()
    assert of.pow(x, y).tolist() == [float(a) ** b for a, b in pairs]


@WIDE
@pytest.mark.parametrize("name", ["pow", "hypot", "atan2"])
def test_special_cases_follow_ieee(name, dtype):
    x = torch.tensor(EDGES, dtype=dtype)
    want = getattr(torch, name)(x.double()[:, None], x.double()).to(dtype)
    got = getattr(of, name)(x[:, None], x)
    assert same_bits_or_close(got, want, 2 * torch.finfo(dtype).eps).all()


@pytest.mark.parametrize("exponent", [0, 1, 2, 3, 4, -1, -2, 0.5, -0.5, 1.75, 7])
def test_a_number_exponent_gives_the_same_bits_as_argument_and_as_constant(exponent):
    x = everywhere(400, torch.float32, signed=False)
    constant = of.define(of.ElementwiseSpec("power", lambda x: x**exponent))
    assert torch.equal(constant(x), of.pow(x, exponent))
    assert worst(constant(x), lambda x: x**exponent, x)[0] <= of.pow.spec.max_ulp


def test_small_constant_exponents_need_no_logarithm():
    op = of.define(of.ElementwiseSpec("cubic", lambda x: x**3 + x**0.5 + x**-1))
    assert "bitcast" not in {n.op for n in walk(op.trace(main_signature(op)).graph.outputs)}


def test_powers_of_numbers_alone_are_as_in_python():
    op = of.define(of.ElementwiseSpec("decayed", lambda x, bits, beta: x * 2**-bits * beta**bits))
    assert op(torch.ones(1, dtype=torch.float64), 8, 0.5).item() == 2.0**-16
    square = of.define(of.ElementwiseSpec("shifted", lambda x, n: x + n**2))
    assert torch.equal(square(torch.tensor([1]), 2**30 + 1), torch.tensor([1 + (2**30 + 1) ** 2]))


@pytest.mark.parametrize("dtype", [torch.uint8, torch.int8, torch.int32, torch.int64], ids=str)
def test_integer_powers_wrap(dtype):
    info = torch.iinfo(dtype)
    values = [v for v in (-3, -2, -1, 0, 1, 2, 3, 15, 16, 65, info.min, info.max) if v >= info.min]
    pairs = list(itertools.product(values, values))

    def power(x, y):
        if y < 0:
            return x ** (y % 2) if abs(x) == 1 else 0
        return (pow(x, y, 2**info.bits) - info.min) % 2**info.bits + info.min

    assert of.pow(*torch.tensor(pairs, dtype=dtype).t()).tolist() == [power(*p) for p in pairs]


def test_an_exponent_that_the_dtype_cannot_hold_is_not_wrapped_first():
    assert of.pow(torch.tensor([2, 3], dtype=torch.int8), 257).tolist() == [0, 3]


def test_float_power_is_always_wide():
    x = torch.tensor([3], dtype=torch.int8)
    assert torch.equal(of.float_power(x, -1), torch.tensor([1 / 3], dtype=torch.float64))
    assert of.float_power(x.float(), 1j).dtype is torch.complex128


@WIDE
def test_hypot_and_roots_over_the_whole_range(dtype):
    x = everywhere(600, dtype, signed=False)
    y = x * torch.rand_like(x)
    assert worst(of.hypot(x, y), mp.hypot, x, y)[0] <= of.hypot.spec.max_ulp
    assert worst(of.sqrt(x), mp.sqrt, x)[0] <= 0.5
    assert worst(of.rsqrt(x), lambda x: x**-0.5, x)[0] <= of.rsqrt.spec.max_ulp


@WIDE
def test_sqrt_is_correctly_rounded_without_a_compiler_too(dtype):
    x = torch.cat([everywhere(20000, dtype, signed=False), torch.tensor(EDGES, dtype=dtype)])
    with use_backend("torch"), np.errstate(invalid="ignore"):
        assert same_bits_or_close(of.sqrt(x), torch.from_numpy(np.sqrt(x.numpy())), 0).all()


@pytest.mark.parametrize(("x", "y"), [(3e38, 3e38), (3e-45, 4e-45), (1e-19, 1e16)])
def test_the_gradient_of_hypot_survives_extreme_sizes(x, y):
    x, y = (torch.tensor([v], requires_grad=True) for v in (x, y))
    of.hypot(x, y).backward()
    assert worst(x.grad, lambda x, y: x / mp.hypot(x, y), x, y)[0] <= 2


def test_the_gradient_of_pow_does_not_round_the_exponent_or_overflow():
    x = torch.tensor([1e30, 1e-30, 1e-40], requires_grad=True)
    y = torch.tensor([0.1, 0.3, 1e-10])
    of.pow(x, y).sum().backward()
    assert worst(x.grad, lambda x, y: y * x ** (y - 1), x, y)[0] <= 3


def test_the_gradient_of_pow_at_an_infinite_base():
    x = torch.tensor([1.0, -1, -1, 1]).mul(torch.inf).requires_grad_()
    of.pow(x, torch.tensor([3, 3, 2, 0.5])).sum().backward()
    assert x.grad.tolist() == [torch.inf, torch.inf, -torch.inf, 0]


def test_gradients_of_pow_at_a_zero_base_are_torchs():
    inputs = [torch.zeros(4, requires_grad=True), torch.tensor([0, 0.5, 1, 2], requires_grad=True)]
    ours, theirs = (torch.autograd.grad(f(*inputs).sum(), inputs) for f in (of.pow, torch.pow))
    torch.testing.assert_close(ours, theirs)


def test_abs_and_sgn_keep_integer_and_bool_dtypes():
    x = torch.tensor([-128, -5, 0, 7], dtype=torch.int8)
    torch.testing.assert_close(of.abs(x), torch.tensor([-128, 5, 0, 7], dtype=torch.int8))
    torch.testing.assert_close(of.sgn(x), torch.tensor([-1, -1, 0, 1], dtype=torch.int8))
    torch.testing.assert_close(of.abs(x != 0), x != 0)
    torch.testing.assert_close(of.sgn(x.byte()), (x != 0).byte())
