"""Runs compiled PTX on the CPU's memory, so that tests see what the compiler made of a kernel.

It knows the instructions that our kernels come to for sm_80 and sm_90. The threads of a block run
together: those at the earliest instruction go first, so they meet again after a branch.
"""

import ctypes
import functools
import itertools
import re

import numpy as np
import torch

from opforge.backends.fallback.exact_fma import sum_to_odd
from opforge.backends.triton import exact

_TYPE = re.compile(r"[busf]\d+|pred|bf16(x2)?|f16x2")
_COMPARE = {"eq": np.equal, "lt": np.less, "le": np.less_equal, "gt": np.greater}
_COMPARE |= {"ge": np.greater_equal, "ne": lambda a, b: (a < b) | (a > b)}
_COMPARE |= {"lo": np.less, "ls": np.less_equal, "hi": np.greater, "hs": np.greater_equal}
_PLAIN = {"add": np.add, "sub": np.subtract, "and": np.bitwise_and, "or": np.bitwise_or}
_PLAIN |= {"xor": np.bitwise_xor, "not": np.invert, "neg": np.negative, "abs": np.abs}
_PLAIN |= {"min": np.fmin, "max": np.fmax, "sqrt": np.sqrt, "fma": exact.fma, "rem": np.fmod}
_PLAIN |= {"rcp": np.reciprocal, "copysign": lambda sign, size: np.copysign(size, sign)}
_WHOLE = {"rmi": np.floor, "rpi": np.ceil, "rzi": np.trunc, "rni": np.rint}
_UNSIGNED = {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}


