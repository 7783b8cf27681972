"""Opt-in, since it downloads SAM: set SCENEPROBE_ML_PYTHON to a Python with the extra "photos"."""

import collections
import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest

import sceneprobe

PYTHON = os.environ.get("SCENEPROBE_ML_PYTHON")
DATA = os.environ.get("SCENEPROBE_DATA")

pytestmark = pytest.mark.skipif(not PYTHON, reason='needs SCENEPROBE_ML_PYTHON, a Python with the extra "photos"')


def test_the_inpainters(root, tmp_path):
    subprocess.run([PYTHON, root / "python/tests/testdata/inpainters.py", tmp_path], check=True)


def gqa_graph(annotation):
    """One of ProVision's graphs in GQA's form. It has few relations, so left and right are added from the boxes."""
    boxes, objects = annotation["bboxes"], {}
    for i, (left, top, right, bottom) in enumerate(boxes):
        relations = [(name, j) for subject, name, j in annotation["relations"] if subject == i]
        relations += [("to the left of", j) for j, other in enumerate(boxes) if right < other[0]]
        relations += [("to the right of", j) for j, other in enumerate(boxes) if other[2] < left]
        objects[i] = {
            "name": annotation["labels"][i],
            "attributes": annotation["attributes"][i],
            "relations": [{"name": name, "object": str(j)} for name, j in relations],
        } | {"x": left, "y": top, "w": right - left, "h": bottom - top}
    return {"width": annotation["width"], "height": annotation["height"], "objects": objects}


@pytest.mark.skipif(not DATA, reason="needs photos/ in SCENEPROBE_DATA")
@pytest.mark.filterwarnings("ignore::sceneprobe.SceneprobeWarning")
def test_real_photographs_give_dialogues(tmp_path):
    photos, graphs, edited, probes = Path(DATA, "photos"), tmp_path / "graphs.json", tmp_path / "edited", tmp_path / "d"
    annotations = json.loads((photos / "scene-graph-annotations.json").read_text())
    graphs.write_text(json.dumps({Path(a["data_path"]).stem: gqa_graph(a["annotation"]) for a in annotations}))
    editor = f"exec:{shlex.quote(PYTHON)} -m sceneprobe.photos --dtype bfloat16"
    sceneprobe.command(
        "probe", "dialogue", scenes=graphs, images=photos / "images", edited=edited, image_editor=editor, output=probes
    )
    plan = [json.loads(line) for line in (edited / "edit_plan.jsonl").read_text().splitlines()]
    made = {line["output"]: line["op"] for line in plan if "refused" not in line}
    print(collections.Counter(made.values()), "of", len(plan), "in", edited)
    assert set(made.values()) == {"recolor", "remove", "swap"}
    assert 6 <= len(made) < len(plan)  # a regression floor
    assert {p["image"] for p in sceneprobe.load_probes(probes) if p["turn"] < 5} == set(made)
    assert (edited / "contact_sheet_001.png").exists()
