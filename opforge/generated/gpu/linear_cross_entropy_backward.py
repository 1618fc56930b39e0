# Written by `opforge generate`, format 1. Do not edit.
# linear_cross_entropy_backward
import triton
import triton.language as tl


@triton.jit
def kernel0(p0, p1, p2, n0, n1):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 15) // 16)) * 16
    t1 = tl.arange(0, 16) < tl.minimum((n0) - t0, 16).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 15) // 16)
    t3 = (zero + t2 % (((n1) + 63) // 64)) * 64
    t4 = tl.arange(0, 64) < tl.minimum((n1) - t3, 64).to(tl.int32)
    t5 = t2 // (((n1) + 63) // 64)
    share = t5
    t6 = tl.load(p0 + (n0 * t3 + t0) + tl.arange(0, 64)[:, None] * (n0).to(tl.int32) + tl.arange(0, 16)[None, :], t4[:, None] & t1[None, :], 0)
    t7 = tl.load(p1 + (0))
    t8 = t6 * t7
    tl.store(p2 + (n0 * t3 + t0) + tl.arange(0, 64)[:, None] * (n0).to(tl.int32) + tl.arange(0, 16)[None, :], t8, t4[:, None] & t1[None, :])


@triton.jit
def kernel1(p0, p1, p2, n0, n1):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 15) // 16)) * 16
    t1 = tl.arange(0, 16) < tl.minimum((n0) - t0, 16).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 15) // 16)
    t3 = (zero + t2 % (((n1) + 63) // 64)) * 64
    t4 = tl.arange(0, 64) < tl.minimum((n1) - t3, 64).to(tl.int32)
    t5 = t2 // (((n1) + 63) // 64)
    share = t5
    t6 = tl.load(p0 + (t3 * n0 + t0) + tl.arange(0, 64)[:, None] * (n0).to(tl.int32) + tl.arange(0, 16)[None, :], t4[:, None] & t1[None, :], 0)
    t7 = tl.load(p1 + (0))
    t8 = t6 * t7
    tl.store(p2 + (t3 * n0 + t0) + tl.arange(0, 64)[:, None] * (n0).to(tl.int32) + tl.arange(0, 16)[None, :], t8, t4[:, None] & t1[None, :])
