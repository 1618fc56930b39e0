"""The smooth functions of one value, against mpmath: values, tails and two derivatives."""

import functools
import math
import subprocess
import sys
from pathlib import Path

import mpmath as mp
import pytest
import torch

import opforge as of
from opforge.backends.selection import building_ahead

INF, NAN = math.inf, math.nan
WIDTHS = [torch.float32, torch.float64]


def sigmoid(x):
    return 1 / (1 + mp.exp(-x))


def gelu_tanh(x):
    return x * sigmoid(2 * mp.sqrt(2 / mp.pi) * (x + mp.mpf("0.044715") * x**3))


def gelu_tanh_terms(x):
    scale, cubic = 2 * mp.sqrt(2 / mp.pi), mp.mpf("0.044715")
    inner = scale * (x + cubic * x**3)
    return sigmoid(inner), x * scale * (1 + 3 * cubic * x * x) * sigmoid(inner) * sigmoid(-inner)


def softplus(x):
    return mp.log1p(mp.exp(x))


def tanhshrink(x):
    return x**3 / 3 - 2 * x**5 / 15 if abs(x) < 1e-6 else x - mp.tanh(x)


def bell(x):
    return 2 / mp.sqrt(mp.pi) * mp.exp(-x * x)


# The function, and the terms whose sum is its derivative.
TRUTH = {
    "exp": (mp.exp, lambda x: [mp.exp(x)]),
    "exp2": (lambda x: 2**x, lambda x: [2**x * mp.ln2]),
    "expm1": (mp.expm1, lambda x: [mp.exp(x)]),
    "log": (mp.log, lambda x: [1 / x]),
    "log2": (lambda x: mp.log(x, 2), lambda x: [1 / x / mp.ln2]),
    "log10": (mp.log10, lambda x: [1 / x / mp.ln10]),
    "log1p": (mp.log1p, lambda x: [1 / (1 + x)]),
    "sinh": (mp.sinh, lambda x: [mp.cosh(x)]),
    "cosh": (mp.cosh, lambda x: [mp.sinh(x)]),
    "tanh": (mp.tanh, lambda x: [mp.sech(x) ** 2]),
    "sigmoid": (sigmoid, lambda x: [sigmoid(x) * sigmoid(-x)]),
    "logit": (lambda x: mp.log(x / (1 - x)), lambda x: [1 / (x * (1 - x))]),
    "erf": (mp.erf, lambda x: [bell(x)]),
    "erfc": (mp.erfc, lambda x: [-bell(x)]),
    "ndtr": (mp.ncdf, lambda x: [mp.npdf(x)]),
    "silu": (lambda x: x * sigmoid(x), lambda x: [sigmoid(x), x * sigmoid(x) * sigmoid(-x)]),
    "gelu": (lambda x: x * mp.ncdf(x), lambda x: [mp.ncdf(x), x * mp.npdf(x)]),
    "gelu_tanh": (gelu_tanh, gelu_tanh_terms),
    "logsigmoid": (lambda x: -softplus(-x), lambda x: [sigmoid(-x)]),
    "mish": (
        lambda x: x * mp.tanh(softplus(x)),
        lambda x: [mp.tanh(softplus(x)), x * sigmoid(x) * mp.sech(softplus(x)) ** 2],
    ),
    "tanhshrink": (tanhshrink, lambda x: [mp.tanh(x) ** 2]),
    "softsign": (lambda x: x / (1 + abs(x)), lambda x: [(1 + abs(x)) ** -2]),
}
COMPLEX = "exp exp2 expm1 log log2 log10 log1p sinh cosh tanh sigmoid silu tanhshrink softsign"


def function_of(name):
    if name == "gelu_tanh":
        return functools.partial(of.gelu, approximate="tanh")
    return getattr(of, name)


def value_and_slope(name, x):
    x = x.clone().requires_grad_()
    y = function_of(name)(x)
    return y.detach(), torch.autograd.grad(y, x, torch.ones_like(y))[0]


@pytest.fixture(scope="module", autouse=True)
def _kernels():
    with building_ahead():
        for name in TRUTH:
            for dtype in WIDTHS:
                value_and_slope(name, torch.ones(3, dtype=dtype))


