"""generate, list, show, build and load, for formulas that are traced with shapes."""

import subprocess

import pytest
import torch
from click.testing import CliRunner

import opforge as of
from opforge.backends import selection
from opforge.backends.cpu import build, compiler
from opforge.cli import main
from opforge.export import ahead

SPECS = '''
import torch
import opforge as of

@of.rowwise
def norm(x, w):
    """Rows of mean square one."""
    return x * torch.rsqrt(x.square().mean(-1, keepdim=True) + 1e-6) * w

per_length = of.ElementwiseSpec("per_length", lambda x: x / x.shape[-1])
centred = of.define(of.RowSpec("centred", lambda x: x - x.mean(-1, True), gradient=lambda g, x: g))
steps = of.RowSpec("steps", lambda x: centred(x).cumsum(-1)[..., ::2])
'''


def opforge(*args):
    result = CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture
def spec(tmp_path):
    (tmp_path / "rows.py").write_text(SPECS)
    return tmp_path / "rows.py"


@pytest.fixture
def built(monkeypatch):
    """The sources that would be compiled."""
    sources = []
    monkeypatch.setattr(ahead, "build_shared", lambda dtypes: None)
    monkeypatch.setattr(build, "addresses", lambda units: sources.extend(u.source() for u in units))
    return sources


def note_call(call, *shapes):
    """Forward and backward, with nothing run."""
    with selection.building_ahead():
        y = call(*(torch.ones(shape, requires_grad=True) for shape in shapes))
        y.backward(torch.ones_like(y))


def test_a_spec_file_is_listed_loaded_and_shown(spec):
    assert "norm        row          Rows of mean square one." in opforge("list", "--spec", spec)
    x = torch.randn(3, 40)
    torch.testing.assert_close(of.load("mine", spec).per_length(x), x / 40)
    wanted = (x - x.mean(-1, True)).cumsum(-1)[..., ::2]
    torch.testing.assert_close(of.load("mine", spec).steps(x), wanted)
    shown = opforge("show", "--spec", spec, "norm")
    assert all(part in shown for part in ("sum(", "grad_w = ", "opforge_norm_backward_stage0"))
    assert "kept2 = centred(kept1)" in opforge("show", "--spec", spec, "steps")


def test_the_catalogue_has_the_row_ops():
    assert "\nrms_norm " in opforge("list")
    assert opforge("show", "softmax").startswith("softmax(input, dim=None")


def test_generated_stages_compile_and_are_the_runtimes(spec, tmp_path, built):
    generate = ("generate", "--spec", spec, "--out", tmp_path / "out")
    opforge(*generate)
    opforge(*generate, "--check")
    sources = sorted(tmp_path.glob("out/cpu/*.cpp"))
    assert [path.stem for path in sources] == ["centred", "norm", "per_length", "steps"]
    flags = ("-std=c++17", "-w", "-fsyntax-only")
    subprocess.run([*compiler.find().command, *flags, *sources[1:3]], check=True)
    note_call(of.load("mine", spec).norm, (300, 1000), (1000,))
    stages = [source for source in built if source.startswith("// norm")]
    assert len(stages) >= 4 and all(stage in sources[1].read_text() for stage in stages)


@pytest.mark.parametrize("length", [4, 40_000])
def test_build_covers_the_calls_that_models_make(spec, built, length):
    opforge("build", "--spec", spec, "norm", "per_length", "--dtype", "float32")
    opforge("build", "rms_norm", "cross_entropy", "--dtype", "float32")
    ahead_of_time, mine, rows = set(built), of.load("mine", spec), (7, length)
    built.clear()
    note_call(mine.norm, rows, (length,))
    note_call(mine.per_length, rows)
    note_call(lambda x, w: of.rms_norm(x, (length,), w, 1e-5), rows, (length,))
    note_call(lambda x: of.cross_entropy(x, torch.zeros(7, dtype=torch.int64)), rows)
    assert built and not {source.split("\n")[0] for source in set(built) - ahead_of_time}
