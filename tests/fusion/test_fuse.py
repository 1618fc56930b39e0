"""`fuse` changes speed and not meaning, so eager torch is the judge throughout."""

import contextlib
import copy
import functools
import inspect
import itertools
import pickle
import random
import threading
import types
import warnings
from collections import deque

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from other_torch import HAS_TORCHSCRIPT
from torch import nn
from torch.utils.checkpoint import checkpoint

import opforge as of
from opforge.backends.selection import use_backend
from opforge.fusion import eager


@pytest.fixture(autouse=True)
def _no_compiling(request):
    with contextlib.nullcontext() if "compiled" in request.node.name else use_backend("torch"):
        yield


FUSED = "fused for float32 2-d on cpu: 6 steps in 1 kernel"


class Norm(nn.Module):
    def __init__(self, size=8):
        super().__init__()
        self.weight, self.eps = nn.Parameter(torch.randn(size)), 1e-6

    def forward(self, x):
        wide = x.to(torch.float32)
        wide = wide * torch.rsqrt(wide.pow(2).mean(-1, keepdim=True) + self.eps)
        return self.weight * wide.to(x.dtype)


class Of(nn.Module):
    def __init__(self, function, child=None):
        super().__init__()
        self.function, self.child, self.w = function, child, nn.Parameter(torch.randn(4))
        self.register_buffer("seen", torch.zeros(()))
        self.count, self.history = 0, []

    def forward(self, *inputs):
        return self.function(self, *inputs)


def outcome(module, inputs):
    torch.manual_seed(1)
    module.zero_grad()
    inputs = [x.detach().clone().requires_grad_(x.is_floating_point()) for x in inputs]
    found = module(*inputs)
    found = found if isinstance(found, tuple) else (found,)
    terms = [(y * torch.randn(y.shape)).sum() for y in found if y.requires_grad]
    if terms:
        sum(terms).backward()
    strides = [[s for s, n in zip(y.stride(), y.shape, strict=True) if n > 1] for y in found]
    return found, [x.grad for x in (*inputs, *module.parameters())], strides


def agrees(module, *inputs, **tolerance):
    """Gives the fused copy's verdict. A second would mean that its plan failed."""
    fused = of.fuse(copy.deepcopy(module))
    for _ in range(2):
        torch.testing.assert_close(outcome(fused, inputs), outcome(module, inputs), **tolerance)
    torch.testing.assert_close(fused.state_dict(), module.state_dict())
    (verdict,) = fused.forward.verdicts
    return verdict


