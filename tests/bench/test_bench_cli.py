"""`opforge bench`, as a user runs it."""

import json
import sys
from types import SimpleNamespace

import pytest
import torch
from click.testing import CliRunner
from stored_reports import assert_reads_as

from opforge.bench.measuring import new_shapes, startup
from opforge.bench.measuring.timing import Effort
from opforge.bench.problems import terms
from opforge.cli import bench, main

SPECS = """
import opforge as of

leaky = of.ElementwiseSpec("leaky", lambda x, slope=0.1: of.where(x > 0, x, slope * x))
low_bit = of.ElementwiseSpec("low_bit", lambda x: x & 1)
frames = of.StridedSpec("frames", lambda x, width: ((x.shape[0] - width + 1, width), (1, 1), 0))
"""
ROWS = """
import torch
import opforge as of

norm = of.RowSpec("norm", lambda x, w: x / x.norm(dim=-1, keepdim=True) * w)
pick = of.RowSpec("pick", lambda x, k: x.gather(-1, k[..., None])[..., 0] - x.logsumexp(-1))
unpack = of.ElementwiseSpec(
    "unpack",
    lambda q, scale: ((q & 15).float() - 8) * scale,
    example=lambda: (torch.arange(60, dtype=torch.uint8).view(6, 10), torch.rand(6, 1)),
)

@of.rowwise
def luma(rgb):
    r, g, b = rgb.unbind(-1)
    return 0.3 * r + 0.6 * g + 0.1 * b
"""


@pytest.fixture
def opforge(monkeypatch, tmp_path):
    monkeypatch.setattr(bench, "EFFORT", Effort(seconds=0, sample_seconds=0, min_rounds=2))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "specs.py").write_text(SPECS)
    (tmp_path / "rows.py").write_text(ROWS)

    def run(line, code=0):
        arguments = ["bench", "--device", "cpu", *line.split()]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    return run


def written(tmp_path):
    return json.loads((tmp_path / "r.json").read_text())


def test_table_json_and_plot(opforge, tmp_path):
    pytest.importorskip("matplotlib")
    text = opforge("--size 2^10 --peer eager --peer numpy --peer copy --json r.json --plot r.png")
    assert "Saved for backward" in text and "it has no gradients" in text
    assert "\x1b" not in text
    assert (tmp_path / "r.png").read_bytes().startswith(b"\x89PNG")
    report = written(tmp_path)
    assert (report["format"], report["version"]) == ("opforge-bench", 1)
    assert report["environment"]["threads"] == torch.get_num_threads()
    assert [case["op"] for case in report["cases"][::2]] == ["copysign", "swiglu", "bias_gelu"]
    case = report["cases"][-1]
    assert case["name"] == "bias_gelu float32 2^10 row forward+backward"
    assert case["shapes"] == [[32, 32], [32]]
    ours, eager = case["contenders"]["opforge"], case["contenders"]["eager"]
    assert eager["speedup"] == eager["seconds"]["median"] / ours["seconds"]["median"]
    assert ours["gb_per_s"] == case["moved_bytes"] / ours["seconds"]["median"] / 1e9
    assert f"{eager['speedup']:.2f}x" in text
    assert set(eager) == {"status", "note", "seconds", "gb_per_s", "speedup", "saved_bytes"}


def test_a_spec_file(opforge, tmp_path):
    text = opforge("--spec specs.py --size 100 --peer eager --mode forward")
    assert "low_bit  int32" in text
    assert "pass --arg width=VALUE" in text
    opforge("--spec specs.py frames --arg width=4 --size 400 --peer eager --json r.json")
    assert [case["shapes"] for case in written(tmp_path)["cases"]] == [[[100]]] * 2


def test_arguments_reach_both_sides(opforge, tmp_path):
    for line, size in (("cast --arg dtype=int8", 64), ("sum --arg dim=0", 8 * 4)):
        opforge(f"{line} --size 64 --mode out --peer eager --json r.json")
        assert [case["output_bytes"] for case in written(tmp_path)["cases"]] == [size]