@functools.cache
def _dtype(kind):
    if kind == "pred":
        return np.dtype(bool)
    if kind == "bf16":
        return np.dtype("u2")
    return np.dtype({"b": "u", "s": "i"}.get(kind[0], kind[0]) + str(int(kind[1:]) // 8))


@functools.cache
def _parse(ptx):
    body = re.sub(r"//.*|^\s*\.(loc|reg|pragma)\b.*", "", ptx, flags=re.MULTILINE)
    body = body.partition(".entry")[2].partition("{")[2].partition("\n}")[0]
    code, labels = [], {}
    for statement in body.split(";"):
        statement = statement.lstrip("{} \t\n")
        while label := re.match(r"(\$\w+):[{}\s]*", statement):
            labels[label[1]], statement = len(code), statement[label.end() :]
        if statement and not statement.startswith("."):
            guard, name, rest = re.match(r"(?:@(\S+)\s+)?(\S+)(.*)", statement, re.S).groups()
            name, *options = name.split(".")
            kinds = [option for option in options if _TYPE.fullmatch(option)]
            args = re.findall(r"\{.*?\}|\[.*?\]|[^,\s]+", rest)
            code.append((guard, name, options, kinds, args))
    return code, labels


@functools.cache
def _items(text):
    return re.findall(r"[^{},\s]+", text)


def global_bytes(start, size):
    """The CPU's memory around the addresses `start`, and where in it each has its `size` bytes."""
    low = int(start.min())
    span = (ctypes.c_uint8 * (int(start.max()) + size - low)).from_address(low)
    return np.frombuffer(span, np.uint8), (start - low)[:, None] + np.arange(size)


def programs(launch):
    return itertools.product(*map(range, launch.grid))


class Block:
    """One program. Every access to global or shared memory goes through `load` or `store`."""

    def __init__(self, launch, program):
        self.launch, self.lanes = launch, np.arange(launch.threads)
        # Neither shared memory nor a register starts as zero.
        self.shared = np.full(launch.shared, 0xFF, np.uint8)
        self.unset = np.full(launch.threads, 0xDEADBEEF, np.uint64)
        fixed = {"%tid.x": self.lanes, "%laneid": self.lanes % 32, "global_smem": 0}
        for axis, index, count in zip("xyz", program, launch.grid, strict=True):
            fixed |= {f"%ctaid.{axis}": index, f"%nctaid.{axis}": count}
        self.registers = {k: (self.lanes * 0 + v).astype(np.uint64) for k, v in fixed.items()}
        self.barriers, self.warp_barriers = 0, self.lanes * 0
        self.copies = [[]]
        """The groups of copies that are under way. The last is still open."""

    def get(self, text, kind):
        dtype, raw = _dtype(kind), self.registers.get(text)
        if raw is not None:
            pass
        elif text[0] == "!":
            return ~self.get(text[1:], kind)
        elif text[0] == "{":
            parts = _items(text)
            width = 8 * dtype.itemsize // len(parts)
            raw = sum(
                self.get(part, f"b{width}").astype(np.uint64) << np.uint64(width * i)
                for i, part in enumerate(parts)
            )
        elif text[0] in "-0123456789":
            value = int(text[2:], 16) if text[:2] in ("0f", "0d") else int(text.rstrip("U"), 0)
            raw = self.registers[text] = np.full(len(self.lanes), value % 2**64, np.uint64)
        else:
            raw = self.unset
        return raw != 0 if kind == "pred" else raw.astype(_UNSIGNED[dtype.itemsize]).view(dtype)

    def put(self, text, value):
        if value.dtype.kind == "f":
            value = value.view(_UNSIGNED[value.itemsize])
        if "|" in text:  # a predicate for each half
            for part, half in zip(text.split("|"), (value & 1, value >> 16), strict=True):
                self.put(part, half)
            return
        raw, parts = value.astype(np.uint64), _items(text)
        for i, part in enumerate(parts):
            piece = raw >> np.uint64(8 * value.itemsize // len(parts) * i) if i else raw
            if not self.all_active:
                piece = np.where(self.active, piece, self.registers.get(part, self.unset))
            self.registers[part] = piece

    def address(self, text, space):
        base, _, offset = text.strip("[] ").replace(" ", "").partition("+")
        found = self.get(base, "s64" if space == "global" else "s32").astype(np.int64)
        return found + int(offset or 0)

    def place(self, space, start, size):
        assert not (start % size).any(), "misaligned address"
        if space == "global":
            return global_bytes(start, size)
        assert start.min() >= 0 and start.max() + size <= len(self.shared), "beyond shared memory"
        return self.shared, start[:, None] + np.arange(size)

    def load(self, space, start, size):
        """A row of bytes for each active thread."""
        memory, at = self.place(space, start, size)
        return memory[at]

    def store(self, space, start, data):
        memory, at = self.place(space, start, data.shape[1])
        memory[at] = data

    def memory(self, name, options, kinds, args):
        space, dtype = options[0].partition(":")[0], _dtype(kinds[0])
        values, place = (args[0], args[1]) if name == "ld" else (args[1], args[0])
        if space == "param":
            given = self.launch.parameters[int(re.search(r"_(\d+)\]", place)[1])]
            return self.put(values, np.frombuffer(given, dtype)[self.lanes * 0])
        parts, start = _items(values), self.address(place, space)[self.active]
        if name == "st":
            data = np.stack([self.get(part, kinds[0])[self.active] for part in parts], 1)
            return self.store(space, start, data.view(np.uint8))
        loaded = np.zeros((len(self.lanes), len(parts)), dtype)
        loaded[self.active] = self.load(space, start, dtype.itemsize * len(parts)).view(dtype)
        for part, column in zip(parts, loaded.T, strict=True):
            self.put(part, column)

    def copy(self, options, args):
        """Until its group is waited for, the target of a copy holds rubbish."""
        active = self.active
        if "commit_group" in options:
            self.copies.append([])
        elif "wait_group" in options:
            while len(self.copies) > int(args[0]) + 1:
                for threads, start, data in self.copies.pop(0):
                    self.active = threads
                    self.store("shared", start, data)
        else:
            size, start = int(args[2], 0), self.address(args[0], "shared")[active]
            data = np.zeros((len(self.lanes), size), np.uint8)
            self.active = active & (self.get(args[3], "u32") == size)
            if self.active.any():
                source = self.address(args[1], "global")[self.active]
                data[self.active] = self.load("global", source, size)
            self.active = active
            self.store("shared", start, np.full_like(data[active], 0xFF))
            self.copies[-1].append((active, start, data[active]))
        self.active = active

    def matrices(self, name, options, kinds, args):
        """Each is 8 by 8 halves. Eight threads name its rows, and each thread holds two halves."""
        warp, lane = self.lanes // 32 * 32, self.lanes % 32
        values, place = (args[0], args[1]) if name == "ldmatrix" else (args[1], args[0])
        rows = self.address(place, "shared")
        for i, part in enumerate(_items(values)):
            if "trans" in options:
                at = [rows[warp + 8 * i + lane % 4 * 2 + j] + lane // 4 * 2 for j in (0, 1)]
            else:
                at = [rows[warp + 8 * i + lane // 4] + lane % 4 * 4 + j for j in (0, 2)]
            data = self.get(part, "b32").view(np.uint8).reshape(-1, 2, 2)
            for j, start in enumerate(at):
                if name == "stmatrix":
                    self.store("shared", start[self.active], data[self.active, j])
                else:
                    data[self.active, j] = self.load("shared", start[self.active], 2)
            if name == "ldmatrix":
                self.put(part, data.reshape(-1).view("u4"))

    def product(self, options, kinds, args):
        """A warp's 16 by 16 halves times 16 by 8, added to float32. Each thread holds a part."""
        assert "m16n8k16" in options and kinds[0] == "f32", options
        warp, row, pair = self.lanes // 32, self.lanes % 32 // 4, self.lanes % 4 * 2

        def halves(part):
            bits = self.get(part, "b32").view("u2").reshape(-1, 2).T
            return (bits.astype("u4") << 16).view("f4") if kinds[1] == "bf16" else bits.view("f2")

        a, b = np.zeros((2, len(self.lanes) // 32, 16, 16))
        for j in (0, 1):
            for i, part in enumerate(_items(args[1])):
                a[warp, row + i % 2 * 8, pair + i // 2 * 8 + j] = halves(part)[j]
            for i, part in enumerate(_items(args[2])):
                b[warp, pair + i * 8 + j, row] = halves(part)[j]
        found, before = a @ b, [self.get(part, "f32") for part in _items(args[3])]
        for i, part in enumerate(_items(args[0])):
            self.put(part, (found[warp, row + i // 2 * 8, pair + i % 2] + before[i]).astype("f4"))

    def across_lanes(self, name, options, kinds, args):
        warp, lane = self.lanes // 32 * 32, self.lanes % 32
        value = self.get(args[1], kinds[0])
        if name == "redux":
            reduce = _PLAIN[options[1]].reduce
            return self.put(args[0], reduce(value.reshape(-1, 32), axis=1).repeat(32))
        other = self.get(args[2], "s32") & 31
        below = np.where(lane < other, lane, lane - other)
        source = {"bfly": lane ^ other, "idx": other, "up": below}[options[1]]
        self.put(args[0], value[warp + source])

    def convert(self, options, kinds, args):
        target, source = kinds
        if target.endswith("x2"):
            high, low = (self.convert(options, [target[:-2], source], [x]) for x in args)
            return high.view("u2").astype("u4") << 16 | low.view("u2")
        x = self.get(args[0], source)
        if source == "bf16":
            x = (x.astype("u4") << 16).view("f4")
        if target == "bf16":
            return exact.to_bfloat16(x.astype("f4"))
        x, dtype = _WHOLE.get(options[0], lambda x: x)(x), _dtype(target)
        if dtype.kind == "f":
            return exact.with_plain_nans(x.astype(dtype))
        if x.dtype.kind == "f":
            limits = np.iinfo(dtype)
            x = [0 if v != v else int(min(max(v, limits.min), limits.max)) for v in x.tolist()]
            return np.array(x, dtype)
        return x.astype(dtype)

    def compute(self, name, options, kinds, args):
        kind = kinds[-1]
        if name == "cvt":
            return self.convert(options, kinds, args)
        if kind.endswith("x2"):
            halves = []
            for i in (0, 1):
                for k, arg in enumerate(args):
                    self.registers[f"half{k}"] = self.get(arg, "b64") >> np.uint64(16 * i)
                names = [f"half{k}" for k in range(len(args))]
                halves.append(self.compute(name, options, [kind[:-2]], names))
            low, high = (x.astype("u2") if name == "setp" else x.view("u2") for x in halves)
            return high.astype("u4") << 16 | low
        if name == "selp":
            return np.where(self.get(args[2], "pred"), *(self.get(x, kind) for x in args[:2]))
        x = [self.get(arg, kind) for arg in args]
        if name == "mov":
            return x[0]
        if kind == "bf16":
            x = [(each.astype("u4") << 16).view("f4") for each in x]
        if name == "setp":
            unordered, test = (x[0] != x[0]) | (x[1] != x[1]), options[0]
            assert len(args) == 2
            if test in ("nan", "num"):
                return unordered == (test == "nan")
            return _COMPARE[test[:2]](*x) | (unordered & test.endswith("u"))
        if (name, options) == ("fma", ["rz", "f32"]):  # inside the vendor's fmod
            terms = x[0].astype("f8") * x[1], x[2].astype("f8")
            wide = sum_to_odd(*map(torch.from_numpy, terms)).numpy()
            nearest = wide.astype("f4")
            return (nearest.view("u4") - (abs(nearest) > abs(wide))).view("f4")
        if "NaN" in options:  # a minimum or maximum that passes NaN on, and orders the zeros
            a, b = x if name == "max" else (-x[0], -x[1])
            larger = np.where(a == b, np.where(np.signbit(a), b, a), np.maximum(a, b))
            return exact.with_plain_nans(larger if name == "max" else -larger)
        if x[0].dtype.kind == "f":
            assert not {"rz", "rm", "rp", "sat"} & set(options), options
            result = {"mul": np.multiply, "div": np.divide, **_PLAIN}[name](*x)
            if kind == "bf16":
                return exact.to_bfloat16(result)
            return result if name == "copysign" else exact.with_plain_nans(result)
        return _PLAIN[name](*x) if name in _PLAIN else self.integer(name, options, kind, args, x)

    def integer(self, name, options, kind, args, x):
        dtype, width = x[0].dtype, 8 * x[0].itemsize
        if name in ("shl", "shr"):  # NumPy too gives zero, or the sign, for a count past the width
            count = np.minimum(self.get(args[1], "u32"), width).astype(dtype)
            return x[0] << count if name == "shl" else x[0] >> count
        if name in ("mul", "mad") and "hi" not in options:
            kind = f"{kind[0]}{2 * width}" if "wide" in options else kind
            product = x[0].astype(_dtype(kind)) * x[1].astype(_dtype(kind))
            return product + self.get(args[2], kind) if name == "mad" else product
        if name == "prmt":
            assert options == ["b32"]
            both, result = x[1].astype("u8") << 32 | x[0], 0
            for i in range(4):
                choice = x[2] >> 4 * i
                byte = both >> 8 * (choice & 7) & 255
                result = result | np.where(choice & 8, (byte >> 7) * 255, byte) << 8 * i
            return result.astype("u4")
        if name == "lop3":
            result = np.zeros_like(x[0])
            for row in (row for row in range(8) if x[3][0] >> row & 1):
                a, b, c = (x[k] if row >> 2 - k & 1 else ~x[k] for k in range(3))
                result |= a & b & c
            return result
        # The rest is done in Python's integers, which do not wrap.
        a, *rest = (each.astype(object) for each in x)
        counts = [self.get(arg, "u32").astype(object) for arg in args[1:]]
        if name in ("mul", "mad"):
            result = (a * rest[0] >> width) + (rest[1] if name == "mad" else 0)
        elif name == "div":
            by = np.where(rest[0] == 0, 1, rest[0])
            result = abs(a) // abs(by) * np.where((a < 0) != (by < 0), -1, 1)
        elif name == "bfe":
            result = a >> counts[0] & (1 << counts[1]) - 1
            result = result - (result >> counts[1] - 1 << counts[1]) * (dtype.kind == "i")
        elif name == "bfi":
            mask = (1 << counts[2]) - 1 << counts[1]
            result = rest[0] & ~mask | a << counts[1] & mask
        elif name == "shf":
            count = counts[1] & 31 if "wrap" in options else np.minimum(counts[1], 32)
            both = rest[0] << 32 | a
            result = both << count >> 32 if "l" in options else both >> count
        else:
            raise NotImplementedError(f"{name}.{'.'.join(options)}")
        return (result % 2**width).astype(f"u{width // 8}").view(_dtype(kind))

    def step(self, name, options, kinds, args):
        if name in ("ld", "st"):
            self.memory(name, options, kinds, args)
        elif name in ("ldmatrix", "stmatrix"):
            self.matrices(name, options, kinds, args)
        elif name in ("shfl", "redux"):
            self.across_lanes(name, options, kinds, args)
        elif name == "cp" and "bulk" not in options:
            self.copy(options, args)
        elif name == "mma":
            self.product(options, kinds, args)
        elif name == "bar":
            self.warp_barriers = self.warp_barriers + self.active
        elif name == "createpolicy":  # a hint to the cache
            pass
        elif kinds and name not in ("atom", "red", "cp", "wgmma", "mbarrier"):
            self.put(args[0], self.compute(name, options, kinds, args[1:]))
        else:
            raise NotImplementedError(".".join([name, *options]))

    def run(self, most_steps=None):
        """Gives the number of steps that it took."""
        code, labels = _parse(self.launch.kernel.asm["ptx"])
        at, end = self.lanes * 0, len(code)
        for steps in itertools.count():
            assert steps != most_steps, "the program does not end"
            if (now := int(at.min())) >= end:  # threads that wait at a barrier are past the end
                at, self.barriers = np.where(at > end, at - end, at), self.barriers + 1
                if (now := int(at.min())) == end:
                    return steps
            guard, name, options, kinds, args = code[now]
            self.now, self.active = now, at == now
            at += self.active
            if guard:
                self.active &= self.get(guard, "pred")
            count = np.count_nonzero(self.active)
            self.all_active = count == len(at)
            if name in ("bar", "barrier") and "warp" not in options:
                at[self.active] += end
            elif name in ("bra", "ret"):
                at[self.active] = labels[args[0]] if args else end
            elif count:
                self.step(name, options, kinds, args)


def execute(launch):
    """Run a `mock_cuda.Launch`."""
    with np.errstate(all="ignore"):
        for program in programs(launch):
            Block(launch, program).run()
