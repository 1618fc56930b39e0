"""Ops under Dynamo and export. Each test compares values and gradients with eager torch."""

import subprocess
import sys
import warnings

import pytest
import torch
from torch._dynamo.testing import CompileCounterWithBackend
from torch.testing import assert_close

import opforge as of


def soft_formula(x, y, k=0.5):
    return x * y / (1 + k * x * x)


soft = of.elementwise(soft_formula, name="soft")
mse = of.define(of.ReductionSpec("mse", lambda a, b: (a - b) * (a - b), reduce="mean"))
windows = of.define(
    of.StridedSpec("windows", lambda x, size: ((x.shape[0] - size + 1, size), (1, 1), 0))
)
split = of.define(of.ElementwiseSpec("split", lambda x, y: (x + y, x * y)))
power = of.define(
    of.ElementwiseSpec("power", lambda x, n=2: x * x if n == 2 else x * x * x, static=("n",))
)


@pytest.fixture(autouse=True)
def _fresh_dynamo():
    torch._dynamo.reset()


def with_gradients(function, *inputs):
    inputs = [x.detach().requires_grad_() if torch.is_tensor(x) else x for x in inputs]
    results = function(*inputs)
    results = results if isinstance(results, tuple) else (results,)
    loss = sum((y * torch.linspace(1, 2, y.numel()).view(y.shape)).sum() for y in results)
    leaves = [x for x in inputs if torch.is_tensor(x)]
    return results, torch.autograd.grad(loss, leaves, materialize_grads=True)


def in_place(x, y):
    z = x * 2
    assert of.mul_(z, y) is z
    return z


def scattered(x, y):
    """Torch's own `as_strided_scatter` has a wrong gradient for x."""
    x = x.clone()
    x.view(-1)[2 : 2 + len(y)] = y
    return x


PAIRS = {
    "user op": (soft, soft_formula),
    "keywords": (lambda x, y: of.add(x, other=y, alpha=3), lambda x, y: x + 3 * y),
    "size as a number": (
        lambda x, y: soft(x, y, x.shape[0]),
        lambda x, y: soft_formula(x, y, len(x)),
    ),
    "several outputs": (split, lambda x, y: (x + y, x * y)),
    "cast": (lambda x, y: of.cast(x, "float64") * y, lambda x, y: x.double() * y),
    "in place": (in_place, lambda x, y: x * 2 * y),
    "reduction": (lambda x, y: mse(x, y, dim=1), lambda x, y: ((x - y) ** 2).mean(1)),
    "sum": (lambda x, y: of.sum(x) * y, lambda x, y: x.sum() * y),
    "strided": (lambda x, y: windows(y, 3), lambda x, y: y.unfold(0, 3, 1)),
    "flip": (lambda x, y: of.flip(x, (0,)), lambda x, y: x.flip(0)),
    "add_n": (lambda x, y: of.add_n([x, y, x]), lambda x, y: x + y + x),
    "contiguous": (lambda x, y: of.contiguous(x.T), lambda x, y: x.T.contiguous()),
    "as_strided": (
        lambda x, y: of.as_strided(x, (2, y.shape[0]), (1, 2)) * y,
        lambda x, y: x.as_strided((2, y.shape[0]), (1, 2)) * y,
    ),
    "as_strided_copy": (
        lambda x, y: of.as_strided_copy(x, (3, y.shape[0]), (1, 2), 1),
        lambda x, y: x.as_strided((3, y.shape[0]), (1, 2), 1).clone(),
    ),
    "as_strided_scatter": (lambda x, y: of.as_strided_scatter(x, y, y.shape, (1,), 2), scattered),
}


@pytest.mark.parametrize("name", PAIRS)
def test_one_graph_serves_every_shape(name):
    ours, theirs = PAIRS[name]
    counter = CompileCounterWithBackend("aot_eager")
    compiled = torch.compile(lambda x, y: ours(x, y), backend=counter, fullgraph=True, dynamic=True)
    for rows, columns in [(4, 6), (7, 9)]:
        x, y = torch.randn(rows, columns), torch.randn(columns)
        assert_close(with_gradients(compiled, x, y), with_gradients(theirs, x, y))
    assert counter.frame_count == 1


