"""Work on broadcast operands alone is done apart, and changes no bit."""

import pytest
import torch

import opforge as of
from opforge.backends.selection import use_backend
from opforge.runtime.resolve import resolve

ROWS, COLS = 131, 257

shifted = of.define(of.ElementwiseSpec("shifted", lambda x, a: x - of.lgamma(a)))
mixed = of.define(
    of.ElementwiseSpec("mixed", lambda x, a, b, c: x * of.exp(a * of.tanh(c)) + of.erf(b))
)
picked = of.define(of.ElementwiseSpec("picked", lambda x, a: of.where(of.exp(a) > 2, -a, x)))
chosen = of.define(
    of.ElementwiseSpec("chosen", lambda x, a: of.where(x > 0, of.where(of.exp(a) > 2, a, -a), x))
)
turned = of.define(of.ElementwiseSpec("turned", lambda x, a: x * of.exp(a)))


def draw(shape, dtype=torch.float32):
    return torch.randn(shape, dtype=dtype, generator=torch.Generator().manual_seed(len(shape)))


def loop_sizes(op, *args):
    call = resolve(op, args, {})
    outputs = call.routine.outputs(call.inputs, call.params)
    return [work.layout.numel for work in call.routine.works(call.inputs, call.params, outputs)]


def in_full(x, *others):
    return x, *(a.expand(x.shape).contiguous() for a in others)


def same_bits(a, b):
    return torch.equal(a.view(torch.uint8), b.view(torch.uint8))


@pytest.mark.parametrize("backend", ["cpu", "triton", "torch"])
@pytest.mark.parametrize("shape", [(), (COLS,), (ROWS, 1)])
def test_each_element_of_the_operand_is_worked_on_once(shape, backend):
    x, a = draw((ROWS, COLS)), draw(shape)
    assert loop_sizes(shifted, x, a) == [a.numel(), x.numel()]
    assert loop_sizes(shifted, x, a.expand(x.shape)) == [a.numel(), x.numel()]
    wanted = shifted(*in_full(x, a))
    with use_backend(backend):
        assert same_bits(shifted(x, a), wanted)


def test_light_or_small_work_stays_in_the_loop():
    assert len(loop_sizes(of.add, draw((ROWS, COLS)), draw((COLS,)))) == 1
    assert len(loop_sizes(shifted, draw((4, 4)), draw(()))) == 1


def test_rows_and_columns_each_get_a_loop():
    args = draw((ROWS, COLS)), draw((2 * COLS,))[::2], draw((ROWS, 1)), draw(())
    assert sorted(loop_sizes(mixed, *args)) == [ROWS, COLS, ROWS * COLS]
    assert same_bits(mixed(*args), mixed(*in_full(*args)))


@pytest.mark.parametrize(
    ("op", "dtype"),
    [(picked, torch.bfloat16), (chosen, torch.bfloat16), (turned, torch.complex64)],
)
def test_conditions_payloads_and_complex_values(op, dtype):
    x, a = draw((ROWS, COLS), dtype), draw((COLS,), dtype)
    if dtype is torch.bfloat16:
        a.view(torch.int16)[::5] = 0x7FD3
    assert len(loop_sizes(op, x, a)) == 2
    assert same_bits(op(x, a), op(*in_full(x, a)))


def test_the_launcher_repeats_it_at_other_lengths_and_in_place():
    a = torch.tensor(2.5)
    for n in range(40_000, 40_024):
        x = draw((n,))
        wanted = shifted(*in_full(x, a))
        assert same_bits(shifted(x, a), wanted)
        assert same_bits(shifted(x, a, out=x), wanted)


def test_gradients():
    x, a = draw((ROWS, COLS), torch.float64), draw((COLS,), torch.float64).abs() + 0.5
    inputs, seed = (x.requires_grad_(), a.requires_grad_()), draw((1, ROWS, COLS))[0].double()
    torch.testing.assert_close(
        torch.autograd.grad(shifted(x, a), inputs, seed),
        torch.autograd.grad(x - torch.lgamma(a), inputs, seed),
    )


def test_a_compiled_sum():
    x, a = draw((ROWS, COLS), torch.float64), draw((COLS,), torch.float64)

    def total(x, a):
        return (x * torch.exp(a)).sum(1)

    torch.testing.assert_close(torch.compile(total, backend="opforge")(x, a), total(x, a))


@pytest.mark.parametrize("create_graph", [False, True])
def test_a_zero_gradient_is_written_with_the_others(create_graph):
    x, sign = draw((5, 7)).requires_grad_(), draw((1, 5, 7))[0].requires_grad_()
    y, seed = of.copysign(x, sign), torch.ones(5, 7)
    with torch.profiler.profile() as profile:
        found = torch.autograd.grad(y, (x, sign), seed, create_graph=create_graph)
    assert any("zeros" in event.name for event in profile.events()) == create_graph
    assert torch.equal(found[0], x.sign() * sign.sign())
    assert same_bits(found[1], torch.zeros(5, 7)) and not found[1].requires_grad
