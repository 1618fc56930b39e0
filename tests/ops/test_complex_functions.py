"""Functions of complex values: accuracy against mpmath, and C99's edge cases against cmath."""

import cmath
import itertools
import math

import mpmath as mp
import pytest
import torch
from mpmath_oracle import build, everywhere, same_bits_or_close, worst

import opforge as of

COMPLEX = pytest.mark.parametrize("dtype", of.COMPLEX, ids=str)
MAX_ULP = 4

IN_CMATH = ["sqrt", "exp", "log", "log10", "sinh", "cosh", "tanh", "sin", "cos", "tan"]
IN_CMATH += ["asin", "acos", "atan", "asinh", "acosh", "atanh"]
REFERENCES = {name: getattr(mp, name) for name in (*IN_CMATH, "expm1", "log1p", "sigmoid")} | {
    "abs": abs,
    "angle": mp.arg,
    "sgn": mp.sign,
    "rsqrt": lambda z: 1 / mp.sqrt(z),
    "exp2": lambda z: 2**z,
    "log2": lambda z: mp.log(z, 2),
    "sinc": mp.sincpi,
}
GROWING = {"exp", "exp2", "expm1", "sinh", "cosh", "tanh", "sin", "cos", "tan", "sigmoid", "sinc"}


@pytest.fixture(scope="module", autouse=True)
def _kernels():
    build(
        lambda name=name, dtype=dtype: getattr(of, name)(torch.ones(2, dtype=dtype))
        for name in REFERENCES
        for dtype in of.COMPLEX
    )


@COMPLEX
@pytest.mark.parametrize("name", REFERENCES)
def test_values(name, dtype):
    x, y = (everywhere(64, dtype.to_real()) for _ in range(2))
    z = torch.cat([torch.complex(x, y), torch.complex(x, y.flip(0)), torch.randn(64, dtype=dtype)])
    z = z[z.abs() < 1e4] if name in GROWING else z
    # mpmath's inverse functions cancel as many bits as the parts' sizes differ by.
    precision = 2300 if name.startswith("a") else 200
    error, where = worst(getattr(of, name)(z), REFERENCES[name], z, precision=precision)
    assert error <= MAX_ULP, where


@pytest.mark.parametrize("name", IN_CMATH)
def test_branch_cuts_signed_zeros_and_infinities(name):
    parts = [0.0, -0.0, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0, math.inf, -math.inf]
    known = {}
    for i, z in enumerate(itertools.starmap(complex, itertools.product(parts, parts))):
        try:
            known[i] = z, getattr(cmath, name)(z)
        except ValueError:  # a pole, or no value
            continue
    z, want = torch.tensor(list(known.values()), dtype=torch.complex128).t()
    got, want = torch.view_as_real(getattr(of, name)(z)), torch.view_as_real(want)
    agree = same_bits_or_close(got, want, 1e-14)
    # With both parts infinite, C99 leaves the sign of a zero open.
    agree |= (got == want) & (z.real.isinf() & z.imag.isinf())[:, None]
    assert agree.all(), z[~agree.all(1)]


@pytest.mark.parametrize(
    ("name", "z"),
    [
        ("exp", 88.9 + 0.8j),
        ("exp", 180 + 1e-44j),
        ("cosh", -89.6 + 0.8j),
        ("sin", 1e-40 + 170j),
        ("sinc", 0.3 + 29j),
        ("tanh", 30 + 1j),
        ("sqrt", 3e38 + 3e38j),
        ("sqrt", -1e-45 + 1e-45j),
        ("log", 3e38 + 3e38j),
        ("log", 0.6 + 0.8j),
        ("log1p", 1e-20 + 1e-9j),
        ("expm1", 1e-20 + 1e-9j),
        ("sigmoid", 1e-9 + 3.1415927j),
        ("asin", 3e38 - 3e38j),
        ("atanh", 1 + 1e-44j),
        ("atanh", 1e30 + 1e30j),
    ],
)
def test_each_part_is_right_where_a_plain_formula_overflows_or_cancels(name, z):
    z = torch.tensor([z], dtype=torch.complex64)
    got = getattr(of, name)(z)
    for have, part in ((got.real, mp.re), (got.imag, mp.im)):
        error, _ = worst(have, lambda z, part=part: part(REFERENCES[name](z)), z, precision=600)
        assert error <= MAX_ULP


