"""Calls of torch's functions that a built-in takes whole, under the back end and under `fuse`."""

import copy
import math

import pytest
import torch
import torch.nn.functional as F
from compiled import with_gradients
from torch import nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.testing import assert_close
from torch.utils.checkpoint import checkpoint

import opforge as of
from opforge.backends.selection import use_backend
from opforge.fusion import masks, substitutes

attention = F.scaled_dot_product_attention


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(substitutes.attention, "_SHORTEST_OVER_FUSED", 256)
    torch._dynamo.reset()
    torch.manual_seed(0)


class Calling(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, *inputs):
        return self.function(*inputs)


def compiled(function, **options):
    return torch.compile(function, backend="opforge", fullgraph=True, **options)


def fused(function):
    return of.fuse(Calling(function))


both_ways = pytest.mark.parametrize("way", [compiled, fused])


def check(changed, function, *inputs):
    """Compares with eager, and says whether a later call left none of the work to torch."""
    expected = with_gradients(function, *inputs)
    for _ in range(2):
        with torch.profiler.profile() as profile:
            found = with_gradients(changed, *inputs)
        assert_close(found, expected, rtol=1e-5, atol=1e-5)
        assert [y.stride() for y in found[0]] == [y.stride() for y in expected[0]]
    names = {event.name for event in profile.events() if event.name.startswith("aten::")}
    words = "scaled_dot", "bmm", "convolution", "pool2d", "embedding", "group_norm"
    return not any(word in name for name in names for word in words)


def heads(length=256, counts=(4, 4, 4), width=32):
    return [torch.randn(2, length, n, width).transpose(1, 2) for n in counts]


def padding():
    mask = torch.ones(2, 1, 256, 256, dtype=torch.bool).tril()
    mask[1, :, :, :40] = False  # so that some queries see no key
    return mask


def causal(q, k, v):
    return attention(q, k, v, is_causal=True)


def dropping(q, k, v, mask):
    return attention(q, k, v, mask, dropout_p=0.25)


TAKEN = {
    "causal": (causal, heads),
    "grouped": (
        lambda q, k, v: attention(q, k, value=v, scale=0.3, is_causal=True, enable_gqa=True),
        lambda: [x.contiguous() for x in heads(counts=(4, 2, 2))],
    ),
    "padded": (lambda *given: attention(*given), lambda: [*heads(), padding()]),
    "bias": (lambda *given: attention(*given), lambda: [*heads(), torch.randn(1, 4, 256, 256)]),
}


@both_ways
@pytest.mark.parametrize("name", TAKEN)
def test_attention_is_ours_and_gives_eagers_results(way, name, monkeypatch):
    monkeypatch.setattr(substitutes.attention, "_FEWEST_SCORES_WITH_BIAS", 0)
    function, inputs = TAKEN[name]
    assert check(way(function), function, *inputs())


@both_ways
def test_attention_with_dropout_keeps_eagers_mask(way):
    assert check(way(dropping), dropping, *heads(), padding())


@pytest.mark.parametrize("spent", [0, 1, 623, 624])
@pytest.mark.parametrize("count", [4096, 312 * 20, 312 * 20 + 1])
def test_a_mask_is_torchs_and_leaves_the_generator_as_torch_does(spent, count):
    def draws(fill):
        torch.manual_seed(3)
        torch.rand(spent)
        found = [fill(torch.empty(count, dtype=torch.bool), kept) for kept in (0.9, 1e-3)]
        return [*found, torch.get_rng_state(), torch.randn(3)]

    assert_close(draws(masks.drawn), draws(torch.Tensor.bernoulli_), rtol=0, atol=0)


def test_the_kernel_draws_wherever_torch_takes_a_double_for_each_element():
    first, second = (torch.Generator().manual_seed(0) for _ in range(2))
    torch.empty(5000).bernoulli_(0.5, generator=first)
    torch.rand(5000, dtype=torch.float64, generator=second)
    assert (masks._kernel() is not None) is torch.equal(first.get_state(), second.get_state())


def capped(q, k, v, hidden):
    mask = torch.where(hidden, torch.finfo(torch.float32).min, 0.0)
    scores = torch.tanh(torch.matmul(q, k.transpose(2, 3)) * 0.2 / 5.0) * 5.0
    weights = F.softmax(scores + mask, dim=-1, dtype=torch.float32).to(q.dtype)
    return torch.matmul(F.dropout(weights, 0.5, training=False), v)


def filled(q, k, v, hidden):
    scores = (0.2 * (q @ k.mT)).masked_fill(hidden, -math.inf)
    return F.dropout(scores.softmax(-1), 0.25) @ v


def ahead():
    return torch.ones(256, 256, dtype=torch.bool).triu(1)


