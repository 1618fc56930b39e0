"""`TensorArray`: a differentiable list of tensors of one dtype."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import torch

from ..ops.casts import cast
from ..spec import dtypes
from ..spec.dtypes import name_of
from ..spec.signature import plain
from .creation import full_like
from .functions import add_n
from .methods import call_torch
from .programs.symbols import Symbol, Traced, active
from .tensor import Tensor, unwrapped


def _position(i: Any) -> int:
    i = plain(unwrapped(i))
    if active.recorder is not None and isinstance(i, torch.Tensor):
        i = active.recorder.symbol(i)  # fed data may have been written to it
    if isinstance(i, Symbol):
        i = i.value("an index of a TensorArray")
    if isinstance(i, torch.Tensor):
        if i.dtype not in (torch.int32, torch.int64):
            raise TypeError(f"the index i must be int32 or int64, not {name_of(i.dtype)}; cast it")
        if i.numel() != 1:
            raise ValueError(f"the index i must have one element, not shape {tuple(i.shape)}")
        return int(i)
    if type(i) is not int:
        raise TypeError(f"the index i must be an int or an integer tensor, not {type(i).__name__}")
    return i


def _copy(x: Any) -> Any:
    # In a capture even a constant item is traced, so that a gradient can be taken for it.
    return cast(x if active.recorder is None else active.recorder.symbol(x), x.dtype)


class TensorArray:
    """A list of tensors of one dtype and any shapes. Gradients flow from a read to the write.

    An item is a value: neither a later change to what was written, nor one to what was read,
    reaches it.
    """

    __module__ = "opforge"  # pickles name it

    def __init__(self, dtype: Any, initialized_list: Sequence[Any] | None = None) -> None:
        self._dtype = dtypes.as_dtype(dtype)
        self._items: list[Any] = []
        if not isinstance(initialized_list, list | tuple | TensorArray | None):
            raise TypeError(
                f"initialized_list must be a list of tensors, not {type(initialized_list).__name__}"
            )
        for x in initialized_list or ():
            self.append(x)

    @classmethod
    def _holding(cls, dtype: torch.dtype, items: list[Any]) -> TensorArray:
        """An array of `items` themselves, which nothing else may hold."""
        array = cls(dtype)
        array._items = items
        return array

    @property
    def dtype(self) -> torch.dtype:
        return self._dtype

    def _read(self, index: int) -> Any:
        if not 0 <= index < len(self):
            raise IndexError(f"there is no item {index} in an array of length {len(self)}")
        return _copy(self._items[index])

    def _write(self, index: int, x: Any) -> None:
        if _item(x).dtype is not self.dtype:
            raise TypeError(
                f"the array holds {name_of(self.dtype)}, but x is {name_of(x.dtype)}; cast it"
            )
        if not 0 <= index <= len(self):
            raise IndexError(
                f"cannot write item {index} of an array of length {len(self)}; "
                f"an index below the length replaces, and {len(self)} appends"
            )
        self._items[index : index + 1] = [_copy(x)]

    def _from_either_end(self, i: Any) -> int:
        index = _position(i)
        return index + len(self) if -len(self) <= index < 0 else index

    def _shapes(self) -> list[Any]:
        return [x.slot.shape if isinstance(x, Traced) else tuple(x.shape) for x in self._items]

    def append(self, x: Any) -> None:
        self._write(len(self), x)

    def stack(self, dim: int = 0) -> Any:
        """The items, which must have one shape, as one tensor with a new dimension `dim`."""
        if not self._items:
            raise ValueError("stack: the array is empty, so the result has no shape")
        shapes = self._shapes()
        for k, shape in enumerate(shapes):
            if shape != shapes[0] and all(type(n) is int for n in (*shape, *shapes[0])):
                raise ValueError(f"stack: item {k} has shape {shape} but item 0 has {shapes[0]}")
        return call_torch(torch.stack, self._items, dim)

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, i: Any) -> Any:
        return self._read(self._from_either_end(i))

    def __setitem__(self, i: Any, x: Any) -> None:
        self._write(self._from_either_end(i), x)

    def __iter__(self) -> Iterator[Any]:
        return map(_copy, self._items)

    def __copy__(self) -> TensorArray:
        return self._holding(self.dtype, list(self._items))

    def __repr__(self) -> str:
        return f"<TensorArray of {name_of(self.dtype)}, shapes {self._shapes()}>"


def _item(x: Any) -> Any:
    if not isinstance(x, torch.Tensor | Tensor | Traced):
        raise TypeError(
            f"an item of a TensorArray must be a tensor, not {type(x).__name__}; "
            "convert it with opforge.tensor"
        )
    return x


def _array(function: str, array: Any, name: str = "array") -> TensorArray:
    if not isinstance(array, TensorArray):
        raise TypeError(
            f"{function}: {name} must be a TensorArray, not {type(array).__name__}; "
            "make one with create_array"
        )
    return array


def create_array(dtype: Any, initialized_list: Sequence[Any] | None = None) -> TensorArray:
    """An array of `dtype`: empty, or with the values of `initialized_list`."""
    return TensorArray(dtype, initialized_list)


def array_write(x: Any, i: Any, array: TensorArray | None = None) -> TensorArray:
    """Write the value of x as item i, and return the array: a new one if none is given."""
    array = TensorArray(_item(x).dtype) if array is None else _array("array_write", array)
    array._write(_position(i), x)
    return array


def array_read(array: TensorArray, i: Any) -> Any:
    """Item i, counted from 0."""
    return _array("array_read", array)._read(_position(i))


def array_length(array: TensorArray) -> Any:
    """The number of items, as a 0-dim int64 tensor."""
    length = torch.tensor(len(_array("array_length", array)), dtype=torch.int64, device="cpu")
    return Tensor(length) if any(isinstance(x, Tensor) for x in array._items) else length


def create_array_like(array: TensorArray, value: complex) -> TensorArray:
    """An array with the same dtype and shapes, filled with `value`."""
    made = TensorArray(_array("create_array_like", array).dtype)
    for x in array._items:
        filled = full_like(x, value)
        made._items.append(filled if isinstance(x, Tensor) else unwrapped(filled))
    return made


def add_n_array(arrays: Sequence[TensorArray]) -> TensorArray:
    """The sums, item by item, of arrays of one length."""
    if not isinstance(arrays, list | tuple):
        raise TypeError(
            f"add_n_array: arrays must be a list of arrays, not {type(arrays).__name__}"
        )
    if not arrays:
        raise ValueError("add_n_array: arrays is empty; give at least one")
    for k, array in enumerate(arrays):
        if len(_array("add_n_array", array, f"arrays[{k}]")) != len(arrays[0]):
            raise ValueError(
                f"add_n_array: arrays[{k}] has length {len(array)} "
                f"but arrays[0] has {len(arrays[0])}"
            )
        if array.dtype is not arrays[0].dtype:
            raise TypeError(
                f"add_n_array: arrays[{k}] holds {name_of(array.dtype)} "
                f"but arrays[0] holds {name_of(arrays[0].dtype)}"
            )
    columns = zip(*(array._items for array in arrays), strict=True)
    return TensorArray._holding(arrays[0].dtype, [add_n(column) for column in columns])
