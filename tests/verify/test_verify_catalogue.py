"""The catalogue against its references, and the references against torch and mpmath."""

import mpmath
import numpy as np
import pytest
import torch
from other_torch import OTHER_SLOPES

import opforge as of
from opforge.cli.common import available_ops
from opforge.spec import dtypes, probe
from opforge.spec.errors import DtypeError
from opforge.verify import fuzz, runner
from opforge.verify.bounds import floats
from opforge.verify.cases import samples, strided_cases
from opforge.verify.cases.case import Case, Tally, Tier, compare
from opforge.verify.cases.invocation import Invocation
from opforge.verify.references import REFERENCES
from opforge.verify.report import Report
from opforge.verify.sweep import torch_function
from opforge.verify.targets import targets

SUBJECTS = {**available_ops(()), **strided_cases.FUNCTIONS}
CPU = torch.device("cpu")
SHARDS = 8

COMPOSITES = {
    *("swiglu", "geglu", "bias_gelu", "squared_relu", "softcap", "snake", "adamw_step_"),
    *("to_float8", "from_float8", "scale", "sum", "mean", "permute_copy", "flip"),
}
"""The built-ins that are judged by composing other ops' references, or by moving elements."""

DIVISIONS = ("div", "true_divide", "addcdiv", "fmod", "remainder")
"""Their case with the number -0.0 has nothing finite to compare."""


def assert_all_judged(report):
    assert report.ok, "\n".join(report.lines())
    excused = ("outside the covering set", "it does not take")
    for entry in report.entries.values():
        skipped = {why: n for why, n in entry.skipped.items() if not why.startswith(excused)}
        assert sum(skipped.values()) <= (entry.op in DIVISIONS), (entry.title, skipped)


def test_each_builtin_has_a_reference_or_is_a_composite():
    assert set(available_ops(())) - set(REFERENCES) == COMPOSITES


@pytest.mark.parametrize("shard", range(SHARDS))
def test_covering_set_in_the_main_dtype_and_one_other(shard):
    names, others = sorted(SUBJECTS)[shard::SHARDS], (torch.float64, torch.bfloat16)
    others += (torch.complex64, torch.float16)
    chosen = [torch.float32, torch.int32, others[shard % len(others)]]
    report = runner.run({name: SUBJECTS[name] for name in names}, targets(CPU, ["cpu"]), chosen)
    assert_all_judged(report)
    assert {entry.op for entry in report.entries.values() if entry.passed} == set(names)


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["cpu", "triton", "torch"])
def test_covering_set(backend):
    assert_all_judged(runner.run(SUBJECTS, targets(CPU, [backend])))


@pytest.mark.gpu
def test_covering_set_on_a_gpu():
    assert_all_judged(runner.run(SUBJECTS, targets(torch.device("cuda"), ["triton"])))


@pytest.mark.parametrize(("backend", "count"), [("cpu", 40), ("triton", 8), ("torch", 16)])
def test_random_formulas(backend, count):
    (target,) = targets(CPU, [backend])
    if target.missing:
        pytest.skip(target.missing)
    report = Report([target], "fuzz")
    fuzz.check(range(count), (), report)
    assert report.ok, "\n".join(report.lines())
    assert report.passed >= 0.75 * count


def test_bounds_hold_beside_branch_points_and_for_a_0_dim_tensor_that_wraps():
    def ends_near_one(z):
        return of.acosh(of.cosh(z)), of.asin(of.sgn(z))

    near = torch.tensor(
        [-5e-154 + 1e-6j, 1e-130 - 1e-69j, 0.5 + 2e-16j, 1 + 1j], dtype=torch.cdouble
    )
    wraps = {"x": torch.tensor(200, dtype=torch.uint8), "y": torch.ones(3, dtype=torch.int8)}
    assert of.lt(**wraps).all() and torch.lt(*wraps.values()).all()
    for call in (Invocation(of.elementwise(ends_near_one), {"z": near}), Invocation(of.lt, wraps)):
        tally = Tally()
        case = Case("op", torch.int8, "", Tier.CORE, call.run, call.expect)
        with np.errstate(all="ignore"):
            assert compare(case, case.run(CPU), None, tally) == []
        assert tally.compared >= 3


def test_a_seed_always_gives_the_same_formula():
    labels = [fuzz.case_of(seed).label for seed in (5, 6, 5)]
    assert labels[0] == labels[2] != labels[1]


@pytest.mark.parametrize("dtype", dtypes.FLOATS, ids=str)
def test_samples_hold_both_signs_of_each_special_value(dtype):
    x, y = samples.columns([dtype, dtype], [None, None], samples.generator())
    specials = np.array([0.0, -0.0, np.inf, -np.inf, np.nan, -np.nan], x.dtype)
    pairs = set(zip(floats.rank(x), floats.rank(y), strict=True))
    assert all((a, b) in pairs for a in floats.rank(specials) for b in floats.rank(specials))
    assert floats.same(floats.array_of(floats.tensor_of(x, dtype)), x, nan_bits=True).all()


