"""What goes wrong around native code: each ends in the right result or a clear error."""

import os
import platform
import shutil
import signal
import subprocess
import sys
import time

import pytest
import torch
from processes import run, start

import opforge as of
from opforge.backends import cache
from opforge.backends.cpu import machine

CALL = "assert of.copysign(torch.ones(67), -1.0).tolist() == [-1] * 67\n"
ANOTHER_CALL = "assert of.neg(torch.ones(1)) == -1\n"
STRICT = "import warnings; warnings.simplefilter('error', RuntimeWarning)\n"

# Exercises each driver and the conversions that differ between instruction sets.
BROAD = """
import hashlib
from opforge.backends.selection import building_ahead
torch.manual_seed(0)
x = torch.randint(-2**31, 2**31, (67, 130)).int().view(torch.float32)
x = torch.where(x.isnan(), 1.5, x)
small = torch.randint(-99, 99, (67, 130)) / 8
def results():
    for dtype in (torch.float16, torch.bfloat16, torch.int8, torch.int64, torch.float64):
        y = of.cast(x, dtype)
        yield from (y, of.cast(y, torch.float32), of.contiguous(y.T), of.flip(y, [1]), of.lt(y, 3))
    yield from (of.exp(small), of.gelu(small), of.floor(x), of.round(x), of.sqrt(of.abs(x)))
    yield from (of.fma(small, x, x), of.sum(small, 0), of.sum(small.double()))
    yield from (of.mul(small + 1j, small[0] * 1j), of.floor_divide(small.short(), 3))
    for y in (small / 7, small.bfloat16(), small.half()):
        yield from (of.mul(y, y), of.sum(y), of.sum(y, 1), of.sum(y[:, :3], 1))
with building_ahead():
    list(results())
data = b"".join(r.flatten().view(torch.uint8).numpy().tobytes() for r in results())
print(hashlib.sha256(data).hexdigest())
"""


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "cache"


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    path = tmp_path_factory.mktemp("filled") / "cache"
    run(CALL, OPFORGE_CACHE_DIR=path)
    return path


@pytest.fixture
def warm(filled, folder):
    return shutil.copytree(filled, folder)


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def wait_for(path):
    deadline = time.monotonic() + 200
    while not (path.exists() and path.read_text()):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_many_processes_and_threads_build_a_kernel_once(folder, tmp_path):
    log = tmp_path / "log"
    compiler = script(tmp_path / "c++", f'echo run >> "{log}"; exec c++ "$@"')
    code = f"""
        import multiprocessing, concurrent.futures
        def call(_):
            {CALL}
        def threads():
            barrier.wait()
            list(concurrent.futures.ThreadPoolExecutor(16).map(call, range(16)))
        fork = multiprocessing.get_context("fork")
        barrier = fork.Barrier(16)
        children = [fork.Process(target=threads) for _ in range(16)]
        [child.start() for child in children], [child.join() for child in children]
        assert [child.exitcode for child in children] == [0] * 16
    """
    run(code, OPFORGE_CACHE_DIR=folder, CXX=compiler)
    assert len(log.read_text().split()) == len(list(folder.glob("*/*.ref"))) >= 2


def test_a_thread_that_outlives_the_main_one_builds_kernels(folder):
    code = f"""
        import threading
        def train():
            threading.main_thread().join()
            {CALL}
            x = torch.ones(2, 3, requires_grad=True)
            of.op(lambda x: x / x.sum(0))(x)[0, 0].backward()
            print(x.grad[:, 0].tolist())
        threading.Thread(target=train).start()
    """
    assert run(code, OPFORGE_CACHE_DIR=folder) == ("[0.25, -0.25]\n", "")


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_build_that_is_cut_short_blocks_nobody(folder, tmp_path, how):
    started = tmp_path / "started"
    stuck = script(tmp_path / "c++", f'echo $$ >> "{started}"; exec sleep 100')
    process = start(CALL, OPFORGE_CACHE_DIR=folder, CXX=stuck, TMPDIR=tmp_path)
    wait_for(started)
    process.send_signal(how)
    _, err = process.communicate(timeout=50)
    run(STRICT + CALL, OPFORGE_CACHE_DIR=folder)
    for pid in map(int, started.read_text().split()):
        if how == signal.SIGKILL:
            os.kill(pid, signal.SIGKILL)
        else:
            assert "KeyboardInterrupt" in err
            assert not os.path.exists(f"/proc/{pid}")


