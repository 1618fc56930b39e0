"""Two optimisers, each a formula: Lion, and an Adam whose state takes two bytes an element.

    python examples/optimisers.py

It fits a small network with each, and with AdamW.
"""

import torch
from torch import nn

import opforge as of


@of.elementwise(updates=("p", "average"))
def lion_(p, grad, average, lr=1e-4, beta1=0.9, beta2=0.99, weight_decay=0.0):
    """Chen and others, "Symbolic discovery of optimization algorithms", 2023."""
    direction = torch.sign(torch.lerp(grad, average, beta1))
    return p - lr * (direction + weight_decay * p), torch.lerp(grad, average, beta2)


def encode(x):
    """int8 codes and each block's scale. Roots leave more of the codes to small values."""
    peak = x.abs().amax(-1, keepdim=True)
    root = torch.where(peak == 0, 0, x.abs() / peak).sqrt()
    return torch.copysign(127 * root, x).round().to(torch.int8), peak / 127**2


def decode(codes, scale):
    return codes.float() * codes.float().abs() * scale


@of.rowwise(updates=("p", "mean", "mean_scale", "spread", "spread_scale"))
def adam8_(
    p, grad, mean, mean_scale, spread, spread_scale, step, lr=1e-3, beta1=0.9, beta2=0.99, eps=1e-8
):
    """Adam, with the mean and the root of the mean square in 8 bits each."""
    m = torch.lerp(grad.float(), decode(mean, mean_scale), beta1)
    # A spread that was rounded to 0 would blow the step up, so it counts as the least code.
    before = decode(spread.clamp(min=1), spread_scale)
    s = torch.lerp(grad.float() ** 2, before**2, beta2).sqrt()
    change = m / (1 - beta1**step) / (s / (1 - beta2**step) ** 0.5 + eps)
    return p - lr * change, *encode(m), *encode(s)


Lion = of.optim.define(lion_, state=("average",))
Adam8 = of.optim.define(adam8_, state=("mean", "mean_scale", "spread", "spread_scale"), block=256)


def fit(kind, lr, steps=300):
    """The last loss, and the bytes of state for each element of the parameters."""
    torch.manual_seed(0)
    model = nn.Sequential(
        nn.Linear(8, 96), nn.GELU(), nn.Linear(96, 96), nn.GELU(), nn.Linear(96, 8)
    )
    x = torch.randn(256, 8)
    optimizer = kind(model.parameters(), lr=lr)
    scheduler = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, steps)
    for _ in range(steps):
        loss = (model(x) - (2 * x).sin()).square().mean()
        optimizer.zero_grad()
        loss.backward()
        of.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        scheduler.step()
    held = sum(x.nbytes for state in optimizer.state.values() for x in state.values())
    return loss.item(), held / sum(p.numel() for p in model.parameters())


if __name__ == "__main__":
    print("optimiser      loss  bytes of state")
    for kind, lr in ((of.optim.AdamW, 1e-2), (Lion, 3e-3), (Adam8, 1e-2)):
        print("{:9} {:9.5f} {:15.2f}".format(kind.__name__, *fit(kind, lr)))
