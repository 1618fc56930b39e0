"""Row formulas against the same code in float64 torch, on every back end."""

import pytest
import torch
import torch.nn.functional as F
from row_helpers import BACKENDS, agrees, tensors

import opforge as of
from opforge.backends.selection import use_backend


def rms(x, w):
    return x * torch.rsqrt(x.pow(2).mean(-1, keepdim=True) + 1e-6) * w


def layer(x, w, b):
    centred = x - x.mean(-1, keepdim=True)
    return centred / (centred.square().mean(dim=-1, keepdim=True) + 1e-5).sqrt() * w + b


def soft(x):
    powers = (x - x.amax(-1, keepdim=True)).exp()
    return powers / powers.sum(-1, keepdim=True), powers.sum(-1)


def turned(x, cos, sin):
    first, second = x[..., : x.shape[-1] // 2], x[..., x.shape[-1] // 2 :]
    return x * cos + torch.cat((-second, first), dim=-1) * sin


def pairs(x, angle):
    a, b = x.reshape(*x.shape[:-1], -1, 2).unbind(-1)
    cos, sin = angle.cos().unsqueeze(1), angle.sin().unsqueeze(1)
    return torch.stack([a * cos - b * sin, a * sin + b * cos], -1).flatten(-2)


def gated(x):
    gate, up = x.chunk(2, -1)
    return F.silu(gate) * up


def differences(x):
    return x[..., 1:] - x[..., :-1] + x[..., -1:] * x[..., 2, None]


def per_sample(x, scale, shift):
    return x * scale[:, None, None] + shift * x.std(-1, keepdim=True), x.var(-1) * scale[:, None]


def colours(x):
    r, g, b = x.unbind(-1)
    return torch.stack([r + g, g * b, x.norm(dim=-1), b], -1)


def positions(x):
    steps = torch.arange(x.shape[-1], dtype=x.dtype, device=x.device)
    return (x.softmax(-1) * steps).sum(-1) / x.size(-1) ** 0.5


def running(x):
    total = x.cumsum(-1)
    return total / x.abs().sum(-1, keepdim=True), total[..., ::2], torch.cat([x, x], -1).cumsum(-1)


def smaller_result(x, w):
    scale = w.abs().amax(-1, keepdim=True)
    return x * w / scale, scale


def extremes(x):
    best = x.max(-1)
    picked = x.gather(-1, x.argmin(-1, keepdim=True))
    return best.values + picked.squeeze(-1), best.indices, (x > 1).any(-1), (x > -1).all(-1)


def builtins(x, w):
    y = F.layer_norm(x, x.shape[-1:], w) + F.normalize(x, dim=-1) + F.rms_norm(x, w.shape, w, 0.1)
    return y.log_softmax(-1) + torch.logsumexp(y, -1, True)


FORMULAS = {
    rms: [(5, 7, 70), (70,)],
    layer: [(40, 33), (33,), (40, 1)],
    soft: [(3, 4, 9)],
    turned: [(2, 3, 5, 64), (5, 64), (2, 1, 5, 64)],
    pairs: [(5, 3, 70), (5, 35)],
    gated: [(6, 100)],
    differences: [(4, 37)],
    per_sample: [(3, 4, 50), (3,), ()],
    colours: [(7, 11, 3)],
    positions: [(9, 45)],
    running: [(3, 50)],
    smaller_result: [(4, 40), (40,)],
    extremes: [(6, 41)],
    builtins: [(6, 36), (36,)],
}


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("formula", FORMULAS, ids=lambda f: f.__name__)
def test_values_and_derivatives_are_torchs(formula, backend):
    order = 2 if backend == "torch" or formula in (rms, differences, running) else 1
    with use_backend(backend):
        agrees(of.rowwise(formula), formula, tensors(*FORMULAS[formula]), order=order)


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    "shape", [(3, 0), (0, 5), (1,), (37, 1), (300, 3), (19, 31), (2, 32), (700, 129), (2, 40000)]
)
def test_any_number_of_rows_and_any_length(shape, backend):
    op = of.rowwise(layer)
    with use_backend(backend):
        agrees(op, layer, tensors(shape, shape[-1:], shape[-1:]), tolerance=2e-5)


@pytest.mark.parametrize("length", [5, 48])
@pytest.mark.parametrize(
    "lay_out",
    [
        lambda x: x.permute(2, 0, 1).contiguous().permute(1, 2, 0),
        lambda x: x.transpose(0, 1).contiguous().transpose(0, 1),
        lambda x: x.repeat_interleave(3, -1)[..., 1::3],
        lambda x: F.pad(x, (1, 2, 0, 1))[:, :-1, 1:-2],
    ],
)
def test_a_rows_bits_do_not_depend_on_the_layout_or_the_batch(lay_out, length):
    x, w = tensors((3, 37, length), (length,))
    op = of.rowwise(rms)
    wanted = op(x, w)
    assert torch.equal(op(lay_out(x), w), wanted)
    assert torch.equal(op(x[1, 20], w), wanted[1, 20])
    agrees(op, rms, [lay_out(x), w])
