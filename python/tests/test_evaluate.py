import json
import re

import pytest

import sceneprobe

pytestmark = pytest.mark.filterwarnings("ignore::sceneprobe.SceneprobeWarning")


def last_word(request):
    return request.question.split()[-1]


def test_a_function_that_never_looks_guesses(tmp_path):
    result = sceneprobe.evaluate(lambda requests: ["yes"] * len(requests), tmp_path, suite="quick-1", batch=64)
    assert result["verdict"] == "guesses"
    assert result == json.loads((tmp_path / "result.json").read_text())
    assert "Verdict: guesses" in result._repr_html_() and "&lt;lambda&gt; on quick-1" in result._repr_html_()


def test_a_spec_and_its_replies_in_order_give_one_result(tmp_path):
    result = sceneprobe.evaluate("oracle", tmp_path, suite="quick-1")
    said = {answer["id"]: answer["answer"] for answer in sceneprobe.load_answers(tmp_path / "answers.jsonl")}
    replies = [said[probe["id"]] for probe in sceneprobe.load_probes(tmp_path / "probes.jsonl")]
    again = sceneprobe.evaluate(answers=replies, suite="quick-1")
    assert (again["verdict"], again["metrics"]) == ("looks", result["metrics"])


def test_a_models_exception_is_the_cause_and_loses_no_answer(probes, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(sceneprobe.SceneprobeError, match="q3: ZeroDivisionError") as failure:
        sceneprobe.evaluate(lambda r: 1 / 0 if r.id == "q3" else last_word(r), probes=probes)
    assert isinstance(failure.value.__cause__, ZeroDivisionError)

    [folder], asked = re.findall(r"output='(.*)'", capsys.readouterr().err), []
    with pytest.warns(sceneprobe.SceneprobeWarning, match="some of the answers are those"):
        result = sceneprobe.evaluate(lambda r: asked.append(r.id) or last_word(r), folder, probes=probes)
    assert (asked, result["metrics"]["em"]["value"]) == (["q3"], 100)


def test_the_last_shard_gives_the_result(probes, tmp_path):
    first, last = (sceneprobe.evaluate(last_word, tmp_path / "m", probes=probes, shard=f"{i}/2") for i in range(2))
    assert (first["answered"], last["metrics"]["em"]["value"]) == (10, 100)
    assert "No result yet" in first.table()


@pytest.mark.parametrize(
    ("call", "message"),
    [({}, "give a model"), ({"model": ["yes"]}, "answers="), ({"model": last_word, "shard": "0/2"}, "give output")],
)
def test_a_wrong_call_is_explained(call, message):
    with pytest.raises(TypeError, match=message):
        sceneprobe.evaluate(**call)
