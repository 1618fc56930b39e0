"""The dtypes that the commands pick for an op."""

import pytest
import torch

import opforge as of
from opforge.spec import probe


def defined(formula, **fields):
    return of.define(of.ElementwiseSpec("probed", formula, **fields))


@pytest.mark.parametrize(
    ("op", "main"),
    [
        (of.exp, torch.float32),
        (of.where, torch.float32),
        (of.gcd, torch.int32),
        (of.flip, torch.float32),
        (defined(lambda x: -x, dtypes=["int8", "complex64"]), torch.complex64),
        (defined(lambda x: ~x, dtypes=["float32", "int16"]), torch.int16),
        (defined(lambda x, n: x * n, static=("n",), dtypes=["float64"]), torch.float64),
        (
            of.define(of.StridedSpec("first", lambda x: ((1,), (1,), 0), dtypes=["int8"])),
            torch.int8,
        ),
    ],
)
def test_main_dtype(op, main):
    assert probe.main_dtype(op) is main


def test_dtypes_taken_keeps_the_order_asked_for():
    asked = [torch.int64, torch.float32, torch.uint8]
    assert list(probe.dtypes_taken(of.gcd, asked)) == [torch.int64, torch.uint8]
    assert list(probe.dtypes_taken(of.flip, asked)) == asked
