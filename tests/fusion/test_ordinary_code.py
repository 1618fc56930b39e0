"""Formulas that do what ordinary torch code does, judged by the same code on real tensors."""

import builtins
import contextlib
import cProfile
import math
import numbers
import sys

import pytest
import torch
import torch.nn.functional as F

import opforge as of
from opforge.backends.selection import NAMES, use_backend
from opforge.bench.problems.arguments import arguments_for
from opforge.bench.problems.cases import BOTH, GIVEN, Case
from opforge.export.rows import row_passes
from opforge.spec import applying
from opforge.spec.probe import main_signature
from opforge.spec.rows.probe import row_shapes

KINDS = pytest.mark.parametrize("kind", [of.elementwise, of.rowwise])
ALL_KINDS = pytest.mark.parametrize("kind", [of.elementwise, of.rowwise, of.op])
OUTSIDE = torch.tensor(2.0)


class Clipped(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, limit):
        ctx.save_for_backward(x)
        ctx.limit = limit
        return x.round()

    @staticmethod
    def backward(ctx, grad):
        return grad * (ctx.saved_tensors[0].abs() < ctx.limit), None


def checks(x, y, k=2.0):
    assert isinstance(x, torch.Tensor) and torch.is_tensor(x * y) and not torch.is_tensor(k)
    return x * k + y


def places(x, y):
    assert x.shape[-1] == y.shape[-1] and x.device == y.device
    return (
        x.to(y.device) * y + x.new_zeros(()) + y.new_ones(x.shape) * torch.tensor(3.0).to(x.device)
    )


def in_place(x, y):
    z = alias = x.clone()
    z.mul_(y).add_(1)
    F.relu(z, inplace=True)
    z += 1
    return alias + x


def constants(x, y, k=0.25):
    x, y = torch.broadcast_tensors(x, y)
    low = torch.maximum(x, torch.tensor(0.5)).type_as(y)
    return torch.tensor(2.0).log() * low + y * torch.tensor(k) + float(torch.tensor(4.0).sqrt())


def calls(x, y):
    return torch.nn.SiLU()(Clipped.apply(x * 2, 1.0)) * y


@KINDS
@pytest.mark.parametrize("formula", [checks, places, constants, calls])
def test_it_means_what_it_means_in_torch(kind, formula):
    inputs = [torch.randn(3, 4, requires_grad=True), torch.randn(4, requires_grad=True)]
    with use_backend("torch"):
        found, expected = kind(formula)(*inputs), formula(*inputs)
        grads = [torch.autograd.grad(y.sum(), inputs) for y in (found, expected)]
    torch.testing.assert_close((found, grads[0]), (expected, grads[1]))


@pytest.mark.parametrize("traced", [False, True])
@pytest.mark.parametrize("profiled", [False, True])
def test_isinstance_is_answered_and_python_is_left_as_it_was(traced, profiled):
    """Dynamo would keep whatever `builtins` held when it was imported."""
    helpers = {"torch": torch}
    exec("def is_tensor(x): return isinstance(x, torch.Tensor)", helpers)

    def formula(x):
        assert type(builtins.isinstance) is type(len) and "isinstance" not in globals()
        assert (sys.gettrace(), sys.getprofile()) == hooks
        sizes = isinstance(x.shape, torch.Size) and isinstance(x.shape[-1], int)
        if x.dtype is torch.float16:
            raise ArithmeticError
        return x * 2 if helpers["is_tensor"](x) and sizes else x

    outer, profile = sys.gettrace(), cProfile.Profile()
    try:
        sys.settrace((lambda *_: None) if traced else None)
        profile.enable() if profiled else None
        hooks = sys.gettrace(), sys.getprofile()
        op = of.rowwise(formula)
        with use_backend("torch"):
            assert op(torch.ones(2)).tolist() == [2, 2]
            with pytest.raises(ArithmeticError):
                op(torch.ones(2).half())
        assert (sys.gettrace(), sys.getprofile()) == hooks
    finally:
        profile.disable()
        sys.settrace(outer)
    assert "isinstance" not in {*helpers, *globals(), *vars(torch)}


