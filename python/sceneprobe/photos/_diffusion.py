"""Inpainting by a diffusers pipeline."""

from __future__ import annotations

from typing import Any

import diffusers
import numpy as np
import torch
from PIL import Image

from ._checks import Refusal
from ._pixels import Box, Mask, Picture, bounds, frame, grow, mix, resize, soften


class Diffusion:
    """A model that AutoPipelineForInpainting loads, and that takes a negative prompt, as Stable Diffusion does."""

    def __init__(self, name: str, device: str, dtype: Any, *, size: int, steps: int, seed: int) -> None:
        self._pipeline = diffusers.AutoPipelineForInpainting.from_pretrained(name, dtype=dtype).to(device)
        self._pipeline.set_progress_bar_config(disable=True)
        self._size, self._steps, self._seed = size, steps, seed

    def erase(self, picture: Picture, hole: Mask, seen: Mask, name: str) -> Picture:
        return self._paint(picture, hole, "a photograph of the empty background", name)

    def blend(self, picture: Picture, seam: Mask, name: str) -> Picture:
        return self._paint(picture, seam, f"a photograph of the {name}", "collage, outline")

    def _paint(self, picture: Picture, mask: Mask, prompt: str, negative: str) -> Picture:
        """Paint a square about the mask, and take only the mask from it, since the autoencoder alters every pixel."""
        square = _square(bounds(mask), frame(picture), self._size // 2)
        window, size = square.slices, self._size
        painted = self._pipeline(
            prompt=prompt,
            negative_prompt=negative,
            image=Image.fromarray(resize(picture[window], size, size)),
            mask_image=Image.fromarray(grow(mask, 2)[window]).convert("L").resize((size, size)),
            width=size,
            height=size,
            num_inference_steps=self._steps,
            generator=torch.Generator().manual_seed(self._seed),  # afresh, so that no edit depends on those before it
        ).images[0]
        if painted.getbbox() is None:  # as a safety checker leaves it
            raise Refusal("the inpainter gave a black picture")
        over = picture.copy()
        over[window] = resize(np.asarray(painted), square.width, square.height)
        return mix(picture, over, soften(mask, 1) * mask)


def _square(box: Box, whole: Box, least: int) -> Box:
    """A square of twice the box's longer side about it, moved and then cut to lie within the whole."""
    side = max(2 * box.width, 2 * box.height, least)
    left = max(0, min((box.left + box.right - side) // 2, whole.right - side))
    top = max(0, min((box.top + box.bottom - side) // 2, whole.bottom - side))
    return Box(left, top, left + side, top + side).within(whole)
