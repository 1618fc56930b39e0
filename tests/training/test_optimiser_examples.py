"""The examples of optimisers, and their benchmark."""

import json
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from click.testing import CliRunner
from stored_reports import assert_reads_as

from opforge.bench.measuring.timing import Effort
from opforge.bench.training import steps
from opforge.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_lion_and_the_8_bit_adam_fit_the_data():
    example = runpy.run_path(str(EXAMPLES / "optimisers.py"))
    for name, lr, most in (("Lion", 5e-3, 4.01), ("Adam8", 1e-2, 2.2)):
        loss, held = example["fit"](example[name], lr, steps=150)
        assert loss < 0.05 and held < most  # the loss starts at 0.5


def test_a_block_of_zeros_leaves_the_8_bit_adam_at_rest():
    param = torch.ones(300)
    param.grad = torch.zeros(300)
    optimizer = runpy.run_path(str(EXAMPLES / "optimisers.py"))["Adam8"]([param])
    for _ in range(2):
        optimizer.step()
    assert (param == 1).all() and not optimizer.state[param]["mean_scale"].any()


@pytest.mark.slow
def test_pure_bfloat16_follows_float32():
    command = [sys.executable, EXAMPLES / "train_in_bfloat16.py"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("is_right", [True, False])
def test_the_benchmark_compares_results_before_it_times(monkeypatch, tmp_path, is_right):
    monkeypatch.setattr(steps, "MODELS", {"tiny": lambda: [(40, 9), (30,)]})
    monkeypatch.setattr(steps, "EFFORT", Effort(0.001, 0.0001, 2, 2))
    if not is_right:
        monkeypatch.setattr(steps, "AdamW", lambda params, **_: torch.optim.AdamW(params, lr=2e-3))
    path = tmp_path / "steps.json"
    result = CliRunner().invoke(main, ["bench", "--optimisers", "--json", str(path)])
    assert result.exit_code == (0 if is_right else 1), result.output
    report = json.loads(path.read_text())
    assert_reads_as("optimisers", report)
    rows = report["rows"]
    assert [row["agrees"] for row in rows] == [is_right or "clip" in row["case"] for row in rows]
    assert len(rows) == 6
