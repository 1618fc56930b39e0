"""`tools/gpu_check`: its plan for a GPU, how it keeps results, and a rehearsal on the CPU."""

import ast
import json
import re
import runpy
import sys
import time
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch
import triton_helpers  # noqa: F401  (skips where there is no Triton)
from click.testing import CliRunner

import opforge as of
from opforge import cli
from opforge.backends.selection import use_backend
from opforge.backends.triton import interpreter
from opforge.bench.problems import row_suite, suite
from opforge.cli import bench
from opforge.codegen import templating
from opforge.facade import arrays, creation, functions
from opforge.spec import registry
from opforge.spec.dtypes import name_of
from opforge.spec.probe import main_dtype

ROOT = Path(__file__).parents[2]

NO_WAY_IN = {"COMPLEX", "FLOATS", "INTEGERS", "Op", "Program", "Tensor", "ElementwiseSpec"}
NO_WAY_IN |= {"extern", "benchmark"}  # one is for the CPU alone, and the other is `opforge bench`
NO_WAY_IN |= {"as_strided"}  # torch's own view
NO_WAY_IN |= {name for module in (arrays, creation, functions) for name in vars(module)}
"""Public names that reach no kernel, or none but by a way that has its own stage."""


@pytest.fixture
def tool(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools")
    import gpu_stages

    return SimpleNamespace(**runpy.run_path(str(ROOT / "tools" / "gpu_check")), plan=gpu_stages)


@pytest.fixture
def on_a_gpu(tool, tmp_path, monkeypatch):
    """The stages of a machine with a GPU and compute-sanitizer."""
    monkeypatch.setattr(tool.plan.shutil, "which", lambda name: name)
    return lambda **options: tool.plan.Plan("cuda", tmp_path, **options).stages()


def summary_in(folder):
    return json.loads((folder / "summary.json").read_text())


def words_after(command, stages):
    return [s.command[4:] for s in stages if list(s.command[2:4]) == ["opforge", command]]


def test_the_plan_has_the_kinds_first_and_the_catalogue_last(tool, on_a_gpu):
    stages, kinds = on_a_gpu(), tool.plan.tests_in(tool.plan.KINDS)
    assert [s.command[-1].partition("::")[2] for s in stages[: len(kinds)]] == kinds
    assert len({stage.name for stage in stages}) == len(stages)
    timed = max(k for k, stage in enumerate(stages) if stage.alone) + 1
    assert len(words_after("verify", stages[timed:])) == len(stages[timed:])
    assert tool.plan.estimate(stages[:timed], 16) < 540
    assert tool.plan.estimate(stages[timed:], 16) < 540
    seconds = {stage.command[-1]: stage.seconds for stage in stages[timed:]}
    assert seconds["layer_norm"] > 61 * 0.25
    sanitized = {s.command[2]: s for s in stages if s.command[0] == "compute-sanitizer"}
    assert set(sanitized) == {"memcheck", "racecheck"}
    assert all(str(tool.plan.KINDS) in stage.command for stage in sanitized.values())
    for path, _, test in (
        word.partition("::") for s in stages for word in s.command if "::" in word
    ):
        assert test in tool.plan.tests_in(Path(path))


def test_each_kind_of_kernel_has_a_stage(tool, monkeypatch):
    """A kind is a template that defines a kernel's entry, or a class that writes a kernel."""
    defines_entry = re.compile(r"^def {{ *[\w.]*entry *}}", re.MULTILINE)
    templates = templating.DIRECTORY.glob("triton*")
    wanted = {path.name for path in templates if defines_entry.search(path.read_text())}
    kernels, rendered, run, render = set(), set(), interpreter.run, templating.render
    monkeypatch.setattr(interpreter, "run", lambda x, *rest: (kernels.add(x.kernel), run(x, *rest)))
    tests = runpy.run_path(str(tool.plan.KINDS))
    with use_backend("triton"):
        for name in tool.plan.tests_in(tool.plan.KINDS):
            tests[name]("cpu")
    monkeypatch.setattr(templating, "render", lambda t, /, **x: rendered.add(t) or render(t, **x))
    for kernel in kernels:
        kernel.functions()
    assert len(wanted) >= 5 and not wanted - rendered, "add a test to tests/gpu/test_kinds.py"
    writers = {
        node.name
        for path in (ROOT / "opforge" / "codegen").rglob("*.py")
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.ClassDef)
        and any(getattr(x, "name", "") == "functions" for x in node.body)
    }
    assert writers == {type(kernel).__name__ for kernel in kernels}


def test_each_way_in_has_a_stage(tool, on_a_gpu):
    stages, text = on_a_gpu(), tool.plan.WAYS_IN.read_text() + tool.plan.SPEC_FILE.read_text()
    ways = {*of.__all__, *(f"optim.{name}" for name in of.optim.__all__)} - NO_WAY_IN
    ways -= {*registry.exported(), *tool.plan.catalogue()}
    missing = {name for name in ways if not re.search(rf"\bof\.{name}\b", text)}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    back_ends = project["entry-points"]["torch_dynamo_backends"]
    missing |= {name for name in back_ends if f'backend="{name}"' not in text}
    assert not missing, "add a test to tests/gpu/test_ways_in.py"
    run = {stage.command[-1] for stage in stages}
    tests = tool.plan.tests_in(tool.plan.WAYS_IN)
    assert tests and all(f"{tool.plan.WAYS_IN}::{test}" in run for test in tests)
    commands = set(cli.main.list_commands(None)) - {"list", "show", "cache", "build"}
    assert all(words_after(command, stages) for command in commands)


