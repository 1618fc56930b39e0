"""verify must be able to fail: each test plants one fault and expects it to be reported."""

import dataclasses

import numpy as np
import pytest
import torch

import opforge as of
from opforge.cli.common import available_ops
from opforge.runtime.launcher import native
from opforge.runtime.routines.routine import Routine
from opforge.spec import prims, registry
from opforge.spec.op import Op
from opforge.spec.primitives import PRIMITIVES
from opforge.verify import exhaustive, runner
from opforge.verify.bounds import floats
from opforge.verify.targets import targets

CPU = targets(torch.device("cpu"), ["cpu"])


def failures(op, dtype=torch.float32):
    report = runner.run({op.spec.name: op}, CPU, [dtype])
    found = [failure for entry in report.entries.values() for failure in entry.failures]
    assert report.ok == (not found)
    return found


@pytest.fixture
def faulty(monkeypatch):
    """Puts a changed built-in into the catalogue, under its own name."""

    def replace(name, **changes):
        original = registry.BUILTINS[name]
        traits = dataclasses.replace(original.traits, in_place=False)
        op = Op(dataclasses.replace(original.spec, **changes), traits)
        monkeypatch.setitem(registry.BUILTINS, name, op)
        return op

    return replace


@pytest.fixture
def tampering(monkeypatch):
    """Lets a function spoil each tensor that an op returns."""
    monkeypatch.setattr(native, "maker", lambda: None)  # a launcher would pass the planted fault by

    def install(spoil):
        call = Op.__call__

        def spoiled(self, *args, **kwargs):
            result = call(self, *args, **kwargs)
            if isinstance(result, torch.Tensor) and result.numel():
                spoil(result.data, args, kwargs)
            return result

        monkeypatch.setattr(Op, "__call__", spoiled)

    return install


def nudged(formula, ulps, where=lambda x: True):
    def wrong(x):
        y = formula(x)
        moved = y.like(prims.bitcast(prims.bits(y.node) + ulps, y.node.dtype))
        return of.where((abs(y) < 1e30) & (y != 0) & where(x), moved, y)

    return wrong


def test_wrong_sign_of_zero(faulty):
    first = failures(faulty("neg", formula=lambda x: 0 - x))[0]
    assert (first.mismatch.inputs, first.mismatch.got) == ({"x": "0.0"}, "0.0")
    assert first.mismatch.wanted == "-0.0"
    assert first.command(()) == "opforge verify --backend cpu --device cpu --dtype float32 neg"


def test_wrong_sign_of_zero_in_a_named_function(faulty):
    tanh = of.tanh.spec.formula
    first = failures(faulty("tanh", formula=lambda x: tanh(x) + 0.0))[0].mismatch
    assert (first.inputs, first.got, first.wanted) == ({"x": "-0.0"}, "0.0", "-0.0")


def test_sign_of_nan_is_ignored(faulty):
    op = faulty("copysign", formula=lambda x, y: of.where((y < 0) | (1 / y < 0), -abs(x), abs(x)))
    assert failures(op)[0].mismatch.inputs["y"] == "-nan"


def test_wrong_tail_element(tampering):
    tampering(lambda y, args, kwargs: y[(-1,) * y.dim()].mul_(1 + 2**-23))
    first = failures(of.mul)[0].mismatch
    assert (first.what, first.index, first.count) == ("result", (1154,), 1)


def test_wrong_in_one_layout_only(tampering):
    tampering(lambda y, args, kwargs: y.dim() == 4 and y[1, 1, 1, 1].add_(1))
    assert {failure.case for failure in failures(of.neg)} == {"channels-last", "permuted"}


def test_write_past_the_output(tampering):
    def overrun(y, args, kwargs):
        if "out" in kwargs and y.is_contiguous():
            y.as_strided((1,), (1,), y.storage_offset() + y.numel()).zero_()

    tampering(overrun)
    assert "guard bytes" in failures(of.neg)[0].mismatch.got


def test_changed_input(tampering):
    tampering(lambda y, args, kwargs: kwargs["x"].data.zero_())
    assert "input x" in failures(of.neg)[0].mismatch.got


def test_wrong_derivative(faulty):
    op = faulty("sin", gradient=lambda grad, x: grad * of.cos(x) * 1.00001)
    assert {failure.mismatch.what for failure in failures(op)} == {"gradient of x"}


def test_derivative_that_cancels_in_the_tail(faulty):
    op = faulty("tanh", gradient=lambda grad, x: grad * (1 - of.tanh(x) * of.tanh(x)))
    first = failures(op)[0].mismatch
    assert first.what == "gradient of x" and abs(float(first.inputs["x"])) > 1


def test_wrong_rule_in_the_table_of_derivatives(monkeypatch):
    wrong = PRIMITIVES["sub"]._replace(derivative=lambda g, y, a, b: (g, g))
    monkeypatch.setitem(PRIMITIVES, "sub", wrong)
    op = of.define(of.ElementwiseSpec("gap_with_a_wrong_rule", lambda a, b: (a - b) * 3.25))
    assert {failure.mismatch.what for failure in failures(op)} == {"gradient of b"}


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
def test_more_ulps_than_the_spec_allows(faulty, dtype):
    exp = of.exp.spec.formula
    assert failures(faulty("exp", formula=nudged(exp, 3)), dtype)
    assert not failures(faulty("exp", formula=nudged(exp, 3), max_ulp=8), dtype)


