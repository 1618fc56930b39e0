"""Counting the machine instructions that a thread runs when nothing unusual happens.

That path reads memory, goes round each loop that reads or writes memory, and otherwise takes
the shorter side of every branch. So it leaves out the masked last block, what is `rarely`
needed, and every function that is called, such as the slow end of a division.
"""

from __future__ import annotations

import graphlib
import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

_AVOIDED = 10**6  # longer than any way round


class Syntax(NamedTuple):
    """Patterns for one kind of assembly. All but the first are searched in an instruction."""

    line: str
    """Its first group is a label, and its second an instruction."""
    jump: str
    """Its group is the target."""
    call: str
    end: str
    conditional: str
    access: str
    float64: str
    taken: str = "$^"
    """A conditional jump that is all but always taken."""


SASS = Syntax(
    line=r"^(\.L\w+):|^\s+/\*\w+\*/\s+(.*?)\s*;",
    jump=r"\b(?:BRA|JMP|CALL)\b.*`\((\.L\w+)\)",  # before sm_90, a long loop is left by a CALL
    call=r"\bCALL\b(?!.*`\(\.L)",
    end=r"\b(?:EXIT|RET|BPT)\b",
    conditional=r"^@|BRA\.(?:DIV|CONV)|\s!?U?P\d",
    access=r"\b(?:LDG|STG|LD|ST|LDGSTS)\b",
    float64=r"\bD(?:ADD|MUL|FMA|SETP|MNMX)\b|\.F64\b|64H\b",
)
AMDGCN = Syntax(
    line=r"^(\.LBB\w+):|^\s+([a-z]+_\w+[^;\n]*)",
    jump=r"^s_c?branch(?!_execz)\w*\s+(\S+)",  # that one is for a wave with no live lane
    call=r"^s_swappc",
    end=r"^s_(?:endpgm|setpc)",
    conditional=r"^s_cbranch",
    access=r"^(?:global|buffer|flat)_(?:load|store)",
    float64=r"^v_\w*_f64",
    taken=r"^s_cbranch_execnz",
)


class Count(NamedTuple):
    instructions: int
    float64: int


@dataclass
class _Block:
    """Instructions that run one after the other."""

    instructions: list[str] = field(default_factory=list)
    avoided: bool = False
    falls_through: bool = True
    ends: bool = False
    target: str | None = None


def _blocks(text: str, syntax: Syntax) -> tuple[list[_Block], list[list[int]]]:
    """The blocks, and for each the positions of those that can follow it."""
    blocks, labels = [_Block()], {}
    for label, instruction in re.findall(syntax.line, text, re.MULTILINE):
        if label:
            labels[label] = len(blocks)
            blocks.append(_Block())
            continue
        last = blocks[-1]
        last.instructions.append(instruction)
        last.avoided |= bool(re.search(syntax.call, instruction))
        last.ends = bool(re.search(syntax.end, instruction))
        jump = re.search(syntax.jump, instruction)
        if jump or last.ends:
            last.target = jump[1] if jump else None
            last.falls_through = bool(re.search(syntax.conditional, instruction))
            blocks.append(_Block(avoided=bool(re.search(syntax.taken, instruction))))
    blocks[-1].falls_through = False
    return blocks, [
        [i + 1] * block.falls_through + ([labels[block.target]] if block.target in labels else [])
        for i, block in enumerate(blocks)
    ]


def _edges(following: list[list[int]]) -> tuple[dict[int, set[int]], dict[int, set[int]]]:
    """For each block that is reached, those that lead on to it and those that go back to it."""
    onward: dict[int, set[int]] = {0: set()}
    back = defaultdict(set)
    unfinished = {0: iter(following[0])}
    while unfinished:
        current = next(reversed(unfinished))
        step = next(unfinished[current], None)
        if step is None:
            del unfinished[current]
        elif step in unfinished:
            back[step].add(current)
        else:
            if step not in onward:
                unfinished[step] = iter(following[step])
            onward.setdefault(step, set()).add(current)
    return onward, back


def _body(head: int, last: set[int], onward: dict[int, set[int]]) -> set[int]:
    body, waiting = {head}, list(last)
    while waiting:
        if (current := waiting.pop()) not in body:
            body.add(current)
            waiting += onward[current]
    return body


def common_path(text: str, syntax: Syntax) -> tuple[Count, ...]:
    """What lies outside any loop over memory, then what lies in one, in two, and so on."""
    blocks, following = _blocks(text, syntax)
    onward, back = _edges(following)
    accesses = {
        i for i in onward if any(re.search(syntax.access, x) for x in blocks[i].instructions)
    }
    bodies = {head: _body(head, last, onward) for head, last in back.items()}
    loops = {head: body for head, body in bodies.items() if body & accesses}
    lengths = [len(block.instructions) + _AVOIDED * block.avoided for block in blocks]
    # By block, then by whether memory was touched: minus the loops entered, the length, the path.
    best: dict[int, dict[bool, tuple[int, int, tuple[int, ...]]]] = {}
    for i in graphlib.TopologicalSorter(onward).static_order():
        best[i] = {}
        ways = [way for j in onward[i] for way in best[j].items()] or [(False, (0, 0, ()))]
        for touched, (entered, length, path) in ways:
            way = entered - (i in loops), length + lengths[i], (*path, i)
            key = touched or i in accesses
            best[i][key] = min(best[i].get(key, way), way)
    whole = [(not key, way) for i in best if blocks[i].ends for key, way in best[i].items()]
    if not whole:
        raise RuntimeError(f"no path leads to the end of this kernel:\n{text[-400:]}")
    by_depth: dict[int, list[str]] = defaultdict(list)
    for i in min(whole)[1][2]:
        by_depth[sum(i in body for body in loops.values())] += blocks[i].instructions
    return tuple(
        Count(
            len(by_depth[depth]), sum(bool(re.search(syntax.float64, x)) for x in by_depth[depth])
        )
        for depth in range(max(by_depth) + 1)
    )
