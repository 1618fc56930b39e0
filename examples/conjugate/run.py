"""Load a conjugate that is written in C, and compare it with the built-in one.

The first run prints the compiler's commands. A second has nothing to build.
`opforge verify --spec examples/conjugate/run.py` checks the op against NumPy.
"""

from pathlib import Path

import torch

import opforge as of

HERE = Path(__file__).parent

ops = of.load(
    "my_ops",
    [HERE / "specs.py", HERE / "conjugate.c"],
    extra_include_paths=[HERE / "include"],
    extra_cflags=["-DIMAGINARY_SIGN=-"],
    verbose=__name__ == "__main__",
)


def main():
    for dtype in (torch.float32, torch.float64, torch.complex64, torch.complex128):
        x = torch.randn(3, 67, dtype=dtype, requires_grad=True)
        incoming = torch.randn_like(x)
        found = []
        for conj in (ops.conjugate, of.conj):
            y = conj(x)
            found.append((y, *torch.autograd.grad(y, x, incoming)))
        torch.testing.assert_close(*found, rtol=0, atol=0)
        print(f"{dtype}: values and gradients equal the built-in's")


if __name__ == "__main__":
    main()
