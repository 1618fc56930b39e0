"""Formulas of `@op` under torch's machinery, on the facade and in programs."""

import io
import math
import pickle
import subprocess
import sys

import pytest
import torch
import torch.nn.functional as F
from axis_formulas import FORMULAS, derivatives, made
from torch.testing import assert_close
from torch.utils.checkpoint import checkpoint

import opforge as of
from opforge.runtime import dispatch, resolve


def plain(x, w, reach=3):
    """A product, a mask, a softmax, and a mean along another dimension."""
    gap = torch.arange(x.shape[-2])[:, None] - torch.arange(w.shape[0])
    scores = (x @ w.mT / x.shape[-1] ** 0.5).masked_fill(gap <= -reach, -math.inf)
    y = scores.softmax(-1) @ w
    return y - y.mean(-2, keepdim=True)


op = of.op(plain)


def tensors(*shapes, trained=False):
    generator = torch.Generator().manual_seed(0)
    made = [torch.randn(shape, dtype=torch.float64, generator=generator) for shape in shapes]
    return [x.requires_grad_(trained) for x in made]


def usual(trained=False):
    return tensors((2, 5, 4), (6, 4), trained=trained)


def assert_trains_alike(found, wanted, inputs):
    assert_close(found, wanted)
    assert_close(*(torch.autograd.grad(y.sin().sum(), inputs) for y in (found, wanted)))


QUICK = ("vmap", "grad", "jvp", "gradients of samples")
TRANSFORMS = {
    "vmap": lambda f, x, w: torch.vmap(f, (1, None))(x, w),
    "vmap twice": lambda f, x, w: torch.vmap(torch.vmap(f, (0, None)), (None, 0))(
        x, torch.stack([w, w + 1, -w])
    ),
    "grad": lambda f, x, w: torch.func.grad(lambda x, w: f(x, w).sin().sum(), (0, 1))(x, w),
    "jvp": lambda f, x, w: torch.func.jvp(f, (x, w), (x.cos(), w.sin())),
    "jacrev": lambda f, x, w: torch.func.jacrev(f, 1)(x, w),
    "hessian": lambda f, x, w: torch.func.hessian(lambda v: f(v, w).square().sum())(x[0]),
    "gradients of samples": lambda f, x, w: torch.vmap(
        torch.func.grad(lambda w, x: f(x, w).sin().sum()), (None, 0)
    )(w, x),
    "grad of vmap": lambda f, x, w: torch.func.grad(
        lambda w: torch.vmap(f, (0, None))(x, w).sin().sum()
    )(w),
    "grad of jvp": lambda f, x, w: torch.func.grad(
        lambda x: torch.func.jvp(lambda x: f(x, w), (x,), (x.detach().cos(),))[1].square().sum()
    )(x),
}


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.slow] * (n not in QUICK)) for n in TRANSFORMS]
)
def test_torch_func(name):
    assert_close(TRANSFORMS[name](op, *usual()), TRANSFORMS[name](plain, *usual()))


def test_vmap_of_indices():
    def summed(x, at):
        return torch.zeros_like(x).index_add(0, at.flip(0), x[at])

    (x,), at = tensors((3, 5, 4)), torch.arange(21).view(3, 7) % 5
    assert_close(
        torch.vmap(of.op(summed))(x, at), torch.stack([*map(summed, x.unbind(), at.unbind())])
    )


@pytest.mark.parametrize("dynamic", [False, True])
@pytest.mark.parametrize("backend", ["opforge", pytest.param("inductor", marks=pytest.mark.slow)])
def test_compile(backend, dynamic):
    def model(f, x, w, reach):
        return f(x * 2, w, reach).tanh()

    torch.compiler.reset()
    compiled = torch.compile(model, backend=backend, fullgraph=True, dynamic=dynamic)
    for step, (rows, keys, reach) in enumerate([(5, 6, 3), (9, 11, 7)][: 1 + dynamic]):
        inputs = tensors((2, rows, 4), (keys, 4), trained=True)
        with torch.compiler.set_stance("fail_on_recompile" if step else "default"):
            found = compiled(op, *inputs, reach)
        assert_trains_alike(found, model(plain, *inputs, reach), inputs)


