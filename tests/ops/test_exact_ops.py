"""Exact ops against Python's integers and fractions, and their gradients against torch's."""

import functools
import itertools
import math
import operator
from fractions import Fraction
from math import inf, nan

import pytest
import torch
from exact_numbers import assert_values, bits, from_bits, nearest, random_bits, wrapped
from other_torch import OTHER_SLOPES
from torch import tensor

import opforge as of
from opforge.backends.selection import building_ahead, use_backend
from opforge.backends.work import faults_waived
from opforge.spec import dtypes


def _truncated(a, b):
    return int(Fraction(a, b)) if b else 0


# Each takes the width that the op runs in, after its two operands.
ON_INTEGERS = {
    "add": lambda a, b, width: a + b,
    "sub": lambda a, b, width: a - b,
    "mul": lambda a, b, width: a * b,
    "floor_divide": lambda a, b, width: a // b if b else 0,
    "remainder": lambda a, b, width: a % b if b else 0,
    "fmod": lambda a, b, width: a - _truncated(a, b) * b if b else 0,
    "bitwise_xor": lambda a, b, width: a ^ b,
    "bitwise_left_shift": lambda a, b, width: a << b if 0 <= b < width else 0,
    "bitwise_right_shift": lambda a, b, width: a >> (b if 0 <= b < width else width),
    "gcd": lambda a, b, width: math.gcd(a, b),
    "lcm": lambda a, b, width: math.lcm(a, b),
    "maximum": lambda a, b, width: max(a, b),
    "minimum": lambda a, b, width: min(a, b),
    "lt": lambda a, b, width: a < b,
    "ge": lambda a, b, width: a >= b,
    "eq": lambda a, b, width: a == b,
    "logical_and": lambda a, b, width: bool(a and b),
}


def edges(dtype):
    limits = torch.iinfo(dtype)
    values = [limits.min, limits.min + 1, limits.max - 1, limits.max, limits.bits - 1, limits.bits]
    return sorted({wrapped(v, dtype) for v in (*values, -12, -2, -1, 0, 1, 2, 3, 18, 100)})


def stored(value, dtype):
    return value if isinstance(value, bool) else wrapped(value, dtype)


@pytest.mark.parametrize("dtype", dtypes.INTEGERS, ids=dtypes.name_of)
@faults_waived()  # a divisor of 0 then gives what a GPU does
def test_integer_ops_wrap(dtype):
    pairs = list(itertools.product(edges(dtype), repeat=2))
    a, b = tensor(pairs, dtype=dtype).T.contiguous()
    with building_ahead():
        for name in ON_INTEGERS:
            getattr(of, name)(a, b)
    for name, rule in ON_INTEGERS.items():
        expected = [stored(rule(*pair, 8 * dtype.itemsize), dtype) for pair in pairs]
        assert_values(getattr(of, name)(a, b), expected, [(name, pair) for pair in pairs])


@pytest.mark.parametrize("dtype", [torch.uint8, torch.int8, torch.int32], ids=dtypes.name_of)
@faults_waived()
def test_python_ints_act_as_in_int64(dtype):
    x = tensor(edges(dtype), dtype=dtype)
    with building_ahead():
        for name in ON_INTEGERS:
            getattr(of, name)(x, 1), getattr(of, name)(1, x)
    for (name, rule), n in itertools.product(
        ON_INTEGERS.items(), (-300, -1, 0, 3, 200, 256, 2**40)
    ):
        op, values = getattr(of, name), x.tolist()
        assert_values(
            op(x, n),
            [stored(rule(v, n, 64), dtype) for v in values],
            [(name, v, n) for v in values],
        )
        assert_values(
            op(n, x),
            [stored(rule(n, v, 64), dtype) for v in values],
            [(name, n, v) for v in values],
        )


def test_clamp_with_bounds_past_the_dtype():
    x = tensor([-128, 5, 127], dtype=torch.int8)
    assert_values(of.clamp(x, -1000, 100), [-128, 5, 100])
    constant = of.define(of.ElementwiseSpec("constant", lambda x: x.clamp(0, 255)))
    assert_values(constant(x), [0, 5, 127])


def test_python_ints_of_64_bits_and_more():
    x = tensor([-1, 2**63 - 1])
    assert_values(of.lt(x, 2**63), [True, True])
    assert_values(of.eq(x, 2**64 - 1), [False, False])
    with pytest.raises(ValueError, match="64"):
        of.add(x, 2**64)


