"""Large outputs reuse memory, within a bound, and stay ordinary tensors."""

import functools
import io
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from processes import run

import opforge as of
from opforge.backends.cpu import machine, pool

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the pool is Linux's alone")

MIB = 1 << 20
COUNT = 8 * MIB


def filled(value, count=COUNT):
    return of.add(torch.zeros(1).expand(count), value)


def holds(y, value):
    return y.min() == value == y.max()


@pytest.fixture(autouse=True)
def emptied():
    pool.empty()
    yield
    pool.empty()


def test_memory_comes_back_only_when_its_last_view_is_gone():
    for _ in range(12):  # the launcher takes over on the way
        address = filled(1).data_ptr()
    view = filled(2)[5:]
    assert view.untyped_storage().data_ptr() == address
    other = filled(3)
    assert holds(view, 2) and holds(other, 3)
    del view, other
    assert pool.empty() == 64 * MIB


def test_a_size_just_past_whole_huge_pages_is_reused():
    assert len({filled(1, 2 * MIB + 1).data_ptr() for _ in range(3)}) == 1
    assert pool.empty() == 10 * MIB


def test_the_system_may_take_all_but_the_newest():
    def offered():
        with open("/proc/self/smaps_rollup") as lines:
            return next(int(line.split()[1]) << 10 for line in lines if "LazyFree" in line)

    outputs, before = [filled(k) for k in range(5)], offered()
    del outputs
    assert offered() - before == pytest.approx(96 * MIB, abs=4 * MIB)
    assert all(holds(y, k) for k, y in enumerate([filled(k) for k in range(5)]))


def test_an_output_can_be_resized_shared_saved_and_lent():
    y = filled(4).resize_(COUNT + 1)
    assert holds(y[:COUNT], 4)
    shared = filled(5).share_memory_()
    array, lazy = filled(6).numpy(), filled(7)._lazy_clone()
    freed = filled(8)
    freed.untyped_storage().resize_(0)
    torch.save(filled(9), file := io.BytesIO())
    assert shared.is_shared() and holds(shared, 5) and holds(array, 6) and holds(lazy.add_(1), 8)
    assert holds(torch.load(io.BytesIO(file.getvalue())), 9) and holds(y[:COUNT], 4)


def test_threads_never_get_the_same_memory():
    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(lambda k: holds(filled(k), k), range(24)))


def test_the_profiler_sees_the_output():
    with torch.profiler.profile(profile_memory=True) as profile:
        y = filled(1)
    assert sum(event.self_cpu_memory_usage for event in profile.events()) >= y.nbytes


def test_the_bound_and_a_fork():
    code = """
        import os
        from opforge.backends.cpu import pool
        filled = lambda value, mib: of.add(torch.zeros(1).expand(mib << 18), value)
        outputs = [filled(1, mib) for mib in (32, 40, 48, 102)]
        while outputs:
            outputs.pop(0)
        assert pool.empty() == 88 << 20

        live = filled(2, 32)
        filled(3, 32)
        if not os.fork():
            sound = pool.empty() == 0 and live.min() == 2
            del live
            os._exit(0 if sound and filled(4, 32).min() == 4 else 1)
        assert os.wait()[1] == 0 and live.max() == 2
    """
    run(code, OPFORGE_POOL_MIB=100)


@pytest.mark.parametrize("given", ["-1", "1.5", "lots"])
def test_a_bad_bound(given, monkeypatch):
    monkeypatch.setenv("OPFORGE_POOL_MIB", given)
    with pytest.raises(ValueError, match="OPFORGE_POOL_MIB"):
        pool.limit.__wrapped__()


def test_a_bound_of_zero_turns_it_off(monkeypatch):
    monkeypatch.setenv("OPFORGE_POOL_MIB", "0")
    monkeypatch.setattr(pool, "limit", pool.limit.__wrapped__)
    assert holds(filled(1, COUNT + 3), 1) and pool.empty() == 0


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        ("0::/", {"memory.max": 512 * MIB}),
        ("0::/pod/box", {"pod/box/memory.max": "max", "pod/memory.max": 512 * MIB}),
        ("0::/a", {"a/memory.max": 512 * MIB, "b/memory.max": MIB, "memory.max": 600 * MIB}),
        (
            "5:cpu,cpuacct:/\n4:memory:/docker/a:b\n0::/",
            {"memory/memory.limit_in_bytes": 512 * MIB},
        ),
    ],
)
def test_a_container_s_limit_bounds_it(monkeypatch, tmp_path, groups, files):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {"proc/self/cgroup": groups, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(machine, "memory_bytes", functools.partial(machine.memory_bytes, tmp_path))
    monkeypatch.delenv("OPFORGE_POOL_MIB", raising=False)
    assert pool.limit.__wrapped__() == 32 * MIB
    monkeypatch.setenv("OPFORGE_POOL_MIB", "4096")
    assert pool.limit.__wrapped__() == 512 * MIB