def built_ins(x, functions):
    y = functions.batch_norm(x, None, None, training=True)
    return functions.scaled_dot_product_attention(y, x, functions.group_norm(x, 2), is_causal=True)


@pytest.mark.slow
def test_built_ins_compile_with_changing_shapes():
    torch.compiler.reset()
    compiled = torch.compile(built_ins, backend="aot_eager", fullgraph=True, dynamic=True)
    for step, shape in enumerate([(3, 4, 5, 6), (7, 4, 9, 6)]):
        (x,) = tensors(shape, trained=True)
        with torch.compiler.set_stance("fail_on_recompile" if step else "default"):
            found = compiled(x, of)
        assert_trains_alike(found, built_ins(x, F), [x])


class Model(torch.nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, *inputs):
        return self.function(*inputs)


def exported_names(formula, *inputs, **fields):
    graph = torch.export.export(Model(of.op(formula, name="f", **fields)), inputs).graph
    return [str(node.target) for node in graph.nodes if node.op == "call_function"]


LOADER = """
import sys, torch, opforge as of
sys.path[:0] = [sys.argv[1], sys.argv[1] + "/../support"]
from test_axis_features import built_ins, op, plain, tensors
x, w = (t.to("meta") for t in tensors((1, 3, 4), (2, 4)))
op(x, w), built_ins(x.new_empty(2, 2, 2, 2), of)
x, w = tensors((2, 9, 4), (6, 4))
found = torch.export.load(sys.argv[2]).module()(x, w)
torch.testing.assert_close(found, built_ins(plain(x, w).expand(3, -1, -1, -1), torch.nn.functional))
"""


