"""Random numbers in formulas: which numbers they are, and what they do not depend on."""

import math
import pickle

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from torch.testing import assert_close
from torch.utils.checkpoint import checkpoint

import opforge as of
from opforge.backends import selection
from opforge.ops import random as random_ops
from opforge.verify.references.random import Draws, neighbour, threefry_2x32

noise = of.elementwise(lambda x: torch.rand_like(x), name="noise")
gaussian = of.elementwise(lambda x: torch.randn_like(x), name="gaussian")
noisy = of.elementwise(lambda x, b: x * torch.rand_like(b), name="noisy")


def seeded(function, *args, seed=5, **kwargs):
    torch.manual_seed(seed)
    return function(*args, **kwargs)


def expected(*shape, seed=5):
    """What `rand_like` gives first after `manual_seed`, in float32."""
    key = seeded(torch.randint, 2**63 - 1, (), seed=seed).item()
    word = threefry_2x32(key, np.arange(math.prod(shape)))[0]
    return torch.from_numpy((word >> 8) / 2**24).float().view(shape)


@pytest.fixture(params=selection.NAMES)
def backend(request):
    if request.param == "triton":
        pytest.importorskip("triton")
    with selection.use_backend(request.param):
        yield


def test_numbers_follow_the_logical_index_alone(backend):
    for x in [
        torch.empty(3, 5, 70),
        torch.empty(70, 5, 3).permute(2, 1, 0),
        torch.empty(3, 5, 140)[..., ::2],
        torch.empty(1, 1, 1).expand(3, 5, 70),
        torch.empty(2, 350, 3),
        torch.empty(2, 3, 1),
        torch.empty(2, 0, 4),
        torch.empty(2, 4, 0),
        torch.empty(1050),
        torch.empty(()),
    ]:
        assert torch.equal(seeded(noise, x), expected(*x.shape))


def test_threads_change_nothing():
    threads = torch.get_num_threads()
    try:
        for seed, count in enumerate((1, 3) * 2):
            torch.set_num_threads(count)
            wanted = expected(2, 100_001, seed=seed)
            assert torch.equal(seeded(noise, wanted, seed=seed), wanted)
    finally:
        torch.set_num_threads(threads)


@pytest.mark.parametrize("needs_grad", [False, True])
def test_warm_calls_of_any_shape_still_draw(needs_grad):
    total = of.reduction(lambda x: F.dropout(x), name="total")
    for seed, shape in enumerate([(3, 300), (5, 7), (4, 300), (300,)] * 8):
        x = torch.ones(shape, requires_grad=needs_grad)
        wanted = (expected(*shape, seed=seed) >= 0.5) * 2.0
        y = seeded(of.dropout, x, seed=seed)
        assert torch.equal(y, wanted) and seeded(total, x, seed=seed) == wanted.sum()
        assert not needs_grad or torch.equal(torch.autograd.grad(y.sum(), x)[0], wanted)


def test_an_index_past_32_bits_carries():
    @of.elementwise(dtypes=(torch.int64,))
    def word(seed, first, position):
        return random_ops.generate(seed, first, position, 0)[0].long()

    first, positions = 3 * 2**32 - 20, torch.arange(67)
    assert np.array_equal(word(9, first, positions), threefry_2x32(9, first + positions)[0])


def test_each_call_takes_one_draw():
    twice = of.elementwise(lambda x: (torch.rand_like(x), torch.rand_like(x)), name="twice")
    a, b = seeded(twice, torch.empty(200, 200))
    after = torch.get_rng_state()
    seeded(torch.randint, 2**63 - 1, ())
    assert torch.equal(after, torch.get_rng_state())
    assert torch.corrcoef(torch.stack([a, b, twice(a)[0]]).flatten(1)).triu(1).abs().max() < 0.02


def test_numbers_broadcast_with_the_argument():
    for shape in [(40,), (6, 1), (1,), ()]:
        got = seeded(noisy, torch.ones(6, 40), torch.empty(shape))
        assert torch.equal(got, expected(*shape).expand(6, 40))
    of_constant = of.elementwise(lambda x: torch.rand_like(torch.zeros_like(x)), name="constant")
    assert torch.equal(seeded(of_constant, torch.empty(6, 40)), expected(6, 40))


def distance(x, cdf):
    """Kolmogorov's, scaled so that 2 is passed once in 1,500 times."""
    levels = cdf(x.double().flatten().sort().values)
    return (levels - torch.linspace(0, 1, len(levels))).abs().max() * len(levels) ** 0.5


