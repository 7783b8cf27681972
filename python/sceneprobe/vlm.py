"""Any Hugging Face vision-language model, as a model for sceneprobe. It needs the package's extra "vlm".

sceneprobe run probes.jsonl --model "exec:python -m sceneprobe.vlm NAME" --frames posed_images -o answers.jsonl

from sceneprobe.vlm import VisionLanguageModel
sceneprobe.run("probes.jsonl", VisionLanguageModel(NAME), "answers.jsonl", frames="posed_images")
"""

from __future__ import annotations

import argparse
import importlib
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from ._protocol import Reply, Request
from ._serve import serve

__all__ = ["VisionLanguageModel"]

_MAX_TOKENS = 32
_QUESTION_TOKENS = 96  # room for the three questions of Q-Probing
_DTYPES = ("auto", "bfloat16", "float16", "float32")


class VisionLanguageModel:
    """Greedy decoding with a model that transformers' AutoModelForImageTextToText loads.

    ``name`` is a name on the hub, or a folder. A request's pictures or video go with its last message, after a
    dialogue's earlier turns. A request with neither is asked as text alone.

    ``max_side`` shrinks each picture until its longer side has at most that many pixels. ``split=False`` stops a
    processor that cuts each picture into tiles, as SmolVLM's and InternVL's do, from doing so.
    ``device`` is by default the first GPU, if there is one, and ``"auto"`` spreads the model over all.
    """

    def __init__(
        self,
        name: str,
        *,
        max_tokens: int = _MAX_TOKENS,
        max_side: int | None = None,
        split: bool = True,
        dtype: str = "auto",
        device: str | None = None,
    ) -> None:
        if max_tokens < 1 or (max_side is not None and max_side < 1):
            raise ValueError("the limits on tokens and on a picture's side must be at least 1")
        torch, transformers = _need("torch"), _need("transformers")
        self._max_tokens, self._max_side = max_tokens, max_side
        self.processor = transformers.AutoProcessor.from_pretrained(name)
        if not hasattr(self.processor, "image_processor") or not self.processor.chat_template:
            raise ValueError(
                f"{name} takes no pictures or has no chat template; name an instruction-tuned vision model"
            )
        self._options = {} if split else _without_tiles(self.processor.image_processor, name)
        self.model = transformers.AutoModelForImageTextToText.from_pretrained(
            name, dtype=dtype, device_map=device or ("cuda" if torch.cuda.is_available() else "cpu")
        )
        # run stores this with the answers, so a run under other settings is not taken for the same one.
        self.__name__ = f"{name} max-tokens={max_tokens} max-side={max_side} split={split} dtype={dtype}"

    def __call__(self, request: Request) -> Reply:
        shown = [{"type": "image", "image": self._picture(path)} for path in request.images]
        options: dict[str, Any] = dict(self._options)
        if request.video:
            frames, metadata = self._video(request.video)
            shown.append({"type": "video", "video": frames})
            options.update(video_metadata=[metadata], do_sample_frames=False)  # the frames were chosen already
        inputs = self.processor.apply_chat_template(
            _messages(request, shown),
            add_generation_prompt=True,
            tokenize=True,
            return_dict=True,
            return_tensors="pt",
            processor_kwargs=options,
        ).to(self.model.device, dtype=self.model.dtype)
        limit = max(self._max_tokens, _QUESTION_TOKENS) if request.task == "questions" else self._max_tokens
        output = self.model.generate(**inputs, max_new_tokens=limit, do_sample=False, num_beams=1)
        start = 1 if self.model.config.is_encoder_decoder else inputs["input_ids"].shape[1]
        tokens = output[0, start:].tolist()
        cut = len(tokens) >= limit and tokens[-1] not in self.processor.tokenizer.all_special_ids
        return Reply(self.processor.decode(tokens, skip_special_tokens=True).strip(), "length" if cut else "stop")

    def _picture(self, path: str) -> Any:
        with _need("PIL.Image").open(path) as file:
            return self._shrunk(_need("PIL.ImageOps").exif_transpose(file).convert("RGB"))

    def _video(self, path: str) -> tuple[list[Any], Any]:
        """Every frame of a video, and its metadata."""
        if not hasattr(self.processor, "video_processor"):
            raise ValueError("this model takes no video; give --scene-as frames")
        _need("av")
        frames, metadata = _need("transformers.video_utils").load_video(path, backend="pyav")
        return [self._shrunk(_need("PIL.Image").fromarray(frame)) for frame in frames], metadata

    def _shrunk(self, picture: Any) -> Any:
        if self._max_side:
            picture.thumbnail((self._max_side, self._max_side))
        return picture


def _messages(request: Request, shown: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    messages = []
    for turn in request.history:
        messages += [_message("user", turn.question), _message("assistant", turn.answer)]
    return [*messages, _message("user", request.prompt, shown)]


def _message(role: str, text: str, shown: Sequence[dict[str, Any]] = ()) -> dict[str, Any]:
    return {"role": role, "content": [*shown, {"type": "text", "text": text}]}


def _without_tiles(image_processor: object, name: str) -> dict[str, bool]:
    """The processor's options that keep a picture whole. Each family of models has its own word for it."""
    switches = ("do_image_splitting", "crop_to_patches", "do_pan_and_scan")
    options = {switch: False for switch in switches if hasattr(image_processor, switch)}
    if not options:
        raise ValueError(f"{name} has no known switch for splitting pictures; limit their longer side instead")
    return options


def _need(module: str) -> ModuleType:
    """Import a module of the extra only when it is used, since the package itself needs none of them."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f'{error}; install the extra "vlm", as in: pip install ".[vlm]"') from error


def _main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m sceneprobe.vlm",
        description='A Hugging Face vision-language model, for sceneprobe run --model "exec:%(prog)s NAME".',
    )
    parser.add_argument("name", metavar="NAME", help="a name on the hub, or a folder")
    parser.add_argument("--max-tokens", type=int, default=_MAX_TOKENS, metavar="N", help="the longest reply")
    parser.add_argument("--max-side", type=int, metavar="PIXELS", help="shrink each picture to this longer side")
    parser.add_argument("--no-split", dest="split", action="store_false", help="do not cut pictures into tiles")
    parser.add_argument("--dtype", choices=_DTYPES, default="auto", help="by default, that of the saved weights")
    parser.add_argument("--device", help="such as cpu, cuda:1 or auto; by default the first GPU, if there is one")
    try:
        model = VisionLanguageModel(**vars(parser.parse_args()))
    except (ModuleNotFoundError, OSError, ValueError) as error:
        raise SystemExit(f"{parser.prog}: {error}") from error
    serve(model)


if __name__ == "__main__":
    _main()
