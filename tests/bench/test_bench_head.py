"""`opforge bench` on dropout, and on a linear layer with its loss."""

import json

import pytest
from click.testing import CliRunner
from stored_reports import assert_reads_as

from opforge.bench.measuring.timing import Effort
from opforge.bench.training import head
from opforge.cli import bench, main

QUICK = Effort(seconds=0, sample_seconds=0, min_rounds=2)


@pytest.fixture
def run(monkeypatch, tmp_path):
    monkeypatch.setattr(bench, "EFFORT", QUICK)
    monkeypatch.setattr(head, "_EFFORT", QUICK)
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(main, ["bench", "--device", "cpu", *line.split()])


def test_the_head_is_timed_beside_its_peers(run, tmp_path):
    assert run("linear_cross_entropy --shape 8x4x40 --json head.json").exit_code == 0
    report = json.loads((tmp_path / "head.json").read_text())
    assert_reads_as("head", report)
    rows = report["rows"]
    assert sum(row["name"].startswith("opforge") for row in rows) == 2
    assert all(row["seconds"] > 0 and row["differs"] is None for row in rows)


def test_a_wrong_loss_fails_the_run(run, monkeypatch):
    right = head.linear_cross_entropy
    monkeypatch.setattr(head, "linear_cross_entropy", lambda *a, **k: right(*a, **k) * 1.1)
    done = run("linear_cross_entropy --shape 8x4x40")
    assert done.exit_code == 1 and "opforge, against eager" in done.output


@pytest.mark.parametrize("rest", ["softmax", "--shape 8x4", "--dtype int8", "--suite"])
def test_the_head_runs_alone(run, rest):
    done = run(f"linear_cross_entropy {rest}")
    assert done.exit_code == 2 and "linear_cross_entropy" in done.output


def test_formulas_that_draw_are_timed(run):
    done = run("dropout dropout_add_norm --shape 6x40 --mode forward --peer eager")
    assert done.exit_code == 0 and "only shapes were compared" in done.output
