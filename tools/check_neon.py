"""Cross-compile kernels for NEON, run them under qemu, and compare bits with this CPU's.

It records the steps of real calls (plan, operands and results), and replays them through the
same drivers and kernels built for aarch64. Needs aarch64-linux-gnu-g++ and qemu-aarch64.
"""

import ctypes
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

import numpy as np
import torch

import opforge as of
from opforge.backends.cpu import backend, compiler, machine
from opforge.backends.cpu.build import Unit
from opforge.backends.selection import use_backend
from opforge.codegen import templating
from opforge.codegen.cpu import named

MAIN = """
#include <stdio.h>
#include <stdlib.h>
using namespace opforge;
static int serially(i64 begin, i64 end, i64, Task task, void* context) {
  return task(begin, end, context), 0;
}
static char* read_file(const char* name, long size) {
  char* data = (char*)aligned_alloc(64, size + 64 & -64);
  FILE* file = fopen(name, "rb");
  fread(data, 1, size, file), fclose(file);
  return data;
}
static void write_file(const char* name, char* data, long size) {
  FILE* file = fopen(name, "wb");
  fwrite(data, 1, size, file), fclose(file);
}
"""


def calls():
    x = torch.randn(67, 130) * 10 ** torch.randint(-3, 3, (67, 130)).float()
    for dtype in (torch.float16, torch.bfloat16, torch.float8_e4m3fn, torch.int8, torch.float64):
        y = of.cast(x, dtype)
        of.cast(y, torch.float32), of.contiguous(y.T), of.flip(y, [1])
    for y in (x, x.double(), x.half(), x.bfloat16()):
        for op in (of.exp, of.tanh, of.gelu, of.sin, of.floor, of.round, of.trunc):
            op(y)
        (
            of.sqrt(y.abs()),
            of.sum(y),
            of.sum(y, 0),
            of.sum(y[:, :3], 1),
            of.maximum(y[:, ::2], y[:, :1]),
        )
    of.mul(x + 1j, x[0] * 1j), of.abs(x + 1j), of.floor_divide(x.short(), 3), of.mul(x, 0.1)
    x.requires_grad_()
    of.bias_gelu(x, x[0]).backward(x.detach())
    of.as_strided_copy(x, (500, 9), (1, 1)).backward(torch.randn(500, 9))


def contents(tensor):
    storage = tensor.untyped_storage()
    return ctypes.string_at(storage.data_ptr(), storage.nbytes())


def record():
    steps = []

    class Recording(backend.CpuStep):
        def __init__(self, work, plan):
            super().__init__(work, plan)
            self.planned = plan

        def __call__(self, values):
            tensors = [values[slot] for slot in self.tensor_slots]
            before = list(map(contents, tensors))
            super().__call__(values)
            numbers = b"".join(backend.packed(values[slot]) for slot in self.number_slots)
            steps.append((self.planned, tensors, numbers, before, list(map(contents, tensors))))

    with mock.patch.object(backend, "CpuStep", Recording), use_backend("cpu"):
        calls()
    return steps


def replay_of(number, step, folder, units):
    plan, tensors, numbers, before, _ = step

    def word(field):
        if isinstance(field, Unit):
            return f"(i64){units.setdefault(field.key, (f'unit{len(units)}', field))[0]}"
        return str(int(field or 0))

    lines = [f"i64 plan[] = {{(i64)serially, {', '.join(map(word, plan.fields()))}}};"]
    lines.append(f"i64 numbers[] = {{{''.join(f'{n}, ' for n in np.frombuffer(numbers, 'q'))}0}};")
    for k, data in enumerate(before):
        (folder / f"{number}.{k}").write_bytes(data)
        lines.append(f'char* t{k} = read_file("{number}.{k}", {len(data)});')
    starts = (f"t{k} + {t.storage_offset() * t.itemsize}" for k, t in enumerate(tensors))
    lines.append(f"char* data[] = {{{', '.join(starts)}}};")
    lines.append(f"((int (*)(void*, void*, void*)){word(plan.driver)})(plan, data, numbers);")
    lines += [f'write_file("{number}.{k}", t{k}, {len(d)});' for k, d in enumerate(before)]
    return "{\n" + "\n".join(lines) + "\n}\n"


def main(folder):
    steps, units = record(), {}
    body = "".join(replay_of(n, step, folder, units) for n, step in enumerate(steps))
    text = '#include "driver.h"\n'
    for name, unit in units.values():
        text += named(unit.source(), name)
    (folder / "all.cpp").write_text(f"{text}{MAIN}int main() {{\n{body}}}\n")
    flags = set(machine.ISA_FLAGS[machine.isa()]) | {"-shared"}
    flags = [flag for flag in compiler.flags() if flag not in flags]
    build = ["aarch64-linux-gnu-g++", *flags, "-static", f"-I{templating.DIRECTORY}", "all.cpp"]
    subprocess.run(build, cwd=folder, check=True)
    subprocess.run(["qemu-aarch64", "./a.out"], cwd=folder, check=True)
    wrong = [
        n
        for n, step in enumerate(steps)
        if any((folder / f"{n}.{k}").read_bytes() != data for k, data in enumerate(step[-1]))
    ]
    print(f"{len(steps) - len(wrong)} of {len(steps)} steps give the same bits; wrong: {wrong}")
    return bool(wrong)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary)))