def test_writes_reach_the_callers_tensors():
    def step(x, y, out, counter, by):
        of.increment(counter, by)
        of.copy_(x, of.mul(x, y))
        return of.add(x, y, out=out)

    compiled = torch.compile(step, backend="aot_eager", fullgraph=True, dynamic=True)
    counter = torch.tensor([2**40])
    for size in (3, 5):
        x, y, out = torch.randn(3, size).clone().unbind()
        x, y, out = x.clone(), y.clone(), torch.empty(2 * size)[::2]
        product = x * y
        assert compiled(x, y, out, counter, float(size)) is out
        assert_close((x, out), (product, product + y))
    assert counter.item() == 2**40 + 8


def test_an_empty_out_is_resized():
    def function(x):
        out = torch.empty(0)
        of.mul(x, x, out=out)
        return out + out.shape[0]

    x = torch.randn(5)
    # Dynamo breaks its graph there, as it does for torch's ops.
    assert_close(torch.compile(function, backend="aot_eager")(x), x * x + 5)


@pytest.mark.parametrize("dynamic", [True, None])
def test_a_new_float_compiles_nothing(dynamic):
    compiled = torch.compile(
        lambda x, k: soft(x, x, k), backend="aot_eager", fullgraph=True, dynamic=dynamic
    )
    x = torch.randn(5, dtype=torch.float64)
    for k in (0.1, 0.2):
        compiled(x.detach().requires_grad_(), k)
    with torch.compiler.set_stance("fail_on_recompile"):
        for k in (0.3, 1e-300, 1 / 3):
            expected = with_gradients(lambda x, k: soft_formula(x, x, k), x, k)
            assert_close(with_gradients(compiled, x, k), expected, rtol=1e-14, atol=0)


@pytest.mark.parametrize("backend", ["aot_eager", "opforge"])
def test_sizes_that_depend_on_data(backend):
    def routed(op, mean):
        def function(x, y):
            rows = x[x[:, 0] > 0]
            return mean(op(rows, y), 0), op(rows.T, rows.T).sum(1)

        return function

    compiled = torch.compile(routed(soft, of.mean), backend=backend, fullgraph=True)
    for count in (1, 3):
        x, y = torch.randn(5, 4), torch.randn(4)
        x[:, 0] = count - 0.5 - torch.arange(5)
        expected = with_gradients(routed(soft_formula, torch.mean), x, y)
        assert_close(with_gradients(compiled, x, y), expected)


def test_a_static_float_is_guarded():
    op = of.define(
        of.ElementwiseSpec("sided", lambda x, k=1.0: x * k if k > 1 else -x, static=("k",))
    )
    compiled = torch.compile(op, backend="aot_eager", fullgraph=True, dynamic=True)
    assert [compiled(torch.ones(2), k)[0].item() for k in (2.0, 0.5, 3.0)] == [2, -1, 3]


def test_static_arguments_and_dims_are_guarded():
    compiled = torch.compile(
        lambda x, n, dim: of.sum(power(x, n), dim),
        backend="aot_eager",
        fullgraph=True,
        dynamic=True,
    )
    x = torch.randn(4, 5, 6, 7)
    for n, dim in [(2, 2), (3, 2), (3, 3)]:
        assert_close(compiled(x, n, dim), (x**n).sum(dim))


def test_the_op_that_is_called_is_guarded():
    ops = [
        of.define(of.ElementwiseSpec("again", lambda x: x * x, gradient=gradient))
        for gradient in (lambda grad, x: grad * 2, lambda grad, x: grad * 3)
    ]
    compiled = torch.compile(lambda op, x: op(x), backend="aot_eager", fullgraph=True)
    for op, slope in zip(ops, (2.0, 3.0), strict=True):
        x = torch.randn(3, requires_grad=True)
        assert torch.autograd.grad(compiled(op, x).sum(), x)[0].tolist() == [slope] * 3


