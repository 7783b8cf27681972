"""Pictures, masks and boxes as arrays."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

Picture = NDArray[np.uint8]  # rows, columns, sRGB
Mask = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]


class Box(NamedTuple):
    """Pixels from a picture's top left corner. The right and the bottom edge lie outside the box."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return max(0, self.right - self.left)

    @property
    def height(self) -> int:
        return max(0, self.bottom - self.top)

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)

    def grown(self, by: int) -> Box:
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def within(self, other: Box) -> Box:
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))


def read(path: str) -> Picture:
    """A picture's pixels as they are stored, which is how boxes count them."""
    with Image.open(path) as file:
        return np.asarray(file.convert("RGB"))


def frame(array: NDArray[Any]) -> Box:
    return Box(0, 0, array.shape[1], array.shape[0])


def bounds(mask: Mask) -> Box:
    """The box of a mask that is not empty."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return Box(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)


def filled(box: Box, like: NDArray[Any]) -> Mask:
    mask = np.zeros(like.shape[:2], bool)
    mask[box.within(frame(like)).slices] = True
    return mask


def grow(mask: Mask, by: int) -> Mask:
    """Add a rim of so many pixels, with its corners cut."""
    for step in range(by):
        wide = mask.copy()
        wide[:, 1:] |= mask[:, :-1]
        wide[:, :-1] |= mask[:, 1:]
        source, mask = wide if step % 2 else mask, wide.copy()
        mask[1:] |= source[:-1]
        mask[:-1] |= source[1:]
    return mask


def shrink(mask: Mask, by: int) -> Mask:
    return ~grow(~mask, by)


def soften(weights: Mask | Floats, radius: float) -> Floats:
    """Blur weights from 0 to 1."""
    gray = Image.fromarray(np.rint(weights * 255.0).astype(np.uint8))
    return np.asarray(gray.filter(ImageFilter.GaussianBlur(radius)), np.float32) / 255


def mix(under: Picture, over: Picture, weights: Floats) -> Picture:
    """Lay one picture over another. Where the weight is 0, the pixel stays exactly as it was."""
    mixed: Picture = np.rint(under + (over.astype(np.float32) - under) * weights[..., None]).astype(np.uint8)
    return mixed


def resize(pixels: Picture, width: int, height: int) -> Picture:
    return np.asarray(Image.fromarray(pixels).resize((width, height), Image.Resampling.LANCZOS))
