"""Inputs that attention, windows and indices are often wrong for, on both back ends."""

import functools
import itertools
import math
import re

import pytest
import torch
import torch.nn.functional as F
from axis_formulas import FORMULAS, assert_agrees, attended, gaps, linear_recurrence, made

import opforge as of
from opforge.backends import blocks
from opforge.backends.cpu import machine
from opforge.backends.cpu.backend import Collector
from opforge.backends.selection import overridden, use_backend
from opforge.backends.triton.nests import TritonNestPlan
from opforge.export.axes import axis_passes, over_axes
from opforge.spec.errors import SpecError

sdpa, LEAST = of.scaled_dot_product_attention, torch.finfo(torch.float32).min


@pytest.fixture(params=["cpu", "triton"])
def backend(request):
    with use_backend(request.param):
        yield


def randn(*shape):
    return torch.randn(*shape, requires_grad=True)


def column(*values):
    return torch.tensor(values, dtype=torch.float32)[:, None]


def test_a_row_with_nothing_visible_is_zero(backend):
    mask = torch.rand(6, 70) < 0.7
    mask[[1, 4]] = False
    inputs = [randn(6, 16), randn(70, 16), randn(70, 16), mask]
    assert_agrees(F.scaled_dot_product_attention, inputs, 1, sdpa)
    y = sdpa(*inputs)
    assert not y[[1, 4]].any() and not torch.autograd.grad(y.sum(), inputs[0])[0][[1, 4]].any()


def test_a_users_softmax_over_nothing_is_nan(backend):
    op = of.op(lambda q, k, v: attended(q @ k.mT, gaps(q, k) < 100, v))
    y = op(torch.randn(130, 16), torch.randn(70, 16), torch.randn(70, 16))
    assert y[:100].isnan().all() and y[100:].isfinite().all()


@pytest.mark.parametrize("low", [LEAST, -math.inf])
def test_leading_tiles_all_masked(backend, low):
    q, k, v, bias = torch.randn(5, 16), torch.randn(300, 16), torch.randn(300, 16), torch.zeros(300)
    bias[:256] = low
    torch.testing.assert_close(sdpa(q, k, v, bias), (q @ k[256:].T / 4).softmax(-1) @ v[256:])


def test_a_finite_mask_hides_nothing(backend):
    y = sdpa(torch.zeros(2, 4), torch.ones(3, 4), column(1, 2, 6), torch.full((2, 3), LEAST))
    assert y.tolist() == [[3], [3]]


def test_unequal_lengths(backend):
    q, k, v = torch.zeros(2, 4), torch.ones(5, 4), column(1, 2, 3, 4, 5)
    assert sdpa(q, k, v, is_causal=True).tolist() == [[1], [1.5]]
    op = of.op(lambda q, k, v: attended(q @ k.mT, gaps(q, k) < len(q) - len(k), v))
    torch.testing.assert_close(op(q, k, v), column(2.5, 3))


def test_the_unused_part_of_a_cache_may_hold_nan(backend):
    q, k, v = randn(2, 3, 16), torch.randn(2, 80, 16), torch.randn(2, 80, 16)
    used = torch.arange(80) < torch.tensor([[1], [37]])
    spoilt = [x.masked_fill(~used[..., None], math.nan).requires_grad_() for x in (k, v)]
    y, dense = (
        sdpa(q, *spoilt, used[:, None]),
        F.scaled_dot_product_attention(q, k, v, used[:, None]),
    )
    torch.testing.assert_close(y, dense)
    dq, *others = torch.autograd.grad(y.sum(), [q, *spoilt])
    torch.testing.assert_close(dq, torch.autograd.grad(dense.sum(), q)[0])
    assert all(x.isfinite().all() and not x[~used].any() for x in others)


def test_queries_past_a_tiles_edge_do_not_overflow(backend):
    def formula(q, k, v):
        return attended(q @ k.mT / 4 + 40 * gaps(q, k), gaps(q, k) < 0, v)

    # One key takes all the weight, so the gradients of q and k are differences that cancel.
    assert_agrees(formula, [randn(129, 16), randn(257, 16), randn(257, 16)], 1, tolerance=1e-4)


