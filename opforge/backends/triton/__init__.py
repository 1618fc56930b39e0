"""The Triton back end: compiled for a GPU's tensors, and interpreted for the CPU's.

Division and square root are IEEE, and `a*b + c` is not contracted. Only `fmod` comes from the
vendor's library. A division inside our own functions leaves out the test for extreme operands,
which changes no bit. What depends on Python numbers alone is worked out on the host, with the bits
that the CPU gives, and is remembered for the next call.

After a few calls the native launcher hands NVIDIA kernels to the driver itself. Triton's launcher
keeps misaligned tensors, another device than the current one, AMD, and Triton after 3.8.
"""
