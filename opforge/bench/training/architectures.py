"""Small models of `transformers` with random weights, trained on lengths that change."""

from __future__ import annotations

import functools
import itertools
import random
from collections.abc import Iterator
from typing import Any

import torch

from ..measuring import timing
from . import networks

_WIDTH, _LAYERS, _BATCH, _WORDS = 256, 2, 4, 2000
_LENGTHS = range(32, 129)
_EFFORT = timing.Effort(seconds=1.5, min_rounds=31)

_WIDE = {"intermediate_size": 4}
_GROUPED = _WIDE | {"head_dim": 0.25}
ARCHITECTURES: dict[str, tuple[str, dict[str, Any], dict[str, int]]] = {
    "qwen3": ("CausalLM", _GROUPED, {"num_key_value_heads": 2}),
    "gemma2": ("CausalLM", _GROUPED, {"num_key_value_heads": 2}),
    "phi": ("CausalLM", _WIDE, {}),
    "gpt_neox": ("CausalLM", _WIDE, {}),
    "opt": ("CausalLM", {"ffn_dim": 4, "word_embed_proj_dim": 1}, {}),
    "bloom": ("CausalLM", {}, {}),
    "olmo2": ("CausalLM", _WIDE, {}),
    "roberta": ("MaskedLM", _WIDE, {}),
    "albert": ("MaskedLM", _WIDE, {}),
    "t5": ("Seq2SeqLM", {"d_ff": 4}, {"num_decoder_layers": 1, "decoder_start_token_id": 0}),
}
"""Each with its head, its sizes as multiples of the width, and its other settings."""


def model_of(name: str, width: int = _WIDTH, layers: int = _LAYERS) -> Any:
    """In training mode, so with its dropout."""
    library, (head, multiples, settings) = networks.transformers(), ARCHITECTURES[name]
    sizes = {key: int(times * width) for key, times in multiples.items()}
    sizes |= {"hidden_size": width, "num_hidden_layers": layers, "num_attention_heads": 4}
    tokens = {"vocab_size": _WORDS, "pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 2}
    config = library.AutoConfig.for_model(name, **sizes, **tokens, **settings, use_cache=False)
    torch.manual_seed(0)
    return getattr(library, f"AutoModelFor{head}").from_config(config).train()


def _step(model: Any, forward: Any, batches: Iterator[torch.Tensor]) -> None:
    tokens = next(batches)
    model.zero_grad()
    forward(input_ids=tokens, labels=tokens).loss.backward()


def speedup(name: str, device: torch.device) -> float:
    """The back end's over eager. Both meet the same lengths in the same order, none twice."""
    torch.compiler.reset()
    model = model_of(name).to(device)
    lengths = random.Random(0).sample(_LENGTHS, len(_LENGTHS))
    batches = [torch.randint(3, _WORDS, (_BATCH, n), device=device) for n in lengths]
    ways = {"eager": model, "opforge": torch.compile(model, backend="opforge")}
    steps = {
        way: functools.partial(_step, model, forward, itertools.cycle(batches))
        for way, forward in ways.items()
    }
    for step in [*steps.values()] * 16:  # torch compiles twice, and then the launcher learns
        step()
    timings = timing.interleaved(steps, timing.WallClock(device, warm=False), _EFFORT)
    return timings["eager"].median / timings["opforge"].median
