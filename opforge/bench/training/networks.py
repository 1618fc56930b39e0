"""The models that `opforge bench --models` trains. Each gives its predictions and a loss."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F
from torch import nn

from ...ops.fused import swiglu

Result = tuple[torch.Tensor, torch.Tensor]
Case = tuple[nn.Module, torch.Tensor]


class MissingError(Exception):
    """A model cannot be had here."""


class Recurrent(nn.Module):
    """A loop over a narrow LSTM cell, so that most of the work is pointwise."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.gates, self.width = nn.Linear(2 * width, 4 * width), width

    def forward(self, sequence: torch.Tensor) -> Result:
        hidden = cell = torch.zeros_like(sequence[0])
        for x in sequence.unbind():
            admit, keep, new, emit = self.gates(torch.cat([x, hidden], 1)).chunk(4, 1)
            cell = keep.sigmoid() * cell + admit.sigmoid() * new.tanh()
            hidden = emit.sigmoid() * cell.tanh()
        return hidden, (hidden - sequence[-1]).square().mean()


class _Norm(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.ones(width))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return x * torch.rsqrt(x.pow(2).mean(-1, keepdim=True) + 1e-6) * self.weight


class _Layer(nn.Module):
    def __init__(self, width: int, heads: int, gated: Callable[..., Any]) -> None:
        super().__init__()
        self.heads, self.gated = heads, gated
        self.attention_norm, self.mlp_norm = _Norm(width), _Norm(width)
        self.q, self.k, self.v, self.out = (nn.Linear(width, width, bias=False) for _ in range(4))
        self.gate, self.up = (nn.Linear(width, 3 * width, bias=False) for _ in range(2))
        self.down = nn.Linear(3 * width, width, bias=False)

    def forward(self, x: torch.Tensor, cos: torch.Tensor, sin: torch.Tensor) -> torch.Tensor:
        def rotated(t: torch.Tensor) -> torch.Tensor:
            first, second = t.chunk(2, -1)
            return t * cos + torch.cat([-second, first], -1) * sin

        hidden = self.attention_norm(x)
        q, k, v = (
            linear(hidden).unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for linear in (self.q, self.k, self.v)
        )
        attended = F.scaled_dot_product_attention(rotated(q), rotated(k), v, is_causal=True)
        x = x + self.out(attended.transpose(1, 2).flatten(2))
        hidden = self.mlp_norm(x)
        return x + self.down(self.gated(self.gate(hidden), self.up(hidden)))


class Llama(nn.Module):
    cos: torch.Tensor
    sin: torch.Tensor

    def __init__(self, width: int, heads: int, length: int, gated: Callable[..., Any]) -> None:
        super().__init__()
        self.embedding = nn.Embedding(256, width)
        self.layers = nn.ModuleList(_Layer(width, heads, gated) for _ in range(2))
        self.norm, self.head = _Norm(width), nn.Linear(width, 256, bias=False)
        half = width // heads // 2
        angles = torch.arange(length)[:, None] * 10_000 ** (-torch.arange(half) / half)
        self.register_buffer("cos", angles.cos().repeat(1, 2))
        self.register_buffer("sin", angles.sin().repeat(1, 2))

    def forward(self, tokens: torch.Tensor) -> Result:
        x = self.embedding(tokens[:, :-1])
        for layer in self.layers:
            x = layer(x, self.cos, self.sin)
        return _next_token(self.head(self.norm(x)), tokens)


class _Pretrained(nn.Module):
    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, tokens: torch.Tensor) -> Result:
        return _next_token(self.model(tokens[:, :-1], use_cache=False).logits, tokens)


class _Labelled(nn.Module):
    """A model of `transformers`, with its own loss."""

    def __init__(self, model: nn.Module, labels: torch.Tensor, **options: Any) -> None:
        super().__init__()
        self.model, self.options = model, options
        self.register_buffer("labels", labels)

    def forward(self, batch: torch.Tensor) -> Result:
        found = self.model(batch, labels=self.labels, **self.options)
        return found.logits, found.loss


def _next_token(logits: torch.Tensor, tokens: torch.Tensor) -> Result:
    return logits, F.cross_entropy(logits.flatten(0, 1), tokens[:, 1:].flatten())


def lstm() -> Case:
    return Recurrent(16), torch.randn(8, 4096, 16)


def llama(gated: Callable[..., Any] = lambda gate, up: F.silu(gate) * up) -> Case:
    return Llama(128, 4, 128, gated), torch.randint(256, (8, 129))


def llama_with_op() -> Case:
    return llama(swiglu)


def transformers() -> Any:
    try:
        return importlib.import_module("transformers")
    except ImportError:
        raise MissingError("transformers is not installed; `pip install transformers`") from None