def test_rounding_is_done_once():
    assert floats.cast(np.array([5 * 2**-25 + 2**-60]), torch.float16) == 3 * 2**-24
    assert floats.cast(np.array([1 + 2**-8 + 2**-40]), torch.bfloat16) == 1.0078125
    assert floats.cast(np.array([2**60 + 2**52 + 1]), torch.bfloat16) == 2.0**60 + 2.0**53
    big = np.array([470, -np.inf, 61440], np.float32)
    assert floats.cast(big, torch.float8_e4m3fn).tolist() == [448, -448, 448]
    assert floats.cast(big, torch.float8_e5m2).tolist() == [448, -np.inf, np.inf]


def torch_ops():
    for name in available_ops(()):
        # Torch has no imag of real values, and its gradient of polar is wrong below zero.
        if name in REFERENCES and name not in ("imag", "polar") and torch_function(name):
            yield name


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", list(torch_ops()))
def test_reference_agrees_with_torch_on_plain_inputs_ties_and_kinks(name):
    """No kernel of ours runs here. Torch's float64 is good enough away from the tails."""
    op, grid = SUBJECTS[name], [-3, -1, -0.5, -0.3, 0, 0.3, 0.5, 0.8, 1, 2, 3, 3.7, 6]
    try:
        signature = probe.signature_for(op, torch.float64)
    except DtypeError:
        pytest.skip("it takes no floats")
    values, rng = probe.example_values(op), samples.generator(name)
    for parameter, entry in zip(op.spec.parameters.names, signature, strict=True):
        if parameter not in values:
            values[parameter] = torch.tensor(rng.choice(grid, 400)).to(entry.dtype)
    call = Invocation(op, values)
    with np.errstate(all="ignore"):
        expected = call.expect()
    leaves = {n: call.tensors[n].clone().requires_grad_() for n in call._wrt}
    names, count = op.spec.parameters.names, op.spec.parameters.positional
    given = [leaves.get(n, values[n]) for n in names[:count]]
    while given[-1] is op.spec.parameters.defaults.get(names[len(given) - 1], ...):
        given.pop()
    y = torch_function(name)(*given)
    y = y[0] if isinstance(y, tuple) else y
    theirs = {next(iter(expected)): y}
    has_none = name in ("heaviside", "floor_divide")
    if y.requires_grad and not has_none and name not in OTHER_SLOPES:
        grads = torch.autograd.grad(
            y, list(leaves.values()), call._seeds[0], materialize_grads=True
        )
        theirs |= {f"gradient of {n}": grad for n, grad in zip(leaves, grads, strict=True)}
    for label, tensor in theirs.items():
        bound, x = expected[label].bound, floats.array_of(tensor.clone())
        judged = ~bound.unbounded & (np.isfinite(x) | label.startswith("result"))
        judged &= True if x.dtype == bool else bound.width < 1e-9
        assert judged.mean() > 0.2, label
        np.testing.assert_allclose(x[judged], bound.low[judged], 1e-7, 1e-9, err_msg=label)


@pytest.mark.parametrize(
    ("name", "function", "x"),
    [
        ("gelu", lambda x: x * mpmath.ncdf(x), -9),
        ("gelu", lambda x: x * mpmath.ncdf(x), -37),
        ("sigmoid", lambda x: 1 / (1 + mpmath.exp(-x)), 45),
        ("mish", lambda x: x * mpmath.tanh(mpmath.log1p(mpmath.exp(x))), -50),
        ("tanhshrink", lambda x: x - mpmath.tanh(x), 2**-20),
        ("logit", lambda x: mpmath.log(x / (1 - x)), 0.5 + 2**-40),
        ("sinc", mpmath.sincpi, 2**-12),
        ("erfcx", lambda x: mpmath.exp(x * x) * mpmath.erfc(x), 30),
        ("log_ndtr", lambda x: mpmath.log(mpmath.ncdf(x)), 9),
        ("erfinv", mpmath.erfinv, 1 - 2**-30),
        ("digamma", mpmath.digamma, -2.25),
    ],
)
def test_reference_keeps_its_digits_where_plain_forms_lose_them(name, function, x):
    reference, at = REFERENCES[name], np.array([x], np.longdouble)
    with mpmath.workprec(300), np.errstate(all="ignore"):
        wanted = function(mpmath.mpf(x)), mpmath.diff(function, x, h=mpmath.mpf(2) ** -100)
        found = reference.value(at), reference.gradient(np.ones_like(at), at)[0]
    np.testing.assert_allclose(np.concatenate(found).astype(float), np.array(wanted, float), 1e-15)
