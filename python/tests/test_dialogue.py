import sys

import pytest

import sceneprobe

TURNS = [
    {"id": f"t{n}", "group": "d", "kind": "dialogue", "turn": n, "question": f"Q{n}?", "answers": ["yes"]}
    | {"v": 1, "scene_id": "source" if n == 5 else "edited"}
    for n in range(1, 6)
]


def hold(answers, **options):
    seen = {}

    def model(request):
        seen[request.id] = request
        return "A? B? C?" if request.task == "questions" else f"said {request.id}"

    sceneprobe.run(TURNS, model, answers, name="m", **options)
    return seen


def test_history_order_and_q_probing(answers):
    last = hold(answers, order=34125, q_probing=True)["t5"]
    assert last.history == tuple((f"Q{n}?", f"said t{n}") for n in (3, 4, 1, 2))
    assert (last.scene_id, last.related_questions) == ("source", ("A?", "B?", "C?"))
    assert "A?\nB?\nC?" in last.prompt
    stored = sceneprobe.load_answers(answers)
    assert [(a["model"], a["related_questions"]) for a in stored] == [
        ("m order=34125 q-probing", ["A?", "B?", "C?"])
    ] * 5


def test_no_history(answers):
    with pytest.warns(sceneprobe.SceneprobeWarning, match="turn 2 no longer follows"):
        seen = hold(answers, no_history=True)
    assert [request.history for request in seen.values()] == [()] * 5


def test_a_language_model_words_the_turns(tmp_path):
    writer = tmp_path / "writer.py"
    writer.write_text(
        "import sceneprobe\nsceneprobe.serve(lambda r: r.prompt.split('Question: ')[1].replace('next to', 'beside'))\n"
    )
    sceneprobe.command("demo", output=tmp_path / "demo")
    options = {"scenes": tmp_path / "demo/scenes.parquet", "dialogues": 10, "output": tmp_path / "d.jsonl"}
    printed = sceneprobe.command("probe", "dialogue", llm=f'exec:"{sys.executable}" "{writer}"', **options)
    turns = sceneprobe.load_probes(options["output"])
    assert {("beside" in t["question"], t["tags"]["reworded"]) for t in turns} == {(True, "llm"), (False, "template")}
    assert "keeps its template" in printed