def test_damaged_files_are_rebuilt(warm):
    first, second = warm.glob("*/*.so")
    first.write_bytes(first.read_bytes()[:-500])
    second.write_bytes(second.read_bytes().replace(b"\xc3", b"\xcc"))
    run(STRICT + CALL, OPFORGE_CACHE_DIR=warm)
    for ref in warm.glob("*/*.ref"):
        ref.write_bytes(b"\xff ../../x y")
    run(STRICT + CALL, OPFORGE_CACHE_DIR=warm)


def test_a_cache_deleted_in_use_comes_back(warm):
    code = f"import shutil\n{CALL}shutil.rmtree({str(warm)!r})\n{CALL}{ANOTHER_CALL}"
    run(STRICT + code, OPFORGE_CACHE_DIR=warm)
    assert list(warm.glob("*/*.so"))


@pytest.mark.parametrize("error", ["EROFS", "ENOSPC"])
def test_a_read_only_or_full_cache_is_read_and_worked_around(warm, error):
    code = f"""
import errno, os, warnings
replace = os.replace
def refusing(source, target):
    if str(target).startswith({str(warm)!r}):
        raise OSError(errno.{error}, os.strerror(errno.{error}))
    replace(source, target)
os.replace = refusing
with warnings.catch_warnings():
    warnings.simplefilter("error")
    {CALL}
assert of.neg(torch.ones(1)) == -1
"""
    assert "cannot be written" in run(code, OPFORGE_CACHE_DIR=warm)[1]
    assert not list(warm.glob("*/*.part"))


def test_no_home():
    code = "import pwd; pwd.getpwuid = {}.__getitem__\n" + CALL
    assert "no home" in run(code, HOME=None, XDG_CACHE_HOME=None, OPFORGE_CACHE_DIR=None)[1]


def test_a_cache_that_others_can_write_to_is_not_loaded_from(warm):
    next(warm.iterdir()).chmod(0o777)
    code = f"{CALL}assert {str(warm)!r} not in open('/proc/self/maps').read()"
    assert "other users can write" in run(code, OPFORGE_CACHE_DIR=warm)[1]


def test_the_cache_is_kept_under_its_limit(warm, monkeypatch):
    monkeypatch.setenv("OPFORGE_CACHE_DIR", str(warm))
    old, new = warm.glob("*/*.so")
    os.utime(old, (0, 0))
    assert cache.prune(new.stat().st_size) > 0
    assert (old.exists(), new.exists(), len(list(warm.glob("*/*.ref")))) == (False, True, 1)


@pytest.mark.parametrize("body", [None, "exit 1", "exit 0"])
def test_without_a_working_compiler_ops_warn_once_and_run(folder, tmp_path, body):
    compiler = script(tmp_path / "c++", body) if body else tmp_path / "missing"
    _, err = run(CALL * 20 + ANOTHER_CALL, OPFORGE_CACHE_DIR=folder, CXX=compiler)
    assert err.count("opforge doctor") == 1
    env = {**os.environ, "OPFORGE_CACHE_DIR": str(folder), "CXX": str(compiler)}
    doctor = subprocess.run(
        [sys.executable, "-m", "opforge", "doctor"], env=env, capture_output=True, text=True
    )
    assert (doctor.returncode, "Fix: install g++" in doctor.stdout) == (1, True)


def test_a_cache_built_ahead_needs_no_compiler(folder):
    env = {**os.environ, "OPFORGE_CACHE_DIR": str(folder)}
    subprocess.run(
        [sys.executable, "-m", "opforge", "build", "--dtype", "float32", "bias_gelu"],
        env=env,
        check=True,
    )
    code = """
x, bias = torch.randn(40, 30).T.requires_grad_(), torch.randn(40, requires_grad=True)
for _ in range(20):
    of.bias_gelu(x, bias).sum().backward()
assert of.bias_gelu.entry != of.bias_gelu.dispatch
"""
    run(STRICT + code, OPFORGE_CACHE_DIR=folder, CXX=None, CC=None, PATH="")


