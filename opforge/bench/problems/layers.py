"""Norms, windows, indices and a state space, as users write them."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from ...ops.axes import sequences
from ...spec.define import op
from . import row_idioms, scans
from .terms import Function
from .workloads import Source, Workload

_GROUPS = 32
_EDGES_A_NODE = 10
_EXPERTS_A_TOKEN = 4
_STATES = 16

LAYERS: dict[str, Workload] = {}


def formula(make: Callable[[Source], Sequence[Tensor]]) -> Callable[[Function], Function]:
    """Adds a workload in which opforge and its peers run the very same code."""

    def add(function: Function) -> Function:
        LAYERS[function.__name__] = Workload(op(function), function, make)
        return function

    return add


def _with_channels(new: Source) -> list[Tensor]:
    return [new.main(), new.floats(new.shape[1]), new.floats(new.shape[1])]


@formula(_with_channels)
def batch_norm_relu(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    return F.batch_norm(x, None, None, weight, bias, True).relu()


@formula(_with_channels)
def group_norm_silu(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    return F.silu(F.group_norm(x, _GROUPS, weight, bias))


@formula(_with_channels)
def own_batch_norm_relu(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    centred = x - x.mean((0, 2, 3), keepdim=True)
    y = centred * (centred.square().mean((0, 2, 3), keepdim=True) + 1e-5).rsqrt()
    return (y * weight[:, None, None] + bias[:, None, None]).relu()


@formula(_with_channels)
def own_group_norm_silu(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    groups = x.unflatten(1, (_GROUPS, -1))
    centred = groups - groups.mean((2, 3, 4), keepdim=True)
    y = centred * (centred.square().mean((2, 3, 4), keepdim=True) + 1e-5).rsqrt()
    return F.silu(y.flatten(1, 2) * weight[:, None, None] + bias[:, None, None])


LAYERS["causal_conv_silu"] = Workload(
    lambda x, weight, bias: sequences.causal_conv1d(x, weight, bias, "silu"),
    lambda x, weight, bias: row_idioms.causal_conv1d(x, weight, bias, "silu"),
    lambda new: [new.main(), new.floats(new.shape[1], 4), new.floats(new.shape[1])],
)


@formula(lambda new: [new.main(), new.floats(new.shape[2], bounds=(0, 1))])
def token_shift(x: Tensor, mix: Tensor) -> Tensor:
    return torch.lerp(F.pad(x, (0, 0, 1, -1)), x, mix)


def _with_filters(side: int) -> Callable[[Source], list[Tensor]]:
    def make(new: Source) -> list[Tensor]:
        channels = new.shape[1]
        return [new.main(), new.floats(channels, 1, side, side) / side, new.floats(channels)]

    return make


@formula(_with_filters(3))
def depthwise_3x3_gelu(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    return F.gelu(F.conv2d(x, weight, bias, padding=1, groups=x.shape[1]))


@formula(_with_filters(7))
def depthwise_7x7(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    return F.conv2d(x, weight, bias, padding=3, groups=x.shape[1])


@formula(lambda new: [new.main()])
def stencil(u: Tensor) -> Tensor:
    return u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4 * u[1:-1, 1:-1]


def _graph(new: Source) -> list[Tensor]:
    nodes = new.shape[0]
    edges = nodes * _EDGES_A_NODE
    return [new.main(), new.floats(edges), *new.indices((2, edges), nodes)]


@formula(_graph)
def messages(x: Tensor, weight: Tensor, source: Tensor, target: Tensor) -> Tensor:
    return torch.zeros_like(x).index_add(0, target, x.index_select(0, source) * weight[:, None])


@formula(lambda new: [new.main(), new.indices(new.shape[:1], new.shape[0] // _EDGES_A_NODE)])
def segment_softmax(x: Tensor, segment: Tensor) -> Tensor:
    start = x.new_full((x.shape[0] // _EDGES_A_NODE, x.shape[1]), -math.inf)
    peaks = start.scatter_reduce(0, segment[:, None].expand_as(x), x.detach(), "amax")
    powers = (x - peaks.index_select(0, segment)).exp()
    return powers / torch.zeros_like(start).index_add(0, segment, powers).index_select(0, segment)


def _routed(new: Source) -> list[Tensor]:
    rows = new.shape[0]
    places = torch.randperm(rows, generator=new.generator, device=new.generator.device)
    places = places.view(-1, _EXPERTS_A_TOKEN)
    return [new.main(), new.floats(*places.shape, bounds=(0, 1)), places]


@formula(_routed)
def experts_combine(y: Tensor, gates: Tensor, places: Tensor) -> Tensor:
    return (F.embedding(places, y) * gates[..., None]).sum(1)


def _state_space(new: Source) -> list[Tensor]:
    batch, channels, time = new.shape
    rates = new.floats(channels, _STATES, bounds=(-4, -0.1))
    b, c = new.floats(2, batch, _STATES, time)
    return [new.main(), new.main((0.001, 0.1)), rates, b, c, new.floats(channels), new.main()]


LAYERS["mamba_scan"] = Workload(
    sequences.selective_scan,
    row_idioms.selective_scan_by(scans.pairwise),
    _state_space,
    others=[row_idioms.selective_scan_by(scans.stepped)],
)
