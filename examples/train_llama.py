"""Train a small Llama-style model on Python's language reference, three ways.

    python examples/train_llama.py
    torchrun --standalone --nproc-per-node 2 examples/train_llama.py

eager     plain torch
by hand   opforge ops in place of the pointwise code, and opforge's AdamW
back end  the plain model under torch.compile(backend="opforge")

All three start from the same weights and see the same batches. The script fails if their
losses part.
"""

import argparse
import os
import sys
from pydoc_data.topics import topics

import torch
import torch.distributed as dist
import torch.nn.functional as F
from torch import nn

import opforge as of

WIDTH, HEADS, LAYERS, LENGTH, BATCH = 64, 4, 2, 64, 8
TOLERANCE = 1e-3


class Plain:
    """The model's pointwise code, in torch."""

    @staticmethod
    def mean_square(x):
        return (x * x).mean(-1, keepdim=True)

    @staticmethod
    def normalise(x, mean_square, weight):
        return x * torch.rsqrt(mean_square + 1e-6) * weight

    @staticmethod
    def rotate(a, b, cos, sin):
        return a * cos - b * sin, a * sin + b * cos

    @staticmethod
    def swiglu(gate, up):
        return F.silu(gate) * up


class Fused:
    """The same, with one kernel each. Two of the formulas are the torch code above."""

    _mean_square = of.define(of.ReductionSpec("mean_square", lambda x: x * x, reduce="mean"))
    normalise = of.elementwise(Plain.normalise)
    rotate = of.elementwise(Plain.rotate)
    swiglu = of.swiglu

    @staticmethod
    def mean_square(x):
        return Fused._mean_square(x, dim=-1, keepdim=True)


class RMSNorm(nn.Module):
    def __init__(self, ops):
        super().__init__()
        self.ops, self.weight = ops, nn.Parameter(torch.ones(WIDTH))

    def forward(self, x):
        return self.ops.normalise(x, self.ops.mean_square(x), self.weight)


class Layer(nn.Module):
    def __init__(self, ops):
        super().__init__()
        self.ops = ops
        self.attention_norm, self.mlp_norm = RMSNorm(ops), RMSNorm(ops)
        self.qkv = nn.Linear(WIDTH, 3 * WIDTH, bias=False)
        self.out = nn.Linear(WIDTH, WIDTH, bias=False)
        self.gate = nn.Linear(WIDTH, 3 * WIDTH, bias=False)
        self.up = nn.Linear(WIDTH, 3 * WIDTH, bias=False)
        self.down = nn.Linear(3 * WIDTH, WIDTH, bias=False)

    def forward(self, x, cos, sin):
        heads = self.qkv(self.attention_norm(x)).unflatten(-1, (3, HEADS, -1))
        q, k, v = heads.permute(2, 0, 3, 1, 4)
        q, k = (torch.cat(self.ops.rotate(*t.chunk(2, -1), cos, sin), -1) for t in (q, k))
        attended = F.scaled_dot_product_attention(q, k, v, is_causal=True)
        x = x + self.out(attended.transpose(1, 2).flatten(2))
        hidden = self.mlp_norm(x)
        return x + self.down(self.ops.swiglu(self.gate(hidden), self.up(hidden)))


class Llama(nn.Module):
    """Predicts the next byte."""

    def __init__(self, ops):
        super().__init__()
        self.embedding = nn.Embedding(256, WIDTH)
        self.layers = nn.ModuleList(Layer(ops) for _ in range(LAYERS))
        self.norm, self.head = RMSNorm(ops), nn.Linear(WIDTH, 256, bias=False)
        half = WIDTH // HEADS // 2
        angles = torch.arange(LENGTH)[:, None] * 10_000 ** (-torch.arange(half) / half)
        self.register_buffer("cos", angles.cos())
        self.register_buffer("sin", angles.sin())

    def forward(self, tokens):
        x = self.embedding(tokens[:, :-1])
        for layer in self.layers:
            x = layer(x, self.cos, self.sin)
        return F.cross_entropy(self.head(self.norm(x)).flatten(0, 1), tokens[:, 1:].flatten())


def train(way, text, steps):
    """The loss at each step, averaged over the processes."""
    rank, processes = (dist.get_rank(), dist.get_world_size()) if dist.is_initialized() else (0, 1)
    torch.manual_seed(0)
    model = Llama(Fused if way == "by hand" else Plain).to(text.device)
    adamw = of.optim.AdamW if way == "by hand" else torch.optim.AdamW
    optimizer = adamw(model.parameters(), lr=2e-3)
    if processes > 1:
        model = nn.parallel.DistributedDataParallel(model)
    if way == "back end":
        model = torch.compile(model, backend="opforge")
    losses = []
    for starts in torch.randint(len(text) - LENGTH, (steps, BATCH, 1)):
        loss = model(text[starts[rank::processes] + torch.arange(LENGTH + 1)])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.detach())
    losses = torch.stack(losses)
    if processes > 1:
        dist.all_reduce(losses)
    return losses.cpu() / processes


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--steps", type=int, default=200)
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    args = parser.parse_args()
    if args.steps < 1:
        parser.error("--steps must be at least 1")
    if "RANK" in os.environ:
        if args.device == "cuda":
            torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
        dist.init_process_group("nccl" if args.device == "cuda" else "gloo")
    text = torch.tensor(list("".join(topics.values()).encode()), device=args.device)
    losses = {way: train(way, text, args.steps) for way in ("eager", "by hand", "back end")}
    gap = torch.stack([found - losses["eager"] for found in losses.values()]).abs().max().item()
    if os.environ.get("RANK", "0") == "0":
        print("step", *(f"{way:>10}" for way in losses))
        for step in sorted({*range(0, args.steps, 25), args.steps - 1}):
            print(f"{step + 1:4}", *(f"{found[step]:10.5f}" for found in losses.values()))
        print(f"The losses differ by {gap:.1e} at most over {args.steps} steps.")
    if dist.is_initialized():
        dist.destroy_process_group()
    return 0 if gap <= TOLERANCE else 1


if __name__ == "__main__":
    sys.exit(main())
