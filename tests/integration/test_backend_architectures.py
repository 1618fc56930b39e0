"""Models from `transformers` with small random weights, through the back end."""

import pytest
import torch
from torch.testing import assert_close

pytestmark = pytest.mark.slow

SIZES = {"hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 4, "vocab_size": 300}
SIZES |= {"pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 2}
WIDE = {"intermediate_size": 128}
GROUPED = WIDE | {"num_key_value_heads": 2, "head_dim": 16}
ARCHITECTURES = {
    "qwen3": ("CausalLM", GROUPED),
    "gemma2": ("CausalLM", GROUPED),
    "phi": ("CausalLM", WIDE),
    "gpt_neox": ("CausalLM", WIDE),
    "opt": ("CausalLM", {"ffn_dim": 128, "word_embed_proj_dim": 64}),
    "bloom": ("CausalLM", {}),
    "olmo2": ("CausalLM", WIDE),
    "roberta": ("MaskedLM", WIDE),
    "albert": ("MaskedLM", WIDE),
    "t5": ("Seq2SeqLM", {"d_ff": 128, "num_decoder_layers": 1, "decoder_start_token_id": 0}),
}


def model_of(name):
    transformers = pytest.importorskip("transformers")
    head, sizes = ARCHITECTURES[name]
    config = transformers.AutoConfig.for_model(name, **SIZES, **sizes, use_cache=False)
    torch.manual_seed(0)
    return getattr(transformers, f"AutoModelFor{head}").from_config(config).train()


def step(model, forward, tokens):
    model.zero_grad()
    torch.manual_seed(1)
    loss = forward(input_ids=tokens, labels=tokens).loss
    loss.backward()
    return loss, {name: parameter.grad for name, parameter in model.named_parameters()}


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_a_step_has_eagers_gradients_at_every_length(name):
    torch._dynamo.reset()
    model = model_of(name)
    compiled = torch.compile(model, backend="opforge")
    for length in (24, 40, 33):
        tokens = torch.randint(3, 300, (2, length))
        found = step(model, compiled, tokens)
        assert_close(found, step(model, model, tokens), rtol=1e-4, atol=1e-5)