def samples(name, dtype):
    """Ordinary inputs, every magnitude, and the stretches where results turn subnormal."""
    limits = torch.finfo(dtype)
    least, edge = math.log2(limits.tiny * limits.eps), -math.log(limits.tiny)

    def between(low, high, count=40):
        return torch.empty(count, dtype=torch.float64).uniform_(low, high)

    parts = [between(0, 1), between(0, 2), between(1, 10), between(10, 40), between(0, edge)]
    parts += [2 ** between(least, 0), 2 ** between(-30, 0), 2 ** between(least, least + 30, 10)]
    if name.startswith("log") and name != "logsigmoid":
        parts += [2 ** between(0, math.log2(limits.max) - 0.01), 1 + between(-1e-3, 1e-3)]
        parts += [0.5 + between(-1e-4, 1e-4), torch.tensor([limits.max], dtype=torch.float64)]
    else:
        tail = between(edge - 5, edge + 42 if dtype is torch.float64 else edge + 24)
        bent = {"erf": tail**0.5, "erfc": tail**0.5, "tanh": tail / 2, "exp2": tail / math.log(2)}
        bent |= {"ndtr": (2 * tail) ** 0.5, "gelu": (2 * tail) ** 0.5}
        parts.append((bent | {"gelu_tanh": (14 * tail) ** (1 / 3) - 0.5}).get(name, tail))
    x = torch.cat(parts).to(dtype)
    x = torch.cat([x, -x])
    low = {"log": 0, "log2": 0, "log10": 0, "logit": 0, "log1p": -1}.get(name, -INF)
    return x[(x > low) & (x < (1 if name == "logit" else INF))]


def ulps(got, true, dtype, size=None):
    limits = torch.finfo(dtype)
    if abs(true) > limits.max:
        return 0 if got == math.copysign(INF, mp.sign(true)) else INF
    exponent = mp.frexp(max(size or abs(true), limits.tiny))[1]
    return INF if math.isnan(got) else float(abs(got - true) / mp.ldexp(limits.eps, exponent - 1))


@pytest.mark.parametrize("dtype", WIDTHS, ids=str)
@pytest.mark.parametrize("name", TRUTH)
def test_value_and_gradient_keep_their_digits(name, dtype):
    x = samples(name, dtype)
    values, slopes = value_and_slope(name, x)
    function, terms_of = TRUTH[name]
    bound = getattr(of, name.removesuffix("_tanh")).spec.max_ulp
    with mp.workdps(40):
        for at, value, slope in zip(x.tolist(), values.tolist(), slopes.tolist(), strict=True):
            assert ulps(value, function(mp.mpf(at)), dtype) <= bound, at
            terms = terms_of(mp.mpf(at))
            assert ulps(slope, sum(terms), dtype, sum(map(abs, terms))) <= 8, at


def test_the_promised_bounds():
    assert all(op.spec.max_ulp <= 2 for op in (of.exp, of.log, of.tanh, of.erf, of.expm1, of.log1p))
    assert of.sigmoid.spec.max_ulp <= 4 and of.silu.spec.max_ulp <= 4


# At 0.0, -0.0, inf and -inf, then the derivative at inf and -inf.
EDGES = {
    "exp": [1, 1, INF, 0.0, INF, 0],
    "expm1": [0.0, -0.0, INF, -1, INF, 0],
    "log": [-INF, -INF, INF, NAN, 0, 0],
    "log1p": [0.0, -0.0, INF, NAN, 0, 0],
    "sinh": [0.0, -0.0, INF, -INF, INF, INF],
    "cosh": [1, 1, INF, INF, INF, -INF],
    "tanh": [0.0, -0.0, 1, -1, 0, 0],
    "sigmoid": [0.5, 0.5, 1, 0.0, 0, 0],
    "erf": [0.0, -0.0, 1, -1, 0, 0],
    "erfc": [1, 1, 0.0, 2, 0, 0],
    "ndtr": [0.5, 0.5, 1, 0.0, 0, 0],
    "softsign": [0.0, -0.0, 1, -1, 0, 0],
    "tanhshrink": [0.0, 0.0, INF, -INF, 1, 1],
    **{name: [0.0, -0.0, INF, -0.0, 1, 0] for name in ("silu", "gelu", "gelu_tanh", "mish")},
}


@pytest.mark.parametrize("dtype", WIDTHS, ids=str)
@pytest.mark.parametrize("name", EDGES)
def test_zeros_infinities_and_nan(name, dtype):
    values, slopes = value_and_slope(name, torch.tensor([0.0, -0.0, INF, -INF, NAN], dtype=dtype))
    assert list(map(repr, values.tolist())) == [repr(float(v)) for v in (*EDGES[name][:4], NAN)]
    assert slopes[2:4].tolist() == EDGES[name][4:] and slopes[4].isnan()


def test_exact_points():
    whole = torch.arange(-149.0, 128.0)
    powers = (2 ** whole.double()).float()
    assert torch.equal(of.exp2(whole), powers) and torch.equal(of.log2(powers), whole)
    assert of.log10(torch.tensor([1.0, 10, 100, 1e3, 1e6, 1e10])).tolist() == [0, 1, 2, 3, 6, 10]
    assert of.logit(torch.tensor([0.0, 0.5, 1.0])).tolist() == [-INF, 0, INF]
    assert of.logit(torch.tensor([-1e30, -1e-3, 1.001, 1e30])).isnan().all()
    assert of.log1p(torch.tensor([-1.0])).item() == -INF


