"""`torch.compile(backend="opforge")` and Inductor, against eager torch."""

import copy
import math
import re

import pytest
import torch
import torch.nn.functional as F
from compiled import checker, counts, with_gradients
from torch._inductor.utils import run_and_get_code
from torch.testing import assert_close

import opforge as of
from opforge.backends.errors import UnavailableError
from opforge.integration import inductor
from opforge.runtime import library
from opforge.runtime.resolve import resolve


@pytest.fixture(autouse=True)
def _fresh_dynamo():
    torch._dynamo.reset()


@pytest.fixture
def check(capsys):
    return checker(capsys)


def test_casts_broadcasts_and_a_trailing_sum_are_one_kernel(check, capsys):
    def function(x, bias, mask):
        return (torch.where(mask, torch.tanh(x + 2 * bias), x).double() * bias.expand_as(x)).sum(1)

    inputs = torch.randn(5, 7), torch.randn(7), torch.rand(5, 1) < 0.5
    check(function, *inputs)
    compiled = torch.compile(function, backend="opforge", options={"log": True})
    for _ in range(100):  # enough calls for the native launcher to take over
        assert_close(compiled(*inputs), function(*inputs))
    log = capsys.readouterr().err
    assert counts(log) == [(1, 1)]
    assert re.search(r"fused .*aten.tanh.*aten._to_copy.*aten.sum", log)


def test_equal_groups_share_a_kernel_and_the_log_says_what_is_left(check):
    def function(x, weight):
        for _ in range(3):
            x = torch.sigmoid(x @ weight) * 2 + 1
        return x

    log = check(function, torch.randn(4, 4), torch.randn(4, 4))
    assert counts(log)[0] == (3, 1)
    assert re.search(r"not fused +3 x aten.mm: opforge has no faster kernel", log)


ACTIVATIONS = [
    torch.sigmoid,
    torch.tanh,
    F.silu,
    F.gelu,
    lambda x: F.gelu(x, approximate="tanh"),
    F.relu,
    F.mish,
    F.relu6,
    F.leaky_relu,
    lambda x: F.softplus(x, 2, 3),
    lambda x: F.elu(x, 0.5),
    F.selu,
    lambda x: F.elu_(x * 1),
]


def test_torchs_fused_backward_ops_are_fused_too(check):
    x = torch.randn(len(ACTIVATIONS), 200, dtype=torch.float64) * 4
    x[:, :2] = torch.tensor([0.0, 3.0])
    log = check(lambda x: tuple(f(2 * t) for f, t in zip(ACTIVATIONS, x, strict=True)), x)
    assert not re.search(r"not fused .*(?<!select)_backward", log)


