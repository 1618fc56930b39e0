"""`verify --compile-only`, and what the compiler makes of our kernels for each target."""

import json

import pytest
import torch
from click.testing import CliRunner
from triton_helpers import calls_of

import opforge as of
from opforge.backends.triton import device
from opforge.cli import main
from opforge.cli.common import available_ops
from opforge.codegen import float_pairs
from opforge.spec.dtypes import ALL, STORABLE, is_inexact, name_of
from opforge.verify.compiled import budgets, compile_cases, compile_only, paths
from opforge.verify.compiled.compile_cases import LOOPS, Covering

ARCHS = ["sm_80", "sm_89", "sm_90", "sm_100", "gfx942"]


def only_call(function):
    return calls_of(function)[0]


def reading(call, arch, **changes):
    found = compile_only.build(device.Variant.of(call)._replace(**changes), arch)
    assert not isinstance(found, str), found
    return found


@pytest.mark.parametrize("arch", ARCHS)
def test_aligned_flat_and_row_loops_move_128_bits(arch):
    def zeros(*shape, dtype):
        return torch.zeros(shape, dtype=dtype)

    for function in [
        lambda: of.swiglu(*[zeros(4099, dtype=torch.bfloat16)] * 2),
        lambda: of.add(*[zeros(4099, dtype=torch.int8)] * 2),
        lambda: of.mul(*[zeros(4099, dtype=torch.complex128)] * 2),
        lambda: of.bias_gelu(
            zeros(64, 1000, dtype=torch.float32), zeros(1000, dtype=torch.float32)
        ),
    ]:
        found = reading(only_call(function), arch)
        assert (found.load_bits, found.store_bits, found.spilled_bytes) == (128, 128, 0)


@pytest.mark.parametrize("arch", ARCHS)
def test_arithmetic_roots_and_casts_are_exact(arch):
    def formula(x, y):
        casts = [of.cast(x, dtype) for dtype in (torch.float8_e5m2, torch.int8, torch.float16)]
        return x * y + x, x / y, of.sqrt(x), of.floor(x), *casts

    op = of.define(of.ElementwiseSpec("exact", formula))
    call = only_call(lambda: op(torch.ones(9), torch.ones(9)))
    assert reading(call, arch).inexact == ()


def test_the_checks_can_fail():
    call = only_call(lambda: of.div(torch.ones(9), torch.ones(9)))
    variant = device.Variant.of(call)

    def problems(arch, **changes):
        built = compile_only.build(variant._replace(**changes), arch)
        return " ".join(compile_only.problems(call, built))

    assert problems("sm_90") == ""
    rough = variant.source.replace("tl.div_rn(x0, x1)", "x0 / x1")
    assert "div.full" in problems("sm_90", source=rough)
    assert "does not compile" in problems("sm_90", source=variant.source.replace("x1)", "x7)", 1))
    unaligned = device.Variant.of(call, [False] * 3).multiples
    assert "widest load has 32 bits" in problems("sm_90", multiples=unaligned)
    # A block of 1024 threads leaves each of them 64 registers.
    crowded = {"constants": (("BLOCK", 64 * 1024),), "threads": 1024}
    assert "spills" in problems("sm_90", **crowded)


def test_the_catalogue_covers_every_dtype_in_every_loop():
    ops = available_ops([])
    covering = Covering(ops, [], False)
    cases = [case for name, op in ops.items() for case in covering.cases(name, op)]
    assert {case.op for case in cases} == set(ops)
    pairs = {(case.dtype, case.loop) for case in cases}
    for dtype in STORABLE:
        for loop in LOOPS:
            summed = dtype in ALL and (loop != "overlap" or is_inexact(dtype))
            if summed or not ("sum" in loop or loop == "overlap"):
                assert (name_of(dtype), loop) in pairs


