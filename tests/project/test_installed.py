"""The last commit as users install it, with no checkout in reach. pip fetches setuptools."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

SPEC = """
import torch

import opforge as of


@of.op(example=lambda: tuple(torch.randn(3, 1, 2, 96, 16)))
def windowed(q, k, v, window=24):
    gap = torch.arange(q.shape[-2])[:, None] - torch.arange(k.shape[-2])
    return (q @ k.mT / 4).masked_fill((gap < 0) | (gap >= window), -torch.inf).softmax(-1) @ v
"""

COMPILED = """
import torch

x = torch.linspace(-2, 2, 64)
gated = lambda x: x.sigmoid() * x + 1
torch.testing.assert_close(torch.compile(gated, backend="opforge")(x), gated(x))
import opforge
print(opforge.__file__)
"""


def run(*words, **options):
    done = subprocess.run(words, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pip(*words):
    return run(sys.executable, "-m", "pip", *words, "--no-deps")


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_commands_run_on_a_spec_file(source, tmp_path):
    site, package = tmp_path / "site", f"git+{ROOT.as_uri()}"
    if source == "wheel":
        pip("wheel", package, "--wheel-dir", tmp_path)
        (package,) = tmp_path.glob("*.whl")
    pip("install", package, "--target", site)
    (tmp_path / "my_ops.py").write_text(SPEC)
    own = {"PYTHONPATH": str(site), "OPFORGE_CACHE_DIR": str(tmp_path / "cache")}
    there = {"cwd": tmp_path, "env": os.environ | own}
    assert Path(run(sys.executable, "-c", COMPILED, **there).strip()).is_relative_to(site)

    for words in (["generate"], ["verify"], ["bench", "--peer=eager", "--json=bench.json"]):
        run(site / "bin" / "opforge", *words, "--spec=my_ops.py", **there)
    assert "tl.dot" in (tmp_path / "generated" / "gpu" / "windowed.py").read_text()
    cases = json.loads((tmp_path / "bench.json").read_text())["cases"]
    assert {x["status"] for case in cases for x in case["contenders"].values()} == {"ok"}
