"""Torch's own test inputs for pointwise ops, through our ops, in every dtype torch supports."""

import contextlib
from pathlib import Path

import pytest
import torch
from opdb_differences import DIFFERENCES, Case
from opdb_samples import (
    COVERED,
    ENTRIES,
    MISSING,
    NOT_POINTWISE_MATH,
    all_samples,
    call_ours,
    call_torch,
    dtypes_of,
    op_of,
    thinned_samples,
)

from opforge.backends.selection import building_ahead
from opforge.spec import dtypes

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

MANUAL = Path(__file__).parents[2] / "docs" / "differences.md"

# Torch's own relative tolerances, but far tighter for bfloat16 and float64. There is no absolute
# one. How near our ops come to the true values is for `opforge verify` to say.
TOLERANCES = {
    torch.float16: 1e-3,
    torch.bfloat16: 2**-7,
    torch.float32: 1.3e-6,
    torch.float64: 1e-13,
}


def _parts(x):
    x = x.resolve_conj().resolve_neg()
    return (torch.view_as_real(x) if x.is_complex() else x[..., None]).double()


def agrees(found, expected, *, exact, scale=0.0):
    """Per element. An error is relative to the larger part of the result, or else to `scale`."""
    if not dtypes.is_inexact(found.dtype):
        return found == expected
    ours, theirs = _parts(found), _parts(expected.to(found.dtype))
    if exact:
        near = (ours == theirs) & (ours.signbit() == theirs.signbit())
    else:
        size = theirs.abs().nan_to_num(0, 0, 0).amax(-1).clamp(min=torch.finfo(found.dtype).tiny)
        allowed = TOLERANCES[found.dtype.to_real()] * size.clamp(min=scale)
        near = (ours == theirs) | ((ours - theirs).abs() <= allowed[..., None])
    return (near | (ours.isnan() & theirs.isnan())).all(-1)


def unexplained(entry, sample, found, expected):
    """The elements that are neither torch's nor what a row of the table says they must be."""
    name = op_of(entry).spec.name
    exact = op_of(entry).spec.max_ulp == 0
    left = torch.ones_like(found, dtype=torch.bool)
    if found.dtype is expected.dtype:
        left = ~agrees(found, expected, exact=exact)
    for row in DIFFERENCES:
        if row.alike and row.covers(name):
            left = left & ~row.alike(found, expected)

    def case_of(mask):
        return Case(entry, sample.map(lambda t: t.expand(mask.shape)[mask]), found.dtype)

    rows = [row for row in DIFFERENCES if row.right and row.covers(name)]
    for row in rows if found.dtype is expected.dtype else [r for r in rows if r.changes_dtype]:
        chosen = left
        if row.only and left.any():
            chosen = left.masked_scatter(left, row.only(case_of(left)))
        if not chosen.any():
            continue
        case = case_of(chosen)
        right = row.right(case)
        if right is not None and (right.dtype is found.dtype or not row.changes_dtype):
            scale = row.scale(case) if row.scale else 0.0
            left = left.masked_scatter(
                chosen, ~agrees(found[chosen], right, exact=exact, scale=scale)
            )
    columns = [t.expand(left.shape)[left].tolist() for t in (*sample.tensors, found, expected)]
    return list(zip(*columns, strict=True))


def faults_of(entry, sample):
    described = sample.map(lambda t: (t.dtype, tuple(t.shape)))
    expected = call_torch(entry, *sample)
    if expected is None:
        return
    try:
        found = call_ours(entry, *sample)
    except TypeError as error:
        if not any(row.refuses and row.refuses(entry, sample, expected) for row in DIFFERENCES):
            yield f"{described}: {error}"
        return
    results = zip(found, expected, strict=True) if isinstance(found, tuple) else [(found, expected)]
    for ours, theirs in results:
        assert ours.shape == theirs.shape, described
        wrong = unexplained(entry, sample, ours, theirs)
        if wrong:
            some = list({repr(row): row for row in wrong}.values())
            some = some[:: 1 + len(some) // 5]
            yield f"{described}: {len(wrong)} wrong, as (inputs, ours, torch's): {some}"


def check(entry, samples):
    assert samples
    with building_ahead():
        for sample in samples:
            with contextlib.suppress(TypeError):
                call_ours(entry, *sample)
    faults = [fault for sample in samples for fault in faults_of(entry, sample)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("entry", COVERED, ids=lambda entry: entry.full_name)
def test_op_agrees_with_torch(entry):
    check(entry, [s for dtype in dtypes_of(entry) for s in thinned_samples(entry, dtype)])


@pytest.mark.slow
@pytest.mark.parametrize("entry", COVERED, ids=lambda entry: entry.full_name)
def test_op_agrees_with_torch_on_every_input(entry):
    for dtype in dtypes_of(entry):
        check(entry, all_samples(entry, dtype))


def test_a_wrong_value_is_not_explained_away():
    for entry in COVERED:
        if entry.name in ("add", "maximum", "nn.functional.gelu", "int"):
            sample = thinned_samples(entry, torch.float32)[0]
            expected = call_torch(entry, *sample)
            wrong = expected * 1.001 if expected.is_floating_point() else expected + 1
            assert unexplained(entry, sample, wrong, expected), entry.name


@pytest.mark.skipif(not torch.__version__.startswith("2.13"), reason="the manual counts 2.13's ops")
def test_manual_counts_the_ops_and_names_those_missing():
    text = " ".join(MANUAL.read_text(encoding="utf-8").split())
    names = {entry.name for entry in ENTRIES}
    assert f"{len(names) - len(MISSING)} of the {len(names)} pointwise ops" in text
    assert "Missing: " + ", ".join(f"`{name}`" for name in MISSING) + "." in text
    for name in NOT_POINTWISE_MATH:
        assert f"`{name}`" in text


def test_manual_has_every_difference():
    text = MANUAL.read_text(encoding="utf-8")
    assert [row.title for row in DIFFERENCES if f"| {row.title} |" not in text] == []
