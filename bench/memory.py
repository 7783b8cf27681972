"""Time the Python package's scoring of 1,000 answers that are in memory. It needs the package and pandas."""

from __future__ import annotations

import functools
import os
import statistics
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import pandas

import sceneprobe

ANSWERS, RUNS = 1000, 9


def cost(call: Callable[[], object]) -> tuple[float, float]:
    """Return the seconds of one call, and its CPU seconds with those of the command."""
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    call()
    return time.perf_counter() - wall, sum(os.times()[:4]) - cpu


def main(folder: Path) -> None:
    sceneprobe.command("probe", "suite", name="core-1", output=folder / "suite.jsonl")
    suite = pandas.DataFrame(sceneprobe.load_probes(folder / "suite.jsonl"))
    place = {group: i for i, group in enumerate(suite["group"].drop_duplicates().sample(frac=1, random_state=0))}
    frame = suite.sort_values("group", key=lambda groups: groups.map(place), kind="stable").head(ANSWERS)
    probes = [row.dropna().to_dict() for _, row in frame.iterrows()]
    replies = [probe["answers"][0] if i % 3 else "yes" for i, probe in enumerate(probes)]
    said = pandas.DataFrame({"id": frame["id"], "answer": replies})
    files = folder / "probes.jsonl", folder / "answers.jsonl"
    for table, path in zip([frame, said], files):
        table.to_json(path, orient="records", lines=True)

    inputs = {
        "Two files": files,
        "A list of probes, and a list of replies": (probes, replies),
        "A list of probes, and a dict of replies": (probes, dict(zip(said["id"], replies))),
        "Two data frames": (frame, said),
    }
    calls: dict[str, Callable[[], object]] = {
        name: functools.partial(sceneprobe.score, *given) for name, given in inputs.items()
    }
    if any(call() != sceneprobe.score(*files) for call in calls.values()):
        raise SystemExit("the results differ from that of the files")
    calls["Two lists, with every reply a sentence"] = lambda: sceneprobe.score(probes, [f"It is {r}." for r in replies])
    runs = [[cost(call) for call in calls.values()] for _ in range(RUNS)]  # they take turns
    print("| | Seconds | CPU seconds |\n|---|--:|--:|")
    for name, costs in zip(calls, zip(*runs)):
        walls, cpus = zip(*costs)
        print(f"| {name} | {statistics.median(walls):.3f} | {statistics.mean(cpus):.3f} |")


if __name__ == "__main__":
    os.environ["SCENEPROBE_METEOR"] = "off"
    warnings.simplefilter("ignore", sceneprobe.SceneprobeWarning)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
