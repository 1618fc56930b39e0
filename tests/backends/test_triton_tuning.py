"""Block sizes: the rule, and the winners that `bench --tune` keeps."""

import json

import pytest
import torch
from triton_helpers import calls_of

import opforge as of
from opforge.backends import cache
from opforge.backends.triton import tuned
from opforge.bench.measuring import tuning
from opforge.bench.measuring.timing import Timing
from opforge.codegen.triton_blocks import Size, shape
from opforge.export import samples
from opforge.export.kernels import passes

CPU, RULE = torch.device("cpu"), Size(8, 128)


@pytest.fixture
def gpu_name(tmp_path, monkeypatch):
    name = ["first"]
    monkeypatch.setenv("OPFORGE_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda device: name[0])
    tuned.winners.cache_clear()
    yield name
    tuned.winners.cache_clear()


def size_of(op, layout="flat", kept=()):
    (loop,), _ = samples.loops("any", passes(op)[0].graph, layout, (64, 64), kept)
    return tuned.size_for(CPU, loop, 64 * 64, RULE)


def test_the_search_keeps_clear_winners_for_that_gpu(gpu_name, monkeypatch, capsys):
    def timed(calls, clock, effort):
        assert len(calls) == 1 + len(tuned.CANDIDATES)
        return {
            name: Timing.of([0.5, 0.5] if name == str(Size(2, 256)) else [1, 1]) for name in calls
        }

    monkeypatch.setattr(tuning, "SHAPE", (8, 32))
    monkeypatch.setattr(tuning, "EventClock", lambda device: None)
    monkeypatch.setattr(tuning, "interleaved", timed)
    assert tuning.run({"mul": of.mul}, [torch.float32], CPU)
    assert "mul float32 tiled: 2 elements x 256 threads, 2.00x" in capsys.readouterr().out
    assert size_of(of.mul) == size_of(of.mul, "rows") == Size(2, 256)
    assert size_of(of.neg) == size_of(of.mul, kept=[()]) == RULE
    gpu_name[0] = "second"
    tuned.winners.cache_clear()
    assert size_of(of.mul) == RULE


def test_a_lead_within_the_noise_does_not_count():
    rule = Timing.of([0.9, 1.0, 1.1])
    assert tuning.winner(rule, {RULE: Timing.of([0.85, 0.95, 1.05])}) is None
    assert tuning.winner(rule, {RULE: Timing.of([0.7, 0.8, 0.9])}) == RULE


@pytest.mark.parametrize(
    "text", ["{", "[]", json.dumps({"format": 1, "sizes": {"key": [3, 7]}}), '{"format": 2}']
)
def test_a_damaged_file_holds_no_winners(gpu_name, text):
    tuned.keep(CPU, {"key": Size(2, 256)})
    assert tuned.winners(CPU) == {"key": Size(2, 256)}
    (path,) = cache.directory().glob("tuned-*.json")
    path.write_text(text)
    tuned.winners.cache_clear()
    assert tuned.winners(CPU) == {}


@pytest.mark.parametrize("cols", [3, 64, 100, 768, 1000, 4096, 50257])
def test_few_lanes_of_a_row_loop_are_idle(cols):
    rows, width = shape(1024, cols, 8192, 4, 256)
    assert rows * width == 1024 and cols / (-(-cols // width) * width) >= 0.75


def test_a_heavy_kernel_takes_fewer_elements():
    x = torch.ones(9)
    light, heavy = (calls_of(lambda op=op: op(x))[0].values["BLOCK"] for op in (of.neg, of.lgamma))
    assert heavy < light
