"""verify and check on an `OpSpec`: right kernels pass, and each planted fault is reported."""

import json
import math

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from axis_formulas import FORMULAS, made
from click.testing import CliRunner

import opforge as of
from opforge.backends.nests import Schedules
from opforge.backends.selection import use_backend
from opforge.backends.triton import nests as triton_nests
from opforge.cli import main
from opforge.codegen.nests.triton_sums import TritonSums
from opforge.spec import registry
from opforge.spec.op import FrontedOp
from opforge.verify import runner
from opforge.verify.axes.textbook import TEXTBOOK
from opforge.verify.axes.variants import VARIANTS
from opforge.verify.compiled import compile_only
from opforge.verify.references.layers import LAYERS
from opforge.verify.rows import in_torch
from opforge.verify.targets import targets

CPU, FALLBACK, TRITON = (targets(torch.device("cpu"), [n]) for n in ("cpu", "torch", "triton"))
ATTENTION = of.scaled_dot_product_attention


def assert_passes(report):
    assert report.ok, "\n".join(report.lines())
    reasons = {why for entry in report.entries.values() for why in entry.skipped}
    assert all(why.startswith("outside the covering") for why in reasons), reasons


def wrong_in(report):
    assert "FAILED" in report.title, report
    return {row[0] for row in report.rows if "WRONG" in row[-1]}


def test_every_built_in_has_references_and_cases():
    assert set(LAYERS) == set(TEXTBOOK) == set(VARIANTS) == set(registry.AXIS_OPS)


def test_the_built_ins_pass_in_the_smallest_set():
    assert_passes(runner.run(registry.AXIS_OPS, FALLBACK, [torch.float32]))


@pytest.mark.slow
@pytest.mark.parametrize("name", registry.AXIS_OPS)
def test_a_built_in_passes_the_covering_set(name):
    assert_passes(runner.run({name: registry.AXIS_OPS[name]}, CPU + TRITON))


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float64])
@pytest.mark.parametrize("name", ["shift", "circular", "strided conv", "messages", "contrastive"])
def test_a_formula_passes_with_a_bound_on_every_value(name, dtype):
    formula, inputs = FORMULAS[name]
    with use_backend("torch"):
        report = of.check(of.op(formula, name="formula"), *made(inputs, dtype))
    assert report.ok and not report.remarks, report
    assert "gradient of" in report.rows[2][0] and {row[3] for row in report.rows[1:]} == {"0"}


def tiled_attention(fault):
    """Torch code in the place of the built-in's kernels, over tiles of 32 keys."""

    def scaled_dot_product_attention(query, key, value, window=None):
        q, k, v = (x.float() for x in (query, key, value))
        gap = torch.arange(q.shape[-2])[:, None] - torch.arange(k.shape[-2])
        seen = gap.abs() <= window if fault == "mask off by one" else gap.abs() < window
        peak, total, y = torch.full((q.shape[-2], 1), -1e30), 0, 0
        for at in (slice(start, start + 32) for start in range(0, k.shape[-2], 32)):
            scores = (q @ k[..., at, :].mT / 4).masked_fill(~seen[:, at], -math.inf)
            if fault == "skipped tile counts" and at.start == 96:
                scores = torch.cat([torch.zeros_like(scores[..., :32, :]), scores[..., 32:, :]], -2)
            before, peak = peak, peak.maximum(scores.detach().amax(-1, True))
            powers, rescale = (scores - peak).exp(), (before - peak).exp()
            total = total * rescale + powers.sum(-1, True)
            if fault == "backward skips a tile" and at.start == 64:
                powers = powers.detach()
            if fault == "factors in bfloat16":
                powers = powers.bfloat16().float()
            y = y * (1 if fault == "missing rescale" else rescale) + powers @ v[..., at, :]
        return (y / total * (1 + 3e-6 * (fault == "slightly large"))).to(query.dtype)

    return FrontedOp(ATTENTION.core, scaled_dot_product_attention)


def checked(fault, dtype):
    inputs = made([(128, 16)] * 3, dtype)
    return of.check(tiled_attention(fault), *inputs, window=40)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_planted_faults_in_attention_are_found(dtype):
    assert checked(None, dtype).ok
    for fault in ("mask off by one", "skipped tile counts", "missing rescale"):
        assert {"result", "gradient of value"} <= wrong_in(checked(fault, dtype)), fault
    found = wrong_in(checked("backward skips a tile", dtype))
    assert {"gradient of query", "gradient of key"} <= found and "result" not in found


def test_a_product_may_not_err_much_more_than_eager():
    assert "result" in wrong_in(checked("factors in bfloat16", torch.float32))
    assert "an error whose norm is" in repr(checked("slightly large", torch.float32))


def skip_a_tile(monkeypatch):
    stretch = TritonSums.stretch

    def shorter(self, *given):
        found = stretch(self, *given)
        return found._replace(trips=f"tl.minimum({found.trips}, 3)")

    monkeypatch.setattr(TritonSums, "stretch", shorter)