def finite_pairs(dtype):
    """Any two floats, and pairs whose quotient is at or near a whole number of any size."""
    b = torch.randn(600, dtype=torch.float64).to(dtype)
    whole = (2 ** (torch.rand(600, dtype=torch.float64) * 60)).floor()
    a = torch.cat([(b * whole).to(dtype), -(b * whole).to(dtype), random_bits(600, dtype)])
    b = torch.cat([b, b, random_bits(600, dtype)])
    kept = a.isfinite() & b.isfinite() & (a != 0) & (b != 0)
    return a[kept], b[kept]


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64], ids=dtypes.name_of)
@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("floor_divide", operator.floordiv),
        ("remainder", operator.mod),
        ("fmod", lambda a, b: a - int(a / b) * b),
    ],
)
def test_float_division_is_rounded_once(name, rule, dtype):
    a, b = finite_pairs(dtype)
    pairs = list(zip(a.tolist(), b.tolist(), strict=True))
    expected = [nearest(rule(Fraction(x), Fraction(y)), dtype) for x, y in pairs]
    assert_values(getattr(of, name)(a, b) + 0.0, expected, pairs)


@pytest.mark.parametrize("backend", ["cpu", "torch"])
@pytest.mark.parametrize("dtype", [torch.float32, torch.float64], ids=str)
def test_fmod_where_the_quotient_overflows(backend, dtype):
    limits = torch.finfo(dtype)
    x = torch.linspace(-1, 1, 64, dtype=dtype) * limits.max
    y = torch.linspace(1, 0.001, 64, dtype=dtype) * limits.tiny
    with use_backend(backend):
        assert of.fmod(x, y).tolist() == list(map(math.fmod, x.tolist(), y.tolist()))


def test_floor_divide_at_the_ends():
    a = tensor([1.0, -1.0, -0.0, 0.0, 1.0, 0.0, inf, -1e-30, 3e38])
    b = tensor([inf, inf, 2.0, -2.0, -0.0, 0.0, 2.0, 1e30, 1e-30])
    assert_values(of.floor_divide(a, b), [0.0, -1.0, -0.0, -0.0, -inf, nan, nan, -1.0, inf])


@pytest.mark.parametrize("dtype", dtypes.COMPLEX, ids=dtypes.name_of)
def test_complex_division_over_the_whole_range(dtype):
    real, limits = dtype.to_real(), torch.finfo(dtype)
    sizes = [
        limits.max,
        -limits.max / 3,
        1.0,
        -0.7,
        0.0,
        limits.tiny,
        -5 * limits.tiny * limits.eps,
    ]
    parts = tensor(list(itertools.product(sizes, repeat=4)), dtype=real)
    parts = parts[(parts[:, 2:] != 0).any(1)]
    x, y = torch.view_as_complex(parts.view(-1, 2, 2)).T
    for row, found in zip(parts.tolist(), of.div(x, y).tolist(), strict=True):
        a, b, c, d = map(Fraction, row)
        re, im = (a * c + b * d) / (c * c + d * d), (b * c - a * d) / (c * c + d * d)
        size = max(abs(re), abs(im), Fraction(limits.tiny))
        if size < limits.max / 2:
            error = max(abs(Fraction(found.real) - re), abs(Fraction(found.imag) - im))
            assert error <= 3 * Fraction(limits.eps) * size, (row, found)


def test_complex_division_by_zero_and_by_infinity():
    x = tensor([1 - 2j] * 3)
    found = of.div(x, tensor([0j, complex(inf, 1), complex(inf, -inf)])).tolist()
    assert found == [complex(inf, -inf), 0, 0]


@pytest.mark.parametrize("dtype", dtypes.FLOATS, ids=dtypes.name_of)
def test_frexp_and_ldexp_are_exact(dtype):
    x = torch.cat(
        [random_bits(500, dtype), from_bits([0, 1, 3, 77], dtype), tensor([inf, -0.0], dtype=dtype)]
    )
    mantissa, exponent = of.frexp(x)
    assert_values(mantissa, [math.frexp(v)[0] for v in x.tolist()])
    assert_values(exponent, [math.frexp(v)[1] for v in x.tolist()])
    assert_values(of.ldexp(mantissa, exponent), x.tolist())
    reach = int(2.2 * math.log2(torch.finfo(dtype).max))
    n = torch.randint(-reach, reach, x.shape, dtype=torch.int32)
    pairs = list(zip(x.tolist(), n.tolist(), strict=True))
    exact = [Fraction(v) * Fraction(2) ** k if v and math.isfinite(v) else v for v, k in pairs]
    assert_values(of.ldexp(x, n), [nearest(v, dtype) for v in exact], pairs)


