"""A Mamba block that keeps no states in memory. It loads the weights of transformers' `MambaMixer`.

It takes whole sequences, as in training, and keeps no cache for generation.
"""

import torch
import torch.nn.functional as F
from torch import nn

import opforge as of


@of.op
def gated_scan(u, step, log_rates, B, C, D, gate):
    """The built-in scan, fused with what prepares its arguments."""
    return of.selective_scan(u, F.softplus(step), -log_rates.exp(), B, C, D, gate)


class Mamba(nn.Module):
    def __init__(self, width, states=16, expand=2, taps=4):
        super().__init__()
        inner, rank = expand * width, -(-width // 16)
        self.parts = (rank, states, states)
        self.in_proj = nn.Linear(width, 2 * inner, bias=False)
        self.conv1d = nn.Conv1d(inner, inner, taps, groups=inner)
        self.x_proj = nn.Linear(inner, sum(self.parts), bias=False)
        self.dt_proj = nn.Linear(rank, inner)
        self.A_log = nn.Parameter(torch.arange(1.0, states + 1).log().repeat(inner, 1))
        self.D = nn.Parameter(torch.ones(inner))
        self.out_proj = nn.Linear(inner, width, bias=False)

    def forward(self, x):
        """x is (batch, time, width). No transpose here moves any memory."""
        u, gate = self.in_proj(x).mT.chunk(2, 1)
        u = of.causal_conv1d(u, self.conv1d.weight[:, 0], self.conv1d.bias, "silu")
        step, B, C = self.x_proj(u.mT).split(self.parts, -1)
        y = gated_scan(u, self.dt_proj(step).mT, self.A_log, B.mT, C.mT, self.D, gate)
        return self.out_proj(y.mT)


if __name__ == "__main__":
    block = Mamba(64)
    y = block(torch.randn(2, 256, 64))
    y.square().mean().backward()
    print(f"output {tuple(y.shape)}, gradient of the rates {block.A_log.grad.norm():.3g}")
