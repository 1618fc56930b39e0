"""Models from `transformers` with small random weights, through the back end."""

import functools

import pytest
import torch
from compiled import left_to_torch
from torch.testing import assert_close

from opforge.bench.training import judging, models, networks
from opforge.bench.training.architectures import ARCHITECTURES, model_of
from opforge.fusion.compiling import batch_norms
from opforge.fusion.substitutes import attention

HEADS = {"num_attention_heads": 2, "num_hidden_layers": 1, "vocab_size": 50}
TEXT = {"length": 12, "hidden_size": 16, "intermediate_size": 32, **HEADS}
IMAGES = {"side": 16, "depths": [1, 1], "hidden_sizes": [8, 16], "num_labels": 5}
TINY = {
    "bert-dropout": TEXT,
    "t5": {"length": 12, "d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 1, "vocab_size": 50},
    "gemma2": TEXT | {"num_key_value_heads": 1, "head_dim": 8, "attn_logit_softcapping": 0.01},
    "resnet18": IMAGES | {"embedding_size": 8},
    "convnext": IMAGES | {"num_stages": 2, "layer_scale_init_value": 1.0},
}


@pytest.fixture(autouse=True)
def _fresh_dynamo():
    torch._dynamo.reset()


def slow_unless(is_quick, *values):
    return pytest.param(*values, marks=() if is_quick else pytest.mark.slow)


@pytest.mark.parametrize(
    ("name", "dtype"),
    [(name, torch.float32) for name in TINY]
    + [slow_unless(name == "gemma2", name, torch.bfloat16) for name in TINY],
    ids=str,
)
def test_a_benchmarks_model_trains_as_eagerly(name, dtype):
    torch.manual_seed(0)
    model, batch = networks.NETWORKS[name](**TINY[name])
    model, batch = model.to(dtype), batch.to(dtype) if batch.is_floating_point() else batch
    found, eager = (
        models._results(model, functools.partial(models._step, model, forward, batch))
        for forward in (torch.compile(model, backend="opforge", fullgraph=True), model)
    )
    is_right, *why = judging.judged(found, eager, lambda: models._in_float64(model, batch))
    assert is_right and model.training, why


@pytest.mark.slow
@pytest.mark.parametrize("name", ["bert-dropout", "t5", "gemma2", "resnet18"])
def test_a_benchmarks_model_trains_as_eagerly_with_the_kernels_of_its_full_size(
    name, monkeypatch, capsys
):
    monkeypatch.setattr(attention, "pays", lambda *_, **__: True)
    monkeypatch.setattr(batch_norms, "_FEWEST", 0)
    monkeypatch.setattr(torch, "compile", functools.partial(torch.compile, options={"log": True}))
    test_a_benchmarks_model_trains_as_eagerly(name, torch.float32)
    left = left_to_torch(capsys.readouterr().err)
    assert left and not any("bmm" in op or "batch_norm" in op for op in left)


def step(model, forward, tokens):
    model.zero_grad()
    torch.manual_seed(1)
    loss = forward(input_ids=tokens, labels=tokens).loss
    loss.backward()
    return loss, {name: parameter.grad for name, parameter in model.named_parameters()}


@pytest.mark.parametrize("name", [slow_unless(name == "qwen3", name) for name in ARCHITECTURES])
def test_a_step_has_eagers_gradients_at_every_length(name):
    model = model_of(name, width=64, layers=1)
    compiled = torch.compile(model, backend="opforge")
    for length in (24, 40, 33):
        tokens = torch.randint(3, 300, (2, length))
        found = step(model, compiled, tokens)
        assert_close(found, step(model, model, tokens), rtol=1e-4, atol=1e-5)