def test_grouped_heads_read_their_own_keys(backend):
    mask = (torch.arange(9) >= 8 - torch.arange(6)[:, None])[:, None]
    inputs = [randn(1, 6, 1, 16), randn(1, 2, 9, 16), randn(1, 2, 9, 16), mask]

    def formula(q, k, v, mask):
        return F.scaled_dot_product_attention(q, k, v, mask, enable_gqa=True)

    assert_agrees(formula, inputs, 1)


def test_a_logsumexp_far_below_zero(backend):
    def formula(x, y):
        return (-100 * (x[:, None] - y - 3).square().sum(-1)).logsumexp(1)

    assert_agrees(
        formula, [(torch.rand(n, 3, dtype=torch.float64) / 5).requires_grad_() for n in (5, 40)], 1
    )


def test_no_keys_and_no_queries(backend):
    op = of.op(lambda q, k, v: (q @ k.mT).softmax(-1) @ v)
    for queries, keys in ((5, 0), (0, 5)):
        inputs = [randn(2, queries, 16), randn(2, keys, 16), randn(2, keys, 16)]
        for y in (op(*inputs), sdpa(*inputs)):
            assert y.shape == (2, queries, 16) and not y.any()
            assert not any(x.any() for x in torch.autograd.grad(y.sum(), inputs))


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_half_types_are_as_near_as_eagers(backend, dtype):
    q, k, v = torch.randn(3, 2, 70, 32).to(dtype)
    exact = F.scaled_dot_product_attention(q.double(), k.double(), v.double(), is_causal=True)
    eager = attended(q @ k.mT / 32**0.5, gaps(q, k) < 0, v)
    assert (sdpa(q, k, v, is_causal=True) - exact).norm() <= 2 * (eager - exact).norm()


@pytest.mark.parametrize(("rows", "columns", "width"), [(70, 301, 33), (3, 5, 256), (130, 1, 1)])
def test_bfloat16_products_two_to_a_lane(monkeypatch, rows, columns, width):
    """Without AVX-512 the instruction is spelled out. Small whole numbers make every sum exact."""
    if machine.isa() == "avx512" and not torch.cpu.get_capabilities().get("avx512_bf16"):
        pytest.skip("this CPU lacks the instruction")
    monkeypatch.setattr(machine, "multiplies_pairs", lambda: True)

    def chained(q, k, v):
        return ((q @ k.mT).clamp(-2.5, 2.5) @ v).float()

    def scanned(q, k, v):  # its columns are not taken in runs
        return ((q @ k.mT).detach().sign().cumsum(-1).clamp(-2.5, 2.5) @ v).float()

    given = [torch.randint(-1, 2, (2, n, width)) for n in (rows, columns, columns)]
    given[0][..., 3:] = 0
    for formula in (chained, scanned):
        found = []
        for function, dtype in ((of.op(formula), torch.bfloat16), (formula, torch.float32)):
            inputs = [x.to(dtype).requires_grad_() for x in given]
            y = function(*inputs)
            seed = (torch.arange(width) < 9) * torch.ones_like(y)
            found.append([y, *torch.autograd.grad(y, inputs, seed, materialize_grads=True)])
        assert all(torch.equal(a.bfloat16(), b.bfloat16()) for a, b in zip(*found, strict=True))


def test_dropout_in_attention_is_that_of_the_scores(backend):
    q, k, v = randn(2, 40, 16), randn(2, 70, 16), randn(2, 70, 16)

    def both(function):
        torch.manual_seed(3)
        y = function()
        return y, *torch.autograd.grad(y.square().sum(), (q, k, v))

    ours = both(lambda: sdpa(q, k, v, dropout_p=0.25))
    torch.testing.assert_close(ours, both(lambda: of.dropout((q @ k.mT / 4).softmax(-1), 0.25) @ v))


def test_a_maximum_of_negatives(backend):
    op = of.op(lambda x, at: x.new_full((3,), -math.inf).scatter_reduce(0, at, x, "amax"))
    assert op(torch.tensor([-4.0, -9, -2]), torch.tensor([0, 2, 0])).tolist() == [-2, -math.inf, -9]


