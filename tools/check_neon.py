"""Cross-compile kernels for NEON, run them under qemu, and compare bits with this CPU's.

It records what real calls hand their drivers, and replays that through the same drivers and
kernels built for aarch64. Needs aarch64-linux-gnu-g++ and qemu-aarch64. With `--drivers` it builds
nothing, and only checks that the calls reach every driver.
"""

import array
import contextlib
import ctypes
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import torch

import opforge as of
from opforge.backends import selection, work
from opforge.backends.cpu import backend, batch, build, compiler, machine, nests
from opforge.codegen import templating
from opforge.codegen.cpu import named
from opforge.runtime.launcher import native

NEED_TORCH = {name: build.template_unit(name) for name in ("pool.cpp", "twister.cpp")}
NEED_TORCH["launcher.cpp"] = native.unit()
"""They are no drivers, and cannot run without torch, so they are only compiled."""

PRELUDE = """
#include <stdio.h>
#include <stdlib.h>
#include "driver.h"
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


def with_backward(function, *inputs):
    inputs = [x.detach().requires_grad_() for x in inputs]
    y = function(*inputs)
    y.backward(torch.randn_like(y))


def elementwise(x):
    for dtype in (torch.float16, torch.bfloat16, torch.float8_e4m3fn, torch.int8, torch.float64):
        y = of.cast(x, dtype)
        of.cast(y, torch.float32), of.contiguous(y.T), of.flip(y, [1])
    for y in (x, x.double(), x.half(), x.bfloat16()):
        for op in (of.exp, of.tanh, of.gelu, of.sin, of.floor, of.round, of.trunc):
            op(y)
        of.sqrt(y.abs()), of.maximum(y[:, ::2], y[:, :1])
        of.sum(y), of.sum(y, 0), of.sum(y[:, :3], 1)
    of.mul(x + 1j, x[0] * 1j), of.abs(x + 1j), of.floor_divide(x.short(), 3), of.mul(x, 0.1)
    with_backward(of.bias_gelu, x, x[0])
    with_backward(lambda x: of.as_strided_copy(x, (500, 9), (1, 1)), x)


def along_rows(x):
    short, long = x[:, :7].contiguous(), torch.randn(2, 70_001)
    for y in (x, short, long, x.bfloat16()):
        with_backward(lambda y, w: of.layer_norm(y, w.shape, w, w), y, y[0])
        with_backward(lambda y: of.softmax(y, -1), y)
        of.cumsum(y, -1), of.argmax(y, -1)
    of.logsumexp(x.double(), 0), of.rms_norm(x.half(), x.shape[1:])
    with_backward(lambda y: of.cross_entropy(y, torch.arange(len(y))), x)
    with_backward(lambda y: of.dropout(y, 0.3), x)


def over_lists(x):
    for dtype in (torch.float32, torch.bfloat16):
        params = [y.to(dtype, copy=True).requires_grad_() for y in (x, x[0], x[1, :5])]
        for param, grad in zip(params, of.tanh.foreach([p.detach() for p in params]), strict=True):
            param.grad = grad
        of.clip_grad_norm_(params, 1.0)
        of.optim.AdamW(params).step()


@of.op
def attention(q, k, v):
    hidden = torch.arange(q.shape[-2])[:, None] < torch.arange(k.shape[-2])
    return (q @ k.mT).masked_fill(hidden, -torch.inf).softmax(-1) @ v


@of.op
def smoothed(image, weight):
    return torch.nn.functional.conv2d(image, weight, padding=1, groups=image.shape[1]).tanh()


@of.op
def messages(x, source, target):
    return torch.zeros_like(x).index_add(0, target, x[source])


def over_axes(x):
    with_backward(attention, *torch.randn(3, 2, 70, 16))
    with_backward(smoothed, torch.randn(2, 3, 9, 19), torch.randn(3, 1, 3, 3))
    source, target = torch.randint(len(x), (2, 200))
    with_backward(lambda y: messages(y, source, target), x)


def calls():
    torch.manual_seed(0)
    x = torch.randn(67, 130) * 10 ** torch.randint(-3, 3, (67, 130)).float()
    elementwise(x), along_rows(x), over_lists(x), over_axes(x)


class Run(NamedTuple):
    """One call of a driver. Each argument points at words, of which some are addresses."""

    driver: int
    arguments: list
    before: dict
    """The bytes of each piece of memory, by its address."""
    after: dict


def words_at(address, count):
    return array.array("q", ctypes.string_at(address, 8 * count))


def address_of(function):
    return ctypes.cast(function, ctypes.c_void_p).value


def storages(tensors):
    return [(s.data_ptr(), s.nbytes()) for s in (x.untyped_storage() for x in tensors)]


def contents(pieces):
    return {start: ctypes.string_at(start, size) for start, size in pieces if size}


@contextlib.contextmanager
def recording(runs):
    @contextlib.contextmanager
    def noted(driver, arguments, pieces):
        before = contents(pieces)
        yield
        runs.append(Run(driver, arguments, before, contents(pieces)))

    class Step(backend.CpuStep):
        def __call__(self, values):
            tensors = [values[slot] for slot in self.tensor_slots]
            numbers = b"".join(backend.packed(values[slot]) for slot in self.number_slots)
            arguments = [self.words, [x.data_ptr() for x in tensors], array.array("q", numbers)]
            with noted(self.driver, arguments, storages(tensors)):
                super().__call__(values)

    class Batch(batch.CpuBatch):
        def __init__(self, work):
            super().__init__(work)
            driver, itemsizes = self._driver, [dtype.itemsize for dtype in work.dtypes]

            def run(plan, table, given, items, by_item, has_counters, shares):
                arguments = [*(array.array("q", x) for x in (plan, table, given))]
                sizes, addresses = arguments[1][:items], iter(arguments[1][items:])
                pieces = [(shares, 8 * work.summed * sum(-(-n // batch._PIECE) for n in sizes))]
                for k, itemsize in enumerate([*itemsizes, *[4] * has_counters]):
                    is_one = k in work.still or k == len(itemsizes)
                    own = [(next(addresses), itemsize * (1 if is_one else n)) for n in sizes]
                    pieces += own * (k != work.counting)
                rest = items, int(by_item), int(has_counters), shares
                with noted(address_of(driver), [*arguments, *rest], pieces):
                    return driver(plan, table, given, *rest)

            self._driver = run

    def kernel(entry, source, places, packed, values, arena, call=nests._kernel):
        tensors = [arena, *(values[x] for x in source.pointers if type(x) is int)]

        def run(pointers, numbers):
            given = (
                words_at(pointers, len(source.pointers)),
                words_at(numbers, 2 * len(source.numbers)),
            )
            with noted(
                address_of(entry.func), [array.array("q", *entry.args), *given], storages(tensors)
            ):
                return entry(pointers, numbers)

        call(run, source, places, packed, values, arena)

    def sort(function, ends, counts, values, arena, call=nests._sort):
        def run(*arguments):
            with noted(address_of(function), list(arguments), storages([arena])):
                function(*arguments)

        call(run, ends, counts, values, arena)

    with (
        mock.patch.object(backend, "CpuStep", Step),
        mock.patch.object(batch, "CpuBatch", Batch),
        mock.patch.multiple(nests, _kernel=kernel, _sort=sort),
    ):
        yield


def record(dry):
    """The calls' runs, and the unit behind each function's address."""
    runs, units, addresses = [], {}, build.addresses

    def noting(given):
        found = [hash(unit.key) % 2**62 for unit in given] if dry else addresses(given)
        units.update(zip(found, given, strict=True))
        return found

    with contextlib.ExitStack() as stack:
        if dry:
            stack.enter_context(mock.patch.multiple(nests, _Entry=_idle, _Sort=_idle))
            for module in (backend, batch):
                stack.enter_context(mock.patch.object(module, "_Driver", _idle))
            stack.enter_context(
                mock.patch.object(work.Refusal, "__call__")
            )  # nothing sets its flag
        else:
            with selection.building_ahead():
                calls()
        stack.enter_context(mock.patch.object(build, "addresses", noting))
        with recording(runs), selection.use_backend("cpu"):
            calls()
    plans = (run.arguments[0] for run in runs if not isinstance(run.arguments[0], int))
    used = {run.driver for run in runs} | {word for plan in plans for word in plan}
    return runs, {address: unit for address, unit in units.items() if address in used}


def _idle(address):
    def driver(*arguments):
        return 0

    driver._as_parameter_ = address
    return driver


def replay_of(number, run, functions):
    def word(value):
        for k, (start, data) in enumerate(run.before.items()):
            if start <= value < start + len(data):
                return f"(i64)t{k} + {value - start}"
        return f"(i64){functions[value]}" if value in functions else f"(i64){value % 2**64}u"

    files = [(f"t{k}", f"{number}.{k}", len(data)) for k, data in enumerate(run.before.values())]
    lines = [f'char* {name} = read_file("{file}", {size});' for name, file, size in files]
    given = []
    for k, words in enumerate(run.arguments):
        if words is None or isinstance(words, int):
            given.append(word(words or 0))
        else:
            lines.append(f"i64 a{k}[] = {{{''.join(f'{word(x)}, ' for x in words)}0}};")
            given.append(f"(i64)a{k}")
    kind = f"void (*)({', '.join(['i64'] * len(given))})"
    lines.append(f"(({kind}){functions[run.driver]})({', '.join(given)});")
    lines += [f'write_file("{file}", {name}, {size});' for name, file, size in files]
    return "{\n" + "\n".join(lines) + "\n}\n"


def cross_compile(folder, texts):
    """`texts` has each source with its own flags. Returns the objects."""

    def one(number, text, own):
        (folder / f"{number}.cpp").write_text(text, encoding="utf-8")
        flags = [*(f for f in compiler.flags(own) if f != "-shared"), f"-I{templating.DIRECTORY}"]
        command = ["aarch64-linux-gnu-g++", *flags, "-c", f"{number}.cpp"]
        subprocess.run(command, cwd=folder, check=True)
        return f"{number}.o"

    with ThreadPoolExecutor(machine.cores()) as threads:
        return list(threads.map(one, range(len(texts)), *zip(*texts, strict=True)))


def wrong_runs(folder, runs, units):
    functions = {address: f"unit{k}" for k, address in enumerate(units)}
    groups = build._batches(list(units.values()), machine.cores())
    name_of = {unit.key: functions[address] for address, unit in units.items()}
    texts = [("".join(named(u.source(), name_of[u.key]) for u in g), g[0].flags) for g in groups]
    declared = "".join(f'extern "C" void {name}();\n' for name in functions.values())
    functions[backend._parallel_for()] = "serially"
    body = "".join(replay_of(n, run, functions) for n, run in enumerate(runs))
    texts.append((f"{PRELUDE}{declared}int main() {{\n{body}}}\n", ("-O0",)))
    unlinked = [(unit.source(), unit.flags) for unit in NEED_TORCH.values()]
    objects = cross_compile(folder, texts + unlinked)[: len(texts)]
    subprocess.run(["aarch64-linux-gnu-g++", "-static", *objects], cwd=folder, check=True)
    for n, run in enumerate(runs):
        for k, data in enumerate(run.before.values()):
            (folder / f"{n}.{k}").write_bytes(data)
    subprocess.run(["qemu-aarch64", "./a.out"], cwd=folder, check=True)
    return [
        f"{n} ({units[run.driver].content.splitlines()[0]})"
        for n, run in enumerate(runs)
        if any((folder / f"{n}.{k}").read_bytes() != x for k, x in enumerate(run.after.values()))
    ]


def main(dry):
    os.environ["OPFORGE_ISA"] = "sse2"  # its vectors are as wide as NEON's, so the plans are too
    os.environ["OPFORGE_CFLAGS"] = "-D__FMA__"  # and its products then round as NEON's do
    runs, units = record(dry)
    drivers = {path.name for path in templating.DIRECTORY.glob("*.cpp")} - NEED_TORCH.keys()
    if missing := drivers - {unit.content for unit in units.values()}:
        return f"no call reaches {', '.join(sorted(missing))}; add one to `calls`"
    print(f"the calls reach {', '.join(sorted(drivers))}")
    if dry:
        return 0
    with tempfile.TemporaryDirectory() as folder:
        wrong = wrong_runs(Path(folder), runs, units)
    print(f"{len(runs) - len(wrong)} of {len(runs)} runs give the same bits")
    return f"wrong: {', '.join(wrong)}" if wrong else 0


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["--drivers"]):
        sys.exit(__doc__)
    sys.exit(main(dry=bool(sys.argv[1:])))
