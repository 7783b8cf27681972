"""SmolVLM on pairs of views and of edits. These are opt-in, and take about seven minutes on two cores."""

import json
import os
import shlex

import pytest

import sceneprobe

PYTHON = os.environ.get("SCENEPROBE_ML_PYTHON")
DATA = os.environ.get("SCENEPROBE_DATA")
SCAN = f"{DATA}/scannet/scans/scene0000_00"
OPTIONS = ["HuggingFaceTB/SmolVLM-256M-Instruct", "--no-split", "--max-tokens", "8", "--dtype", "float32"]

pytestmark = [
    pytest.mark.skipif(not (PYTHON and DATA), reason="needs SCENEPROBE_ML_PYTHON, and real data in SCENEPROBE_DATA"),
    pytest.mark.filterwarnings("ignore::sceneprobe.SceneprobeWarning"),
]

NAMES = {7: "desk", 18: "backpack", 32: "couch", 33: "refrigerator", 34: "coffee table"}
NAMES |= {36: "toilet", 37: "bed", 46: "laundry basket", 47: "guitar"}
REMOVED = (32, 36, 47, 18, 34, 46, 7)
# An object's colours, which are model-labelled, and those that it is given.
RECOLORED = {
    32: (["gray", "grey"], ["red", "yellow"]),
    37: (["blue"], ["green", "red"]),
    36: (["white"], ["blue"]),
    33: (["white"], ["red"]),
    7: (["brown"], ["blue"]),
    47: (["black"], ["green"]),
}


def seen_pairs(folder):
    probes, frames = folder / "seen.jsonl", [f"{DATA}/frames/posed_images", f"{DATA}/datasets/arkitscenes"]
    # The table gives scene0448_01 and the rescans; scene0000_00 comes from its mesh.
    with open(f"{DATA}/scannet/objects.jsonl") as table:
        rows = [row for row in table if json.loads(row)["scene_id"][:9] in ("scene0000", "scene0448")]
    (folder / "rooms.jsonl").write_text("".join(row for row in rows if "scene0000_00" not in row))
    scenes = [SCAN, folder / "rooms.jsonl", frames[1]]
    sceneprobe.command("probe", "seen", scenes=scenes, frames=frames, max_frames=1, per_scene=40, output=probes)
    return probes, frames


def edited_pairs(folder):
    edits = [({"remove": i}, f"Is there a {NAMES[i]} in the room?", ["yes"], ["no"]) for i in REMOVED]
    for i, (own, colors) in RECOLORED.items():
        for color in colors:
            for paint in (None, True):
                edits.append(
                    ({"recolor": f"{i}={color}", "paint": paint}, f"What color is the {NAMES[i]}?", own, [color])
                )
    edited, rows = folder / "edited", []
    for k, (edit, question, before, after) in enumerate(edits):
        new, path = f"scene0000_{50 + k}", "posed_images" if edit.get("paint") else "poses_only"
        sceneprobe.command("edit", SCAN, output=edited, id=new, frames=f"{DATA}/frames/{path}", max_frames=1, **edit)
        frames = [picture.stem for picture in (edited / "posed_images" / new).glob("*.jpg")]
        pair = {"v": 1, "group": new, "kind": "exist" if "remove" in edit else "spatial", "question": question}
        pair |= {"frames": frames, "tags": {"pair": "edit"}}
        rows.append({**pair, "id": f"{k}a", "scene_id": "scene0000_00", "clip": f"{new}_before", "answers": before})
        rows.append({**pair, "id": f"{k}b", "role": "variant", "scene_id": new, "clip": new, "answers": after})
    probes = folder / "edited.jsonl"
    probes.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return probes, edited


@pytest.mark.parametrize(("build", "pairs"), [(seen_pairs, 60), (edited_pairs, 20)])
def test_smolvlm_has_sight_only_when_shown_the_frames(tmp_path, build, pairs):
    probes, frames = build(tmp_path)
    model, sight = "exec:" + shlex.join([PYTHON, "-m", "sceneprobe.vlm", *OPTIONS]), {}
    for form in ("frames", "none"):
        answers = tmp_path / f"{form}.answers.jsonl"
        shown = {"frames": frames, "scene_as": form, "views_cache": tmp_path / "cache"}
        sceneprobe.command("run", probes, model=model, output=answers, **shown)
        sight[form] = sceneprobe.score(probes, answers)["metrics"]["sight"]
    print(sight)
    assert sight["frames"]["n"] >= 2 * pairs
    assert sight["frames"]["value"] > 30  # a regression floor
    assert sight["none"]["value"] == 0
