"""`tools/gpu_check`: its plan for a GPU, how it keeps results, and a rehearsal on the CPU."""

import json
import runpy
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
import triton_helpers  # noqa: F401  (skips where there is no Triton)

from opforge.cli.common import available_ops
from opforge.spec.registry import ROW_OPS
from opforge.verify.cases.strided_cases import FUNCTIONS

TOOLS = Path(__file__).parents[2] / "tools"


@pytest.fixture
def tool(monkeypatch):
    monkeypatch.syspath_prepend(TOOLS)
    import gpu_stages

    return SimpleNamespace(**runpy.run_path(str(TOOLS / "gpu_check")), plan=gpu_stages)


def summary_in(folder):
    return json.loads((folder / "summary.json").read_text())


def test_the_plan_starts_with_six_ops_and_fits_nine_minutes(tool, tmp_path, monkeypatch):
    monkeypatch.setattr(tool.plan.shutil, "which", lambda name: name)
    ops = {**available_ops([]), **ROW_OPS, **FUNCTIONS}
    stages = tool.plan.stages(ops, False, "cuda", tmp_path, False)
    first = stages[: 1 + [stage.alone for stage in stages].index(True)]
    six = {"copysign", "cast", "as_strided_copy", "swiglu", "sum", "rms_norm"}
    assert {stage.command[-1] for stage in first[:-1]} == six
    assert tool.plan.estimate(first, 16) < 55 and tool.plan.estimate(stages, 16) < 530
    assert set(ops) <= {word for s in stages if "verify" in s.command for word in s.command}
    assert len({stage.name for stage in stages}) == len(stages)
    (sanitizer,) = [stage for stage in stages if stage.name == "sanitizer"]
    assert sanitizer.variables == {"PYTORCH_NO_CUDA_MEMORY_CACHING": "1"}
    assert sanitizer.command[-2] in Path(sanitizer.command[-1]).read_text()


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
