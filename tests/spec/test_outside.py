"""A constant that a formula read from outside cannot change unnoticed."""

import pickle
import sys
import textwrap
import types

import pytest
import torch

import opforge as of
from opforge.backends.selection import use_backend
from opforge.runtime.dispatch import launching_at_once

X = torch.ones(2, 3)
SETUP = """
import functools, os, types, numpy as np, torch, opforge as of
K = 2
cfg = types.SimpleNamespace(scale=2, step=0, inner=types.SimpleNamespace(k=2))
table, terms = {"scale": 2, "step": 0}, [1, 1]
array, tensor = np.array([2.0, 5.0]), torch.tensor(2.0)
def helper(x): return x * K
def scaled(x, config): return x * config.scale
def closure():
    k = 2
    def change(): nonlocal k; k = 3
    return (lambda x: x * k), change
closed, change = closure()
class Layer(torch.nn.Module):
    gain, step = 2, 0
    @property
    def twice(self): return self.gain
    def act(self, x): return x * self.twice
    def forward(self, x): return self.act(x) + 0 * self.step
class Child(Layer):
    def act(self, x): return super().act(x)
class Scale(torch.autograd.Function):
    forward = staticmethod(lambda ctx, x: x * K)
    backward = staticmethod(lambda ctx, g: g * K)
layer, child, leaky = Layer(), Child(), torch.nn.Sequential(torch.nn.LeakyReLU(2.0))
inner = of.elementwise(helper)
def imports(x):
    from settings import K
    return x * K
"""
READS = [
    ("lambda x: x * K", "K = 3", "K"),
    ("lambda x: x * K", "K = 2.0", "K"),
    ("closed", "change()", "k"),
    ("lambda x: helper(x)", "K = 3", "K"),
    ("lambda x: inner(x)", "K = 3", "K"),
    ("lambda x: Scale.apply(x)", "K = 3", "K"),
    ("imports", "K = 3", "settings.K"),
    ("lambda x: x * cfg.inner.k", "cfg.inner = types.SimpleNamespace(k=3)", "cfg.inner.k"),
    ("lambda x: scaled(x, cfg)", "cfg.scale = 3", "cfg.scale"),
    ("lambda x: x * getattr(cfg, 'scale')", "cfg.scale = 3", "cfg.scale"),
    ("lambda x: x * table['scale']", "table['scale'] = 3", "table['scale']"),
    ("lambda x: x * table.get('other', 2)", "table['other'] = 3", "table['other']"),
    ("lambda x: sum(x * c for c in terms)", "terms.append(1)", "terms"),
    ("lambda x: x * array[0]", "array[0] = 3", "array[0]"),
    ("lambda x: x * tensor.item()", "tensor.add_(1)", "tensor"),
    ("lambda x: x * int(os.environ.get('K', 2))", "os.environ['K'] = '3'", "os.environ['K']"),
    ("layer.act", "layer.gain = 3", "self.twice"),
    ("child.act", "Layer.gain = 3", "self.twice"),
    ("lambda x: layer(x)", "layer.gain = 3", "layer.twice"),
    ("lambda x: -leaky(-x)", "leaky[0].negative_slope = 3.0", "negative_slope"),
]


@pytest.fixture
def run(monkeypatch):
    """Runs code in a module of the user's, and gives its variable `op`."""
    module = types.ModuleType("settings")
    monkeypatch.setitem(sys.modules, "settings", module)
    monkeypatch.setenv("K", "2")

    def run(code):
        exec(textwrap.dedent(code), vars(module))
        return vars(module).get("op")

    run(SETUP)
    return run


@pytest.mark.parametrize(("formula", "change", "name"), READS, ids=[row[0] for row in READS])
def test_a_change_is_an_error_and_others_are_not(run, formula, change, name):
    op = run(f"op = of.elementwise({formula}, name='mine')")
    with use_backend("torch"):
        run("cfg.step += 1; table['step'] += 1; child.step += 1; K = int(2.0)")
        assert torch.equal(op(X), 2 * X)
        run(change)
        for x in (X, X.double()):
            with pytest.raises(RuntimeError, match=r"pass it as an argument.*k=k") as raised:
                op(x)
            assert f"{name}`" in str(raised.value)


@pytest.mark.parametrize("kind", ["elementwise", "rowwise", "reduction", "op"])
def test_a_warm_call_raises_before_it_writes(run, kind):
    op = run(f"op = of.{kind}(lambda x: x * K, name='mine')")
    with launching_at_once():
        out = op(X)
        for _ in range(3):
            op(X), op(X, out=out)
    assert op.entry != op.dispatch
    run("K = 3")
    for call in (lambda: op(X), lambda: op(X, out=out.zero_())):
        with pytest.raises(RuntimeError, match=r"mine: its formula read `K` as 2 .* now 3"):
            call()
    assert not out.any()
    run("K = 2")
    assert op(X).sum() == 12


def test_lists_optimisers_and_compiled_calls_raise_too(run):
    op = run("op = of.elementwise(lambda p, g: p - K * g, updates=('p',))")
    p = torch.zeros(3, requires_grad=True)
    p.grad, x = torch.ones(3), torch.zeros(3)
    compiled = torch.compile(op, backend="aot_eager", fullgraph=True)
    calls = [of.optim.define(op, state=())([p]).step, lambda: op.foreach([x], [p.grad])]
    calls.append(lambda: compiled(x, p.grad))
    for call in calls * 2:
        call()
    run("K = 3")
    for call in calls:
        with pytest.raises(RuntimeError, match="read `K` as 2"):
            call()
    assert (p.tolist(), x.tolist()) == ([-4] * 3, [-8] * 3)


def test_another_helper_never_serves_another_dtype(run):
    op = run("op = of.elementwise(lambda x: helper(x))")
    run("helper = torch.neg")
    with pytest.raises(RuntimeError, match="read `helper` as <function"):
        op(X.int())


def test_a_gradient_counts(run):
    op = run("op = of.elementwise(lambda x: x + 0, gradient=lambda grad, x: grad * K)")
    run("K = 3")
    with pytest.raises(RuntimeError, match="`K`"):
        op(X.clone().requires_grad_())


def test_both_ways_out_work_and_watch_nothing(run):
    passed = run("op = of.elementwise(lambda x, k: x * k * torch.pi / np.pi)")
    bound = run("op = of.elementwise(lambda x, K=K: x * K)")
    run("K = 3")
    with use_backend("torch"):
        assert (passed(X, 3).round().sum(), bound(X.double()).sum()) == (18, 12)
    assert not passed.spec.parameters.outside and not bound.spec.parameters.outside


def test_what_a_formula_changes_itself_is_no_constant(run):
    op = run("""
        traces, seen = 0, []
        @of.elementwise
        def op(x):
            global traces
            traces += 1
            seen.append(x.dtype)
            return x * K
    """)
    with use_backend("torch"):
        for x in (X, X.double(), X):
            run("seen.clear()")
            assert torch.equal(op(x), 2 * x)


def test_the_state_of_an_installed_package_is_left_alone():
    def formula(x):
        with pytest.MonkeyPatch.context():
            assert x is not None
        return x

    assert not of.elementwise(formula).spec.parameters.outside


def test_a_pickled_op_has_its_own_numbers(run):
    copy = pickle.loads(pickle.dumps(run("op = of.elementwise(closed, name='mine')")))
    run("change()")
    with use_backend("torch"):
        assert torch.equal(copy(X), 2 * X)