def test_the_suite_is_filtered_and_summed_up(opforge, tmp_path):
    text = opforge("--suite swiglu add --size 64,2^12 --peer eager --json r.json")
    assert "Geometric mean" in text and "At 64 elements" in text
    report = written(tmp_path)
    assert {case["op"] for case in report["cases"]} == {"swiglu", "add"}
    assert report["summary"]["overall"]["eager"]["cases"] == len(report["cases"]) == 8


def test_a_shape_is_taken_by_every_kind_of_op_and_shown(opforge, tmp_path):
    ops = "bias_gelu sum contiguous rms_norm cross_entropy"
    text = opforge(f"{ops} --shape 6x40 --mode forward --peer eager --json r.json")
    cases = written(tmp_path)["cases"]
    assert [case["shapes"][0] for case in cases] == [[6, 40]] * 5
    assert cases[-1]["dtypes"] == ["float32", "int64"]
    assert "float32[6x40], int64[6]" in text and "float32[6x40], float32[40]" in text


def test_a_users_row_ops_get_shapes_that_fit_and_an_example_is_used(opforge, tmp_path):
    def shapes(line):
        opforge(f"--spec rows.py {line} --mode forward --peer eager --json r.json")
        return [case["shapes"] for case in written(tmp_path)["cases"]]

    assert shapes("norm pick --shape 2x3x6") == [[[2, 3, 6], [6]], [[2, 3, 6], [2, 3]]]
    assert shapes("luma --size 3000") == [[[1000, 3]]]
    assert shapes("unpack") == [[[6, 10], [6, 1]]]
    assert written(tmp_path)["cases"][0]["dtypes"] == ["uint8", "float32"]
    assert "it does take (5, 3)" in opforge("--spec rows.py luma --shape 5x7", code=2)


def test_the_row_cases_have_means_of_their_own(opforge, tmp_path):
    line = "--suite rms_norm copysign --size 64 --shape 512x576 --peer eager --json r.json"
    assert "Geometric mean along rows" in opforge(line)
    report = written(tmp_path)
    means = [report["summary"][key]["eager"]["speedup"] for key in ("overall", "rows")]
    assert means == pytest.approx([c["contenders"]["eager"]["speedup"] for c in report["cases"]])
    for flag, op in (("--rows", "rms_norm"), ("--no-rows", "copysign")):
        opforge(f"{line} {flag}")
        assert [case["op"] for case in written(tmp_path)["cases"]] == [op]


def test_scaling_of_a_row_op(opforge, tmp_path):
    opforge("--scaling rms_norm --shape 6x40 --json r.json")
    assert_reads_as("row_scaling", written(tmp_path))
    steps = written(tmp_path)["scaling"]
    assert [step["shapes"][0] for step in steps] == [[6, 40], [60, 40], [6, 400]] * 2
    assert steps[-1]["gradient_bytes"] == 4 * (6 * 400 + 400)


def test_the_largest_cases_again_with_huge_pages(opforge, tmp_path):
    text = opforge("--suite add --dtype int8 --size 2^24 --peer eager --huge-pages --json r.json")
    again = written(tmp_path)["with_huge_pages"]
    assert again["environment"]["variables"]["THP_MEM_ALLOC_ENABLE"] == "1"
    assert [case["name"] for case in again["cases"]] == ["add int8 2^24 flat forward"]
    assert f"{again['summary']['overall']['eager']['speedup']:.2f}x in   1 cases" in text


def test_a_disagreement_fails_the_run(opforge, monkeypatch):
    monkeypatch.setitem(terms.IDIOMS, "swiglu", lambda a, b: a * b)
    text = opforge("swiglu --size 64 --mode forward --peer eager", code=1)
    assert "eager differs in swiglu float32 64 flat forward" in text


def test_scaling(opforge, tmp_path):
    assert "peak/outputs" in opforge("--scaling add --size 1000 --json r.json")
    steps = written(tmp_path)["scaling"]
    assert [step["size"] for step in steps] == [1000, 3000, 10_000]
    assert steps[0]["growth"] == 1


