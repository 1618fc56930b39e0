"""Row ops under torch's machinery, on the facade and in programs."""

import io
import pickle

import pytest
import torch
import torch.nn.functional as F
from row_helpers import tensors
from torch.testing import assert_close

import opforge as of


def plain(x, w):
    half = x.shape[-1] // 2
    y = x * torch.rsqrt(x.square().sum(-1, keepdim=True) / x.shape[-1] + 1e-6) * w
    return y[..., :half] * y[..., half:].softmax(-1)


op = of.rowwise(plain)
TRANSFORMS = {
    "vmap": lambda f, x, w: torch.vmap(f, (1, None))(x, w),
    "vmap of the weight": lambda f, x, w: torch.vmap(f, (None, 0))(x, torch.stack([w, w + 1])),
    "jvp": lambda f, x, w: torch.func.jvp(f, (x, w), (x.cos(), w.sin()))[1],
    "jacrev": lambda f, x, w: torch.func.jacrev(f, 1)(x, w),
    "hessian": lambda f, x, w: torch.func.hessian(lambda v: f(v, w).square().sum())(x[0, 0]),
    "gradients of samples": lambda f, x, w: torch.vmap(
        torch.func.grad(lambda w, x: f(x, w).sum()), (None, 0)
    )(w, x),
}


@pytest.mark.parametrize("name", TRANSFORMS)
def test_torch_func(name):
    x, w = tensors((2, 3, 8), (8,))
    assert_close(TRANSFORMS[name](op, x, w), TRANSFORMS[name](plain, x, w))


@pytest.mark.parametrize("backend", ["aot_eager", "opforge"])
def test_one_compiled_graph_serves_changing_shapes(backend):
    def ours(x, w, target):
        return of.cross_entropy(of.layer_norm(op(x, w), (x.shape[-1] // 2,)), target)

    def torchs(x, w, target):
        return F.cross_entropy(F.layer_norm(plain(x, w), (x.shape[-1] // 2,)), target)

    torch.compiler.reset()
    compiled = torch.compile(ours, backend=backend, fullgraph=True, dynamic=True)
    for step, (rows, length) in enumerate([(5, 12), (7, 80)]):
        inputs = [*tensors((rows, length), (length,)), torch.randint(4, (rows,))]
        with torch.compiler.set_stance("fail_on_recompile" if step else "default"):
            got = compiled(*(x.requires_grad_(x.is_floating_point()) for x in inputs))
        wanted = torchs(*inputs)
        assert_close(got, wanted)
        assert_close(
            *(torch.autograd.grad(y, inputs[:2]) for y in (got, wanted)), atol=1e-4, rtol=1e-4
        )


def test_export():
    class Model(torch.nn.Module):
        def forward(self, x, w):
            return of.logsumexp(op(x, w), -1)

    x, w = tensors((5, 8), (8,))
    shapes = ({0: torch.export.Dim("rows")}, None)
    file = io.BytesIO()
    torch.export.save(torch.export.export(Model(), (x, w), dynamic_shapes=shapes), file)
    file.seek(0)
    assert_close(torch.export.load(file).module()(x[:3], w), plain(x[:3], w).logsumexp(-1))


def test_pickling():
    x, w = tensors((5, 8), (8,))
    assert pickle.loads(pickle.dumps(of.softmax)) is of.softmax
    assert torch.equal(pickle.loads(pickle.dumps(op))(x, w), op(x, w))


def test_the_facade():
    x, w = tensors((5, 8), (8,))
    y = op(of.Tensor(x), w).softmax(0).var(dim=1).cumsum(0)
    assert isinstance(y, of.Tensor)
    assert_close(y.torch(), plain(x, w).softmax(0).var(dim=1).cumsum(0))


def test_programs():
    def loss(x, w):
        return {"loss": of.mean(of.logsumexp(op(x * 2, w), -1))}

    shapes = {"x": of.Placeholder((None, 8), "float32"), "w": of.Placeholder((8,), "float32")}
    program = of.capture(loss, shapes).with_gradients("loss", wrt=["w"])
    for rows in (1, 6):
        x, w = tensors((rows, 8), (8,))
        wanted = torch.func.grad(lambda w, x=x: plain(x * 2, w).logsumexp(-1).mean())(w)
        assert_close(program.run({"x": x, "w": w}, fetch=["w.grad"])["w.grad"], wanted)


def test_warm_calls_repeat_the_first():
    x, w = (t.requires_grad_() for t in tensors((5, 8), (8,)))
    warm = of.rowwise(plain)
    found = [(y := warm(x, w), *torch.autograd.grad(y.sum(), (x, w))) for _ in range(12)]
    assert all(map(torch.equal, found[0], found[-1]))
