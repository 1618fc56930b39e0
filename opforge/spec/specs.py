"""The kinds of spec: frozen descriptions of an op, checked when they are made."""

from __future__ import annotations

import keyword
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from numbers import Real
from typing import Any, NoReturn

import torch

from . import limits, registry
from .dtypes import as_dtype
from .errors import DtypeError, SpecError, calling_line
from .parameters import Parameters


class _Checked:
    """The fields that every spec has, and their checks."""

    name: str
    dtypes: Sequence[torch.dtype] | None
    reference: Callable[..., Any] | None
    doc: str | None

    @cached_property
    def parameters(self) -> Parameters:
        raise NotImplementedError

    def bind(
        self, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> tuple[list[Any], dict[str, Any]]:
        """One value per parameter, and those of `out`, `dim` and `keepdim` that were given."""
        return self._bind(args, kwargs, ("out",), {})

    def _bind(
        self,
        args: Sequence[Any],
        kwargs: Mapping[str, Any],
        own: Sequence[str],
        options: dict[str, Any],
    ) -> tuple[list[Any], dict[str, Any]]:
        rest = dict(kwargs)
        for name in own:
            if name in rest:
                if name in options:
                    raise TypeError(f"{self.name}() was given argument {name!r} twice")
                options[name] = rest.pop(name)
        return self.parameters.bind(self.name, args, rest, own), options

    def _refuse(self, cause: str) -> NoReturn:
        raise SpecError(f"spec {self.name!r:.120}: {cause}{calling_line()}") from None

    def _check_common(self) -> None:
        name = self.name
        if not (isinstance(name, str) and name.isascii() and name.isidentifier()):
            self._refuse("name must be ASCII letters, digits and underscores, not a digit first")
        if keyword.iskeyword(name) or len(name) > limits.MAX_NAME_LENGTH:
            self._refuse(f"name must be no keyword and at most {limits.MAX_NAME_LENGTH} characters")
        if not isinstance(self.doc, str | None):
            self._refuse(f"doc must be a string, not {type(self.doc).__name__}")
        self._check_callable("reference")
        if self.dtypes is not None:
            given = self.dtypes if isinstance(self.dtypes, tuple | list) else (self.dtypes,)
            if not given:
                self._refuse("dtypes is empty; leave it out to take all that the formula can")
            try:
                object.__setattr__(self, "dtypes", tuple(as_dtype(d, "dtypes") for d in given))
            except DtypeError as error:
                self._refuse(str(error))

    def _check_callable(self, field: str) -> None:
        value = getattr(self, field)
        if value is not None and not callable(value):
            self._refuse(f"{field} must be a function, not {type(value).__name__}")

    def _read_parameters(self, field: str, reserved: Sequence[str]) -> Parameters:
        try:
            parameters = Parameters.of(getattr(self, field), self.name)
        except TypeError as error:
            self._refuse(f"{field} {error}")
        if not 1 <= len(parameters.names) <= limits.MAX_INPUTS:
            self._refuse(f"{field} must take from 1 to {limits.MAX_INPUTS} inputs")
        for name in reserved:
            if name in parameters.names:
                self._refuse(f"the op itself takes `{name}=`; rename that parameter of {field}")
        return parameters


@dataclass(frozen=True, eq=False)
class FormulaSpec(_Checked):
    """What the specs that have a formula share."""

    name: str
    formula: Callable[..., Any]
    _: KW_ONLY
    static: Sequence[str] = ()
    dtypes: Sequence[torch.dtype] | None = None
    gradient: Callable[..., Any] | None = None
    reference: Callable[..., Any] | None = None
    domain: Mapping[str, tuple[float, float]] | None = None
    max_ulp: float | None = None
    doc: str | None = None
    example: Callable[[], Any] | None = None

    _reserved = ("out",)  # type: tuple[str, ...]

    @cached_property
    def parameters(self) -> Parameters:
        return self._read_parameters("formula", self._reserved)

    def __post_init__(self) -> None:
        self._check_common()
        self._check_names("static")
        self._check_callable("gradient")
        self._check_callable("example")
        if self.max_ulp is not None and not (
            isinstance(self.max_ulp, Real) and 0 <= self.max_ulp < math.inf
        ):
            self._refuse(f"max_ulp must be a number from 0 up, not {self.max_ulp!r}")
        if self.domain is not None:
            self._check_domain(self.domain)

    def _check_names(self, field: str) -> None:
        names, given = self.parameters.names, getattr(self, field)
        given = (given,) if isinstance(given, str) else given
        if not isinstance(given, tuple | list):
            self._refuse(f"{field} must be a tuple of parameter names, not {given!r}")
        for name in given:
            if name not in names or given.count(name) > 1:
                self._refuse(f"{field} names {name!r}; it can name each of {names} once")
        object.__setattr__(self, field, tuple(given))

    def _check_domain(self, domain: Any) -> None:
        if not isinstance(domain, Mapping):
            self._refuse(f"domain must map parameter names to (low, high), not be {domain!r}")
        for name, bounds in domain.items():
            if name not in self.parameters.names:
                self._refuse(f"domain names {name!r}, which is none of {self.parameters.names}")
            is_pair = isinstance(bounds, tuple | list) and len(bounds) == 2
            if not (
                is_pair and all(isinstance(b, Real) for b in bounds) and bounds[0] <= bounds[1]
            ):
                self._refuse(f"domain of {name!r} must be (low, high), not {bounds!r}")
        object.__setattr__(self, "domain", {name: tuple(b) for name, b in domain.items()})


@dataclass(frozen=True, eq=False)
class _Updating(FormulaSpec):
    _: KW_ONLY
    updates: Sequence[str] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_names("updates")
        if set(self.updates) & set(self.static):
            self._refuse("an input cannot be both static and updated")


@dataclass(frozen=True, eq=False)
class ElementwiseSpec(_Updating):
    """An op whose outputs depend on the matching element of each input.

    Args:
        name: The op's name in reports, profiles and generated files.
        formula: Computes one element. Its parameters are the op's inputs, and a tuple result
            is several outputs.
        static: Parameters fixed at compile time. The formula may branch on them.
        dtypes: The dtypes that the op takes. Default: all that the formula can take.
        gradient: `gradient(grad, *inputs)` gives one value or None per input that is not
            static. With several outputs `grad` is a tuple. Default: derived.
        reference: The same function on NumPy arrays, for `verify`.
        domain: Where `verify` and `bench` draw each input, as `{name: (low, high)}`.
        max_ulp: The error that `verify` allows. Default: what follows from the formula.
        doc: The op's docstring.
        example: Gives the arguments of a typical call, as in `lambda: (x, w)`, or a dict of
            them. The commands take their dtypes, shapes and numbers from it.
        updates: Inputs that the first outputs are written over, in order.
    """


@dataclass(frozen=True, eq=False)
class RowSpec(_Updating):
    """An op that works along the last dimension, such as a norm, a softmax or a scan.

    Its formula is plain torch code on whole tensors. The fields are those of `ElementwiseSpec`.
    A `gradient` is such code too, and what it gives for a broadcast input is added up.
    """


@dataclass(frozen=True, eq=False)
class OpSpec(_Updating):
    """An op whose formula is plain torch code on whole tensors, along any of their dimensions.

    It may have views, reductions, scans, matrix products, windows and indices. The fields are
    those of `ElementwiseSpec`, and a `gradient` is such code too.
    """


@dataclass(frozen=True, eq=False)
class ReductionSpec(FormulaSpec):
    """A formula fused with a sum or a mean. The op takes `dim=` and `keepdim=`.

    `reduce` is "sum" or "mean". The other fields are those of `ElementwiseSpec`, and describe
    the formula before it is reduced.
    """

    _: KW_ONLY
    reduce: str = "sum"

    _reserved = ("out", "dim", "keepdim")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.reduce not in ("sum", "mean"):
            self._refuse(f"reduce must be 'sum' or 'mean', not {self.reduce!r}")

    def keeps_dtype(self, values: Sequence[Any]) -> bool:
        """Whether whole numbers add up in their own dtype and not int64: `sum` was given one."""
        is_sum = self is getattr(registry.BUILTINS.get("sum"), "spec", None)
        return is_sum and values[1] is not None

    def bind(
        self, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> tuple[list[Any], dict[str, Any]]:
        count, options = self.parameters.positional, {}
        if self.parameters.defaults.keys().isdisjoint(self.parameters.names[:count]):
            # With no optional inputs to mistake them for, `dim` and `keepdim` may come by position.
            if len(args) > count + 2:
                raise TypeError(
                    f"{self.name}() takes at most {count + 2} positional arguments, the last two "
                    f"being dim and keepdim, but was given {len(args)}"
                )
            args, options = args[:count], dict(zip(("dim", "keepdim"), args[count:], strict=False))
        return self._bind(args, kwargs, ("dim", "keepdim", "out"), options)


@dataclass(frozen=True, eq=False)
class StridedSpec(_Checked):
    """An op that copies a strided selection of its first input.

    Args:
        name: The op's name.
        geometry: `geometry(x, ...)` gives (shape, strides, offset), counted in x's row-major
            elements. Strides may be zero or negative. It may read x's shape, not its values.
        dtypes: The dtypes that the op takes. Default: all.
        reference: The same function on a NumPy array, for `verify`.
        doc: The op's docstring.
    """

    name: str
    geometry: Callable[..., tuple[Sequence[int], Sequence[int], int]]
    _: KW_ONLY
    dtypes: Sequence[torch.dtype] | None = None
    reference: Callable[..., Any] | None = None
    doc: str | None = None

    @cached_property
    def parameters(self) -> Parameters:
        return self._read_parameters("geometry", ("out",))

    def __post_init__(self) -> None:
        self._check_common()
        _ = self.parameters


Spec = OpSpec | ElementwiseSpec | RowSpec | ReductionSpec | StridedSpec