@pytest.mark.parametrize(("function", "hidden"), [(capped, lambda: ~padding()), (filled, ahead)])
def test_the_back_end_takes_attention_that_is_written_out(function, hidden):
    assert check(compiled(function), function, *heads(), hidden())


def shown(q, k, v):
    weights = (q @ k.mT / 8 + torch.eye(256)).softmax(-1)
    return weights @ v, weights


def drawing_between(q, k, v):
    weights = F.dropout((q @ k.mT / 8).softmax(-1), 0.25)
    return weights @ (v + torch.rand(v.shape))


def writing_between(q, k, v):
    mask = torch.zeros(256, 256)
    weights = (q @ k.mT / 8 + mask).softmax(-1)
    mask.add_(ahead())
    return weights @ v


@pytest.mark.parametrize("function", [shown, drawing_between, writing_between])
def test_written_out_attention_stays_torchs_if_its_steps_cannot_wait(function):
    assert not check(compiled(function), function, *heads())


@pytest.mark.parametrize(
    ("way", "function", "mask"),
    [
        (fused, causal, None),
        (fused, dropping, padding),
        (compiled, TAKEN["padded"][0], padding),
        (compiled, filled, ahead),
    ],
)
def test_what_a_mask_hides_spreads_its_nan_as_it_does_eagerly(way, function, mask):
    changed = way(function)
    for place, bad in [(1, math.nan), (2, math.inf), (3, math.nan), (0, 3e38)]:
        given, found = [*heads(), torch.randn(2, 4, 256, 32)], []
        given[place][1, 0, 20 if mask is padding else 200, 0] = bad
        for call in (changed, function):
            torch.manual_seed(1)
            leaves = [x.detach().requires_grad_() for x in given[:3]]
            y = call(*leaves, *([mask()] if mask else []))
            found.append((y, torch.autograd.grad(y, leaves, given[3])))
        assert_close(*found, rtol=1e-4, atol=1e-4, equal_nan=True)


def test_a_row_that_sees_nothing_is_nan_as_it_is_eagerly():
    given = *heads(), ~padding()
    found, expected = (with_gradients(call, *given) for call in (compiled(filled), filled))
    assert_close(found, expected, rtol=1e-5, atol=1e-5, equal_nan=True)


def test_attention_with_dropout_keeps_its_second_derivative_under_fuse():
    given, found = [x.requires_grad_() for x in heads()], []
    for call in (fused(dropping), dropping):
        torch.manual_seed(1)
        y = call(*given, None)
        (slope,) = torch.autograd.grad(y.square().sum(), given[0], create_graph=True)
        found.append(torch.autograd.grad(slope.square().sum(), given))
    assert_close(*found, rtol=1e-4, atol=1e-4)


@both_ways
@pytest.mark.parametrize("name", ["padded", "bias"])
def test_what_eager_does_not_save_may_be_overwritten(way, name, monkeypatch):
    monkeypatch.setattr(substitutes.attention, "_FEWEST_SCORES_WITH_BIAS", 0)
    function, inputs = TAKEN[name]
    given, found = inputs(), []
    for call in (function, way(function)):
        leaves = [x.clone().requires_grad_(x.is_floating_point()) for x in given]
        q, k, v, mask = (x.clone() for x in leaves)
        y = call(q, k, v, mask)
        for x in (q, k, mask) if name == "bias" else (mask,):
            x.zero_()
        found.append(torch.autograd.grad(y.sum(), leaves[:3]))
    assert_close(found[1], found[0], rtol=1e-5, atol=1e-5)


def test_attention_takes_a_broadcast_gradient():
    given = [x.contiguous().requires_grad_() for x in heads()]
    found, expected = (
        torch.autograd.grad(call(*given).sum(), given)
        for call in (fused(lambda *given: attention(*given)), attention)
    )
    assert_close(found, expected, rtol=1e-5, atol=1e-5)


def is_taken(*args, **kwargs):
    return substitutes.RULES[attention](*args, **kwargs) is not None


def test_the_rule_leaves_torch_what_ours_is_not_faster_at():
    q, k, v = heads()
    assert is_taken(q, k, v, is_causal=True)
    for mask in (None, padding()):
        assert not is_taken(q, k, v, mask) and is_taken(q.detach().requires_grad_(), k, v, mask)
    assert not is_taken(q, k, v, torch.zeros(256, 256))
    assert not is_taken(q[:, :, :1], k, v, is_causal=True)
    for given in (heads(128), heads(width=256), [x.bfloat16() for x in heads()]):
        assert not is_taken(*given, is_causal=True)
    for mode in (
        lambda: torch.autocast("cpu"),
        lambda: sdpa_kernel(SDPBackend.MATH),
        lambda: use_backend("torch"),
    ):
        with mode():
            assert not is_taken(q, k, v, is_causal=True)


