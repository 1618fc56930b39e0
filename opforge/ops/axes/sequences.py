"""The layers of state-space models, as formulas that a user could have written."""

from __future__ import annotations

from typing import Any

import torch
import torch.nn.functional as F

from ...spec import dtypes
from ...spec.define import front_of, row_core
from ...spec.rows import parts
from ...spec.rows.sizes import ShapeError
from ...spec.specs import OpSpec
from ..rows import _fronts, _steps
from ..rows.sequences import scan


def _check_shapes(op: str, **given: tuple[Any, str]) -> None:
    """Each tensor has the names of its dimensions beside it."""
    sizes: dict[str, Any] = {}
    for name, (x, meaning) in given.items():
        if x is not None:
            dims, shape = meaning.split(", "), tuple(_fronts.checked(op, name, x).shape)
            if len(shape) != len(dims) or any(
                sizes.setdefault(d, n) != n for d, n in zip(dims, shape, strict=True)
            ):
                wanted = ", ".join(str(sizes.get(d, d)) for d in dims)
                raise ShapeError(
                    f"{op}: {name} has shape {shape}; it must be ({meaning}), here ({wanted})"
                )


@row_core(
    OpSpec, example=lambda: (torch.randn(2, 5, 70), torch.randn(5, 4), torch.randn(5), "silu")
)
def _causal_conv1d(x: Any, weight: Any, bias: Any = None, activation: Any = None) -> Any:
    x, dtype = _steps.working("causal_conv1d", x)
    width = int(weight.shape[1])
    y: Any = (
        x
        if x.shape[2] == 0
        else (F.pad(x, (width - 1, 0)).unfold(2, width, 1) * weight[:, None]).sum(-1)
    )
    y = y if bias is None else y + bias[:, None]
    return parts.relabelled(y if activation is None else y.silu(), dtype)


@front_of(_causal_conv1d)
def causal_conv1d(x: Any, weight: Any, bias: Any = None, activation: str | None = None) -> Any:
    """Each channel of x, (batch, channels, time), filtered with its row of `weight`.

    A row's last entry meets the present step, and what is before the start counts as 0.
    `activation` may be "silu". The result has x's dtype and layout.
    """
    op = "causal_conv1d"
    _check_shapes(
        op,
        x=(x, "batch, channels, time"),
        weight=(weight, "channels, width"),
        bias=(bias, "channels"),
    )
    if weight.shape[1] == 0:
        raise ShapeError(f"{op}: weight needs a width of 1 or more")
    if activation not in (None, "silu"):
        raise ValueError(f"{op}: activation must be 'silu' or None, not {activation!r:.80}")
    return _causal_conv1d(x, weight, bias, activation)


def _scan_example() -> tuple[Any, ...]:
    u, z, b, c = torch.randn(2, 2, 5, 70).unbind() + torch.randn(2, 2, 12, 70).unbind()
    return u, torch.rand(2, 5, 70), -torch.rand(5, 12), b, c, torch.randn(5), z


@row_core(OpSpec, example=_scan_example, domain={"delta": (0.0, 1.0), "A": (-4.0, 0.0)})
def _selective_scan(
    u: Any, delta: Any, A: Any, B: Any, C: Any, D: Any = None, z: Any = None
) -> Any:
    u, dtype = _steps.working("selective_scan", u)
    delta = parts.relabelled(delta, dtypes.compute_dtype(torch.promote_types(delta.dtype, dtype)))
    states = scan((delta[:, :, None] * A[..., None]).exp(), (delta * u)[:, :, None] * B[:, None])
    y = (states * C[:, None]).sum(2)
    y = y if D is None else y + D[:, None] * u
    return parts.relabelled(y if z is None else y * F.silu(z), dtype)


@front_of(_selective_scan)
def selective_scan(u: Any, delta: Any, A: Any, B: Any, C: Any, D: Any = None, z: Any = None) -> Any:
    """Mamba's recurrence, with no states in memory. The result has u's dtype.

    h[t] = exp(delta[t]*A)*h[t-1] + delta[t]*u[t]*B[t] from 0, and y[t] is the sum over the states
    of h[t]*C[t], plus D*u[t], times silu(z[t]). u, delta and z are (batch, channels, time), A is
    (channels, states), B and C are (batch, states, time), and D is (channels,).
    """
    steps, states = "batch, channels, time", "batch, states, time"
    _check_shapes(
        "selective_scan",
        u=(u, steps),
        delta=(delta, steps),
        A=(A, "channels, states"),
        B=(B, states),
        C=(C, states),
        D=(D, "channels"),
        z=(z, steps),
    )
    return _selective_scan(u, delta, A, B, C, D, z)
