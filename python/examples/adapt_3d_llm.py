"""Adapting a 3D-LLM: load each scan's points, encode them once, and answer in batches.

    sceneprobe demo
    python adapt_3d_llm.py sceneprobe-demo/probes/spatial.jsonl sceneprobe-demo/data answers.jsonl

It runs as it stands, with no GPU and no other package, because the model is a stand-in whose scores
mean nothing. Change the four lines marked REPLACE.
"""

from __future__ import annotations

import argparse
import functools
import math
from typing import Any

import sceneprobe

POINTS = 4096  # REPLACE with the number of points that your encoder takes, such as 40000


class StandIn:
    """Not a real model. It names the scan's average colour, whatever the question."""

    PALETTE = (("black", (30, 30, 30)), ("brown", (130, 90, 60)), ("gray", (130, 130, 130)), ("white", (220, 220, 220)))

    def encode(self, points: Any) -> list[float]:
        return [sum(float(point[channel]) for point in points) / len(points) for channel in (3, 4, 5)]

    def generate(self, scenes: list[list[float]], prompts: list[str]) -> list[str]:
        return [min((math.dist(rgb, scene), name) for name, rgb in self.PALETTE)[1] for scene in scenes]


def main() -> None:
    parser = argparse.ArgumentParser(description="Ask a 3D-LLM the probes, and score it.")
    parser.add_argument("probes")
    parser.add_argument("scans", help="the folder of ScanNet's scans")
    parser.add_argument("answers", help="the file to append to; the same command resumes")
    parser.add_argument("--batch", type=int, default=8)
    args = parser.parse_args()

    model = StandIn()  # REPLACE: load your checkpoint, then model.cuda().eval()

    @functools.lru_cache(maxsize=256)  # as many encoded scenes as fit in memory
    def encode(scene_path: str) -> Any:
        # Rows are x, y, z in metres and r, g, b from 0 to 255. Scale them as in training. The seed is
        # fixed, so that a changed answer comes from the probe and not from another sample of points.
        points = sceneprobe.load_points(scene_path, sample=POINTS, seed=0)
        return model.encode(points)  # REPLACE: your encoder on torch.from_numpy(points), under torch.no_grad()

    def answer(requests: list[sceneprobe.Request]) -> list[str]:
        scenes = [encode(request.scene_path) for request in requests]
        prompts = [request.prompt for request in requests]
        return model.generate(scenes, prompts)  # REPLACE: your prompt format, greedy decoding, only the new text

    name = type(model).__name__
    sceneprobe.run_batches(
        args.probes, answer, args.answers, batch=args.batch, name=name, scene_as="path", scenes=args.scans
    )
    print(f"Scores of {name}:")
    print(sceneprobe.command("score", args.probes, args.answers, by="none"))


if __name__ == "__main__":
    main()
