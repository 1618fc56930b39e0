"""DTensor, DDP and FSDP2 in two gloo processes on loopback. As a script, this file is one."""

import copy
import functools
import itertools
import json
import os
import subprocess
import sys
import traceback
from datetime import timedelta
from pathlib import Path

import pytest
import torch
import torch.distributed as dist
import torch.nn.functional as F
from torch.testing import assert_close

import opforge as of

ROOT = Path(__file__).parents[2]
LOOPBACK = {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}

mse = of.define(of.ReductionSpec("mse", lambda a, b: (a - b) * (a - b), reduce="mean"))


def compare(mesh, ours, theirs, placements, shapes=((5, 6), (5, 6))):
    """Checks values and gradients. Returns both, and how many collectives ran."""
    from torch.distributed.tensor import distribute_tensor
    from torch.distributed.tensor.debug import CommDebugMode

    whole = [torch.randn(shape, dtype=torch.float64, requires_grad=True) for shape in shapes]
    spread = [
        distribute_tensor(x.detach(), mesh, [placement]).requires_grad_()
        for x, placement in zip(whole, placements, strict=True)
    ]
    with CommDebugMode() as communication:
        result = ours(*spread)
        grads = torch.autograd.grad(result.sum(), spread, retain_graph=True)
    expected = theirs(*whole)
    assert_close(result.full_tensor(), expected)
    found = torch.autograd.grad(result.full_tensor().sin().sum(), spread)
    assert_close([g.full_tensor() for g in found], torch.autograd.grad(expected.sin().sum(), whole))
    return result, grads, communication.get_total_counts()


def swiglu(a, b):
    return F.silu(a) * b


def shards_stay_where_they_are(mesh):
    from torch.distributed.tensor import Shard

    for dim, shape in [(0, (5, 6)), (1, (5, 6)), (0, (1, 6))]:
        result, grads, sent = compare(mesh, of.swiglu, swiglu, [Shard(dim)] * 2, [shape] * 2)
        assert [x.placements for x in (result, *grads)] == [(Shard(dim),)] * 3
        assert sent == 0


def broadcast_inputs(mesh):
    from torch.distributed.tensor import Partial, Replicate, Shard

    result, grads, sent = compare(mesh, of.swiglu, swiglu, [Shard(0), Replicate()], [(5, 6), (6,)])
    assert (result.placements, grads[1].placements, sent) == ((Shard(0),), (Partial(),), 0)
    result, _, sent = compare(mesh, of.swiglu, swiglu, [Shard(1), Shard(0)], [(5, 6), (6,)])
    assert (result.placements, sent) == ((Shard(1),), 0)


def placements_that_disagree(mesh):
    from torch.distributed.tensor import Replicate, Shard

    compare(mesh, of.swiglu, swiglu, [Shard(0), Shard(1)])
    compare(mesh, of.swiglu, swiglu, [Replicate(), Shard(1)])
    compare(mesh, of.swiglu, swiglu, [Shard(0), Shard(1)], [(1, 6), (5, 6)])
    compare(
        mesh,
        lambda a, b: of.exp(a @ b),
        lambda a, b: (a @ b).exp(),
        [Shard(1), Shard(0)],
        [(3, 4), (4, 3)],
    )


def reductions_strided_and_in_place(mesh):
    from torch.distributed.tensor import Shard

    rows = [Shard(0)] * 2
    for dim in (0, 1, None):
        compare(
            mesh,
            lambda a, b, d=dim: mse(a, b, dim=d),
            lambda a, b, d=dim: ((a - b) ** 2).mean(d),
            rows,
        )
    for shape, dim in itertools.product([(1, 4), (3, 1), (1, 1)], (0, 1, None)):
        for sharded in (0, 1):
            ours, theirs = (functools.partial(f, dim=dim) for f in (of.sum, torch.sum))
            compare(mesh, ours, theirs, [Shard(sharded)], [shape])
    compare(mesh, lambda a, b: of.flip(a, (0,)) * b, lambda a, b: a.flip(0) * b, rows)
    compare(mesh, lambda a, b: of.mul_(of.scale(a, 2.0), b), lambda a, b: 2 * a * b, rows)


