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
from opforge.spec.dtypes import ALL, STORABLE, is_inexact, name_of
from opforge.verify.compiled import compile_only
from opforge.verify.compiled.compile_cases import LOOPS, Covering

ARCHS = ["sm_80", "sm_90", "sm_100", "gfx942"]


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


def test_an_unknown_target_is_a_mistake():
    result = CliRunner().invoke(main, ["verify", "--compile-only", "--arch", "sm_9000", "add"])
    assert result.exit_code == 2 and "sm_90," in result.output


@pytest.mark.slow
def test_the_catalogue_compiles_for_every_target():
    assert compile_only.run(available_ops([]), [], ARCHS, False, None, lambda name: None)
