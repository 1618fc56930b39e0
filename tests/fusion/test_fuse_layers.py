"""`fuse` between layers: children are called as they are, once, whatever they do."""

import contextlib
import contextvars
import copy

import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch.nn.utils import parametrizations, prune
from torch.testing import assert_close
from torch.utils.checkpoint import checkpoint

import opforge as of
from opforge.backends.selection import use_backend
from opforge.bench.training.architectures import model_of


@pytest.fixture(autouse=True)
def _no_compiling(request):
    with contextlib.nullcontext() if "compiled" in request.node.name else use_backend("torch"):
        yield


class MLP(nn.Module):
    def __init__(self):
        super().__init__()
        self.gate, self.up, self.down = nn.Linear(4, 8), nn.Linear(4, 8), nn.Linear(8, 4)
        self.act, self.scale, self.drop = nn.SiLU(), 2.0, nn.Dropout(0.25)

    def forward(self, x):
        return self.down(self.drop(self.act(self.gate(x))) * self.up(x) * self.scale)


class Adapted(nn.Module):
    def __init__(self, base):
        super().__init__()
        self.base, self.a, self.b = base.requires_grad_(False), nn.Linear(4, 2), nn.Linear(2, 8)
        self.calls = 0

    def forward(self, x):
        self.calls += 1
        return self.base(x) + self.b(self.a(F.dropout(x, 0.5))) * self.calls


def twins(make=MLP, change=lambda m: None):
    found = []
    for finish in (of.fuse, lambda m: m):
        torch.manual_seed(0)
        found.append(make())
        change(found[-1])
        finish(found[-1])
    return found


def step(model, x, call=lambda model, x: model(x)):
    torch.manual_seed(1)
    model.zero_grad()
    x = x.clone().requires_grad_()
    y = call(model, x)
    y.float().square().sum().backward()
    return y, x.grad, [p.grad for p in model.parameters()], model.state_dict(), torch.rand(())


def agree(fused, plain, shape=(3, 4), **options):
    for _ in range(3):
        x = torch.randn(shape)
        assert_close(step(fused, x, **options), step(plain, x, **options))
    return fused.forward.verdicts[-1]


def test_a_compiled_gate_is_one_kernel_for_any_number_of_rows():
    fused, plain = (m.eval() for m in twins())
    for rows in (3, 5, 9):
        assert "3 steps in 1 kernel; `Linear` left to torch" in agree(fused, plain, (rows, 4))
    assert [len(known) for known in fused.forward.kinds.values()] == [1]


def overwrites(_, args, y):
    y.mul_(2)


def bumps(m):
    m.up.register_forward_hook(lambda *_: setattr(m, "scale", m.scale + 1))


CHANGES = {
    "a hook": lambda m: m.gate.register_forward_hook(lambda _, x, y: y + torch.rand(())),
    "a hook before": lambda m: m.down.register_forward_pre_hook(lambda _, x: x[0] * 3),
    "a hook that writes": lambda m: m.up.register_forward_hook(overwrites),
    "a hook on a step": lambda m: m.act.register_forward_hook(lambda _, x, y: y - 1),
    "a backward hook": lambda m: m.up.register_full_backward_hook(lambda _, g, y: (g[0] * 2,)),
    "an adapter": lambda m: setattr(m, "up", Adapted(m.up)),
    "pruning": lambda m: prune.l1_unstructured(m.gate, "weight", 0.5),
    "a parametrisation": lambda m: parametrizations.weight_norm(m.gate),
    "a frozen layer": lambda m: m.gate.requires_grad_(False),
}
UNFORESEEN = {
    "another shape": lambda m: m.up.register_forward_hook(lambda _, x, y: y[:1]),
    "another dtype": lambda m: m.up.register_forward_hook(lambda _, x, y: y.bfloat16()),
    "a number": lambda m: m.up.register_forward_hook(lambda _, x, y: 3.0),
    "no gradient": lambda m: m.up.register_forward_hook(lambda _, x, y: y.detach()),
    "a changed attribute": bumps,
    "a spectral norm": lambda m: parametrizations.spectral_norm(m.gate),
    "a forward of its own": lambda m: setattr(m.up, "forward", lambda x: x.repeat(1, 2)),
}


@pytest.mark.parametrize("later", [False, True])
@pytest.mark.parametrize("name", [*CHANGES, *UNFORESEEN])
def test_a_child_is_called_as_it_is(name, later):
    change = (CHANGES | UNFORESEEN)[name]
    fused, plain = twins() if later else twins(change=change)
    for model in (fused, plain) if later else ():
        step(model, torch.ones(3, 4))
        change(model)
    verdict = agree(fused, plain)
    assert name in UNFORESEEN or verdict.startswith("fused")


@pytest.mark.parametrize("result", [lambda y: y, lambda y: y[:1]])
def test_a_hook_runs_once_a_call_and_its_error_is_the_callers(result):
    model, seen = of.fuse(MLP()), []
    model.gate.register_forward_hook(lambda _, x, y: seen.append(y) or result(y))
    for _ in range(3):
        model(torch.randn(3, 4))
    assert len(seen) == 3
    model = of.fuse(MLP())
    model.up.register_forward_hook(lambda *_: seen.append(1) or {}["missing"])
    with pytest.raises(KeyError, match="missing"):
        model(torch.randn(3, 4))
    assert len(seen) == 4