def test_many_terms_in_one_place(backend):
    op = of.op(lambda x, at: x.new_zeros(2).index_add(0, at, x))
    ones = torch.ones(5000, dtype=torch.float16)
    assert op(ones, torch.zeros(5000, dtype=torch.int32)).tolist() == [5000, 0]


def test_a_negative_index(backend):
    x, at = randn(5, 3), torch.tensor([-1])
    y = of.op(lambda x, at: x[at])(x, at)
    assert y.equal(x[4:]) and torch.autograd.grad(y.sum(), x)[0].sum(1).tolist() == [0, 0, 0, 0, 3]
    with pytest.raises(IndexError, match="embedding"):
        of.op(lambda x, at: F.embedding(at, x))(x, at)


@pytest.mark.parametrize("bad", [5, -6, 2**32, 2**63 - 1, -(2**63)])
def test_an_index_out_of_range_is_refused_before_it_is_narrowed(backend, bad):
    at = torch.tensor([0, bad, 1])
    for formula in (lambda x, at: x[at] * 2, lambda x, at: x.index_add(0, at, x[:3])):
        with pytest.raises(IndexError, match="out of range"):
            of.op(formula)(torch.randn(5, 19), at)


def test_ceil_mode(backend):
    op = of.op(lambda x, padding: F.avg_pool1d(x, 2, 2, padding, ceil_mode=True))
    assert op(torch.tensor([[1.0, 2, 3]]), 1).tolist() == [[0.5, 2.5]]
    x = torch.tensor([[2.0, 4, 6, 8, 10]], requires_grad=True)
    y = op(x, 0)
    assert y.tolist() == [[3, 7, 10]]
    assert torch.autograd.grad(y.sum(), x)[0].tolist() == [[0.5, 0.5, 0.5, 0.5, 1]]


def test_a_window_of_minus_infinity(backend):
    x = torch.full((1, 4), -math.inf, requires_grad=True)
    y = of.op(lambda x: F.max_pool1d(x, 2))(x)
    assert y.tolist() == [[-math.inf] * 2]
    assert torch.autograd.grad(y, x, torch.ones(1, 2))[0].tolist() == [[1, 0, 1, 0]]


def test_a_convolution_with_carried_state(backend):
    x, w = randn(2, 3, 65), randn(3, 4)
    step = of.op(lambda past, x, w: of.causal_conv1d(torch.cat([past, x], 2), w)[..., 3:])
    padded = F.pad(x, (3, 0))
    chunks = [step(padded[..., a : a + 3], x[..., a:b], w) for a, b in ((0, 1), (1, 3), (3, 65))]
    found = [
        (y, *torch.autograd.grad(y.square().sum(), (x, w)))
        for y in (torch.cat(chunks, 2), of.causal_conv1d(x, w))
    ]
    torch.testing.assert_close(*found)


@pytest.mark.parametrize("name", ["head", "distilled", "contrastive", "layers"])
def test_wide_products_go_in_blocks_of_rows(backend, name, monkeypatch):
    monkeypatch.setattr(blocks, "_FEWEST_PAIRS", 1)
    monkeypatch.setattr(blocks, "_FEWEST_ROWS", 16)
    formula, shapes = FORMULAS[name]
    widened = [(*s[:-1], 260) if s[-1:] in ((20,), (16,)) else s for s in shapes]
    widened = [(260, 70) if s == (20, 70) else s for s in widened]
    inputs = [x * 0.2 if x.requires_grad else x for x in made(widened, torch.float64)]
    op = of.op(lambda a, b, c, d=None: formula(*(x for x in (a, b, c, d) if x is not None)))
    assert max(step.times for step in of.explain(op, *inputs).steps) > 1
    assert_agrees(formula, inputs, 1, op)


def test_triton_holds_the_states_of_a_scan_for_a_block_of_channels(monkeypatch):
    monkeypatch.setattr(blocks, "_FEWEST_STATES", 1)
    monkeypatch.setattr(blocks, "_BLOCKS_OF_STATES", 5)
    arenas, planned = [], TritonNestPlan.__init__

    def noted(plan, nest):
        planned(plan, nest)
        arenas.append(plan.arena_bytes)

    def scanned(u, rate, b, c):
        decay = (-u.square()[..., None] * rate.sigmoid()).exp()
        return (linear_recurrence(decay, u[..., None] * b[:, :, None]) * c[:, :, None]).sum(-1)

    monkeypatch.setattr(TritonNestPlan, "__init__", noted)
    inputs = made([(2, 19, 29), (29, 9), (2, 19, 9), (2, 19, 9)], torch.float32)
    with use_backend("triton"):
        assert_agrees(scanned, inputs, 1)
    assert 0 < max(arenas) < 4 * 2 * 19 * 29 * 9