@ALL_KINDS
def test_methods_and_operators_write_to_a_temporary(kind):
    x, y = torch.randn(2, 3, 4)
    with use_backend("torch"):
        torch.testing.assert_close(kind(in_place)(x, y), in_place(x, y))


def keeps_its_dtype(x, y):
    h = y.half()
    h *= x
    return h


def widens_first(x, y):
    h = x.float()
    h /= y
    return h.to(x.dtype)


def writes_to_an_input(x, y):
    before = x
    x -= y
    return before * y


def grows(x, y):
    count = (x > 0).int()
    count += y  # torch refuses it
    return count


@ALL_KINDS
def test_an_operator_writes_but_not_to_the_callers_tensor(kind):
    x, y = torch.randn(2, 3, 4)
    kept, inner = x.clone(), kind(writes_to_an_input)
    with use_backend("torch"):
        for formula in (keeps_its_dtype, widens_first, writes_to_an_input):
            torch.testing.assert_close(kind(formula)(x, y), formula(x.clone(), y))
        torch.testing.assert_close(kind(grows)(x, y), (x > 0) + y)
        torch.testing.assert_close(kind(lambda x, y: inner(x, y) + x)(x, y), (x - y) * y + x)
    assert torch.equal(x, kept)


def test_a_view_that_an_operator_has_outdated_is_refused():
    def formula(x):
        y = x * 2
        head = y[..., :1]
        head += 1
        return y

    with pytest.raises(TypeError, match=r"has a view.*y = y \+ 1"):
        of.rowwise(formula)


@ALL_KINDS
def test_a_number_is_of_its_type_and_stays_an_argument(kind):
    def formula(x, k=0.5):
        assert isinstance(k, numbers.Real) and not isinstance(k if x.ndim else x, torch.Tensor)
        assert not isinstance(x, (float, type(None))) and isinstance(x.exp(), int | torch.Tensor)
        return x * k if isinstance(k, float) else x + k

    op, x = kind(formula), torch.ones(2)
    with use_backend("torch"):
        assert [op(x, k)[0].item() for k in (2.0, 3.0, 3)] == [2, 3, 4]
    with pytest.raises(TypeError, match="needs a concrete value"):
        kind(lambda x, k=2.0: x * math.sqrt(k) if isinstance(k, float) else x)(x)


def test_torchs_cpp_never_takes_a_traced_value_for_a_tensor():
    kinds = {"a": (int, torch.FloatTensor)}
    for formula in (
        lambda x: x * isinstance(x, torch.FloatTensor),
        lambda x: x * isinstance(x, kinds["a"]),
        lambda x: x * isinstance(x, kinds.copy()["a"]),
    ):
        with pytest.raises(TypeError, match="`isinstance` cannot take"):
            of.elementwise(formula)


def test_a_stored_apply_is_refused_where_torch_hides_it(monkeypatch):
    class Reversed(torch.autograd.Function):
        forward = staticmethod(lambda ctx, x: x)
        backward = staticmethod(lambda ctx, grad: -grad)

    stored = Reversed.apply
    monkeypatch.setattr(applying, "SEES_ALL", False)
    monkeypatch.setattr(applying, "watching", lambda handler: contextlib.nullcontext())
    with pytest.raises(TypeError, match="stored under another name"):
        of.elementwise(lambda x: stored(x))


@KINDS
@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        (lambda x: x.mul_(2), "in place to an input"),
        (lambda x: x.float().detach().mul_(2), "in place to an input"),
        (lambda x: (y := x * 2) + y.detach().mul_(2), "has a view"),
        (lambda x: (y := x * 2) + (+y).mul_(2), "has a view"),
        (lambda x: (y := x * 2) + y.real.mul_(2), "has a view"),
        (lambda x: (y := x * 2) + y.conj().mul_(2), "has a view"),
        (lambda x: x * OUTSIDE.exp(), "from outside"),
        (lambda x: x * torch.rand(()), "from outside"),
    ],
)
def test_what_would_not_be_seen_is_refused(kind, formula, cause):
    with pytest.raises(TypeError, match=cause):
        kind(formula)


