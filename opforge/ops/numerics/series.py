"""Polynomial coefficients, the constant term first."""

import math

import torch

ATANH_TAIL = {
    dtype: tuple(2 / (2 * n + 5) for n in range(count))
    for dtype, count in ((torch.float32, 5), (torch.float64, 11))
}
EXP_TAIL = {
    dtype: tuple(1 / math.factorial(n + 2) for n in range(count))
    for dtype, count in ((torch.float32, 7), (torch.float64, 13))
}
