"""Activations and fused training ops, against torch's own functions and compositions."""

import math

import pytest
import torch
import torch.nn.functional as F

import opforge as of

KINKS = [-6, -3, -2, -1.25, -1, -0.5, 0, 0.5, 1, 1.25, 2, 3, 6, 20, 25]

CALLS = [
    ("relu", {}),
    ("relu6", {}),
    ("leaky_relu", {}),
    ("leaky_relu", {"negative_slope": -0.3}),
    ("elu", {"alpha": 0.7}),
    ("celu", {"alpha": 0.5}),
    ("selu", {}),
    ("softplus", {}),
    ("softplus", {"beta": 2.0, "threshold": 4.0}),
    ("softsign", {}),
    ("softshrink", {}),
    ("softshrink", {"lambd": 1.25}),
    ("hardshrink", {"lambd": 1.25}),
    ("hardsigmoid", {}),
    ("hardswish", {}),
    ("hardtanh", {}),
    ("hardtanh", {"min_val": -2.0, "max_val": 0.5}),
    ("logsigmoid", {}),
    ("mish", {}),
    ("tanhshrink", {}),
    ("threshold", {"threshold": 0.5, "value": -7.0}),
    ("silu", {}),
    ("gelu", {}),
    ("gelu", {"approximate": "tanh"}),
]


def with_gradients(function, *inputs):
    inputs = [x.clone().requires_grad_() for x in inputs]
    y = function(*inputs)
    seed = torch.linspace(0.5, 2, y.numel(), dtype=y.dtype).reshape(y.shape)
    return y, *torch.autograd.grad(y, inputs, seed)


@pytest.mark.parametrize("name, options", CALLS)
def test_activation_is_torchs_at_kinks_too(name, options):
    x = torch.cat([torch.tensor(KINKS), torch.randn(50) * 3]).double()
    wanted = with_gradients(lambda x: getattr(F, name)(x, **options), x)
    traced = of.elementwise(lambda x: getattr(F, name)(x, **options), name="traced")
    # torch's gradient of hardsigmoid holds 1/6 in float32.
    rtol = 1e-7 if name == "hardsigmoid" else 1e-12
    for function in (lambda x: getattr(of, name)(x, **options), traced):
        torch.testing.assert_close(with_gradients(function, x), wanted, rtol=rtol, atol=1e-14)
    assert getattr(of, name)(x[:1] * math.nan, **options).isnan().all()


def test_integers_stay_integers():
    x = torch.tensor([-(2**62) - 1, -1, 0, 5, 2**62 + 1])
    for got, wanted in [
        (of.relu(x), F.relu(x)),
        (of.relu6(x), F.relu6(x)),
        (of.hardtanh(x, -1.0, 4.5), F.hardtanh(x, -1.0, 4.5)),
        (of.threshold(x, 0, 9.0), F.threshold(x, 0, 9.0)),
    ]:
        torch.testing.assert_close(got, wanted, rtol=0, atol=0)


def test_a_learned_slope_is_prelu():
    x, weight = torch.randn(4, 3, 5).double(), torch.randn(3).double()
    torch.testing.assert_close(
        with_gradients(lambda x, w: of.leaky_relu(x, w[:, None]), x, weight),
        with_gradients(F.prelu, x, weight),
    )


def test_logit_clamps_to_eps():
    x = torch.tensor([-1, 0, 0.125, 0.3, 0.875, 0.9, 2]).double()
    torch.testing.assert_close(
        with_gradients(lambda x: of.logit(x, eps=0.125), x),
        with_gradients(lambda x: torch.logit(x, eps=0.125), x),
    )


FUSED = {
    "swiglu": (of.swiglu, lambda a, b: F.silu(a) * b),
    "geglu": (of.geglu, lambda a, b: F.gelu(a) * b),
    "geglu_tanh": (
        lambda a, b: of.geglu(a, b, approximate="tanh"),
        lambda a, b: F.gelu(a, approximate="tanh") * b,
    ),
    "bias_gelu": (of.bias_gelu, lambda a, b: F.gelu(a + b)),
    "squared_relu": (lambda a, b: of.squared_relu(a * b), lambda a, b: F.relu(a * b) ** 2),
    "softcap": (of.softcap, lambda a, b: b * torch.tanh(a / b)),
    "snake": (of.snake, lambda a, b: a + torch.sin(a * b) ** 2 / b),
}


@pytest.mark.parametrize("name", FUSED)
def test_fused_op_is_its_composition(name):
    a, b = torch.randn(9, 21).double() * 2, torch.rand(21).double() + 0.5
    got, wanted = (with_gradients(function, a, b) for function in FUSED[name])
    torch.testing.assert_close(got, wanted, rtol=1e-12, atol=1e-13)


