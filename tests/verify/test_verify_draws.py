"""`verify` judges what draws by the reference generator, number for number."""

import pytest
import torch
import torch.nn.functional as F

import opforge as of
from opforge.backends import selection
from opforge.ops import random_bits
from opforge.spec import registry
from opforge.verify import runner
from opforge.verify.targets import targets


def block(x, w, p=0.25):
    noisy = F.dropout(x, 0.0) + torch.randn_like(x) * torch.rand_like(w)
    return of.stochastic_round(F.dropout(noisy, p).softmax(-1) * w, torch.bfloat16)


def jitter(x, w):
    return of.dropout(x * w) + torch.rand_like(x)


@pytest.fixture
def arguments():
    """On the fallback, which builds nothing."""
    with selection.use_backend("torch"):
        yield torch.randn(6, 40, requires_grad=True), torch.randn(40, requires_grad=True)


@pytest.mark.parametrize(
    ("make", "options"),
    [
        (lambda: of.rowwise(block), {}),
        (lambda: of.elementwise(jitter), {}),
        (lambda: of.reduction(jitter), {"dim": 0}),
    ],
)
def test_a_formula_that_draws_passes(make, options, arguments):
    found = of.check(make(), *arguments, **options)
    assert found.ok and not found.remarks, found


def test_a_generator_that_lacks_a_round_fails(monkeypatch, arguments):
    monkeypatch.setattr(random_bits.threefry, "__defaults__", (random_bits.ROUNDS - 1,))
    assert "FAILED" in of.check(of.elementwise(jitter), *arguments).title


def verified(backends, dtypes):
    report = runner.run(registry.RANDOM_OPS, targets(torch.device("cpu"), backends), dtypes)
    assert report.ok, "\n".join(report.lines())


def test_the_built_ins_pass_and_leave_the_generator_alone():
    state = torch.get_rng_state()
    verified(["torch"], [torch.float32])
    assert torch.equal(state, torch.get_rng_state())


@pytest.mark.slow
def test_the_built_ins_pass_in_every_dtype():
    verified(["cpu", "triton", "torch"], ())