@pytest.mark.parametrize("options", [{}, {"full": True}, {"named": {"rms_norm": of.rms_norm}}])
def test_each_op_is_verified_and_no_stage_lacks_a_case(tool, on_a_gpu, options):
    ops, verified = options.get("named") or tool.plan.catalogue(), set()
    for words in words_after("verify", on_a_gpu(**options)):
        dtypes, *names = words[words.index("--dtype") + 1 :]
        for name in names if "--spec" not in words else ():
            main = main_dtype(ops[name]) if isinstance(ops[name], of.Op) else torch.float32
            assert name_of(main) in dtypes.split(",")
            verified.add(name)
    assert verified == set(ops)
    assert "named" in options or {"dropout", "stochastic_round", "layer_norm"} < verified


@pytest.mark.parametrize("full", [False, True])
def test_the_suite_is_timed(on_a_gpu, monkeypatch, full):
    def note(title, cases, *rest):
        timed.extend(cases)
        sys.exit(0)

    timed, gpu = [], torch.device("cuda")
    stages = [stage for stage in on_a_gpu(full=full) if stage.counts and "--suite" in stage.command]
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(torch.cuda, "set_device", lambda device: None)
    monkeypatch.setattr(bench.environment, "describe", lambda device: {})
    monkeypatch.setattr(bench, "_timed", note)
    for words in words_after("bench", stages):
        words = [word.replace("{scratch}", ".") for word in words]
        result = CliRunner().invoke(bench.command, words, catch_exceptions=False)
        assert result.exit_code == 0, result.output
    wanted = [case for case in suite.cases(gpu) if full or case.size in (2**12, 2**22, 2**26)]
    assert sorted(map(str, timed)) == sorted(map(str, [*wanted, *row_suite.cases(gpu)]))


def test_results_are_kept_as_they_come_and_a_second_run_goes_on(tool, tmp_path):
    def stage(name, code, **more):
        return tool.plan.Stage(
            name, [sys.executable, "-S", "-c", code, tool.plan.REPORT], 1, **more
        )

    read = (
        f"import sys; open(sys.argv[1], 'w').write(open({str(tmp_path / 'summary.json')!r}).read())"
    )
    stages = [stage("wrong", "1/0"), stage("right", "pass"), stage("reads", read, alone=True)]
    stages += [stage("hangs", "import time; time.sleep(600)"), stage("last", "pass", alone=True)]
    record = tool.Record(tmp_path, "cpu", "this code", stages)
    tool.run(stages[:3], record, 2, 300)
    start = time.monotonic()
    tool.run(stages[3:4], record, 2, 0.3)
    assert time.monotonic() - start < 300
    lines = [json.loads(x) for x in (tmp_path / "results.jsonl").read_text().splitlines()]
    assert lines[2]["report"]["stages"]["right"]["status"] == "passed"
    found = [each["status"] for each in summary_in(tmp_path)["stages"].values()]
    assert found == ["failed", "passed", "passed", "out of time", "not run"]
    assert "ZeroDivisionError" in (tmp_path / "log.txt").read_text()

    def left(subject):
        return [
            s.name for s in tool.remaining(stages, tool.Record(tmp_path, "cpu", subject, stages))
        ]

    assert left("this code") == ["hangs", "last", "wrong"]
    assert left("other code") == [s.name for s in stages]


def test_a_run_goes_on_from_a_summary_whose_folder_is_gone(tool, tmp_path, monkeypatch, capsys):
    def stage(name, code, **more):
        return tool.plan.Stage(name, [sys.executable, "-S", "-c", code], 1, **more)

    stages = [stage("one", "pass"), stage("two", "pass")]
    stages.append(stage("three", "raise SystemExit('no such device')", unsupported=b"no such"))
    monkeypatch.setattr(tool.plan.Plan, "stages", lambda plan: stages)
    first, second, kept = tmp_path / "first", tmp_path / "second", tmp_path / "kept.json"
    assert tool.main(["--rehearse", str(first), "--only", "one"]) == 0
    assert not summary_in(first)["ok"]
    (first / "summary.json").rename(kept)
    assert tool.main(["--rehearse", str(second), "--after", str(kept)]) == 0
    assert "2 stages to run" in capsys.readouterr().out and summary_in(second)["ok"]
    assert summary_in(second)["stages"]["three"]["status"] == "unsupported here"
    for wrong in (first / "log.txt", first / "results.jsonl", first / "gone.json"):
        with pytest.raises(SystemExit, match="2"):
            tool.main(["--rehearse", str(tmp_path / "third"), "--after", str(wrong)])
        assert f"--after {wrong}" in capsys.readouterr().err and not (tmp_path / "third").exists()


def test_a_rehearsal_in_a_folder_of_the_first_release(tool, tmp_path, capsys):
    old = {"format": "opforge-gpu-check", "version": 1, "device": "cpu", "ok": True}
    stages = {"bench": {"status": "passed", "seconds": 9}}
    (tmp_path / "summary.json").write_text(json.dumps({**old, "stages": stages}))
    assert tool.main(["--rehearse", str(tmp_path), "softcap"]) == 0
    summary = summary_in(tmp_path)
    assert summary.items() >= old.items() and len(summary["stages"]) == 2
    names = {path.name for path in tmp_path.iterdir()}
    assert names == {"summary.json", "results.jsonl", "log.txt", "bench.png"}
    verified, timed = map(json.loads, (tmp_path / "results.jsonl").read_text().splitlines())
    assert verified["report"]["ok"] and timed["report"]["cases"][0]["op"] == "softcap"
    assert tool.main(["--rehearse", str(tmp_path), "softcap"]) == 0
    assert "0 stages to run" in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize("ops", [["rms_norm"], []], ids=["rms_norm", "everything"])
def test_a_whole_rehearsal_passes(tool, tmp_path, ops):
    assert tool.main(["--rehearse", str(tmp_path), "--seconds", "3600", *ops]) == 0
