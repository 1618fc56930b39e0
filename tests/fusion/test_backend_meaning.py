"""The back end changes speed and not meaning: eager torch is the judge."""

import contextlib
import math
import random
import re

import pytest
import torch
import torch.nn.functional as F
from compiled import with_gradients
from torch.testing import assert_close

import opforge as of
from opforge.backends.selection import use_backend
from opforge.spec import dtypes


@pytest.fixture(autouse=True)
def _fresh_dynamo():
    torch._dynamo.reset()


def compiled(function):
    return torch.compile(function, backend="opforge", fullgraph=True, dynamic=False)


def same(found, expected, **options):
    assert_close(found, expected, rtol=0, atol=0, equal_nan=True, **options)


def test_numbers_are_rounded_and_wrapped_as_eager_does():
    def function(h, b, u, wide, mask):
        return (
            (h.masked_fill(mask, -1e4 - 1) == -1e4 - 1).sum(),
            (b > 0.3) & (b < 1),
            (1.1 - b) / 0.3,
            (u + 0) == -1,
            (wide * 1).bfloat16(),
            (wide * 1e10).int() + 1,
            (-h * 300).to(torch.uint8) + 1,
        )

    b = torch.cat([torch.tensor([0.3]), torch.randn(66)]).bfloat16()
    wide = torch.tensor([1 + 2**-8 + 2**-40, math.nan, -3.0], dtype=torch.float64)
    inputs = torch.ones(3).half(), b, torch.tensor([255]).byte(), wide, torch.arange(3) > 0
    found = compiled(function)(*inputs)
    same(found, function(*inputs))
    assert (found[0], found[1][0], found[3]) == (2, False, True)
    if torch.__version__ < "2.14":  # 2.16 rounds a float64 only once
        assert found[4][0] == 1


@pytest.mark.parametrize(
    ("function", "error"),
    [
        (lambda n, x: (n + 1) // 0 + 1, RuntimeError),
        (lambda n, x: (n + 1) % n + 1, RuntimeError),
        (lambda n, x: (x.half() * 2).masked_fill(x > 0, -1e9), RuntimeError),
        (lambda n, x: F.cross_entropy(x * 2, n + 2), IndexError),
    ],
)
def test_what_eager_refuses_is_an_error(function, error):
    for run in (function, compiled(function)):
        with pytest.raises(error):
            run(torch.arange(3), torch.randn(3, 4))


# Each of these has one right result, so a whole program must give eager's very values.
STEPS = [
    "a + b", "a - b", "a * b", "a / b", "a + k", "k - a", "a * k", "a / k", "k / a", "-a",
    "a.abs()", "a.floor()", "a.round()", "a.sign()", "a.relu()", "a // k", "a % k", "a // b",
    "a.fmod(k)", "a == k", "a != b", "a > k", "a <= k", "a < b", "a & b", "a | b", "~a", "a >> 2",
    "a.logical_xor(b)", "a.isnan()", "a.clamp(min=k)", "a.maximum(b)", "a.minimum(b)", "a.to(d)",
    "a.to(d)", "torch.where(a > b, a, k)", "torch.where(a != 0, a, b)", "a.masked_fill(b > 0, k)",
    "torch.full_like(a, k) * b", "a * a.new_tensor(k, dtype=torch.float64)", "a.square()",
]  # fmt: skip
NUMBERS = [0.3, -1.1, 2.5, 1e-8, -1e4 - 1, 7e4, 3, -1, 200, 257, 2049, 2**31 + 5, True]


def sample(dtype):
    edges = torch.tensor([*NUMBERS, 0, 255, -128], dtype=torch.float64)
    values = torch.cat([edges, torch.randn(67 - len(edges)) * 9])[torch.randperm(67)]
    if dtype.is_floating_point:
        values[:2] = torch.tensor([math.nan, math.inf])
        return values.to(dtype)
    return values.long().to(dtype) if dtype is not torch.bool else values > 0


def program(seed, dtype, length):
    """The source of a function that eager runs, and its inputs."""
    choice = random.Random(seed).choice
    torch.manual_seed(seed)
    inputs = [sample(dtype), sample(dtype), sample(choice(dtypes.REALS))]
    values, lines = {f"v{i}": x for i, x in enumerate(inputs)}, []
    while len(lines) < length:
        recent = [*list(values)[-2:], "v0", "v1", "v2"]
        names = {"a": choice(recent), "b": choice(list(values))}
        names |= {"k": f"({choice(NUMBERS)})", "d": str(choice(dtypes.REALS))}
        text = re.sub(r"\b[abkd]\b", lambda m, names=names: names[m[0]], choice(STEPS))
        if ">>" in text and values[names["a"]].dtype is torch.bool:
            continue  # Dynamo refuses it, whatever the back end
        with contextlib.suppress(RuntimeError, TypeError, OverflowError):
            values[f"v{len(values)}"] = eval(text, {"torch": torch}, values)
            lines.append(f"    v{len(values) - 1} = {text}\n")
    return f"def f(v0, v1, v2):\n{''.join(lines)}    return {', '.join(list(values)[3:])}", inputs


def check_program(seed, dtype, length):
    source, inputs = program(seed, dtype, length)
    scope = {"torch": torch}
    exec(source, scope)
    same(compiled(scope["f"])(*inputs), scope["f"](*inputs), msg=lambda text: f"{text}\n{source}")


@pytest.mark.parametrize("dtype", dtypes.REALS, ids=str)
def test_a_random_program_gives_eagers_values(dtype):
    check_program(dtypes.REALS.index(dtype), dtype, 16)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 160))
