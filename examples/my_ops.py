"""A spec file. Try:

opforge generate --spec examples/my_ops.py --out results/my_ops
opforge verify --spec examples/my_ops.py
opforge bench --spec examples/my_ops.py gated_softcap gated_norm
"""

import torch

import opforge as of


@of.elementwise
def gated_softcap(gate, up, cap=8.0):
    """A SwiGLU whose output stays between -cap and cap."""
    return cap * torch.tanh(torch.nn.functional.silu(gate) * up / cap)


@of.rowwise
def gated_norm(x, gate, eps=1e-6):
    """Gates each row, and scales it to a mean square of one."""
    gated = x * torch.nn.functional.silu(gate)
    return gated * torch.rsqrt(gated.square().mean(-1, keepdim=True) + eps)


squared_error = of.define(
    of.ReductionSpec(
        "squared_error",
        lambda prediction, target: (prediction - target) ** 2,
        reduce="mean",
        dtypes=of.FLOATS,
        doc="The mean squared error, in one pass.",
    )
)

windows = of.define(
    of.StridedSpec(
        "windows",
        lambda x, size=8: ((x.numel() - size + 1, size), (1, 1), 0),
        doc="Every run of `size` adjacent elements, one to a row.",
    )
)
