"""Running Python and the CLI in child processes."""

import os
import subprocess
import sys
import textwrap

# A shell's background job ignores Ctrl-C, and so would the children of tests that run in one.
_PRELUDE = """import signal; signal.signal(signal.SIGINT, signal.default_int_handler)
import torch, opforge as of
"""


def start(code, **env):
    """A variable that is None is unset."""
    merged = {k: str(v) for k, v in {**os.environ, **env}.items() if v is not None}
    command = [sys.executable, "-c", _PRELUDE + textwrap.dedent(code)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, env=merged, stdout=pipe, stderr=pipe, text=True)


def finish(process):
    try:
        out, err = process.communicate(timeout=300)
    finally:
        process.kill()
    assert process.returncode == 0, out + err
    return out, err


def run(code, **env):
    return finish(start(code, **env))
