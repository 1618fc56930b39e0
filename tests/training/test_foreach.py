"""`op.foreach` beside one call for each item."""

import contextlib
import random

import numpy as np
import pytest
import torch
from torch.testing import assert_close

import opforge as of
from opforge.backends import selection
from opforge.backends.batch import Batch
from opforge.runtime.launcher import native
from opforge.runtime.resolve import resolve
from opforge.training.lists import forms, plan, survey

SHAPES = [(5000,), (3, 7), (), (0, 4), (1,), (64, 33), (2048,)]


@pytest.fixture(params=["cpu", "triton"])
def launches(request, monkeypatch):
    """The batches that have run, on each back end."""
    if request.param == "triton":
        pytest.importorskip("triton")
    seen, launch = [], plan._launch
    monkeypatch.setattr(plan, "_launch", lambda g, *rest: seen.append(g.items) or launch(g, *rest))
    with selection.use_backend("triton") if request.param == "triton" else contextlib.nullcontext():
        yield seen


def tensors(dtype=torch.float32, shapes=SHAPES):
    wide = torch.complex128 if dtype.is_complex else torch.float64
    return [(torch.randn(shape, dtype=wide) * 9).to(dtype) for shape in shapes]


def assert_same(found, wanted):
    assert_close(found, wanted, rtol=0, atol=0, equal_nan=True, check_stride=True)


@pytest.mark.parametrize(
    "dtype",
    [torch.float32, torch.bfloat16, torch.float16, torch.int8, torch.bool, torch.complex128],
    ids=str,
)
def test_one_launch_gives_the_bits_of_single_calls(launches, dtype):
    xs, ys = tensors(dtype), tensors(dtype)
    assert_same(of.mul.foreach(xs, ys), [of.mul(x, y) for x, y in zip(xs, ys, strict=True)])
    assert launches == [[0, 1, 2, 4, 5, 6]]


def test_numbers_and_single_elements_may_be_shared_or_listed(launches):
    op = of.elementwise(lambda x, a, b, c, d, n: (x * a + b, x * (c - d) + n), name="mixed")
    xs, count = tensors(), len(SHAPES)
    a, b = torch.tensor(1.5), [k / 3 for k in range(count)]
    c, n = tensors(shapes=[()] * count), list(range(-2, count - 2))
    wanted = [op(x, a, b[k], c[k], 0.25, n[k]) for k, x in enumerate(xs)]
    assert_same(op.foreach(xs, a, b, c, n=n, d=0.25), wanted)
    assert len(launches) == 1


def test_items_may_differ_in_dtype_and_layout(launches):
    def lists():
        torch.manual_seed(0)
        image = torch.randn(2, 3, 4, 5).to(memory_format=torch.channels_last)
        xs = [image, torch.randn(9, 8).T, torch.randn(99)[1:], torch.randn(40)[::2]]
        xs += [torch.randn(4, 6), torch.randn(7).double(), torch.randn(9).double()]
        ys = [torch.randn_like(x) for x in xs]
        ys[4] = torch.randn(6)
        return xs, ys

    wanted = [of.add_(x, y) for x, y in zip(*lists(), strict=True)]
    xs, ys = lists()
    assert_same(of.add.foreach(xs, ys), [of.add(x, y) for x, y in zip(xs, ys, strict=True)])
    assert launches == [[0, 1, 2], [5, 6]]
    versions, found = [x._version for x in xs], of.add_.foreach(xs, ys)
    assert_same(xs, wanted)
    assert all(y is x and x._version > v for x, y, v in zip(xs, found, versions, strict=True))


def test_nothing_beside_an_item_is_written(launches):
    whole, wanted = torch.zeros(9000), torch.zeros(9000)
    cuts = [slice(1, 4), slice(5, 4200), slice(4201, 4217), slice(4218, 8999)]
    of.add_.foreach([whole[cut] for cut in cuts], 1.0)
    for cut in cuts:
        wanted[cut] = 1
    assert torch.equal(whole, wanted) and len(launches) == 1


def test_threads_share_the_items_and_change_nothing():
    xs = tensors(shapes=[(300_001,), (3,), (70_000,), *[(129,)] * 40])
    assert_same(of.tanh.foreach(xs), [of.tanh(x) for x in xs])


def test_out_static_lists_and_the_fallback():
    xs, outs = tensors(), tensors(torch.float64)
    assert all(y is out for y, out in zip(of.neg.foreach(xs, out=outs), outs, strict=True))
    assert_same(outs, [-x.double() for x in xs])
    kinds = [torch.int32, torch.float16]
    assert_same(of.cast.foreach(xs[0], kinds), [xs[0].to(kind) for kind in kinds])
    with selection.use_backend("torch"):
        assert_same(of.neg.foreach(tuple(xs)), [-x for x in xs])
    assert of.neg.foreach([]) == []