def test_every_operator_means_what_it_does_in_torch(check):
    def function(x, y, n):
        return (
            torch.add(x, y, alpha=3) + torch.rsub(x, y, alpha=2) + (1 - x),
            torch.div(x, y, rounding_mode="floor") + x % y + x.round(decimals=1),
            x.clamp(-0.5, 0.5) + x.clamp(max=y) + x.masked_fill(y > 0, 2) + x.maximum(y),
            x.pow(3)
            + 2**x
            + x.abs().pow(y)
            + torch.lerp(x, y, 0.25)
            + torch.addcmul(x, x, y, value=2),
            (n // 3 + (n & 5)) * x,
            n / 2 + n,
            (n > 2) | (x < 0),
            torch.copysign(n, -n) * 2,
            x.max(1).values * 2 + x.max() + x.mean() + n.sum(),
        )

    x, y = torch.randn(2, 4, 6, dtype=torch.float64)
    check(function, x, y, torch.randint(-9, 9, (4, 6)))


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_half_types_keep_each_ops_rounding(check, dtype):
    x, y = torch.randn(2, 300).to(dtype)
    check(lambda x, y: ((x * y + x).float() * 3).to(dtype) - y, x, y, rtol=0, atol=0)


def test_results_lie_in_memory_as_the_views_after_them_expect(check):
    def function(x, y):
        moved = x.permute(0, 2, 3, 1) * 2 + 1
        return (moved.contiguous() * 3).view(-1), moved, (y + x).relu()

    x, y = torch.randn(2, 2, 3, 4, 5)
    check(function, x, y.contiguous(memory_format=torch.channels_last))


@pytest.mark.parametrize("dim", [0, -1])
def test_the_pieces_of_a_cat_are_written_in_place(check, dim):
    def function(x, y):
        product = x * y
        a, b = x.chunk(2, dim)
        uneven = torch.cat([x * 2, y[:1] + 1])
        return torch.cat([-y, product, x, product], dim), product, uneven, a * b + 1

    log = check(function, torch.randn(6, 38), torch.randn(6, 38), dynamic=dim == 0)
    assert re.search(r"fused .*aten.mul.Tensor, aten.neg, aten.cat", log)
    assert re.search(r"fused .*aten.mul.Tensor, aten.add.Tensor", log)


def test_dynamic_shapes_and_floats():
    def function(x, weight, k):
        y = x * torch.rsqrt((x * x).mean(-1, keepdim=True) + 1e-6) * weight
        return of.softcap(y * k / x.shape[0], k).sum(0) + of.scale(weight, x.shape[1])

    compiled = torch.compile(function, backend="opforge", fullgraph=True, dynamic=True)
    for i, (rows, columns, k) in enumerate([(4, 6, 0.5), (9, 33, 1.5), (2, 300, 2.5)]):
        inputs = (torch.randn(rows, columns).double(), torch.randn(columns).double(), k)
        with torch.compiler.set_stance("fail_on_recompile" if i else "default"):
            assert_close(with_gradients(compiled, *inputs), with_gradients(function, *inputs))


def test_ops_called_by_hand_join_their_neighbours(check):
    both = of.define(of.ElementwiseSpec("both", lambda x, k: (x + k, x * k)))
    rounded = of.define(
        of.ElementwiseSpec("rounded", lambda x: of.round(x), gradient=lambda grad, x: grad)
    )

    def function(x, bias):
        a, b = both(rounded(x * 4), 0.5)
        return of.flip(of.bias_gelu(a, bias) * b, (0,))

    log = check(function, torch.randn(3, 5), torch.randn(5))
    assert re.search(r"fused .*aten.mul.*opforge.rounded.*opforge.both.*opforge.bias_gelu", log)


def test_random_numbers_come_in_eagers_order(check):
    def function(x):
        a = x * 2
        first = F.dropout(a, 0.5)
        second = torch.rand(x.shape)
        return a + torch.rand(x.shape) * second, first

    check(function, torch.randn(40))


def test_writes_to_inputs_and_buffers():
    eager = torch.nn.Sequential(torch.nn.Linear(4, 4), torch.nn.BatchNorm1d(4), torch.nn.GELU())
    twin = copy.deepcopy(eager)

    def step(model, x):
        before = x * 2 + 1
        x.mul_(3).add_(1)
        return model(before * x.clone())

    x = torch.randn(8, 4)
    inputs = x.clone(), x.clone()
    compiled = torch.compile(step, backend="opforge", fullgraph=True)
    assert_close(compiled(twin, inputs[0]), step(eager, inputs[1]))
    assert_close(*inputs)
    assert_close(twin.state_dict(), eager.state_dict())


def test_a_sum_overwrites_only_a_term_that_is_spare(check):
    def function(x, weight):
        kept = x @ weight
        return (x + x @ weight) @ weight, kept + x, kept, x[0] @ weight + x, x @ weight + x.double()

    check(function, torch.randn(2, 3, 4), torch.randn(4, 4))


def test_the_caller_may_write_to_results():
    def function(x):
        return (x * x).sum(1), (x * x).mean(), x @ x.mT + 1, x @ x + x

    def written(f):
        return lambda x: tuple(y.mul_(2) for y in f(x))

    x = torch.randn(3, 3)
    compiled = torch.compile(function, backend="opforge", fullgraph=True)
    assert_close(with_gradients(written(compiled), x), with_gradients(written(function), x))


def test_what_cannot_be_fused_still_runs(check):
    def function(x):
        picked = x[x > 0] * 2 + 1
        branch = torch.cond(x.sum() > 0, lambda t: t.sin(), lambda t: t.cos(), (x,))
        return picked.sum(), branch, torch.fft.rfft(x).abs() * 2, x[:0] * 2 + 1

    assert "its shape depends on data" in check(function, torch.randn(16))


def test_autocast_and_checkpointing(check):
    def function(x, weight):
        with torch.autocast("cpu", torch.bfloat16):
            return torch.utils.checkpoint.checkpoint(
                lambda t: (t @ weight).relu() * 2 + t, x, use_reentrant=False
            )

    check(function, *torch.randn(2, 6, 6))


def test_with_no_compiler_the_graph_stays_torchs(check, monkeypatch):
    def unavailable(units):
        raise UnavailableError("no compiler for this test")

    monkeypatch.setattr("opforge.backends.cpu.build.addresses", unavailable)
    with pytest.warns(RuntimeWarning, match="no compiler for this test"):
        assert counts(check(lambda x: x.exp() * x, torch.randn(3))) == [(0, 0), (0, 0)]


def test_an_unknown_option_is_named():
    compiled = torch.compile(lambda x: x + 1, backend="opforge", options={"lgo": True})
    with pytest.raises(Exception, match="no option 'lgo'"):
        compiled(torch.ones(1))


EDGES = [0.0, -0.0, 1e-20, -1e-6, 0.3, -2.5, 9.0, -9.0, 80.0, -80.0, math.inf, -math.inf, math.nan]


@pytest.mark.parametrize("key", inductor._FUNCTIONS, ids=str)
def test_each_function_that_inductor_gets_has_the_kernels_values(key):
    op = of.spec.registry.BUILTINS[key[0]]
    x = torch.tensor(EDGES)
    inputs = (x[:, None], x) if key[0] in ("maximum", "minimum") else (x,)
    call = resolve(op, (*inputs, *key[1:]), {})
    assert inductor.survives(call.routine.graph)
    found, expected = inductor.decomposed(call.routine, *inputs, []), call.run()
    # In gelu's tail, the rounding of an exponent near 70 counts 70 times over.
    assert_close(found, expected, rtol=2e-5 if "gelu" in key[0] else 1e-6, atol=0, equal_nan=True)
    if len(inputs) == 2:
        assert torch.equal(found.nan_to_num().signbit(), expected.nan_to_num().signbit())


def test_inductor_fuses_what_survives_and_calls_the_rest():
    def function(x, bias, n):
        y = of.softcap(of.swiglu(x.T, bias), 2.0)
        return y.T.view(-1), of.mean(y, 0), of.cast(x * 1e10, torch.int8), of.floor_divide(n, n - 5)

    inputs = (torch.randn(6, 20), torch.randn(6), torch.arange(4))
    compiled = torch.compile(function, fullgraph=True)
    found, sources = run_and_get_code(with_gradients, compiled, *inputs)
    assert_close(found, with_gradients(function, *inputs))
    called = set(re.findall(r"= torch\.ops\.opforge\.(\w+)\.default\(", "".join(sources)))
    names = {library.ROUTINES[getattr(torch.ops.opforge, name).default].name for name in called}
    assert names == {"cast", "floor_divide"}
