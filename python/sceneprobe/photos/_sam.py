"""Masks from boxes, by Segment Anything."""

from __future__ import annotations

import functools
from typing import Any

import torch
import transformers

from ._checks import Outline
from ._pixels import Box, read

_KEPT = 32  # embeddings, of up to 16 MB each. Edits come picture by picture, so these are mostly donors'.


class Sam:
    """SAM or SAM 2, by its name on the hub or its folder."""

    def __init__(self, name: str, device: str, dtype: Any) -> None:
        self._processor = transformers.AutoProcessor.from_pretrained(name)
        self._model = transformers.AutoModelForMaskGeneration.from_pretrained(name, dtype=dtype).to(device)
        self._embedded = functools.lru_cache(_KEPT)(self._embed)

    def __call__(self, path: str, box: Box) -> Outline:
        picture, embedding = self._embedded(path)
        inputs = self._processor(images=picture, input_boxes=[[list(map(float, box))]], return_tensors="pt")
        boxes = inputs["input_boxes"].to(self._model.device, torch.float32)
        with torch.inference_mode():
            found = self._model(image_embeddings=embedding, input_boxes=boxes, multimask_output=False)
        sizes = {key: inputs[key] for key in ("original_sizes", "reshaped_input_sizes") if key in inputs}
        masks = self._processor.post_process_masks(found.pred_masks.float().cpu(), **sizes)
        return Outline(masks[0][0, 0].numpy(), float(found.iou_scores.max()))

    def _embed(self, path: str) -> tuple[Any, Any]:
        picture = read(path).copy()  # PyTorch wants an array that it may write to
        pixels = self._processor(images=picture, return_tensors="pt")["pixel_values"]
        with torch.inference_mode():
            return picture, self._model.get_image_embeddings(pixels.to(self._model.device, self._model.dtype))
