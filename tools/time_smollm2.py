"""Times the pretrained SmolLM2-135M in float32, in turns with eager torch.

    python tools/time_smollm2.py step fuse               # forward and backward on 1,024 tokens
    python tools/time_smollm2.py generate fuse compile   # 16 new tokens, with a growing cache

Each prompt has another length. A way that does not give eager's result ends the run.
"""

from __future__ import annotations

import argparse
import copy
import functools
import itertools
from collections.abc import Iterator
from typing import Any

import torch
import transformers

import opforge as of
from opforge.bench.measuring import environment, timing

CPU = torch.device("cpu")


def step(model: Any, lengths: Iterator[int], tokens: torch.Tensor) -> torch.Tensor:
    model.zero_grad()
    loss = model(tokens, labels=tokens, use_cache=False).loss
    loss.backward()
    return loss.detach()


def generate(model: Any, lengths: Iterator[int], tokens: torch.Tensor) -> torch.Tensor:
    prompt = tokens[:, : next(lengths)]
    options = {"min_new_tokens": 16, "max_new_tokens": 16, "do_sample": False}
    return model.generate(prompt, attention_mask=torch.ones_like(prompt), **options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["step", "generate"])
    parser.add_argument("ways", nargs="+", choices=["fuse", "compile"])
    parser.add_argument("--layers", type=int, default=30, help="keep only the first ones")
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    torch.manual_seed(0)
    plain = transformers.AutoModelForCausalLM.from_pretrained(
        "HuggingFaceTB/SmolLM2-135M-Instruct", dtype=torch.float32, num_hidden_layers=options.layers
    )
    tokens, task = torch.randint(plain.config.vocab_size, (1, 1024)), globals()[options.task]
    # The copies share the weights, whose place in memory would change the time by itself.
    weights = {id(x): x for x in plain.parameters()}
    models = {way: copy.deepcopy(plain, {**weights}) for way in ("eager", *options.ways)}
    if "fuse" in models:
        of.fuse(models["fuse"])
    if "compile" in models:
        models["compile"].compile(backend="opforge", dynamic=True)
    calls = {
        way: functools.partial(task, model, itertools.cycle(range(16, 48)), tokens)
        for way, model in models.items()
    }
    expected = calls["eager"]()
    for way in options.ways:
        torch.testing.assert_close(calls[way](), expected, rtol=1e-4, atol=0)
    effort = timing.Effort(seconds=0, min_rounds=options.rounds)
    timings = timing.interleaved(calls, timing.WallClock(CPU, warm=False), effort)
    print(environment.headline(environment.describe(CPU)))
    for way, taken in timings.items():
        ratio = timings["eager"].median / taken.median
        print(f"{way:8}{taken.median:8.3f} s ±{taken.spread:.0%}{ratio:8.2f}x eager")


if __name__ == "__main__":
    main()
