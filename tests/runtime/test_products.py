"""Matrix products through oneDNN, on whatever processor the tests run."""

import itertools
import types

import pytest
import torch
from torch.testing import assert_close

import opforge as of
from opforge.runtime import products, torch_private

pytestmark = pytest.mark.skipif(not torch_private.onednn_linear, reason="torch lacks oneDNN")


@pytest.fixture
def calls(monkeypatch):
    """The shapes that oneDNN is given. It takes products of any size, in small blocks."""
    seen, linear = [], torch_private.onednn_linear
    monkeypatch.setattr(products, "onednn_is_faster", lambda: True)
    small = {"_WORTH_A_CALL": 1, "_WORTH_A_NEW_SHAPE": 1, "_WORTH_A_COPY": 1}
    for name, value in (small | {"_BLOCK": 100, "_TERMS": 20, "_FEWEST_IN_BLOCK": 16}).items():
        monkeypatch.setattr(products, name, value)
    monkeypatch.setattr(
        torch_private, "onednn_linear", lambda x, *rest: seen.append(x.shape) or linear(x, *rest)
    )
    torch.manual_seed(0)
    return seen


def whole_numbers(*shape):
    """Their products are exact, in any order."""
    return torch.randint(-9, 9, shape).float()


@pytest.mark.parametrize("sizes", [(17, 16, 50), (49, 33, 20), (17, 81, 50)])
def test_every_layout_with_a_bias_or_into_a_tensor(calls, sizes):
    rows, terms, columns = sizes
    firsts = whole_numbers(rows, terms), whole_numbers(terms, rows).T
    firsts += whole_numbers(rows + 1, 2 * terms)[1:, ::2], whole_numbers(terms).expand(rows, -1)
    seconds = whole_numbers(terms + 1, columns)[1:], whole_numbers(columns, terms).T
    for a, b in itertools.product(firsts, seconds):
        bias, total = whole_numbers(columns + 1)[1:], whole_numbers(rows, columns)
        del calls[:]
        assert torch.equal(products.product(a, b, bias), a @ b + bias)
        assert calls
        expected = total + a @ b
        assert torch.equal(products.product(a, b, out=total, add=True), expected)
        assert products.product(a, b, bias, out=total.fill_(torch.nan)) is total
        assert torch.equal(total, a @ b + bias) and len(calls) > 4


def test_what_onednn_is_slow_at_or_lacks_stays_torchs(calls, monkeypatch):
    a, b = whole_numbers(2, 32, 32)
    for given in [
        (a, b[:, :16]),
        (a, b[0].expand(32, 32)),
        (a, b, b),
        (a, b, b[:, 0]),
        (a[:1], b),
        (a.double(), b.double()),
    ]:
        assert torch.equal(products.product(*given), given[0] @ given[1] + sum(given[2:]))
    monkeypatch.setattr(type(torch.backends.mkldnn), "enabled", False)
    products.product(a, b)
    assert not calls


def test_small_terms_after_a_large_one_are_not_all_lost(monkeypatch):
    monkeypatch.setattr(products, "onednn_is_faster", lambda: True)
    monkeypatch.setattr(torch, "mm", None)
    monkeypatch.setattr(products, "_WORTH_A_CALL", 1)
    a = torch.full((64, 1 << 15), 2.0**-25)
    a[:, 0] = 1
    found = products.product(a, torch.ones(1 << 15, 128), calls=None)
    assert (found - 1).min() >= 31 / 32 * 2.0**-10


def test_nan_and_infinity_spread_as_in_torch(calls):
    a, b = whole_numbers(2, 32, 32)
    a[3, 4], a[5, 6], b[7, 8] = torch.nan, torch.inf, -torch.inf
    assert_close(products.product(a, b), a @ b, rtol=0, atol=0, equal_nan=True)
    assert calls


@pytest.mark.parametrize("dynamic", [False, True])
def test_the_back_end_and_the_loss_use_it(calls, dynamic):
    torch._dynamo.reset()
    layers = torch.nn.Linear(24, 40), torch.nn.Tanh(), torch.nn.Linear(40, 17, bias=False)
    model, x = torch.nn.Sequential(*layers), torch.randn(3, 11, 24, requires_grad=True)
    target = torch.randint(17, (33,))

    def step(loss):
        return loss, torch.autograd.grad(loss, [x, *model.parameters()])

    expected = step(torch.nn.functional.cross_entropy(model(x).flatten(0, 1), target))
    compiled = torch.compile(model, backend="opforge", dynamic=dynamic)
    logits = compiled(x)
    assert len(calls) >= 2 and torch.equal(logits, compiled(x))
    del calls[:]
    assert_close(step(torch.nn.functional.cross_entropy(logits.flatten(0, 1), target)), expected)
    assert len(calls) >= 4
    del calls[:]
    hidden = model[:2](x).flatten(0, 1)
    options = types.SimpleNamespace(batch_chunk_size=64)
    found = of.linear_cross_entropy(hidden, layers[2].weight, target, options=options)
    assert_close(step(found), expected)
    assert len(calls) >= 3


@pytest.mark.parametrize("natively", [False, True])
@pytest.mark.parametrize("sizes", [(40, 3, 5), (3, 40, 5), (3, 5, 40), (3, 0, 5), (0, 0, 0)])
def test_half_types_go_in_pieces_along_any_side(calls, monkeypatch, sizes, natively):
    monkeypatch.setattr(products, "_multiplies_natively", lambda dtype: natively)
    (rows, terms, columns), out = sizes, torch.full((2, sizes[0], sizes[2]), torch.nan)
    a, b = whole_numbers(2, rows, terms) % 3, whole_numbers(2, columns, terms).mT % 3
    for times in (1, 2):
        products.of_batches(a.bfloat16(), b.bfloat16(), out, times > 1)
        assert torch.equal(out, times * a @ b)
