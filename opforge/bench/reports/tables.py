"""A report as plain text, which reads the same on a terminal and in a log."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...spec.dtypes import name_of
from ..measuring import huge_pages, scaling
from ..measuring.environment import headline
from ..measuring.measure import OK, OURS, PEERS, SKIPPED, TORCH_PEERS, Result
from ..measuring.timing import Timing
from ..problems.cases import shape_text, size_text
from .report import Report
from .summary import BEST, FAR_BEHIND, LARGE, TINY, Mean, summarise
from .text import bytes_text, digits, table, time_text

_CASE = ["op", "dtype", "size", "layout", "mode"]


def _spread(timing: Timing) -> str:
    return f"±{timing.spread:.0%}".ljust(4)


def _cell(result: Result, name: str) -> str:
    entry = result.entries.get(name)
    if entry is None or entry.timing is None:
        return ("-" if entry is None or entry.status == SKIPPED else entry.status) + " " * 5
    figure = time_text(entry.timing.median) if name == OURS else f"{result.speedup(name):.2f}x"
    return f"{figure} {_spread(entry.timing)}"


def _cases(results: Sequence[Result]) -> Iterator[str]:
    shown = [result for result in results if result.entries[OURS].status != SKIPPED]
    peers = [peer for peer in PEERS if any(peer in result.entries for result in shown)]
    rows = [[*_CASE, OURS + " " * 5, "GB/s", *(peer + " " * 5 for peer in peers)]]
    for result in shown:
        seconds = result.seconds()
        rate = digits(result.moved_bytes / seconds / 1e9) if seconds else "-"
        rows.append([*result.case.columns(), _cell(result, OURS), rate])
        rows[-1] += [_cell(result, peer) for peer in peers]
    if shown:
        yield from table(rows, len(_CASE))
        yield "Under a peer: its time over opforge's, so above 1x opforge is faster."
        yield "± is half the distance between the quartiles of that contender's times."


def _inputs(results: Sequence[Result]) -> Iterator[str]:
    rows = []
    for result in (r for r in results if r.dtypes):
        pairs = zip(result.dtypes, result.shapes, strict=True)
        tensors = ", ".join(f"{name_of(dtype)}[{shape_text(shape)}]" for dtype, shape in pairs)
        rows.append((*result.case.columns()[:-1], tensors))
    if rows:
        yield "Tensors"
        yield from table(dict.fromkeys(rows), len(_CASE))


def _noise(results: Sequence[Result]) -> Iterator[str]:
    close = [(result, peers) for result in results if (peers := result.too_close())]
    if close:
        yield "Warning: the noise exceeds the difference here. Run it again on an idle machine."
        rows = ([*r.case.columns(), "beside " + " and ".join(peers)] for r, peers in close)
        yield from table(rows, len(_CASE) + 1)


def _saved(results: Sequence[Result]) -> Iterator[str]:
    rows = [[*_CASE[:-1], "inputs", OURS, "eager"]]
    for result in (r for r in results if r.entries[OURS].saved_bytes is not None):
        saved = [getattr(result.entries.get(name), "saved_bytes", None) for name in (OURS, "eager")]
        rows.append([*result.case.columns()[:-1], *map(bytes_text, (result.input_bytes, *saved))])
    if rows[1:]:
        yield "Saved for backward"
        yield from table(dict.fromkeys(map(tuple, rows)), len(_CASE) - 1)


def _peaks(results: Sequence[Result]) -> Iterator[str]:
    rows = [[*_CASE, "outputs and gradients", "peak"]]
    for result in (r for r in results if r.peak_bytes is not None):
        sizes = scaling.made_bytes(result), result.peak_bytes
        rows.append([*result.case.columns(), *map(bytes_text, sizes)])
    if rows[1:]:
        yield "Peak memory of opforge's call"
        yield from table(rows, len(_CASE))


def _notes(results: Sequence[Result]) -> Iterator[str]:
    """Every contender that was not timed or did not quite agree, grouped by cause."""
    causes: dict[tuple[str, str, str], list[Result]] = {}
    for result in results:
        for name, entry in result.entries.items():
            if entry.status != OK or (entry.note and name != "copy"):
                causes.setdefault((entry.status, name, entry.note), []).append(result)
    for (status, name, note), found in sorted(causes.items()):
        more = f" and {len(found) - 1} more" if found[1:] else ""
        verdict = "timed" if status == OK else status
        yield f"{name} {verdict} in {found[0].case}{more}: {note}"


def _mean(mean: Mean | None) -> str:
    return f"{mean.speedup:.2f}x in {mean.cases:3} cases" if mean else "-"


def _summary(results: Sequence[Result]) -> Iterator[str]:
    summary = summarise(results)
    if summary.overall:
        rows = [["Geometric mean over", "all sizes", f"{size_text(LARGE)} and up"]]
        rows += [[p, _mean(m), _mean(summary.large.get(p))] for p, m in summary.overall.items()]
        yield from table(rows, 1)
    if summary.rows:
        ops = dict.fromkeys(result.case.op for result in results if result.case.along_rows)
        means = {op: summarise([r for r in results if r.case.op == op]).rows for op in ops}
        rows = [["Geometric mean along rows, over", *summary.rows]]
        for name, found in (means | {"all": summary.rows}).items():
            rows.append([name, *(_mean(found.get(peer)) for peer in summary.rows)])
        yield from ("", *table(rows, 1))
    if summary.groups:
        peers = [p for p in (*PEERS, BEST) if any(p in means for means in summary.groups.values())]
        rows = [["Geometric mean of a group, over", *peers, "lowest"]]
        for name, found in summary.groups.items():
            rows.append([name, *(_mean(found.get(peer)) for peer in peers)])
            rows[-1].append(f"{summary.lowest[name]:.2f}x")
        yield from ("", *table(rows, 1))
    if any(result.case.size > TINY and result.speedup(*TORCH_PEERS) for result in results):
        far = sum(ratio < FAR_BEHIND for _, ratio in summary.lost)
        yield ""
        yield (
            f"Lost to the better torch peer, above {TINY} elements: {len(summary.lost)}, "
            f"of them below {FAR_BEHIND}x: {far}"
        )
        yield from table(([*r.case.columns(), f"{x:.2f}x"] for r, x in summary.lost), len(_CASE))
    for title, pairs, form in (
        (f"At {TINY} elements, opforge's time over eager's", summary.tiny, "{:.2f}"),
        ("With out=, opforge's speed as a share of the fastest copy's", summary.of_limit, "{:.0%}"),
    ):
        if pairs:
            yield from ("", title)
            yield from table(([*r.case.columns(), form.format(x)] for r, x in pairs), len(_CASE))


def _huge_pages(report: Report) -> Iterator[str]:
    if report.huge_pages is None:
        return
    usual = summarise([r for r in report.results if huge_pages.is_repeated(r.case)]).overall
    title = f"Geometric mean at {size_text(huge_pages.SIZE)} over"
    rows = [[title, "as torch comes", f"{huge_pages.VARIABLE}=1"]]
    for peer, mean in report.huge_pages["summary"]["overall"].items():
        rows.append([peer, _mean(usual.get(peer)), _mean(Mean(**mean))])
    yield from table(rows, 1)
    for name, ratio in report.huge_pages["summary"]["lost"].items():
        yield f"Lost with it: {name}, {ratio:.2f}x"
    if not report.huge_pages["is_sound"]:
        yield "With it, an op failed or a peer disagreed; --json has the causes."


def _scaling(results: Sequence[Result]) -> Iterator[str]:
    rows = [[*_CASE, "ns/element", "growth", "outputs", "peak", "peak/outputs"]]
    for step in scaling.steps(results):
        result = step.result
        times = [f"{step.seconds_per_element * 1e9:.3g}", f"{step.growth - 1:+.0%}"]
        sizes = [bytes_text(scaling.made_bytes(result)), bytes_text(result.peak_bytes)]
        share = "-" if step.peak_share is None else f"{step.peak_share:.3f}"
        rows.append([*result.case.columns(), *times, *sizes, share])
    if rows[1:]:
        yield "Scaling"
        yield from table(rows, len(_CASE))


def _startup(report: Report) -> Iterator[str]:
    if not report.startup:
        return
    rows = [["First call of a new op", "cold cache", "each further op", "warm cache"]]
    for name, found in report.startup.items():
        rows.append([name, *map(time_text, (found.cold, found.further, found.warm))])
    yield from table(rows, 1)
    ours, theirs = (getattr(report.startup.get(n), "cold", None) for n in (OURS, "compile"))
    if ours and theirs:
        yield f"With a cold cache, torch.compile takes {theirs / ours:.1f} times as long."
    for name, found in report.startup.items():
        if found.failure:
            yield f"{name} failed: {found.failure}"


def _new_shapes(report: Report) -> Iterator[str]:
    rows = [["Each call with a new shape", "mode", "shapes", OURS, "eager", "over eager's"]]
    for found in report.new_shapes:
        mode, times = "both" if found.backward else "forward", (found.ours, found.eager)
        rows.append([found.call, mode, str(found.shapes), *map(time_text, times)])
        rows[-1].append(f"{found.cost:.2f}")
    yield from table(rows, 2) if report.new_shapes else ()


def _facade(report: Report) -> Iterator[str]:
    rows = [["Cost of the facade", "torch.Tensor     ", "opforge.Tensor     ", "added"]]
    for found in report.facade:
        times = [f"{time_text(t.median)} {_spread(t)}" for t in (found.plain, found.wrapped)]
        rows.append([found.call, *times, time_text(found.added)])
    yield from table(rows, 1) if report.facade else ()


def render(report: Report, *, with_summary: bool) -> str:
    sections = (
        [headline(report.environment)],
        _cases(report.results),
        _noise(report.results),
        () if with_summary else _inputs([*report.results, *report.scaling]),
        _saved(report.results),
        _peaks(report.results),
        _notes([*report.results, *report.scaling]),
        _summary(report.results) if with_summary else (),
        _huge_pages(report),
        _scaling(report.scaling),
        _startup(report),
        _new_shapes(report),
        _facade(report),
    )
    return "\n\n".join(filter(None, ("\n".join(lines).strip("\n") for lines in sections)))
