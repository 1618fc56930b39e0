"""The examples that build layers from formulas, each against the same layer written another way."""

import math
import runpy
from pathlib import Path

import pytest
import torch
import torch.nn.functional as F
import transformers
from torch.testing import assert_close
from transformers.models.mamba.modeling_mamba import MambaMixer

EXAMPLES = Path(__file__).parents[2] / "examples"
FLOAT32 = {"atol": 1e-4, "rtol": 1e-4}


def example(name):
    torch.manual_seed(0)
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))


def trained(y, module, *inputs):
    """The result, and the gradients by name."""
    leaves = dict(module.named_parameters()) | dict(enumerate(inputs))
    grads = torch.autograd.grad(y.sin().sum(), list(leaves.values()))
    return y, dict(zip(leaves, grads, strict=True))


@pytest.fixture(scope="module")
def language_models():
    make = example("transformers_attention")["small_model"]
    tokens, mask = torch.randint(3, 64, (2, 12)), torch.ones(2, 12, dtype=torch.int64)
    mask[1, :3] = 0
    return make("opforge"), make("eager"), tokens, mask


@pytest.mark.slow
def test_a_transformer_trains_with_the_formula(language_models):
    *models, tokens, mask = language_models
    found = [trained(m(tokens, attention_mask=mask).logits[mask.bool()] / 8, m) for m in models]
    assert_close(*found, atol=1e-3, rtol=1e-3)


@pytest.mark.slow
def test_a_transformer_generates_with_the_formula(language_models):
    *models, tokens, mask = language_models
    options = {"max_new_tokens": 4, "output_logits": True, "return_dict_in_generate": True}
    found = [m.generate(tokens, attention_mask=mask, **options).logits for m in models]
    assert_close(*found, **FLOAT32)
    with pytest.raises(ValueError, match="a cache that grows"):
        models[0].generate(tokens, attention_mask=mask, cache_implementation="static", **options)


def test_the_mamba_block_matches_that_of_transformers():
    ours = example("mamba")["Mamba"](24)
    theirs = MambaMixer(transformers.MambaConfig(hidden_size=24), 0)
    theirs.load_state_dict(ours.state_dict())
    x = torch.randn(2, 70, 24, requires_grad=True)
    assert_close(*(trained(block(x), block, x) for block in (ours, theirs)), **FLOAT32)


def test_the_experts_match_a_layer_that_runs_them_all():
    layer = example("experts")["Experts"](20, 12, experts=16).double()
    x = torch.randn(2, 5, 20, dtype=torch.float64, requires_grad=True)
    scores = layer.router(x)
    weights = scores.masked_fill(scores < scores.topk(2).values[..., 1:], -math.inf).softmax(-1)
    assert not weights.flatten(0, 1).any(0).all(), "one expert should have no token"
    gate, up = torch.einsum("btw,eiw->btei", x, layer.gate_up).chunk(2, -1)
    wanted = torch.einsum("btei,ewi,bte->btw", F.silu(gate) * up, layer.down, weights)
    assert_close(trained(layer(x), layer, x), trained(wanted, layer, x))


def test_graph_attention_matches_that_on_the_adjacency_matrix():
    layer = example("graph_attention")["GraphAttention"](7, 10, heads=3).double()
    x = torch.randn(13, 7, dtype=torch.float64, requires_grad=True)
    linked = torch.rand(13, 13) < 0.3
    linked[0], linked[1] = False, True
    edges = linked.nonzero().flip(1)[torch.randperm(int(linked.sum()))].T
    h = layer.project(x).view(13, 3, 10)
    scores = F.leaky_relu((h * layer.receiving).sum(-1)[:, None] + (h * layer.sending).sum(-1), 0.2)
    weights = scores.masked_fill(~linked[..., None], -1e30).softmax(1) * linked[..., None]
    wanted = torch.einsum("ijh,jhw->ihw", weights, h).flatten(1)
    assert_close(trained(layer(x, edges), layer, x), trained(wanted, layer, x))
