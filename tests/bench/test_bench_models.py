"""`opforge bench --models`: its checks and its report. No time is asserted."""

import json
import math
import sys

import pytest
import torch
from stored_reports import assert_reads_as

from opforge.bench.measuring import timing
from opforge.bench.training import judging, models, networks

CPU = torch.device("cpu")


@pytest.fixture
def small(monkeypatch):
    """The run, in this process, with one small model and one that cannot be had."""
    torch._dynamo.reset()
    lstm = {"lstm": lambda: (networks.Recurrent(4), torch.randn(2, 8, 4))}
    monkeypatch.setattr(networks, "NETWORKS", networks.NETWORKS | lstm)
    monkeypatch.setattr(models, "_WAYS", {"lstm": ("fuse", "opforge"), "distilgpt2": ("opforge",)})
    monkeypatch.setattr(models, "_in_new_process", models.measure)
    monkeypatch.setattr(models, "_WARM_UP_SECONDS", 0)
    monkeypatch.setattr(models, "_EFFORT", timing.Effort(seconds=0, min_rounds=3))
    monkeypatch.setitem(sys.modules, "transformers", None)


def test_the_report(small, tmp_path, capsys):
    assert models.run(CPU, tmp_path / "models.json")
    report = json.loads((tmp_path / "models.json").read_text())
    assert_reads_as("models", report)
    assert [(row["model"], row["way"], row["status"]) for row in report["rows"]] == [
        ("lstm", "eager", "ok"),
        ("lstm", "fuse", "ok"),
        ("lstm", "opforge", "ok"),
        ("distilgpt2", "eager", "skipped"),
        ("distilgpt2", "opforge", "skipped"),
    ]
    assert 0 < report["rows"][0]["ceiling"] < 1
    assert all(row["rest"] > 0 and row["first_step"] > 0 for row in report["rows"][:3])
    assert "distilgpt2: skipped: transformers is not installed" in capsys.readouterr().out


