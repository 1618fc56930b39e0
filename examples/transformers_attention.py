"""Give a model of `transformers` an attention that is written as a formula.

The formula builds its own causal mask and window, so the keys that they hide cost nothing.
Change it, say with a bias on `gap`, and the model's training and generation both follow.
"""

import math

import torch
import torch.nn.functional as F
from transformers import AttentionInterface, AttentionMaskInterface, Gemma2Config, Gemma2ForCausalLM

import opforge as of


@of.op
def attention(q, k, v, is_token, scale, cap, window, dropout):
    """The queries are those of the last keys, as in training and with a growing cache."""
    k, v = (x.repeat_interleave(q.shape[1] // k.shape[1], 1) for x in (k, v))
    scores = q @ k.mT * scale
    if cap is not None:
        scores = cap * (scores / cap).tanh()
    queries, keys = q.shape[2], k.shape[2]
    gap = torch.arange(queries)[:, None] + (keys - queries) - torch.arange(keys)
    hidden = gap < 0
    if window is not None:
        hidden = hidden | (gap >= window)
    if is_token is not None:  # padding still sees itself, so that no row is empty
        hidden = hidden | (~is_token[:, None, None] & (gap != 0))
    weights = scores.masked_fill(hidden, -math.inf).softmax(-1)
    if dropout is not None:
        weights = F.dropout(weights, dropout)
    return (weights @ v).transpose(1, 2)


def forward(module, q, k, v, is_token, scaling, dropout=0.0, **options):
    cap, window = options.get("softcap"), options.get("sliding_window")
    return attention(q, k, v, is_token, scaling, cap, window, dropout or None), None


def padding(kv_length, q_length, q_offset=0, kv_offset=0, attention_mask=None, **options):
    """One bool for each key, in place of one for each pair."""
    if q_offset + q_length != kv_offset + kv_length:
        raise ValueError("this attention needs a cache that grows, not a static one")
    return None if attention_mask is None else attention_mask[:, -kv_length:].bool()


AttentionInterface.register("opforge", forward)
AttentionMaskInterface.register("opforge", padding)


def small_model(implementation):
    torch.manual_seed(0)
    config = Gemma2Config(
        vocab_size=64,
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        head_dim=16,
        sliding_window=6,
        attn_logit_softcapping=0.5,
        initializer_range=0.3,
        attn_implementation=implementation,
    )
    return Gemma2ForCausalLM(config)


if __name__ == "__main__":
    tokens = torch.arange(48).view(2, 24)
    for name in ("eager", "opforge"):
        print(f"{name}: loss {small_model(name)(tokens, labels=tokens).loss.item():.5f}")
