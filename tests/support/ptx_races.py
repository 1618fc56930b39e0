"""Runs a compiled Triton kernel on the model of PTX, and raises if a race can change its results.

Two accesses race if they touch one byte, one of them writes, and nothing orders them: they are in
different programs, or in different threads with no barrier between. Compiled code has harmless
ones, as when several threads hold one element and only the first stores it. So where there are
any, the launch runs again with other values in those accesses, and must write the same bytes.

`with on_the_model():` sends every launch that opforge makes here. `run` takes any other kernel.
"""

import collections
import contextlib
import functools
from typing import NamedTuple

import mock_cuda
import numpy as np
import ptx_machine
import pytest
import torch
from triton_helpers import with_device_blocks

from opforge.backends import selection
from opforge.backends.triton import batch, device, interpreter

# Each bit flipped, and then a large number, which a maximum cannot pass over.
_SPOILERS = (np.invert, functools.partial(np.full_like, fill_value=0x5A))


class RaceError(AssertionError):
    pass


class _Access(NamedTuple):
    """What one instruction of one program read or wrote. The arrays have a row for each thread."""

    key: tuple
    """The program, the instruction, and how many accesses that has made before."""
    space: str
    barriers: int
    warp_barriers: np.ndarray
    threads: np.ndarray
    start: np.ndarray
    data: np.ndarray
    replaced: np.ndarray | None
    """What a write found there. None for a read."""


class _Watched(ptx_machine.Block):
    def __init__(self, launch, program, spans, log, spoiled, spoil):
        super().__init__(launch, program)
        self.program, self.spans, self.log = program, spans, log
        self.spoiled, self.spoil, self.visits = spoiled, spoil, collections.Counter()

    def place(self, space, start, size):
        if space == "global":
            low, high = start.min(), start.max() + size
            assert any(a <= low and high <= b for a, b in self.spans), "outside its tensors"
        return super().place(space, start, size)

    def noted(self, space, start, data, replaced=None):
        key, threads = (self.program, self.now, self.visits[self.now]), self.lanes[self.active]
        self.visits[self.now] += 1
        if key in self.spoiled:
            data = np.where(self.spoiled[key][threads], self.spoil(data), data)
        order = self.barriers, self.warp_barriers[threads]
        self.log.append(_Access(key, space, *order, threads, start, data, replaced))
        return data

    def load(self, space, start, size):
        return self.noted(space, start, super().load(space, start, size))

    def store(self, space, start, data):
        replaced = super().load(space, start, data.shape[1])
        super().store(space, start, self.noted(space, start, data, replaced))


def _groups(*keys):
    """A number for each element, which those with equal keys share."""
    order = np.lexsort(keys)
    starts = np.any([np.diff(key[order], prepend=key[order[0]]) != 0 for key in keys], 0)
    return np.cumsum(starts)[np.argsort(order)]


def _extremes(group, values, chosen):
    """For each element, the least and the largest of the chosen values in its group."""
    low, high = np.full(len(group), np.iinfo("i8").max), np.full(len(group), np.iinfo("i8").min)
    np.minimum.at(low, group[chosen], values[chosen])
    np.maximum.at(high, group[chosen], values[chosen])
    return low[group], high[group]


def _clashing(group, party, writes, values):
    """Reads of what another party writes, and writes where two parties leave different values."""
    first, last = _extremes(group, party, writes)
    reads = ~writes & (first <= last) & ((first != party) | (last != party))
    time = np.arange(len(group))
    final = time == _extremes(_groups(group, party), time, writes)[1]
    return reads | final & np.less(*_extremes(group, values, final))


