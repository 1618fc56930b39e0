"""The dtypes and shapes that the commands choose for an op."""

import pytest
import torch

import opforge as of
from opforge.spec import probe, registry
from opforge.spec.rows.probe import row_shapes
from opforge.spec.signature import Arg


def shapes(op, rows=7, length=100):
    found = row_shapes(op, probe.main_signature(op), rows, length)
    return [x.shape if x.below is None else tuple(x) for x in found.values()]


def half_rope(x, cos, sin):
    a, b = x.chunk(2, -1)
    return torch.cat((a * cos - b * sin, b * cos + a * sin), -1)


def grey(x):
    r, g, b = x.unbind(-1)
    return r + 2 * g + b


@pytest.mark.parametrize(
    ("formula", "length", "wanted"),
    [
        (lambda x, weight: x * weight / x.sum(-1, keepdim=True), 100, [(7, 100), (100,)]),
        (lambda x, s: x.softmax(-1) * s[..., None], 100, [(7, 100), (7,)]),
        (lambda x, t: x.gather(-1, t[..., None]), 100, [(7, 100), ((7,), 100)]),
        (lambda x, t: x[..., ::2].gather(-1, t), 100, [(7, 100), ((7, 1), 50)]),
        (half_rope, 99, [(7, 100), (7, 50), (7, 50)]),
        (grey, 100_000, [(7, 3)]),
        (lambda x: x.amax(-1), 0, [(7, 1)]),
    ],
)
def test_shapes_are_found_by_trying(formula, length, wanted):
    assert shapes(of.rowwise(formula), 7, length) == wanted


def test_every_built_in_has_shapes():
    for op in registry.ROW_OPS.values():
        assert shapes(op.core)[0] == (7, 100)
    assert shapes(of.cross_entropy.core) == [(7, 100), ((7,), 100)]
    assert shapes(of.layer_norm.core) == [(7, 100), (100,), (100,)]


def test_an_example_is_scaled_and_gives_dtypes_and_numbers():
    def example():
        x = torch.randn(2, 3, 8, dtype=torch.bfloat16)
        return x, torch.randn(8), torch.randn(2, 1, 1), torch.randn(2, 3), 0.25

    @of.rowwise(example=example)
    def op(x, a, each, shift, eps):
        return x / (x.sum(-1, keepdim=True) + eps) * a * each + shift[..., None]

    state = torch.get_rng_state()
    assert shapes(op, 12, 50) == [(4, 3, 50), (50,), (4, 1, 1), (4, 3)]
    assert torch.equal(state, torch.get_rng_state())
    assert probe.main_signature(op)[:2] == (Arg(torch.bfloat16), Arg(torch.float32))
    assert probe.example_values(op) == {"eps": 0.25}
    assert set(probe.dtypes_taken(op)) == set(of.FLOATS)


def test_packed_numbers_are_not_taken_for_a_mask():
    def unpack(q, scale):
        return ((q & 15).float() - 8) * scale

    assert probe.main_signature(of.elementwise(unpack))[0] == Arg(torch.int32)
    assert probe.main_signature(of.elementwise(lambda x, m: x * ~m))[1] == Arg(torch.bool)
    op = of.elementwise(unpack, example=lambda: {"q": torch.ones(4).byte(), "scale": 0.5})
    assert probe.main_signature(op)[0] == Arg(torch.uint8)


def test_a_bad_example_is_named():
    with pytest.raises(TypeError, match="example must be a function"):
        of.elementwise(lambda x: x, example=(torch.ones(1),))
    op = of.elementwise(lambda x, y: x + y, example=lambda: torch.ones(1))
    with pytest.raises(TypeError, match=r"`example` must give.*missing argument 'y'"):
        probe.main_signature(op)
