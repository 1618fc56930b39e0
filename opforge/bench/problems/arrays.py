"""Recorded torch calls as an expression for NumPy, numexpr or Numba."""

from __future__ import annotations

import ast
import importlib
import math
import re
import timeit
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ...spec.dtypes import name_of
from .cases import NotApplicableError
from .terms import Function, Term

_OPERATORS = {"add": "+", "sub": "-", "mul": "*", "div": "/", "pow": "**", "lt": "<", "le": "<="}
_OPERATORS |= {"gt": ">", "ge": ">=", "eq": "==", "ne": "!=", "bitwise_and": "&", "bitwise_or": "|"}
_FORMS = {name: f"({{0}} {sign} {{1}})" for name, sign in _OPERATORS.items()} | {
    "neg": "(-{0})",
    "round": "rint({0})",
    "square": "({0} * {0})",
    "reciprocal": "(one / {0})",
    "rsqrt": "(one / sqrt({0}))",
    "sigmoid": "(one / (one + exp(-{0})))",
    "silu": "({0} / (one + exp(-{0})))",
    "gelu": "(half * {0} * (one + erf({0} * root_half)))",
    "relu": "maximum({0}, zero)",
    "addcmul": "({0} + {1} * {2})",
    "conj_physical": "conj({0})",
    "where": "where({0}, {1}, {2})",
    "clamp": "minimum(maximum({0}, {1}), {2})",
}
_FORMS |= {name: name + "({0}, {1})" for name in ("copysign", "hypot", "maximum", "minimum")}
_FORMS |= {name: name + "({0})" for name in ("abs", "ceil", "floor", "trunc", "sqrt", "erf")}
_FORMS |= {name: name + "({0})" for name in ("exp", "expm1", "log", "log1p", "log2", "log10")}
_FORMS |= {name: name + "({0})" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")}
_FORMS |= {name: f"arc{name[1:]}({{0}})" for name in ("asin", "acos", "atan")}
_CONSTANTS = {"zero": 0, "one": 1, "half": 0.5, "root_half": math.sqrt(0.5)}

_MAX_TEXT = 20_000
"""Shared terms are written out each time, which can grow exponentially."""
_GRAIN = 32768
"""Threads cannot pay below this many elements."""


def numpy_dtype(dtype: torch.dtype) -> np.dtype[Any]:
    try:
        return torch.empty(0, dtype=dtype).numpy().dtype
    except TypeError:
        raise NotApplicableError(f"it has no {name_of(dtype)}") from None


class Expression:
    """One result, in the syntax that the three libraries share."""

    def __init__(self, inputs: Sequence[Term], result: Term) -> None:
        self.names = {term.serial: f"x{i}" for i, term in enumerate(inputs)}
        self.parameters = ", ".join(self.names.values())
        self.inputs = [numpy_dtype(term.dtype) for term in inputs]
        self.dtype = numpy_dtype(result.dtype)
        # Numbers get the result's type: Numba and numexpr would widen float32 beside a float.
        self.number: Any = self.dtype.type if self.dtype.kind in "fc" else lambda number: number
        self.constants = {name: self.number(value) for name, value in _CONSTANTS.items()}
        self.is_cast = result.name in ("to", "clone")
        self.text = self._text(result.args[0] if self.is_cast else result)
        self.functions = sorted(set(re.findall(r"(\w+)\(", self.text)))

    def _text(self, x: Any) -> str:
        if not isinstance(x, Term):
            value = x.item() if isinstance(x, torch.Tensor) else x
            if not isinstance(value, int | float | complex):
                raise NotApplicableError(f"it has no form for the argument {value!r}")
            self.constants[name := f"c{len(self.constants)}"] = self.number(value)
            return name
        if x.function is None:
            return self.names[x.serial]
        form = _FORMS.get(x.name, "")
        args = [*x.args, *(x.kwargs[name] for name in ("min", "max") if name in x.kwargs)]
        options = set(x.kwargs) - {"inplace", "min", "max"}
        if options or len(set(re.findall(r"{\d}", form))) != len(args):
            raise NotApplicableError(f"it has no form for `{x.name}`")
        text = form.format(*map(self._text, args))
        if len(text) > _MAX_TEXT:
            raise NotApplicableError("the formula is too long for one expression")
        return text

    def _defined(self, parameters: str, body: str, **scope: Any) -> Function:
        scope |= self.constants
        exec(f"def call({parameters}):\n    return {body}", scope)
        return scope["call"]

    def _numpy_functions(self, **others: Any) -> dict[str, Any]:
        found = {name: others.get(name) or getattr(np, name, None) for name in self.functions}
        for name in (name for name, function in found.items() if function is None):
            raise NotApplicableError(f"it has no `{name}`")
        return found

    def numpy(self, out: bool) -> Function:
        scope = {**self._numpy_functions(), "np": np, "dtype": self.dtype}
        if not out:
            cast = ".astype(dtype)" if self.is_cast else ""
            return self._defined(self.parameters, self.text + cast, **scope)
        return self._defined(f"{self.parameters}, out", _stored(self.text), **scope)

    def numexpr(self, out: bool) -> Function:
        numexpr = importlib.import_module("numexpr")
        known = ("bool", "int32", "int64", "float32", "float64", "complex128")
        for dtype in (d for d in (*self.inputs, self.dtype) if d.name not in known):
            raise NotApplicableError(f"it has no {dtype.name}")
        for name in (n for n in self.functions if n not in numexpr.expressions.functions):
            raise NotApplicableError(f"it has no `{name}`")
        if self.is_cast:
            raise NotApplicableError("it has no cast")
        numexpr.set_num_threads(min(torch.get_num_threads(), numexpr.MAX_THREADS))
        used = set(re.findall(r"\w+", self.text)) & {*self.names.values(), *self.constants}
        values = ", ".join(f"{name}={name}" for name in sorted(used))
        parameters = self.parameters + (", out" if out else ", out=None")
        body = f"evaluate(text, dict({values}), out=out)"
        return self._defined(parameters, body, evaluate=numexpr.evaluate, text=self.text)

    def numba(self, arrays: Sequence[Any]) -> Function:
        """A ufunc, on threads if that is faster for `arrays`. `out` is one more argument."""
        numba = importlib.import_module("numba")
        if np.dtype("float16") in (*self.inputs, self.dtype):
            raise NotApplicableError("it has no float16")
        numba.set_num_threads(min(torch.get_num_threads(), numba.config.NUMBA_NUM_THREADS))
        where = numba.njit(lambda condition, a, b: a if condition else b)
        scope = self._numpy_functions(erf=math.erf, where=where)
        signature = numba.from_dtype(self.dtype)(*map(numba.from_dtype, self.inputs))
        element = self._defined(self.parameters, self.text, **scope)
        targets = ("cpu", "parallel") if max(x.size for x in arrays) >= _GRAIN else ("cpu",)
        ufuncs = [numba.vectorize([signature], target=target)(element) for target in targets]
        return min(ufuncs, key=lambda f: min(timeit.repeat(lambda: f(*arrays), number=1, repeat=3)))


_UFUNCS = {"Add": "add", "Sub": "subtract", "Mult": "multiply", "Div": "divide", "Pow": "power"}


def _stored(text: str) -> str:
    """`text`, with its outermost ufunc writing straight to `out`."""
    top = ast.parse(text, mode="eval").body
    if isinstance(top, ast.BinOp) and (ufunc := _UFUNCS.get(type(top.op).__name__)):
        return f"np.{ufunc}({ast.unparse(top.left)}, {ast.unparse(top.right)}, out=out)"
    if isinstance(top, ast.Call) and not text.startswith("where"):
        return f"{text[:-1]}, out=out)"
    return f"np.copyto(out, {text}, casting='unsafe')"
