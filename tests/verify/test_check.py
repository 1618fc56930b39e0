"""`of.check`."""

import pytest
import torch

import opforge as of
from opforge.backends.selection import use_backend


@pytest.fixture(autouse=True)
def _fallback():
    with use_backend("torch"):
        yield


def centred(x, w):
    return (x - x.mean(-1, keepdim=True)) * w


def calls():
    x, w = torch.randn(33, 6).T, torch.randn(33)
    yield of.rowwise(centred), (x, w), {}
    yield of.layer_norm, (x.bfloat16(), (33,), w.bfloat16()), {"eps": 0.1}
    yield of.softmax, (of.Tensor(x), 0), {}
    yield of.cross_entropy, (x, torch.arange(6)), {}
    yield of.elementwise(lambda x, y: x * y.tanh()), (x, w), {}
    yield of.add_, (x, 2), {}
    yield of.gelu, (x,), {"approximate": "tanh"}
    yield of.sum, (x, -1), {"keepdim": True}
    yield of.reduction(lambda x, y: (x - y) ** 2, reduce="mean"), (x, w), {}
    yield of.flip, (x, (0,)), {}


def test_every_kind_of_op_passes_and_its_arguments_stay():
    for op, args, kwargs in calls():
        before = args[0].clone()
        report = of.check(op, *args, **kwargs)
        assert report.ok, report
        assert "gradient of" in str(report)
        assert torch.equal(args[0], before)


def test_the_report_reads_in_a_terminal_and_a_notebook():
    report = of.check(of.rowwise(centred), torch.randn(4, 9), w=torch.randn(9))
    title, header, result, *rest = repr(report).splitlines()
    assert title.startswith("centred(float32[4, 9], w=float32[9]) passed: the fallback")
    assert header.split()[:2] == ["dtype", "compared"]
    assert result.split()[:3] == ["result", "float32", "36"]
    assert any(line.startswith("gradient of w, second order") for line in rest)
    assert "<td>gradient of x</td>" in report._repr_html_()


def test_a_failure_says_where_and_keeps_text_as_text():
    op = of.elementwise(lambda x, tag: x * 2, reference=lambda x, tag: x * 3)
    report = of.check(op, torch.ones(5), "<b>")
    assert not report.ok
    assert not report
    assert "5 WRONG" in str(report)
    assert "got     2.0" in str(report)
    assert "<b>" not in report._repr_html_()


def test_what_cannot_be_judged_is_not_ok():
    op = of.rowwise(lambda x: (x * x).view(torch.int32).sum(-1))
    report = of.check(op, torch.ones(2, 5))
    assert not report.ok
    assert "not checked: no error bound is known for `view`" in str(report)


def test_mistakes_are_errors():
    with pytest.raises(TypeError, match="must be an op, not function"):
        of.check(centred, torch.ones(3))
    with pytest.raises(TypeError, match="missing argument 'w'"):
        of.check(of.rowwise(centred), torch.ones(3))
    with pytest.raises(ValueError, match="meta tensor"):
        of.check(of.exp, torch.ones(3, device="meta"))
