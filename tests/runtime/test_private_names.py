"""A private name that torch drops costs speed or one feature, and never the import."""

import subprocess
import sys

from opforge.runtime import torch_private

# Torch needs most of these names itself, so each is only away while opforge looks for it.
SCRIPT = """
import os, pkgutil, sys, traceback, warnings
import numpy, torch, torch.utils._device

def check(name):
    module, _, path = name.partition(":")
    path, _, last = path.rpartition(".")
    owner = pkgutil.resolve_name(f"{module}:{path}")
    found = getattr(owner, last)
    if isinstance(owner, torch._ops.OpOverloadPacket):  # it would make its overload anew
        _, space, op = path.split(".")
        whole = getattr(torch.ops, space)
        class Without:
            def __getattr__(self, name):
                return getattr(None if name == op else whole, name)
        setattr(torch.ops, space, Without())
        import opforge as of
        setattr(torch.ops, space, whole)
    else:
        delattr(owner, last)
        import opforge as of
        setattr(owner, last, found)
    from opforge.runtime import dispatch, torch_private
    assert [n for n, has in torch_private.FOUND.items() if not has] == [name]

    x, total = torch.tensor([[1.0, 2.0]], requires_grad=True), torch.zeros(1, 2)
    with dispatch.launching_at_once():
        for _ in range(3):
            of.sum(of.mul(x, x), dim=1).backward()
            of.add_(total, 1.5)
    assert x.grad.tolist() == [[6, 12]] and total.tolist() == [[4.5, 4.5]]
    assert total._version == 3
    try:
        assert torch.vmap(of.mul)(x, x).tolist() == [[1, 4]]
    except RuntimeError as error:
        assert f"{last} to run under" in str(error) or last == "_SingleLevelFunction"

warnings.simplefilter("error", RuntimeWarning)
failed = []
for name in sys.argv[1:]:
    if not os.fork():
        try:
            check(name)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    if os.wait()[1]:
        failed.append(name)
assert not failed, failed
"""


def test_this_torch_has_them_all():
    assert len(torch_private.FOUND) > 20 and all(torch_private.FOUND.values())


def test_ops_work_without_each():
    subprocess.run([sys.executable, "-c", SCRIPT, *torch_private.FOUND], check=True)
