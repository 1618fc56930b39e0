"""A script that reads the JSON reports of an earlier release can read today's."""

import json
from pathlib import Path

STORED = Path(__file__).parents[1] / "stored" / "0.2.0"


def _fields(value, path=""):
    """Each path that leads to a value, with its kind. The rows of a list share a path."""
    if isinstance(value, dict):
        return {path} | {x for key, own in value.items() for x in _fields(own, f"{path}/{key}")}
    if isinstance(value, list):
        rows = [item for item in value if isinstance(item, dict)]
        return {f"{path}: list"} | {x for row in rows for x in _fields(row, f"{path}[]")}
    kind = {bool: "bool", str: "text", int: "number", float: "number"}.get(type(value))
    return {path, f"{path}: {kind}"} if kind else {path}


def assert_reads_as(name, report):
    stored = json.loads((STORED / f"bench_{name}.json").read_text())
    assert (report["format"], report["version"]) == (stored["format"], stored["version"])
    assert set(stored.pop("environment")) <= set(report["environment"])
    assert _fields(stored) - _fields(report) == set()