def rows_stay_sharded(mesh):
    from torch.distributed.tensor import Partial, Replicate, Shard

    def norm(library):
        return lambda x, w: library.softmax(library.rms_norm(x, (6,), w, 0.1), -1)

    for dim, shape in [(0, (5, 3, 6)), (1, (2, 3, 6)), (0, (1, 3, 6))]:
        placements = [Shard(dim), Replicate()]
        result, grads, sent = compare(mesh, norm(of), norm(F), placements, [shape, (6,)])
        assert (result.placements, grads[1].placements, sent) == ((Shard(dim),), (Partial(),), 0)
    compare(mesh, norm(of), norm(F), [Shard(1), Shard(0)], [(5, 6), (6,)])
    compare(mesh, lambda x: of.var(x, -1), lambda x: x.var(-1), [Shard(0)], [(5, 6)])


def compiled_dtensors(mesh):
    from torch.distributed.tensor import Replicate, Shard, distribute_tensor

    a, b = torch.randn(4, 6, requires_grad=True), torch.randn(6, requires_grad=True)
    spread = [
        distribute_tensor(x.detach(), mesh, [p]).requires_grad_()
        for x, p in [(a, Shard(0)), (b, Replicate())]
    ]
    result = torch.compile(lambda a, b: of.swiglu(a, b) * 2, backend="opforge", fullgraph=True)(
        *spread
    )
    assert_close(result.full_tensor(), swiglu(a, b) * 2)
    grads = torch.autograd.grad(result.full_tensor().sum(), spread)
    assert_close(
        [g.full_tensor() for g in grads], torch.autograd.grad(2 * swiglu(a, b).sum(), (a, b))
    )


def shards_draw_the_numbers_of_their_places(mesh):
    from torch.distributed.tensor import Replicate, Shard

    def seeded(function):
        return lambda *given: torch.manual_seed(1) and function(*given)

    noisy = seeded(of.elementwise(lambda x, b: F.dropout(x) * torch.rand_like(b) * b, name="noisy"))
    for placement, shape in [(Shard(0), (5, 6)), (Shard(1), (5, 6)), (Shard(0), (6,))]:
        result, _, sent = compare(mesh, noisy, noisy, [placement, Replicate()], [shape, (1,)])
        assert (result.placements, sent) == ((placement,), 0)
    normed = seeded(of.rowwise(lambda x: F.dropout(x).softmax(-1), name="normed"))
    compare(mesh, normed, normed, [Shard(0)], [(5, 6)])
    compare(mesh, seeded(of.dropout), seeded(of.dropout), [Replicate()], [(5, 6)])


def a_sharded_vocabulary_is_never_gathered(mesh):
    from torch.distributed.tensor import Replicate, Shard, distribute_tensor

    target, weight = torch.tensor([0, 10, -100, 5, 6]), torch.rand(11, dtype=torch.float64)
    smoothed = {"weight": weight, "label_smoothing": 0.25}
    for given, options, placement in [
        (target, {}, Shard(1)),
        (target, smoothed | {"reduction": "none"}, Shard(1)),
        (target, smoothed, Shard(1)),
        (torch.rand(5, 11).double(), smoothed, Shard(1)),
        (target, smoothed | {"reduction": "none"}, Shard(0)),
    ]:
        ours, theirs = (
            functools.partial(f, target=given, **options)
            for f in (of.cross_entropy, F.cross_entropy)
        )
        _, grads, sent = compare(mesh, ours, theirs, [placement], [(5, 11)])
        assert (grads[0].placements, sent) == ((placement,), placement.dim)

    # A rank with no finite logit, or with no class at all, and an ignored row of NaN.
    x = torch.randn(5, 11, dtype=torch.float64) * 30
    x[0, 6:], x[2] = -torch.inf, torch.nan
    for logits, given, options in [
        (x, target, {}),
        (x.bfloat16(), target, {"softcap": 20.0, "z_loss": 0.5}),
        (x, target, {"weight": torch.linspace(0.1, 0.5, 11).double(), "z_loss": 0.5}),
        (x[:2, :1], target[:2] * 0, {}),
    ]:
        whole = logits.clone().requires_grad_()
        spread = distribute_tensor(logits, mesh, [Shard(1)]).requires_grad_()
        got = of.cross_entropy(spread, distribute_tensor(given, mesh, [Replicate()]), **options)
        wanted = of.cross_entropy(whole, given, **options)
        assert_close(got.full_tensor(), wanted)
        (grad,) = torch.autograd.grad(got, spread)
        assert_close(grad.full_tensor(), torch.autograd.grad(wanted, whole)[0])
    with pytest.raises(IndexError, match="`target` of cross_entropy"):
        of.cross_entropy(distribute_tensor(x, mesh, [Shard(1)]), target + 1)
    compare(
        mesh,
        lambda x, w: of.linear_cross_entropy(x, w, target),
        lambda x, w: F.cross_entropy(x @ w.T, target),
        [Replicate(), Shard(0)],
        [(5, 4), (11, 4)],
    )


