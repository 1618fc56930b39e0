# Written by `opforge generate`, format 1. Do not edit.
# complex_backward(complex64) -> float32, float32
import triton
import triton.language as tl


@triton.jit
def unpack(z):
    re = z.to(tl.int32).to(tl.float32, bitcast=True)
    return re, (z >> 32).to(tl.int32).to(tl.float32, bitcast=True)


@triton.jit
def element(x0_re, x0_im):
    return x0_re, x0_im


@triton.jit
def complex_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0_re, x0_im = unpack(tl.load(p0 + start + i))
        y0, y1 = element(x0_re, x0_im)
        tl.store(p1 + start + i, y0)
        tl.store(p2 + start + i, y1)
    else:
        x0_re, x0_im = unpack(tl.load(p0 + start + i, inside))
        y0, y1 = element(x0_re, x0_im)
        tl.store(p1 + start + i, y0, inside)
        tl.store(p2 + start + i, y1, inside)
