"""Benchmarks of row ops: their peers are right, and the suite covers what it says."""

import dataclasses
import itertools
import math

import pytest
import torch

import opforge as of
from opforge.bench.measuring import measure, scaling
from opforge.bench.measuring.timing import Effort
from opforge.bench.problems import row_suite, scans, subjects
from opforge.bench.problems.cases import BOTH, FORWARD, Case
from opforge.spec import registry

CPU = torch.device("cpu")
QUICK = Effort(seconds=0, sample_seconds=0, min_rounds=2)


def timed(op, shape=(6, 40), mode=FORWARD, layout="flat", peers=("eager",), **arguments):
    along_rows = subjects.is_along_rows(op)
    size = math.prod(shape)
    case = Case("op", torch.float32, size, layout, mode, arguments, shape, along_rows)
    result = measure.measure(op, case, peers, CPU, QUICK)
    assert {(e.status, e.note) for e in result.entries.values()} == {("ok", "")}
    assert all(result.speedup(peer) for peer in peers)
    return result


@pytest.mark.parametrize("way", [scans.pairwise, scans.doubling, scans.stepped])
@pytest.mark.parametrize(("length", "reverse"), [(1, False), (2, True), (13, False), (16, True)])
def test_each_scan_in_torch_equals_the_recurrence(way, length, reverse):
    torch.manual_seed(0)
    a, b, grad = torch.randn(3, 2, length, dtype=torch.float64).requires_grad_().unbind()
    h, states = 0, {}
    for t in reversed(range(length)) if reverse else range(length):
        h = states[t] = a[:, t] * h + b[:, t]
    wanted = torch.stack([states[t] for t in range(length)], -1)
    found = scans.scan_by(way)(a, b, -1, reverse)
    torch.testing.assert_close(found, wanted)
    torch.testing.assert_close(*(torch.autograd.grad(y, (a, b), grad) for y in (found, wanted)))


def test_the_row_cases_cover_what_they_claim():
    cases = row_suite.cases(CPU)
    assert len({str(case) for case in cases}) == len(cases)
    wanted = set(itertools.product((torch.float32, torch.bfloat16), (FORWARD, BOTH)))
    for op in ("rms_norm", "layer_norm", "softmax", "cross_entropy", "rope", "scan"):
        assert {(case.dtype, case.mode) for case in cases if case.op == op} == wanted
    assert {4, 64, 128_000, 2**21} <= {case.shape[-1] for case in cases}
    for case in (case for case in cases if case.op == "own_rms_norm"):
        assert dataclasses.replace(case, op="rms_norm") in cases


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(registry.ROW_OPS))
def test_every_row_builtin_has_a_peer_that_agrees(name):
    timed(registry.ROW_OPS[name], mode=FORWARD if name.startswith("arg") else BOTH)


def test_only_what_models_train_gets_a_gradient():
    result = timed(of.rope, (3, 5, 8), BOTH)
    assert result.shapes == [(3, 5, 8), (5, 8), (5, 8)]
    assert result.gradient_bytes == 3 * 5 * 8 * 4


def test_a_users_formula_is_its_own_peer_with_no_op_of_ours_in_it(monkeypatch):
    @of.rowwise
    def mixed(x):
        a, b = x.chunk(2, -1)
        y = torch.cat([of.softmax(a, -1), of.silu(b)], -1) - x.max(-1, keepdim=True).values
        return (y + of.sum(x, -1, True) / x.shape[-1])[..., ::2] * torch.arange(x.size(-1) // 2)

    result = timed(mixed)
    problem = subjects.problem_of(mixed, result.case, CPU)
    peer, wanted = problem.in_torch(), mixed(*problem.tensors)
    monkeypatch.setattr(of.Op, "__call__", None)
    torch.testing.assert_close(peer(*problem.tensors), wanted)


def test_an_elementwise_formula_may_read_sizes():
    timed(of.elementwise(lambda x: x / x.shape[-1]))


def test_a_row_op_scales_in_rows_and_in_length():
    case = Case("softmax", torch.float32, 24, shape=(2, 3, 4), along_rows=True)
    assert [(c.shape, c.size) for c in scaling.series(case)] == [
        ((2, 3, 4), 24),
        ((20, 3, 4), 240),
        ((2, 3, 40), 240),
    ]