@pytest.mark.parametrize("name", ["alibi", "sinks", "second result"])
def test_a_maximum_that_grows_from_tile_to_tile(backend, name):
    formula, shapes = FORMULAS[name]
    q, k, *rest = made(shapes, torch.float64)
    rising = (k.detach() * torch.linspace(0.1, 90, k.shape[-2])[:, None]).requires_grad_()
    assert_agrees(formula, [q, rising, *rest], 1)


def test_triton_takes_one_loop_over_the_keys():
    own = of.op(lambda q, k, v: F.dropout((q @ k.mT).softmax(-1), 0.1) @ v)
    ops = own, over_axes(of.scaled_dot_product_attention)
    for op, dtype in itertools.product(ops, of.FLOATS):
        q = torch.randn(2, 70, 16).to(dtype)
        (forward, *_) = axis_passes(op, {"q": q, "k": q, "v": q})
        assert forward.triton_source().count("tl.dot(") == 2
    (forward, *_) = axis_passes(ops[1], {"q": q, "k": q, "v": q, "is_causal": True, "window": 9})
    assert "anywhere(" not in forward.triton_source()  # the window bounds the loop itself


@pytest.mark.parametrize(
    "hides",
    [
        lambda i, j, w: (i - j < 0) | (i - j >= w),
        lambda i, j, w: ~((j <= 2 * i + 3) & (j > 100 - i - w)),
        lambda i, j, w: (j > i - 40) | ((i + j) % 5 == 0),
        lambda i, j, w: j >= w,
    ],
)
def test_a_band_of_tiles_has_every_visible_pair(backend, hides):
    def banded(q, k, v, w):
        hidden = hides(torch.arange(q.shape[-2])[:, None], torch.arange(k.shape[-2]), w)
        return (q @ k.mT).tanh().masked_fill(hidden, 0) @ v

    for w in (33, 0):
        assert_agrees(banded, made([(70, 9), (130, 9), (130, 9), w], torch.float32), 1)


@pytest.mark.parametrize("dims", [(-1,), (-2,), (-1, -2)])
def test_a_scan_of_pairs_goes_on_from_block_to_block(dims):
    def scanned(q, k, v):
        return functools.reduce(torch.cumsum, dims, (q @ k.mT).detach().tanh()) @ v

    assert_agrees(scanned, made([(70, 9), (130, 9), (130, 9)], torch.float64), 1)


@pytest.mark.parametrize("dim", [0, 1, 2])
def test_an_index_that_stays_in_its_row_needs_no_sort(dim):
    def moved(x, at):
        return x.scatter_add(dim, at, x.gather(dim, at.flip(dim)).sin())

    shape = [5, 21, 300]
    inputs = made([tuple(shape), ("index", tuple(shape), shape[dim])], torch.float64)
    assert "sort" not in str(of.explain(of.op(moved), *inputs))
    assert_agrees(moved, inputs)


def test_a_long_second_derivative_holds_no_pairs():
    def penalty(q, k, v):
        y = of.op(lambda q, k, v: attended(q @ k.mT, gaps(q, k) < 0, v))(q, k, v)
        return torch.autograd.grad(y.square().sum(), q, create_graph=True)[0].square().sum()

    class Planning(Collector):
        def note(self, works, fresh, device):
            largest.extend(fresh.values())
            programs.extend(work.program for work in works)

    largest, programs = [], []
    with overridden(Planning()):
        penalty(*made([(2, 20_000, 64)] * 3, torch.float32)).backward()
    assert max(largest) == 4 * 2 * 20_000 * 64
    assert [program.block_rows for program in programs] == [None] * 4


