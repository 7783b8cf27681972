"""Probes, answers and points as Python values. The command does the reading."""

from __future__ import annotations

import json
import struct
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ._command import StrPath, command, warn


def load_probes(*paths: StrPath) -> list[dict[str, Any]]:
    """Return the probe records of probe files, or of any supported public question files."""
    return _records("probes", paths)


def load_answers(*paths: StrPath) -> list[dict[str, Any]]:
    """Return one answer record for each id in a run's files: its first success, or else its last error."""
    kept: dict[str, dict[str, Any]] = {}
    for answer in _records("answers", paths):
        if answer["id"] not in kept or "error" in kept[answer["id"]]:
            kept[answer["id"]] = answer
    return list(kept.values())


def _records(kind: str, paths: Iterable[StrPath]) -> list[dict[str, Any]]:
    return [json.loads(line) for line in command("records", kind, *paths).split("\n") if line]


def load_points(scan: StrPath, *, sample: int | None = None, seed: int = 0) -> Any:
    """Return a scan's points as rows of x, y, z (metres, axis-aligned, z up) and r, g, b (0 to 255).

    ``scan`` is a scan's folder or its mesh, such as a request's ``scene_path``. The result is a float32
    array of shape (N, 6), or without NumPy a list of N tuples. ``sample`` draws exactly that many
    points, the same for the same ``seed``; they repeat only if the scan has fewer.
    """
    if not scan:
        raise ValueError('no scan was given; for a request to have a scene_path, run with scene_as="path" and scenes')
    if seed and sample is None:
        warn(f"seed={seed} has no effect: without sample, every point is returned in the file's order")
    with tempfile.TemporaryDirectory(prefix="sceneprobe-") as scratch:
        path = Path(scratch, "points.npy")
        command("points", scan, output=path, sample=sample, seed=seed)
        try:
            import numpy
        except ImportError:
            data = path.read_bytes()
            header_end = data.index(b"\n", data.index(b"}"))
            return list(struct.iter_unpack("<6f", data[header_end + 1 :]))
        return numpy.load(path)
