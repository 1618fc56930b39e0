"""The examples of the recurrent loop and of the conjugate in C."""

import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from opforge.backends.cpu import compiler
from opforge.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_recurrent_loop_trains_alike_eagerly_and_as_a_program():
    example = runpy.run_path(str(EXAMPLES / "recurrent.py"))
    eager, static = (example["train"](f) for f in (example["eagerly"], example["as_program"]()))
    assert sum(eager[-5:]) < sum(eager[:5]) / 10
    assert static == pytest.approx(eager, rel=1e-3)


def test_a_second_process_loads_the_conjugate_without_the_compiler(tmp_path):
    log, wrapper = tmp_path / "calls", tmp_path / "c++"
    real = shlex.join(compiler.find().command)
    wrapper.write_text(f'#!/bin/sh\necho call >> {shlex.quote(str(log))}\nexec {real} "$@"\n')
    wrapper.chmod(0o700)
    env = os.environ | {"CXX": shlex.quote(str(wrapper)), "OPFORGE_CACHE_DIR": str(tmp_path / "k")}

    def run():
        log.write_text("")
        command = [sys.executable, "-W", "error::RuntimeWarning", EXAMPLES / "conjugate" / "run.py"]
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        assert done.stdout.count("equal the built-in's") == 4
        return done.stdout, log.read_text()

    printed, calls = run()
    assert calls
    assert "-DIMAGINARY_SIGN=-" in printed
    printed, calls = run()
    assert not calls
    assert len(printed.splitlines()) == 4


def test_verify_checks_the_conjugate_on_the_cpu_and_skips_the_other_back_ends():
    spec = str(EXAMPLES / "conjugate" / "run.py")
    result = CliRunner().invoke(main, ["verify", "--spec", spec, "--dtype", "complex64"])
    assert result.exit_code == 0, result.output
    assert re.search(r"conjugate +\d+ passed +skipped +skipped", result.output)
