"""A graph attention layer on a list of edges, in any order. No edge's message is held in memory."""

import math

import torch
import torch.nn.functional as F
from torch import nn

import opforge as of


@of.op
def attend(h, sending, receiving, source, target):
    """h is (nodes, heads, width). A node that no edge leads to gets zeros."""
    scores = F.leaky_relu((h * sending).sum(-1)[source] + (h * receiving).sum(-1)[target], 0.2)
    start = scores.new_full(h.shape[:2], -math.inf)
    peaks = start.scatter_reduce(0, target[:, None].expand_as(scores), scores.detach(), "amax")
    powers = (scores - peaks[target]).exp()
    weights = powers / torch.zeros_like(start).index_add(0, target, powers)[target]
    return torch.zeros_like(h).index_add(0, target, h[source] * weights[..., None])


class GraphAttention(nn.Module):
    def __init__(self, features, width, heads=4):
        super().__init__()
        self.project = nn.Linear(features, heads * width, bias=False)
        self.sending = nn.Parameter(torch.randn(heads, width) * width**-0.5)
        self.receiving = nn.Parameter(torch.randn(heads, width) * width**-0.5)

    def forward(self, x, edges):
        """x is (nodes, features), and `edges` is (2, edges): their sources, then their targets."""
        h = self.project(x).unflatten(1, self.sending.shape)
        return attend(h, self.sending, self.receiving, *edges).flatten(1)


if __name__ == "__main__":
    layer = GraphAttention(32, 16)
    y = layer(torch.randn(1000, 32), torch.randint(1000, (2, 10_000)))
    y.square().mean().backward()
    print(f"output {tuple(y.shape)}, gradient of `sending` {layer.sending.grad.norm():.3g}")
