"""Training steps of whole models.

Predictions, loss and gradients must be eager's to 1e-4. In float32, gradients that differ by more
must be nearer than eager's to those in float64. In bfloat16, each tensor may be twice as far from
float64 as eager's. Dropout is checked with one seed. Inductor is timed with its own generator, and
checked with torch's. A value within rounding of 0 may take the other side of a ReLU, so gradients
that fail are judged once more, against an eager step in which only such values change sides.

The models from `distilgpt2` on are skipped without `transformers`. The last five are in training
mode.
- `lstm`: 8 steps of a cell of width 16, batch 4096.
- `llama`: 2 layers of width 128, 8 sequences of 128; also under Inductor with `of.swiglu`.
- `distilgpt2`: the pretrained distilbert/distilgpt2, 2 sequences of 64.
- `smollm2`: the pretrained HuggingFaceTB/SmolLM2-135M-Instruct with its loss, 4 sequences of 128;
  also under `of.fuse`.
- `bert`: 4 layers of BERT-base with the masked-word loss, 8 sequences of 128.
- `vit`: 4 layers of ViT-small, 8 images of 224 x 224.
- `bert-dropout`: 4 layers of BERT-base, 2 sequences of 512.
- `t5`: 2 + 2 layers of T5-small with its dropout, 2 sequences of 512.
- `gemma2`: 2 layers of Gemma 2 with its soft caps, of width 512 with 8 heads of 64 and 16,000
  words, 1 sequence of 2,048.
- `resnet18` and `convnext` (tiny): 16 and 4 images of 224 x 224, channels-last.

A run of all models in float32 then times ten further architectures against eager: 2 layers of width
256 with random weights and dropout, on 4 sequences whose length, from 32 to 128, is new at each
step.
"""