def test_tails_that_torch_loses():
    slopes = value_and_slope("sigmoid", torch.tensor([-120.0, -60, 18]))[1]
    assert slopes.tolist() == pytest.approx([0, 8.75651076e-27, 1.52299793e-8], rel=5e-7, abs=0)
    values = of.gelu(torch.tensor([-7, -4.75]))
    assert values.tolist() == pytest.approx([-8.95868781e-12, -4.83114540e-6], rel=1e-6, abs=0)
    soft = of.softplus(torch.full((67,), -2.0)).unique()
    assert soft.tolist() == pytest.approx([0.126928011], rel=2e-7)


@pytest.mark.parametrize("name", TRUTH)
def test_second_derivative(name):
    x = torch.rand(6, dtype=torch.float64) * 0.8 + 0.1
    x = x if name.startswith("log") else x * 8 - 4
    assert torch.autograd.gradgradcheck(function_of(name), x.requires_grad_(), atol=1e-8, rtol=1e-6)


@pytest.mark.parametrize("name", COMPLEX.split())
def test_complex_value_and_gradient(name):
    z = torch.randn(12, dtype=torch.complex128) * torch.logspace(-3, 0.5, 12)
    with mp.workdps(40):
        true = [complex(TRUTH[name][0](mp.mpc(at))) for at in z.tolist()]
    assert function_of(name)(z).tolist() == pytest.approx(true, rel=4e-15, abs=0)
    assert torch.autograd.gradcheck(function_of(name), z[6:].clone().requires_grad_())


def test_complex_extremes():
    far = torch.tensor([-121 - 4e25j])
    true = far.item() * complex(mp.exp(mp.mpc(far.item())))
    assert of.silu(far).item() == pytest.approx(true, rel=5e-7, abs=0)
    turned = torch.tensor([3e38j, 1e30 + 1j])
    true = [complex(mp.sech(turned[0].item()) ** 2), 0]
    assert value_and_slope("tanh", turned)[1].tolist() == pytest.approx(true, rel=1e-6, abs=0)
    assert of.softsign(torch.tensor([3e38 + 3e38j])).item() == pytest.approx((1 + 1j) / 2**0.5)


@pytest.mark.parametrize("dtype", [torch.complex64, torch.complex128], ids=str)
def test_complex_exp2_turns_accurately_however_far(dtype):
    limits = torch.finfo(dtype)
    turns = 2 ** torch.linspace(0, math.log2(limits.max) - 0.1, 90, dtype=torch.float64)
    z = (0.5 - 1j * turns).to(dtype)
    with mp.workdps(340):
        true = [complex(2 ** mp.mpc(at)) for at in z.tolist()]
    assert of.exp2(z).tolist() == pytest.approx(true, rel=3 * limits.eps)


def test_complex_logaddexp_keeps_the_phase_of_large_angles():
    x, y = torch.tensor([0.25 - 4309024j, 1 + 2j]), torch.tensor([0.5 + 30.9j, -1 + 1j])
    true = torch.log(x.cdouble().exp() + y.cdouble().exp()).exp()
    torch.testing.assert_close(of.logaddexp(x, y).cdouble().exp(), true, rtol=5e-6, atol=0)


def test_dtypes():
    assert of.exp(torch.tensor([1])).dtype is torch.float32
    assert of.expit is of.sigmoid
    with pytest.raises(TypeError, match="erf does not take complex64"):
        of.erf(torch.tensor([1j]))
    with pytest.raises(ValueError, match="approximate must be 'none' or 'tanh'"):
        of.gelu(torch.ones(1), approximate="fast")


@pytest.mark.parametrize("op, base", [(of.logaddexp, math.e), (of.logaddexp2, 2)])
def test_logaddexp_neither_overflows_nor_loses_infinities(op, base):
    x = torch.tensor([1e30, -1e4, INF, -INF, -INF, INF, 0.5], requires_grad=True)
    y = torch.tensor([1e30, -1e4, INF, -INF, 3.0, -INF, -1.0], requires_grad=True)
    share = base**0.5 / (base**0.5 + 1 / base)
    true = [1e30, -1e4 + math.log(2, base), INF, -INF, 3, INF, math.log(base**0.5 + 1 / base, base)]
    assert op(x, y).tolist() == pytest.approx(true, rel=3e-7)
    op(x, y).backward(torch.ones(7))
    assert x.grad.tolist() == pytest.approx([0.5, 0.5, 0.5, 0.5, 0, 1, share], rel=5e-7)
    assert y.grad.tolist() == pytest.approx([0.5, 0.5, 0.5, 0.5, 1, 0, 1 - share], rel=5e-7)


@pytest.mark.slow
def test_the_fitting_script_gives_the_committed_coefficients():
    root = Path(__file__).parents[2]
    fitted = subprocess.check_output([sys.executable, root / "tools/fit_polynomials.py"], text=True)
    assert fitted == (root / "opforge/ops/numerics/fitted.py").read_text()
