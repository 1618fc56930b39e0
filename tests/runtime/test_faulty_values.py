"""A value that torch refuses is an error, unless `where` drops it."""

import pytest
import torch
import torch.nn.functional as F

import opforge as of
from opforge.backends import work
from opforge.backends.selection import use_backend
from opforge.runtime.dispatch import launching_at_once
from opforge.spec.faults import Fault

X, GOOD, BAD = torch.tensor([7, -7, 9]), torch.tensor([2, 2, 4]), torch.tensor([2, 0, 4])


@pytest.fixture(params=["cpu", "torch", "triton"])
def backend(request):
    if request.param == "triton":
        pytest.importorskip("triton")
    with use_backend(request.param):
        yield


@pytest.mark.parametrize("name", ["floor_divide", "remainder", "fmod"])
def test_an_integer_divisor_of_zero_is_an_error_in_warm_calls_too(name):
    ours, theirs = getattr(of, name), getattr(torch, name)
    with launching_at_once():
        for good, bad in [(GOOD, BAD), (2, 0)] * 3:
            assert torch.equal(ours(X, good), theirs(X, good))
            with pytest.raises(ZeroDivisionError, match=f"{name}: an integer is divided by zero"):
                ours(X, bad)
    assert ours.entry != ours.dispatch
    assert ours(X[:0], 0).shape == (0,)


def test_nothing_is_written(backend):
    x, out = X.clone(), torch.full((3,), 5)
    for call in (lambda: of.floor_divide_(x, BAD), lambda: of.floor_divide(x, BAD, out=out)):
        with pytest.raises(ZeroDivisionError):
            call()
    assert torch.equal(x, X) and out.tolist() == [5] * 3 and x._version == out._version == 0


def test_a_number_that_wraps_to_zero_is_no_zero():
    with use_backend("torch"):
        assert of.floor_divide(X.to(torch.int8), 256).tolist() == [0, -1, 0]


@pytest.mark.parametrize(
    ("kind", "last"),
    [
        (of.elementwise, lambda y: y),
        (of.reduction, lambda y: y),
        (of.rowwise, lambda y: y - y.cumsum(-1).amax(-1, keepdim=True)),
    ],
    ids=["elements", "sum", "rows"],
)
def test_where_selects_the_error_with_the_value(backend, kind, last):
    op = kind(lambda x, y, keep: last(torch.where(keep, x.div(y, rounding_mode="trunc"), x)))
    x, y = X.expand(2, 3), torch.stack([GOOD, BAD])
    wanted = last(torch.tensor([[3, -3, 2], [3, -7, 2]]))
    assert torch.equal(op(x, y, y != 0), wanted.sum() if kind is of.reduction else wanted)
    with pytest.raises(ZeroDivisionError):
        op(x, y, y != 4)


def test_an_error_in_a_condition_counts():
    with use_backend("torch"), pytest.raises(ZeroDivisionError):
        of.elementwise(lambda x, y: torch.where(x % y == 0, x, y))(X, BAD)


def test_an_index_that_where_drops_is_no_error():
    op = of.rowwise(lambda x, i, keep: torch.where(keep, x.gather(-1, i), -1))
    x, i = torch.arange(6.0).view(2, 3), torch.tensor([[2], [3]])
    with use_backend("torch"):
        assert op(x, i, i < 3).tolist() == [[2], [-1]]
        with pytest.raises(IndexError, match="`index` of gather"):
            op(x, i, i > 0)


NONE = {"reduction": "none"}
REFUSED = {
    "`input` of binary": (lambda x, v: F.binary_cross_entropy(x * 0 + v, x, **NONE), 1.5),
    "`target` of binary": (lambda x, v: F.binary_cross_entropy(x, x * 0 + v, **NONE), -0.5),
    "`input` of binary_cross": (lambda x, v: F.binary_cross_entropy(x * v, x, **NONE), torch.nan),
    "`var` of gaussian": (lambda x, v: F.gaussian_nll_loss(x, x, x * v, **NONE), -1.0),
    "`delta` of huber": (lambda x, v: F.huber_loss(x, -x, delta=v, **NONE), 0.0),
    "`beta` of smooth": (lambda x, v: F.smooth_l1_loss(x, -x, beta=v, **NONE), -1.0),
    "`lambd` of softshrink": (lambda x, v: F.softshrink(x, v), -1.0),
    "`alpha` of celu": (lambda x, v: F.celu(-x, v), 0.0),
    "`p` of dropout": (lambda x, v=0.5: F.dropout(x, v - 0.5), 2.5),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_torch_refuses_is_a_value_error(cause):
    formula, wrong = REFUSED[cause]
    op, x = of.elementwise(formula), torch.tensor([0.25, 0.75])
    with pytest.raises((RuntimeError, ValueError)):
        formula(x, wrong)
    with use_backend("torch"):
        torch.testing.assert_close(op(x, 0.5), formula(x, 0.5))
        for given in (wrong, torch.tensor(wrong)):
            with pytest.raises(ValueError, match=cause):
                op(x, given)


def test_a_masked_probability_has_a_value_and_gradients():
    def loss(p, t):
        return torch.where(t < 0, 0, F.binary_cross_entropy(p, t, reduction="none"))

    p, t = torch.tensor([0.25, 0.5], requires_grad=True), torch.tensor([1.0, -100])
    found = of.reduction(loss)(p, t)
    torch.testing.assert_close(found, torch.tensor(4.0).log())
    assert torch.autograd.grad(found, p)[0].tolist() == [-4, 0]


def test_a_list_is_checked_before_any_item_is_written():
    xs = [X.clone(), X[:0].clone(), X.clone()]
    for divisors in ([GOOD, GOOD[:0], BAD], [2, 0, 0]):
        with pytest.raises(ZeroDivisionError, match="in item 2"):
            of.floor_divide_.foreach(xs, divisors)
    assert torch.equal(xs[0], X)
    of.floor_divide_.foreach(xs, [GOOD, BAD[:0], GOOD])
    assert torch.equal(xs[2], X // GOOD)


def test_steps_that_are_fused_raise_as_they_do_alone():
    def steps(x, y):
        return of.where(y == 0, x, of.floor_divide(x, y)) + 1

    inputs = dict.fromkeys("xy", of.Placeholder((3,), "int64"))
    program = of.capture(lambda x, y: {"z": steps(x, y)}, inputs)
    compiled = torch.compile(steps, backend="opforge", fullgraph=True)
    with use_backend("torch"):
        for call in (steps, compiled, lambda x, y: program.run({"x": x, "y": y})["z"]):
            assert call(X, GOOD).tolist() == [4, -3, 3]
            with pytest.raises(ZeroDivisionError):
                call(X, BAD)


def test_on_a_gpu_the_device_asserts_and_the_host_reads_nothing():
    class OnGpu(torch.Tensor):
        is_cuda = True

        def __bool__(self):
            raise AssertionError("the host waited")

    refusal = work.Refusal("op", Fault(IndexError, "out of range"), (0,))
    refusal([torch.tensor([False, False]).as_subclass(OnGpu)])
    with pytest.raises(RuntimeError, match="op: out of range"):
        refusal([torch.tensor([False, True]).as_subclass(OnGpu)])
