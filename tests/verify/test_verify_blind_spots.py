"""Faults that a lax verifier passes: in warm calls, in the order of a sum, in values not judged."""

import numpy as np
import pytest
import torch

import opforge as of
from opforge.backends import selection
from opforge.runtime import strided
from opforge.runtime.launcher import native
from opforge.runtime.launcher.recorder import CallRecorder
from opforge.verify import runner
from opforge.verify.cases import strided_cases
from opforge.verify.targets import targets

CPU = torch.device("cpu")


def checked(op, dtype=torch.float32, backend="cpu"):
    (target,) = targets(CPU, [backend])
    if target.missing:
        pytest.skip(target.missing)
    return runner.run({op.spec.name: op}, [target], [dtype])


def failures(report):
    return [failure for entry in report.entries.values() for failure in entry.failures]


def defined(formula, **fields):
    return of.define(of.ElementwiseSpec("mine", formula, **fields))


@pytest.fixture
def launcher():
    if native.maker() is None:
        pytest.skip("there is no native launcher")


def test_a_recipe_that_swaps_its_operands(launcher, monkeypatch):
    """Each formula here is new, so that no other test meets a spoilt recipe."""
    run = CallRecorder.run

    def swapping(recorder, routine, params, inputs, targets=(), dropped=()):
        kinds = [(x.shape, x.stride(), x.dtype) for x in inputs if torch.is_tensor(x)]
        if len(inputs) == len(kinds) == 2 and kinds[0] == kinds[1] and not targets:
            inputs = inputs[::-1]
        return run(recorder, routine, params, inputs, targets, dropped)

    report = checked(defined(lambda a, b: a - b * 1.375))
    assert report.ok and "also ran warm" in "\n".join(report.lines())
    monkeypatch.setattr(CallRecorder, "run", swapping)
    found = failures(checked(defined(lambda a, b: a - b * 1.625)))
    assert found and all("when the call is warm" in failure.mismatch.what for failure in found)
    assert "which the first call gave" in found[0].mismatch.wanted


@pytest.mark.parametrize(
    ("factor", "spoil", "wanted"),
    [
        (2.375, lambda ys, args: ys, None),
        (2.625, lambda ys, args: [None, ys[1] * 2] if ys[0] is None else ys, "gradient of x"),
        (2.875, lambda ys, args: ys if ys[0] is None else [ys[0].contiguous()], "result"),
    ],
    ids=["none", "backward alone", "strides alone"],
)
def test_a_fault_in_the_launcher_of_a_routine(launcher, monkeypatch, factor, spoil, wanted):
    make = native.maker()

    def faulty(state):
        launch = make(state)

        def spoilt(*args, **kwargs):
            found = launch(*args, **kwargs)
            if selection.overrides:
                return found
            return spoil([found], args)[0] if torch.is_tensor(found) else tuple(spoil(found, args))

        return spoilt

    monkeypatch.setattr(native, "maker", lambda: faulty)
    found = failures(checked(defined(lambda x: x * x * factor)))
    whats = {failure.mismatch.what.removesuffix(", when the call is warm") for failure in found}
    assert wanted in whats if wanted else not found
    assert all(failure.mismatch.what.endswith("warm") for failure in found)


def test_the_report_says_when_no_call_was_warm(monkeypatch):
    monkeypatch.setattr(native, "maker", lambda: None)
    report = checked(defined(lambda x: x * 3.375))
    assert report.ok and "Warm calls were not checked" in "\n".join(report.lines())


def serial(rows):
    return np.cumsum(rows, 1, np.float32)[:, -1]


def in_lanes(rows):
    padded = np.pad(rows, ((0, 0), (0, -rows.shape[1] % 8))).reshape(len(rows), -1, 8)
    return tree(np.cumsum(padded, 1, np.float32)[:, -1])


def tree(rows):
    while rows.shape[1] > 1:
        rows = np.pad(rows, ((0, 0), (0, rows.shape[1] % 2)))
        rows = rows[:, ::2] + rows[:, 1::2]
    return rows[:, 0]


def in_pairs(rows):
    """One by one, with each rounding error kept in a second float32."""
    sums = np.cumsum(rows, 1, np.float32)
    before = np.pad(sums[:, :-1], ((0, 0), (1, 0)))
    part = sums - before
    return sums[:, -1] + serial((before - (sums - part)) + (rows - part))


class Summed(torch.autograd.Function):
    """Sums in a chosen order, with no kernel of ours."""

    @staticmethod
    def forward(ctx, x, dims, add):
        ctx.shape = x.shape
        shape = [1 if d in dims else n for d, n in enumerate(x.shape)]
        rows = x.movedim(dims, tuple(range(-len(dims), 0))).reshape(np.prod(shape), -1)
        return torch.tensor(add(rows.detach().numpy())).reshape(shape)

    @staticmethod
    def backward(ctx, grad):
        return grad.expand(ctx.shape), None, None


ORDERS = [(serial, False), (in_lanes, False), (tree, True), (in_pairs, True)]


@pytest.mark.parametrize(("add", "passes"), ORDERS)
def test_the_order_of_a_float32_sum(monkeypatch, add, passes):
    def total(x, dim, keepdim, out=None):
        dims = tuple(range(x.dim())) if dim is None else dim
        y = Summed.apply(x, dims, add if x.shape[dims[0]] > 1 else serial)
        y = y if keepdim else y.squeeze(dims)
        return y if out is None else out.copy_(y)

    op = of.define(of.ReductionSpec("total", lambda x: x))
    op.entry = total
    report = checked(op)
    assert report.ok == passes, "\n".join(report.lines())
    assert passes or "over rows of like terms" in {failure.case for failure in failures(report)}


