"""What the back end makes of norms, softmax, losses and rotary embeddings."""

import contextlib
import copy
import math
import re

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from compiled import checker, counts, left_to_torch, with_gradients
from torch.testing import assert_close

import opforge as of
from opforge.backends.cpu import pool
from opforge.backends.selection import use_backend
from opforge.bench.measuring.memory import saved_bytes
from opforge.runtime.routines.routine import Routine
from opforge.spec.graph import walk
from opforge.verify.rows import fuzz


@pytest.fixture
def check(capsys):
    torch._dynamo.reset()
    torch.manual_seed(0)
    return checker(capsys)


def rms_norm(x, weight):
    return x * torch.rsqrt(x.pow(2).mean(-1, keepdim=True) + 1e-6) * weight


@pytest.mark.parametrize("dynamic", [False, True])
def test_a_norm_and_its_residual_are_one_kernel_each_way(check, dynamic):
    def written_out(x, residual, weight):
        return rms_norm(x + residual, weight)

    def torchs(x, residual, weight):
        return F.layer_norm(x + residual, weight.shape, weight, weight).relu()

    inputs = *torch.randn(2, 3, 5, 40), torch.randn(40)
    for function in (written_out, torchs):
        log = check(function, *inputs, dynamic=dynamic, rtol=1e-5, atol=1e-5)
        assert counts(log) == [(1, 1), (1, 1)]


@pytest.mark.parametrize("size", [1e20, 1e36])
def test_a_layer_norm_of_huge_values_is_right_here_as_under_fuse(size):
    norm, x = torch.nn.LayerNorm(40), torch.randn(3, 40) * size
    results, (grad,) = with_gradients(lambda x: F.layer_norm(x, (40,)).float(), x.double())
    for run in (torch.compile(norm, backend="opforge"), of.fuse(copy.deepcopy(norm))):
        found, (own,) = with_gradients(run, x)
        assert_close((found, own * size), (results, (grad * size).float()), rtol=1e-4, atol=1e-5)


def test_a_norms_first_element_costs_no_pass_over_the_row(check, monkeypatch):
    routines, run = [], Routine.run
    monkeypatch.setattr(Routine, "run", lambda *args: routines.append(args[0]) or run(*args))
    with use_backend("torch"):
        check(lambda x, y: F.layer_norm(x + y, (9,)), *torch.randn(2, 3, 9))
    assert not any(node.op == "index" for node in walk(routines[0].rows.graph.outputs))


@pytest.mark.parametrize("dynamic", [False, True])
def test_it_takes_every_row_operator_that_fuse_takes(check, dynamic):
    def function(x):
        y = x * 2
        spread = y.var(-1, keepdim=True) + y.std(-1, correction=0, keepdim=True)
        return y.cumsum(-1) / spread, y.norm(dim=-1), y.logsumexp(-1), y.argmax(-1)

    with use_backend("torch"):
        log = check(function, torch.randn(3, 20), dynamic=dynamic, rtol=1e-5, atol=1e-5)
    assert counts(log)[0] == (1, 1) and not left_to_torch(log.split("opforge: ")[1])


@of.rowwise
def decayed(x, weight, gain, power=2.0):
    y = (x * weight).cumsum(-1) / x.shape[-1] - x[..., 1:2].detach()
    return y * gain, (y.abs() ** power).sum(-1)


@of.elementwise
def noisy(x):
    return x * torch.rand_like(x)


@of.reduction
def energy(x, scale):
    return (x * scale).square()


@of.op
def standardised(x, weight, power=2.0):
    y = F.layer_norm(x, x.shape[-1:], weight).cumsum(-1) * torch.arange(x.shape[-1]) / 99
    return y.softmax(-1), (x.abs() ** power).mean(-1)


@of.op
def centred(x):
    return x - x.mean(0)


OWN_OPS = {
    "axes": lambda x, w: standardised(x, w),
    "rows": lambda x, w: decayed(x, w, w.detach()[0], 3.0),
    "norm": lambda x, w: (of.layer_norm(x, w.shape, w, w),),
    "sum": lambda x, w: (energy(x, w.detach(), dim=0),),
    "bias": lambda x, w: (of.bias_gelu(x, w),),
    "draw": lambda x, w: (noisy(x),),
}


