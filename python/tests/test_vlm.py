"""The tests that load a model are opt-in: set SCENEPROBE_ML_PYTHON to a Python with the extra "vlm"."""

import importlib.util
import json
import os
import shlex
import subprocess
import sys
from types import SimpleNamespace

import pytest

import sceneprobe
from sceneprobe import vlm

PYTHON = os.environ.get("SCENEPROBE_ML_PYTHON")
DATA = os.environ.get("SCENEPROBE_DATA")
MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"


def test_pictures_go_with_the_last_turn():
    request = sceneprobe.Request("q", "Colour?", "Say: colour?", history=(sceneprobe.Turn("What is it?", "a bed"),))
    messages = vlm._messages(request, [{"type": "image", "image": "b"}, {"type": "image", "image": "a"}])
    said = [(m["role"], [part[part["type"]] for part in m["content"]]) for m in messages]
    assert said == [("user", ["What is it?"]), ("assistant", ["a bed"]), ("user", ["b", "a", "Say: colour?"])]


def test_a_video_is_never_dropped_in_silence():
    model = vlm.VisionLanguageModel.__new__(vlm.VisionLanguageModel)
    model.processor, model._options = object(), {}
    with pytest.raises(ValueError, match="--scene-as frames"):
        model(sceneprobe.Request("q", "What?", "What?", video="v.mp4"))


def test_splitting_is_turned_off_or_refused():
    assert vlm._without_tiles(SimpleNamespace(crop_to_patches=True), "m") == {"crop_to_patches": False}
    with pytest.raises(ValueError, match="longer side"):
        vlm._without_tiles(SimpleNamespace(), "m")


@pytest.mark.skipif(importlib.util.find_spec("torch"), reason="needs a Python without torch")
def test_the_missing_extra_is_named():
    done = subprocess.run([sys.executable, "-m", "sceneprobe.vlm", MODEL], capture_output=True, text=True)
    assert done.returncode == 1
    assert 'pip install ".[vlm]"' in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(not (PYTHON and DATA), reason="needs SCENEPROBE_ML_PYTHON, and real data in SCENEPROBE_DATA")
def test_smolvlm_tells_two_frames_apart_only_when_shown_them(tmp_path):
    probes = tmp_path / "probes.jsonl"
    pair = {"v": 1, "group": "g", "scene_id": "scene0000_00", "question": "Is there a bed in the room?"}
    rows = [
        {**pair, "id": "a", "role": "original", "frames": ["00045"], "answers": ["yes"]},
        {**pair, "id": "b", "role": "variant", "frames": ["00000"], "answers": ["no"]},
    ]
    probes.write_text("".join(json.dumps(row) + "\n" for row in rows))
    model = "exec:" + shlex.join([PYTHON, "-m", "sceneprobe.vlm", MODEL, "--no-split", "--max-tokens", "4"])
    shown = {"frames": f"{DATA}/frames/posed_images", "views_cache": tmp_path / "cache"}
    said = {}
    for form in ("frames", "none"):
        sceneprobe.command("run", probes, model=model, scene_as=form, output=tmp_path / form, **shown)
        said[form] = [a["answer"].lower().rstrip(".") for a in sceneprobe.load_answers(tmp_path / form)]
    assert said["frames"] == ["yes", "no"]
    assert said["none"][0] == said["none"][1]
