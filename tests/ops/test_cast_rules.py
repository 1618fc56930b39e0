"""cast, copysign and conj: the ops whose every bit is specified."""

import functools
import itertools
import math
from math import inf, nan

import numpy as np
import pytest
import torch
from exact_numbers import FORMATS, assert_values, bits, converted, from_bits, random_bits, wrapped
from torch import tensor
from torch.autograd import gradcheck, gradgradcheck

import opforge as of
from opforge.backends.selection import building_ahead
from opforge.spec import dtypes


def _hard_floats():
    """The ends of every dtype's range, and ties of every float."""
    values = [0.0, 0.5, 0.999, 1.5, 2.5, 7.9, 464.0, 61440.0, 65520.0, inf, nan]
    values += [2.0**n + d for n in (7, 8, 15, 16, 31, 32, 63, 64) for d in (-1, -0.5, 0, 1)]
    for precision, least, largest in FORMATS.values():
        values += [float(largest), float(largest) * (1 + 2.0 ** -(precision + 1)), 2.0**least]
        values += [1 + k * 2.0**-precision for k in (1, 3)]
        values += [math.ldexp(k, least - precision) for k in (1, 2, 3, 5)]
    return values


@functools.cache
def inputs_of(dtype):
    torch.manual_seed(0)
    if dtype is torch.bool:
        return tensor([False, True])
    if dtype.itemsize == 1:
        return from_bits(range(256), dtype)
    if dtype.is_complex:
        parts = inputs_of(dtype.to_real())
        return torch.cat([torch.complex(parts, parts.flip(0)), tensor([2j, 0j], dtype=dtype)])
    if dtype.is_floating_point:
        hard = bits(tensor(_hard_floats(), dtype=torch.float64).to(dtype)).tolist()
        sign = 1 << 8 * dtype.itemsize - 1
        patterns = [(b + step) ^ flip for b in hard for step in (-1, 0, 1) for flip in (0, sign)]
    else:
        ties = [
            2**n + k * 2 ** (n - p)
            for n in (14, 30, 62)
            for p in (8, 11, 24, 53)
            if p <= n
            for k in (1, 3)
        ]
        hard = [0, 448, 464, 61440, 65520, *ties, *(2**n for n in (7, 8, 15, 16, 31, 32, 53, 63))]
        patterns = [sign * (n + step) for n in hard for step in (-1, 0, 1) for sign in (1, -1)]
    return from_bits(patterns + bits(random_bits(64, dtype)).tolist(), dtype)


@pytest.mark.parametrize("source", dtypes.STORABLE, ids=dtypes.name_of)
def test_cast_to_every_dtype_is_exact(source):
    x = inputs_of(source)
    with building_ahead():
        for target in dtypes.STORABLE:
            of.cast(x, target)
    values = x.tolist()
    for target in dtypes.STORABLE:
        result = of.cast(x, target)
        assert result.dtype is target
        expected = [converted(value, target) for value in values]
        assert_values(result, expected, [(value, target) for value in values])


def test_cast_in_a_formula_is_carried_out():
    there_and_back = of.define(of.ElementwiseSpec("f", lambda x: x.bfloat16().float()))
    assert_values(there_and_back(tensor([1 + 2**-9, 1 + 3 * 2**-8])), [1.0, 1 + 2**-6])


@pytest.mark.parametrize("dtype", ["float64", np.float64, np.dtype("float64"), torch.float64])
def test_cast_takes_every_way_to_name_a_dtype(dtype):
    assert of.cast(torch.ones(2), dtype).dtype is torch.float64


@pytest.mark.parametrize("x", [[1.0], np.ones(2), 1.0])
def test_cast_refuses_what_is_no_tensor(x):
    with pytest.raises(TypeError, match="tensor"):
        of.cast(x, "float32")


@pytest.mark.parametrize("target", [torch.float32, torch.complex128, torch.bfloat16])
def test_cast_has_a_third_derivative(target):
    x = tensor([0.5, -2.0], dtype=torch.float64, requires_grad=True)
    y = of.cast(x, target)
    result = of.cast(y * y * y * y, torch.float64)
    for _ in range(3):
        (result,) = torch.autograd.grad(result.sum(), x, create_graph=True)
    assert_values(result, [12.0, -48.0])


def test_cast_in_place_changes_the_tensor_itself():
    x = tensor([300.5, -2.0])
    assert of.cast_(x, "uint8") is x
    assert_values(x, [255, 0])
    assert of.cast_(x, torch.complex128) is x
    assert_values(x, [255 + 0j, 0j])


