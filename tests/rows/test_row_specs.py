"""What a row spec may say, what is refused, and what a new shape costs."""

import math

import pytest
import torch
from row_helpers import agrees, tensors

import opforge as of
from opforge.backends.cpu import build
from opforge.spec.errors import SpecError


def rms(x, w):
    return x * torch.rsqrt(x.square().mean(-1, keepdim=True) + 1e-6) * w


@pytest.mark.parametrize(
    "formula, way_out",
    [
        (lambda x: x.sum(-2), "movedim"),
        (lambda x: x.transpose(-1, -2), "movedim"),
        (lambda x: x - x.mean(-1), "keepdim=True"),
        (lambda x: x.sum(-1).sum(-1), "across rows"),
        (lambda x, w: x @ w, "matrix product"),
        (lambda x, w: torch.matmul(x, w), "matrix product"),
        (lambda x: x.sort(-1), "sorts"),
        (lambda x: x if x.sum(-1) > 0 else -x, "torch.where"),
    ],
)
def test_what_rows_cannot_do_is_refused_at_define(formula, way_out):
    with pytest.raises(SpecError, match=way_out) as caught:
        of.rowwise(formula)
    assert __file__ in str(caught.value)


@pytest.mark.parametrize("formula", [lambda x: x.sum(0), lambda x: x.sum(), lambda x: x[0]])
def test_what_depends_on_the_rank_is_refused_at_the_call(formula):
    op, x = of.rowwise(formula), torch.arange(6.0)
    assert op(x) == formula(x)
    with pytest.raises(SpecError, match=r"@opforge\.op") as caught:
        op(x.view(2, 3))
    assert __file__ in str(caught.value)


@pytest.mark.parametrize(
    "formula", [lambda x: x.sum(-1), lambda x: of.softmax(x, -1), lambda x: x[..., :2]]
)
def test_an_elementwise_formula_that_reduces_points_to_op(formula):
    with pytest.raises(SpecError, match=r"@opforge\.op"):
        of.elementwise(formula)


def test_shapes_that_do_not_fit_are_named():
    op = of.rowwise(rms)
    op(torch.ones(2, 4), torch.ones(2, 4))
    for w in (torch.ones(5), torch.ones(3, 4)):
        with pytest.raises(ValueError, match=r"rms.*\(2, 4\)"):
            op(torch.ones(2, 4), w)


@pytest.mark.parametrize("decorator", [of.rowwise, of.elementwise])
def test_a_comparison_of_sizes_is_a_guard(decorator):
    @decorator
    def scaled(x):
        if x.size(x.dim() - 1) == 3:
            raise RuntimeError("not three")
        return x / x.shape[-1] if x.shape[0] > 2 else x * math.sqrt(x.shape[-1])

    for _ in range(12):
        assert scaled(torch.ones(3, 4))[0, 0] == 0.25
        assert scaled(torch.ones(5, 8))[0, 0] == 0.125
        assert scaled(torch.ones(2, 4))[0, 0] == 2
        assert scaled(torch.ones(2, 9))[0, 0] == 3
        with pytest.raises(RuntimeError, match="not three"):
            scaled(torch.ones(5, 3))


def test_a_new_shape_compiles_nothing(monkeypatch):
    op = of.rowwise(rms)

    def step(*shape):
        x, w = (t.requires_grad_() for t in tensors(shape, shape[-1:]))
        op(x, w).backward(torch.ones(shape))

    for _ in range(12):
        step(3, 40)
    monkeypatch.setattr(build, "_build_all", lambda units: pytest.fail("a kernel was built"))
    for shape in [(2, 0), (5, 1), (700, 3), (2, 3, 1000), (2, 300_000)]:
        step(*shape)