def a_plain_tensor_is_refused(mesh):
    from torch.distributed.tensor import Shard, distribute_tensor

    with pytest.raises(TypeError, match="plain tensor is mixed with DTensors"):
        of.swiglu(distribute_tensor(torch.ones(4), mesh, [Shard(0)]), torch.ones(4))


class Gated(torch.nn.Module):
    def __init__(self, op):
        super().__init__()
        self.op, self.linear = op, torch.nn.Linear(4, 5)
        self.gain = torch.nn.Parameter(torch.randn(5))

    def forward(self, x):
        return self.op(self.linear(x), self.gain).square().mean()


def trains_as_one_process(wrap):
    plain = Gated(swiglu)
    model = copy.deepcopy(plain)
    model.op = of.swiglu
    model = wrap(model)
    optimizers = (
        of.optim.AdamW(model.parameters(), 0.1, eps=1),
        torch.optim.AdamW(plain.parameters(), 0.1, eps=1),
    )
    for batch in torch.randn(3, 8, 4):
        model(batch.chunk(2)[dist.get_rank()]).backward()
        plain(batch).backward()
        norm = of.clip_grad_norm_(model.parameters(), 0.01)
        wanted = torch.nn.utils.clip_grad_norm_(plain.parameters(), 0.01)
        assert_close(norm.full_tensor() if hasattr(norm, "full_tensor") else norm, wanted)
        assert wanted > 0.01
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()
    whole = [x.full_tensor() if hasattr(x, "full_tensor") else x for x in model.parameters()]
    assert_close(whole, list(plain.parameters()))


def ddp(mesh):
    trains_as_one_process(torch.nn.parallel.DistributedDataParallel)


def fsdp2(mesh):
    from torch.distributed.fsdp import fully_shard

    trains_as_one_process(lambda model: fully_shard(model, mesh=mesh))


def replicas_round_alike_and_shards_do_not(mesh):
    from torch.distributed.tensor import Replicate, Shard, distribute_tensor

    torch.manual_seed(dist.get_rank())
    ones = torch.ones(512).bfloat16()
    params = [distribute_tensor(ones.clone(), mesh, [way]) for way in (Replicate(), Shard(0))]
    for param in params:
        param.grad = torch.ones_like(param)
    of.optim.AdamW(params, 2**-9).step()
    for param, alike in zip(params, (True, False), strict=True):
        both = [torch.empty_like(param.to_local()) for _ in range(2)]
        dist.all_gather(both, param.to_local())
        assert torch.equal(*both) == alike and both[0].unique().tolist() == [1 - 2**-8, 1]
    by_rows = of.rowwise(
        lambda p, grad: p - grad / grad.sum(-1, keepdim=True), name="by", updates="p"
    )
    param = distribute_tensor(torch.ones(2, 512).bfloat16(), mesh, [Shard(0)])
    param.grad = torch.ones_like(param)
    of.optim.define(by_rows)([param]).step()
    assert not torch.equal(*param.full_tensor()) and param.to_local().min() == 1 - 2**-8


