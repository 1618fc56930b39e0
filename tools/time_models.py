"""Times training steps of models of `opforge bench --models`, with the caches as they are.

python tools/time_models.py --check t5 resnet18   # fills the caches, judges, and weighs memory
python tools/time_models.py t5 resnet18           # only times, in turns with eager and Inductor
"""

from __future__ import annotations

import argparse
import statistics

import torch

from opforge.bench.measuring import environment, timing
from opforge.bench.reports.text import bytes_text
from opforge.bench.training import models, networks

CPU, WAYS = torch.device("cpu"), ("opforge", "inductor")


def check(name: str, contest: models.Contest) -> bool:
    peaks = {way: bytes_text(contest.peak_bytes(way)) for way in contest.steps}
    print(f"{name}: peak memory {peaks}", flush=True)
    verdicts = {way: contest.verdict(way) for way in WAYS}
    for way, (is_right, gap, note) in verdicts.items():
        print(f"{name}, {way}: {'ok' if is_right else 'WRONG'}, error {gap:.0e}", note or "")
    return verdicts["opforge"][0]


def lead(name: str, contest: models.Contest, rounds: int) -> float:
    """Over Inductor."""
    timings = contest.timings(timing.Effort(seconds=2, min_rounds=rounds))
    ours = timings["opforge"].median
    cells = (f"{way} {x.median / ours:.2f} ±{x.spread:.0%}" for way, x in timings.items())
    print(f"{name}: {ours:.3f} s; as a multiple of that,", ", ".join(cells), flush=True)
    return timings["inductor"].median / ours


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=networks.NETWORKS)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--dtype", default="float32", choices=["float32", "bfloat16"])
    parser.add_argument("--rounds", type=int, default=7)
    options, found = parser.parse_args(), []
    print(environment.headline(environment.describe(CPU)))
    for name in options.names:
        torch.compiler.reset()
        contest = models.Contest(name, WAYS, CPU, options.dtype)
        found.append(check(name, contest) if options.check else lead(name, contest, options.rounds))
    if options.check:
        raise SystemExit(0 if all(found) else 1)
    print(f"Geometric mean over Inductor: {statistics.geometric_mean(found):.2f}")


if __name__ == "__main__":
    main()
