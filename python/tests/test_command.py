import json

import pytest

import sceneprobe
from sceneprobe._command import command_line


def write_answers(path, right, total=20):
    rows = [{"id": f"q{i}", "answer": f"café{i}" if i < right else "tea"} for i in range(total)]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_options_become_flags(tmp_path):
    options = {"skip_bad": True, "repeat": False, "qa": ["a", tmp_path], "seed": 0, "split": None}
    expected = ["probe", "--skip-bad=true", "--repeat=false", "--qa=a", f"--qa={tmp_path}", "--seed=0"]
    assert command_line(["probe"], options)[1:] == expected


def test_errors_carry_the_message(probes, answers):
    write_answers(answers, 5, total=10)
    with pytest.raises(sceneprobe.SceneprobeError, match=r"(?s)missing.*--partial") as failure:
        sceneprobe.score(probes, answers)
    assert failure.value.returncode == 1
    with pytest.raises(sceneprobe.SceneprobeError, match=r"^unknown flag: --parital.*--partial") as failure:
        sceneprobe.score(probes, answers, parital=True)
    assert failure.value.returncode == 2
    with pytest.warns(sceneprobe.SceneprobeWarning, match="partial result"):
        assert sceneprobe.score(probes, answers, partial=True)["metrics"]["em"]["value"] == 50


def test_a_missing_command_is_explained(monkeypatch, tmp_path):
    monkeypatch.setenv("SCENEPROBE_BIN", str(tmp_path / "nothing"))
    with pytest.raises(sceneprobe.SceneprobeError, match="SCENEPROBE_BIN"):
        sceneprobe.command("--version")


def test_compare_names_models_and_joins_seeds(probes, tmp_path):
    a, b, c = (write_answers(tmp_path / f"{right}.jsonl", right) for right in (4, 12, 16))
    result = sceneprobe.compare(probes, {"base": a, "ours": [b, c]})
    assert result == json.loads(sceneprobe.command("compare", probes, f"base={a}", f"ours={b},{c}", "--json"))
    assert [model["name"] for model in result["models"]] == ["base", "ours"]