@COMPLEX
def test_pow(dtype):
    z, w = 3 * torch.randn(2, 300, dtype=dtype)
    assert worst(of.pow(z, w), mp.power, z, w)[0] <= MAX_ULP
    exponents = torch.tensor([0, 2, 0.5 + 0j], dtype=dtype)
    assert of.pow(torch.zeros(3, dtype=dtype), exponents).tolist() == [1, 0, 0]


def test_a_power_that_underflows_is_zero_whatever_its_angle():
    z, w = torch.tensor([[-2.5j, 3j], [-1.7e308, 1.7e308 + 1.7e308j]], dtype=torch.complex128)
    assert of.pow(z, w).tolist() == [0, 0]


@pytest.mark.parametrize("z", [3e12 - 32j, 0.7 + 9j, 0.7 - 7j])
def test_the_gradient_of_sinc_far_from_the_real_axis(z):
    z = torch.tensor([z], requires_grad=True)
    of.sinc(z).backward(torch.ones_like(z))
    assert worst(z.grad.conj(), lambda z: (mp.cospi(z) - mp.sincpi(z)) / z, z)[0] <= 8


def test_gradients_take_the_side_of_the_cut_that_the_value_does():
    on_cut = torch.tensor([complex(x, y) for x in (2, -2) for y in (0.0, -0.0)])
    beside = torch.complex(on_cut.real, torch.copysign(torch.tensor(1e-12), on_cut.imag))
    for op in (of.asin, of.acosh, of.sqrt):
        inputs = [z.clone().requires_grad_() for z in (on_cut, beside)]
        found = [torch.autograd.grad(op(z), z, torch.ones_like(z))[0] for z in inputs]
        torch.testing.assert_close(*found)


def test_polar_undoes_abs_and_angle():
    z = torch.randn(67, dtype=torch.complex64)
    torch.testing.assert_close(of.polar(of.abs(z), of.angle(z)), z)
    assert of.angle(torch.tensor([-2.0, -0.0, 3.0])).tolist() == pytest.approx([math.pi, 0, 0])


@COMPLEX
def test_a_product_overflows_only_where_its_part_does(dtype):
    big = math.sqrt(torch.finfo(dtype).max)
    root = 2.0 ** round(math.log2(big))
    x = torch.tensor(
        [complex(4 * big, 4 * big), root * (1.25 + 1j), complex(math.inf, 1)], dtype=dtype
    )
    y = torch.tensor(
        [complex(4 * big, 4 * big), root * (1 + 0.75j), complex(1e-30, 1)], dtype=dtype
    )
    found = of.mul(x, y)
    assert found.real.tolist() == [0, root * 0.5 * root, math.inf]
    assert found.imag.tolist() == [math.inf] * 3
    assert of.square(x[:1]).real.item() == 0


def test_logaddexp_keeps_its_digits_where_the_exponentials_cancel():
    x, y = torch.tensor([[0.5 + 1j], [0.501 + 4.14j]])
    with mp.workprec(100):
        true = complex(mp.exp(x.item()) + mp.exp(y.item()))
    assert of.logaddexp(x, y).real.item() == pytest.approx(math.log(abs(true)), rel=2e-7)


@COMPLEX
@pytest.mark.parametrize("exponent", [0, 1, 2, 3, 4, -1, -2, 0.5, -0.5])
def test_a_python_exponent_gives_what_the_literal_does(dtype, exponent):
    z = torch.tensor([1 + 1j, -3 + 0.25j, 1e-3j, 4e9 + 4e9j], dtype=dtype)
    literal = of.elementwise(lambda z: z**exponent, name="literal")
    assert torch.equal(of.pow(z, exponent), literal(z))
