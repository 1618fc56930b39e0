"""Clocks and statistics, against made-up time."""

import gc
import itertools
from types import SimpleNamespace

import pytest
import torch

from opforge.bench.measuring import limit, memory, scaling, timing
from opforge.bench.measuring.measure import Entry, Result
from opforge.bench.measuring.timing import Effort, Timing
from opforge.bench.problems.cases import OUT, Case
from opforge.bench.reports import text
from opforge.bench.reports.summary import summarise

CPU = torch.device("cpu")


@pytest.fixture
def now(monkeypatch):
    now = SimpleNamespace(host=0.0, device=0.0)
    monkeypatch.setattr(timing, "time", SimpleNamespace(perf_counter=lambda: now.host))
    return now


def test_calls_take_turns_and_restoring_is_not_timed(now):
    order = []

    def spend(name, seconds):
        def call():
            order.append(name)
            now.host += seconds

        return call

    calls = {"quick": spend("quick", 1e-5), "slow": spend("slow", 1e-2)}
    found = timing.interleaved(calls, timing.WallClock(CPU), Effort(), spend("restore", 1.0))
    assert found["quick"].median == pytest.approx(1e-5)
    assert found["slow"].median == pytest.approx(1e-2)
    turns = [b for a, b in itertools.pairwise(order) if a == "restore"]
    rounds = [tuple(turns[i : i + 2]) for i in range(2, len(turns), 2)]
    assert set(rounds) == {("quick", "slow"), ("slow", "quick")}
    assert len(rounds) == found["slow"].samples >= Effort().min_rounds
    assert gc.isenabled()


def test_a_stall_at_the_start_does_not_leave_samples_short(now):
    made = itertools.count()

    def call():
        now.host += 0.5 if next(made) == 1 else 1e-6

    def timer():
        now.host += 1e-6  # reading the clock has a cost, which only long samples hide
        return now.host

    timing.time.perf_counter = timer
    found = timing.interleaved({"call": call}, timing.WallClock(CPU), Effort())
    assert found["call"].median == pytest.approx(1e-6, rel=0.01)


def test_one_outlier_moves_neither_median_nor_spread():
    found = Timing.of([9.0, 10.0, 11.0, 8.0, 1000.0])
    assert (found.median, found.spread) == (10.0, 0.1)


def test_events_time_the_device_and_not_the_host(now, monkeypatch):
    """A model of a stream: work starts once it is queued and what came before it is done."""

    def launch(host, device):
        now.host += host
        now.device = max(now.device, now.host) + device

    def wait(*_):
        now.host = max(now.host, now.device)

    class Event:
        def __init__(self, enable_timing):
            self.synchronize = wait

        def record(self, stream):
            self.at = max(now.device, now.host)

        def elapsed_time(self, end):
            return 1e3 * (end.at - self.at)

    buffer = SimpleNamespace(sum=lambda: launch(1e-5, 1e-4))
    monkeypatch.setattr(torch, "zeros", lambda *args, **kwargs: buffer)
    monkeypatch.setattr(torch.accelerator, "synchronize", wait)
    monkeypatch.setattr(torch.cuda, "Event", Event)
    monkeypatch.setattr(torch.cuda, "current_stream", lambda device: None)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda device: SimpleNamespace())

    calls = {"slow to launch": lambda: launch(9e-4, 3e-5)}
    for size, seconds in ((2**26, 3e-5), (64, 9e-4)):
        clock = timing.clock_for(torch.device("cuda", 0), size)
        found = timing.interleaved(calls, clock, Effort())
        assert found["slow to launch"].median == pytest.approx(seconds, rel=0.02)


def test_every_way_to_copy_copies_everything():
    source = torch.randn(1001)
    target = torch.empty_like(source)
    for way, call in limit.copies(source, target).items():
        target.zero_()
        call()
        assert torch.equal(target, source), way


def test_peak_memory_sees_a_temporary():
    size = 64 << 20
    peak = memory.peak_bytes(lambda: torch.ones(size, dtype=torch.uint8) + 1, CPU)
    if peak is None:
        pytest.skip("this system cannot reset a process's peak memory")
    assert 1.9 * size < peak < 2.2 * size


def result_of(size, mode="forward", **seconds):
    entries = {name: Entry(timing=Timing(t, t, t, 7)) for name, t in seconds.items()}
    return Result(Case("op", torch.float32, size, mode=mode), entries, output_bytes=4 * size)


def test_summary():
    tiny = result_of(64, opforge=3, eager=2, compile=30)
    lost = result_of(2**16, opforge=1, eager=3, compile=0.8)
    large = result_of(2**24, OUT, opforge=1, eager=4, copy=0.9)
    large.entries["compile"] = Entry("failed", "no compiler")
    summary = summarise([tiny, lost, large])
    assert vars(summary.overall["eager"]) == {"speedup": pytest.approx(2), "cases": 3}
    assert vars(summary.overall["compile"]) == {"speedup": pytest.approx(8**0.5), "cases": 2}
    assert list(summary.large) == ["eager"] and summary.large["eager"].speedup == pytest.approx(4)
    assert summary.lost == [(lost, 0.8)]
    assert summary.tiny == [(tiny, 1.5)]
    assert summary.of_limit == [(large, 0.9)]


def test_growth_is_per_element_and_per_series():
    results = [result_of(n, opforge=t) for n, t in ((10, 1), (30, 3), (100, 12))] * 2
    results[2].peak_bytes = 420
    steps = scaling.steps(results)
    assert [step.growth for step in steps] == pytest.approx([1, 1, 1.2] * 2)
    assert [step.peak_share for step in steps[:3]] == [None, None, 1.05]


def test_times_read_well():
    texts = map(text.time_text, (2.5, 0.01234, 1.5e-6, 4.2e-7, -3e-8, None))
    assert list(texts) == ["2.50 s", "12.3 ms", "1.50 us", "420 ns", "-30.0 ns", "-"]
