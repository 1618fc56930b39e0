"""generate, list, show, cache and doctor."""

import json
import subprocess
from pathlib import Path

import pytest
import torch
from click.testing import CliRunner

import opforge as of
from opforge.backends import selection
from opforge.backends.cpu import build, compiler
from opforge.cli import main
from opforge.export import ahead

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "my_ops.py"
OPS = ("gated_softcap", "gated_norm", "squared_error", "windows")

ODD_TEXT = '''
import opforge as of
odd = of.ElementwiseSpec(
    "odd",
    lambda größe, mode="*/ \\n#error \\"": größe + len(mode),
    doc='"""*/ {{ 1 / 0 }} \\x1b[2J ../ \\\\\\n#error größe',
)
'''


def opforge(*args, code=0):
    result = CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def test_a_users_spec_is_generated_compiled_and_checked(tmp_path):
    generate = ("generate", "--spec", EXAMPLE, "--out", tmp_path)
    assert "differs" in opforge(*generate, "--check", code=1)
    assert not list(tmp_path.iterdir())
    opforge(*generate)
    assert "0 written" in opforge(*generate)
    opforge(*generate, "--check")
    sources = sorted(tmp_path.glob("cpu/*.cpp"))
    assert [path.stem for path in sources] == sorted(OPS)
    subprocess.run(
        [*compiler.find().command, "-std=c++17", "-w", "-fsyntax-only", *sources], check=True
    )
    with sources[0].open("a") as file:
        file.write("// edited\n")
    assert sources[0].name in opforge(*generate, "--check", code=1)


def test_a_users_spec_is_verified_and_benchmarked():
    others = [name for name in OPS if name != "gated_norm"]
    opforge("verify", "--spec", EXAMPLE, "--dtype", "float32", *others)
    table = opforge("bench", "--spec", EXAMPLE, "--size", "64", "--peer", "eager", *others)
    assert all(name in table for name in others)


@pytest.mark.filterwarnings("error:opforge")  # so no call takes the fallback
def test_a_users_row_formula_is_generated_verified_and_benchmarked(tmp_path):
    pytest.importorskip("triton")

    def report(*words):
        opforge(*words, *chosen, "--json", tmp_path / "report.json")
        return json.loads((tmp_path / "report.json").read_text())

    chosen = "--spec", EXAMPLE, "gated_norm", "--dtype", "bfloat16"
    opforge("generate", *chosen, "--out", tmp_path)
    kernels = [path.read_text() for path in sorted(tmp_path.glob("gpu/*.py"))]
    assert len(kernels) == 2 and all("def gated_norm_" in text for text in kernels)
    verified = report("verify", "--device", "cpu", "--backend", "cpu", "--backend", "triton")
    found = {x["backend"]: (x["status"], x["compared"] > 1000) for x in verified["results"]}
    assert found == dict.fromkeys(("cpu", "triton"), ("passed", True))
    timed = report("bench", "--device", "cpu", "--shape", "8x256", "--peer", "eager")
    found = {x["mode"]: x["contenders"]["opforge"]["status"] for x in timed["cases"]}
    assert found == dict.fromkeys(("forward", "forward+backward"), "ok")


def test_generate_leaves_others_files_alone(tmp_path):
    mine = tmp_path / "gpu" / "neg.py"
    mine.parent.mkdir()
    mine.write_text("mine")
    assert "not written by opforge" in opforge("generate", "--out", tmp_path, "add", "neg", code=2)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [mine]
    assert mine.read_text() == "mine"


