"""Windows, as far as hiding what its Python lacks can show it."""

import subprocess
import sys

SCRIPT = """
import os, signal, sys, warnings
# These choose their own platform's code as they load.
import concurrent.futures.thread, ctypes, filelock, subprocess, sysconfig, tempfile
import click.testing, numpy, rich.console, torch, torch._dynamo, torch.nn.functional as F
sysconfig.get_paths()
for name in "fork register_at_fork geteuid getegid getuid killpg sched_getaffinity sysconf".split():
    delattr(os, name)
del signal.SIGKILL
sys.platform, sys.modules["triton"] = "win32", None

import opforge as of
from opforge.cli import main

close = torch.testing.assert_close
x, w = torch.randn(4, 8), torch.randn(8, requires_grad=True)
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always", RuntimeWarning)
    for _ in range(12):
        close(of.gelu(x), F.gelu(x))
    ours, torchs = of.sum(of.rms_norm(x, (8,), w)), F.rms_norm(x, (8,), w).sum()
    close(torch.autograd.grad(ours, w), torch.autograd.grad(torchs, w))
    close(of.mul.foreach([x, x[0]], 2), [x * 2, x[0] * 2])
    assert set(of.dropout(torch.ones(64), 0.5).tolist()) == {0, 2}

    twin = w.detach().clone().requires_grad_()
    w.grad, twin.grad = x[0].clone(), x[0].clone()
    of.clip_grad_norm_([w], 0.5), torch.nn.utils.clip_grad_norm_([twin], 0.5)
    of.optim.AdamW([w]).step(), torch.optim.AdamW([twin]).step()
    close((w, w.grad), (twin, twin.grad))

    class Gate(torch.nn.Module):
        def forward(self, x):
            return x * (x + 1).sigmoid()

    close(of.fuse(Gate())(x), Gate()(x))
    assert of.check(of.exp, x).ok
print(*(w.message for w in caught if w.category is RuntimeWarning), sep="\\n")
print(click.testing.CliRunner().invoke(main, ["doctor"], catch_exceptions=False).output)
"""


def test_ops_run_through_the_fallback_after_one_warning(monkeypatch, tmp_path):
    monkeypatch.setenv("OPFORGE_CACHE_DIR", str(tmp_path))
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("opforge: there is no CPU back end for Windows. Ops are")
    assert done.stdout.count("opforge: ") == 1
    assert "Fix: run opforge under WSL" in done.stdout
