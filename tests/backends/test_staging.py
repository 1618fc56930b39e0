"""The vector paths of strided copies and short sums, at the sizes where they begin and end."""

import itertools

import pytest
import torch

import opforge as of
from opforge.backends.cpu import machine

DTYPES = [torch.int8, torch.int16, torch.int32, torch.int64]


def draw(shape, dtype):
    limits, generator = torch.iinfo(dtype), torch.Generator().manual_seed(0)
    return torch.randint(limits.min, limits.max, shape, dtype=dtype, generator=generator)


@pytest.mark.parametrize("dtype", DTYPES)
def test_transposes(dtype):
    for rows, cols in itertools.product((2, 16, 33, 64, 149, 1100), repeat=2):
        x, frame = draw((cols, rows), dtype).T, torch.zeros(rows + 1, cols + 1, dtype=dtype)
        of.copy_(frame[:-1, :-1], x)
        assert torch.equal(frame[:-1, :-1], x) and not (frame[-1].any() or frame[:, -1].any())
        assert torch.equal(of.contiguous(x), x)
        assert torch.equal(of.add(x.contiguous(), x), x + x)


@pytest.mark.parametrize("dtype", DTYPES)
def test_transposes_past_the_cache(dtype, monkeypatch):
    monkeypatch.setattr(machine, "cache_bytes", lambda: 0)
    for rows, cols in ((320, 192), (323, 448), (700, 64), (130, 200)):
        x = draw((cols, rows), dtype).T
        assert torch.equal(of.contiguous(x), x)


@pytest.mark.parametrize("dtype", DTYPES)
def test_writing_every_second_element_leaves_the_gaps(dtype):
    for count in (1, 4, 31, 32, 33, 64, 1000):
        x, both = draw((3, count), dtype), draw((3, 2 * count + 1), dtype)
        wanted = both.clone()
        wanted[:, 1::2] = x + x
        of.add(x, x, out=both[:, 1::2])
        assert torch.equal(both, wanted)


@pytest.mark.parametrize("dtype", [torch.int32, torch.int64])
def test_reading_every_second_element_of_large_tensors(dtype):
    for rows, cols in ((1, 140_001), (1100, 128), (700, 203)):
        x, y = (draw((rows, 2 * cols + k), dtype)[:, k::2][:, :cols] for k in (0, 1))
        for other in (y, y.contiguous(), y[:1]):
            assert torch.equal(of.sub(x, other), x - other)
        wanted = x - y
        assert torch.equal(of.sub(x, y, out=x), wanted)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16, torch.float16])
def test_sums_of_short_rows(dtype):
    for rows, (count, pitch) in itertools.product(
        (7, 9, 16, 17, 1031), ((2, 2), (2, 3), (3, 3), (2, 4), (3, 4), (4, 4), (3, 5))
    ):
        x = (draw((rows, pitch), torch.int8) / 8).to(dtype)
        x[:, count:] = torch.nan
        assert torch.equal(of.sum(x[:, :count], dim=1), x[:, :count].double().sum(1).to(dtype))


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float32, torch.float64])
def test_short_rows_go_one_to_a_lane_and_back(dtype):
    centred = of.rowwise(lambda x, w: x * w - x.sum(-1, keepdim=True))
    for rows, cols in itertools.product((8, 16, 67, 300), (3, 4, 7, 8, 9, 16, 23, 31)):
        frame, w = draw((rows, cols + 2), torch.int8) % 4, draw((cols,), torch.int8) % 4
        x = frame.to(dtype)[:, 1:-1]
        for given in (x, x.contiguous(), x.T.contiguous().T):
            assert torch.equal(centred(given, w.to(dtype)), x * w - x.sum(-1, keepdim=True))