FAULTS = {
    "predictions": lambda y, loss: (y * 1.001, loss),
    "loss": lambda y, loss: (y, loss + 0.001 * loss.detach()),
    "gradients": lambda y, loss: (y, loss + 0.001 * (loss - loss.detach())),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_small_error_fails_the_run_though_float64_is_asked(small, monkeypatch, capsys, fault):
    def faulty(model, **_):
        return lambda batch: FAULTS[fault](*model(batch))

    monkeypatch.setattr(torch, "compile", faulty)
    assert not models.run(CPU, None)
    assert "WRONG" in capsys.readouterr().out


@pytest.mark.parametrize("fault", [None, *FAULTS])
def test_bfloat16_is_judged_by_its_distance_from_float64(small, monkeypatch, tmp_path, fault):
    def in_float32(model, **_):
        def forward(batch):
            wide = {name: weight.float() for name, weight in model.named_parameters()}
            found = torch.func.functional_call(model, wide, batch.float())
            faulty = FAULTS[fault](*found) if fault else found
            return [(x + 100 * (y - x)).bfloat16() for x, y in zip(found, faulty, strict=True)]

        return forward

    monkeypatch.setattr(torch, "compile", in_float32)
    monkeypatch.setattr(models, "_WAYS", {"lstm": ("opforge",)})
    assert models.run(CPU, tmp_path / "models.json", [torch.bfloat16], ["lstm"]) is (fault is None)
    _, row = json.loads((tmp_path / "models.json").read_text())["rows"]
    assert row["dtype"] == "bfloat16" and row["error"] > judging.TOLERANCE


def test_under_dropout_every_way_is_judged_with_eagers_masks(small, monkeypatch):
    def dropping():
        return torch.nn.Sequential(torch.nn.Dropout(), networks.Recurrent(4)), torch.randn(1, 8, 4)

    monkeypatch.setitem(networks.NETWORKS, "lstm", dropping)
    rows = models.measure("lstm", ["opforge", "inductor"], CPU, "float32", True)
    assert [row.status for row in rows] == ["ok"] * 3


class Rectified(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.weight, self.act = torch.nn.Parameter(torch.ones(3)), torch.nn.ReLU()

    def forward(self, x):
        return (y := self.act(x + self.weight)), y.sum()


@pytest.mark.parametrize(("shift", "factor"), [(1e-6, 1), (1e-6, 1.001), (1e-4, 1), (1e-2, 1)])
def test_only_a_value_within_rounding_of_0_may_take_a_relus_other_side(
    small, monkeypatch, shift, factor
):
    def shifted(model, **_):
        def forward(batch):
            y, loss = model(batch + torch.tensor([shift, 0, 0]))
            return y, loss + (factor - 1) * (loss - loss.detach())

        return forward

    monkeypatch.setattr(torch, "compile", shifted)
    batch = torch.tensor([-1 - shift / 2, 0, 1])
    monkeypatch.setitem(networks.NETWORKS, "lstm", lambda: (Rectified(), batch))
    _, row = models.measure("lstm", ["opforge"], CPU, "float32", True)
    assert row.status == ("ok" if (shift, factor) == (1e-6, 1) else "wrong")


def test_the_step_that_was_timed_is_the_one_judged_at_the_relus(small, monkeypatch):
    def wrong_beside_a_relu(model, **_):
        def forward(batch):
            y, loss = model(batch)
            return y, loss + (type(model.act) is torch.nn.ReLU) * (loss - loss.detach())

        return forward

    monkeypatch.setattr(torch, "compile", wrong_beside_a_relu)
    monkeypatch.setitem(networks.NETWORKS, "lstm", lambda: (Rectified(), torch.arange(-1.0, 2)))
    assert models.measure("lstm", ["opforge"], CPU, "float32", True)[1].status == "wrong"


def test_in_bfloat16_a_gradient_that_eager_gets_wrong_excuses_no_other():
    def results(*gradients, dtype=torch.bfloat16):
        return [torch.full((2,), x, dtype=dtype) for x in (1, 1, *gradients)]

    def is_right(*gradients):
        exact = results(1, 1, dtype=torch.float64)
        return judging.judged(results(*gradients), results(2, 1), lambda: exact)[0]

    assert is_right(1.5, 1) and not is_right(2, 1.5)


def test_a_nan_or_a_missing_gradient_is_an_error():
    ones = torch.ones(2)
    assert judging.largest_error([ones, ones * math.nan], [ones, ones]) == math.inf
    assert judging.largest_error([ones, None], [ones, ones]) == math.inf


def test_a_process_that_fails_is_reported():
    (row,) = models._in_new_process("absent", ["opforge"], CPU, "float32", True)
    assert (row.status, row.note) == ("failed", "KeyError: 'absent'")


def test_a_peer_that_fails_leaves_the_others_timed(small, monkeypatch):
    def without_inductor(name, ways, device, dtype, timed):
        failed = [models.Row(name, "inductor", "failed", "no compiler")]
        return failed if "inductor" in ways else models.measure(name, ways, device, dtype, timed)

    monkeypatch.setattr(models, "_in_new_process", without_inductor)
    rows = models._rows_of("lstm", ("fuse", "inductor"), CPU, "float32")
    assert [(row.way, row.status, bool(row.step)) for row in rows] == [
        ("eager", "ok", True),
        ("fuse", "ok", True),
        ("inductor", "failed", False),
    ]


def test_a_way_that_fails_after_its_first_step_is_the_one_blamed(monkeypatch):
    def process(name, ways, device, dtype, timed):
        if timed and "opforge" in ways:
            return [models.Row(name, ways[0], "failed", "in its second step")]
        return [models.Row(name, way, step=1.0 if timed else None) for way in ("eager", *ways)]

    monkeypatch.setattr(models, "_in_new_process", process)
    rows = models._rows_of("lstm", ("fuse", "opforge", "inductor"), CPU, "float32")
    assert [row.status for row in rows] == ["ok", "ok", "failed", "ok"]


def test_where_eager_is_off_a_way_must_be_nearer_to_float64():
    def results(error):
        return [torch.ones(2), torch.ones(()), torch.ones(2) + error]

    def is_right(error):
        return judging.judged(results(error), results(1e-2), lambda: results(0))[0]

    assert is_right(1e-2) and is_right(1e-3) and not is_right(-2e-2) and not is_right(2e-2)
    with judging.Widening():
        assert torch.ones(1).double().float().to(torch.float32).dtype is torch.float64
