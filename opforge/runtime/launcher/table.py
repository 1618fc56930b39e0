"""The recipes of one launcher, as `templates/launcher.cpp` looks them up."""

from __future__ import annotations

import array
import collections
import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...spec.tape import INSTRUCTION_BYTES

MOST_RECIPES = 2048
MOST_OF_A_KIND = 256


class Recipe(NamedTuple):
    """`RecipeField` of the launcher comes first."""

    program: bytes
    """The tape."""
    words: bytes
    patches: bytes
    """Pairs of int32: a word, and the register that it takes."""
    objects: tuple[Any, ...]
    registers: int


class Family(NamedTuple):
    """The recipes for one kind of arguments. `FamilyField` of the launcher comes first."""

    recipes: tuple[Recipe, ...]
    shared_steps: bytes
    """For each recipe, how many steps its tape has in common with the one before."""
    registers: bytearray
    is_closed: bool
    """Whether a call that no recipe covers is left to Python, with no try at recording it."""
    by_age: tuple[Recipe, ...]
    kept: Any
    """The objects whose addresses the key holds."""

    @staticmethod
    def of(by_age: Sequence[Recipe], is_closed: bool, kept: Any) -> Family:
        recipes = tuple(sorted(by_age, key=lambda recipe: recipe.program))
        shared = [0, *(_shared(a.program, b.program) for a, b in itertools.pairwise(recipes))]
        count = max((recipe.registers for recipe in recipes), default=0)
        registers = bytearray(b"\xff" * 8 * (1 + count))
        packed = array.array("q", shared).tobytes()
        return Family(recipes, packed, registers, is_closed, tuple(by_age), kept)


def _shared(a: bytes, b: bytes) -> int:
    length = min(len(a), len(b))
    differing = int.from_bytes(a[:length], "big") ^ int.from_bytes(b[:length], "big")
    return (length - (differing.bit_length() + 7) // 8) // INSTRUCTION_BYTES


class Table:
    """When it is full, the oldest recipe goes. Threads that race can only lose a recipe."""

    def __init__(self) -> None:
        self.families: dict[bytes, Family] = {}
        self._keys: collections.deque[bytes] = collections.deque()

    def add(self, key: bytes, recipe: Recipe | None, kept: Any = None) -> None:
        """With None, no more recipes are asked for under `key`."""
        family = self.families.get(key)
        known = [*(family.by_age if family else ()), *([recipe] if recipe else ())]
        self.families[key] = Family.of(known[-MOST_OF_A_KIND:], recipe is None, kept)
        if len(known) <= MOST_OF_A_KIND:
            self._keys.append(key)
        if len(self._keys) > MOST_RECIPES:
            self._drop_one(self._keys.popleft())

    def _drop_one(self, key: bytes) -> None:
        family = self.families.pop(key, None)
        if family and family.by_age[1:]:
            self.families[key] = Family.of(family.by_age[1:], False, family.kept)
