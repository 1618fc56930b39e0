"""The check for races on the model of PTX. `gpu/test_kinds.py` runs it on each kind of kernel."""

import re

import ptx_races
import pytest
import torch
import torch.nn.functional as F
from ptx_races import RaceError, on_the_model
from row_helpers import agrees

import opforge as of

triton = pytest.importorskip("triton")
tl = triton.language


@triton.jit
def swap(x, y, apart: tl.constexpr, barrier: tl.constexpr):
    i = tl.arange(0, 128)
    tl.store(x + i, i.to(tl.float32))
    if barrier:
        tl.debug_barrier()
    tl.store(y + i, tl.load(x + (i ^ apart)))


@triton.jit
def count(x, y, apart: tl.constexpr, adds: tl.constexpr):
    program = tl.program_id(0) * 2 + tl.program_id(1)
    at = program * apart + tl.arange(0, 128)
    tl.store(y + at, tl.load(y + at) + 1 if adds else tl.load(x + program))


@triton.jit
def peek(x, y, reach: tl.constexpr, first: tl.constexpr):
    """Of what it reads, it keeps the 128 elements from `first` on."""
    i = tl.arange(0, 256)
    seen = tl.load(x + i * reach)
    tl.store(x + 255 - i, seen * 0 + 5, i < 128)
    tl.store(y + i, seen, (i >= first) & (i < first + 128))


def launched(function, grid, *constants):
    from triton.backends.compiler import GPUTarget

    named = dict(zip(function.arg_names[2:], constants, strict=True))
    signature = {"x": "*fp32", "y": "*fp32", **dict.fromkeys(named, "constexpr")}
    source = triton.compiler.ASTSource(function, signature, named)
    kernel = triton.compile(source, target=GPUTarget("cuda", 90, 32))
    x, y = torch.arange(512.0), torch.zeros(512)
    ptx_races.run(kernel, grid, x, y, *constants)
    return y


@pytest.mark.parametrize(("apart", "parties"), [(1, "threads of a warp"), (64, "warps")])
def test_a_race_between_threads_is_caught(apart, parties):
    assert launched(swap, (1,), apart, True)[:128].tolist() == [i ^ apart for i in range(128)]
    with pytest.raises(RaceError, match=f"between {parties} in global memory"):
        launched(swap, (1,), apart, False)


@pytest.mark.parametrize("adds", [True, False])
def test_a_race_between_programs_is_caught(adds):
    wanted = torch.ones(512) if adds else torch.arange(4.0).repeat_interleave(128)
    assert torch.equal(launched(count, (2, 2), 128, adds), wanted)
    with pytest.raises(RaceError, match="between programs"):
        launched(count, (2, 2), 127, adds)


def test_a_race_counts_only_if_it_reaches_a_result():
    assert launched(peek, (1,), 1, 0)[:128].tolist() == list(range(128))
    with pytest.raises(RaceError):
        launched(peek, (1,), 1, 1)


def test_an_access_outside_the_tensors_is_caught():
    with pytest.raises(AssertionError, match="outside its tensors"):
        launched(peek, (1,), 5, 0)


def test_a_row_kernel_without_its_barriers_is_caught(monkeypatch):
    parse = ptx_races.ptx_machine._parse
    monkeypatch.setattr(
        ptx_races.ptx_machine, "_parse", lambda ptx: parse(re.sub(r"bar\.sync\s+0;", "", ptx))
    )
    with on_the_model(), pytest.raises(RaceError, match="between warps in shared memory"):
        of.softmax(torch.randn(2, 4096), -1)


@pytest.mark.slow
def test_norms_and_losses_have_no_race():
    x, w, target = torch.randn(5, 768), torch.randn(768), torch.randint(768, (5,))
    with on_the_model() as launches:
        agrees(
            lambda x, w, b: of.layer_norm(x, (768,), w, b),
            lambda x, w, b: F.layer_norm(x, (768,), w, b),
            [x.bfloat16(), w.bfloat16(), w.bfloat16()],
            tolerance=2**-8,
        )
        agrees(of.cross_entropy, F.cross_entropy, [x, target])
    assert len(launches) >= 4