@pytest.mark.parametrize("shape", [(3, 300_000), (40, 20_000), (3000, 40), (3000, 7)])
def test_bits_do_not_depend_on_threads_or_the_batch(shape):
    x, w, grad = tensors(shape, shape[-1:], shape)

    def step(x, grad):
        inputs = [x.clone().requires_grad_(), w.clone().requires_grad_()]
        y = of.softmax(inputs[0], -1), of.rms_norm(inputs[0], w.shape, inputs[1])
        return *y, *torch.autograd.grad(y, inputs, (grad, grad))

    before, found = torch.get_num_threads(), []
    try:
        for threads in (1, 3):
            torch.set_num_threads(threads)
            found.append(step(x, grad))
    finally:
        torch.set_num_threads(before)
    assert all(map(torch.equal, *found))
    for whole, alone in zip(found[0][:3], step(x[-1:], grad[-1:]), strict=False):
        assert torch.equal(whole[-1:], alone)
    torch.testing.assert_close(found[0][0], x.double().softmax(-1).float(), rtol=2e-6, atol=0)


def test_static_parameters_and_numbers():
    @of.rowwise(static=("parts",))
    def last_part(x, parts=2, shift=0.5):
        return x.chunk(parts, -1)[-1].sum(-1) + shift

    x = torch.arange(12.0)
    assert (last_part(x), last_part(x, 3, shift=2)) == (51.5, 40)


def test_updates_and_out():
    @of.rowwise(updates=("x", "peak"))
    def step_(x, peak):
        return torch.cat([x[..., 1:], x[..., :1]], -1), x.amax(-1), x.sum(-1)

    x, peak = torch.tensor([[1.0, 5, 2], [7, 0, 3]]), torch.zeros(2)
    found = step_(x, peak)
    assert found[0] is x and found[1] is peak
    assert [y.tolist() for y in found] == [[[5, 2, 1], [0, 3, 7]], [5, 7], [8, 10]]
    out = torch.empty(0)
    assert of.amax(x, 0, out=out) is out and out.tolist() == [5, 3, 7]


def test_an_update_keeps_what_backward_needs():
    scaled_ = of.rowwise(rms, name="scaled_", updates=("x",))
    agrees(lambda x, w: scaled_(x * 1, w), rms, tensors((3, 40), (40,)))


def test_an_index_out_of_range_writes_nothing():
    op = of.rowwise(lambda x, at: x - x.gather(-1, at[..., None]), updates=("x",))
    x = torch.arange(6.0).view(2, 3)
    for _ in range(12):
        with pytest.raises(IndexError, match="gather"):
            op(x, torch.tensor([0, 3]))
    assert op(x, torch.tensor([0, 2])).tolist() == [[0, 1, 2], [-2, -1, 0]]


def packed(x, w):
    gate, up = x.chunk(2, -1)
    return gate * up * w


def packed_gradient(grad, x, w):
    """Twice the derivative, so that it shows which was used."""
    gate, up = x.chunk(2, -1)
    return 2 * torch.cat([grad * up * w, grad * gate * w], -1), 2 * grad * gate * up


def test_a_specs_own_gradient_serves_every_mode():
    op = of.rowwise(packed, gradient=packed_gradient)
    outer = of.rowwise(lambda x, w: op(x.tanh(), w)[..., 1:].sum(-1))

    def doubled(x, w):
        return 2 * packed(x, w) - packed(x, w).detach()

    x, w = inputs = tuple(tensors((3, 4, 10), (5,)))
    agrees(op, doubled, inputs, order=2)
    agrees(outer, lambda x, w: doubled(x.tanh(), w)[..., 1:].sum(-1), inputs)
    agrees(torch.vmap(op, (0, None)), doubled, inputs)
    for ours in (op, torch.vmap(op, (0, None))):
        tangents = [torch.func.jvp(f, inputs, (x.cos(), w.sin()))[1] for f in (ours, doubled)]
        torch.testing.assert_close(*tangents)


@pytest.mark.parametrize("dtype", [torch.float64, torch.complex64])
def test_other_dtypes(dtype):
    def formula(x, w):
        return (x * w).cumsum(-1) / (x.abs().sum(-1, keepdim=True) + x.mean(-1, keepdim=True))

    tolerance = 1e-14 if dtype is torch.float64 else 5e-6
    agrees(of.rowwise(formula), formula, tensors((9, 40), (40,), dtype=dtype), 1, tolerance)


def test_integers():
    def formula(x):
        return x.sum(-1), x.cumsum(-1), x.amin(-1), (x > 0).sum(-1, dtype=torch.int8)

    agrees(of.rowwise(formula), formula, [torch.randint(-128, 128, (5, 300), dtype=torch.int8)], 0)
