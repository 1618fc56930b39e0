"""A layer of experts, each a SwiGLU network, of which every token visits a few.

Choosing and sorting stay torch's. The formulas take the indices that those give.
"""

import torch
import torch.nn.functional as F
from torch import nn

import opforge as of


@of.op
def dispatch(x, order, visits):
    """A token's row for each of its visits, with each expert's visits side by side."""
    return x[order // visits]


@of.op
def combine(y, places, scores):
    """Each token's weighted sum of what its experts made of it, with no gathered rows in memory."""
    return (y[places] * scores.softmax(-1)[..., None]).sum(1)


class Experts(nn.Module):
    def __init__(self, width, inner, experts=8, visits=2):
        super().__init__()
        self.visits = visits
        self.router = nn.Linear(width, experts, bias=False)
        self.gate_up = nn.Parameter(torch.randn(experts, 2 * inner, width) * width**-0.5)
        self.down = nn.Parameter(torch.randn(experts, width, inner) * inner**-0.5)

    def forward(self, x):
        tokens = x.flatten(0, -2)
        scores, chosen = self.router(tokens).topk(self.visits)
        order = chosen.flatten().argsort(stable=True)
        counts = chosen.flatten().bincount(minlength=len(self.down)).tolist()
        batches = dispatch(tokens, order, self.visits).split(counts)
        made = [
            F.linear(of.swiglu(*F.linear(rows, gate_up).chunk(2, -1)), down)
            for rows, gate_up, down in zip(batches, self.gate_up, self.down, strict=True)
        ]
        return combine(torch.cat(made), order.argsort().view_as(chosen), scores).view_as(x)


if __name__ == "__main__":
    layer = Experts(64, 128)
    y = layer(torch.randn(4, 128, 64))
    y.square().mean().backward()
    print(f"output {tuple(y.shape)}, gradient of the router {layer.router.weight.grad.norm():.3g}")
