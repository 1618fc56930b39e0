"""Torch's other spellings of an argument, and arguments of the wrong kind."""

import math

import pytest
import torch
from row_helpers import agrees, tensors

import opforge as of
from opforge.backends.selection import use_backend
from opforge.spec.errors import SpecError

X, TARGET = torch.arange(12.0).view(3, 4), torch.tensor([0, 3, 1])
OUTSIDE = torch.tensor(-1)


@pytest.fixture(autouse=True)
def nothing_compiles():
    with use_backend("torch"):
        yield


@pytest.mark.parametrize(
    "formula",
    [
        lambda x, s: x.sum(axis=-1, keepdims=True) * s + x.max(axis=-1, keepdims=True).values,
        lambda x, s: torch.cat([*x.split(split_size=3, dim=-1), s], axis=-1),
        lambda x, s: x * torch.arange(x.shape[-1]).to(x.device) * s.to(device=x.device),
        lambda x, s: (x * s).to(x.device, torch.float64).sum(-1),
        lambda x, s: (x * s).sum(-1) + s.squeeze(-1),
        lambda x, s: torch.max(torch.stack([x, -x], -1), torch.stack([x * s, x * x], -1)),
        lambda x, s: torch.max(x * s, torch.tensor(-1)),
        lambda x, s: (x * s).min(torch.tensor(0.5)),
    ],
)
def test_torchs_spellings_mean_the_same(formula):
    agrees(of.rowwise(formula), formula, tensors((3, 4), (3, 1)))


@pytest.mark.parametrize(
    "formula, cause",
    [
        (lambda x: torch.max(x, OUTSIDE), "tensor from outside"),
        (lambda x: x.min(OUTSIDE), "tensor from outside"),
        (lambda x: x.to(torch.device("meta")).sum(-1), "cannot move"),
        (lambda x: x[..., :, :, :], "too many"),
    ],
)
def test_what_would_mean_something_else_is_refused(formula, cause):
    with pytest.raises(ValueError if cause == "too many" else SpecError, match=cause):
        of.rowwise(formula)(X)


@pytest.mark.parametrize("value", [torch.ones(4), "1", 1j])
@pytest.mark.parametrize(
    "op, arguments, name",
    [
        (of.var, (X, -1), "correction"),
        (of.std, (X, -1), "correction"),
        (of.rms_norm, (X, 4), "eps"),
        (of.layer_norm, (X, 4), "eps"),
        (of.normalize, (X,), "eps"),
        *((of.cross_entropy, (X, TARGET), n) for n in ("label_smoothing", "softcap", "z_loss")),
        (of.cross_entropy, (X, TARGET), "ignore_index"),
        (of.scan, (X, X), "reverse"),
        (of.rope, (X, X, X), "interleaved"),
    ],
)
def test_an_option_of_the_wrong_kind_is_named(op, arguments, name, value):
    with pytest.raises(TypeError, match=f"{name} must be"):
        op(*arguments, **{name: value})


def test_an_option_may_be_a_0_dim_tensor():
    assert torch.equal(of.var(X, -1, correction=torch.tensor(2.0)), X.var(-1, correction=2))


def test_a_weight_in_the_place_of_the_shape_is_explained():
    with pytest.raises(TypeError, match=r"rms_norm\(x, x.shape\[-1:\], weight\)"):
        of.rms_norm(X, torch.ones(4))


def test_a_scans_factor_promotes_as_a_number_does():
    for b in (torch.tensor([4, 2]), torch.tensor(1.0), torch.ones(2).half()):
        assert of.scan(0.5, b).dtype == (0.5 * b).dtype
    with pytest.raises(TypeError, match="complex"):
        of.scan(1j, X)


def test_an_infinite_softcap_is_refused():
    with pytest.raises(ValueError, match="finite"):
        of.cross_entropy(X, TARGET, softcap=math.inf)


def test_an_ignored_target_needs_no_class():
    loss = of.cross_entropy(torch.ones(2, 0), torch.tensor([-100, -100]), reduction="none")
    assert loss.tolist() == [0, 0]
