"""Recolouring. It knows no colour by name: sceneprobe sends the values, and names the result."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ._checks import Refusal
from ._color import to_lab, to_rgb
from ._pixels import Floats, Mask, Picture, bounds, mix, soften

_SHADE = np.array([0.4, 1, 1])  # light and shade move lightness more than they move hue
_SAME, _OTHER = 18, 32  # distances from the object's main colour, between which the paint fades out
_DARK, _LIGHT = (
    15,
    62,
)  # lightnesses. What is darker than the first has too little shading to be as light as the second.


def recolor(picture: Picture, mask: Mask, old: Sequence[int] | None, new: Sequence[int]) -> Picture:
    """Give an object's main colour about the value ``new``. No pixel outside the mask changes.

    Each pixel stays lighter or darker than the others. Parts of another colour, such as a logo, are left alone.
    ``old`` says roughly what the main colour is.
    """
    window = bounds(mask).slices
    lab, inside = to_lab(picture[window]), mask[window]
    main, target = _main_color(lab[inside], old), to_lab(np.array(new, np.uint8))
    if main[0] < _DARK and target[0] > _LIGHT:
        raise Refusal("the object is too dark to take a light colour")
    # An object in the shade stays a little darker than the plain colour, as far as that keeps its name.
    level = np.clip(target[0] + np.clip((main[0] - target[0]) / 3, -5 if target[0] > _LIGHT else -12, 0), 14, 88)
    lightness = _shaded(lab[..., 0] - main[0], level, max(1, (level + 16) / (main[0] + 16)))
    # Deep shade and highlights hold less colour.
    strength = np.minimum(np.minimum(lightness / target[0], (100 - lightness) / (100 - target[0])), 0.9)
    painted = to_rgb(np.dstack([lightness, strength * target[1], strength * target[2]]))
    likeness = np.zeros(mask.shape, np.float32)
    likeness[window] = inside * (_OTHER - np.linalg.norm((lab - main) * _SHADE, axis=-1)) / (_OTHER - _SAME)
    result = picture.copy()
    result[window] = mix(picture[window], painted, soften(likeness.clip(0, 1), 0.8)[window] * inside)
    return result


def _main_color(lab: Floats, old: Sequence[int] | None) -> Floats:
    """The median of the pixels, or of the two thirds of them that are most like ``old``."""
    if old is not None:
        distance = np.linalg.norm(lab - to_lab(np.array(old, np.uint8)), axis=-1)
        lab = lab[distance <= np.quantile(distance, 2 / 3)]
    median: Floats = np.median(lab, axis=0)
    return median


def _shaded(offset: Floats, level: float, gain: float) -> Floats:
    """Lightness about a new level. A lighter paint widens the offsets, and they bend to stay between 0 and 100."""
    room = np.where(offset > 0, 100 - level, level)
    lightness: Floats = level + room * np.tanh(gain * offset / room)
    return lightness
