import json
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from opforge.cli import main

SPECS = """
import numpy as np
import opforge as of

quantize = of.ElementwiseSpec(
    "quantize",
    lambda x, step, bits=8: of.clamp(of.round(x / step), -2**(bits - 1), 2**(bits - 1) - 1) * step,
    static=("bits",),
    dtypes=of.FLOATS,
    gradient=lambda grad, x, step, bits: (grad, None),
    reference=lambda x, step, bits: np.clip(np.rint(x / step), -128, 127) * step,
    domain={"step": (1e-3, 1.0)},
    max_ulp=1,
)
sgd = of.ElementwiseSpec("sgd_", lambda p, g, lr: p - lr * g, updates=("p",))
mse = of.ReductionSpec("mse", lambda a, b: (a - b) ** 2, reduce="mean")
windows = of.StridedSpec("windows", lambda x, size: ((x.shape[0] - size + 1, size), (1, 1), 0))
guarded = of.ElementwiseSpec("guarded", lambda x: of.where(x > 0, x * of.log(x), 3 * x))
both = of.ElementwiseSpec("both", lambda x, y: (of.sin(x) * y, x < y))
cancels = of.ElementwiseSpec("cancels", lambda x: of.exp(x) - 1)
overflows = of.ElementwiseSpec("overflows", lambda x: of.log(1 + of.exp(x)))
stable = of.ElementwiseSpec("stable", lambda x: of.expm1(x) * 0.5)
wrong = of.ElementwiseSpec("wrong", lambda x: x * 2, reference=lambda x: x * 3)
unknown = of.ElementwiseSpec("unknown", lambda x, n: x * n, static=("n",))
"""


def verify(*words):
    result = CliRunner().invoke(main, ["verify", *map(str, words)], catch_exceptions=False)
    return result.exit_code, result.output


@pytest.fixture
def specs(tmp_path):
    path = tmp_path / "it's my $ops.py"
    path.write_text(SPECS)
    return path


def test_every_kind_of_spec_passes(specs, tmp_path):
    names = ["quantize", "sgd_", "mse", "windows", "guarded", "both"]
    path = tmp_path / "report.json"
    dtypes = "float32,bfloat16"
    code, text = verify(
        "--spec", specs, "--backend", "cpu", "--dtype", dtypes, "--json", path, *names
    )
    report = json.loads(path.read_text())
    assert code == 0, text
    assert (report["version"], report["mode"], report["ok"]) == (1, "covering", True)
    assert [r["op"] for r in report["results"]] == [name for name in names for _ in range(2)]
    for result in report["results"]:
        assert result["status"] == "passed" and result["compared"] > 5 * result["unbounded"]


@pytest.mark.parametrize(("factor", "code"), [(2.0, 0), (2.001, 1)])
def test_an_extern_function_is_judged_by_its_reference(tmp_path, factor, code):
    (tmp_path / "twice.cpp").write_text(f"float twice(float x) {{ return x * {factor}f; }}\n")
    (tmp_path / "inner.py").write_text(
        "import opforge as of\n"
        "twice = of.ElementwiseSpec('twice', lambda x: of.extern('twice', x), dtypes=['float32'],\n"
        "    gradient=lambda grad, x: 2 * grad, reference=lambda x: 2 * x)\n"
    )
    sources = [str(tmp_path / name) for name in ("inner.py", "twice.cpp")]
    (tmp_path / "outer.py").write_text(
        f"import opforge as of\ntwice = of.load('doubling', {sources!r}).twice\n"
    )
    found, text = verify("--spec", tmp_path / "outer.py", "--device", "cpu", "--backend", "cpu")
    assert found == code, text
    assert ("FAILED twice in float32 on cpu: result" in text) == bool(code)


def test_fuzz_runs_its_first_seed_however_short_the_time(tmp_path):
    path = tmp_path / "fuzz.json"
    code, text = verify("--fuzz", "0.001", "--seed", "3", "--backend", "cpu", "--json", path)
    assert code == 0, text
    names = [result["op"] for result in json.loads(path.read_text())["results"]]
    assert names == ["formula_3", "row_formula_3", "axis_formula_3"]


def test_all_back_ends_run_and_the_report_says_how():
    pytest.importorskip("triton")
    code, text = verify("--device", "cpu", "--dtype", "float16", "copysign")
    assert code == 0, text
    assert "Triton in its interpreter" in text
    assert re.search(r"copysign( +\d+ passed){3}", text)
    assert "outside the covering set" in text


def test_full_skips_nothing():
    code, text = verify("--backend", "cpu", "--dtype", "int16", "--full", "sub")
    assert code == 0 and " 0 skipped" in text


def test_a_failure_prints_a_command_that_repeats_it(specs):
    code, text = verify("--spec", specs, "--backend", "cpu", "--dtype", "float32,int8", "wrong")
    assert code == 1
    block = re.search(r"FAILED wrong in float32.*?repeat  (.*?)\n", text, re.S)
    code, again = verify(*shlex.split(block[1])[2:])
    assert code == 1 and block[0] in again


def test_says_where_a_formula_itself_goes_wrong(specs):
    names = ("cancels", "overflows", "stable")
    code, text = verify("--spec", specs, "--backend", "cpu", "--dtype", "float32", *names)
    assert code == 0, text
    lost = re.search(r"note on cancels: the formula loses digits in float32: at x = (\S+) ", text)
    assert abs(float(lost[1])) < 1e-6
    large = re.search(r"note on overflows: the formula overflows in float32: at x = (\S+) ", text)
    assert 88 < float(large[1]) < 100
    assert "note on stable: the formula loses" not in text


def test_what_was_not_run_is_skipped_and_does_not_pass(specs):
    code, text = verify("--spec", specs, "--backend", "cpu", "unknown")
    assert code == 1 and "0 cases passed" in text
    assert re.search(r"skipped on cpu: .* unknown: no value is known for static parameter", text)
    code, text = verify("--backend", "cpu", "--dtype", "float32", "gcd", "neg")
    assert code == 0 and re.search(r"gcd +skipped", text) and "does not take float32" in text


def test_exhaustive_prints_the_manuals_table(tmp_path):
    path = tmp_path / "sweep.json"
    code, text = verify("--exhaustive", "--dtype", "float16,bfloat16", "--json", path, "exp", "neg")
    assert code == 0, text
    assert "| op | float16 | torch | bfloat16 | torch |" in text
    assert "| `neg` | exact |" in text
    first = json.loads(path.read_text())["results"][0]
    assert first["compared"] == first["inputs"] == 65536
    assert 0.49 < first["worst"]["ulp"] <= 1 and 0.49 < first["torch_worst"]["ulp"] <= 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("expp", "did you mean exp"),
        ("--dtype float33 exp", "not a dtype"),
        ("--device nowhere exp", "--device"),
        ("--device meta exp", "--device"),
        ("--exhaustive add", "one tensor"),
        ("--exhaustive --dtype float64 exp", "too many values"),
        ("--exhaustive --fuzz 1", "only one of"),
        ("--fuzz 0", "--fuzz"),
        ("--fuzz nan", "--fuzz"),
        ("--fuzz 1 exp", "no meaning"),
        ("--seed 0 exp", "--fuzz"),
        ("--arch sm_90 exp", "--compile-only"),
        ("--compile-only --arch sm_1x exp", "sm_1x"),
        (f"--json {Path('no', 'such', 'folder.json')} exp", "cannot write"),
    ],
)
def test_wrong_use(words, message):
    code, text = verify(*words.split())
    assert code == 2 and message in text
