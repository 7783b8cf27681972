"""The functions of the task in sceneprobe.yaml. They compute no score: give the log to sceneprobe score."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from PIL import Image

FOLDER = Path(__file__).resolve().parent


def doc_to_visual(doc: dict[str, Any]) -> list[Any]:
    """A video as its path, and pictures opened, as lmms-eval's models take them."""
    paths = [FOLDER / name for name in doc["files"].split()]
    return [str(path) if path.suffix == ".mp4" else Image.open(path).convert("RGB") for path in paths]


def doc_to_text(doc: dict[str, Any], _settings: object = None) -> str:
    return str(doc["prompt"])


def process_results(doc: dict[str, Any], _replies: list[str]) -> dict[str, Any]:
    """The log drops a question's row and keeps a metric's value, so the probe goes there."""
    return {"replies": json.loads(doc["probe"])}


def count(values: list[Any]) -> int:
    return len(values)