def _pretrained(name: str, rows: int, length: int) -> tuple[Any, torch.Tensor]:
    """A language model, and some of Python's language reference as its tokens."""
    from pydoc_data.topics import topics

    library = transformers()
    try:
        model = library.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
        text = topics["for"] + topics["if"] + topics["while"] + topics["with"][:2000]
        tokens = library.AutoTokenizer.from_pretrained(name)(text, verbose=False).input_ids
    except OSError as error:
        cause = str(error).partition("\n")[0]
        raise MissingError(f"{name} cannot be loaded: {cause}") from None
    return model, torch.tensor(tokens[: rows * length]).view(rows, length)


def distilgpt2() -> Case:
    model, tokens = _pretrained("distilbert/distilgpt2", 2, 65)
    return _Pretrained(model).eval(), tokens


def smollm2() -> Case:
    model, tokens = _pretrained("HuggingFaceTB/SmolLM2-135M-Instruct", 4, 128)
    return _Labelled(model, tokens.clone(), use_cache=False).eval(), tokens


def bert() -> Case:
    library = transformers()
    config = library.BertConfig(num_hidden_layers=4)
    tokens, masked = torch.randint(config.vocab_size, (8, 128)), torch.rand(8, 128) < 0.15
    model = _Labelled(library.BertForMaskedLM(config), tokens.masked_fill(~masked, -100))
    return model.eval(), tokens.masked_fill(masked, 103)  # the token [MASK]


def vit() -> Case:
    library = transformers()
    sizes = {"hidden_size": 384, "num_attention_heads": 6, "intermediate_size": 1536}
    config = library.ViTConfig(num_hidden_layers=4, num_labels=1000, **sizes)
    model = _Labelled(library.ViTForImageClassification(config), torch.randint(1000, (8,)))
    return model.eval(), torch.randn(8, 3, 224, 224)


def _with_own_tokens(model: Any, rows: int, length: int, **options: Any) -> Case:
    tokens = torch.randint(3, model.config.vocab_size, (rows, length))
    return _Labelled(model, tokens.clone(), **options).train(), tokens


def bert_with_dropout(length: int = 512, **sizes: Any) -> Case:
    library = transformers()
    config = library.BertConfig(**{"num_hidden_layers": 4} | sizes)
    return _with_own_tokens(library.BertForMaskedLM(config), 2, length)


def t5(length: int = 512, **sizes: Any) -> Case:
    library = transformers()
    config = library.T5Config(decoder_start_token_id=0, **{"num_layers": 2} | sizes)
    return _with_own_tokens(library.T5ForConditionalGeneration(config), 2, length, use_cache=False)


def gemma2(length: int = 2048, **sizes: Any) -> Case:
    """Its attention is written out, since the one that calls torch's leaves the soft cap out."""
    library = transformers()
    usual = {"num_hidden_layers": 2, "hidden_size": 512, "intermediate_size": 2048}
    usual |= {"num_attention_heads": 8, "num_key_value_heads": 4, "vocab_size": 16_000}
    usual |= {"head_dim": 64, "query_pre_attn_scalar": 64}
    config = library.Gemma2Config(attn_implementation="eager", **usual | sizes)
    return _with_own_tokens(library.Gemma2ForCausalLM(config), 1, length, use_cache=False)


def _on_images(model: Any, count: int, side: int) -> Case:
    labelled: Any = _Labelled(model, torch.randint(model.config.num_labels, (count,))).train()
    images = torch.randn(count, 3, side, side).contiguous(memory_format=torch.channels_last)
    return labelled.to(memory_format=torch.channels_last), images


def resnet18(side: int = 224, **sizes: Any) -> Case:
    library = transformers()
    usual = {"depths": [2, 2, 2, 2], "hidden_sizes": [64, 128, 256, 512], "num_labels": 1000}
    config = library.ResNetConfig(layer_type="basic", **usual | sizes)
    return _on_images(library.ResNetForImageClassification(config), 16, side)


def convnext(side: int = 224, **sizes: Any) -> Case:
    library = transformers()
    config = library.ConvNextConfig(**{"num_labels": 1000} | sizes)
    return _on_images(library.ConvNextForImageClassification(config), 4, side)


NETWORKS: dict[str, Callable[..., Case]] = {
    "lstm": lstm,
    "llama": llama,
    "llama with of.swiglu": llama_with_op,
    "distilgpt2": distilgpt2,
    "smollm2": smollm2,
    "bert": bert,
    "vit": vit,
    "bert-dropout": bert_with_dropout,
    "t5": t5,
    "gemma2": gemma2,
    "resnet18": resnet18,
    "convnext": convnext,
}
"""The last five are in training mode. The others have no dropout, or have it off."""
