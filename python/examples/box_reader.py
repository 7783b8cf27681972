"""A model without learning: it reads a question's words, and answers from the scan's labelled boxes.

    sceneprobe index SCANS -o scenes.jsonl
    sceneprobe run quick-1.jsonl --model "exec:python box_reader.py scenes.jsonl" -o answers.jsonl

It shows that the suites can be passed by looking. It shares no code with what wrote their questions, needs only
the standard library, and knows no synonyms. Lengths are in metres, and z is up.
"""

from __future__ import annotations

import json
import math
import re
import sys
from typing import NamedTuple

NEAR = 0.8  # the widest gap between things that are near each other
SIDES = ("front", "left", "behind", "right")  # a quarter turn apart, anticlockwise

Point = tuple[float, float]


class Box(NamedTuple):
    label: str
    low: list[float]
    high: list[float]

    @property
    def middle(self) -> Point:
        return (self.low[0] + self.high[0]) / 2, (self.low[1] + self.high[1]) / 2

    def size(self, axis: int) -> float:
        return self.high[axis] - self.low[axis]

    def gap(self, other: Box, axes: int = 3) -> float:
        return math.hypot(*(max(0, self.low[i] - other.high[i], other.low[i] - self.high[i]) for i in range(axes)))

    def is_above(self, other: Box) -> bool:
        return self.gap(other, axes=2) < 0.2 and self.low[2] > other.high[2] - 0.2


def bearing(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def nearest(boxes: list[Box], to: Box) -> Box:
    return min(boxes, key=to.gap)


def spot(x: float, y: float) -> Box:
    return Box("", [x, y, -math.inf], [x, y, math.inf])


def where(text: str, room: list[Box], named: list[list[Box]]) -> str:
    """Answer from a standpoint, whose situation names a landmark and says on which side it is."""
    situation = text.split("\n")[0]
    floor = max((box for box in room if box.label == "floor"), key=lambda box: box.size(0) * box.size(1))
    if "of the room" in situation:
        here = spot(*floor.middle)
        landmark = nearest(named[0], here)
    elif "way between" in situation:
        (ax, ay), (bx, by) = named[0][0].middle, named[1][0].middle
        here, landmark = spot((ax + bx) / 2, (ay + by) / 2), named[2][0]
    elif re.search("(right|step) in front of the", situation):
        # A thing's front is the long side that looks toward the middle of the room. A toilet's is a short one.
        landmark = named[0][0]
        across = int((landmark.size(1) < landmark.size(0)) != (landmark.label == "toilet"))
        place = list(landmark.middle)
        place[across] += math.copysign(landmark.size(across) / 2 + 0.5, floor.middle[across] - place[across])
        here = spot(*place)
    else:
        here = named[0][0]
        landmark = nearest(named[1], here)
    cues = ("in front of me|facing it", "my left", "behind me|my back", "my right")
    side = next(i for i, cue in enumerate(cues) if re.search(cue, situation))
    turn = bearing(here.middle, nearest(named[-1], here).middle) - bearing(here.middle, landmark.middle)
    return SIDES[(side + round(turn / (math.pi / 2))) % 4]


def left_or_right(text: str, named: list[list[Box]]) -> str:
    if ", if you " in text:  # the object comes first
        named = [*named[1:], named[0]]
    here = named[0][0]
    ahead, target = (bearing(here.middle, nearest(boxes, here).middle) for boxes in named[1:])
    turned = bool(re.search("back to|away from", text))
    return "left" if (math.sin(target - ahead) > 0) != turned else "right"


def closer(text: str, names: list[str], named: list[list[Box]]) -> str:
    start = re.search(r"(?:to|from|at) the (.*)", text)
    at = next(i for i, name in enumerate(names) if start and start[1].startswith(name))
    gaps = sorted((nearest(named[i], named[at][0]).gap(named[at][0]), names[i]) for i in range(3) if i != at)
    return gaps[bool(re.search("f[au]rther", text))][1]


def length(text: str, named: list[list[Box]]) -> float:
    if len(named) == 2:
        return min(a.gap(b) for a in named[0] for b in named[1])
    box = named[0][0]
    return box.size(2) if re.search("tall|height|bottom", text) else max(box.size(0), box.size(1))


def holds(text: str, named: list[list[Box]]) -> bool:
    if len(named) == 1:
        return bool(named[0])
    pairs = [(a, b) for a in named[0] for b in named[1]]
    if re.search(r"\b(above|over)\b", text):
        return any(a.is_above(b) for a, b in pairs)
    if re.search(r"\b(under|below)\b", text):
        return any(b.is_above(a) for a, b in pairs)
    return any(a.gap(b) <= NEAR for a, b in pairs)


class Reader:
    def __init__(self, path: str) -> None:
        with open(path, encoding="utf-8") as lines:
            scans = [json.loads(line) for line in lines]
        self.rooms = {s["scene_id"]: [Box(o["label"], o["min"], o["max"]) for o in s["objects"]] for s in scans}
        labels = {box.label for room in self.rooms.values() for box in room}
        labels -= {"can", "stand", "step", "object"} | {
            label + "s" for label in labels
        }  # words that questions use otherwise
        longest_first = sorted(labels, key=lambda label: (-len(label), label))
        self.names = re.compile(rf"\b({'|'.join(map(re.escape, longest_first))})(?:e?s)?\b")

    def answer(self, scene_id: str, text: str, choices: list[str]) -> str:
        room, text = self.rooms[scene_id], text.split("\nA. ")[0].lower().replace("shelves", "shelf")
        names = self.names.findall(text)
        named = [[box for box in room if re.search(rf"\b{re.escape(name)}s?$", box.label)] for name in names]
        if text.startswith("i am standing"):
            return where(text, room, named)
        if re.search("left or right|right or left", text):
            return left_or_right(text, named)
        if "meters" in text:
            metres = length(text, named)
            return min(choices, key=lambda c: abs(float(c.split()[0]) - metres)) if choices else f"{metres:.2f}"
        if re.search("how many|number of", text):
            return str(len(named[0]))
        if len(names) == 3:
            return closer(text, names, named)
        return "yes" if holds(text, named) else "no"


def main() -> None:
    reader = Reader(sys.argv[1])
    for line in sys.stdin:
        request = json.loads(line)
        try:
            answer = reader.answer(request["scene_id"], request["prompt"], request.get("choices", []))
        except (IndexError, ValueError, StopIteration):  # a name that no box has
            answer = "I cannot tell."
        print(json.dumps({"id": request["id"], "answer": answer}), flush=True)


if __name__ == "__main__":
    main()