@pytest.mark.parametrize("dtype", [*of.FLOATS, torch.complex64])
def test_distributions(dtype):
    x = torch.empty(50, 200, dtype=dtype)
    u, z = noise(x), gaussian(x)
    assert u.dtype is z.dtype is dtype
    if dtype.is_complex:
        u, z = torch.view_as_real(u), torch.view_as_real(z) * 2**0.5
    assert u.min() >= 0 and u.max() < 1
    assert distance(u, lambda t: t) < 2 and distance(z, torch.special.ndtr) < 2


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
def test_normal_numbers_and_rounding_are_the_references(dtype, backend):
    @of.elementwise
    def both(x):
        return torch.randn_like(x), of.stochastic_round(x, torch.float16)

    x = torch.randn(3, 40, dtype=dtype) * torch.logspace(-9, 4, 40, dtype=dtype)
    draws, (normal, rounded) = Draws(seeded(torch.randint, 2**63 - 1, ()).item()), seeded(both, x)
    wanted = torch.tensor(draws.normal(x.shape, dtype))
    assert_close(normal.double(), wanted, rtol=4 * torch.finfo(dtype).eps, atol=0)
    chances = draws.chances(x.shape, dtype, torch.float16)
    assert np.array_equal(rounded, neighbour(x.double().numpy(), chances, torch.float16))


@pytest.mark.parametrize("dim", [None, 0, 1])
def test_a_reduction_draws_the_same(dim, backend):
    total = of.reduction(lambda x, b: x * torch.rand_like(x) * b, name="total", reduce="mean")
    x, b = torch.randn(6, 40, requires_grad=True), torch.randn(40, requires_grad=True)
    got, wanted = seeded(total, x, b, dim=dim), (x * expected(6, 40) * b).mean(dim)
    assert_close(got, wanted)
    assert_close(*(torch.autograd.grad(y.square().sum(), (x, b)) for y in (got, wanted)))
    assert_close(seeded(total, x.detach(), b.detach(), dim=dim, out=torch.empty(0)), wanted)


def block(x, bias, residual, weight, p=0.25):
    return F.layer_norm(F.dropout(x + bias, p) + residual, x.shape[-1:], weight)


def test_a_row_formula_draws_the_same_forward_and_twice_backward(backend):
    inputs = [torch.randn(shape, requires_grad=True) for shape in [(2, 3, 40), (40,)] * 2]
    x, bias, residual, weight = inputs
    kept = expected(2, 3, 40) >= 0.25
    found = []
    for y in (
        seeded(of.rowwise(block), *inputs),
        F.layer_norm((x + bias) * kept / 0.75 + residual, (40,), weight),
    ):
        first = torch.autograd.grad(y.sin().sum(), inputs, create_graph=True)
        found.append([y, *first, *torch.autograd.grad(first[0].sin().sum(), inputs)])
    assert_close(*found, rtol=1e-4, atol=1e-4)


def test_numbers_can_be_sliced_and_drawn_for_whole_rows():
    sliced = of.rowwise(lambda x: torch.rand_like(x)[..., 3::2], name="sliced")
    per_row = of.rowwise(lambda x: torch.rand_like(x.sum(-1)), name="per_row")
    x = torch.ones(2, 3, 40)
    assert torch.equal(seeded(sliced, x), expected(2, 3, 40)[..., 3::2])
    assert torch.equal(seeded(per_row, x), expected(2, 3))


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_dropout_keeps_no_mask(dtype):
    x, saved = torch.randn(8, 500).to(dtype).requires_grad_(), []
    with torch.autograd.graph.saved_tensors_hooks(lambda t: saved.append(t) or t, lambda t: t):
        y = seeded(of.dropout, x, 0.75)
    factor = ((expected(8, 500) >= 0.75) * 4).to(dtype)
    assert torch.equal(y, x * factor) and y.dtype is dtype
    assert torch.equal(torch.autograd.grad(y.sum(), x)[0], factor)
    assert sorted(t.numel() for t in saved) == [1, 8]


def test_dropout_at_its_edges():
    x, state = torch.ones(70), torch.get_rng_state()
    assert of.dropout(x, 0.0) is x and of.dropout(x, training=False) is x
    switch = of.elementwise(lambda x, on: F.dropout(x, 0.5, on) * 2, name="switch")
    assert torch.equal(switch(x, False), 2 * x) and torch.equal(state, torch.get_rng_state())
    assert set(switch(x, True).tolist()) == {0, 4}
    assert not of.dropout(x, 1).any()
    by_chance = of.elementwise(lambda x, p=0.5: of.dropout(x, p), name="by_chance")
    assert torch.equal(by_chance(x, 0.0), x)
    with pytest.raises(ValueError, match="from 0 to 1"):
        by_chance(x, 1.5)
    assert pickle.loads(pickle.dumps(of.dropout)) is of.dropout
    assert isinstance(of.dropout(of.Tensor(x)), of.Tensor)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda x: of.dropout(x, 1.5), ValueError, "p must be from 0 to 1"),
        (lambda x: of.dropout(x, math.nan), ValueError, "p must be from 0 to 1"),
        (lambda x: of.dropout(x, "half"), TypeError, "p must be a number"),
        (lambda x: of.dropout(x, x), TypeError, "p must be a number"),
        (lambda x: of.dropout(x.int()), TypeError, "does not take int32"),
        (lambda x: of.dropout([1.0]), TypeError, "'input' must be a tensor"),
        (lambda x: noise(x.int()), TypeError, "give it a float `dtype`"),
        (lambda x: of.stochastic_round(x, torch.int8), TypeError, "dtype must be one of"),
        (lambda x: of.stochastic_round(x.int(), "float16"), TypeError, "does not take int32"),
    ],
)
def test_bad_calls_are_refused_before_any_draw(call, error, message):
    state = torch.get_rng_state()
    with pytest.raises(error, match=message):
        call(torch.ones(4))
    assert torch.equal(state, torch.get_rng_state())