def test_no_triton():
    code = f"""
import sys; sys.modules["triton"] = None
{CALL}
from click.testing import CliRunner; from opforge.cli import main
print(CliRunner().invoke(main, ["doctor"]).output)
"""
    assert "Fix: pip install triton" in run(code)[0]


@pytest.fixture(scope="module")
def usual_bits():
    return run(STRICT + BROAD)[0]


@pytest.mark.parametrize("isa", machine.supported()[1:])
def test_narrower_instruction_sets_share_a_cache_and_give_the_same_bits(isa, usual_bits):
    assert run(STRICT + BROAD, OPFORGE_ISA=isa)[0] == usual_bits


@pytest.mark.skipif(not shutil.which("clang++"), reason="clang is not installed")
def test_clang_gives_the_same_bits(folder, usual_bits):
    assert run(STRICT + BROAD, OPFORGE_CACHE_DIR=folder, CXX="clang++")[0] == usual_bits


def test_a_fork_after_threaded_work():
    run("""
        import os, signal
        torch.set_num_threads(3)
        x = torch.ones(2**20)
        assert of.sum(of.add(x, x)) == 2**21
        if (child := os.fork()) == 0:
            signal.alarm(100)
            os._exit(int(of.sum(of.add(x, x)) != 2**21))
        assert os.waitpid(child, 0)[1] == 0
        assert of.sum(of.add(x, x)) == 2**21
    """)


def test_loading_changes_neither_the_float_mode_nor_the_thread_count(folder):
    code = (
        f"torch.set_num_threads(3)\n{CALL}assert torch.get_num_threads() == 3\nassert "
        "float('1e-310') / 2 > 0"
    )
    run(code, OPFORGE_CACHE_DIR=folder, CXX="c++ -Ofast", OPFORGE_CFLAGS="-ffast-math")


@pytest.mark.skipif(platform.machine() not in ("x86_64", "aarch64"), reason="no such mode")
def test_all_threads_follow_the_callers_flushing():
    x = torch.full((2**20,), 1e-39)
    assert of.mul(x, 2.0).count_nonzero() == len(x)
    torch.set_flush_denormal(True)
    try:
        flushed = of.mul(x, 2.0)
    finally:
        torch.set_flush_denormal(False)
    assert not flushed.view(torch.int32).any()
    assert of.mul(x, 2.0).count_nonzero() == len(x)


def test_a_million_calls_leave_memory_flat():
    run("""
        def resident():
            return int(open("/proc/self/statm").read().split()[1]) * 4096
        tensors = [torch.ones(n % 7 + 1, n // 7 + 1) for n in range(500)]
        tensors += [x.T for x in tensors[:100]]
        def calls(count):
            for i in range(count):
                of.mul(tensors[i % 600], i / 3)
        calls(20_000)
        before = resident()
        calls(1_000_000)
        assert resident() - before < 2 << 20
    """)


@pytest.mark.parametrize("command", ["verify", "bench"])
def test_ctrl_c_ends_a_command_cleanly(command, tmp_path):
    spec, started, report = tmp_path / "spec.py", tmp_path / "started", tmp_path / "report.json"
    spec.write_text(
        "import opforge as of, time, torch\n"
        "def slow(x):\n"
        "    if x.dtype is torch.float64:\n"
        f"        open({str(started)!r}, 'w').write('now'), time.sleep(100)\n"
        "    return -x\n"
        "slow = of.elementwise(slow)\n"
    )
    arguments = [command, "--spec", str(spec), "--dtype", "float64", "--json", str(report)]
    process = start(f"from opforge.cli import main; main({arguments})")
    wait_for(started)
    process.send_signal(signal.SIGINT)
    _, err = process.communicate(timeout=50)
    assert (process.returncode, err.split(), report.exists()) == (1, ["Aborted!"], False)
