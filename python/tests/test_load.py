import sys
from collections import Counter

import pytest

import sceneprobe

HEADER = "ply\nformat ascii 1.0\nelement vertex 50\n" + "".join(
    [*(f"property float {axis}\n" for axis in "xyz"), *(f"property uchar {c}\n" for c in ("red", "green", "blue"))]
)
ALIGNED = [(-1 + 10, i + 20, 2 + 30, i, 10, 255) for i in range(50)]


@pytest.fixture
def scan(tmp_path):
    """An unannotated scan, whose alignment is a quarter turn and a shift."""
    (tmp_path / "s_vh_clean_2.ply").write_text(
        HEADER + "end_header\n" + "".join(f"{i} 1 2 {i} 10 255\n" for i in range(50))
    )
    (tmp_path / "s.txt").write_text("axisAlignment = 0 -1 0 10 1 0 0 20 0 0 1 30 0 0 0 1\n")
    return tmp_path


def rows(points):
    return [tuple(row) for row in points]


def test_points_are_aligned(scan):
    pytest.importorskip("numpy")
    points = sceneprobe.load_points(scan)
    assert (points.shape, points.dtype) == ((50, 6), "float32")
    assert rows(points) == rows(sceneprobe.load_points(scan / "s_vh_clean_2.ply")) == ALIGNED


def test_points_without_numpy(scan, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert sceneprobe.load_points(scan) == ALIGNED


def test_samples_follow_the_seed(scan):
    first, again, other = (rows(sceneprobe.load_points(scan, sample=20, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert len(set(first) & set(ALIGNED)) == 20
    assert Counter(Counter(rows(sceneprobe.load_points(scan, sample=120))).values()) == {2: 30, 3: 20}


def test_warnings_point_at_the_caller(scan):
    (scan / "s.txt").unlink()
    with pytest.warns(sceneprobe.SceneprobeWarning, match="scanner's frame") as caught:
        assert rows(sceneprobe.load_points(scan))[7] == (7, 1, 2, 7, 10, 255)
    assert caught[0].filename == __file__


def test_probes_load_however_they_were_saved(probes):
    clean = sceneprobe.load_probes(probes)
    assert (len(clean), clean[3]["answers"]) == (20, ["café3"])
    probes.write_text(probes.read_text(), encoding="utf-16")
    assert sceneprobe.load_probes(probes) == clean


def test_a_success_supersedes_an_error(answers):
    answers.write_text("id,answer,error\na,,slow\nb,,dark\na,bed,\na,desk,\n")
    assert [(a["id"], a.get("answer"), a.get("error")) for a in sceneprobe.load_answers(answers)] == [
        ("a", "bed", None),
        ("b", None, "dark"),
    ]
