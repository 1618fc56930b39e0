"""One small test for each way in which a user reaches the Triton kernels.

Each runs in Triton's interpreter and on any GPU, and is a stage of `tools/gpu_check`.
"""

import copy
from pathlib import Path

import pytest
import torch
import torch.nn.functional as F
from row_helpers import agrees
from triton_helpers import on

import opforge as of
from opforge.backends.selection import use_backend
from opforge.backends.triton import interpreter
from opforge.backends.triton.device import DeviceStep

SPEC_FILE = Path(__file__).parents[2] / "examples" / "my_ops.py"

pytestmark = pytest.mark.filterwarnings("error:opforge")


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def device(request, monkeypatch):
    """A test fails if it launches no kernel of ours."""
    owner, name = (interpreter, "run") if request.param == "cpu" else (DeviceStep, "__call__")
    launch, launches = getattr(owner, name), []
    monkeypatch.setattr(owner, name, lambda *args: launches.append(launch(*args)))
    if request.param == "cuda":
        yield "cuda"
    else:
        with use_backend("triton"):
            yield "cpu"
    assert launches


def rounds(device):
    """On a GPU the native launcher takes over after a few calls."""
    return range(8 if device == "cuda" else 1)


def check(device, op, reference, *inputs):
    for _ in rounds(device):
        agrees(on(device, op), reference, inputs)


def gated(x, w):
    return x * w.sigmoid()


def centred(x, w):
    return x * w - x.mean(-1, keepdim=True)


def test_specs(device):
    x, w = torch.randn(5, 40), torch.randn(40)
    loaded = of.load("mine", SPEC_FILE).gated_norm
    pairs = [
        (of.elementwise(gated), gated),
        (of.rowwise(centred), centred),
        (of.reduction(gated), lambda x, w: gated(x, w).sum()),
        (loaded, loaded.spec.formula),
    ]
    for op, reference in pairs:
        check(device, op, reference, x, w)
    assert of.check(of.define(of.RowSpec("centred", centred)), x.to(device), w.to(device)).ok


def test_formulas_over_axes(device):
    def standardised(x, w):
        gap = x - x.mean((0, 2), keepdim=True)
        return gap * gap.square().mean((0, 2), keepdim=True).rsqrt() * w[:, None]

    def messages(x, w, source):
        return x[source] @ w.mT

    check(device, of.op(standardised), standardised, torch.randn(3, 4, 20), torch.randn(4))
    inputs = torch.randn(6, 16), torch.randn(5, 16), torch.randint(6, (9,))
    check(device, of.define(of.OpSpec("messages", messages)), messages, *inputs)
    report = of.explain(of.op(messages), *(x.to(device) for x in inputs))
    assert "torch's product" in [step.runs for step in report.steps]


def test_facade_and_programs(device):
    def loss(x, w):
        return {"loss": of.mean(gated(x, w))}

    x, w = of.tensor(torch.randn(5, 40), device=device), torch.randn(40, device=device)
    inputs = {"x": of.Placeholder((None, 40), "float32"), "w": of.Placeholder((40,), "float32")}
    program = of.capture(loss, inputs).with_gradients("loss", wrt=["x"])
    for _ in rounds(device):
        torch.testing.assert_close(gated(x, w).torch(), gated(x.torch(), w))
        found = program.run({"x": x, "w": w}, fetch=["x.grad"])["x.grad"]
        torch.testing.assert_close(found.torch(), w.sigmoid().expand(5, 40) / 200)


def test_linear_cross_entropy(device):
    inputs = torch.randn(70, 16), torch.randn(300, 16) / 4, torch.randint(300, (70,))
    check(device, of.linear_cross_entropy, lambda x, w, t: F.cross_entropy(x @ w.T, t), *inputs)


def test_optimisers_and_clipping(device):
    @of.elementwise(updates=("p", "velocity"))
    def momentum_(p, grad, velocity, lr=0.1):
        return p - lr * (0.9 * velocity + grad), 0.9 * velocity + grad

    ours = [torch.randn(n, device=device, requires_grad=True) for n in (700, 3)]
    theirs = copy.deepcopy(ours)
    steps = [of.optim.AdamW(ours), of.optim.define(momentum_, state=("velocity",))(ours)]
    steps += [torch.optim.AdamW(theirs), torch.optim.SGD(theirs, lr=0.1, momentum=0.9)]
    for _ in rounds(device):
        for x, y in zip(ours, theirs, strict=True):
            x.grad = torch.randn_like(x)
            y.grad = x.grad.clone()
        norms = of.clip_grad_norm_(ours, 1.0), torch.nn.utils.clip_grad_norm_(theirs, 1.0)
        for optimizer in steps:
            optimizer.step()
        torch.testing.assert_close([norms[0], *ours], [norms[1], *theirs])


def test_stochastic_adamw(device):
    x = torch.ones(8192, dtype=torch.bfloat16, device=device, requires_grad=True)
    x.grad = torch.ones_like(x)
    of.optim.AdamW([x], lr=2**-10, weight_decay=0, rounding="stochastic").step()
    assert x.unique().tolist() == [1 - 2**-8, 1]
    assert abs((x < 1).double().mean() - 0.25) < 0.03  # a quarter of the gap, within 6 sigma


class Block(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.gain = torch.nn.Parameter(torch.rand(16))
        self.gate, self.up = torch.nn.Linear(16, 16), torch.nn.Linear(16, 16)

    def forward(self, x):
        h = x * (x.square().mean(-1, keepdim=True) + 1e-6).rsqrt() * self.gain
        return x + F.silu(self.gate(h)) * self.up(h)


class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = torch.nn.Sequential(
            torch.nn.Embedding(256, 16), Block(), torch.nn.Linear(16, 256)
        )

    def forward(self, tokens):
        return F.cross_entropy(self.layers(tokens[:, :-1]).flatten(0, 1), tokens[:, 1:].flatten())


def check_model(device, prepare):
    """The loss and gradients of a small language model, against eager torch's."""
    plain = Model().to(device)
    model = copy.deepcopy(plain)
    forward = prepare(model)
    for _ in rounds(device):
        tokens = torch.randint(256, (2, 9), device=device)
        found, wanted = (
            (loss := call(tokens), *torch.autograd.grad(loss, list(owner.parameters())))
            for call, owner in ((forward, model), (plain, plain))
        )
        torch.testing.assert_close(found, wanted)


def test_fuse(device):
    check_model(device, of.fuse)


@pytest.mark.slow
def test_compile_back_end(device):
    check_model(device, lambda model: torch.compile(model, backend="opforge"))


@pytest.mark.slow
def test_ops_under_inductor(device):
    """It takes `swiglu` apart, and calls the kernel of the exact `gelu`."""
    compiled = torch.compile(lambda a, b: of.gelu(of.swiglu(a, b)), fullgraph=True)
    a, b = (torch.randn(5, 40, device=device, requires_grad=True) for _ in range(2))
    for _ in rounds(device):
        results = compiled(a, b), F.gelu(F.silu(a) * b)
        torch.testing.assert_close(*((y, *torch.autograd.grad(y.sum(), (a, b))) for y in results))