class Straight(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x.round()

    @staticmethod
    def backward(ctx, grad):
        return grad * 3


@torch.no_grad()
def rounded_quietly(x):
    return Straight.apply(x)


def channels_first(m, x):
    gaps = x - x.mean(1, keepdim=True)
    return m.w[:, None, None] * gaps / (gaps.pow(2).mean(1, keepdim=True) + 1e-6).sqrt()


def grouped(m, x):
    groups = F.silu(x).view(*x.shape[:-1], 2, 3)
    return (groups * groups.square().mean(-1, keepdim=True).rsqrt()).flatten(-2) + 1


def in_place(m, x):
    y = alias = x * 2
    y += 1
    y.mul_(x).clamp_(min=-1)
    return F.relu(alias - 0.5, inplace=True)


def paused(m, x):
    with torch.no_grad():
        scale = x.abs().amax(-1, keepdim=True)
    return x / scale


def checked(m, x):
    assert isinstance(x, torch.Tensor) and x.device == m.w.device
    return torch.where(x > torch.tensor(0.5), x, 0.0) + x.new_zeros(6)


ONE_KERNEL = {
    "channels_first": channels_first,
    "permuted": lambda m, x: F.layer_norm(x.permute(0, 2, 3, 1), (4,), m.w).permute(0, 3, 1, 2),
    "permuted_inside": lambda m, x: (x * 2).transpose(1, 3).softmax(-1).transpose(1, 3) * x,
    "two_dimensions": lambda m, x: F.layer_norm(x, (3, 6)).tanh(),
    "apart": lambda m, x: x / x.std((0, 2), keepdim=True),
    "no_keepdim": lambda m, x: (x - x.amax(1).unsqueeze(1)).exp().sum(1).log(),
    "group_norm": lambda m, x: F.silu(F.group_norm(x, 2, m.w, m.w * 2)),
    "instance_norm": lambda m, x: F.instance_norm(x, weight=m.w),
    "batch_norm": lambda m, x: F.batch_norm(x, m.seen.expand(4), m.w.detach().abs(), m.w).relu(),
    "normalize": lambda m, x: x / x.norm(dim=1, keepdim=True).clamp_min(1e-6),
    "rms_norm": lambda m, x: F.rms_norm(x, (6,)),
    "grouped": grouped,
    "in_place": in_place,
    "paused": paused,
    "checked": checked,
    "made": lambda m, x: nn.Softmax(dim=1)(nn.LeakyReLU(0.3)(x)),
    "colours": lambda m, x: torch.stack([x[:, 0] * 0.3 + x[:, 1], 1 - x[:, 2] / 2], 1),
    "activations": lambda m, x: F.elu(x) + F.prelu(x, m.w) + F.logsigmoid(x) + F.gelu(x),
    "dropout": lambda m, x: F.dropout(x.tanh(), 0.3) + x,
    "no_gradient": lambda m, x: (x * 2 + 1, (x > m.w[0]).float()),
}


@pytest.mark.parametrize("name", ONE_KERNEL)
def test_a_formula_becomes_one_kernel(name):
    verdict = agrees(Of(ONE_KERNEL[name]), torch.randn(2, 4, 3, 6), atol=2e-5, rtol=2e-5)
    assert verdict.startswith("fused") and " in 1 kernel" in verdict


def test_a_module_that_a_forward_makes_fuses_after_dynamo_has_run():
    torch.compile(lambda x: x + 1, backend="eager")(torch.ones(1))
    assert "_dynamo" in nn.Module.__init__.__module__
    assert agrees(Of(ONE_KERNEL["made"]), torch.randn(2, 4, 3, 6)).startswith("fused")


@pytest.mark.parametrize(
    "function",
    [
        lambda m, x: x - x.mean(-1),
        lambda m, x: (x[:, :3] @ x[1:]).tanh() * 2,
        lambda m, x: (y := x.exp() + 1) * y.t() * 2,
        lambda m, x: (x * 2).softmax(0).softmax(1),
        lambda m, x: Straight.apply(x * 2 + m.w) * x + 1,
        lambda m, x: rounded_quietly(x) * x + 1,
        lambda m, x: ((x * 2 + 1).chunk(2, -1)[1].sin() * 2).mean(),
        lambda m, x: (x * 300 + 1).to(torch.int32) // 7 + 1,
    ],
)
def test_what_fits_no_single_loop_is_still_right(function):
    assert agrees(Of(function), torch.randn(4, 4)).startswith("fused")


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_a_compiled_norm_agrees_and_serves_any_batch(dtype):
    norm, x = Norm(64).to(dtype), torch.randn(3, 5, 64, dtype=dtype)
    tolerance = {"atol": 0.06, "rtol": 0.02} if dtype is torch.bfloat16 else {}
    assert " in 1 kernel" in agrees(norm, x, **tolerance)
    fused = of.fuse(copy.deepcopy(norm))
    for rows in (2, 7, 9):
        x = torch.randn(rows, 64, dtype=dtype)
        torch.testing.assert_close(fused(x), norm(x))
    assert [len(plans) for plans in fused.forward.kinds.values()] == [1]


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16, torch.float32])
def test_each_step_rounds_as_it_does_eagerly(dtype):
    module = Of(lambda m, x: ((x + 0.1) * x / 3 - x, x * 0.7 > 0.3, 1 - x))
    x = torch.randn(2000).to(dtype)
    fused = of.fuse(copy.deepcopy(module))
    assert all(map(torch.equal, fused(x), module(x)))
    assert " in 1 kernel" in fused.forward.verdicts[0]


@pytest.mark.parametrize(
    "function",
    [
        lambda x, y: x.clamp(min=0) + x.clamp_max(1) + x.clip(-1, 1) + x.clamp(1, 1),
        lambda x, y: x.clamp(min=y) + x.clamp(-y, y) + x.clamp_max(y.sum() * 0),
        lambda x, y: x.fmax(y) - x.fmin(y * 2),
        lambda x, y: (x * -1).angle() + y,
    ],
)
def test_ties_are_those_of_the_installed_torch(function):
    plain = Of(lambda m, x, y: function(x * 1, y * 1) * 2)
    fused = of.fuse(copy.deepcopy(plain))
    inputs = torch.cartesian_prod(*[torch.arange(-2.0, 3)] * 2).unbind(1)
    torch.testing.assert_close(outcome(fused, inputs), outcome(plain, inputs))
    assert fused.forward.verdicts[0].startswith("fused")


