"""A graph as text that people read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from .derive import named_children
from .dtypes import NARROW_FLOATS, name_of
from .graph import Graph, Node, walk
from .signature import Static

_INFIX = {"add": "+", "sub": "-", "mul": "*", "div": "/", "and": "&", "or": "|", "xor": "^"}
_INFIX |= {"shl": "<<", "shr": ">>", "lt": "<", "le": "<=", "eq": "==", "ne": "!="}
_PREFIX = {"neg": "-", "not": "~"}
_LONGEST_INLINE = 60


def _expression(current: Node, args: list[str]) -> str:
    op = current.op
    if op == "const":
        return f"{current.value:.9g}" if current.dtype.is_floating_point else str(current.value)
    if op in _INFIX:
        return f"({args[0]} {_INFIX[op]} {args[1]})"
    if op in _PREFIX:
        return _PREFIX[op] + args[0]
    if op == "result":
        return f"{args[0]}[{current.attr}]" if current.args[1].attr.several else args[0]
    args = [_bare(child, text) for child, text in zip(current.args, args, strict=True)]
    if op == "call":
        traced = iter(args)
        shown = [e.text if isinstance(e, Static) else next(traced) for e in current.attr.signature]
        return f"{current.attr.spec.name}({', '.join(shown)})"
    if op in ("cast", "convert", "bitcast"):
        source = current.args[0]
        implied = source.op == "number" or (source.op == "input" and source.dtype in NARROW_FLOATS)
        return args[0] if implied else f"{op}({args[0]}, {name_of(current.dtype)})"
    return f"{current.attr if op == 'extern' else op}({', '.join(args)})"


def _bare(current: Node, text: str) -> str:
    return text[1:-1] if current.op in _INFIX and text.startswith("(") else text


def describe(graph: Graph, inputs: Sequence[str], outputs: Sequence[str]) -> list[str]:
    """Assignments that compute the named outputs from the named inputs."""
    order = walk(graph.outputs, named_children)
    uses = Counter([*(child for n in order for child in named_children(n)), *graph.outputs])
    texts = dict(zip(graph.inputs, inputs, strict=True))
    lines: list[str] = []
    for current in order:
        if current in texts:
            continue
        text = _expression(current, [texts[child] for child in named_children(current)])
        simple = not current.args or text.isidentifier()
        if not simple and (uses[current] > 1 or len(text) > _LONGEST_INLINE):
            lines.append(f"t{len(lines)} = {_bare(current, text)}")
            text = f"t{len(lines) - 1}"
        texts[current] = text
    results = zip(outputs, graph.outputs, strict=True)
    return lines + [f"{name} = {_bare(output, texts[output])}" for name, output in results]
