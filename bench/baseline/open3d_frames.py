"""Speed baseline for `frames`: Open3D casts a ray through each pixel, on one thread.

Usage: python open3d_frames.py SCAN_vh_clean_2.ply POSES_DIR        (pip install open3d)
The camera is the depth camera of the scan's .txt file. It finds each pixel's triangle, and does not count objects.
Prints one JSON object with the number of frames.
"""

import json
import sys
from pathlib import Path

import numpy as np
import open3d


def main(mesh_path: str, poses: Path) -> None:
    lines = Path(mesh_path.replace("_vh_clean_2.ply", ".txt")).read_text().splitlines()
    meta = dict(line.split(" = ", 1) for line in lines if " = " in line)
    camera = np.eye(3)
    camera[[0, 1, 0, 1], [0, 1, 2, 2]] = [float(meta[f"{key}_depth"]) for key in ("fx", "fy", "mx", "my")]
    caster = open3d.t.geometry.RaycastingScene(nthreads=1)
    caster.add_triangles(open3d.t.io.read_triangle_mesh(mesh_path))
    drawn = 0
    for path in poses.glob("[0-9]*.txt"):
        if np.isfinite(to_world := np.loadtxt(path)).all():
            size = int(meta["depthWidth"]), int(meta["depthHeight"])
            caster.cast_rays(caster.create_rays_pinhole(camera, np.linalg.inv(to_world), *size), nthreads=1)
            drawn += 1
    print(json.dumps({"frames": drawn}))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
