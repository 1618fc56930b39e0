"""One small test for each kind of Triton kernel. A new kind needs nothing but a test here.

Each runs on the model of PTX, which looks for races, and on any GPU. `tools/gpu_check` starts with
them, a stage each, and runs them again under compute-sanitizer.
"""

import functools

import pytest
import torch
import torch.nn.functional as F
from ptx_races import on_the_model
from row_helpers import agrees
from triton_helpers import check_product, draw, layouts, on, small_row_limits

import opforge as of

pytestmark = pytest.mark.filterwarnings("error:opforge")


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def device(request):
    if request.param == "cuda":
        yield "cuda"
    else:
        # The model has the tensor cores of sm_80, and not those of sm_90.
        with on_the_model(80 if "attention" in request.node.name else 90) as launches:
            yield "cpu"
        assert launches


def norm(x, w):
    return x * w * x.square().mean(-1, keepdim=True).rsqrt()


def check_norm(device, x):
    agrees(on(device, of.rowwise(norm)), norm, [x, torch.randn(x.shape[-1])])


def test_flat(device):
    pairs = layouts(torch.bfloat16, device)
    check_product(*pairs["flat"])
    check_product(*pairs["unaligned"])


def test_blocked(device):
    pairs = layouts(torch.bfloat16, device)
    for name in ("row", "column", "tiled"):
        check_product(*pairs[name])


def test_shared_sums(device):
    x = draw((700, 16), torch.float32, device)
    assert torch.equal(of.sum(x), x.sum()) and torch.equal(of.sum(x, dim=0), x.sum(0))


def test_gathering(device):
    windows = (293, 8), (1, 1)
    ours = on(device, lambda x: of.as_strided_copy(x, *windows))
    agrees(ours, lambda x: x.as_strided(*windows), [torch.randn(300)])


def test_rows_in_registers(device):
    check_norm(device, torch.randn(5, 768))


def test_looped_rows(device):
    with small_row_limits():
        check_norm(device, torch.randn(3, 600))


def test_shared_rows(device):
    def two_sums(x, w):
        return norm(x - x.mean(-1, keepdim=True), w)

    with small_row_limits():
        agrees(
            on(device, of.rowwise(two_sums)), two_sums, [torch.randn(3, 1100), torch.randn(1100)]
        )


def test_strided_rows(device):
    check_norm(device, torch.randn(12, 70).mT)


def test_scans(device):
    def recurrence(a, b):
        states = [b[:, 0]]
        for t in range(1, b.shape[1]):
            states.append(a[:, t] * states[-1] + b[:, t])
        return torch.stack(states, 1)

    agrees(on(device, of.scan), recurrence, [torch.rand(3, 300), torch.randn(3, 300)])

    def summed(x, rate):
        return (x[:, None] * rate[..., None]).cumsum(-1).tanh().sum(1)

    agrees(on(device, of.op(summed)), summed, [torch.randn(3, 40), torch.rand(3, 9)])


def test_loops_over_axes(device):
    def centred(x):
        return x.mT - x.mean((0, 2))

    agrees(on(device, of.op(centred)), centred, [torch.randn(3, 5, 20)])


def test_random_numbers(device):
    x = torch.ones(4, 500, device=device, requires_grad=True)
    y = of.dropout(x, 0.5)
    assert y.unique().tolist() == [0, 2] and abs(y.mean() - 1) < 0.1
    assert torch.equal(*torch.autograd.grad(y.sum(), x), y)


def test_attention_and_a_vocabulary(device):
    inputs = [torch.randn(70, 16).bfloat16() for _ in "qkv"]
    for is_causal in (True, False):
        ours, theirs = (
            functools.partial(f.scaled_dot_product_attention, is_causal=is_causal) for f in (of, F)
        )
        agrees(on(device, ours), theirs, inputs, tolerance=2**-6)

    def loss(x, w, target):
        return F.cross_entropy(x @ w.T, target)

    inputs = [torch.randn(5, 260).bfloat16() / 16, torch.randn(40, 260).bfloat16(), torch.arange(5)]
    agrees(on(device, of.linear_cross_entropy), loss, inputs, tolerance=2**-6)


def test_windows_and_indices(device):
    def messages(x, weight, source, target):
        filtered = F.conv1d(x, weight, padding=1, groups=len(x))
        return torch.zeros_like(x).index_add(0, target, filtered[source])

    inputs = [torch.randn(5, 40), torch.randn(5, 1, 3), *torch.randint(5, (2, 40))]
    agrees(on(device, of.op(messages)), messages, inputs)


def test_lists(device):
    ours = [torch.randn(n, device=device, requires_grad=True) for n in (5000, 3, 1024)]
    theirs = [x.detach().cpu().clone().requires_grad_() for x in ours]
    for x, y in zip(ours, theirs, strict=True):
        x.grad = x.detach().cos()
        y.grad = x.grad.cpu().clone()
    found = [of.clip_grad_norm_(ours, 1.0), ours, [x.grad for x in ours]]
    wanted = [torch.nn.utils.clip_grad_norm_(theirs, 1.0), theirs, [x.grad for x in theirs]]
    of.optim.AdamW(ours).step()
    torch.optim.AdamW(theirs).step()
    torch.testing.assert_close(found, wanted, check_device=False)