def test_an_interrupted_generate_leaves_no_half_file(tmp_path, monkeypatch):
    def interrupted(path, data):
        path.write_text(data[:10].decode())
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", interrupted)
    assert "Aborted" in opforge("generate", "--out", tmp_path, "neg", code=1)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_users_text_stays_text(tmp_path):
    spec = tmp_path / "odd spec.py"
    spec.write_text(ODD_TEXT, encoding="utf-8")
    for command in (("list",), ("show", "odd")):
        shown = opforge(*command, "--spec", spec)
        assert "{{ 1 / 0 }} \\x1b[2J" in shown
    opforge("generate", "--spec", spec, "--out", tmp_path / "plain")
    opforge("generate", "--spec", spec, "--out", tmp_path / "alone", "--standalone")
    assert "#error" not in (tmp_path / "plain" / "cpu" / "odd.cpp").read_text()
    for path in tmp_path.glob("*/**/*.py"):
        compile(path.read_bytes(), path.name, "exec")


def test_the_runtime_builds_the_committed_bytes(monkeypatch):
    sources = []
    monkeypatch.setattr(build, "addresses", lambda units: sources.extend(u.source() for u in units))
    a, b = (torch.ones(3, 11, requires_grad=True) for _ in range(2))
    with selection.building_ahead():
        of.swiglu(a, b).backward(torch.ones(3, 11))
    kernels = [source for source in sources if source.startswith("// swiglu")]
    committed = (ROOT / "opforge" / "generated" / "cpu" / "swiglu.cpp").read_text()
    assert len(kernels) == 2
    assert all(kernel in committed for kernel in kernels)


def test_the_committed_sources_stay_small():
    files = (ROOT / "opforge" / "generated").glob("*/*.[cp][py]*")
    assert 0 < sum(path.stat().st_size for path in files) < 3_000_000


@pytest.mark.parametrize("name", ["swiglu", "mean", "flip"])
def test_show_has_every_part(name):
    shown = opforge("show", name)
    assert all(part in shown for part in ("Formula", "Derivative", "OPFORGE_ENTRY", "@triton.jit"))


def test_mistakes_exit_with_2(tmp_path):
    assert "did you mean swiglu" in opforge("show", "swigloo", code=2)
    assert "float33" in opforge("generate", "--dtype", "float33", code=2)
    assert "complex64" in opforge("show", "--dtype", "complex64", "floor", code=2)
    (tmp_path / "empty.py").touch()
    assert "defines no op" in opforge("list", "--spec", tmp_path / "empty.py", code=2)


def test_cache_clears_only_its_own_files(tmp_path, monkeypatch):
    monkeypatch.setenv("OPFORGE_CACHE_DIR", str(tmp_path))
    (tmp_path / "mine.so").touch()
    of.define(of.ElementwiseSpec("once", lambda x: x * 1.2345))(torch.ones(1))
    assert ": 0 kernels" not in opforge("cache", "--prune", "100")
    assert ": 0 kernels" in opforge("cache", "--clear")
    assert [path.name for path in tmp_path.rglob("*.so")] == ["mine.so"]


def test_doctor_finds_nothing_wrong():
    assert "builds kernels that run" in opforge("doctor")


def test_two_ops_cannot_claim_one_file(tmp_path):
    spec = tmp_path / "ops.py"
    spec.write_text(
        "import opforge as of\n"
        "f, g = (of.ElementwiseSpec(name, lambda x: x * x) for name in ('f', 'f_backward'))\n"
    )
    assert "rename one" in opforge("generate", "--spec", spec, "--out", tmp_path / "out", code=2)
    assert "use --spec" in opforge("show", "ops.py", code=2)


def test_build_says_what_it_skips_and_finds_an_ops_own_dtype(monkeypatch):
    sources, shared = [], []
    monkeypatch.setattr(ahead, "build_shared", shared.append)
    monkeypatch.setattr(build, "addresses", lambda units: sources.extend(u.source() for u in units))
    assert "takes any of these" in opforge("build", "gcd", "--dtype", "float32", code=2)
    text = opforge("build", "gcd", "neg", "--dtype", "float32")
    assert "skipped gcd" in text and "Built 1 op for" in text
    opforge("build", "gcd")
    assert any(source.startswith("// gcd(int32, int32)") for source in sources)
    assert shared[-1] == [torch.int32]