@pytest.mark.slow
def test_export_loads_in_another_process(tmp_path, request):
    model = Model(lambda x, w: built_ins(op(x, w).expand(3, -1, -1, -1), of))
    shapes = (({1: torch.export.Dim("rows", min=2)}, None),)
    program = torch.export.export(model, tuple(usual()), dynamic_shapes=shapes)
    torch.export.save(program, tmp_path / "model.pt2")
    command = [sys.executable, "-c", LOADER, request.path.parent, tmp_path / "model.pt2"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_an_exported_program_trains_and_decomposes():
    inputs = usual(trained=True)
    file = io.BytesIO()
    torch.export.save(torch.export.export(Model(op), tuple(inputs)), file)
    file.seek(0)
    program = torch.export.load(file)
    for found in (program, program.run_decompositions()):
        assert_trains_alike(found.module()(*inputs), plain(*inputs), inputs)


def scaling(factor):
    return of.elementwise(lambda x: x + 0, name="inner", gradient=lambda g, x: g * factor)


def test_a_name_stands_for_all_that_was_written():
    (x,) = tensors((4, 4))
    doubling, tripling = scaling(2), scaling(3)
    different = [
        (lambda x: x.amax(0), {}),
        (lambda x: x.amin(0), {}),
        (lambda x: x.amax(1), {}),
        (lambda x: x[1:].amax(0), {}),
        (lambda x: x[2:].amax(0), {}),
        (lambda x: x.amax(0) if x.shape[0] > 2 else x, {}),
        (lambda x: x.amax(0) * torch.tensor(2.0), {}),
        (lambda x: x.amax(0) * torch.tensor(3.0), {}),
        (lambda x: doubling(x).amax(0), {}),
        (lambda x: tripling(x).amax(0), {}),
        (lambda x: F.dropout(x) - F.dropout(x), {}),
        (lambda x: (y := F.dropout(x)) - y, {}),
        (lambda x: x.amax(0), {"gradient": lambda g, x: g.expand_as(x)}),
        (lambda x: x.amax(0), {"gradient": lambda g, x: -g.expand_as(x)}),
    ]
    names = [exported_names(formula, x, **fields) for formula, fields in different]
    assert all(len(own) == 1 for own in names)
    assert len({own[0] for own in names}) == len(different)


def test_a_name_outlasts_a_change_to_a_built_in(monkeypatch):
    def first(x, k):
        a, b = x.softmax(0), scaling(2)(x.mT)
        return a @ b * (k + 1)

    def second(y, factor):
        turned = scaling(2)(y.mT)
        return y.softmax(0) @ turned * (factor + 1)

    (x,) = tensors((4, 4))
    name = exported_names(first, x, 0.5)
    assert exported_names(second, x[:1, :3], 2.5) == name
    changed = lambda x, dim: x.exp() / x.exp().sum(dim, keepdim=True)  # noqa: E731
    monkeypatch.setitem(of.spec.registry.AXIS_SPELLINGS, "softmax", changed)
    assert exported_names(first, x, 0.5) == name


def test_ops_that_differ_in_an_inner_gradient_stay_apart():
    (x,) = tensors((4, 4))
    for factor in (2, 3):
        total = of.op(_summing(scaling(factor)))
        assert_close(torch.func.grad(total)(x), torch.full_like(x, factor))


def _summing(inner):
    return lambda x: inner(x).sum()


def test_pickling():
    assert pickle.loads(pickle.dumps(of.selective_scan)) is of.selective_scan
    assert torch.equal(pickle.loads(pickle.dumps(op))(*usual()), op(*usual()))


def test_the_facade():
    x, w = usual(trained=True)
    y = of.batch_norm(op(of.Tensor(x), w), None, None, training=True)
    assert isinstance(y, of.Tensor)
    assert_trains_alike(y.torch(), F.batch_norm(plain(x, w), None, None, training=True), (x, w))


def test_programs():
    def loss(x, w):
        y = op(x * 2, w)
        return {"loss": of.mean(of.scaled_dot_product_attention(y, y, x).sin())}

    def wanted(w, x):
        y = plain(x * 2, w)
        return F.scaled_dot_product_attention(y, y, x).sin().mean()

    shapes = {"x": of.Placeholder((2, None, 4), "float64"), "w": of.Placeholder((6, 4), "float64")}
    program = of.capture(loss, shapes).with_gradients("loss", wrt=["w"])
    for rows in (5, 9):
        x, w = tensors((2, rows, 4), (6, 4))
        found = program.run({"x": x, "w": w}, fetch=["w.grad"])["w.grad"]
        assert_close(found, torch.func.grad(wanted)(w, x))


@pytest.mark.parametrize("is_compiled", [False, True])
def test_updates_and_out(is_compiled):
    turn = of.op(lambda x, w: (x.mT + w, x.sum(0)), updates=("x",))
    x, w = tensors((4, 4), (4,))
    wanted, out = (x.mT + w, x.sum(0)), torch.empty(4, 2, 5, dtype=x.dtype).permute(1, 2, 0)

    def step(x, w, out):
        return turn(x, w), op(*usual_inputs, out=out)

    usual_inputs = usual()
    step = torch.compile(step, backend="aot_eager", fullgraph=True) if is_compiled else step
    (first, total), written = step(x, w, out)
    assert first is x and written is out
    assert_close((x, total), wanted)
    assert_close(out, plain(*usual_inputs))


def test_an_update_keeps_the_gradient():
    def squared(x):
        return x * x.mT

    (x,) = tensors((4, 4), trained=True)
    assert_trains_alike(of.op(squared, updates=("x",))(x * 2), squared(x * 2), [x])


def test_a_gradient_of_its_own():
    through = of.op(lambda x: x.round().sum(0), gradient=lambda g, x: g * x)
    (x,) = tensors((3, 4, 5))

    def total(x):
        return through(x).sum()

    assert_close(through(x), x.round().sum(0))
    assert_close(torch.vmap(torch.func.grad(total))(x), x)
    assert_close(torch.func.jvp(through, (x,), (x,))[1], x.square().sum(0))
    compiled = torch.compile(total, backend="opforge", fullgraph=True)
    assert_close(torch.autograd.grad(compiled(x.requires_grad_()), x)[0], x)


@pytest.mark.parametrize("is_compiled", [False, True])
def test_autocast_reaches_the_products(is_compiled):
    def formula(x, w):
        return x @ w.mT, x.sum(0)

    product = of.op(formula)
    called = torch.compile(product, backend="aot_eager") if is_compiled else product
    x, w = (t.float() for t in tensors((5, 4), (6, 4)))
    with dispatch.launching_at_once():
        for dtype in (None, torch.bfloat16, torch.float16, torch.bfloat16, None):
            with torch.autocast("cpu", dtype, enabled=dtype is not None):
                assert_close(called(x, w), formula(x, w))


@pytest.mark.parametrize("way", ["warm", "compiled", "exported", "checkpointed", "program"])
def test_dropout_follows_the_seed_and_backward_follows_the_mask(way):
    dropping = of.op(lambda x: F.dropout(x.mT, 0.5))
    x = torch.ones(20, 30, requires_grad=True)
    if way == "program":
        program = of.capture(
            lambda x: {"y": dropping(x)}, {"x": of.Placeholder((20, 30), "float32")}
        )
    called = {
        "warm": lambda: dropping,
        "compiled": lambda: torch.compile(dropping, backend="opforge", fullgraph=True),
        "exported": lambda: torch.export.export(Model(dropping), (x,)).module(),
        "checkpointed": lambda: lambda x: checkpoint(dropping, x, use_reentrant=False),
        "program": lambda: lambda x: program.run({"x": x})["y"],
    }[way]()
    torch.manual_seed(0)
    wanted = [dropping(x) for _ in range(12)]
    torch.manual_seed(0)
    found = [called(x) for _ in range(12)]
    assert all(map(torch.equal, found, wanted)) and not torch.equal(*found[-2:])
    assert set(found[-1].unique().tolist()) == {0, 2}
    if way != "program":
        assert torch.equal(torch.autograd.grad(found[-1].sum(), x)[0].mT, found[-1])


def test_vmap_draws_as_it_is_told():
    dropping, x = of.op(lambda x: F.dropout(x.mT, 0.5)), torch.ones(2, 20, 30)
    assert torch.equal(*torch.vmap(dropping, randomness="same")(x))
    assert not torch.equal(*torch.vmap(dropping, randomness="different")(x))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["group norm", "messages", "alibi", "recurrence", "product"])
def test_warm_calls_repeat_the_first(name):
    formula, given = FORMULAS[name]
    warm, inputs = of.op(formula), made(given, torch.float32)
    first = derivatives(warm, inputs, 1)
    with dispatch.launching_at_once():
        for _ in range(3):
            assert_close(derivatives(warm, inputs, 1), first, atol=0, rtol=0)
    if name == "messages":
        with pytest.raises(IndexError):
            warm(*inputs[:3], inputs[3] + 13)


def test_a_warm_call_is_not_resolved_again(monkeypatch):
    def formula(x, w, reach, factor):
        return plain(x, w, reach) * factor

    warm, calls = of.op(formula), [(5, 3), (5, 2), (9, 3)]
    with dispatch.launching_at_once():
        for rows, reach in calls * 2:
            warm(*tensors((2, rows, 4), (6, 4), trained=True), reach, 0.25)
    monkeypatch.setattr(resolve, "_axis_call", None)
    for (rows, reach), factor in zip(calls, (0.5, 1.5, 2.5), strict=True):
        x, w = tensors((2, rows, 4), (6, 4), trained=True)
        assert_trains_alike(warm(x, w, reach, factor), formula(x, w, reach, factor), (x, w))
