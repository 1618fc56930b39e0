"""What the stored files hold from version 0.2.0 on. It uses nothing that came after that."""

import torch
from torch import nn
from torch.nn import functional

import opforge as of

ROW_BUILTINS = ("softmax", "rms_norm", "layer_norm", "cross_entropy", "rope", "cumsum", "dropout")


def formulas():
    """Each is also the torch code that its op must agree with. None has a name to be found by."""

    def gated_norm(x, weight, eps=1e-6):
        x = x * functional.silu(x)
        return x * torch.rsqrt(x.square().mean(-1, keepdim=True) + eps) * weight

    def swapped(x, weight):
        a, b = (x * weight).chunk(2, -1)
        return torch.cat([b.softmax(-1), -a], -1)

    def two_kernels(x, weight):
        return (x * weight).cumsum(-1)[..., 1::2] + 1

    return {formula.__name__: formula for formula in (gated_norm, swapped, two_kernels)}


IN_TORCH = formulas()
OPS = {name: of.rowwise(formula) for name, formula in IN_TORCH.items()}
noisy = of.rowwise(lambda x: functional.dropout(x.softmax(-1), 0.5), name="noisy")


def variants(library, ops, x, weight):
    """Two of each op, by a static value, an absent input or a dtype."""
    return (
        library.gelu(x),
        library.gelu(x, approximate="tanh"),
        library.layer_norm(x, (6,)),
        library.layer_norm(x, (6,), weight, weight),
        library.softmax(x, -1),
        library.softmax(x.double(), -1),
        ops["gated_norm"](x.double(), weight.double()),
        *(op(x, weight) for op in ops.values()),
    )


class Variants(nn.Module):
    def forward(self, x, weight):
        return variants(of, OPS, x, weight)


class Dropping(nn.Module):
    def forward(self, x, weight):
        return of.dropout(x * weight, 0.5), noisy(x)


class Norm(nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = nn.Parameter(torch.linspace(0.5, 2, 6))

    def forward(self, x):
        return IN_TORCH["gated_norm"](x, self.weight)


def network():
    torch.manual_seed(0)
    return nn.Sequential(nn.Linear(6, 6), Norm(), nn.Dropout(0.5), nn.LayerNorm(6))


def _momentum():
    def momentum_(p, grad, velocity, lr=0.1):
        velocity = 0.9 * velocity + grad
        return p - lr * velocity, velocity

    return of.optim.define(of.elementwise(momentum_, updates=("p", "velocity")), ("velocity",))


def _in_blocks():
    def coded_(p, grad, codes, scale, step, lr=0.1):
        velocity = 0.5 * codes * scale + grad.float()
        scale = velocity.abs().amax(-1, keepdim=True) / 127
        return p - lr / step * velocity, (velocity / scale).round().to(torch.int8), scale

    op = of.rowwise(coded_, updates=("p", "codes", "scale"))
    return of.optim.define(op, ("codes", "scale"), block=5)


OPTIMISERS = {
    "float16": (of.optim.AdamW, torch.float16, "nearest"),
    "compensated": (of.optim.AdamW, torch.bfloat16, "compensated"),
    "stochastic": (of.optim.AdamW, torch.bfloat16, "stochastic"),
    "defined": (_momentum(), torch.bfloat16, "compensated"),
    "blocks": (_in_blocks(), torch.float32, "nearest"),
}
