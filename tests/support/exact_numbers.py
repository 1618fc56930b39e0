"""Number formats in Python's integers and fractions, to judge kernels by."""

import math
from fractions import Fraction

import torch

# Bits of precision, the exponent of the least normal number, and the largest number.
FORMATS = {
    torch.float8_e4m3fn: (4, -6, 448),
    torch.float8_e5m2: (3, -14, 57344),
    torch.float16: (11, -14, 65504),
    torch.bfloat16: (8, -126, 2**128 - 2**120),
    torch.float32: (24, -126, 2**128 - 2**104),
    torch.float64: (53, -1022, 2**1024 - 2**971),
}
INTEGER_OF_SIZE = {1: torch.int8, 2: torch.int16, 4: torch.int32, 8: torch.int64}


def nearest(value, dtype):
    """The float of `dtype` nearest to an exact value, ties to even, as a Python float."""
    precision, least, largest = FORMATS[dtype]
    beyond = largest if dtype is torch.float8_e4m3fn else math.inf
    if isinstance(value, float) and not math.isfinite(value):
        return value if math.isnan(value) else math.copysign(beyond, value)
    if value == 0:
        return float(value)
    size = abs(Fraction(value))
    exponent = size.numerator.bit_length() - size.denominator.bit_length()
    exponent -= size < Fraction(2) ** exponent
    unit = Fraction(2) ** (max(exponent, least) - precision + 1)
    size = round(size / unit) * unit
    return float(size if size <= largest else beyond) * (-1 if value < 0 else 1)


def wrapped(value, dtype):
    low = torch.iinfo(dtype).min
    return (value - low) % 2 ** (8 * dtype.itemsize) + low


def converted(value, dtype):
    """What `cast` must make of a Python number."""
    if dtype is torch.bool:
        return value != 0
    if dtype.is_complex:
        return complex(nearest(value.real, dtype.to_real()), nearest(value.imag, dtype.to_real()))
    value = value.real
    if dtype.is_floating_point:
        return nearest(value, dtype)
    if isinstance(value, int):
        return wrapped(value, dtype)
    limits = torch.iinfo(dtype)
    return 0 if math.isnan(value) else int(min(max(value, limits.min), limits.max))


def bits(tensor):
    return tensor.view(INTEGER_OF_SIZE[tensor.element_size()])


def from_bits(patterns, dtype):
    whole = INTEGER_OF_SIZE[dtype.itemsize]
    return torch.tensor([wrapped(pattern, whole) for pattern in patterns], dtype=whole).view(dtype)


def random_bits(count, dtype):
    return torch.randint(0, 256, (count * dtype.itemsize,), dtype=torch.uint8).view(dtype)


def assert_values(result, expected, inputs=None):
    """Equal as Python prints them: -0.0 is not 0.0, True is not 1, and NaN is NaN."""
    found = result.detach().reshape(-1).tolist()
    rows = zip(inputs or range(len(found)), found, expected, strict=True)
    wrong = [row for row in rows if repr(row[1]) != repr(row[2])]
    assert not wrong, f"{len(wrong)} wrong, as (input, result, expected): {wrong[:5]}"
