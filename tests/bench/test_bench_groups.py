"""Benchmarks of `@op` formulas: their peers do the same work, and groups have their own means."""

import dataclasses
import json
import math
import statistics

import pytest
import torch
from axis_formulas import FORMULAS, made
from click.testing import CliRunner

import opforge as of
from opforge.bench.measuring import measure
from opforge.bench.measuring.timing import Effort
from opforge.bench.problems import axis_suite, subjects
from opforge.bench.problems.cases import BOTH, GIVEN, Case
from opforge.bench.problems.choice import Choice
from opforge.bench.training import head
from opforge.cli import bench
from opforge.spec import registry

CPU = torch.device("cpu")
QUICK = Effort(seconds=0, sample_seconds=0, min_rounds=2)
FIRSTS = {case.op: case for case in reversed(axis_suite.cases(CPU))}


def small(case):
    shape = tuple(min(n, most) for n, most in zip(case.shape, (40, 64, 20, 16), strict=False))
    shape = (2, *shape[1:]) if len(shape) > 2 else shape
    shape = (1, 1, 300, 16) if case.op == "window_attention" else shape
    return dataclasses.replace(case, shape=shape, size=math.prod(shape))


def assert_timed(result):
    assert {e.status for e in result.entries.values()} == {"ok"}, result.entries
    assert result.speedup("eager")


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(axis_suite.WORKLOADS))
def test_each_workload_agrees_with_its_peers(name):
    workload = axis_suite.WORKLOADS[name]
    result = measure.measure(workload, small(FIRSTS[name]), ("eager", "fused"), CPU, QUICK)
    assert_timed(result)
    assert ("fused" in result.entries) == ("fused" in workload.kernels)


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(registry.AXIS_OPS.keys() - {head.NAME}))
def test_each_built_in_has_a_peer_that_agrees(name):
    op, shape = registry.AXIS_OPS[name], (2, 3, 20)
    (case,) = Choice(shapes=[shape], modes=[BOTH]).cases({name: op}, CPU)
    assert_timed(measure.measure(op, case, ["eager"], CPU, QUICK))


@pytest.mark.parametrize("name", FORMULAS)
def test_the_peer_of_a_formula_is_its_code_in_torch(name):
    formula, inputs = FORMULAS[name]
    op, given = of.op(formula), made(inputs, torch.float64)
    named = dict(zip(op.spec.parameters.names, op.spec.bind(given, {})[0], strict=True))
    case = Case(name, torch.float64, 1, GIVEN, BOTH)
    problem = subjects.problem_of(subjects.Called(op, named), case, CPU)
    found, wanted = problem.in_torch()(*problem.tensors), formula(*given)
    torch.testing.assert_close(found, wanted)


def run(line):
    return CliRunner().invoke(bench.command, line.split(), catch_exceptions=False)


def test_a_spec_is_timed_on_its_example(tmp_path, monkeypatch):
    monkeypatch.setattr(bench, "EFFORT", QUICK)
    (tmp_path / "specs.py").write_text(
        "import torch, opforge as of\n"
        "@of.op(example=lambda: (torch.randn(5, 7), torch.tensor([4, 0])))\n"
        "def picked(x, i):\n    return x[i].sum(0)\n"
    )
    line = f"--spec {tmp_path}/specs.py --peer eager --mode forward"
    done = run(line)
    assert done.exit_code == 0 and "float32[5x7], int64[2]" in done.output
    assert "timed on its spec's `example`" in run(line + " --size 64").output


def test_a_group_has_its_mean_and_its_peaks(tmp_path, monkeypatch):
    cases = [small(case) for case in axis_suite.cases(CPU)]
    monkeypatch.setattr(bench, "EFFORT", QUICK)
    monkeypatch.setattr(axis_suite, "cases", lambda device, with_long: cases)
    path = tmp_path / "r.json"
    done = run(f"--suite --group windows stencil token_shift attention --peer eager --json {path}")
    report = json.loads(path.read_text())
    assert [case["op"] for case in report["cases"]] == ["token_shift", "stencil"]
    ratios = [case["contenders"]["eager"]["speedup"] for case in report["cases"]]
    best = report["summary"]["groups"]["windows"]["best"]
    assert best == {"speedup": pytest.approx(statistics.geometric_mean(ratios)), "cases": 2}
    assert report["summary"]["lowest"] == {"windows": min(ratios)}
    assert not report["summary"]["overall"]
    assert "Geometric mean of a group" in done.output and "Peak memory" in done.output