@pytest.mark.parametrize(
    "choose",
    [
        lambda x: ([x, x], 1.0),
        lambda x: ([x[:4], x[4:]], [x[4:], x[:4]]),
        lambda x: ([x[1:], x[:1]], [x[:-1], 2.0]),
        lambda x: ([x[:4], x[4:]], x[1]),
        lambda x: (x, [1.0, 2.0]),
        lambda x: ([x[:4], x[4:]],) * 2,
    ],
)
def test_items_that_share_memory_run_in_order(choose):
    found, wanted = torch.arange(8.0), torch.arange(8.0)
    of.add_.foreach(*choose(found))
    for pair in zip(*(x if isinstance(x, list) else [x, x] for x in choose(wanted)), strict=True):
        of.add_(*pair)
    assert_same(found, wanted)


def test_new_shapes_and_lengths_of_lists_are_not_planned_again(launches, monkeypatch):
    op = of.elementwise(lambda x, y: x * y + 1, name="anew")
    op.foreach(*[tensors(shapes=[(2, 3)])] * 2)
    monkeypatch.setattr(forms, "resolve", None)
    for shapes in ([(5,), (1,), (7, 3, 2)], [(3000, 2)], [(1, 1), (4,)]):
        xs = [x.permute(*range(x.ndim)[::-1]) for x in tensors(shapes=shapes)]
        assert_close(op.foreach(xs, xs), [x * x + 1 for x in xs], rtol=0, atol=0)
    assert len(launches) == 4


def test_a_long_item_hoists_what_follows_from_one_element(monkeypatch):
    seen, launch = [], plan._launch
    monkeypatch.setattr(plan, "_launch", lambda g, *rest: seen.append(g.items) or launch(g, *rest))
    op, k = of.elementwise(lambda x, k: x * k.exp(), name="scaled"), torch.tensor(0.5)
    for sizes in ((3, 50_000), (50_000, 3), (50_000, 50_000)):
        xs = tensors(shapes=sizes)
        assert_same(op.foreach(xs, k), [op(x, k) for x in xs])
    assert seen == [[0], [1]]


def test_the_native_survey_is_that_of_python():
    if (natively := native.surveyor()) is None:
        pytest.skip("there is no launcher")
    pick, memory = random.Random(0).choice, torch.zeros(400)

    def value():
        shape = pick([(), (1,), (1, 1), (0,), (6,), (2, 3), (2, 3), (2, 1, 3)])
        x = torch.zeros(shape, dtype=pick([torch.float32, torch.int8]))
        steps = [pick([0, 1, 2, 3]) for _ in shape]
        strided = memory.as_strided(shape, steps, pick(range(0, 380, 5)))
        return pick([x, x, strided, strided, x.float().requires_grad_(), 0.5])

    same, overlaps = {}, set()
    for _ in range(400):
        first = [value(), value()]
        columns = [first, pick([first, [value(), value()]]), pick([value(), [value(), None]])]
        given = columns, 2, bytes(pick([0, 1]) for _ in columns)
        wanted, found = survey.in_python(*given), natively(*given)
        assert found[1:] == wanted[1:]
        overlaps.add(found[2])
        for a, b in zip(*(np.frombuffer(x[0], np.int64) for x in (found, wanted)), strict=True):
            assert a & 3 == b & 3 and same.setdefault(a, b) == b and same.setdefault(b, a) == a
    assert overlaps == {False, True}
    shrunk = torch.zeros(4)
    shrunk.untyped_storage().resize_(12)
    for bad in (shrunk, torch.zeros(1, device="meta"), torch.tensor(1j).conj()):
        assert natively([[bad]], 1, b"\0") is survey.in_python([[bad]], 1, b"\0") is None


def test_a_plan_does_not_outlive_what_it_checked():
    xs = [torch.zeros(4), torch.zeros(4)]
    of.add_.foreach(xs, 1.0)
    of.add_.foreach([xs[0], xs[0].view(4)], 1.0)
    xs[1].untyped_storage().resize_(4)
    with pytest.raises(ValueError, match=r"freed or shrunk.*item 1"):
        of.add_.foreach(xs, 1.0)
    assert xs[0].tolist() == [3] * 4


