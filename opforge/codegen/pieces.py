"""A long C++ body as short functions, since a compiler's time grows faster than a function does.

Functions that differ only in their names are written once, so a formula that repeats itself
builds about as fast as a few of its rounds. No operation is changed or moved.
"""

from __future__ import annotations

import itertools
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence

from .emit import Body

LONGEST_WHOLE = 2000
"""Lines in a body that stays in one function."""
_SHORTEST, _LONGEST = 64, 256  # statements in a piece

_NAME = re.compile(r"\b[tx]\d+(?:_re|_im)?\b")
_DEFINED = re.compile(r"auto (t\d+) =")


def _names(lines: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name for line in lines for name in _NAME.findall(line)))


def _cuts(statements: Sequence[str]) -> Iterator[int]:
    """Where pieces start and end. The text decides, so like rounds are cut at like places."""
    ranks = [zlib.crc32(_NAME.sub("", statement).encode()) for statement in statements]
    at = 0
    while len(ranks) - at > _LONGEST:
        yield at
        at = min(range(at + _SHORTEST, at + _LONGEST), key=ranks.__getitem__)
    yield from (at, len(ranks))


class _Functions:
    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        """For each function's text. They are generic lambdas: only C++ knows a mask's width."""

    def call(self, lines: Sequence[str], parameter: str) -> str:
        """A call that runs `lines`. Each name that they do not declare is a `parameter`."""
        names = _names(lines)
        defined = {name for line in lines for name in _DEFINED.findall(line)}
        local = {name: f"v{i}" for i, name in enumerate(names)}
        taken = [name for name in names if name not in defined]
        inside = _NAME.sub(lambda found: local[found[0]], "".join(f"  {x}\n" for x in lines))
        parameters = ", ".join(f"{parameter} {local[name]}" for name in taken)
        text = f"[]({parameters}) __attribute__((noinline)) {{\n{inside}}}"
        return f"{self.names.setdefault(text, f'piece{len(self.names)}')}({', '.join(taken)})"

    def statements(self, lines: Iterable[str]) -> Iterator[str]:
        """One for each line, but a rare branch is a single one that calls its body."""
        rest = iter(lines)
        for line in rest:
            if line.endswith("{"):
                *body, last = (x.strip() for x in itertools.takewhile("}".__ne__, rest))
                name, value = last.split(" = ", 1)
                line += f" {name} = {self.call([*body, f'return {value}'], 'auto')}; }}"
            yield line

    def pieces(self, lines: Iterable[str], used_later: Iterable[str]) -> list[str]:
        """The calls that stand for `lines`. Values wait in memory, not in registers."""
        statements: list[str] = []
        for statement in self.statements(lines):
            if statement.startswith("if "):  # it assigns to the name just declared
                statement = f"{statements.pop()} {statement}"
            statements.append(statement)
        needed, calls = set(used_later), []
        for start, end in reversed(list(itertools.pairwise(_cuts(statements)))):
            piece = statements[start:end]
            if kept := [x for line in piece for x in _DEFINED.findall(line) if x in needed]:
                members = " ".join(f"decltype({x}) r{i};" for i, x in enumerate(kept))
                ending = [
                    f"struct Results {{ {members} }};",
                    f"return Results{{{', '.join(kept)}}};",
                ]
                call = self.call([*piece, *ending], "const auto&")
                calls.append(f"const auto [{', '.join(kept)}] = {call};")
                needed.update(_names(piece))
        return calls[::-1]


def in_pieces(body: Body) -> Body:
    """`body` itself, unless it is long. Its functions are declared among the uniform statements."""
    if len(body.uniform) + len(body.varying) <= LONGEST_WHOLE:
        return body
    functions = _Functions()
    results = _names(itertools.chain.from_iterable(body.results))
    varying = functions.pieces(body.varying, results)
    uniform = functions.pieces(body.uniform, [*results, *_names(varying)])
    declared = (f"static constexpr auto {name} = {text};" for text, name in functions.names.items())
    return Body([*"\n".join(declared).splitlines(), *uniform], varying, body.results)
