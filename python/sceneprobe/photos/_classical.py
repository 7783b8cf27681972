"""Inpainting without a model, by OpenCV."""

from __future__ import annotations

import cv2
import numpy as np

from ._checks import Refusal
from ._color import difference
from ._pixels import Mask, Picture, bounds, frame, grow, mix, shrink, soften

_REACH = 48  # pixels about the hole from which patches are taken
_RIM = 4  # pixels
_MOST_ERROR = 9  # mean CIE76 distance on the rim
_MOST_DETAIL = 1.4  # in a fill, as a multiple of that around it
_DEEPEST = 32  # pixels from a hole's edge


class Classical:
    """Fills a hole with shifted patches of its surroundings. That suits a wall, water or a road, and little else."""

    def erase(self, picture: Picture, hole: Mask, seen: Mask, name: str) -> Picture:
        window = bounds(hole).grown(_REACH).within(frame(picture)).slices
        around, hole = np.ascontiguousarray(picture[window]), hole[window]
        if not _simple(around, hole, seen[window]):
            raise Refusal("the background is too busy to fill without an inpainting model")
        lab = cv2.cvtColor(around, cv2.COLOR_RGB2Lab)
        patched = np.zeros_like(lab)
        cv2.setRNGSeed(0)
        cv2.xphoto.inpaint(lab, (~hole).astype(np.uint8), patched, cv2.xphoto.INPAINT_SHIFTMAP)
        result = picture.copy()
        result[window] = mix(around, np.asarray(cv2.cvtColor(patched, cv2.COLOR_Lab2RGB)), soften(hole, 0.7) * hole)
        if _cluttered(result[window], hole, seen[window]):
            raise Refusal("the fill copies part of another object")
        return result

    def blend(self, picture: Picture, seam: Mask, name: str) -> Picture:
        """The cutout's soft edge is all the blending there is."""
        return picture


def _simple(picture: Picture, hole: Mask, seen: Mask) -> bool:
    """Whether the hole is shallow, and the known pixels at its edge can be predicted from those farther out."""
    rim = grow(seen, _RIM) & ~hole
    if not rim.any():
        return not seen.any()
    predicted = np.asarray(cv2.inpaint(picture, grow(hole, _RIM).astype(np.uint8), 5, cv2.INPAINT_TELEA))
    return bool(difference(picture[rim], predicted[rim]).mean() <= _MOST_ERROR and not shrink(seen, _DEEPEST).any())


def _cluttered(picture: Picture, hole: Mask, seen: Mask) -> bool:
    """Whether the fill has more detail than its surroundings, as when one ski takes the place of the other."""
    detail = difference(picture, np.asarray(cv2.GaussianBlur(picture, (0, 0), 2)))
    inside, around = shrink(hole, 3) & seen, grow(hole, 2 * _RIM) & ~hole
    return bool(inside.any() and detail[inside].mean() > _MOST_DETAIL * max(2, detail[around].mean()))
