import os
import signal
import subprocess
import sys

import pytest

import sceneprobe


def last_word(request):
    return request.question.split()[-1]


def exact_match(probes, *answers):
    return sceneprobe.score(probes, *answers)["metrics"]["em"]["value"]


def test_a_function_answers_every_probe(probes, answers):
    sceneprobe.run(probes, last_word, answers)
    assert exact_match(probes, answers) == 100
    assert {a["model"] for a in sceneprobe.load_answers(answers)} == {"last_word"}
    with pytest.warns(sceneprobe.SceneprobeWarning, match="nothing was asked"):
        again = sceneprobe.run(probes, last_word, answers)
    assert (again["answered"], again["resumed"]) == (0, 20)


def test_a_new_lambda_warns_and_can_start_afresh(probes, answers):
    sceneprobe.run(probes, lambda r: "no", answers, limit=5)
    with pytest.warns(sceneprobe.SceneprobeWarning, match="5 of 20 probes were not asked"):
        sceneprobe.run(probes, lambda r: "yes", answers)
    old = answers.read_bytes()
    with pytest.warns(sceneprobe.SceneprobeWarning, match="nothing was asked.*'<lambda>'.*resume=False") as caught:
        sceneprobe.run(probes, lambda r: last_word(r), answers)
    assert caught[0].filename == __file__
    with pytest.warns(sceneprobe.SceneprobeWarning, match="kept as .*kept-1"):
        counts = sceneprobe.run(probes, lambda r: last_word(r), answers, resume=False)
    assert (counts["answered"], exact_match(probes, answers)) == (20, 100)
    assert answers.with_name(answers.name + ".kept-1").read_bytes() == old


@pytest.mark.parametrize("run", [sceneprobe.run, sceneprobe.run_batches])
def test_swapped_arguments_are_refused(run, probes, answers):
    with pytest.raises(TypeError, match="probes, model, output"):
        run(probes, answers, last_word)


@pytest.mark.parametrize("option", ["temperature", "timeout", "batch", "seed"])
def test_an_option_that_a_function_cannot_obey_warns(probes, answers, option):
    with pytest.warns(sceneprobe.SceneprobeWarning, match=f"{option}=2 has no effect"):
        sceneprobe.run(probes, last_word, answers, **{option: 2})


def test_request_and_reply_fields(answers):
    seen = []

    def model(request):
        seen.append(request)
        return sceneprobe.Reply("A\nbecause", finish="length")

    probe = {"v": 1, "id": "a", "kind": "qa", "scene_id": "s", "question": "Which?", "choices": ["bed", "desk"]}
    sceneprobe.run([probe], model, answers)
    [request], [answer] = seen, sceneprobe.load_answers(answers)
    assert (request.id, request.scene_id, request.question, request.choices) == ("a", "s", "Which?", ("bed", "desk"))
    assert "desk" in request.prompt
    assert (answer["answer"], answer["finish"]) == ("A\nbecause", "length")


def test_failures_are_recorded_and_retried(probes, answers, capsys):
    def flaky(request):
        if request.id == "q3":
            raise KeyError("no such scan")
        return None if request.id == "q5" else last_word(request)

    with pytest.raises(sceneprobe.SceneprobeError, match="q3: KeyError: 'no such scan'") as failure:
        sceneprobe.run(probes, flaky, answers, name="m")
    assert isinstance(failure.value.__cause__, KeyError)
    errors = {a["id"]: a["error"] for a in sceneprobe.load_answers(answers) if "error" in a}
    assert errors.keys() == {"q3", "q5"}
    assert "KeyError: 'no such scan'" in errors["q3"] and "NoneType" in errors["q5"]
    assert "in flaky" in capsys.readouterr().err

    asked = []
    sceneprobe.run(probes, lambda r: asked.append(r.id) or last_word(r), answers, name="m")
    assert sorted(asked) == ["q3", "q5"]
    assert [a.get("error") for a in sceneprobe.load_answers(answers)] == [None] * 20


def test_batches(probes, answers):
    sizes = []
    sceneprobe.run_batches(probes, lambda rs: sizes.append(len(rs)) or map(last_word, rs), answers, batch=8)
    assert sizes == [8, 8, 4]
    assert exact_match(probes, answers) == 100


def test_a_bad_request_fails_alone_in_its_batch(probes, answers):
    with pytest.raises(sceneprobe.SceneprobeError):
        sceneprobe.run_batches(probes, lambda rs: [last_word(r) for r in rs if r.id != "q9"], answers)
    stored = sceneprobe.load_answers(answers)
    assert [a["id"] for a in stored if a.get("answer") != "café" + a["id"][1:]] == ["q9"]


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
@pytest.mark.parametrize("batch", [1, 4])
def test_ctrl_c_keeps_every_answer(probes, answers, batch):
    script = f"""
import os, signal, sys, time, sceneprobe
signal.signal(signal.SIGINT, signal.default_int_handler)
def model(requests):
    if requests[0].id == "q8":
        os.killpg(0, signal.SIGINT)  # as a terminal or a notebook does
        time.sleep(30)
    return [r.question.split()[-1] for r in requests]
sceneprobe.run_batches(sys.argv[1], model, sys.argv[2], name="m", batch={batch})
"""
    done = subprocess.run([sys.executable, "-c", script, probes, answers], start_new_session=True, timeout=20)
    assert done.returncode == -signal.SIGINT
    asked = []
    sceneprobe.run(probes, lambda r: asked.append(r.id) or last_word(r), answers, name="m")
    assert asked == [f"q{i}" for i in range(8, 20)]
    assert exact_match(probes, answers) == 100


def test_shards_score_as_one_run(probes, answers, monkeypatch):
    monkeypatch.setenv("WORLD_SIZE", "2")
    parts = []
    for rank in range(2):
        monkeypatch.setenv("RANK", str(rank))
        parts.append(sceneprobe.run(probes, last_word, answers, shard="auto")["output"])
    assert [len(sceneprobe.load_answers(part)) for part in parts] == [10, 10]
    assert exact_match(probes, parts) == 100


def test_another_model_is_refused(probes, answers):
    sceneprobe.run(probes, last_word, answers, name="first")
    with pytest.raises(sceneprobe.SceneprobeError, match="first"):
        sceneprobe.run(probes, last_word, answers, name="second")