REFUSED = {
    "heads": lambda q, k, v: attention(q, k[:, :2], v[:, :2], is_causal=True),
    "groups": lambda q, k, v: attention(q, k[:, :3], v[:, :3], is_causal=True, enable_gqa=True),
    "widths": lambda q, k, v: attention(q, k[..., :16], v[..., :16], is_causal=True),
    "dtypes": lambda q, k, v: attention(q, k, v.double(), is_causal=True),
    "mask": lambda q, k, v: attention(q, k, v, torch.ones(256, 255, dtype=torch.bool)),
    "integers": lambda q, k, v: attention(q, k, v, torch.ones(256, 256, dtype=torch.int64)),
}


@both_ways
@pytest.mark.parametrize("name", REFUSED)
def test_what_eager_refuses_is_refused(way, name):
    for call in (REFUSED[name], way(REFUSED[name])):
        with pytest.raises(RuntimeError):
            call(*heads())


def test_modes_inside_a_graph_count():
    def narrowed(q, k, v):
        with torch.autocast("cpu"):
            return causal(q, k, v)

    given = heads()
    assert torch.equal(compiled(narrowed)(*given), narrowed(*given))


def test_attention_in_a_checkpoint():
    def function(*given):
        return checkpoint(causal, *given, use_reentrant=False)

    assert check(compiled(function), function, *heads())


def test_one_graph_serves_every_length():
    changed = compiled(causal, dynamic=True)
    assert check(changed, causal, *heads(256))
    with torch.compiler.set_stance("fail_on_recompile"):
        assert check(changed, causal, *heads(300)) and check(changed, causal, *heads(20))


class Layer(nn.Module):
    def __init__(self):
        super().__init__()
        self.inner, self.outer = nn.Linear(8, 3 * 128), nn.Linear(128, 8)

    def forward(self, x):
        q, k, v = self.inner(x).unflatten(-1, (3, 4, 32)).permute(2, 0, 3, 1, 4)
        return self.outer(causal(q, k, v).transpose(1, 2).view(*x.shape[:2], 128))


def test_fuse_takes_attention_between_layers_at_the_sizes_where_it_pays():
    plain = Layer()
    changed = of.fuse(copy.deepcopy(plain))
    found = [check(changed, plain, torch.randn(2, length, 8)) for length in (16, 256, 16)]
    assert found == [False, True, False]


@both_ways
@pytest.mark.parametrize(("padding", "is_ours"), [(3, True), (2, False)])
def test_a_causal_depthwise_convolution_is_ours(way, padding, is_ours, monkeypatch):
    def filtered(x, weight, bias):
        return F.conv1d(x.mT, weight, bias, padding=padding, groups=6) / 16

    monkeypatch.setattr(substitutes.windows, "_FEWEST_FILTERED", 0)
    given = torch.randn(2, 256, 6), torch.randn(6, 1, 4), torch.randn(6)
    assert check(way(filtered), filtered, *given) is is_ours


def test_the_back_end_takes_a_depthwise_layer(monkeypatch):
    monkeypatch.setattr(substitutes.windows, "_FEWEST_FILTERED", 0)
    layer = nn.Conv1d(6, 6, 4, padding=3, groups=6, bias=False)
    assert check(compiled(layer, dynamic=True), layer, torch.randn(2, 6, 256))


def images(layout=torch.contiguous_format):
    return torch.randint(9, (2, 8, 9, 10)).float().contiguous(memory_format=layout)  # with ties


LAYERS = {
    "average": (nn.AvgPool2d(3, 1, 1, count_include_pad=False), images, True),
    "maximum": (nn.MaxPool2d(2), lambda: images(torch.channels_last), True),
    "overlapping maximum": (nn.MaxPool2d(3, 2, 1), images, False),
    "group norm": (nn.GroupNorm(2, 8), lambda: images(torch.channels_last), True),
}


@both_ways
@pytest.mark.parametrize("name", LAYERS)
def test_pooling_and_group_norm_are_ours_where_they_pay(way, name, monkeypatch):
    monkeypatch.setattr(substitutes.windows, "_FEWEST_POOLED", 0)
    monkeypatch.setattr(substitutes.windows, "_MANY_POOLED", 0)
    monkeypatch.setattr(substitutes.layers, "_FEWEST_NORMED", 0)
    layer, given, is_ours = LAYERS[name]
    changed = compiled(layer) if way is compiled else of.fuse(copy.deepcopy(layer))
    assert check(changed, layer, given()) is is_ours


def test_many_narrow_embeddings_are_ours():
    def looked_up(indices, table):
        return F.embedding(indices, table)

    changed, table = compiled(looked_up), torch.randn(4096, 8)
    indices = torch.randint(4096, (128, 128))
    assert check(changed, looked_up, indices, table)
    for wrong in (-1, 4096):
        indices[5, 5] = wrong
        with pytest.raises(IndexError):
            changed(indices, table.requires_grad_())