@pytest.mark.parametrize("name", OWN_OPS)
def test_an_op_of_ones_own_joins_its_neighbours_each_way(check, name):
    def function(x, w):
        first, *rest = OWN_OPS[name](x.sin(), w)
        return (first if name == "sum" else first.tanh()), *rest

    inputs = torch.randn(2, 3, 20), torch.randn(20)
    with contextlib.nullcontext() if name == "rows" else use_backend("torch"):
        log = check(
            function, *inputs, dynamic=name in ("rows", "sum", "axes"), rtol=1e-4, atol=1e-4
        )
    assert counts(log) == [(1, 1), (1, 1)] and not re.search(r"not fused.* opforge\.", log)


@pytest.mark.parametrize(
    "seed", [*range(16, 20), *(pytest.param(k, marks=pytest.mark.slow) for k in range(20, 150))]
)
@pytest.mark.parametrize("kind", [of.rowwise, of.op], ids=["rows", "axes"])
def test_a_random_row_op_keeps_its_meaning_among_neighbours(kind, seed):
    rng = np.random.default_rng(seed)
    values = fuzz._values(rng, [torch.float64])
    tried = [fuzz._steps(rng, values) for _ in range(4)]  # one with slices would join nothing
    steps = min(tried, key=lambda steps: len(re.findall(r"cat|stack|chunk|\., [^N]", str(steps))))
    op = kind(fuzz.formula_of(steps, f"v{len(steps) - 1}, v0"))

    def function(x, y, w, *rest):
        found = op(x * 1.5, y + 1, w, *rest)
        return *(result.tanh() for result in found), x.sin()

    torch._dynamo.reset()
    compiled = torch.compile(function, backend="opforge", fullgraph=True, dynamic=seed % 3 == 0)
    with use_backend("torch"):
        found, expected = (with_gradients(f, *values.values()) for f in (compiled, function))
    float32 = {"rtol": 1e-5, "atol": 1e-6}  # a step may cast to it
    assert_close(found, expected, equal_nan=True, msg=lambda text: f"{text}\n{steps}", **float32)


@of.rowwise
def paired(x):
    return x[..., ::2] * x[..., 1::2]


@of.rowwise
def picked(x, index):
    return x.gather(-1, index)


def test_an_op_that_joins_nothing_says_why(check):
    def function(x, index):
        return (
            centred(x.exp()),
            paired(x.sin()),
            of.flip(x, (0,)),
            of.layer_norm(x.T, (3,)),
            picked(x.cos(), index),
        )

    with use_backend("torch"):
        log = check(function, torch.randn(3, 8), torch.tensor([[0], [7], [2]]))
    for cause in (
        "does more",
        "slices or joins",
        "moves elements",
        "checks its inputs",
        "has no neighbour",
    ):
        assert re.search(rf"opforge\.\w+: it is a kernel of its own, (since it|and) {cause}", log)


def test_rows_that_are_masked_or_hold_nan(check):
    def function(x):
        return x.softmax(-1), x.log_softmax(-1), x.amax(-1), x.amin(-1, True), x.softmax(0)

    x = torch.randn(4, 35)
    x[0], x[1, :9], x[2, 7] = -math.inf, -math.inf, math.nan
    log = check(function, x, equal_nan=True)
    assert "aten._softmax: it does not run along the last dimension" in log


@pytest.mark.parametrize("reduction", ["mean", "sum", "none"])
def test_cross_entropy_stores_no_log_probabilities(check, reduction):
    def function(x, target):
        return F.cross_entropy(x.float().view(-1, x.shape[-1]), target, reduction=reduction)

    dtype = torch.bfloat16 if reduction == "sum" else torch.float32
    x, target = torch.randn(2, 3, 50).to(dtype), torch.tensor([0, 49, -100, 7, 7, -100])
    log = check(function, x, target, dynamic=reduction == "none")
    assert "log_softmax" not in log and "nll_loss_backward" not in log
    assert not left_to_torch(log) & {"exp", "amax"}


def test_a_loss_whose_log_probabilities_are_read_again(check):
    def function(x, target):
        return F.cross_entropy(x, target, label_smoothing=0.1), F.cross_entropy(
            x, target, x[0].detach().abs()
        )

    check(function, torch.randn(3, 50), torch.tensor([1, -100, 4]))


@pytest.mark.parametrize("cut", [lambda t: t.chunk(2, -1), lambda t: (t[..., :4], t[..., 4:])])
def test_a_rotary_embedding_is_one_kernel_each_way(check, cut):
    def function(x, angles):
        t = x.view(2, 5, 3, 8).transpose(1, 2)
        first, second = cut(t)
        return t * angles[0].detach() + torch.cat([-second, first], -1) * angles[1].detach()

    log = check(function, torch.randn(2, 5, 24), torch.randn(2, 5, 8))
    assert counts(log) == [(1, 1), (1, 1)]
    assert not left_to_torch(log) & {"cat", "slice_backward", "mul", "add", "neg"}


