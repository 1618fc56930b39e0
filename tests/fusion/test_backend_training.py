"""Training under a compiler goes as it does eagerly: unused results, later writes and draws."""

import random

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from compiled import with_gradients
from torch.testing import assert_close
from torch.utils.checkpoint import checkpoint

import opforge as of
from opforge.backends.selection import use_backend
from opforge.bench.measuring.memory import saved_bytes


@pytest.fixture(autouse=True)
def _fresh_dynamo_and_no_builds():
    torch._dynamo.reset()
    with use_backend("torch"):
        yield


def compiled(function, dynamic=False):
    return torch.compile(function, backend="opforge", fullgraph=True, dynamic=dynamic)


def leaves(*shapes):
    return [torch.randn(shape, requires_grad=True) for shape in shapes]


def gradients(y, inputs):
    return torch.autograd.grad(y.sum(), inputs, allow_unused=True)


@pytest.mark.parametrize("dynamic", [False, True])
def test_an_unused_result_gives_no_gradient_and_no_nan(dynamic):
    def function(shared, own, other):
        first, second = shared.flatten().chunk(2)
        return first * 2, (second * other.flatten()[0] * 0).sqrt(), (shared * own).T

    run, inputs = compiled(function, dynamic), leaves((4, 6), (4, 6), (4, 6))
    for used in (0, 2, 0):
        found, expected = (gradients(f(*inputs)[used], inputs) for f in (run, function))
        assert_close(found, expected)
        assert found[2] is None and found[0].isfinite().all()


def test_no_gradient_passes_a_graph_break_as_none():
    def function(x, weight):
        hidden = x * weight
        torch._dynamo.graph_break()
        return x.sin(), hidden.exp()

    inputs = leaves(3, 3)
    assert gradients(torch.compile(function, backend="opforge")(*inputs)[0], inputs)[1] is None


def test_a_written_input_that_is_not_used_gives_no_gradient():
    def function(a, b, u, v):
        a.mul_(u)
        b.add_(v)

    inputs = leaves(3, 3, 3)
    a, b = inputs[0] * 1, inputs[0] * 1
    compiled(function)(a, b, *inputs[1:])
    assert [grad is None for grad in gradients(b, inputs)] == [False, True, False]


LATER_WRITES = {
    "sine": lambda h, w: (h * 2).sin(),
    "norm": lambda h, w: w * (h.double() / h.double().square().mean(-1, True).sqrt()).float(),
    "gaps": lambda h, w: (h[:, ::2] * 2).sin().repeat(1, 2),
    "strides": lambda h, w: (h[1:].as_strided((4, 6), (1, 2), 3) * 2).sin(),
    "loss": lambda h, w: F.cross_entropy(h, torch.arange(4)),
}


@pytest.mark.parametrize("name", LATER_WRITES)
def test_an_input_may_be_written_after_the_call(name):
    def residual(f):
        def run(x, w):
            h = x * 1
            h += f(h, w)
            return h

        return run

    function, inputs = LATER_WRITES[name], (torch.randn(4, 6), torch.randn(6))
    assert_close(*(with_gradients(residual(f), *inputs) for f in (compiled(function), function)))


def test_logits_may_be_written_after_their_loss():
    def function(x, weight):
        logits = x @ weight
        return logits, F.cross_entropy(logits.view(6, -1), torch.arange(6))

    def scaled(f):
        return lambda *inputs: ((found := f(*inputs))[0].div_(2), found[1])

    inputs = torch.randn(2, 3, 4), torch.randn(4, 9)
    assert_close(*(with_gradients(scaled(f), *inputs) for f in (compiled(function), function)))


def test_only_what_eager_does_not_read_is_copied_and_never_a_whole_table():
    table, x = torch.nn.Parameter(torch.randn(1000, 8)), torch.randn(4, 8, requires_grad=True)
    run = compiled(lambda x, rows: (table[rows] * 2).sin() + x.sin())
    y = run(x, torch.arange(4))
    assert x.data_ptr() in [t.data_ptr() for t in y.grad_fn.saved_tensors]
    assert saved_bytes(lambda: run(x, torch.arange(4))) < table.nbytes / 10


def after_a_step(function, *inputs):
    return with_gradients(function, *inputs), torch.rand(3)


def test_every_draw_is_made_once_even_if_nothing_reads_it():
    def function(x):
        torch.rand(5)
        F.dropout(x, 0.5)
        return (F.dropout(x, 0.5) * (torch.randn_like(x) - torch.randn_like(x))).sin()

    x = torch.randn(40)
    assert_close(after_a_step(compiled(function), x), after_a_step(function, x))
    with torch.no_grad():
        found = [(torch.manual_seed(0), f(x))[1] for f in (compiled(function), function)]
    assert_close(*found)


@of.rowwise
def noisy_softmax(x):
    return (x + torch.rand_like(x)).softmax(-1)


