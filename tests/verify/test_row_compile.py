"""Row kernels, compiled for GPUs that are not there."""

import json

import pytest
import torch
import triton_helpers  # noqa: F401  (skips where there is no Triton)
from click.testing import CliRunner

from opforge.cli import main
from opforge.spec.registry import ROW_OPS
from opforge.verify.compiled import compile_only, row_cases


@pytest.mark.parametrize(
    "name, arch, length",
    [("rms_norm", "sm_90", 4096), ("cross_entropy", "sm_90", 2**17), ("scan", "gfx942", 64)],
)
def test_forward_and_backward_are_wide_and_do_not_spill(name, arch, length, tmp_path, monkeypatch):
    monkeypatch.setattr(row_cases, "LENGTHS", (length,))
    path = tmp_path / "report.json"
    words = ["verify", "--compile-only", "--arch", arch, "--dtype=bfloat16", "--json", str(path)]
    result = CliRunner().invoke(main, [*words, name])
    assert result.exit_code == 0, result.output
    rows = {row["kernel"]: row for row in json.loads(path.read_text())["kernels"]}
    assert rows[name]["load_bits"] == rows[f"{name}_backward"]["store_bits"] == 128
    assert rows[name]["float64_per_element"] == rows[f"{name}_backward"]["float64_per_element"] == 0


def test_rows_of_an_odd_length_are_not_held_to_vectors(monkeypatch):
    monkeypatch.setattr(row_cases, "LENGTHS", (1001,))
    words = ["verify", "rms_norm", "--compile-only", "--arch=sm_90", "--dtype=bfloat16"]
    result = CliRunner().invoke(main, words)
    assert result.exit_code == 0, result.output


@pytest.mark.slow
def test_every_row_op_compiles_for_every_target():
    archs = ["sm_80", "sm_90", "sm_100", "gfx942"]
    assert compile_only.run(ROW_OPS, [torch.bfloat16], archs, False, None, lambda name: None)