def test_new_shapes(opforge, tmp_path, monkeypatch):
    monkeypatch.setattr(new_shapes, "COUNT", 30)
    monkeypatch.setattr(new_shapes, "CASES", {"x * row": new_shapes.CASES["x * row"]})
    assert "x * row" in opforge("--new-shapes --json r.json")
    assert_reads_as("new_shapes", written(tmp_path))
    forward, both = written(tmp_path)["new_shapes"]
    assert (forward["backward"], both["backward"], both["shapes"]) == (False, True, 30)
    assert forward["cost"] == forward["ours"] / forward["eager"]


def test_facade(opforge, tmp_path):
    assert "x * y" in opforge("--facade --json r.json")
    first = written(tmp_path)["facade"][0]
    assert first["added"] == first["wrapped"]["median"] - first["plain"]["median"]


def test_startup_runs_in_processes_with_caches_of_their_own(opforge, tmp_path, monkeypatch):
    monkeypatch.setitem(startup._REPEATS, "opforge", 1)
    monkeypatch.setenv("OPFORGE_CACHE_DIR", str(tmp_path / "mine"))
    assert "warm cache" in opforge("--startup --peer eager --json r.json")
    found = written(tmp_path)["startup"]["opforge"]
    assert found["failure"] is None and min(found["cold"], found["further"], found["warm"]) > 0
    assert not (tmp_path / "mine").exists()


@pytest.mark.parametrize("verdict", [True, False])
def test_models_and_tuning_are_handed_their_options(opforge, monkeypatch, verdict):
    calls = []
    module = SimpleNamespace(run=lambda *args: calls.append(args) or verdict)
    for name in ("training.models", "measuring.tuning"):
        monkeypatch.setitem(sys.modules, f"opforge.bench.{name}", module)
    opforge("--models t5 --dtype bfloat16 --json r.json", code=int(not verdict))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(torch.cuda, "set_device", lambda device: None)
    opforge("--tune add --device cuda --dtype float16", code=int(not verdict))
    (device, path, kinds, names), (ops, dtypes, _) = calls
    assert (str(device), path.name) == ("cpu", "r.json")
    assert (list(kinds), list(names)) == ([torch.bfloat16], ["t5"])
    assert (list(ops), dtypes) == (["add"], [torch.float16])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("swigl", "did you mean swiglu"),
        ("--size 0", "write it as 4096 or 2^12"),
        ("--size 2^99", "write it as 4096 or 2^12"),
        ("add --size 2^40", "more memory than the device has"),
        ("--shape 4x0", "write it as 4096x1024"),
        ("--shape 4by3", "write it as 4096x1024"),
        ("--shape 9999999x9999999", "write it as 4096x1024"),
        ("rope --shape 4x7", "must be even"),
        ("softmax --shape 4x8 --layout row", "is for elementwise ops"),
        ("softmax --shape 4x8 --mode out", "has no out="),
        ("add --shape 8 --layout transposed", "does not fit shape (8,)"),
        ("--rows", "add --suite"),
        ("--device cuda:99", "use --device cpu"),
        ("--device tpu", "use cpu, cuda or cuda:N"),
        ("--dtype float7", "is not a dtype"),
        ("add --arg dim", "is not NAME=VALUE"),
        ("add --arg dim=0", "has a parameter named 'dim'"),
        ("sum --arg dim=7 --size 64", "out of range"),
        ("gelu --arg approximate=fast --size 64", "approximate"),
        ("copysign --dtype complex64", "nothing to time"),
        ("exp --layout row", "broadcasts one input"),
        ("add --dtype int8 --mode backward --size 64", "no result has a gradient"),
        ("--plot r.txt", "must end in one of"),
        ("--json nowhere/r.json", "cannot write"),
        ("--suite --spec specs.py", "takes no --spec"),
        ("--huge-pages", "add --suite"),
        ("--suite --size 64 --huge-pages", "needs a case of 2"),
        ("--suite --size 65", "no case of the suite"),
        ("--models resnet", "there is no model 'resnet'; choose from lstm, llama"),
        ("--models --dtype float16", "--models takes --dtype float32 or bfloat16"),
        ("--models --suite", "--models does not go with --suite"),
        ("--tune", "needs --device cuda"),
        ("--startup add", "--startup does not go with op names"),
    ],
)
def test_mistakes(opforge, line, message):
    assert message in opforge(line, code=2)
