"""What an edit must pass. A reason holds no name or number, so that sceneprobe can count the dialogues by it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ._color import difference
from ._pixels import Box, Mask, Picture, bounds, filled, frame

_LEAST_SCORE = 0.7  # SAM's own estimate of its mask's IoU
_LEAST_PIXELS = 200
_LEAST_FILL = 0.2  # of the box, by the mask
_LEAST_AGREEMENT = 0.55  # IoU of the box and the mask's own box
_MOST_SPILL = 0.1  # of the mask, beyond the box and its slack
_MOST_COVERED = 0.25  # of another object
_MOST_OVERHANG = 0.25  # of a swap's new object, beyond the old one
_LEAST_CHANGE = {"recolor": 20, "remove": 6, "swap": 6}  # median CIE76 distance


class Refusal(Exception):
    """Why an edit cannot be made well. It is no failure of the editor."""


class Outline(NamedTuple):
    """A segmenter's mask, and its confidence from 0 to 1."""

    mask: Mask
    score: float


def plausible(outline: Outline, box: Box) -> Mask:
    """The mask, without stray pixels far from the box, if it can be that of the object in the box."""
    box = box.within(frame(outline.mask))
    mask = outline.mask & filled(box.grown(2 + max(box.width, box.height) // 10), outline.mask)
    pixels = int(mask.sum())
    if pixels < _LEAST_PIXELS:
        raise Refusal("the object is too small to see")
    if outline.score < _LEAST_SCORE:
        raise Refusal("the object has no clear outline")
    own = bounds(mask)
    shared = own.within(box).area
    if (
        pixels < (1 - _MOST_SPILL) * outline.mask.sum()
        or pixels < _LEAST_FILL * box.area
        or shared < _LEAST_AGREEMENT * (own.area + box.area - shared)
    ):
        raise Refusal("the mask does not fit the box")
    return mask


def spared(other: Mask, box: Box, changed: Mask) -> None:
    """Refuse a change that covers another object, which is the part of a mask in its box, or else the whole box."""
    whole = filled(box, changed)
    other = other & whole if (other & whole).any() else whole
    if (other & changed).sum() > _MOST_COVERED * other.sum():
        raise Refusal("it covers another object that the dialogue names")


def in_place(body: Mask, hole: Mask) -> None:
    """Refuse a new object that reaches far beyond the old one, where something may stand in front."""
    if (body & ~hole).sum() > _MOST_OVERHANG * body.sum():
        raise Refusal("the new object would hide what is around the old one")


def visible(before: Picture, after: Picture, mask: Mask, op: str) -> None:
    if np.median(difference(before[mask], after[mask])) < _LEAST_CHANGE[op]:
        raise Refusal("the object looks much as it did")