@pytest.mark.parametrize("name", ["a hook", "another shape"])
@pytest.mark.parametrize(
    "call",
    [
        lambda m, x: checkpoint(m, x, use_reentrant=False),
        lambda m, x: checkpoint(m, x, use_reentrant=True),
        lambda m, x: torch.autocast("cpu")(m)(x),
    ],
)
def test_in_a_checkpoint_and_under_autocast(name, call):
    fused, plain = twins(change=(CHANGES | UNFORESEEN)[name])
    x, loose = torch.randn(3, 4), {"rtol": 0.03, "atol": 0.01}
    for _ in range(2):
        found, expected = step(fused, x, call), step(plain, x, call)
        assert_close(found, expected, **(loose if found[0].dtype is torch.bfloat16 else {}))


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv, self.norm = nn.Conv2d(4, 4, 1), nn.BatchNorm2d(4)

    def forward(self, x):
        out = self.norm(self.conv(x)) * 0.5
        return F.relu(out + x)


def test_running_statistics_move_once_a_call():
    fused, plain = twins(Block)
    assert agree(fused, plain, (2, 4, 3, 3)).startswith("fused")
    assert fused.norm.num_batches_tracked == 3


class Caching(MLP):
    def forward(self, x, cache):
        cache.append(self.up(x).tanh() * 2)
        return torch.cat(cache)


def test_a_write_to_a_cache_is_left_alone():
    found = [(model, []) for model in twins(Caching)]
    for x in torch.randn(3, 1, 4):
        assert_close(*(model(x, cache) for model, cache in found))
    assert found[0][0].forward.verdicts == ["not fused: it writes to an argument"]


SCOPE = contextvars.ContextVar("scope", default="outside")


class Scoped(MLP):
    def forward(self, x):
        token = SCOPE.set("inside")
        try:
            return super().forward(x)
        finally:
            SCOPE.reset(token)


def test_a_hook_sees_the_context_that_the_forward_set():
    (fused, plain), seen = twins(Scoped), []
    assert agree(fused, plain).startswith("fused")
    fused.up.register_forward_hook(lambda *_: seen.append(SCOPE.get()))
    agree(fused, plain)
    assert seen == ["inside"] * 3 and SCOPE.get() == "outside"


class Searching(MLP):
    def forward(self, x):
        while not self.up(x).std(0).sum():
            x = x * 2
        return x


def test_a_child_that_waits_for_a_value_is_not_rehearsed():
    fused, plain = twins(lambda: nn.Sequential(Searching(), nn.Tanh(), nn.Sigmoid()))
    assert "needs the values" in agree(fused, plain)


@pytest.mark.parametrize(
    ("name", "parts"),
    [("qwen3", ("MLP", "Attention")), ("roberta", ("SelfOutput", "Embeddings"))],
)
def test_a_language_model_trains_as_it_does_eagerly(name, parts):
    plain, tokens = model_of(name, width=32, layers=1), torch.randint(3, 300, (2, 12))
    fused = of.fuse(copy.deepcopy(plain))
    for _ in range(2):
        found, expected = (
            step(model, torch.ones(()), lambda m, x: m(input_ids=tokens, labels=tokens).loss * x)
            for model in (fused, plain)
        )
        assert_close(found, expected, rtol=1e-4, atol=1e-4)
    for module in fused.modules():
        if type(module).__name__.endswith(parts):
            assert module.forward.verdicts[-1].startswith("fused"), module


def kernels_run(call):
    with torch.no_grad(), torch.profiler.profile() as profile:
        call()
    return {e.name.split("_")[1] for e in profile.events() if e.name.startswith("opforge::fused_")}


def test_without_gradients_a_small_call_runs_only_the_kernels_that_pay():
    model = of.fuse(model_of("qwen3", width=32, layers=1).eval())
    few, many = (torch.randint(3, 300, (rows, 8)) for rows in (1, 64))
    for _ in range(2):
        assert kernels_run(lambda: model(few, use_cache=True)) == {"Qwen3RMSNorm"}
        assert "Qwen3MLP" in kernels_run(lambda: model(many, use_cache=True))


def generated(model, length):
    torch.manual_seed(length)
    prompt = torch.randint(3, 300, (1, length))
    options = {"min_new_tokens": 4, "max_new_tokens": 4, "do_sample": False, "use_cache": True}
    options |= {"output_logits": True, "return_dict_in_generate": True}
    found = model.generate(prompt, attention_mask=torch.ones_like(prompt), **options)
    return found.sequences, found.logits


def test_generation_gives_eagers_tokens_and_needs_two_graphs():
    torch.compiler.reset()
    plain = model_of("qwen3", width=32, layers=1).eval()
    fused, compiled = of.fuse(copy.deepcopy(plain)), copy.deepcopy(plain)
    compiled.compile(backend="opforge", dynamic=True)
    counts = torch._dynamo.utils.counters["stats"]
    before = counts["unique_graphs"]
    for length in (5, 9, 20):
        for model in (fused, compiled):
            assert_close(generated(model, length), generated(plain, length))
    assert counts["unique_graphs"] - before == 2
