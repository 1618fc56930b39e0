"""Runs compiled PTX on the CPU's memory, so that tests see what the compiler made of a kernel.

It knows the instructions that our kernels come to for sm_80. The threads of a block run
together: those at the earliest instruction go first, so they meet again after a branch.
"""

import ctypes
import functools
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


def _items(text):
    return re.findall(r"[^{},\s]+", text)


class _Block:
    def __init__(self, launch, program):
        self.launch, self.lanes = launch, np.arange(launch.threads)
        self.shared = np.zeros(launch.shared + 16, np.uint8)
        fixed = {"%ctaid.x": program, "%nctaid.x": launch.grid[0], "%tid.x": self.lanes}
        fixed |= {"%laneid": self.lanes % 32, "global_smem": 0}
        self.registers = {k: (self.lanes * 0 + v).astype(np.uint64) for k, v in fixed.items()}

    def get(self, text, kind):
        dtype = _dtype(kind)
        if text.startswith("!"):
            return ~self.get(text[1:], kind)
        if text.startswith("{"):
            parts = _items(text)
            width = 8 * dtype.itemsize // len(parts)
            raw = sum(
                self.get(part, f"b{width}").astype(np.uint64) << np.uint64(width * i)
                for i, part in enumerate(parts)
            )
        elif text[0] in "-0123456789":
            value = int(text[2:], 16) if text[:2] in ("0f", "0d") else int(text.rstrip("U"), 0)
            raw = np.full(len(self.lanes), value % 2**64, np.uint64)
        else:  # a register that was never set holds something that is not zero
            raw = self.registers.get(text, np.full(len(self.lanes), 0xDEADBEEF, np.uint64))
        return raw != 0 if kind == "pred" else raw.astype(f"u{dtype.itemsize}").view(dtype)

    def put(self, text, value):
        if value.dtype.kind == "f":
            value = value.view(f"u{value.itemsize}")
        if "|" in text:  # a predicate for each half
            for part, half in zip(text.split("|"), (value & 1, value >> 16), strict=True):
                self.put(part, half)
            return
        raw, parts = value.astype(np.uint64), _items(text)
        for i, part in enumerate(parts):
            piece = raw >> np.uint64(8 * value.itemsize // len(parts) * i)
            self.registers[part] = np.where(self.active, piece, self.get(part, "b64"))

    def address(self, text, space):
        base, _, offset = text.strip("[] ").replace(" ", "").partition("+")
        found = self.get(base, "s64" if space == "global" else "s32").astype(np.int64)
        return found + int(offset or 0)

    def memory(self, name, options, kinds, args):
        space, dtype = options[0].partition(":")[0], _dtype(kinds[0])
        values, place = (args[0], args[1]) if name == "ld" else (args[1], args[0])
        if space == "param":
            given = self.launch.parameters[int(re.search(r"_(\d+)\]", place)[1])]
            return self.put(values, np.frombuffer(given, dtype)[self.lanes * 0])
        parts, start = _items(values), self.address(place, space)[self.active]
        size = dtype.itemsize * len(parts)
        assert not (start % size).any(), "misaligned address"
        if space == "global":
            low = int(start.min())
            span = (ctypes.c_uint8 * (int(start.max()) + size - low)).from_address(low)
            store, start = np.frombuffer(span, np.uint8), start - low
        else:
            store = self.shared
            assert start.min() >= 0 and start.max() + size <= self.launch.shared
        for i, part in enumerate(parts):
            at = start[:, None] + i * dtype.itemsize + np.arange(dtype.itemsize)
            if name == "st":
                store[at] = self.get(part, kinds[0])[self.active].view(np.uint8).reshape(at.shape)
            else:
                loaded = np.zeros(len(self.lanes), dtype)
                loaded[self.active] = store[at].view(dtype)[:, 0]
                self.put(part, loaded)

    def across_lanes(self, name, options, kinds, args):
        warp, lane = self.lanes // 32 * 32, self.lanes % 32
        if name == "ldmatrix":
            rows = self.address(args[1], "shared")
            for i, part in enumerate(_items(args[0])):
                if "trans" in options:
                    at = [rows[warp + 8 * i + lane % 4 * 2 + j] + lane // 4 * 2 for j in (0, 1)]
                else:
                    at = [rows[warp + 8 * i + lane // 4] + lane % 4 * 4 + j for j in (0, 2)]
                low, high = (self.shared.view("u2")[a // 2].astype("u4") for a in at)
                self.put(part, low | high << 16)
            return
        value = self.get(args[1], kinds[0])
        if name == "redux":
            reduce = _PLAIN[options[1]].reduce
            return self.put(args[0], reduce(value.reshape(-1, 32), axis=1).repeat(32))
        other = self.get(args[2], "s32") & 31
        self.put(args[0], value[warp + {"bfly": lane ^ other, "idx": other}[options[1]]])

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
        """In Python's integers, which neither wrap nor limit a shift."""
        dtype = x[0].dtype
        width, (a, *rest) = 8 * dtype.itemsize, [each.astype(object) for each in x]
        counts = [self.get(arg, "u32").astype(object) for arg in args[1:]]
        if name in ("shl", "shr"):
            count = np.minimum(counts[0], width)
            result = a << count if name == "shl" else a >> count
        elif name in ("mul", "mad"):
            result = a * rest[0] >> width * ("hi" in options)
            if "wide" in options:
                kind, width = f"{kind[0]}{2 * width}", 2 * width
            if name == "mad":
                result = result + self.get(args[2], kind).astype(object)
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
        elif name == "prmt":
            assert options == ["b32"]
            result = 0
            for i in range(4):
                choice = rest[1] >> 4 * i
                byte = (rest[0] << 32 | a) >> 8 * (choice & 7) & 255
                result = result | np.where(choice & 8, (byte >> 7) * 255, byte) << 8 * i
        else:
            raise NotImplementedError(f"{name}.{'.'.join(options)}")
        return (result % 2**width).astype(f"u{width // 8}").view(_dtype(kind))

    def run(self):
        code, labels = _parse(self.launch.kernel.asm["ptx"])
        at = self.lanes * 0
        while (now := at.min()) < len(code):
            guard, name, options, kinds, args = code[now]
            self.active = at == now
            at[self.active] += 1
            if guard:
                self.active = self.active & self.get(guard, "pred")
            if name in ("bar", "barrier") or not self.active.any():
                continue
            if name in ("bra", "ret"):
                at[self.active] = labels[args[0]] if args else len(code)
            elif name in ("ld", "st"):
                self.memory(name, options, kinds, args)
            elif name in ("shfl", "redux", "ldmatrix"):
                self.across_lanes(name, options, kinds, args)
            else:
                self.put(args[0], self.compute(name, options, kinds, args[1:]))


def execute(launch):
    """Run a `mock_cuda.Launch`."""
    with np.errstate(all="ignore"):
        for program in range(launch.grid[0]):
            _Block(launch, program).run()
