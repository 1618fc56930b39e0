"""A stand-in for the CUDA driver's library, under Triton's real launcher.

`build` makes it. In a process that has it on its library path, `Driver` hands each launch to
a Python function.
"""

import contextlib
import ctypes
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

_SOURCE = r"""
#include <stdint.h>
int (*on_launch)(void *, void *, void *);
static intptr_t functions;
int cuLaunchKernelEx(void *config, void *f, void *params, void *extra) {
  return on_launch(config, f, params);
}
int cuCtxGetCurrent(void **context) { *context = (void *)1; return 0; }
int cuModuleLoadData(void **module, void *data) { *module = (void *)1; return 0; }
int cuModuleGetFunction(intptr_t *f, void *module, char *name) { *f = ++functions; return 0; }
int cuFuncGetAttribute(int *value, int which, void *f) { *value = which ? 0 : 1024; return 0; }
int cuDeviceGetAttribute(int *value, int which, int device) { *value = 49152; return 0; }
int cuGetErrorString(int code, const char **text) { *text = "refused by the mock"; return 0; }
"""


def build(folder):
    """Returns the environment that makes a new process use it."""
    import triton.backends.nvidia as backend

    header = Path(next(iter(backend.__path__)), "include", "cuda.h").read_text()
    names = set(re.findall(r"\bcu[A-Z]\w+", header)) - set(re.findall(r"int (cu\w+)", _SOURCE))
    stubs = "".join(f"int {name}(void) {{ return 0; }}\n" for name in sorted(names))
    (folder / "mock.c").write_text(_SOURCE + stubs)
    options = ["-shared", "-fPIC", "-Wl,-soname,libcuda.so.1", "-o", "libcuda.so.1"]
    subprocess.run(["cc", "mock.c", *options], cwd=folder, check=True)
    (folder / "libcuda.so").symlink_to("libcuda.so.1")
    return {"TRITON_LIBCUDA_PATH": folder, "LD_LIBRARY_PATH": folder, "TRITON_INTERPRET": None}


class _Config(ctypes.Structure):
    _fields_ = (
        ("grid", ctypes.c_uint * 3),
        ("block", ctypes.c_uint * 3),
        ("shared", ctypes.c_uint),
        ("stream", ctypes.c_size_t),
    )


class Launch(NamedTuple):
    kernel: object
    device: int
    stream: int
    grid: tuple
    threads: int
    shared: int
    parameters: list
    """The bytes of each, as many as the kernel's PTX declares."""


class Driver:
    """Two devices of compute capability 8.0. The stream of device d is `streams[d]`."""

    def __init__(self, execute):
        import torch
        import triton
        from triton.backends.nvidia.driver import CudaDriver

        self.current, self.streams, self.launches, self.errors = 0, [100, 101], [], []
        self.execute = execute
        pointers = ctypes.POINTER(_Config), ctypes.c_size_t, ctypes.POINTER(ctypes.c_void_p)
        self._callback = ctypes.CFUNCTYPE(ctypes.c_int, *pointers)(self._on_launch)
        slot = ctypes.c_void_p.in_dll(ctypes.CDLL("libcuda.so.1"), "on_launch")
        slot.value = ctypes.cast(self._callback, ctypes.c_void_p).value
        real = CudaDriver()
        real.get_current_device = lambda: self.current
        real.get_current_stream = self.streams.__getitem__
        real.get_device_capability = lambda device: (8, 0)
        triton.runtime.driver.set_active(real)
        torch.cuda.device = self._on_device

    @contextlib.contextmanager
    def _on_device(self, index):
        before, self.current = self.current, index
        try:
            yield
        finally:
            self.current = before

    def _on_launch(self, config, function, parameters):
        from opforge.backends.triton import device

        try:
            ((kernel, index),) = [
                (k, index) for (_, index), k in device._loaded.items() if k.function == function
            ]
            assert index == self.current, "a function only runs on the device that loaded it"
            declared = kernel.asm["ptx"].partition(".entry")[2].partition(")")[0]
            widths = [int(bits) // 8 for bits in re.findall(r"\.param \.[a-z](\d+)", declared)]
            given = [ctypes.string_at(parameters[i], size) for i, size in enumerate(widths)]
            c = config.contents
            launch = Launch(kernel, index, c.stream, tuple(c.grid), c.block[0], c.shared, given)
            self.launches.append(launch)
            self.execute(launch)
        except BaseException as error:  # it cannot pass through C
            self.errors.append(error)
            return 1
        return 0
