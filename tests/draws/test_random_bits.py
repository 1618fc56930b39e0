"""The generator and stochastic rounding as functions of a seed and an index, and bit casts."""

import numpy as np
import pytest
import torch

import opforge as of
from opforge.backends import selection
from opforge.ops import random_bits
from opforge.spec.value import Value
from opforge.verify.references.random import threefry_2x32

BACKENDS = ("cpu", "torch", "triton")

# Counter, key and result, from `kat_vectors` of the Random123 distribution.
PI = (0x85A308D3_243F6A88, 0x03707344_13198A2E)
KNOWN = {
    13: [(0, 0, 0x9D1C5EC6, 0x8BD50731), (-1, -1, 0xFD36D048, 0x2D17272C)],
    20: [(0, 0, 0x6B200159, 0x99BA4EFE), (-1, -1, 0x1CB996FC, 0xBB002BE7)],
}
KNOWN[13].append((PI[0] - 2**64, PI[1], 0xBA3E4725, 0xF27D669E))
KNOWN[20].append((PI[0] - 2**64, PI[1], 0xC4923A9C, 0x483DF7A0))


@pytest.fixture(params=BACKENDS)
def backend(request):
    if request.param == "triton":
        pytest.importorskip("triton")
    with selection.use_backend(request.param):
        yield request.param


@of.elementwise(dtypes=(torch.int64,))
def words(key, counter):
    found = random_bits.threefry(*(random_bits.words_of(x.node) for x in (key, counter)))
    return tuple(Value(word).long() for word in found)


@pytest.mark.parametrize("rounds", KNOWN)
def test_the_reference_gives_the_published_answers(rounds):
    counter, key, *wanted = np.array(KNOWN[rounds]).T
    assert np.array_equal(threefry_2x32(key, counter, rounds), wanted)


def test_the_kernel_gives_the_published_answers(backend):
    counter, key, *wanted = torch.tensor(KNOWN[random_bits.ROUNDS] * 23).T
    assert torch.equal(torch.stack(words(key, counter)), torch.stack(wanted))


@of.elementwise
def rounded(x, seed, index, dtype=torch.bfloat16):
    return random_bits.rounded_at(x, dtype, seed, index)


NARROW = [torch.bfloat16, torch.float16, torch.float8_e4m3fn, torch.float8_e5m2]


def every_finite(dtype):
    whole = torch.int16 if dtype.itemsize == 2 else torch.int8
    values = torch.arange(2 ** (8 * dtype.itemsize - 1)).to(whole).view(dtype).double()
    return values[values.isfinite()]


@pytest.mark.parametrize("source", [torch.float32, torch.float64])
@pytest.mark.parametrize("dtype", NARROW)
def test_rounding_takes_each_neighbour_by_its_nearness(dtype, source):
    grid = every_finite(dtype)
    repeats = 2**17 // len(grid)
    low, high = (ends.repeat(repeats) for ends in (grid[:-1], grid[1:]))
    for sign, share in [(1, 0), (1, 0.25), (-1, 0.875), (-1, 1)]:
        x = (sign * (low + share * (high - low))).to(source)
        y = sign * rounded(x, 7, torch.arange(len(x)), dtype).double()
        assert ((y == low) | (y == high)).all()
        spread = (share * (1 - share) / len(x)) ** 0.5
        assert abs((y == high).double().mean() - share) <= 4 * spread


@pytest.mark.parametrize("dtype", NARROW)
def test_rounding_keeps_special_values_and_agrees_on_every_back_end(dtype, backend):
    worst_nan = torch.tensor([0x7FFFFFFF, 0x7F800001, -1], dtype=torch.int32).view(torch.float32)
    special = torch.cat([torch.tensor([0.0, -0.0, torch.inf, -torch.inf]), worst_nan]).repeat(20)
    x = torch.cat([special, torch.randn(100)])
    y = rounded(x, 3, torch.arange(len(x)), dtype).float()
    with selection.use_backend("cpu"):
        wanted = rounded(x, 3, torch.arange(len(x)), dtype).float()
        wanted[: len(special)] = of.cast(special, dtype).float()
    torch.testing.assert_close(y, wanted, rtol=0, atol=0, equal_nan=True)
    assert y[:2].signbit().tolist() == [False, True]


VIEWS = [
    (torch.float32, torch.int32),
    (torch.int64, torch.float64),
    (torch.bfloat16, torch.int16),
    (torch.int16, torch.float16),
    (torch.float16, torch.bfloat16),
    (torch.uint8, torch.float8_e4m3fn),
    (torch.float8_e5m2, torch.int8),
    (torch.int32, torch.uint32),
]
viewed = of.elementwise(lambda x, dtype=torch.int32: x.view(dtype), name="viewed")


@pytest.mark.parametrize(("source", "target"), VIEWS)
def test_a_view_keeps_every_bit(source, target, backend):
    raw = torch.randint(256, (67 * 8,), dtype=torch.uint8)
    raw[:8] = 255
    y = viewed(raw.view(source), target)
    assert y.dtype is target and torch.equal(y.view(torch.uint8), raw)


def test_a_view_sees_a_half_type_rounded_and_passes_no_gradient(backend):
    def formula(x):
        cleared = ((x * 3).view(torch.int16) & -16).view(x.dtype)
        return cleared * x, (x > 0).view(torch.uint8)

    x = torch.randn(67).bfloat16().requires_grad_()
    got, wanted = of.elementwise(formula, dtypes=(torch.bfloat16,))(x), formula(x)
    assert all(map(torch.equal, got, wanted))
    assert torch.equal(*(torch.autograd.grad(y[0].sum(), x)[0] for y in (got, wanted)))


def test_a_view_of_another_size_is_refused():
    with pytest.raises(TypeError, match="cannot view float32 as int16; both must be real and of"):
        viewed(torch.ones(4), torch.int16)
    with pytest.raises(TypeError, match="`view` takes a dtype"):
        of.elementwise(lambda x: x.view(-1), name="flat")