def test_contracted_arithmetic(monkeypatch):
    op = of.define(of.ElementwiseSpec("axpy", lambda a, x, y: a * x + y))
    fused = of.define(of.ElementwiseSpec("axpy", lambda a, x, y: of.fma(a, x, y)))
    assert not failures(op)
    monkeypatch.setattr(op, "entry", fused)
    assert failures(op)[0].mismatch.what == "result"


def test_formula_that_differs_from_its_reference():
    def spec(name, constant):
        formula = lambda x: of.log1p(of.exp(x)) * constant  # noqa: E731
        fields = {"reference": lambda x: np.logaddexp(0, x), "domain": {"x": (-30, 30)}}
        return of.define(of.ElementwiseSpec(name, formula, **fields))

    assert not failures(spec("soft", 1.0))
    assert failures(spec("soft_off", 1.00001))


def test_users_max_ulp_is_a_claim_about_the_true_value():
    op = of.define(of.ElementwiseSpec("minus_one", lambda x: of.exp(x) - 1, max_ulp=4))
    assert failures(op)
    assert not failures(of.define(dataclasses.replace(op.spec, domain={"x": (1, 20)})))


def test_sum_that_drops_an_element(tampering):
    def drop(y, args, kwargs):
        if y.dim() == 0:
            y.sub_(kwargs["x"].data.flatten()[-1])

    tampering(drop)
    assert {failure.case.split(",")[0] for failure in failures(of.sum)} == {"over all"}


def test_geometry_that_differs_from_its_reference():
    def spec(start):
        geometry = lambda x: ((x.numel() // 2,), (2,), start)  # noqa: E731
        return of.define(of.StridedSpec("odd", geometry, reference=lambda x: x.ravel()[1::2]))

    assert not failures(spec(1))
    assert {"result", "gradient of x"} <= {f.mismatch.what for f in failures(spec(0))}


def test_a_call_that_raises_is_a_failure(monkeypatch):
    def broken(*args):
        raise RuntimeError("no launch")

    op = of.define(of.ElementwiseSpec("never_runs", lambda x: x * 7.125))
    monkeypatch.setattr(Routine, "run", broken)
    assert failures(op)[0].mismatch.got == "RuntimeError: no launch"


def test_sweep_finds_one_wrong_input_among_all_of_a_half_type(faulty):
    log = of.log.spec.formula
    op = faulty("log", formula=nudged(log, 3 << 13, where=lambda x: x == 1234.0))
    sweeps = exhaustive.plan({"log": op}, [torch.float16], named=True)
    table = exhaustive.run(sweeps, CPU[0], lambda label: None)
    assert (sweeps[0].mismatch.inputs, sweeps[0].mismatch.count) == ({"x": "1234.0"}, 1)
    assert not table.as_json()["ok"]


@pytest.mark.parametrize("x", [2.0**-100, 0.7, 3.0, 1e20], ids=str)
def test_float32_sweep_finds_one_wrong_input_on_each_of_its_short_cuts(faulty, x):
    x = np.float32(x)
    chunk = int(x.view(np.int32)) >> 16
    op = faulty("tanh", formula=nudged(of.tanh.spec.formula, 4, where=lambda v: v == float(x)))
    (sweep,) = exhaustive.plan({"tanh": op}, [torch.float32], named=True)
    with np.errstate(all="ignore"):
        list(sweep.run(torch.device("cpu"), range(chunk - 1, chunk + 2)))
    assert (sweep.mismatch.inputs, sweep.mismatch.count) == ({"x": str(x)}, 1)
    assert sweep.ours.input == str(x) and sweep.tally.compared == 3 << 16


@pytest.fixture
def short_long_double(monkeypatch):
    """As on Apple silicon and Windows, where it has 64 bits."""
    monkeypatch.setitem(floats.WIDER, "d", "d")
    monkeypatch.setitem(floats.WIDER, "D", "D")


@pytest.mark.parametrize(
    ("dtype", "names"),
    [(torch.float64, "gelu pow lerp silu hypot sinc"), (torch.complex128, "exp2 sigmoid mean")],
)
def test_right_ops_pass_with_no_wider_type(short_long_double, dtype, names):
    ops = {name: registry.BUILTINS[name] for name in names.split()}
    report = runner.run(ops, targets(torch.device("cpu"), ["torch"]), [dtype])
    assert report.ok, "\n".join(report.lines())
    assert {entry.op for entry in report.entries.values() if entry.passed} == set(ops)


def test_a_few_ulps_are_still_found_with_no_wider_type(short_long_double, faulty):
    op = faulty("exp", formula=nudged(of.exp.spec.formula, 8))
    assert not runner.run({"exp": op}, targets(torch.device("cpu"), ["torch"]), [torch.float64]).ok


@pytest.mark.slow
@pytest.mark.parametrize("dtype", [torch.float64, torch.complex128])
def test_the_catalogue_passes_with_no_wider_type(short_long_double, dtype):
    report = runner.run(available_ops(()), CPU, [dtype])
    assert report.ok, "\n".join(report.lines())