def test_an_op_compiles_by_itself():
    x, y = torch.randn(2, 5)
    for backend in ("eager", "aot_eager"):
        compiled = torch.compile(soft, backend=backend, fullgraph=True)
        assert_close(with_gradients(compiled, x, y), with_gradients(soft_formula, x, y))


def test_as_strided_follows_the_offset_of_its_input():
    compiled = torch.compile(
        lambda x: of.as_strided(x, (2,), (2,)) + 0, backend="aot_eager", fullgraph=True
    )
    base = torch.arange(12.0)
    for start in (0, 5):
        assert compiled(base[start : start + 4]).tolist() == [start, start + 2]


def test_cast_in_place_runs_outside_the_graph():
    def function(x):
        return of.cast_(x, torch.float64) + 1

    x = torch.ones(3)
    assert_close(torch.compile(function, backend="aot_eager")(x), torch.full((3,), 2.0).double())
    assert x.dtype is torch.float64


def test_transforms_compile():
    def per_sample(op):
        return lambda x, y: torch.vmap(torch.func.grad(lambda a: op(a, y).sum()))(x)

    x, y = torch.randn(3, 4), torch.randn(4)
    compiled = torch.compile(per_sample(soft), backend="aot_eager", fullgraph=True)
    assert_close(compiled(x, y), per_sample(soft_formula)(x, y))


class Block(torch.nn.Module):
    def __init__(self, op):
        super().__init__()
        self.op, self.weight = op, torch.nn.Parameter(torch.linspace(-1, 1, 6))

    def forward(self, x):
        return self.op(x, self.weight, 0.25)


def test_an_op_that_a_module_holds_breaks_no_graph():
    x, compiled = torch.randn(4, 6), torch.compile(Block(soft), backend="eager", fullgraph=True)
    assert_close(compiled(x), Block(soft_formula)(x))


@pytest.mark.parametrize("strict", [False, True])
def test_export(strict, tmp_path):
    batch = {"x": {0: torch.export.Dim("batch")}}
    program = torch.export.export(
        Block(soft), (torch.randn(4, 6),), dynamic_shapes=batch, strict=strict
    )
    torch.export.save(program.run_decompositions(), tmp_path / "block.pt2")
    x = torch.randn(9, 6)
    for module in (program.module(), torch.export.load(tmp_path / "block.pt2").module()):
        assert_close(with_gradients(module, x), with_gradients(Block(soft_formula), x))


def test_an_exported_program_loads_in_a_new_process(tmp_path):
    x = torch.randn(4, 6)
    torch.export.save(torch.export.export(Block(of.scale), (x,)), tmp_path / "block.pt2")
    script = """
import sys, torch, opforge as of
of.scale(torch.empty(1, device="meta"), torch.empty(1, device="meta"), 0.5)
found = torch.export.load(sys.argv[1]).module()(torch.ones(4, 6))
torch.testing.assert_close(found[0], torch.linspace(-1, 1, 6) + 0.25)
"""
    subprocess.run([sys.executable, "-c", script, tmp_path / "block.pt2"], check=True)


def test_importing_is_lazy_and_the_back_end_resolves():
    script = """
import sys, torch, opforge
heavy = {"torch._dynamo", "torch.distributed.tensor", "opforge.training.optim"}
assert not heavy & set(sys.modules), heavy & set(sys.modules)
assert "opforge" in torch.compiler.list_backends()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("compiled_autograd", [True, False])
def test_dynamo_stays_out_of_an_eager_backward(compiled_autograd):
    op = of.elementwise(lambda x, k: of.exp(x) * k, name="scaled_exp")
    with warnings.catch_warnings(), torch._dynamo.config.patch(compiled_autograd=compiled_autograd):
        warnings.filterwarnings("error", "Dynamo does not know")
        for n, k in [(17, 0.1), (18, 0.2), (19, 0.3)]:
            x = torch.randn(n, requires_grad=True)
            loss = op(x, k).sum()
            torch.compile(lambda loss: loss.backward(), backend="eager")(loss)
            torch.testing.assert_close(x.grad, x.detach().exp() * k)