@KINDS
@pytest.mark.parametrize(
    "backend", ["torch", *(pytest.param(n, marks=pytest.mark.slow) for n in NAMES if n != "torch")]
)
def test_a_table_is_looked_up_and_never_left(kind, backend):
    def dequantise(code, table, scale):
        return table[code - 1] * scale + (table * 2)[code - 1]

    op, table = kind(dequantise), torch.randn(300)
    code, scale = torch.randint(-299, 301, (3, 5)), torch.randn(3, 1, requires_grad=True)
    with use_backend(backend):
        for _ in range(6):
            torch.testing.assert_close(op(code, table, scale), dequantise(code, table, scale))
        (grad,) = torch.autograd.grad(op(code.int(), table, scale).sum(), scale)
        torch.testing.assert_close(grad, table[code - 1].sum(-1, keepdim=True))
        for bad in (301, -300, 2**40):
            with pytest.raises(IndexError, match="out of range for a table of 300"):
                op(torch.full_like(code, bad), table, scale)
        with pytest.raises(RuntimeError, match="cannot need a gradient"):
            op(code, table.requires_grad_(), scale)


@pytest.mark.parametrize("change", [torch.detach, lambda x: x.float(), lambda x: x * 2])
def test_a_table_made_from_an_input_gives_the_result_no_shape(change):
    code, table = torch.tensor([[2], [0]]), torch.randn(3).half()
    with use_backend("torch"):
        found = of.elementwise(lambda code, table: change(table)[code])(code, table)
    torch.testing.assert_close(found, change(table)[code])


@KINDS
def test_the_commands_ask_a_table_for_no_gradient(kind):
    given = torch.randint(16, (4, 8)), torch.randn(16), torch.randn(4, 1)
    op = kind(lambda code, table, scale: (table * 2)[code] * scale, example=lambda: given)
    with use_backend("torch"):
        report = of.check(op, *given)
    assert report.ok and "gradient of scale" in str(report) and "of table" not in str(report)
    case = Case("op", torch.float32, 32, GIVEN, BOTH, {}, (4, 8), kind is of.rowwise)
    timed = arguments_for(op, case, torch.device("cpu"))
    assert [x.requires_grad for x in timed.values()] == [False, False, True]
    assert [step.name for step in row_passes(op, main_signature(op))] == ["op", "op_backward"]
    assert row_shapes(op, main_signature(op), 5, 3)["table"].shape == (16,)
    guessed = kind(lambda code, table: table[code] * 2.0)
    drawn = row_shapes(guessed, main_signature(guessed), 5, 3)
    assert (drawn["code"].below,) == drawn["table"].shape


class Marking(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, factor):
        with torch.no_grad():
            y, floor = x * factor, x.floor()
        ctx.save_for_backward(factor)
        ctx.mark_non_differentiable(floor)
        return y, floor

    @staticmethod
    def vjp(ctx, grad, other):
        return 3 * grad * ctx.saved_tensors[0] + other, None


@pytest.mark.parametrize("kind", [of.elementwise, of.rowwise])
def test_a_function_may_mark_results_take_constants_and_call_its_backward_vjp(kind):
    def formula(x):
        y, floor = Marking.apply(x, torch.tensor(2.0))
        return y + floor

    x = torch.tensor([0.5, 1.5], requires_grad=True)
    for y in (formula(x), kind(formula)(x)):
        assert y.tolist() == [1, 4] and torch.autograd.grad(y.sum(), x)[0].tolist() == [6, 6]


class Reversing(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x

    @staticmethod
    def backward(ctx, grad):
        return -grad


reverse = Reversing.apply


class Reversed(torch.nn.Module):
    def forward(self, x):
        return (reverse(x * 2 + 1) * 3 + 1).relu_()


def test_a_function_under_another_name_keeps_its_backward_or_is_refused():
    x = torch.ones(2, requires_grad=True)
    for _ in range(2):
        assert torch.autograd.grad(of.fuse(Reversed())(x).sum(), x)[0].tolist() == [-6, -6]
    if torch.__version__ >= "2.14":
        with torch.no_grad(), pytest.raises(TypeError, match=r"call it as `Mine.apply"):
            of.elementwise(lambda x: Reversed()(x))
    else:
        op = of.elementwise(lambda x: Reversed()(x))
        assert torch.autograd.grad(op(x).sum(), x)[0].tolist() == [-6, -6]