def each_shard_has_blocks_of_its_own(mesh):
    from torch.distributed.tensor import Shard, distribute_tensor

    @of.rowwise(updates=("p", "peak"))
    def scaled_(p, grad, peak):
        peak = torch.maximum(peak.amax(-1, keepdim=True), grad.abs().amax(-1, keepdim=True))
        return p - grad / peak, peak

    param, grad = (distribute_tensor(x, mesh, [Shard(0)]) for x in torch.randn(2, 5, 3))
    steps = [block / block.abs().max() for block in grad.to_local().flatten().split(4)]
    param.grad, wanted = grad, param.to_local().flatten() - 2 * torch.cat(steps)
    first, second = (of.optim.define(scaled_, "peak", block=4)([param]) for _ in range(2))
    first.step()
    second.load_state_dict(first.state_dict())
    second.step()
    assert_close(param.to_local().flatten(), wanted)
    assert second.state[param]["peak"].shape == (6, 1)


def formulas_over_axes(mesh):
    from torch.distributed.tensor import Replicate, Shard

    def mixed(x, w):
        return (x @ w.mT).softmax(0) * x.mean(1, keepdim=True)

    for placements in ([Replicate(), Replicate()], [Shard(0), Shard(1)]):
        compare(mesh, of.op(mixed), mixed, placements)


SCENARIOS = [
    shards_stay_where_they_are,
    broadcast_inputs,
    placements_that_disagree,
    reductions_strided_and_in_place,
    rows_stay_sharded,
    formulas_over_axes,
    compiled_dtensors,
    shards_draw_the_numbers_of_their_places,
    a_sharded_vocabulary_is_never_gathered,
    a_plain_tensor_is_refused,
    ddp,
    fsdp2,
    replicas_round_alike_and_shards_do_not,
    each_shard_has_blocks_of_its_own,
]


def one_process(rank, folder):
    store = (folder / "store").as_uri()
    dist.init_process_group("gloo", store, timedelta(seconds=120), world_size=2, rank=rank)
    mesh, outcomes = dist.device_mesh.init_device_mesh("cpu", (2,)), {}
    for scenario in SCENARIOS:
        torch.manual_seed(0)
        try:
            outcomes[scenario.__name__] = scenario(mesh) or "passed"
        except BaseException:
            outcomes[scenario.__name__] = traceback.format_exc()
    (folder / f"{rank}.json").write_text(json.dumps(outcomes))
    dist.destroy_process_group()


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gloo")
    commands = [[sys.executable, __file__, str(rank), folder] for rank in range(2)]
    processes = [subprocess.Popen(command, env=os.environ | LOOPBACK) for command in commands]
    try:
        for process in processes:
            process.wait(600)
    finally:
        for process in processes:
            process.kill()
    return [json.loads((folder / f"{rank}.json").read_text()) for rank in range(2)]


@pytest.mark.parametrize("name", [scenario.__name__ for scenario in SCENARIOS])
def test_in_two_processes(outcomes, name):
    for found in outcomes:
        assert found[name] == "passed", found[name]


TORCHRUN = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d"]
TORCHRUN += ["--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]


@pytest.mark.parametrize(
    "launcher", [[], pytest.param(TORCHRUN, marks=pytest.mark.slow)], ids=["alone", "torchrun"]
)
def test_the_example_learns_the_same_three_ways(launcher):
    command = [sys.executable, *launcher, ROOT / "examples" / "train_llama.py"]
    done = subprocess.run(command, env=os.environ | LOOPBACK, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    first, *_, last = [line.split() for line in done.stdout.splitlines()[1:-1]]
    assert last[0] == "200"
    assert all(
        float(end) < float(start) / 2 for start, end in zip(first[1:], last[1:], strict=True)
    )


if __name__ == "__main__":
    one_process(int(sys.argv[1]), Path(sys.argv[2]))