def test_a_clamp_to_numbers_is_fused_where_torch_gives_a_tie_no_gradient(monkeypatch):
    monkeypatch.setattr(eager, "favours_on_ties", lambda: False)
    fused = of.fuse(Of(lambda m, x: x.clamp(-1.5, 1.25) * 3))
    x = torch.tensor([-2, -1.5, 0, 1.25, 2], requires_grad=True)
    assert torch.autograd.grad(fused(x).sum(), x)[0].tolist() == [0, 0, 3, 0, 0]
    assert "2 steps in 1 kernel" in fused.forward.verdicts[0]


def test_each_result_has_a_backward_of_its_own():
    fused = of.fuse(Of(lambda m, x: ((y := x * 2 + 1), y.sin() * 2, x.exp() * m.w)))
    x = torch.randn(3, 4, requires_grad=True)
    first, second, third = fused(x)
    torch.testing.assert_close(torch.autograd.grad(second.sum(), first)[0], first.cos() * 2)
    first.sum().backward()
    assert fused.w.grad is None
    third.sum().backward()
    torch.testing.assert_close(x.grad, 2 + x.exp() * fused.w)
    assert "6 steps in 3 kernels" in fused.forward.verdicts[0]


@pytest.mark.parametrize("view", [torch.flatten, torch.detach])
def test_results_that_share_memory_still_do(view):
    fused = of.fuse(Of(lambda m, x: ((y := x * 2 + 1), (z := view(y)), z * 2)))
    base, seen, _ = fused(torch.ones(3, 4))
    base.zero_()
    assert not seen.any() and fused.forward.verdicts[0].startswith("fused")


def counts(m, x):
    m.count += 1
    return x * 2 + m.count


def remembers(m, x):
    m.history.append(1)
    return x * 2 + len(m.history)


def through_a_view(m, x):
    y = x * 2
    y[0].add_(1)
    return y + 1


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (counts, "writes to an attribute"),
        (remembers, "writes to an attribute"),
        (lambda m, x: x * 2 + m.seen.add_(1), "writes to an input, a parameter or a buffer"),
        (lambda m, x: x.detach().mul_(2) * m.w + 1, "writes to an input"),
        (through_a_view, "another view"),
        (lambda m, x: x * 2 + 1 if x.sum() > 0 else -x, "needs the values"),
        (lambda m, x: x * 2 + x.tolist()[0][0], "`tolist`"),
        (lambda m, x: (x @ x).relu() + 1, "`mm` is no elementwise or row formula"),
        (lambda m, x: x * 2 + torch.ones(4, requires_grad=True), "requires a gradient"),
        (lambda m, x: x * 2 + 0 * random.random(), "it calls `random`, which cannot be followed"),
    ],
)
def test_what_is_no_formula_is_left_alone_with_the_cause(function, cause):
    verdict = agrees(Of(function), torch.randn(4, 4))
    assert verdict.startswith("not fused") and cause in verdict


def test_what_eager_refuses_is_eagers_error():
    fused = of.fuse(Of(lambda m, x, y: (x + y) * 2))
    fused(torch.ones(2, 4), torch.ones(2, 4))
    for _ in range(2):
        with pytest.raises(RuntimeError, match="must match the size"):
            fused(torch.ones(2, 4), torch.ones(3, 4))
    with pytest.raises(TypeError, match=r"must be a torch\.nn\.Module"):
        of.fuse(torch.relu)


def test_a_branch_on_a_size_is_taken_anew():
    fused = of.fuse(Of(lambda m, x: x * 2 + (1 if len(x) > 2 else x.shape[0] * 10)))
    assert [fused(torch.ones(n, 2))[0, 0].item() for n in (3, 2, 4, 2)] == [3, 22, 3, 22]
    assert fused(torch.ones(0, 2)).shape == (0, 2)


def test_it_follows_attributes_modes_dtypes_and_hooks():
    plain = Of(lambda m, x: m.child(x) * (2 if m.training else 3), Norm())
    fused, x, calls = of.fuse(copy.deepcopy(plain)), torch.randn(3, 8), []
    for change in (
        lambda m: None,
        lambda m: setattr(m.child, "eps", 4.0),
        lambda m: m.eval(),
        lambda m: setattr(m.child, "weight", nn.Parameter(torch.arange(8.0))),
        lambda m: m.double(),
        lambda m: m.child.register_forward_hook(lambda _, x, y: calls.append(1) or y + 1),
    ):
        change(plain), change(fused)
        torch.testing.assert_close(fused(x), plain(x))
    assert len(calls) == 2 and "has hooks" in fused.forward.verdicts[-1]


