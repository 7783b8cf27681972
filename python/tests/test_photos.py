"""The photo editor on drawn pictures, with boxes for masks. It needs only NumPy and Pillow."""

import json
import shlex
import sys

import pytest

np = pytest.importorskip("numpy")
Image = pytest.importorskip("PIL.Image")

from sceneprobe import Request, command_json  # noqa: E402
from sceneprobe.photos._checks import Outline, Refusal, plausible  # noqa: E402
from sceneprobe.photos._color import difference, to_lab, to_rgb  # noqa: E402
from sceneprobe.photos._editor import Editor  # noqa: E402
from sceneprobe.photos._pixels import Box, filled, grow, read  # noqa: E402
from sceneprobe.photos._recolor import recolor  # noqa: E402

WALL, RED, BLUE, YELLOW = (150, 150, 140), (190, 34, 36), (42, 88, 186), (234, 208, 48)
MUG, SIZE = Box(30, 20, 80, 80), [120, 100]


def drawn(color, box=MUG):
    """A wall, and a thing that grows darker to the left."""
    picture = np.full((SIZE[1], SIZE[0], 3), WALL, np.uint8)
    picture[box.slices] = np.linspace(0.6, 1, box.width)[:, None] * color
    return picture


class Plasterer:
    def erase(self, picture, hole, seen, name):
        return np.where(hole[..., None], np.uint8(WALL), picture)

    def blend(self, picture, seam, name):
        return picture


@pytest.fixture
def ask(tmp_path):
    """Edit a red mug, and return the result or the refusal."""
    source, output = str(tmp_path / "source.png"), tmp_path / "result"
    Image.fromarray(drawn(RED)).save(source)
    editor = Editor(lambda path, box: Outline(filled(box, read(path)), 0.9), Plasterer())

    def ask(**fields):
        edit = {"image": source, "output": output, "mask": tmp_path / "mask", "box": MUG, "size": SIZE, "old": "mug"}
        output.unlink(missing_ok=True)
        refusal = editor(Request("1", "", "", edit=edit | fields)).refusal
        assert output.exists() != bool(refusal)
        return refusal or read(output)

    return ask


def test_lab_has_the_published_values_and_gives_every_colour_back():
    assert to_lab(np.uint8([255, 0, 0])) == pytest.approx([53.24, 80.09, 67.20], abs=0.05)
    rgb = np.random.default_rng(1).integers(0, 256, (5000, 3), np.uint8)
    assert (to_rgb(to_lab(rgb)) == rgb).all()


def test_recolouring_keeps_the_shading_a_logo_and_all_outside_the_mask():
    picture = drawn(RED)
    picture[40:50, 50:60] = YELLOW
    picture[20:80, 80:90] = RED  # a neighbour of the same colour
    mask = filled(MUG, picture)
    result = recolor(picture, mask, RED, BLUE)
    assert (result[~mask] == picture[~mask]).all()
    assert (result[43:47, 53:57] == YELLOW).all()
    assert difference(result[60, 60], np.uint8(BLUE)) < 12
    before, after = to_lab(picture[60, 34:76])[:, 0], to_lab(result[60, 34:76])[:, 0]
    assert np.corrcoef(before, after)[0, 1] > 0.99
    assert np.ptp(after) == pytest.approx(np.ptp(before), rel=0.2)


def test_black_takes_no_light_colour():
    picture = drawn((20, 20, 20))
    with pytest.raises(Refusal, match="too dark"):
        recolor(picture, filled(MUG, picture), None, YELLOW)


@pytest.mark.parametrize(
    ("found", "score", "reason"),
    [
        (Box(30, 20, 40, 30), 0.9, "too small"),
        (Box(90, 0, 120, 100), 0.9, "too small"),  # another object altogether
        (MUG, 0.5, "no clear outline"),
        (Box(30, 20, 80, 45), 0.9, "does not fit"),  # a part
        (Box(0, 0, 120, 100), 0.9, "does not fit"),  # the background
    ],
)
def test_a_mask_must_suit_its_box(found, score, reason):
    with pytest.raises(Refusal, match=reason):
        plausible(Outline(filled(found, drawn(RED)), score), MUG)


def test_stray_pixels_are_dropped_from_a_good_mask():
    mask = filled(MUG, drawn(RED))
    assert (plausible(Outline(mask | filled(Box(0, 0, 3, 3), mask), 0.9), MUG) == mask).all()


def test_named_objects_are_spared(ask):
    spoon, shelf, man = {"box": [40, 30, 50, 50]}, {"box": [0, 78, 120, 100]}, {"box": [25, 5, 85, 95]}
    assert (ask(op="remove", keep=[shelf]) == WALL).all()
    assert "covers another" in ask(op="remove", keep=[shelf, spoon])
    assert "covers another" in ask(op="remove", keep=[man])
    assert ask(op="recolor", new_rgb=BLUE, keep=[man]).shape == (100, 120, 3)
    assert "covers another" in ask(op="recolor", new_rgb=BLUE, keep=[man | {"color": True}])
    assert "covers another" in ask(op="recolor", new_rgb=BLUE, keep=[spoon])


def test_an_edit_must_show_and_the_picture_must_match_its_graph(ask):
    assert "looks much as it did" in ask(op="recolor", new_rgb=RED)
    assert "not of the size" in ask(op="remove", size=[240, 200])


def test_a_swap_takes_the_first_donor_that_fits(ask, tmp_path):
    donors = []
    for color, box in [(YELLOW, Box(5, 40, 115, 60)), (BLUE, Box(10, 10, 70, 85))]:
        donors.append({"image": str(tmp_path / f"{len(donors)}.png"), "box": box, "size": SIZE})
        Image.fromarray(drawn(color, box)).save(donors[-1]["image"])
    assert "no other photograph" in ask(op="swap", new="vase", donors=donors[:1])
    result = ask(op="swap", new="vase", donors=donors)
    assert difference(result[50, 72], np.uint8(BLUE)) < 12
    assert (result[~grow(filled(MUG, result), 1)] == WALL).all()
    assert (result[..., 0] <= WALL[0] + 10).all()  # no red is left


FUSSY = """
import shutil, sys, sceneprobe

def edit(request):
    if request.edit["op"] != "recolor":
        return sceneprobe.Reply("", refusal="too hard")
    shutil.copy(sys.argv[1], request.edit["output"])
    return "done"

sceneprobe.serve(edit)
"""


@pytest.mark.filterwarnings("ignore::sceneprobe.SceneprobeWarning")
def test_the_command_leaves_out_and_counts_refused_dialogues(root, tmp_path):
    graphs, probes = root / "testdata/v1/input/graphs.json", tmp_path / "dialogues.jsonl"
    for name in json.loads(graphs.read_text()):
        Image.new("RGB", (8, 8)).save(tmp_path / f"{name}.jpg")
    white = str(tmp_path / "white.png")
    Image.new("RGB", (8, 8), "white").save(white)
    options = {"scenes": graphs, "images": tmp_path, "controls": 0, "dialogues": 6, "output": probes}

    def edits():
        return [json.loads(line)["tags"]["edit"] for line in probes.read_text().splitlines()[::5]]

    command_json("probe", "dialogue", **options)
    planned = edits()
    summary = command_json(
        "probe", "dialogue", image_editor="exec:" + shlex.join([sys.executable, "-c", FUSSY, white]), **options
    )
    assert edits() == [op for op in planned if op == "recolor"]
    assert summary["skipped"]["the edit was refused: too hard"] == len(planned) - len(edits()) > 0