def test_our_ops_draw_in_a_checkpoint():
    def block(x):
        return noisy_softmax(of.dropout(x, 0.5)) * F.dropout(x, 0.5)

    def function(x):
        return checkpoint(block, x, use_reentrant=False) * 2

    x = torch.randn(3, 20)
    assert_close(after_a_step(compiled(function), x), after_a_step(function, x))


@pytest.mark.parametrize("backend", ["opforge", "inductor"])
def test_dropouts_backward_has_forwards_mask_with_no_memory_to_spare(backend):
    x = torch.ones(200, requires_grad=True)
    with torch._functorch.config.patch(activation_memory_budget=0.0):
        run = torch.compile(lambda x: of.dropout(x, 0.5), backend=backend)
        first, second = run(x), run(x)
    assert not torch.equal(first, second)
    assert all(torch.equal(gradients(y, x)[0], y) for y in (first, second))


def test_a_memory_budget_holds_where_a_graph_draws():
    x = torch.randn(100, 400, requires_grad=True)
    with torch._functorch.config.patch(activation_memory_budget=0.0):
        y = compiled(lambda x: F.dropout(x.sin(), 0.5).sin())(x)
    saved = y.grad_fn.saved_tensors
    assert sum(t.nbytes for t in saved if t.data_ptr() != x.data_ptr()) < x.numel() / 4


def twice_wrapped():
    memory = np.arange(6.0, dtype=np.float32)
    return torch.from_numpy(memory[:4]), torch.from_numpy(memory[2:])


def windows():
    return torch.arange(5.0).as_strided((2, 4), (1, 1)), torch.ones(4)


@pytest.mark.parametrize("make", [twice_wrapped, windows])
def test_overlap_is_judged_by_addresses(make):
    def function(x, y):
        x[0 if x.dim() > 1 else ...].mul_(2)
        return x + y * 3

    run = compiled(function)
    run(*(x.contiguous().clone() for x in make()))
    assert_close(run(*make()), function(*make()))


STEPS = [
    "{a} + {b}", "{a} * {b}", "{a} * 2", "{a}.sin()", "{a}.tanh()", "{a}.relu()", "F.gelu({a})",
    "({a} * 0).sqrt()", "{a}.softmax(-1)", "F.layer_norm({a}, (4,), {b}[0])", "{a} @ {b}", "{a}.T",
    "{a} - {b}.mean(-1, True)", "torch.cat([{a}[:2], {b}[2:]])", "{a}.chunk(2)[1].repeat(2, 1)",
    "{a}.float().double()", "{a}.detach() * {b}", "{a} + F.cross_entropy({b}, torch.arange(4))",
    "F.dropout({a}, 0.5)", "{a} * torch.rand(4)", "{a} + torch.randn_like(v0)",
    "of.dropout({a}, 0.5)",
]  # fmt: skip


def program(choice):
    names, lines = ["v0", "v1", "v2"], []
    for _ in range(8):
        text = choice(STEPS).format(a=choice(names[-3:]), b=choice(names))
        if choice(range(5)) == 0:
            inner = choice(STEPS).format(a=f"({text})", b=choice(names))
            given = ", ".join(names)
            text = f"checkpoint(lambda {given}: {inner}, {given}, use_reentrant=False)"
        names.append(f"v{len(names)}")
        lines.append(f"    {names[-1]} = {text}\n")
    results = dict.fromkeys([names[-1], *(choice(names[3:]) for _ in range(3))])
    return f"def f(v0, v1, v2):\n{''.join(lines)}    return {', '.join(results)},"


def trained(function, used, written):
    """The results, the gradients of those that are used, and the generator's next numbers."""
    torch.manual_seed(0)
    weights = [torch.randn(4, 4, dtype=torch.float64, requires_grad=True) for _ in range(3)]
    inputs = [x * 1 for x in weights]
    results = function(*inputs)
    with torch.no_grad():
        for k in written:
            (*inputs, *results)[k % (3 + len(results))].add_(1)
    loss = sum((results[k % len(results)] * torch.randn(4, 4)).sum() for k in used)
    return results, gradients(loss, weights), torch.rand(3)


def check_program(seed):
    choice = random.Random(seed).choice
    source, scope = program(choice), dict(globals())
    exec(source, scope)
    function, written = scope["f"], []
    for k in range(7):  # each write that eager's backward allows
        try:
            trained(function, range(4), [k])
            written.append(k)
        except RuntimeError as error:
            assert "modified" in str(error)
    run = compiled(function, dynamic=seed % 4 == 0)
    for used in ([0], [choice(range(4)), choice(range(4))]):
        assert_close(
            *(trained(f, used, written) for f in (run, function)),
            equal_nan=True,
            rtol=1e-5,
            atol=1e-6,
            msg=lambda text, used=used: f"{text}\n{source}\nused {used}, written {written}",
        )


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 146, 166])
def test_a_random_program_trains_as_eagerly(seed):
    check_program(seed)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 200))
def test_many_random_programs_train_as_eagerly(seed):
    check_program(seed)