def test_snake_has_its_limit_at_zero():
    x = torch.tensor([-2.0, 0.5], dtype=torch.float64)
    y, for_x, for_alpha = with_gradients(of.snake, x, torch.zeros_like(x))
    assert (y.tolist(), for_x.tolist(), for_alpha.tolist()) == ([-2, 0.5], [0.5, 2], [2, 0.5])


def test_fake_quantize_passes_the_gradient_straight_through():
    x = torch.cat([torch.randn(200) * 2, torch.tensor([0.125, 0.375, -0.75, -0.85, 3.1, 3.2])])
    torch.testing.assert_close(
        with_gradients(lambda x: of.fake_quantize(x, 0.25, 3, 0, 15), x),
        with_gradients(lambda x: torch.fake_quantize_per_tensor_affine(x, 0.25, 3, 0, 15), x),
        rtol=0,
        atol=0,
    )


def test_fake_quantize_learns_scale_and_zero_point():
    def composed(x, scale, zero):
        steps = x / scale
        level = steps + (steps.round() - steps).detach() + zero
        return (level.where(level >= 0, 0).where(level <= 15, 15) - zero) * scale

    inputs = torch.randn(40, 2) * 2, torch.tensor([0.25, 0.3]), torch.tensor([3.0, 8.0])
    torch.testing.assert_close(
        with_gradients(lambda *inputs: of.fake_quantize(*inputs, 0, 15), *inputs),
        with_gradients(composed, *inputs),
    )


@pytest.mark.parametrize("dtype", [torch.float8_e4m3fn, torch.float8_e5m2])
@pytest.mark.parametrize("scale", [0.3, torch.tensor(0.3), torch.full((1,), 0.3)])
def test_scaled_float8_saturates_and_comes_back(dtype, scale):
    x = torch.cat([torch.randn(100) * 20, torch.tensor([1e9, -math.inf, math.nan])])
    largest = torch.finfo(dtype).max
    wanted = (x / torch.tensor(0.3)).clamp(-largest, largest).to(dtype).float() * scale
    packed = of.to_float8(x, scale, dtype)
    assert packed.dtype is dtype
    torch.testing.assert_close(
        of.from_float8(packed, scale), wanted, rtol=0, atol=0, equal_nan=True
    )


def test_to_float8_refuses_other_dtypes():
    with pytest.raises(TypeError, match="float8_e4m3fn or float8_e5m2, not float16"):
        of.to_float8(torch.ones(1), 1.0, torch.float16)


@pytest.mark.parametrize("dtype, rtol", [(torch.float32, 2e-6), (torch.float64, 1e-12)])
@pytest.mark.parametrize("betas", [(0.9, 0.999), (0.0, 0.95)])
def test_adamw_step_follows_torch(dtype, rtol, betas):
    theirs = torch.randn(67, dtype=dtype)
    ours, mean, square = theirs.clone(), torch.zeros_like(theirs), torch.zeros_like(theirs)
    optimizer = torch.optim.AdamW([theirs], lr=0.05, betas=betas, eps=1e-3, weight_decay=0.1)
    for step in range(1, 8):
        theirs.grad = torch.randn_like(theirs)
        optimizer.step()
        of.adamw_step_(ours, theirs.grad, mean, square, step, 0.05, *betas, 1e-3, 0.1)
    state = optimizer.state[theirs]
    wanted = theirs, state["exp_avg"], state["exp_avg_sq"]
    torch.testing.assert_close((ours, mean, square), wanted, rtol=rtol, atol=rtol / 10)


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16], ids=str)
@pytest.mark.parametrize("name", ["gelu", "logsigmoid", "softplus"])
def test_a_short_form_is_as_accurate_on_every_input(name, dtype):
    op, x = getattr(of, name), torch.arange(2**16).to(torch.int16).view(dtype)
    short, long, true = op(x), op(x.float()).to(dtype), op(x.double())
    differ = (short.view(torch.int16) != long.view(torch.int16)) & ~(x.isnan() & short.isnan())
    if dtype is torch.bfloat16 or name == "gelu":
        assert not differ.any()
    errors = [(y.double() - true)[differ].abs() for y in (short, long)]
    assert (errors[0] > errors[1]).sum() <= (errors[0] < errors[1]).sum()
    assert (errors[0] <= errors[1] * 1.001).all()


@pytest.mark.parametrize("name", ["gelu", "logsigmoid"])
def test_a_short_form_keeps_the_float32_bound_inside_a_formula(name):
    op = getattr(of, name)
    inside = of.define(of.ElementwiseSpec("inside", lambda a, b: of.cast(op(a + b), torch.float32)))
    a, b = (torch.randn(200_000) * 4).bfloat16(), (torch.randn(200_000) / 64).bfloat16()
    true = op((a.float() + b.float()).double())
    ulp = true.abs().clamp(min=2.0**-126).log2().floor().exp2() * 2.0**-23
    assert ((inside(a, b) - true).abs() <= op.spec.max_ulp * ulp).all()
