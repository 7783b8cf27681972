"""Speed baseline for `index`: per-object boxes and mean colours with vectorised NumPy, on one core.

Usage: python numpy_index.py SCANS_DIR        (pip install numpy plyfile)
The scans are ScanNet's, or those of ScanNet++.
Prints one JSON object: scans, objects and the seconds spent after the imports.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
from plyfile import PlyData


def files(scan: Path) -> tuple[Path, Path, Path, Path | None]:
    """Return the paths of a scan's mesh, segments, objects and alignment."""
    if (inner := scan / "scans").is_dir():
        return inner / "mesh_aligned_0.05.ply", inner / "segments.json", inner / "segments_anno.json", None
    stem = str(scan / scan.name)
    return (
        Path(stem + "_vh_clean_2.ply"),
        Path(stem + "_vh_clean_2.0.010000.segs.json"),
        Path(stem + ".aggregation.json"),
        Path(stem + ".txt"),
    )


def measure(scan: Path) -> tuple[np.ndarray, ...]:
    """Return the ids, lower corners, upper corners and mean colours of one scan's objects."""
    ply, segments, groups, meta = files(scan)
    mesh = PlyData.read(ply, known_list_len={"face": {"vertex_indices": 3}})
    vertex = mesh["vertex"].data
    xyz = np.stack([vertex[k] for k in "xyz"], 1)
    rgb = np.stack([vertex[k] for k in ("red", "green", "blue")], 1).astype(float)
    for line in meta.read_text().splitlines() if meta else []:
        if line.startswith("axisAlignment"):
            matrix = np.array(line.split("=")[1].split(), float).reshape(4, 4)
            xyz = xyz @ matrix[:3, :3].T + matrix[:3, 3]
    segment = np.array(json.loads(segments.read_bytes())["segIndices"])
    owner = np.full(segment.max() + 1, -1)
    for group in json.loads(groups.read_bytes())["segGroups"]:
        owner[group["segments"]] = group["objectId"]
    instance = owner[segment]
    order = np.argsort(instance, kind="stable")
    order = order[instance[order] >= 0]
    ids, starts, sizes = np.unique(instance[order], return_index=True, return_counts=True)
    xyz = xyz[order]
    colours = np.add.reduceat(rgb[order], starts) / sizes[:, None]
    return ids, np.minimum.reduceat(xyz, starts), np.maximum.reduceat(xyz, starts), colours


if __name__ == "__main__":
    scans = [d for d in sorted(Path(sys.argv[1]).iterdir()) if files(d)[2].exists()]
    start = time.perf_counter()
    objects = sum(len(measure(scan)[0]) for scan in scans)
    print(json.dumps({"scans": len(scans), "objects": objects, "seconds": time.perf_counter() - start}))
