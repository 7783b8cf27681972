"""Putting an object of one photograph into another."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ._checks import Refusal
from ._color import to_lab, to_rgb
from ._pixels import Box, Floats, Mask, Picture, bounds, resize, shrink, soften

_LEAST_PIXELS = 1500  # of the object in its own photograph, below which it is hard to know out of context
_MOST_ZOOM = 1.6  # beyond which the object is plainly blurred
_MOST_STRETCH = 1.2
_LEAST_FILL = 0.4  # of the old object's box, by the new one's
_LEAST_SIDE = 28  # pixels, of a square of the new object's area
_LEAST_BODY = 0.6  # of the mask, left once its rim is taken off
_LIGHT = 0.3  # how far the object takes on the light of its new picture


class Cutout(NamedTuple):
    """An object in its new place. Both arrays are of the new picture's size."""

    pixels: Picture
    weights: Floats


def cut_out(donor: Picture, mask: Mask, picture: Picture, place: Box) -> Cutout:
    """Scale the donor's object to fit the place, and stand it on the place's lower edge."""
    own = bounds(mask)
    body = shrink(mask, 1)  # the rim holds some of the old background
    if mask.sum() < _LEAST_PIXELS or shrink(body, 1).sum() < _LEAST_BODY * mask.sum():
        raise Refusal("the object is too small or too thin to cut out")
    across, down = place.width / own.width, place.height / own.height
    most = min(_MOST_STRETCH * min(across, down), _MOST_ZOOM)
    width, height = max(1, round(own.width * min(across, most))), max(1, round(own.height * min(down, most)))
    if width * height < _LEAST_FILL * place.area or width * height * mask.sum() / own.area < _LEAST_SIDE**2:
        raise Refusal("the object would be too small")
    left = place.left + (place.width - width) // 2
    window = Box(left, place.bottom - height, left + width, place.bottom).slices
    light = _LIGHT * (_light(picture) - _light(donor))
    cutout = Cutout(picture.copy(), np.zeros(picture.shape[:2], np.float32))
    cutout.pixels[window] = to_rgb(to_lab(resize(donor[own.slices], width, height)) + light)
    opacity = np.rint(soften(body, 0.7)[own.slices] * 255).astype(np.uint8)
    cutout.weights[window] = resize(opacity, width, height) / 255
    return cutout


def _light(picture: Picture) -> Floats:
    mean: Floats = to_lab(picture[::4, ::4]).mean(axis=(0, 1))
    return mean
