"""`opforge.benchmark`."""

import pytest
import torch

import opforge as of
from opforge.bench import api
from opforge.bench.measuring.measure import Entry, Result
from opforge.bench.measuring.timing import Effort, Timing
from opforge.bench.problems.cases import Case


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(api, "EFFORT", Effort(seconds=0, sample_seconds=0, min_rounds=2))
    monkeypatch.setattr(torch, "compile", lambda function, **options: function)
    torch.manual_seed(0)


@of.rowwise
def norm(x, w):
    return x * torch.rsqrt(x.square().mean(-1, keepdim=True) + 1e-6) * w


frames = of.define(of.StridedSpec("frames", lambda x, n: ((x.numel() - n + 1, n), (1, 1), 0)))

CALLS = {
    "elementwise": lambda x, w: (of.swiglu, (x, w), {}),
    "reduction": lambda x, w: (of.sum, (x * w, 0), {"keepdim": True}),
    "strided": lambda x, w: (frames, (w, 4), {}),
    "row formula": lambda x, w: (norm, (x,), {"w": w}),
    "row built-in": lambda x, w: (of.rms_norm, (of.Tensor(x), (40,), w), {"eps": 1e-6}),
    "random": lambda x, w: (of.dropout, (x * w, 0.25), {}),
}


@pytest.mark.parametrize("kind", CALLS)
def test_every_kind_of_op_is_timed_with_its_backward(kind):
    x, w = torch.randn(6, 40), torch.randn(40, requires_grad=True)
    op, args, kwargs = CALLS[kind](x, w)
    state = torch.get_rng_state()
    report = api.benchmark(op, *args, **kwargs)
    cases = report.as_json()["cases"]
    assert [case["mode"] for case in cases] == ["forward", "forward+backward"]
    for case in cases:
        speedups = {name: found["speedup"] for name, found in case["contenders"].items()}
        assert list(speedups) == ["opforge", "eager", "compile"] and all(speedups.values())
    assert f"{speedups['eager']:.2f}x" in str(report)
    assert w.grad is None and torch.equal(state, torch.get_rng_state())


def test_arguments_keep_their_values_and_their_layout():
    x = torch.randn(6, 80)[:, ::2]
    before = x.clone()
    (result,) = api.benchmark(of.add_, x, torch.ones(40).expand(6, 40)).results
    assert torch.equal(x, before) and result.speedup("eager")
    assert result.input_bytes == 4 * (6 * 40 + 40)


def test_a_notebook_gets_the_same_text_escaped():
    report = api.benchmark(of.neg, torch.randn(3, 5))
    report.environment["cpu"] = "<b>"
    assert "float32[3x5]" in repr(report) and "float32[3x5]" in report._repr_html_()
    assert "&lt;b&gt;" in report._repr_html_()


@pytest.mark.parametrize(("median", "warns"), [(1.15, True), (0.85, True), (1.25, False)])
def test_it_warns_when_the_noise_exceeds_the_difference(median, warns):
    times = {"opforge": 1, "eager": median}
    entries = {name: Entry(timing=Timing(t, t - 0.1, t + 0.1, 7)) for name, t in times.items()}
    report = api.benchmark(of.neg, torch.randn(3))
    report.results = [Result(Case("neg", torch.float32, 3), entries)]
    assert ("noise exceeds the difference" in str(report)) == warns
    assert report.as_json()["cases"][0]["too_close"] == ["eager"] * warns


def test_mistakes():
    x = torch.ones(3)
    with pytest.raises(TypeError, match="must be an opforge op"):
        api.benchmark(torch.neg, x)
    with pytest.raises(ValueError, match="at least one tensor"):
        api.benchmark(of.neg)
    with pytest.raises(TypeError, match="takes no `out`"):
        api.benchmark(of.neg, x, out=x)
    with pytest.raises(ValueError, match="rope: the last dimension of x must be even"):
        api.benchmark(of.rope, x, x, x)
