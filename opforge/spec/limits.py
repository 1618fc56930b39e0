"""Stated limits. Input past one of them is refused before any work is done."""

MAX_INPUTS = 64
MAX_OUTPUTS = 32
MAX_DIMS = 64
MAX_FORMULA_OPS = 10_000
MAX_NAME_LENGTH = 100
MAX_RULE_DEPTH = 3
"""How many `gradient`s deep, each calling an op that has one, a formula of `@op` is followed."""