@pytest.mark.parametrize(("add", "passes"), ORDERS)
def test_the_order_in_which_a_broadcast_gradient_adds_up(add, passes):
    op, twin = defined(lambda x, b: x + b), defined(lambda x, b: x + b)

    def shifted(x, b, **options):
        if torch.is_tensor(b) and (x.dim(), b.dim()) == (2, 1) and x.numel() and b.requires_grad:
            b = b.expand(x.shape)
            b.register_hook(lambda g: torch.cat([Summed.apply(g, (0,), add), 0 * g[1:]]))
        return twin(x, b, **options)

    op.entry = shifted
    found = {failure.case for failure in failures(checked(op))}
    assert found == (set() if passes else {"gradient of b from like terms"})


@pytest.mark.parametrize("adds_in", [np.float32, np.float64])
def test_overlapping_windows_whose_gradients_add_up_one_by_one(monkeypatch, adds_in):
    class Windows(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, shape, stride, offset):
            ctx.shape, start = x.shape, offset - x.storage_offset()
            ctx.sources = torch.arange(x.numel()).as_strided(shape, stride, start)
            return x.flatten()[ctx.sources]

        @staticmethod
        def backward(ctx, grad):
            total = np.zeros(ctx.shape.numel(), adds_in)
            np.add.at(total, ctx.sources.numpy(), grad.numpy())
            return torch.tensor(total).float().reshape(ctx.shape), None, None, None

    monkeypatch.setattr(
        strided,
        "as_strided_copy",
        lambda x, shape, stride, offset: Windows.apply(x, shape, stride, offset),
    )
    subjects = {"as_strided_copy": strided_cases.FUNCTIONS["as_strided_copy"]}
    report = runner.run(subjects, targets(CPU, ["cpu"]), [torch.float32])
    failed = {failure.case for failure in failures(report)}
    assert failed == ({"like terms, contiguous"} if adds_in is np.float32 else set())


@pytest.mark.parametrize("backend", ["cpu", "triton", "torch"])
@pytest.mark.parametrize("dtype", [torch.float32, torch.float64], ids=str)
def test_each_back_ends_sums_meet_the_bound(backend, dtype):
    report = checked(of.mean, dtype, backend)
    assert report.ok, "\n".join(report.lines())


@pytest.mark.parametrize(
    ("formula", "domain", "reason"),
    [
        (lambda x: of.sin(of.exp(abs(x).clamp(min=1e-30) ** -0.01 + 19)), None, "an error bound"),
        (lambda x: of.sqrt(1e-3 - abs(x - 50)), (49.9995, 50.0005), "mostly NaN"),
    ],
)
def test_a_few_judged_values_do_not_make_a_pass(formula, domain, reason):
    report = checked(defined(formula))
    text = "\n".join(report.lines())
    assert not report.ok and (report.passed, report.failed) == (0, 0)
    assert reason in text and "`domain=`" in text
    assert domain is None or checked(defined(formula, domain={"x": domain})).passed > 5


def test_a_wrong_kernel_passes_no_case_by_its_few_judged_values():
    op = defined(lambda x: of.where(x == 3, x, of.sin(of.exp(x.clamp(-1, 1) + 25))))
    op.entry = defined(lambda x: of.where(x == 3, x, 0.25 * x))
    report = checked(op)
    assert sum(entry.tally.compared for entry in report.entries.values()) > 0
    assert report.passed == 0


def test_a_gradient_that_is_hardly_judged_does_not_pass():
    report = checked(defined(lambda x: of.sqrt(x - x)))
    assert report.passed <= 1 and "a quarter of a gradient" in "\n".join(report.lines())


@pytest.mark.parametrize("exponent", [0.5, -0.5, 1.5])
@pytest.mark.parametrize("dtype", [torch.float32, torch.float64], ids=str)
def test_a_root_written_as_a_power_is_right_at_minus_zero(exponent, dtype):
    op = defined(lambda x, a: x / a**exponent)
    x, a = torch.ones(2, dtype=dtype), torch.tensor([-0.0, -torch.inf], dtype=dtype)
    torch.testing.assert_close(op(x, a), x / a**exponent, equal_nan=True)
    report = checked(op, dtype)
    assert report.ok, "\n".join(report.lines())


def test_a_root_with_the_wrong_zero_still_fails():
    op = defined(lambda x, a: x / a**0.5)
    op.entry = defined(lambda x, a: x / (a + 0.0) ** 0.5)
    assert failures(checked(op))[0].mismatch.inputs["a"] == "-0.0"


def test_where_the_reference_is_nan_the_report_suggests_a_domain():
    fields = {"formula": lambda x: of.log(abs(x)), "reference": np.log, "max_ulp": 2}
    report = checked(defined(**fields))
    assert failures(report)[0].mismatch.undefined and "`domain=`" in "\n".join(report.lines())
    assert checked(defined(**fields, domain={"x": (0, 100)})).ok
    wrong = checked(defined(**fields | {"formula": lambda x: of.log2(abs(x))}))
    assert not failures(wrong)[0].mismatch.undefined


def test_zero_times_infinity_inside_a_bound_is_no_failure():
    assert checked(defined(lambda x: x * (1 - of.sigmoid(x)))).ok
