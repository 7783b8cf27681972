"""One edit, from the request to the checked picture."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from PIL import Image

from .._protocol import Reply, Request
from ._checks import Outline, Refusal, in_place, plausible, spared, visible
from ._pixels import Box, Mask, Picture, bounds, frame, grow, mix, read, shrink
from ._recolor import recolor
from ._swap import Cutout, cut_out

Edit = Mapping[str, Any]  # a line of the edit plan


class Inpainter(Protocol):
    def erase(self, picture: Picture, hole: Mask, seen: Mask, name: str) -> Picture:
        """Fill the hole with background, in place of the named object. Only ``seen`` will stay in view."""

    def blend(self, picture: Picture, seam: Mask, name: str) -> Picture:
        """Hide the seam about the named object, which was pasted."""


class Editor:
    """Carries out a request's edit, or replies with the reason why it cannot be made well."""

    def __init__(self, segment: Callable[[str, Box], Outline], inpainter: Inpainter) -> None:
        self._segment, self._inpainter = segment, inpainter

    def __call__(self, request: Request) -> Reply:
        edit = request.edit
        if edit is None:
            raise ValueError("the request holds no edit; give this program to probe dialogue --image-editor")
        try:
            result, mask = self._edit(edit)
        except Refusal as refusal:
            return Reply("", refusal=str(refusal))
        Image.fromarray(result).save(edit["output"], "PNG")
        Image.fromarray(mask).save(edit["mask"], "PNG")
        return Reply("done")

    def _edit(self, edit: Edit) -> tuple[Picture, Mask]:
        picture, mask = self._object(edit)
        make = {"recolor": self._recolor, "remove": self._remove, "swap": self._swap}[edit["op"]]
        result = make(edit, picture, mask)
        visible(picture, result, mask, edit["op"])
        return result, mask

    def _object(self, where: Edit) -> tuple[Picture, Mask]:
        picture, box = read(where["image"]), Box(*where["box"])
        if tuple(where["size"]) != frame(picture)[2:]:
            raise Refusal("the picture is not of the size that its graph states")
        return picture, plausible(self._segment(where["image"], box), box)

    def _recolor(self, edit: Edit, picture: Picture, mask: Mask) -> Picture:
        self._spare(edit, mask)
        return recolor(picture, mask, edit.get("old_rgb"), edit["new_rgb"])

    def _remove(self, edit: Edit, picture: Picture, mask: Mask) -> Picture:
        hole = _hole(mask)
        self._spare(edit, hole)
        return self._inpainter.erase(picture, hole, hole, edit["old"])

    def _swap(self, edit: Edit, picture: Picture, mask: Mask) -> Picture:
        cutout = self._donated(edit, picture, bounds(mask))
        hole, body = _hole(mask), cutout.weights > 0.5
        in_place(body, hole)
        self._spare(edit, hole | body)
        emptied = self._inpainter.erase(picture, hole, hole & ~body, edit["old"])
        pasted = mix(emptied, cutout.pixels, cutout.weights)
        return self._inpainter.blend(pasted, grow(body, 3) & ~shrink(body, 1), edit["new"])

    def _donated(self, edit: Edit, picture: Picture, place: Box) -> Cutout:
        for donor in edit.get("donors", ()):
            try:
                return cut_out(*self._object(donor), picture, place)
            except Refusal:
                continue
        raise Refusal("no other photograph has a clear object of the new class that fits the place")

    def _spare(self, edit: Edit, changed: Mask) -> None:
        own = Box(*edit["box"])
        for other in edit.get("keep", ()):
            box = Box(*other["box"])
            shared = box.within(own).area
            # A man is still there once his shirt is recoloured. A white van is no longer white once its side is.
            wears = edit["op"] == "recolor" and not other.get("color") and 0.9 * own.area < shared < 0.8 * box.area
            if not wears and changed[box.within(frame(changed)).slices].any():
                spared(self._segment(edit["image"], box).mask, box, changed)


def _hole(mask: Mask) -> Mask:
    """The mask with a rim for the object's blurred edge, which would otherwise be carried into the fill."""
    return grow(mask, 3 + int(mask.sum() ** 0.5) // 40)
