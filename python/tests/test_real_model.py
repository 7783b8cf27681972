"""Opt-in, since it downloads a model: set SCENEPROBE_ML_PYTHON to a Python with torch and transformers."""

import os
import subprocess

import pytest

import sceneprobe

PYTHON = os.environ.get("SCENEPROBE_ML_PYTHON")
DATA = os.environ.get("SCENEPROBE_DATA")


@pytest.mark.skipif(not PYTHON, reason="needs SCENEPROBE_ML_PYTHON, a Python with torch and transformers")
def test_flan_t5_without_the_scene_fails_every_pair_of_rooms(root, tmp_path, answers):
    sceneprobe.command("demo", output=tmp_path / "demo")
    probes = tmp_path / "demo/probes/spatial.jsonl"
    subprocess.run([PYTHON, root / "python/examples/hugging_face.py", probes, answers], check=True)
    result = sceneprobe.score(probes, answers)
    assert result["counts"]["answered"] == result["counts"]["expected"] >= 300
    assert len({a["answer"] for a in sceneprobe.load_answers(answers)}) > 10
    assert result["metrics"]["hr_random"]["value"] > 95
    assert result["metrics"]["pair_accuracy"]["value"] < 5


@pytest.mark.skipif(not (PYTHON and DATA), reason="needs SCENEPROBE_ML_PYTHON, and real data in SCENEPROBE_DATA")
@pytest.mark.filterwarnings("ignore::sceneprobe.SceneprobeWarning")
@pytest.mark.parametrize("flags", [[], ["--q-probing"]])
def test_flan_t5_holds_thirty_dialogues(root, tmp_path, answers, flags):
    scenes, edited, probes = f"{DATA}/scannet/objects.jsonl", tmp_path / "edited", tmp_path / "dialogues.jsonl"
    sceneprobe.command("probe", "dialogue", scenes=scenes, dialogues=30, edited=edited, output=probes)
    shown = ["--scenes", scenes, "--scenes", edited, "--graph-size", "600"]
    subprocess.run([PYTHON, root / "python/examples/hugging_face.py", probes, answers, *shown, *flags], check=True)
    result = sceneprobe.score(probes, answers)
    assert result["counts"]["answered"] == result["counts"]["expected"] == 150
    assert 0 < result["metrics"]["em"]["value"] < 100
    assert any("related_questions" in a for a in sceneprobe.load_answers(answers)) == bool(flags)