SCALES, OPTIONS = {"scale": 1}, types.SimpleNamespace(scale=1)


class Options:
    scale = 1

    def read(self):
        return self.inner.scale


def scale_of(m):
    return m.options.scale


class Scaled(nn.Module):
    scales = (1,)

    def __init__(self, closed):
        super().__init__()
        self.options, self.deep = types.SimpleNamespace(scale=1), Options()
        self.deep.inner, self.w = types.SimpleNamespace(scale=1), nn.Parameter(torch.ones(2))
        self.closure, self.partial = lambda: closed[0], functools.partial(max, (), default=1)
        self.w.scale = 1

    def forward(self, x):
        outside = SCALES["scale"] * OPTIONS.scale * Options.scale * self.scales[0] * self.closure()
        return x * outside * scale_of(self) * self.deep.read() * self.partial() * self.w.scale


def test_it_follows_whatever_the_code_reads(monkeypatch):
    closed, x = [1], torch.ones(2)
    m = of.fuse(Scaled(closed))
    changes = (
        lambda: None,
        lambda: monkeypatch.setitem(SCALES, "scale", 2),
        lambda: monkeypatch.setattr(OPTIONS, "scale", 2),
        lambda: monkeypatch.setattr(Options, "scale", 2),
        lambda: monkeypatch.setattr(Scaled, "scales", (2,)),
        lambda: closed.insert(0, 2),
        lambda: setattr(m.options, "scale", 2),
        lambda: setattr(m.deep.inner, "scale", 2),
        lambda: m.partial.keywords.update(default=2),
        lambda: setattr(m.w, "scale", 2),
        lambda: monkeypatch.setattr(Scaled, "forward", lambda m, x: x * 1000 + 24),
    )
    for count, change in enumerate(changes):
        change()
        assert m(x).tolist() == [2**count] * 2
    assert all(verdict.startswith("fused") for verdict in m.forward.verdicts)


@pytest.mark.parametrize(
    ("make", "use"),
    [
        (itertools.count, next),
        (deque, lambda held: held.append(0) or len(held)),
        (lambda: np.random.default_rng(0), lambda held: held.random()),
        (lambda: random.Random(0).random, lambda held: held()),
        (list, lambda _: torch.rand(()) + 0 * torch.manual_seed(3).initial_seed()),
    ],
)
def test_state_that_cannot_be_read_is_not_frozen(make, use):
    found = []
    for change in (of.fuse, lambda m: m):
        m = change(Of(lambda m, x: x * 2 + use(m.held)))
        m.held = make()
        torch.manual_seed(0)
        found.append([m(torch.ones(2)) for _ in range(3)])
    torch.testing.assert_close(*found)


def test_a_first_call_leaves_other_threads_alone():
    from torch.utils._python_dispatch import is_in_torch_dispatch_mode

    inside, done, x = threading.Event(), threading.Event(), torch.ones(2)
    # Of a cached function, `fuse` looks only at the result. It refuses an event that it sees.
    pause = functools.cache(lambda: (inside.set(), done.wait(30)))
    first = of.fuse(Of(lambda m, x: pause() and x * 2 + 1))
    second, filters = of.fuse(Norm(2)), warnings.filters[:]
    thread = threading.Thread(target=first, args=(x,))
    torch.manual_seed(0), random.seed(0)
    thread.start()
    inside.wait(30)
    drawn = torch.rand(()).item(), random.random()
    assert warnings.filters == filters
    torch.testing.assert_close(second(x), Norm.forward(second, x))
    done.set(), thread.join()
    assert torch.rand(()).item() != drawn[0] and random.random() != drawn[1]
    assert first.forward.verdicts[0].startswith("fused") and not is_in_torch_dispatch_mode()
    second(x)
    assert second.forward.verdicts[0].startswith("fused")


@pytest.mark.skipif(not HAS_TORCHSCRIPT, reason="this torch has no TorchScript")
@pytest.mark.filterwarnings("ignore:.*torch.jit.script")
def test_torchscript_takes_the_original_forward():
    model, x = nn.Sequential(nn.Linear(8, 8), Norm()), torch.randn(2, 8)
    torch.testing.assert_close(torch.jit.script(of.fuse(copy.deepcopy(model)))(x), model(x))


