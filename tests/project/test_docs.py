"""The manual's examples run, and its links lead somewhere."""

import re
import sys
import tomllib
import types
from pathlib import Path

import pytest
from processes import run

import opforge as of

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda p: p.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    module = types.ModuleType(f"example_{page.stem}")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(compile("\n".join(examples(page)), page.name, "exec"), vars(module))


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_version_is_the_changelogs_newest():
    changes = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert re.findall(r"^## \[(.*?)\]", changes, re.M)[0] == of.__version__


def test_the_readme_asks_for_the_python_that_the_package_does():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert f"Python {project['requires-python'].removeprefix('>=')} or newer" in readme


def test_training_with_a_users_ops_follows_torch():
    folder = str(ROOT / "examples")
    code = f"import runpy, sys; sys.path.insert(0, {folder!r})\n"
    out, _ = run(code + "runpy.run_module('train_with_my_ops', run_name='__main__')")
    _, ours, torchs = map(float, out.splitlines()[-1].split())
    assert ours == pytest.approx(torchs, rel=1e-3)