def test_the_command_compiles_each_loop_for_each_target(tmp_path):
    path = tmp_path / "report.json"
    words = ["verify", "--compile-only", "--arch=sm_100,gfx942", "--dtype=float16", "mean", "flip"]
    result = CliRunner().invoke(main, [*words, "--json", str(path)])
    assert result.exit_code == 0, result.output
    report = json.loads(path.read_text())
    assert report["version"] == 1 and report["ok"]
    for arch in ("sm_100", "gfx942"):
        assert {row["loop"] for row in report["kernels"] if row["arch"] == arch} == set(LOOPS)


def figures_of(tmp_path, arch, dtype, *names):
    """The exit code, and the rows, of a check of only those kernels that have a budget."""
    path = tmp_path / "report.json"
    words = ["verify", "--compile-only", "--arch", arch, "--dtype", dtype, "--json", str(path)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compile_cases, "LOOPS", ())
        result = CliRunner().invoke(main, [*words, *names])
    return result.exit_code, json.loads(path.read_text())["kernels"]


def test_bfloat16_activations_are_within_an_h100s_budget(tmp_path):
    names = ["silu", "sigmoid", "tanh", "gelu", "softplus", "log", "swiglu", "bias_gelu"]
    code, rows = figures_of(tmp_path, "sm_90", "bfloat16", *names)
    assert code == 0 and all(1 < row["instructions_per_byte"] <= 8.9 for row in rows)
    assert {*names, *(f"{name}_backward" for name in names)} <= {row["kernel"] for row in rows}


def test_layer_norm_and_cross_entropy_are_within_an_h100s_budget(tmp_path):
    code, rows = figures_of(tmp_path, "sm_90", "bfloat16", "layer_norm", "cross_entropy")
    assert code == 0 and len(rows) >= 12
    assert all(1 < row["instructions_per_byte"] <= 11.15 for row in rows)


def test_optimiser_steps_and_sums_spare_an_l4s_float64(tmp_path):
    code, rows = figures_of(tmp_path, "sm_89", "float32", "adamw_step_", "sum", "mean")
    assert code == 0 and len(rows) > 9 and max(row["float64_per_element"] for row in rows) <= 0.1
    assert all(row["instructions_per_byte"] > 1 for row in rows if row["kernel"] == "sum")


def test_a_kernel_over_its_budget_fails(tmp_path, monkeypatch):
    monkeypatch.setattr(float_pairs, "can_pair", lambda graph, sums: False)
    monkeypatch.setattr(compile_cases, "BUDGETS", ())  # no kernels but the main ones
    code, rows = figures_of(tmp_path, "sm_89", "float32", "sum")
    assert code == 1 and "float64 per element, over its budget" in rows[0]["problems"][0]
    row = {"arch": "sm_90", "dtype": "bfloat16", "op": "gelu", "loop": "flat"}
    assert list(budgets.excesses({**row, "instructions_per_byte": 8.91}))


def test_the_common_path_takes_loops_and_leaves_out_calls_and_detours():
    code = """S2R R0, SR_TID.X
        @P0 EXIT
        @P1 BRA `(.L_x_2)
        .L_x_0
        LDG.E R1, [R2.64]
        @P2 BRA `(.L_x_1)
        DMUL R4, R4, R4
        .L_x_1
        F2F.F64.F32 R4, R1
        @P3 CALL.REL.NOINC `(.L_x_2)
        BRA `(.L_x_0)
        .L_x_2
        @P4 BRA `(.L_x_3)
        CALL.REL.NOINC `(slow)
        EXIT
        .L_x_3
        DADD R4, R4, R6
        STG.E.64 [R2.64], R4
        EXIT"""
    lines = [line.strip() for line in code.splitlines()]
    text = "\n".join(f"{x}:" if x.startswith(".") else f"  /*0000*/ {x} ;" for x in lines)
    assert paths.common_path(text, paths.SASS) == ((7, 1), (4, 1))


def test_an_unknown_target_is_a_mistake():
    result = CliRunner().invoke(main, ["verify", "--compile-only", "--arch", "sm_9000", "add"])
    assert result.exit_code == 2 and "sm_90," in result.output


@pytest.mark.slow
def test_the_catalogue_compiles_for_every_target():
    assert compile_only.run(available_ops([]), [], ARCHS, False, None, lambda name: None)