def _races(log, space):
    """For each kind of race, the bytes of each access that have a part in one."""
    log = [x for x in log if x.space == space]
    if all(x.replaced is None for x in log):
        return
    unit = min(8, *(x.data.shape[1] for x in log))
    numbers, columns = collections.defaultdict(lambda: len(numbers)), []
    for k, x in enumerate(log):
        offsets = np.arange(0, x.data.shape[1], unit)
        own = [k, x.replaced is not None, numbers[x.key[0]], x.barriers, offsets]
        own += [y[:, None] for y in (x.warp_barriers, x.threads, x.start)]
        own.append(np.ascontiguousarray(x.data).view(f"i{unit}"))
        columns.append(np.stack(np.broadcast_arrays(*own)).reshape(len(own), -1))
    table = np.concatenate(columns, 1)
    address = table[4] + table[7]
    written = np.isin(address, address[table[1] == 1])
    access, writes, program, barriers, offset, warp_barriers, thread, _, value = table[:, written]
    address = address[written]
    kinds = {
        "warps": ((address, program, barriers), thread // 32),
        "threads of a warp": ((address, program, barriers, thread // 32, warp_barriers), thread),
    }
    if space == "global":
        kinds["programs"] = (address,), program
    for kind, (keys, party) in kinds.items():
        found = _clashing(_groups(*keys), party, writes == 1, value)
        for k in np.unique(access[found]):
            own = found & (access == k)
            yield kind, log[k], (thread[own, None], offset[own, None] + np.arange(unit))


def _writes(log):
    return [x for x in log if x.space == "global" and x.replaced is not None]


def _put(start, data):
    memory, at = ptx_machine.global_bytes(start, data.shape[1])
    memory[at] = data


def _undone(log):
    """Puts back what the writes replaced, and gives the addresses and bytes that they had left."""
    writes = _writes(log)
    at = [(x.start[:, None] + np.arange(x.data.shape[1])).ravel() for x in writes[::-1]]
    addresses, latest = np.unique(np.concatenate([[0], *at]), return_index=True)
    left = np.concatenate([[0], *(x.data.ravel() for x in writes[::-1])])[latest]
    for x in writes[::-1]:
        _put(x.start, x.replaced)
    return np.stack([addresses, left])


def execute(launch, spans):
    """Run a `mock_cuda.Launch`, which may touch the ranges of addresses in `spans`."""

    def attempt(log, spoiled=(), spoil=None, most_steps=None):
        with np.errstate(all="ignore"):
            return max(
                _Watched(launch, program, spans, log, spoiled, spoil).run(most_steps)
                for program in ptx_machine.programs(launch)
            )

    log, spoiled, found = [], {}, set()
    steps = attempt(log)
    for space in ("global", "shared"):
        for kind, x, where in _races(log, space):
            blank = np.zeros((launch.threads, x.data.shape[1]), bool)
            spoiled.setdefault(x.key, blank)[where] = True
            found.add(f"between {kind} in {space} memory, at instruction {x.key[1]}")
    if not spoiled:
        return
    wanted = _undone(log)
    error = RaceError(f"{launch.kernel.name} has a race:\n" + "\n".join(sorted(found)))
    for spoil in _SPOILERS:
        again = []
        try:
            attempt(again, spoiled, spoil, 2 * steps)
        except (AssertionError, ValueError) as cause:  # the values were addresses or counts
            raise error from cause
        if not np.array_equal(_undone(again), wanted):
            raise error
    for x in _writes(log):
        _put(x.start, x.data)


def _packed(value, kind):
    if isinstance(value, torch.Tensor):
        value = value.data_ptr()
    if kind.startswith("fp"):
        return np.array(value, f"f{int(kind[2:]) // 8}").tobytes()
    return (int(value) % 2**64).to_bytes(8, "little")


def run(kernel, grid, *arguments, spans=()):
    """Launch what `triton.compile` gave, with an argument for each name in its signature.

    It may touch the storage of the tensors among them, and the ranges of addresses in `spans`.
    """
    pairs = zip(arguments, kernel.src.signature.values(), strict=True)
    parameters = [_packed(value, kind) for value, kind in pairs if kind != "constexpr"]
    storages = [x.untyped_storage() for x in arguments if isinstance(x, torch.Tensor)]
    spans = [*spans, *((x.data_ptr(), x.data_ptr() + x.nbytes()) for x in storages)]
    threads, shared = 32 * kernel.metadata.num_warps, kernel.metadata.shared
    execute(mock_cuda.Launch(kernel, 0, 0, (*grid, 1, 1)[:3], threads, shared, parameters), spans)


@functools.cache
def _compiled(variant, arch):
    from triton.backends.compiler import GPUTarget

    return device.compiled(variant, GPUTarget("cuda", arch, 32))


@contextlib.contextmanager
def on_the_model(arch=90):
    """Calls on CPU tensors run the kernels and grids of a GPU. Gives a list of their launches."""
    launches, launch_of, named = [], batch.launch_of, selection.named

    def compiled_in_its_place(call, arguments, spans):
        aligned = [pointer % 16 == 0 for pointer in arguments[: len(call.tensors)]]
        launches.append(call)
        kernel = _compiled(device.Variant.of(call, aligned), arch)
        run(kernel, (call.programs,), *arguments, spans=spans)

    with pytest.MonkeyPatch.context() as patch, with_device_blocks():
        patch.setattr(interpreter, "run", compiled_in_its_place)
        patch.setattr(batch, "launch_of", lambda *given: launch_of(*given[:-1]))
        forced = selection.forced()  # lists are batched only on a back end that has a name
        patch.setattr(selection, "named", lambda name: forced if name == "triton" else named(name))
        yield launches
