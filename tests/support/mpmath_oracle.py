"""Errors in ULPs against mpmath, for the tests of the powers and the long tail of functions."""

import math

import mpmath as mp
import torch

from opforge.backends.selection import building_ahead


def spread(low, high, count, dtype, *, signed=False):
    """Half of them uniform between the ends, half uniform in the exponent."""
    t = torch.rand(2, count // 2, dtype=torch.float64)
    x = torch.cat(
        [low + (high - low) * t[0], (math.log(low) * (1 - t[1]) + math.log(high) * t[1]).exp()]
    )
    return (x * (torch.randint(2, x.shape) * 2 - 1) if signed else x).to(dtype)


def everywhere(count, dtype, *, signed=True):
    """From the smallest subnormal to the largest float, with most weight near 1."""
    info = torch.finfo(dtype)
    ranges = [(info.tiny * info.eps, info.max), (1e-9, 1e9), (0.01, 100), (0.1, 3)]
    return torch.cat([spread(*ends, count // 4, dtype, signed=signed) for ends in ranges])


def ulps(got, exact, dtype):
    """The distance in units of the last place; for complex values, that of the larger part."""
    info = torch.finfo(dtype)
    parts = [(got.real, mp.re(exact)), (got.imag, mp.im(exact))]
    size = min(max(abs(want) for _, want in parts), info.max)
    unit = mp.ldexp(info.eps, mp.frexp(max(size, info.tiny))[1] - 1)

    def distance(have, want):
        if math.isinf(have):
            return 0 if want * math.copysign(1, have) >= info.max else math.inf
        return math.inf if math.isnan(have) else float(min(abs(have - want) / unit, 1e300))

    return max(distance(*part) for part in parts)


def worst(got, reference, *inputs, precision=120):
    """The largest error of `got`, and the inputs that have it."""
    with mp.workprec(precision):
        rows = zip(got.tolist(), *(x.tolist() for x in inputs), strict=True)
        errors = [(ulps(y, reference(*map(mp.mpmathify, xs)), got.dtype), xs) for y, *xs in rows]
    return max(errors, key=lambda pair: pair[0])


def build(calls):
    """Build the kernels of all the calls in one batch."""
    with building_ahead():
        for call in calls:
            call()


def same_bits_or_close(got, want, tolerance):
    """Where two tensors agree in NaNs, infinities and signs of zero, and nearly in value."""
    close = ((got - want).abs() <= tolerance * want.abs()) & want.isfinite() | (got == want)
    return got.isnan() & want.isnan() | close & (got.signbit() == want.signbit())
