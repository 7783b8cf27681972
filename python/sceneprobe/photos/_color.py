"""Colours in CIELAB."""

from __future__ import annotations

import numpy as np

from ._pixels import Floats, Picture

_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
_TO_XYZ /= _TO_XYZ.sum(axis=1, keepdims=True)  # relative to white
_TO_LAB = np.array([[0, 116, 0], [500, -500, 0], [0, 200, -200]])
_KNEE = 6 / 29  # where the cube root gives way to a line


def to_lab(rgb: Picture) -> Floats:
    value = rgb / 255
    xyz = np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4) @ _TO_XYZ.T
    lab: Floats = np.where(xyz > _KNEE**3, np.cbrt(xyz), xyz / (3 * _KNEE**2) + 4 / 29) @ _TO_LAB.T - [16, 0, 0]
    return lab


def to_rgb(lab: Floats) -> Picture:
    root = (lab + np.array([16, 0, 0])) @ np.linalg.inv(_TO_LAB).T
    xyz = np.where(root > _KNEE, root**3, (root - 4 / 29) * 3 * _KNEE**2)
    linear = np.clip(xyz @ np.linalg.inv(_TO_XYZ).T, 0, 1)
    value = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    rgb: Picture = np.rint(value * 255).astype(np.uint8)
    return rgb


def difference(a: Picture, b: Picture) -> Floats:
    """CIE76 distance, pixel by pixel. About 2 can just be seen."""
    distance: Floats = np.linalg.norm(to_lab(a) - to_lab(b), axis=-1)
    return distance
