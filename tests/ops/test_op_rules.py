"""The rules that hold for all ops: dtypes, rounding, layouts, writing in place, errors."""

import itertools
from fractions import Fraction

import pytest
import torch
from exact_numbers import assert_values, bits, nearest
from other_torch import BCOMPLEX32
from torch import tensor

import opforge as of
from opforge.backends.selection import NAMES, building_ahead, use_backend
from opforge.spec import dtypes


@of.elementwise
def multiply_add(a, b, c):
    return a * b + c


@pytest.mark.filterwarnings("ignore:ComplexHalf")
def test_promotion_is_result_type():
    tensors = [
        torch.ones(shape, dtype=d, device="meta") for d in dtypes.ALL for shape in ((), (2,))
    ]
    for a, b in itertools.product(tensors, [*tensors, True, 2, 2.5, 2j]):
        expected = torch.result_type(a, b)
        if expected is torch.complex32:
            with pytest.raises(TypeError, match="complex32"):
                of.mul(a, b)
        else:
            expected = torch.complex64 if expected is BCOMPLEX32 else expected
            assert of.mul(a, b).dtype is of.mul(b, a).dtype is expected, (a, b)


def test_python_float_beside_a_half_is_float32():
    assert_values(of.mul(tensor([2**-10], dtype=torch.float16), 2.0**20), [1024.0])
    assert_values(of.lt(tensor([1.0], dtype=torch.bfloat16), 1.001), [True])


@pytest.mark.parametrize("dtype", dtypes.HALVES, ids=dtypes.name_of)
def test_halves_round_once_at_the_store(dtype):
    a, b, c = torch.randn(3, 500).to(dtype)
    assert torch.equal(multiply_add(a, b, c), (a.float() * b.float() + c.float()).to(dtype))


@pytest.mark.parametrize("backend", NAMES)
@pytest.mark.parametrize("dtype", [torch.float32, torch.float64], ids=dtypes.name_of)
def test_only_fma_is_contracted(dtype, backend):
    if backend == "triton":
        pytest.importorskip("triton")
    a, b = torch.randn(2, 67, dtype=dtype)
    c = -(a * b)
    exact = [
        Fraction(x) * Fraction(y) + Fraction(z) for x, y, z in torch.stack([a, b, c], 1).tolist()
    ]
    with use_backend(backend):
        assert_values(multiply_add(a, b, c), [0.0] * 67)
        assert_values(of.fma(a, b, c), [nearest(value, dtype) for value in exact])


def test_subnormals_are_kept():
    assert_values(of.mul(tensor([2.0**-126, 3 * 2.0**-149]), 0.5), [2.0**-127, 2.0**-148])


