"""Trigonometric and special functions of real values, against mpmath."""

import math

import mpmath as mp
import pytest
import torch
from mpmath_oracle import build, everywhere, same_bits_or_close, spread, worst

import opforge as of

DTYPES = (torch.float32, torch.float64)
WIDE = pytest.mark.parametrize("dtype", DTYPES, ids=str)


def erfcx(x):
    return mp.erfc(x) * mp.exp(x * x)


def inverse(function, slope, estimate):
    def solve(y):
        x = mp.mpf(estimate(torch.tensor(float(y), dtype=torch.float64)).item())
        return x - (function(x) - y) / slope(x)

    return solve


def bell(x):
    return 2 / mp.sqrt(mp.pi) * mp.exp(-x * x)


def scaled_bessel(order, x):
    return mp.besseli(order, x) * mp.exp(-abs(x))


def within_one(x):
    x = x[x.abs() < 1]
    x = torch.cat([x, 1 - x.abs()])
    return x[x.abs() < 1]


def moderate(x):
    return x[x.abs() < 1e6]


def anywhere(x):
    return x


erfinv = inverse(mp.erf, bell, torch.erfinv)
ndtri = inverse(mp.ncdf, mp.npdf, torch.special.ndtri)

# Each function's reference, its derivative, and what maps floats into its domain.
FUNCTIONS = {
    "sin": (mp.sin, mp.cos, anywhere),
    "cos": (mp.cos, lambda x: -mp.sin(x), anywhere),
    "tan": (mp.tan, lambda x: mp.sec(x) ** 2, anywhere),
    "asin": (mp.asin, lambda x: (1 - x * x) ** -0.5, within_one),
    "acos": (mp.acos, lambda x: -((1 - x * x) ** -0.5), within_one),
    "atan": (mp.atan, lambda x: 1 / (1 + x * x), anywhere),
    "asinh": (mp.asinh, lambda x: (1 + x * x) ** -0.5, anywhere),
    "acosh": (mp.acosh, lambda x: (x * x - 1) ** -0.5, lambda x: x.abs() + 1.0000002),
    "atanh": (mp.atanh, lambda x: 1 / (1 - x * x), within_one),
    "sinc": (mp.sincpi, None, anywhere),
    "entr": (lambda x: -x * mp.log(x), None, torch.abs),
    "erfinv": (erfinv, lambda x: 1 / bell(erfinv(x)), within_one),
    "ndtri": (ndtri, lambda x: 1 / mp.npdf(ndtri(x)), lambda x: within_one(x).abs()),
    "erfcx": (erfcx, lambda x: 2 * x * erfcx(x) - bell(0), moderate),
    "log_ndtr": (
        lambda x: mp.log(mp.ncdf(x)) if x < 0 else mp.log1p(-mp.ncdf(-x)),
        lambda x: mp.npdf(x) / mp.ncdf(x),
        moderate,
    ),
    "lgamma": (lambda x: mp.re(mp.loggamma(x)), mp.digamma, torch.abs),
    "digamma": (mp.digamma, lambda x: mp.psi(1, x), torch.abs),
    "i0": (lambda x: mp.besseli(0, x), lambda x: mp.besseli(1, x), moderate),
    "i1": (lambda x: mp.besseli(1, x), None, moderate),
    "i0e": (lambda x: scaled_bessel(0, x), None, moderate),
    "i1e": (lambda x: scaled_bessel(1, x), None, moderate),
}
GRADIENT_ULP = 8


def slope(op, x, order=1):
    x = x.detach().requires_grad_()
    y = op(x)
    for _ in range(order):
        (y,) = torch.autograd.grad(y, x, torch.ones_like(y), create_graph=True)
    return y.detach()


@pytest.fixture(scope="module", autouse=True)
def _kernels():
    build(
        lambda name=name, dtype=dtype: slope(getattr(of, name), torch.ones(2, dtype=dtype))
        for name in FUNCTIONS
        for dtype in DTYPES
    )


@WIDE
@pytest.mark.parametrize("name", FUNCTIONS)
def test_values(name, dtype):
    op, (reference, _, into_domain) = getattr(of, name), FUNCTIONS[name]
    x = into_domain(everywhere(320, dtype))
    error, where = worst(op(x), reference, x)
    assert error <= op.spec.max_ulp, where


@WIDE
@pytest.mark.parametrize("name", [name for name, entry in FUNCTIONS.items() if entry[1]])
def test_gradients_keep_their_digits_in_the_tails(name, dtype):
    _, reference, into_domain = FUNCTIONS[name]
    x = into_domain(everywhere(160, dtype))
    error, where = worst(slope(getattr(of, name), x), reference, x, precision=160)
    assert error <= GRADIENT_ULP, where