@pytest.mark.parametrize("dtype", dtypes.FLOATS, ids=dtypes.name_of)
def test_sign_ops_and_copies_keep_every_other_bit(dtype):
    x = torch.cat([inputs_of(dtype), (bits(tensor([inf, -inf], dtype=dtype)) + 5).view(dtype)])
    y = x.flip(0)
    sign = torch.iinfo(bits(x).dtype).min
    mask = torch.rand(len(x)) < 0.5
    assert torch.equal(bits(of.copysign(x, y)), bits(x) & ~sign | bits(y) & sign)
    assert torch.equal(bits(of.copysign(x, -0.0)), bits(x) | sign)
    assert torch.equal(bits(of.neg(x)), bits(x) ^ sign)
    assert torch.equal(bits(of.abs(x)), bits(x) & ~sign)
    assert torch.equal(bits(of.where(mask, x, y)), torch.where(mask, bits(x), bits(y)))
    assert torch.equal(bits(of.copy_(torch.empty_like(x), x)), bits(x))


@pytest.mark.parametrize(
    ("a", "b"), [*itertools.permutations(dtypes.FLOATS, 2)], ids=dtypes.name_of
)
def test_copysign_promotes_and_reads_the_sign_of_nan(a, b):
    positive = tensor([nan, 0.0, inf], dtype=b)
    positive = (bits(positive) & torch.iinfo(bits(positive).dtype).max).view(b)
    negative = (bits(positive) | torch.iinfo(bits(positive).dtype).min).view(b)
    result = of.copysign(torch.full((6,), -2.0, dtype=a), torch.cat([positive, negative]))
    assert result.dtype is torch.promote_types(a, b)
    assert_values(result, [2.0] * 3 + [-2.0] * 3)


@pytest.mark.parametrize("dtype", dtypes.INTEGERS, ids=dtypes.name_of)
def test_copysign_of_integers_keeps_their_dtype(dtype):
    x = inputs_of(dtype)
    signs = [(-3, -1), (0, 1), (-0.0, -1), (2.5, 1), (-(2**40), -1), (True, 1), (-nan, -1)]
    signs += [(tensor([-256]), -1), (tensor([True]), 1)]
    for y, sign in signs:
        result = of.copysign(x, y)
        assert result.dtype is dtype
        sign = sign if dtype.is_signed else 1
        assert_values(result, [wrapped(sign * abs(value), dtype) for value in x.tolist()])


def test_copysign_of_bools_and_with_a_float_tensor():
    assert_values(of.copysign(tensor([True, False]), -1), [True, False])
    assert_values(of.copysign(tensor([3, 0]), tensor([-1.0])), [-3.0, -0.0])


@pytest.mark.parametrize("needed", [(True, True), (True, False), (False, True)])
def test_copysign_gradients(needed):
    x = tensor([2.0, 2.0, -2.0, -2.0, 0.0, -0.0], requires_grad=needed[0])
    y = tensor([1.0, -0.0, 1.0, -1.0, -1.0, 1.0], requires_grad=needed[1])
    of.copysign(x, y).backward(torch.full((6,), 3.0))
    assert not needed[0] or x.grad.tolist() == [3, -3, -3, 3, 0, 0]
    assert not needed[1] or y.grad.tolist() == [0] * 6


@pytest.mark.parametrize("dtype", dtypes.ALL, ids=dtypes.name_of)
def test_conj_is_materialised(dtype):
    x = inputs_of(dtype)
    result = of.conj(x)
    assert not result.is_conj() and result.data_ptr() != x.data_ptr()
    assert_values(result, [v.conjugate() if dtype.is_complex else v for v in x.tolist()])


def test_conj_gradients_follow_torch():
    z = torch.randn(3, dtype=torch.complex128, requires_grad=True)
    seed = torch.randn(3, dtype=torch.complex128)
    assert torch.equal(torch.autograd.grad(of.conj(z), z, seed)[0], seed.conj())
    assert gradcheck(of.conj, z, check_forward_ad=True)
    assert gradgradcheck(of.conj, z)


def test_every_bfloat16_is_rounded_alike_in_either_half_of_a_pair():
    every = torch.arange(2**16).to(torch.int16).view(torch.bfloat16)
    for x in (every, every.roll(1)):
        for factor in (1.00390625, 1.01171875, 3e-39, float("nan")):
            found, wanted = of.mul(x, factor), (x.float() * factor).bfloat16()
            same = found.view(torch.int16) == wanted.view(torch.int16)
            assert (same | (found.isnan() & wanted.isnan())).all()