LAYOUTS = {
    "0-dim": lambda: (torch.randn(()), torch.randn(())),
    "empty": lambda: (torch.randn(0, 3), torch.randn(3)),
    "empty by broadcasting": lambda: (torch.randn(1, 3), torch.randn(0, 1)),
    "both broadcast": lambda: (torch.randn(33, 1), torch.randn(35)),
    "transposed": lambda: (torch.randn(35, 33).T, torch.randn(33, 35)),
    "permuted": lambda: (torch.randn(3, 4, 5).permute(2, 0, 1), torch.randn(5, 3, 4)),
    "sliced": lambda: (torch.randn(9, 70)[::2, 3::3], torch.randn(23)),
    "expanded": lambda: (torch.randn(7).expand(5, 7), torch.randn(5, 1).expand(5, 7)),
    "overlapping": lambda: (torch.randn(20).unfold(0, 5, 1), torch.randn(5)),
    "channels last": lambda: (torch.randn(2, 5, 6, 3).permute(0, 3, 1, 2), torch.randn(3, 1, 1)),
    "unaligned": lambda: (torch.randn(68)[1:], torch.randn(70)[3:]),
    "lazily negative": lambda: (torch.randn(9, dtype=torch.cfloat).conj().imag, torch.randn(9)),
    "lazily conjugate": lambda: (torch.randn(9, dtype=torch.cfloat).conj(), torch.randn(9)),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_values_and_gradients_in_any_layout(layout):
    inputs = [x.detach().requires_grad_() for x in LAYOUTS[layout]()]
    found, expected = of.mul(*inputs), torch.mul(*inputs)
    assert torch.equal(found, expected)
    seed = torch.randn_like(expected)
    torch.testing.assert_close(
        torch.autograd.grad(found, inputs, seed), torch.autograd.grad(expected, inputs, seed)
    )


def test_output_keeps_the_memory_format():
    x, bias = LAYOUTS["channels last"]()
    assert of.mul(x, bias).stride() == x.stride()


def test_bits_do_not_depend_on_position_layout_or_threads():
    x, bias = torch.randn(700, 300) * 5, torch.randn(300, requires_grad=True)

    def results():
        return (
            of.sigmoid(x),
            of.sum(x),
            of.mean(x, dim=0),
            *torch.autograd.grad(of.add(x, bias), bias, x),
        )

    threads = torch.get_num_threads()
    try:
        torch.set_num_threads(1)
        alone = results()
        torch.set_num_threads(3)
        together = results()
    finally:
        torch.set_num_threads(threads)
    assert all(torch.equal(bits(a), bits(b)) for a, b in zip(alone, together, strict=True))
    assert torch.equal(of.sigmoid(x.T[5:, 1::3]), alone[0].T[5:, 1::3])


def test_sums_of_halves_round_once():
    ones = torch.ones(600, dtype=torch.bfloat16)
    assert of.sum(ones).item() == 600
    assert of.add_n([ones[:1]] * 600).item() == 600


def test_gradient_has_the_shape_and_dtype_of_its_input():
    a = torch.ones(3, 1, dtype=torch.bfloat16, requires_grad=True)
    b = torch.full((4,), 2.0, dtype=torch.float64, requires_grad=True)
    for_a, for_b = torch.autograd.grad(of.mul(a, b).sum(), (a, b))
    torch.testing.assert_close(for_a, torch.full_like(a, 8))
    torch.testing.assert_close(for_b, torch.full_like(b, 3))


@pytest.mark.parametrize("write", [lambda x: of.neg_(x), lambda x: of.neg(torch.ones(3), out=x)])
def test_writes_bump_the_version(write):
    saved = torch.ones(3)
    product = torch.ones(3, requires_grad=True) * saved
    assert write(saved) is saved
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        product.sum().backward()


def test_in_place_keeps_what_backward_needs():
    x = tensor([2.0, 3.0], requires_grad=True)
    of.square_(x * 1).sum().backward()
    assert x.grad.tolist() == [4, 6]
    with pytest.raises(RuntimeError, match="leaf"):
        of.square_(x)
    assert x.tolist() == [2, 3]


def test_output_that_overlaps_an_input():
    for to, source in [(slice(1, None), slice(-1)), (slice(-1), slice(1, None))]:
        x = torch.arange(200.0)
        expected = -x[source]
        assert torch.equal(of.neg(x[source], out=x[to]), expected)


def test_output_that_overlaps_itself_is_left_alone():
    base = torch.zeros(5)
    for out in (base[:3].expand(3, 3), base.unfold(0, 3, 1)):
        with pytest.raises(ValueError, match="overlap"):
            of.neg(torch.ones(3, 3), out=out)
    assert not base.any()


def test_negative_integer_powers():
    assert_values(of.pow(tensor([2, 1, -1, -1, 0]), tensor([-1, -3, -3, -2, -1])), [0, 1, -1, 1, 0])


def test_any_byte_but_zero_is_true():
    a = tensor([2, 0, 255, 1, 0], dtype=torch.uint8).view(torch.bool)
    b = tensor([1, 4, 0, 128, 0], dtype=torch.uint8).view(torch.bool)
    either, both = [1, 1, 1, 1, 0], [1, 0, 0, 1, 0]
    expected = {of.add: either, of.maximum: either, of.mul: both, of.bitwise_and: both}
    expected |= {of.eq: [1, 0, 0, 1, 1], of.lt: [0, 1, 0, 0, 0], of.copysign: [1, 0, 1, 1, 0]}
    with building_ahead():
        for op in expected:
            op(a, b)
    for op, stored in expected.items():
        assert op(a, b).view(torch.uint8).tolist() == stored, op


ONES, COUNTS = torch.ones(3), torch.ones(3, dtype=torch.int32)


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (TypeError, "tensor", lambda: of.add(ONES, [1, 2, 3])),
        (TypeError, "number", lambda: of.add(ONES, "1")),
        (TypeError, "number", lambda: of.add(ONES, None)),
        (TypeError, "float32", lambda: of.bitwise_and(COUNTS, 1.5)),
        (TypeError, "alpha", lambda: of.add(COUNTS, COUNTS, alpha=0.5)),
        (TypeError, "complex64", lambda: of.maximum(ONES, 1j)),
        (TypeError, "mask", lambda: of.masked_fill(ONES, COUNTS, 0)),
        (TypeError, "value", lambda: of.fill(ONES, 1j)),
        (TypeError, "decimals", lambda: of.round(ONES, decimals=0.5)),
        (TypeError, "cast", lambda: of.add(ONES.to(torch.float8_e5m2), 1)),
        (ValueError, "broadcast", lambda: of.add(ONES, torch.ones(2))),
        (ValueError, "device", lambda: of.add(ONES, ONES.to("meta"))),
        (ValueError, "rounding_mode", lambda: of.div(ONES, 2, rounding_mode="up")),
        (ValueError, "min", lambda: of.clamp(ONES)),
    ],
)
def test_wrong_arguments_are_named(error, words, call):
    with pytest.raises(error, match=words):
        call()