@pytest.mark.parametrize(
    ("bad", "other", "error"),
    [
        (torch.zeros(3), torch.ones(2), ValueError),
        (torch.zeros(3), "1", TypeError),
        (torch.zeros(3), {}, TypeError),
        (torch.zeros(3).long(), 0.5, TypeError),
        (torch.zeros(1).expand(3), 1.0, ValueError),
        (torch.zeros(3, requires_grad=True), 1.0, RuntimeError),
        (torch.zeros(3, requires_grad=True)[1:], 1.0, RuntimeError),
        (torch.zeros(2, 3).unbind()[0], torch.ones(3, requires_grad=True), RuntimeError),
        (torch.zeros(3).to_sparse(), 1.0, TypeError),
    ],
)
def test_a_bad_item_is_found_before_any_is_written(bad, other, error):
    good = torch.zeros(3)
    with pytest.raises(error, match="item 1"):
        of.add_.foreach([good, bad], [1.0, other])
    assert not good.any()


def test_an_out_that_an_earlier_item_resized_is_checked_again():
    empty, x = torch.zeros(0), torch.ones(3)
    with pytest.raises(ValueError, match=r"out has shape \(3,\) but the result has \(3000,\)"):
        of.add.foreach([x, torch.ones(3000), x], 1.0, out=[empty, empty, x])


def test_an_out_of_none_gives_a_new_tensor():
    x, out = torch.ones(3), torch.zeros(3)
    for given in ([None, None], [out, None]):
        assert_close(of.add.foreach([x, x], 1.0, out=given), [x + 1, x + 1])
    assert_close(out, x + 1)


def test_the_lists_themselves_are_checked():
    x = torch.zeros(3)
    with pytest.raises(ValueError, match="one length, but 'x' has 2, 'y' has 1"):
        of.mul.foreach([x, x], [x])
    with pytest.raises(TypeError, match="no argument is a list"):
        of.mul.foreach(x, x)
    with pytest.raises(TypeError, match="not elementwise"):
        of.sum.foreach([x])


def test_gradients_transforms_and_the_facade():
    xs = [torch.randn(3, requires_grad=True), torch.randn(2)]
    first, second = of.sin.foreach(xs)
    assert_close(torch.autograd.grad(first.sum(), xs[0])[0], xs[0].cos())
    assert not second.requires_grad
    rows = torch.randn(2, 3)
    assert_close(torch.vmap(lambda x: of.mul.foreach([x, x], [2, x]))(rows), [2 * rows, rows**2])
    z = torch.tensor([1j])
    assert of.neg.foreach([z.conj()])[0].item() == 1j
    wrapped = of.ones(2)
    assert of.add_.foreach([wrapped], 1)[0] is wrapped and wrapped.tolist() == [2, 2]


def test_a_formula_that_draws_takes_one_draw_for_each_item():
    op, xs = of.elementwise(lambda x: x + torch.rand_like(x), name="noisy"), tensors()
    torch.manual_seed(1)
    wanted = [op(x) for x in xs]
    torch.manual_seed(1)
    assert_same(op.foreach(xs), wanted)


def test_it_compiles_into_one_graph():
    def function(xs, ys):
        return of.add_.foreach(of.mul.foreach(xs, ys), 2.0)

    xs = tensors(shapes=[(3,), (2, 2)])
    compiled = torch.compile(function, backend="aot_eager", fullgraph=True)
    assert_close(compiled(xs, xs), [x * x + 2 for x in xs])


@pytest.mark.parametrize("arch", ["sm_80", "sm_90", "sm_100", "gfx942"])
def test_the_kernels_compile_with_vector_accesses(arch):
    pytest.importorskip("triton")
    from opforge.backends.triton import device
    from opforge.backends.triton.batch import launch_of
    from opforge.verify.compiled.compile_only import _target

    x, position = torch.ones(2), torch.ones(2, dtype=torch.int32)
    op = of.elementwise(lambda x, s, i, lr: x * s + i * lr, name="listed")
    graph = resolve(op, (x, x, position, 0.5), {}).routine.graph
    square = resolve(of.square, (x.double(),), {}).routine.graph
    sizes = np.array([1 << 26, 5])
    for batch in (
        Batch("listed", graph, frozenset({1}), counting=2),
        Batch("squares", square, summed=True),
    ):
        built = device.compiled(device.Variant.of(launch_of(batch, sizes)), _target(arch))
        text = built.asm["amdgcn" if arch.startswith("gfx") else "ptx"]
        assert any(load in text for load in ("global.v4.b32", "global.v2.b64", "load_dwordx4"))


@pytest.mark.gpu
def test_a_captured_table_outlives_later_calls():
    xs = [torch.zeros(n, device="cuda") for n in (5000, 3)]
    of.add_.foreach(xs, 1.0)
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        of.add_.foreach(xs, 1.0)
    for _ in range(3):
        of.add_.foreach([torch.zeros_like(x) for x in xs], 7.0)
        graph.replay()
    assert all((x == 4).all() for x in xs)
