"""`tools/check_neon.py`, which runs the CPU back end's code for ARM under qemu."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from opforge.backends.cpu import compiler, machine
from opforge.codegen import templating
from opforge.codegen.cpu import named

TOOL = Path(__file__).parents[2] / "tools" / "check_neon.py"
on_x86 = pytest.mark.skipif("sse2" not in machine.supported(), reason="it compares with x86")


def check(*options):
    done = subprocess.run([sys.executable, TOOL, *options], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@on_x86
def test_it_reaches_every_driver():
    assert "rows.cpp, scatter.cpp, sort.cpp, sum.cpp" in check("--drivers")


def test_the_drivers_can_share_a_file(tmp_path):
    paths = [path for path in templating.DIRECTORY.glob("*.cpp") if path.stem != "launcher"]
    source = tmp_path / "all.cpp"
    source.write_text("".join(named(templating.read(p.name), f"of_{p.stem}") for p in paths))
    command = compiler.find().command_line(source, tmp_path / "all.so", compiler.flags())
    subprocess.run([*command, "-fsyntax-only"], check=True)


@on_x86
@pytest.mark.slow
def test_neon_gives_the_same_bits():
    if not all(map(shutil.which, ("aarch64-linux-gnu-g++", "qemu-aarch64"))):
        pytest.skip("it needs g++-aarch64-linux-gnu and qemu-user")
    assert "runs give the same bits" in check()