def test_many_random_programs_give_eagers_values(seed):
    with use_backend("torch") if seed % 4 else contextlib.nullcontext():
        check_program(seed, dtypes.REALS[seed % len(dtypes.REALS)], 40)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64], ids=str)
def test_the_floor_of_a_large_quotient_is_eagers(dtype):
    def function(x, y):
        return (x // y).abs(), -torch.div(x, y, rounding_mode="floor")

    x, y = torch.randn(2, 200, dtype=dtype)
    x = x * 2 / torch.finfo(dtype).eps
    assert not torch.equal(of.floor_divide(x, y), x // y)
    same(compiled(function)(x, y), function(x, y))


def test_complex_infinities_are_eagers():
    z = torch.tensor([complex(math.inf, 1), 1 + 2j])
    same(*(torch.view_as_real(f(z)) for f in (compiled(lambda z: z * 2 + 1), lambda z: z * 2 + 1)))


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16], ids=str)
def test_one_seed_gives_eagers_dropout(dtype):
    def function(x):
        return F.dropout(x.T * 2, 0.3) + 1

    x = torch.randn(9, 40).to(dtype)
    same(with_gradients(compiled(function), x), with_gradients(function, x))


def test_inputs_may_overlap_in_a_later_call():
    def function(x, y):
        x.mul_(2)
        return x + y * 3

    run = compiled(function)
    run(torch.ones(4), torch.ones(4))
    a, b = torch.arange(6.0), torch.arange(6.0)
    same((run(a[:4], a[2:]), a), (function(b[:4], b[2:]), b))


OLD_VALUES = {
    "copy": lambda state: state.clone(),
    "formula": lambda state: state * 2 + 1,
    "views": lambda state: state.T.chunk(2)[1].clone().repeat(2, 1),
}


@pytest.mark.parametrize("budget", [1.0, 0.0])
@pytest.mark.parametrize("name", OLD_VALUES)
def test_backward_sees_an_input_as_it_was_before_a_write(name, budget):
    def function(weight, state):
        y = (weight * OLD_VALUES[name](state)).sin()
        state.add_(1)
        return y

    def twice(f):
        def run(weight, state):
            state = state.detach().clone()[:, ::2]
            return f(weight, state) + f(weight, state), state

        return run

    inputs = torch.randn(6, 6), torch.randn(6, 12)
    with torch._functorch.config.patch(activation_memory_budget=budget):
        found = with_gradients(twice(compiled(function)), *inputs)
    assert_close(found, with_gradients(twice(function), *inputs))


def test_an_input_that_needs_a_gradient_may_be_written():
    def function(x, weight):
        return F.silu(x.mul_(weight), inplace=True) * 2

    def on_a_copy(f):
        return lambda x, weight: (f(y := x * 1, weight), y)

    inputs = torch.randn(2, 5, 7)
    found = with_gradients(on_a_copy(compiled(function)), *inputs)
    assert_close(found, with_gradients(on_a_copy(function), *inputs))


def test_backward_keeps_autocast_off_where_it_was():
    def function(x, weight):
        with torch.autocast("cpu", enabled=False):
            return x @ weight

    def under_autocast(f):
        return torch.autocast("cpu", torch.bfloat16)(f)

    inputs = torch.randn(2, 8, 8)
    found = with_gradients(under_autocast(compiled(function)), *inputs)
    assert_close(found, with_gradients(under_autocast(function), *inputs))


def test_backward_may_be_called_under_autocast_where_forward_was_not():
    def function(x, weight):
        return (F.gelu(x @ weight) @ weight).sum()

    inputs = [torch.randn(8, 8, requires_grad=True) for _ in range(2)]
    loss = compiled(function)(*inputs)
    with torch.autocast("cpu", torch.bfloat16):
        found = torch.autograd.grad(loss, inputs)
    assert_close(found, torch.autograd.grad(function(*inputs), inputs), rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("budget", [0.0, 0.1])
def test_a_memory_budget_does_not_draw_dropout_again(budget):
    def function(x, weight):
        return F.dropout(x @ weight, 0.5).sin() @ weight

    inputs = torch.randn(2, 16, 16)
    with torch._functorch.config.patch(activation_memory_budget=budget):
        found = with_gradients(compiled(function), *inputs)
    assert_close(found, with_gradients(function, *inputs), rtol=1e-4, atol=1e-4)


def test_a_write_through_as_strided():
    def function(x):
        y = x * 2
        y[2:4].as_strided((3,), (2,), 1).add_(1)
        return y

    same(compiled(function)(torch.arange(8.0)), function(torch.arange(8.0)))
