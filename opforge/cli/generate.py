"""`opforge generate`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import click
import torch

from ..codegen import templating
from ..export import files, kernels, reference
from ..spec.dtypes import name_of
from ..spec.errors import DtypeError, SpecError
from ..spec.op import Op
from .common import (
    Mistake,
    choose,
    dtype_option,
    every_op,
    ops_argument,
    progress,
    spec_option,
)

_PACKAGE = Path(__file__).parent.parent
_IN_CHECKOUT = (_PACKAGE.parent / "pyproject.toml").exists() and (
    _PACKAGE.parent / "tests"
).is_dir()


def _kernel_files(op: Op, dtypes: Sequence[torch.dtype], out: Path) -> dict[Path, str]:
    texts = {}
    for dtype in dtypes or kernels.MAIN:
        found = kernels.passes(op, dtype)
        stem = op.spec.name if dtype is None else f"{op.spec.name}_{name_of(dtype)}"
        texts[out / "cpu" / f"{stem}.cpp"] = kernels.cpu_file(found)
        for source, suffix in zip(kernels.triton_sources(found), ("", "_backward"), strict=False):
            texts[out / "gpu" / f"{stem}{suffix}.py"] = source
    return texts


def _standalone_file(op: Op, dtypes: Sequence[torch.dtype], out: Path) -> dict[Path, str]:
    from ..codegen.triton_standalone import standalone_source
    from ..export.row_standalone import row_standalone_source

    signatures = kernels.signatures(op, dtypes)
    write = row_standalone_source if any(map(op.needs_shapes, signatures)) else standalone_source
    return {out / f"{op.spec.name}.py": write(op, signatures)}


def _included(texts: Iterable[str]) -> Iterator[str]:
    """The headers that these need, and those that the headers need."""
    headers = {name for text in texts for name in re.findall(r'^#include "(\w+\.h)"', text, re.M)}
    for header in headers & {"simd.h", "rows.h", "nest.h", "driver.h"}:  # the rest are a user's
        yield from (header, *_included([templating.read(header)]))


def _render(
    ops: Mapping[str, Op], dtypes: Sequence[torch.dtype], out: Path, standalone: bool, named: bool
) -> dict[Path, str]:
    texts: dict[Path, str] = {}
    with progress("generate", len(ops)) as advance:
        for name, op in ops.items():
            try:
                own = (_standalone_file if standalone else _kernel_files)(op, dtypes, out)
                for path in own.keys() & texts.keys():
                    raise Mistake(
                        f"{name} and another op would both be written to {path}; rename one"
                    )
                texts |= own
            except (DtypeError, SpecError) as error:
                if named or len(ops) == 1:
                    raise Mistake(str(error)) from None
                click.echo(
                    f"skipped {name}: {str(error).splitlines()[0].removeprefix(f'{name}: ')}"
                )
            advance(name)
    return texts


@click.command()
@spec_option
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to write. Default: ./generated, or in a checkout opforge/generated.",
)
@dtype_option
@click.option("--check", is_flag=True, help="Write nothing, and fail if a file would change.")
@click.option(
    "--standalone", is_flag=True, help="One file per op that needs only torch and triton."
)
@ops_argument
def command(
    specs: Sequence[Path],
    out: Path | None,
    dtypes: Sequence[torch.dtype],
    check: bool,
    standalone: bool,
    names: Sequence[str],
) -> None:
    """Write the C++ and Triton source of ops, forward and backward."""
    ops = choose(names, every_op(specs))
    own = not (out or specs or dtypes or standalone) and (_IN_CHECKOUT or check)
    folder = _PACKAGE / "generated" if own else out or Path("generated")
    texts = _render(ops, dtypes, folder, standalone, bool(names))
    if own and not names:
        texts[_PACKAGE / "__init__.pyi"] = reference.stub()
        if _IN_CHECKOUT:
            texts[_PACKAGE.parent / "docs" / "ops.md"] = reference.op_reference()
    if not (own or standalone):
        for header in {"simd.h", *_included(texts.values())}:
            texts[folder / "cpu" / header] = templating.read(header)
    texts = {path: files.marked(path, text) for path, text in texts.items()}
    try:
        changed = files.differing(texts)
        stale = files.stale(folder, texts) if own and not names else []
        if not check:
            files.write({path: texts[path] for path in changed})
            for path in stale:
                path.unlink()
    except OSError as error:
        raise Mistake(str(error)) from None
    if check and (changed or stale):
        click.echo("\n".join(f"differs: {path}" for path in (*changed, *stale)))
        raise click.ClickException(
            "generated files are out of date; run this again without --check"
        )
    done = (
        f"{len(changed)} written, {len(texts) - len(changed)} unchanged"
        if not check
        else f"{len(texts)} up to date"
    )
    click.echo(f"Files in {folder}: {done}.")