def test_stochastic_round_alone_and_in_place():
    x = torch.full((100, 400), 1 + 2**-9, requires_grad=True)
    y = of.stochastic_round(x, torch.bfloat16)
    assert y.dtype is torch.bfloat16 and set(y.flatten().tolist()) == {1, 1 + 2**-7}
    assert abs((y > 1).float().mean() - 0.25) < 0.01
    assert torch.equal(torch.autograd.grad(y.sum(), x)[0], torch.ones_like(x))

    @of.elementwise(updates=("p",), dtypes=(torch.bfloat16,))
    def step_(p, amount=0.0):
        return of.stochastic_round(p + amount, p.dtype)

    p = torch.ones(4000, dtype=torch.bfloat16)
    for _ in range(100):
        assert step_(p, 0.001) is p
    assert abs(p.float().mean() - 1.1) < 0.002


def test_a_gradient_may_be_given_but_may_not_draw():
    def dithered(x):
        return (x + torch.rand_like(x)).floor()

    x = torch.randn(3, 40, requires_grad=True)
    y = seeded(of.elementwise(dithered, gradient=lambda grad, x: grad), x)
    assert torch.equal(y, (x + expected(3, 40)).floor())
    assert torch.equal(torch.autograd.grad(y.sum(), x)[0], torch.ones_like(x))
    with pytest.raises(TypeError, match="a `gradient` cannot draw"):
        of.elementwise(dithered, gradient=lambda g, x: F.dropout(g))(x).sum().backward()


@pytest.mark.parametrize("reentrant", [False, True])
def test_a_checkpoint_sees_the_same_numbers_again(reentrant):
    x = torch.randn(4, 50, requires_grad=True)
    y = checkpoint(lambda x: of.dropout(x).square(), x, use_reentrant=reentrant)
    y.sum().backward()
    assert_close(x.grad, 8 * x * (y != 0))


def test_vmap_obeys_randomness():
    x = torch.ones(3, 4, 40)
    with pytest.raises(RuntimeError, match="randomness"):
        torch.vmap(noise)(x)
    same = seeded(torch.vmap(noise, randomness="same"), x)
    assert torch.equal(same, expected(4, 40).expand(3, 4, 40))
    for function in (noise, lambda _: noise(x[0])):
        assert len(torch.vmap(function, randomness="different")(x).unique(dim=0)) == 3
    y, tangent = torch.func.jvp(of.dropout, (x,), (x,))
    assert torch.equal(y, tangent)


def test_each_run_of_a_program_draws_anew():
    def fn(x):
        fixed = noise(torch.ones(40))
        return {"y": of.dropout(x * 2), "fixed": fixed + 1, "z": noisy(x, x) + 1}

    program = of.capture(fn, {"x": of.Placeholder((None, 40), "float32")})
    x = torch.ones(3, 40)
    first, second = seeded(program.run, {"x": x}), program.run({"x": x})
    assert not any(torch.equal(first[name], second[name]) for name in first)
    assert_close(first, seeded(fn, x), rtol=0, atol=0)
    assert_close(first, seeded(pickle.loads(pickle.dumps(program)).run, {"x": x}), rtol=0, atol=0)
    found = program.with_gradients("y", wrt=["x"]).run({"x": x})
    assert torch.equal(found["x.grad"], found["y"])


@pytest.mark.parametrize(
    "compiler", ["aot_eager", "opforge", pytest.param("inductor", marks=pytest.mark.slow)]
)
def test_under_torch_compile(compiler):
    torch.compiler.reset()
    function = torch.compile(
        lambda x: (of.dropout(x), of.dropout(x)), backend=compiler, fullgraph=True, dynamic=True
    )
    for shape in [(4, 50), (5, 70)]:
        x = torch.ones(shape, requires_grad=True)
        a, b = seeded(function, x)
        assert torch.equal(torch.autograd.grad(a.sum(), x)[0], a)
        assert not torch.equal(a, b) and not torch.equal(a, function(x)[0])
        assert torch.equal(a, seeded(function, x)[0])
        assert compiler == "inductor" or torch.equal(a, seeded(of.dropout, x))