@pytest.mark.parametrize("dtype", dtypes.HALVES, ids=dtypes.name_of)
def test_nextafter_steps_through_every_half(dtype):
    ladder = from_bits(range(bits(tensor(inf, dtype=dtype)).item() + 1), dtype)
    for steps in (ladder, -ladder):
        assert torch.equal(bits(of.nextafter(steps[:-1], steps[-1:])), bits(steps[1:]))
        assert torch.equal(bits(of.nextafter(steps[1:], -steps[-1:])), bits(steps[:-1]))


def test_round_to_decimals_does_not_overflow():
    x = tensor([3e38, 1.2345, -0.0004, inf, nan])
    assert_values(of.round(x, decimals=3), tensor([3e38, 1.234, -0.0, inf, nan]).tolist())
    assert_values(of.round(x, decimals=60), x.tolist())
    assert_values(of.round(x, decimals=-60), [0.0, 0.0, -0.0, inf, nan])


def test_lerps_gradient_is_as_wide_as_its_result():
    wide, narrow = torch.ones(1, dtype=torch.float64, requires_grad=True), torch.tensor([2.0**-30])
    for y in (of.lerp(wide, 0.0, narrow), of.lerp(narrow, torch.ones(1), wide)):
        assert torch.autograd.grad(y, wide)[0].item() == 1 - 2.0**-30


def test_lerp_reaches_both_ends():
    a, b = torch.randn(2, 100) * tensor([[1e4], [1e-3]])
    assert torch.equal(of.lerp(a, b, 0.0), a)
    assert torch.equal(of.lerp(a, b, 1.0), b)


KINKS = [-2.0, -1.0, 0.0, 0.5, 1.0, 2.0]
DIFFERENTIABLE = {
    1: "floor ceil trunc round frac sign square deg2rad rad2deg nan_to_num frexp positive",
    2: "maximum minimum fmax fmin clamp_min clamp_max clamp rsub ldexp complex nextafter",
    3: "clamp lerp addcmul",
}
DIVIDING = {1: "reciprocal", 2: "fmod remainder true_divide", 3: "addcdiv"}


def gradients(op, inputs):
    inputs = [x.clone().requires_grad_() for x in inputs]
    result = op(*inputs)
    result = result[0] if isinstance(result, tuple) else result
    seed = torch.full_like(result, 3 - 2j if result.is_complex() else 3)
    return torch.autograd.grad(result, inputs, seed, materialize_grads=True)


def test_gradients_at_kinks_and_ties_are_torchs():
    cases = []
    for table, values in ((DIFFERENTIABLE, [*KINKS, nan]), (DIVIDING, [-2.0, -1.0, 0.5, 3.0])):
        for count, names in table.items():
            grid = tensor(list(itertools.product(values, repeat=count)), dtype=torch.float64)
            cases += [(name, grid.T.contiguous()) for name in names.split()]
    cases = [case for case in cases if case[0] not in OTHER_SLOPES]
    with building_ahead():
        for name, inputs in cases:
            gradients(getattr(of, name), inputs)
    for name, inputs in cases:
        torch.testing.assert_close(
            gradients(getattr(of, name), inputs),
            gradients(getattr(torch, name), inputs),
            rtol=1e-15,
            atol=0,
            equal_nan=True,
            msg=functools.partial("{}: {}".format, name),
        )


@pytest.mark.parametrize("name", ["clamp", "clamp_min", "clamp_max", "fmax", "fmin"])
def test_a_tie_goes_to_the_first_operand_with_any_torch(name):
    assert [g.item() for g in gradients(getattr(of, name), torch.ones(2, 1))] == [3, 0]


@pytest.mark.parametrize(("name", "count"), [("div", 2), ("ldexp", 2), ("lerp", 3)])
def test_complex_gradients_of_first_and_second_order(name, count):
    inputs = [torch.randn(2, dtype=torch.complex128, requires_grad=True) for _ in range(count)]
    assert torch.autograd.gradcheck(getattr(of, name), inputs)
    assert torch.autograd.gradgradcheck(getattr(of, name), inputs)
