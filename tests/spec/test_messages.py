"""What an op says of itself, and short ways to write common things."""

import pydoc

import pytest
import torch

import opforge as of
from opforge.spec.errors import SpecError


def test_a_nearest_op_is_named_only_if_it_is_near():
    with pytest.raises(SpecError, match=r"nearest.*\bsigmoid\b"):
        of.elementwise(lambda x: x.sigmod())
    with pytest.raises(SpecError, match="opforge list") as caught:
        of.elementwise(lambda x: x.frobnicate())
    assert "nearest" not in str(caught.value).partition("\n")[0]
    with pytest.raises(SpecError, match="it can call: tanh"):
        of.elementwise(lambda x: x.tahn())
    with pytest.raises(SpecError, match="See `opforge list`"):
        of.elementwise(lambda x: x.data)


def test_a_lambda_needs_no_name():
    assert of.elementwise(lambda x: x * x)(torch.tensor([3.0])).tolist() == [9]


def test_reduction_is_a_decorator():
    @of.reduction(reduce="mean")
    def mse(a, b):
        return (a - b) ** 2

    assert mse(torch.ones(2, 2), torch.tensor([1.0, 3]), dim=0).tolist() == [0, 4]


def test_sizes_may_come_one_by_one():
    assert of.zeros(2, 3).tolist() == [[0] * 3] * 2
    assert of.ones(2, 1, 4, dtype="int8").shape == (2, 1, 4)
    assert [x.dtype for x in (of.ones(2, "int8"), of.ones(2, 3, "int8"))] == [torch.int8] * 2


def test_help_and_repr_show_the_signature_and_the_doc():
    @of.rowwise
    def centred(x, by=1.0):
        """x less its mean.

        A second paragraph.
        """
        return x - by * x.mean(-1, keepdim=True)

    assert repr(centred) == "<opforge op centred(x, by=1.0): x less its mean.>"
    text = pydoc.render_doc(centred, renderer=pydoc.plaintext)
    assert "centred(x, by=1.0)" in text and "A second paragraph." in text
    text = pydoc.render_doc(of.cross_entropy, renderer=pydoc.plaintext)
    assert "z_loss" in text
    if torch.__version__ >= "2.13":
        assert "ignore_index=-100, reduce=None, reduction='mean'" in text