@pytest.mark.parametrize("tied", [True, False])
def test_large_gradients_and_a_table_that_is_also_the_output_layer(check, monkeypatch, tied):
    def function(table, other, tokens):
        return F.linear(F.embedding(tokens, table, padding_idx=2).sin(), table if tied else other)

    monkeypatch.setattr(pool, "serves", lambda size: True)
    log = check(function, *torch.randn(2, 9, 6), torch.tensor([[1, 2, 1], [8, 0, 2]]))
    assert "embedding_dense_backward" not in log


def test_kernels_overwrite_only_buffers_that_nothing_reads_later(check, monkeypatch):
    def function(x, weight):
        kept, turned = x @ weight, x @ weight.T
        gated = (F.silu(x @ (weight * 2 + 1)) * kept) @ weight
        return (turned.sin() * turned.T) @ kept, gated, kept[1:]

    monkeypatch.setattr("opforge.fusion.compiling.lifetimes._WORTH_REUSING", 0)
    targets, run = [], Routine.run
    monkeypatch.setattr(Routine, "run", lambda *args: targets.extend(args[3:]) or run(*args))
    inputs = torch.randn(2, 40, 40, dtype=torch.float64)
    check(function, *inputs)
    assert any(targets)
    torch._dynamo.reset()
    x = inputs[0].requires_grad_()
    loss = torch.compile(function, backend="opforge")(x, inputs[1])[1].sum()
    assert_close(*(torch.autograd.grad(loss, x, retain_graph=True) for _ in range(2)))


@pytest.mark.parametrize("dynamic", [False, True])
def test_only_the_last_backward_pass_overwrites_what_was_saved(check, monkeypatch, dynamic):
    def function(x, weight):
        return ((F.silu(x @ weight) * (x @ weight.T)) @ weight).sum()

    monkeypatch.setattr("opforge.fusion.compiling.lifetimes._WORTH_REUSING", 0)
    monkeypatch.setattr("opforge.fusion.compiling.saving._WORTH_DROPPING", 0)
    inputs = [torch.randn(n, 8, dtype=torch.float64, requires_grad=True) for n in (9, 8)]
    expected = torch.autograd.grad(function(*inputs), inputs)
    compiled = torch.compile(function, backend="opforge", dynamic=dynamic)
    compiled(*inputs).backward()
    loss = compiled(*inputs)
    saved = [x.data for x in loss.grad_fn.saved_tensors]
    before = [x.clone() for x in saved]
    for retain in (True, True, False):
        assert_close(torch.autograd.grad(loss, inputs, retain_graph=retain), expected)
        assert all(map(torch.equal, saved, before)) is retain


def test_an_activation_is_written_again_and_not_saved(check):
    def function(x, weight):
        return F.gelu(x @ weight) @ weight.T

    inputs = torch.randn(256, 4).double(), torch.randn(4, 256).double()
    assert counts(check(function, *inputs)) == [(1, 1), (1, 1)]
    x, weight = (t.requires_grad_() for t in inputs)
    compiled = torch.compile(function, backend="opforge")
    assert 1 < saved_bytes(lambda: compiled(x, weight)) / (256 * 256 * 8) < 1.5


def test_a_batch_norm_for_inference_joins_its_neighbours(capsys):
    model = torch.nn.Sequential(torch.nn.BatchNorm2d(3), torch.nn.ReLU())
    x = torch.randn(2, 3, 4, 5).contiguous(memory_format=torch.channels_last)
    model(x * 3 + 1)
    with torch.no_grad():
        found = torch.compile(model.eval(), backend="opforge", options={"log": True})(x)
        assert_close(found, model(x), check_stride=True)
    assert not left_to_torch(capsys.readouterr().err)


def test_the_same_kernels_run_on_triton(check):
    def function(x, weight, target):
        return F.cross_entropy(F.layer_norm(rms_norm(x, weight), (12,), weight), target)

    inputs = torch.randn(3, 12), torch.randn(12), torch.tensor([3, -100, 0])
    with use_backend("triton"):
        found = with_gradients(torch.compile(function, backend="opforge"), *inputs)
    assert_close(found, with_gradients(function, *inputs))


@pytest.mark.parametrize("dynamic", [False, True])
def test_a_slice_of_everything_costs_no_copy_in_backward(check, dynamic):
    log = check(lambda x: x.sin()[:, 0:].cos(), torch.randn(3, 5), dynamic=dynamic)
    assert counts(log) == [(1, 1), (1, 1)] and not left_to_torch(log)
