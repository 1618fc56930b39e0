"""Train the model of train_llama.py in pure bfloat16, under each rounding, beside float32.

    python examples/train_in_bfloat16.py

Weights, gradients and state are all bfloat16. The learning rate is a fine-tuning run's, so that
many a step is less than half the gap to a weight's neighbour, and rounding to nearest drops it.
The script fails if either of the other roundings leaves the float32 run.
"""

import argparse
import sys
from pydoc_data.topics import topics

import torch
from train_llama import BATCH, LENGTH, Llama, Plain

import opforge as of

WINDOW, TOLERANCE = 50, 0.01


def train(text, steps, lr, dtype, rounding="nearest"):
    """The mean loss of each window of steps."""
    torch.manual_seed(0)
    model = Llama(Plain).bfloat16().to(text.device, dtype)
    model.head.register_forward_hook(lambda module, args, logits: logits.float())
    optimizer, losses = of.optim.AdamW(model.parameters(), lr, rounding=rounding), []
    for starts in torch.randint(len(text) - LENGTH, (steps, BATCH, 1)):
        loss = model(text[starts + torch.arange(LENGTH + 1)])
        optimizer.zero_grad()
        loss.backward()
        of.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        losses.append(loss.detach())
    return torch.stack([window.mean() for window in torch.stack(losses).cpu().split(WINDOW)])


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--steps", type=int, default=300)
    parser.add_argument("--lr", type=float, default=1e-4)
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    args = parser.parse_args()
    if args.steps < 1:
        parser.error("--steps must be at least 1")
    text = torch.tensor(list("".join(topics.values()).encode()), device=args.device)
    losses = {"float32": train(text, args.steps, args.lr, torch.float32)}
    for rounding in ("nearest", "stochastic", "compensated"):
        losses[rounding] = train(text, args.steps, args.lr, torch.bfloat16, rounding)
    print("step", *(f"{way:>12}" for way in losses))
    for k, row in enumerate(zip(*losses.values(), strict=True), 1):
        print(f"{min(k * WINDOW, args.steps):4}", *(f"{loss:12.4f}" for loss in row))
    gaps = {way: (found - losses["float32"]).abs().max() for way, found in losses.items()}
    print(" gap", *(f"{gap:12.4f}" for gap in gaps.values()))
    return 0 if max(gaps["stochastic"], gaps["compensated"]) <= TOLERANCE else 1


if __name__ == "__main__":
    sys.exit(main())