def leave_the_rescale_out(monkeypatch):
    following = TritonSums.following

    def without(self, peak, rescaled, kept, scope):
        return following(self, peak, rescaled, ({peak: kept[0][peak]},), scope)

    monkeypatch.setattr(TritonSums, "following", without)


@pytest.mark.parametrize("plant", [skip_a_tile, leave_the_rescale_out])
def test_a_fault_in_a_users_kernel_is_found(monkeypatch, plant):
    pytest.importorskip("triton")

    def causal(q, k, v):
        is_later = torch.arange(q.shape[0])[:, None] < torch.arange(k.shape[0])
        return (q @ k.mT).masked_fill(is_later, -torch.inf).softmax(-1) @ v

    plant(monkeypatch)
    monkeypatch.setattr(triton_nests, "SCHEDULES", Schedules(triton_nests.TritonNests))
    with use_backend("triton"):
        op = of.op(causal, name=plant.__name__)
        report = of.check(op, *made([(67, 9), (67, 9), (67, 10)], torch.float32))
    assert "result" in wrong_in(report)


def test_a_users_reference_is_the_judge():
    def reference(x, w):
        return np.tanh(x @ w).sum(0)

    def example():
        return torch.randn(9, 20), torch.randn(20, 70) / 4

    def verified(formula):
        op = of.op(formula, name="layer", reference=reference, example=example)
        return runner.run({"layer": op}, FALLBACK, [torch.float32])

    assert_passes(verified(lambda x, w: (x @ w).tanh().sum(0)))
    assert verified(lambda x, w: (x @ w).tanh()[1:].sum(0)).failed


def test_wrong_running_statistics_are_found():
    def batch_norm(input, running_mean, running_var, training):
        running_mean.lerp_(input.detach().mean(0), 0.1)
        running_var.lerp_(input.detach().var(0, correction=0), 0.1)
        return F.batch_norm(input, None, None, training=True)

    op, x = FrontedOp(of.batch_norm.core, batch_norm), torch.randn(70, 5)
    assert wrong_in(of.check(op, x, torch.zeros(5), torch.ones(5), True)) == {"result 2"}


SPECS = '''
import torch
import opforge as of

@of.op
def mixed(q, k, v):
    """Attention with no normaliser."""
    return (q @ k.mT / 4).sigmoid() @ v

@of.op
def awkward(x):
    return x.view(13, 17).sum(0)
'''


def test_the_commands_take_a_spec_file(tmp_path):
    (spec := tmp_path / "mine.py").write_text(SPECS)

    def opforge(command, *args, code=0):
        result = CliRunner().invoke(main, [command, "--spec", *map(str, (spec, *args))])
        assert result.exit_code == code, result.output
        return result.output

    assert "mixed    op           Attention with no normaliser." in opforge("list")
    output = opforge("verify", "--backend", "torch", "--dtype", "float16")
    assert "mixed    1 passed" in output and "give it `example=" in output
    opforge("generate", "--out", tmp_path, "mixed")
    assert {path.name for path in tmp_path.glob("cpu/*")} >= {"mixed.cpp", "nest.h", "driver.h"}
    assert "tl.dot(" in (tmp_path / "gpu" / "mixed_backward.py").read_text()
    refusal = opforge("generate", "--standalone", "--out", tmp_path, "mixed", code=2)
    assert "leave --standalone out" in refusal


def test_attention_compiles_for_the_tensor_cores(tmp_path, monkeypatch):
    pytest.importorskip("triton")
    name, path = ATTENTION.spec.name, tmp_path / "report.json"
    sizes = {"width 128": {70: 1024, 16: 128}}
    monkeypatch.setitem(compile_only.axis_cases._AS_IN_MODELS, name, sizes)

    def compiles():
        return compile_only.run({name: ATTENTION}, [torch.bfloat16], ["sm_90"], False, path, id)

    assert compiles()
    rows = json.loads(path.read_text())["kernels"]
    assert sum(row["tensor_cores"] and row["shared_bytes"] > 0 for row in rows) >= 3
    assert not any(row["float_atomics"] or row["spilled_bytes"] for row in rows)
    monkeypatch.setitem(compile_only._SHARED_KIB, "sm_90", 1)
    assert not compiles() and "bytes of shared memory" in path.read_text()


@pytest.mark.slow
def test_every_built_in_compiles_for_every_target():
    pytest.importorskip("triton")
    ops, archs = {**registry.AXIS_OPS, "group_norm": of.group_norm}, ["sm_80", "sm_90", "gfx942"]
    assert compile_only.run(ops, [], [*archs, "sm_89", "sm_100"], False, None, id)


@pytest.mark.parametrize("define", [of.op, of.rowwise])
def test_a_tie_is_judged_by_our_rule_with_any_torch(define, monkeypatch):
    def formula(x, y):
        return (x.clamp(min=0) + torch.fmax(x, y) + (x * 2).clamp_(-2, 2)).sum(-1)

    given = torch.cartesian_prod(*[torch.arange(-2.0, 3)] * 2).T.reshape(2, 5, 5)
    x, y = (part.clone().requires_grad_() for part in given)
    monkeypatch.setattr(in_torch, "favours_on_ties", lambda: False)
    assert of.check(define(formula), x, y).ok