def test_a_model_keeps_what_it_had_and_logs_once(capsys):
    model = nn.Sequential(Norm(), nn.Linear(8, 8), nn.ReLU(), nn.Linear(8, 8), nn.LayerNorm(8))
    x, keys, before = torch.randn(2, 8), list(model.state_dict()), list(model.parameters())
    expected = model(x)
    assert of.fuse(of.fuse(model), log=True) is model
    assert capsys.readouterr().err.count("(Linear): not fused: it is a layer") == 2
    for _ in range(2):
        torch.testing.assert_close(model(x), expected)
    assert capsys.readouterr().err.splitlines() == [
        "opforge: Sequential: not fused for float32 2-d on cpu: there is nothing to fuse between "
        "its children",
        "opforge: 0 (Norm): fused for float32 2-d on cpu: 6 steps in 1 kernel",
        "opforge: 2 (ReLU): not fused for float32 2-d on cpu: no two steps can share a kernel "
        "(`relu`)",
        "opforge: 4 (LayerNorm): fused for float32 2-d on cpu: 1 step in 1 kernel",
    ]
    assert type(model[0]) is Norm and list(model.state_dict()) == keys
    assert all(a is b for a, b in zip(model.parameters(), before, strict=True))
    assert list(inspect.signature(model[0].forward).parameters) == ["x"]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))])
def test_a_copy_is_fused_and_has_weights_of_its_own(duplicate):
    fused, x = of.fuse(Norm()), torch.randn(2, 8)
    expected = fused(x)
    other = duplicate(fused)
    nn.init.zeros_(other.weight)
    assert not other(x).any() and torch.equal(fused(x), expected)
    assert other.forward.verdicts[0].startswith("fused")


@pytest.mark.parametrize(
    "around",
    [
        lambda m, x: torch.autograd.grad(checkpoint(m, x, use_reentrant=False).sin().sum(), x),
        lambda m, x: torch.inference_mode()(m)(x),
        lambda m, x: torch.autocast("cpu")(m)(x.bfloat16()),
    ],
)
def test_the_first_call_may_come_in_any_mode(around):
    plain, x = Of(lambda m, x: m.child(x).float(), Norm()), torch.randn(2, 8, requires_grad=True)
    fused = of.fuse(copy.deepcopy(plain))
    torch.testing.assert_close(around(fused, x), around(plain, x))
    assert fused.forward.verdicts[0].startswith("fused")


class Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, y):
        return x @ y


@pytest.mark.parametrize("product", [torch.mm, Product.apply])
@pytest.mark.parametrize("inside", [False, True])
def test_a_step_keeps_the_autocast_that_the_forward_gave_it(product, inside):
    def angles(m, x):
        with torch.autocast("cpu", enabled=inside):
            return product(x, x.t()).float().cos() * 2

    plain, x = Of(angles), torch.randn(5, 1) * 30
    fused = of.fuse(copy.deepcopy(plain))
    with torch.autocast("cpu", enabled=not inside):
        torch.testing.assert_close(fused(x), plain(x))
    assert fused.forward.verdicts[0].startswith("fused")


def test_transforms_see_the_original_forward():
    plain, x = Norm(), torch.randn(2, 8)
    torch.testing.assert_close(torch.vmap(of.fuse(copy.deepcopy(plain)))(x), plain(x))


@pytest.mark.slow
def test_compiled_exported_and_sharded(tmp_path):
    from torch import distributed
    from torch.distributed.fsdp import fully_shard

    plain, x = nn.Sequential(nn.Linear(8, 8), Norm()), torch.randn(2, 8)

    def fused():
        return of.fuse(copy.deepcopy(plain))

    torch.testing.assert_close(torch.compile(fused(), backend="eager", fullgraph=True)(x), plain(x))
    torch.testing.assert_close(torch.export.export(fused()[1], (x,)).module()(x), plain[1](x))
    expected = outcome(plain, [x])
    store = distributed.FileStore(str(tmp_path / "store"), 1)
    distributed.init_process_group("gloo", store=store, rank=0, world_size=1)
    try:
        model = fused()
        wrapped = nn.parallel.DistributedDataParallel(model)
        torch.testing.assert_close(outcome(wrapped, [x]), expected)
        sharded = fused()
        fully_shard(sharded[1])
        found, grads, _ = outcome(fully_shard(sharded), [x])
        grads[1:] = [grad.full_tensor() for grad in grads[1:]]
        torch.testing.assert_close((found, grads), expected[:2])
        assert [m[1].forward.verdicts for m in (model, sharded)] == [[FUSED]] * 2
    finally:
        distributed.destroy_process_group()
