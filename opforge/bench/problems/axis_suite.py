"""The suite's groups of formulas. They are fixed: change none to suit a result."""

from __future__ import annotations

import math

import torch

from .cases import BOTH, FORWARD, Case
from .layers import LAYERS
from .model_rows import MODEL_ROWS
from .pairs import PAIRS

WORKLOADS = LAYERS | PAIRS | MODEL_ROWS

_DTYPES = {"f32": torch.float32, "b16": torch.bfloat16}
_LAYOUTS = {"": "flat", "CL": "channels-last", "T": "transposed"}

# A cell is shape/dtype[/layout]; a plus adds the backward. One in brackets is a long case.
_GRIDS = {
    "norms": """
        batch_norm_relu       16x64x56x56/f32+    16x64x56x56/f32/CL+
        group_norm_silu       8x128x64x64/f32+    8x128x64x64/f32/CL+
    """,
    "own-norms": """
        own_batch_norm_relu   16x64x56x56/f32+    16x64x56x56/f32/CL+
        own_group_norm_silu   8x128x64x64/f32+    8x128x64x64/f32/CL+
    """,
    "attention": """
        attention             8x12x128x64/f32+    1x4x1024x128/f32+     2x4x256x64/b16+
        attention             (1x8x1024x64/f32+)  (1x2x4096x64/f32+)    (1x1x8192x64/f32+)
        causal_attention      1x8x1024x64/f32+    1x2x4096x64/f32+      1x2x512x128/b16+
        causal_attention      (8x8x128x128/f32+)  (1x1x8192x128/f32+)   (1x1x2048x64/b16+)
        own_causal_attention  1x8x1024x64/f32+
    """,
    "attention-forward": """
        attention             8x12x128x64/f32     (1x2x4096x128/f32)    (1x4x1024x64/b16)
        causal_attention      1x8x1024x64/f32     1x2x512x128/b16       (1x1x8192x64/f32)
    """,
    "one-query": """
        one_query             1x32x4096x64/f32    (1x8x4096x128/b16)
    """,
    "attention-variants": """
        dropout_attention     1x8x1024x64/f32+    (1x2x4096x64/f32+)
        softcap_attention     1x8x1024x64/f32+    (1x2x4096x64/f32+)
        bias_attention        1x8x1024x64/f32+    (1x2x4096x64/f32+)
        gradient_penalty      1x8x1024x64/f32+    (1x2x4096x64/f32+)
    """,
    "attention-window": """
        window_attention      1x2x4096x64/f32+
    """,
    "pairs": """
        sigmoid_attention     1x8x768x64/f32+     (1x2x4096x8/f32+)
        relu_attention        1x8x1024x32/f32+    (1x2x4096x128/f32+)
        retention             1x8x1024x64/f32+
        kernel_sum            4096x8/f32+
        contrastive           2048x128/f32+       (8192x64/f32+)
        distillation          8192x64/f32+
    """,
    "windows": """
        causal_conv_silu      4x768x1024/f32+     4x768x1024/f32/T+
        token_shift           4x1024x768/f32+
        depthwise_3x3_gelu    16x96x56x56/f32/CL+
        depthwise_7x7         16x96x56x56/f32/CL+
        stencil               2048x2048/f32+
        messages              20000x64/f32+
        segment_softmax       200000x8/f32+
        experts_combine       8192x512/f32+
        mamba_scan            2x768x256/f32+
    """,
    "own-rows": """
        gemma_norm            2048x2304/b16+
        cohere_norm           1024x8192/b16+
        gated_norm            2048x1536/f32+
        capped_softmax        8x512x512/f32+
        router_z_loss         16384x128/f32+
        dice_loss             200x12544/f32+
    """,
}
GROUPS = tuple(_GRIDS)


def _case(group: str, op: str, cell: str, scale: int) -> Case:
    sizes, dtype, *layout = cell.removesuffix("+").split("/")
    first, *rest = map(int, sizes.split("x"))
    shape, mode = (first * scale, *rest), BOTH if cell.endswith("+") else FORWARD
    size, how = math.prod(shape), _LAYOUTS["".join(layout)]
    return Case(op, _DTYPES[dtype], size, how, mode, shape=shape, group=group)


def cases(device: torch.device, with_long: bool = False) -> list[Case]:
    """On a GPU the first dimension is four times as large."""
    scale = 1 if device.type == "cpu" else 4
    return [
        _case(group, op, cell.strip("()"), scale)
        for group, grid in _GRIDS.items()
        for op, *cells in map(str.split, grid.strip().splitlines())
        for cell in cells
        if with_long or not cell.startswith("(")
    ]