# Where torch has NaN, or the wrong zero, and the function has a limit.
LIMITS = {
    "sinc": lambda x: 0.0 if x and (math.isinf(x) or x % 1 == 0) else None,
    "i0": lambda x: math.inf if math.isinf(x) else None,
    "i1": lambda x: x if math.isinf(x) or x == 0 else None,
    "i1e": lambda x: x if x == 0 else None,
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_zeros_poles_infinities_and_values_outside_the_domain(name):
    edges = [0.0, -0.0, 1, -1, 2, -2, 0.5, -0.5, 1e30, -1e30, math.inf, -math.inf, math.nan]
    x = torch.tensor(edges, dtype=torch.float64)
    want = (getattr(torch.special, name, None) or getattr(torch, name))(x)
    for i, edge in enumerate(edges):
        limit = LIMITS.get(name, lambda _: None)(edge)
        want[i] = want[i] if limit is None else limit
    agree = same_bits_or_close(getattr(of, name)(x), want, 1e-13)
    assert agree.all(), x[~agree]


@WIDE
@pytest.mark.parametrize("name", ["sin", "cos", "tan"])
def test_the_floats_nearest_to_multiples_of_half_pi(name, dtype):
    """In each binade, continued fractions give the angle whose reduction cancels most."""
    info, angles = torch.finfo(dtype), []
    digits, top = 1 - int(math.log2(info.eps)), math.frexp(info.max)[1]
    with mp.workprec(1400):
        for exponent in range(1 - digits, top - digits + 1):
            rest, before, now = mp.frac(mp.ldexp(2 / mp.pi, exponent)), 0, 1
            while (following := int(1 / rest) * now + before) < 2**digits:
                rest, before, now = mp.frac(1 / rest), now, following
            angles.append(math.ldexp(now, exponent))
    x = torch.tensor(angles, dtype=dtype)
    error, where = worst(getattr(of, name)(x), getattr(mp, name), x)
    assert error <= 1.5, where


def test_a_huge_angle_does_not_change_its_neighbours():
    x = torch.randn(67) * 100
    mixed = torch.where(torch.arange(67) % 5 == 0, 1e30, x)
    kept = mixed == x
    assert torch.equal(of.sin(mixed)[kept], of.sin(x)[kept])


@WIDE
def test_atan2(dtype):
    y = everywhere(800, dtype)
    x = torch.cat([y[:400].flip(0), y[400:] * torch.randn(400, dtype=dtype)])
    assert worst(of.atan2(y, x), mp.atan2, y, x)[0] <= of.atan2.spec.max_ulp


@pytest.mark.parametrize("name", ["lgamma", "digamma"])
def test_gamma_functions_on_the_negative_axis(name):
    op, reference = getattr(of, name), FUNCTIONS[name][0]
    x = -spread(1e-3, 50, 300, torch.float32)
    assert worst(op(x), reference, x)[0] <= 1
    want = torch.tensor([float(reference(v)) for v in x.tolist()], dtype=torch.float64)
    assert ((op(x.double()) - want).abs() <= 2e-15 * want.abs().clamp(min=1)).all()


@pytest.mark.parametrize("order", [1, 2, 3])
def test_derivatives_of_digamma(order):
    x = spread(0.01, 20, 60, torch.float64, signed=True)
    want = torch.tensor([float(mp.psi(order, v)) for v in x.tolist()], dtype=torch.float64)
    torch.testing.assert_close(slope(of.digamma, x, order), want, rtol=1e-13, atol=0)


def test_the_gradient_of_sinc_does_not_cancel_near_zero():
    x = spread(1e-12, 0.7, 100, torch.float32, signed=True)
    error, _ = worst(
        slope(of.sinc, x), lambda x: (mp.cospi(x) - mp.sincpi(x)) / x, x, precision=200
    )
    assert error <= 4


@pytest.mark.parametrize(("name", "pole"), [("xlogy", 0.0), ("xlog1py", -1.0)])
def test_a_zero_factor_wins_over_the_logarithm(name, pole):
    x = torch.tensor([0.0, 0.0, 0.0, 0.0, 2.0], requires_grad=True)
    y = (pole + torch.tensor([0.0, -3.0, math.inf, math.nan, 4.0])).requires_grad_()
    result = getattr(of, name)(x, y)
    want = torch.tensor([0, 0, 0, math.nan, 2 * math.log(4)])
    torch.testing.assert_close(result, want, equal_nan=True)
    result.sum().backward()
    assert x.grad[:2].tolist() == y.grad[:2].tolist() == [0, 0]


def test_mvlgamma():
    x = spread(1.1, 30, 40, torch.float32)

    def reference(x):
        return 1.5 * mp.log(mp.pi) + sum(mp.loggamma(x - j / 2) for j in range(3))

    assert worst(of.mvlgamma(x, 3), reference, x)[0] <= 1
    with pytest.raises(ValueError, match="p must be from 1"):
        of.mvlgamma(x, 0)
    with pytest.raises(TypeError, match="p must be an int"):
        of.mvlgamma(x, 1.5)


def test_integers_become_floats_and_complex_is_refused_by_name():
    torch.testing.assert_close(of.sin(torch.arange(4)), torch.arange(4).sin())
    with pytest.raises(TypeError, match="lgamma does not take complex64"):
        of.lgamma(torch.ones(1, dtype=torch.complex64))