def test_sums_along_both_axes_of_a_square_share_one_product():
    def clip(a, b):
        scores, labels = a @ b.T, torch.arange(a.shape[0])
        return F.cross_entropy(scores, labels) + F.cross_entropy(scores.T, labels)

    inputs = made([(70, 16), (70, 16)], torch.float64)
    counts = re.findall(r"(\d+ )?product", str(of.explain(of.op(clip), *inputs)))
    assert sum(int(n or 1) for n in counts) == 5
    assert_agrees(clip, inputs)


def test_bits_do_not_depend_on_the_thread_count():
    inputs, before, found = [randn(1, 600, 16) for _ in range(3)], torch.get_num_threads(), []
    image = randn(8, 70, 40, 24).movedim(-1, 1)
    try:
        for threads in (1, 3):
            torch.set_num_threads(threads)
            y = sdpa(*inputs, is_causal=True)
            found.append((y, *torch.autograd.grad(y.square().sum(), inputs)))
            found[-1] += (of.batch_norm(image, None, None, training=True),)
    finally:
        torch.set_num_threads(before)
    assert all(map(torch.equal, *found))


def test_a_new_length_compiles_nothing(monkeypatch):
    from opforge.backends.cpu import build

    def step(batch, length):
        inputs = [randn(batch, 2, length, 16) for _ in range(3)]
        sdpa(*inputs, is_causal=True, window=length // 2).sum().backward()

    step(2, 70)
    monkeypatch.setattr(build, "_build_all", None)
    known = len(build._addresses)
    step(5, 333)
    assert len(build._addresses) == known


@pytest.mark.parametrize("layout", [torch.contiguous_format, torch.channels_last])
def test_norms_keep_the_memory_format_and_the_running_statistics(layout):
    x = (torch.randn(3, 8, 5, 7) * 2 + 1).contiguous(memory_format=layout)
    ours, theirs = ([torch.zeros(8), torch.ones(8)] for _ in range(2))
    for training in (True, False):
        y = of.batch_norm(x, *ours, training=training)
        torch.testing.assert_close(y, F.batch_norm(x, *theirs, training=training))
        torch.testing.assert_close(ours, theirs)
        assert y.stride() == x.stride() == of.group_norm(x, 2).stride()


@pytest.mark.parametrize("shape", [(300, 200), (200, 300)])
def test_explain_names_the_sum_that_forces_the_cut(shape):
    op = of.op(lambda x: (y := x / x.sum(1, keepdim=True)) / y.sum(0))
    _, second = of.explain(op, torch.ones(shape)).steps
    assert second.waits_for == f"all of step 1's pass along {shape[0]}"


def test_explain_lists_the_kernels_and_stores_nothing_for_each_pair():
    def stored(length):
        inputs = [randn(2, length, 16) for _ in range(3)]
        report = of.explain(sdpa, *inputs, is_causal=True)
        assert "skipping masked blocks" in str(report)
        assert [step.phase for step in report.steps].count("forward") == 1
        return report.saved_bytes + sum(step.stored_bytes for step in report.steps)

    assert stored(20_000) <= 10 * stored(2000)


@pytest.mark.parametrize(
    ("refused", "words", "followed"),
    [
        (lambda x, at: x.sort(1)[0], "pass the indices in", lambda x, at: x.gather(1, at)),
        (lambda x, at: x[x > 0], "torch.where", lambda x, at: torch.where(x > 0, x, 0)),
        (
            lambda x, at: x.scatter(1, at, x),
            "scatter_add",
            lambda x, at: torch.zeros_like(x).scatter_add(1, at, x),
        ),
        (lambda x, at: F.one_hot(at), "num_classes", lambda x, at: F.one_hot(at, 5) * x[..., None]),
    ],
)
def test_a_refusals_way_out_works(refused, words, followed):
    x = torch.randn(3, 5)
    with pytest.raises(SpecError, match=words):
        of.op(refused)(x, x.argsort(1))
    torch.testing.assert_close(of.op(followed)(x, x.argsort(1)), followed(x, x.argsort(1)))


@pytest.mark.parametrize("kind", [of.elementwise, of.rowwise])
def test_other_kinds_point_to_op(kind):
    def formula(table, at):
        return table[:, at].T @ table

    inputs = [randn(4, 6), torch.tensor([5, 0, 5])]
    with pytest.raises(SpecError, match=r"@opforge\.op"):
        kind(formula)(*inputs)
    assert_agrees(formula, inputs, 1)


@pytest.mark.slow
def test_more_than_four_billion_pairs():
    q, k, v = torch.randn(3, 65_537, 8)
    dense = attended(q[-3:] @ k.T / 8**0.5, gaps(q[-3:], k) < -65_534, v)
    torch.testing.assert_close(sdpa(q, k, v, is_causal=True)[-3:], dense)


def written_after(view):
    def formula(x):
        y = x * 1
        z = view(y)
        y += 1
        return z

    return formula


ONES, COMPLEX = torch.ones(2, 3, 2, 2), torch.randn(30, 4, dtype=torch.complex64)
WRAPS = torch.tensor([2**63 - 1, 3])
AS_EAGER = {
    "a derived size of 1": (lambda x, y: F.avg_pool2d(x, 2).flatten(2) * y, ONES, ONES.flatten(2)),
    "complex product": (lambda a, b: a @ b.conj(), COMPLEX[:3], COMPLEX[3:7, :2]),
    "part of a complex term": (lambda c, a: c.real + a @ a.T, COMPLEX[:3, :3], torch.randn(3, 5)),
    "float range": (lambda x: x + torch.arange(0, 1, 1 / x.shape[0]), torch.ones(3)),
    "whole linspace": (lambda x: x * torch.linspace(0, 49, 50, dtype=torch.long), torch.ones(50)),
    "0-dim index": (
        lambda x, i, j: x[i, :, j],
        torch.randn(2, 3, 3),
        torch.tensor(1),
        torch.arange(3),
    ),
    "scaled factors": (
        lambda x: (u := x / x.abs().amax(-1, True)) @ u.T,
        torch.randn(3, 5) * 1e25,
    ),
    "large powers": (
        lambda s, v: (s.exp() / s.exp().sum(-1, True)) @ v,
        torch.full((2, 3), 86.0),
        torch.full((3, 2), 100.0),
    ),
    "wrapping positions": (
        lambda x: x + torch.arange(6) * 2654435761 * 2654435761 % 1000,
        WRAPS[1],
    ),
    "wrapping values": (lambda x: (x + 1 > x).flip(0), WRAPS),
    "least int32": (lambda x: (-x.long()).double().flip(0), torch.tensor([-(2**31), 1]).int()),
    "beta of 0": (
        lambda c, a, beta: torch.addmm(c, a, a, beta=beta),
        torch.full((2, 2), math.nan),
        torch.eye(2),
        0.0,
    ),
    "no difference": (written_after(lambda y: y.diff(n=0)), torch.ones(3)),
}


@pytest.mark.parametrize("name", AS_EAGER)
def test_an_edge_case_is_eagers(name):
    formula, *inputs = AS_EAGER[name]
    torch.testing.assert_close(of.op(formula)(*inputs), formula(*inputs))


@pytest.mark.parametrize(
    "view",
    [
        lambda y: torch.einsum("ij->ji", y),
        lambda y: y.mT,
        lambda y: torch.broadcast_tensors(y + 1, y)[1],
        lambda y: torch.meshgrid([y[0] + 1, y[1]], indexing="ij")[1],
    ],
)
def test_a_write_that_a_view_would_see_is_refused(view):
    with pytest.raises(SpecError, match="has a view"):
        of.op(written_after(view))(torch.ones(2, 3))


@pytest.mark.parametrize("name", ["cpu", "triton", "torch"])
@pytest.mark.parametrize("dim", [0, 1])
def test_a_running_sum_in_float64_does_not_drift(name, dim):
    x = torch.full((700, 2) if dim == 0 else (2, 700), 0.7, dtype=torch.float64)
    exact = 0.7 * torch.ones_like(x).cumsum(dim)
    x.select(1 - dim, 1)[600], exact.select(1 - dim, 1)[600:] = math.inf, math.inf
    with use_backend(name):
        found = of.op(lambda x: x.cumsum(dim).flip(1 - dim))(x).flip(1 - dim), of.cumsum(x, dim)
    torch.testing.assert_close(found, (exact, exact), rtol=2**-50, atol=0)


def test_an_index_that_wraps_is_out_of_range():
    with pytest.raises(IndexError, match="out of range"):
        of.op(lambda x, k: x.index_select(0, torch.arange(3) * k))(torch.ones(5), 2**62 + 1)


WRAPPED = {
    "product of data": lambda i, k: (i.clamp(min=0) * 2).clamp(max=7),
    "sum of data": lambda i, k: (i.clamp(min=0) + 5).clamp(max=7),
    "remainder of data": lambda i, k: torch.fmod(i.clamp(min=0) * 2, 8),
    "wide clamp": lambda i, k: (i.clamp(0, 2**62 + 1) * 2).clamp(max=7),
    "least value": lambda i, k: (i + 3).abs().clamp(max=7),
    "large step": lambda i, k: (torch.arange(3) * k).clamp(max=7),
    "remainder of a large step": lambda i, k: (torch.arange(3) * k).fmod(8),
    "large offset": lambda i, k: (torch.arange(20) + k).clamp(max=7),
    "large offset alone": lambda i, k: torch.arange(20) + k,
    "large constant": lambda i, k: (torch.arange(3) * (2**63 - 10)).clamp(max=7),
    "small constants": lambda i, k: (
        (torch.arange(28) * (2**30 + 1)).div(3, rounding_mode="trunc") * (2**30 + 1)
    ).fmod(8),
    "comparison": lambda i, k: (torch.arange(12) + k >= 0).long(),
}


@pytest.mark.parametrize("name", WRAPPED)
def test_an_index_that_wraps_on_the_way_stays_within_its_tensor(name, backend):
    def read(x, i, k):
        assert len(x) == 8  # with a known size, bounds alone may vouch for an index
        return x[WRAPPED[name](i, k)]

    def outcome(function, k):
        memory = torch.arange(100.0).requires_grad_()
        try:
            y = function(memory[50:58], torch.tensor([2**63 - 3, 1]), k)
        except IndexError:
            return "refused"
        return y.tolist(), torch.autograd.grad(y.sum(), memory)[0].tolist()

    op = of.op(read)
    for k in (1, 2**63 - 10):
        assert outcome(op, k) == outcome(read, k)


@pytest.mark.parametrize(
    "place",
    [
        lambda gap, n, w: gap.clamp(0, n - 1),
        lambda gap, n, w: gap.clamp(0, w - 1),
        lambda gap, n, w: (gap + w).clamp(0, 2 * w),
        lambda gap, n, w: gap.abs().clamp(max=n - 1),
        lambda gap, n, w: gap.abs().log1p().long().clamp(0, n - 1),
    ],
)
def test_an_index_clamped_to_its_table_needs_no_check_unless_that_is_empty(place):
    def formula(x, table, w):
        return x * table[place(gaps(x, x), len(table), w)]

    op, x, table = of.op(formula), torch.ones(40, 40), torch.arange(9.0)
    assert len(of.explain(op, x, table, 4).steps) == 1
    assert torch.equal(op(x, table, 4), formula(x, table, 4))
    with pytest.raises(IndexError):
        op(x, table[:0], 0)


def test_a_clamped_index_needs_no_check():
    op = of.op(lambda x, table, w: x * table[gaps(x, x).clamp(-w, w) + w])
    assert len(of.explain(op, torch.ones(40, 40), torch.ones(9), 4).steps) == 1
    assert "checks of" in str(of.explain(op, torch.ones(40, 40), torch.ones(8), 4))


def turned_attention(x, scale):
    """The scale's gradient sums that of x, which makes length and width look like pairs too."""
    x = x * scale.sum()
    x = (x.tanh() @ x.mT).softmax(-1) @ x
    return x * x.transpose(0, 2).sigmoid()


@pytest.mark.parametrize(("backend", "length"), [("triton", 5), ("cpu", 5), ("cpu", 300)])
def test_products_of_two_planes_in_one_kernel(backend, length):
    shapes = (3, length, 3), 3
    inputs = [torch.randn(s, dtype=torch.float64, requires_grad=True) for s in shapes]
    with use_backend(backend):
        assert_agrees(turned_attention, inputs, 1)
