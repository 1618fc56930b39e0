"""A row op as one file that needs only torch and Triton."""

from importlib.metadata import version
from pathlib import Path

import processes
import pytest
import torch
import triton_helpers  # noqa: F401  (skips where there is no Triton)
from click.testing import CliRunner
from numpy.lib import NumpyVersion

import opforge as of
from opforge.cli import main
from opforge.export.row_standalone import row_standalone_source
from opforge.spec.errors import SpecError
from opforge.spec.probe import main_signature

SUPPORT = Path(processes.__file__).parent


@pytest.mark.skipif(
    version("triton").startswith("3.6.") and NumpyVersion(version("numpy")) >= "2.4.0",
    reason="Triton 3.6's own interpreter cannot run a loop with NumPy 2.4",
)
def test_values_and_gradients(tmp_path):
    names = ["layer_norm", "cross_entropy", "rope", "cumsum"]
    words = ["generate", "--standalone", "--dtype=float32", "--out", str(tmp_path), *names]
    result = CliRunner().invoke(main, words)
    assert result.exit_code == 0, result.output
    processes.run(
        f"""
        import runpy, sys
        import torch.nn.functional as F
        sys.path.append({str(SUPPORT)!r})
        from row_helpers import agrees, tensors
        paths = {{name: f"{tmp_path}/{{name}}.py" for name in {names}}}
        norm, loss, rope, cumsum = (runpy.run_path(path)[name] for name, path in paths.items())
        for shape in [(2, 9, 70), (2, 9000), (0, 5)]:
            plain = lambda x, w, b: F.layer_norm(x, w.shape, w, b)
            agrees(norm, plain, tensors(shape, shape[-1:], shape[-1:]))
        target = torch.tensor([3, -100, 39])
        plain = lambda x: F.cross_entropy(x, target, reduction="none")
        agrees(lambda x: loss(x, target), plain, tensors((3, 40)))
        plain = lambda x, cos, sin: x * cos + torch.cat([-x[..., 8:], x[..., :8]], -1) * sin
        agrees(rope, plain, tensors((2, 5, 16), (5, 16), (5, 16)))
        agrees(cumsum, lambda x: x.cumsum(-1), tensors((17000,)))
        for wrong in [lambda: norm(*tensors((2, 9), (8,), (9,))), lambda: rope(*tensors(3, 3, 3))]:
            try:
                wrong()
            except (ValueError, RuntimeError):
                continue
            raise AssertionError("shapes that do not fit were taken")
        """,
        TRITON_INTERPRET="1",
    )


def test_what_cannot_stand_alone_is_refused():
    @of.rowwise
    def noisy(x):
        return x.softmax(-1) * torch.rand_like(x)

    with pytest.raises(SpecError, match="draw no random numbers"):
        row_standalone_source(noisy, [main_signature(noisy)])
