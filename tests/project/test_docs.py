"""The manual's examples run, and its links lead somewhere."""

import re
import sys
import tomllib
import types
from pathlib import Path

import pytest
import torch
from processes import run

import opforge as of
from opforge.spec import registry

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
GUIDES = [page for page in PAGES if page.parent.name == "guides"]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def links_of(page):
    """Each link within the checkout, as a file and the heading in it."""
    found = re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose_of(page))
    )
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def table_under(heading, page="formulas.md"):
    section = prose_of(ROOT / "docs" / page).split(f"## {heading}\n")[1].split("\n## ")[0]
    return [line[2:-2].split(" | ") for line in section.splitlines() if line.startswith("| ")][1:]


def spellings_in(cell):
    """The names in a cell, as the tracer's registries have them."""
    special = {"x[...]": "__getitem__", "@": "__matmul__"}
    names = [special.get(name, name.replace(".", "_")) for name in re.findall(r"`(.*?)`", cell)]
    return {name.replace("Nd", f"{rank}d") for name in names for rank in (1, 2, 3)}


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=name_of)
def test_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    module = types.ModuleType(f"example_{page.stem}")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(compile("\n".join(examples(page)), page.name, "exec"), vars(module))
    printed = capsys.readouterr().out
    for shown in re.findall(r"^```text\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S):
        assert shown in printed


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for file, anchor in links_of(page):
        assert file.exists()
        assert not anchor or anchor in anchors_of(file), f"{name_of(file)} has no #{anchor}"


def test_the_table_of_functions_is_what_the_tracer_takes():
    listed = {"Any": set(), "Rows": set(), "`@op`": set()}
    for _, functions, kind in table_under("Functions"):
        listed[kind] |= spellings_in(functions)
    rows = set(registry.ROW_SPELLINGS)
    public = {name for name in registry.SPELLINGS if name.isidentifier() and name[0] != "_"}
    pointwise = public - rows - set(registry.exported())
    assert listed["Any"] == pointwise
    assert listed["Rows"] == rows
    assert listed["`@op`"] == set(registry.AXIS_SPELLINGS) - rows - pointwise - {"__rmatmul__"}


@pytest.mark.parametrize(("row", "cause"), [(0, "sorts"), (1, "depends on data")])
def test_the_functions_that_are_listed_as_refused_are(row, cause):
    names = spellings_in(table_under("What is refused")[row][0])
    assert names
    for name in names:
        with pytest.raises(TypeError, match=f"`{name}` {cause}"):
            registry.spelled(name, along_rows=True)


@pytest.mark.parametrize("row", table_under("Masks", "guides/attention.md"), ids=lambda row: row[0])
def test_a_mask_of_the_guide_skips_tiles_and_stores_nothing(row):
    hides = eval(f"lambda q, k, gap, prefix, document, is_token: {row[1].strip('`')}")

    @of.op
    def attention(q, k, prefix, document, is_token):
        gap = torch.arange(q.shape[-2])[:, None] - torch.arange(k.shape[-2])
        hidden = hides(q, k, gap, prefix, document, is_token)
        return (q @ k.mT).masked_fill(hidden, -torch.inf).softmax(-1) @ k

    q, positions = torch.ones(1, 2, 512, 16), torch.arange(512)
    (step,) = of.explain(attention, q, q, 5, positions // 100, positions[None] < 400).steps
    assert "skipping masked blocks" in step.does and not step.stored_bytes


@pytest.mark.parametrize("guide", GUIDES, ids=name_of)
def test_a_guide_opens_with_code_and_the_readme_leads_to_it(guide):
    assert "```python" in guide.read_text(encoding="utf-8").split("\n## ")[0]
    assert guide in [file for file, _ in links_of(ROOT / "README.md")]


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
