import json
import pickle
import warnings

import pytest

import sceneprobe


@pytest.fixture(scope="module")
def suite(tmp_path_factory, _command):
    """The probes of quick-1, a noisy model's replies in their order, and the result of scoring their files."""
    folder = tmp_path_factory.mktemp("suite")
    path, answers = folder / "probes.jsonl", folder / "answers.jsonl"
    sceneprobe.command("probe", "suite", name="quick-1", output=path)
    probes = sceneprobe.load_probes(path)
    replies = [probe["answers"][0] if i % 3 else "yes" for i, probe in enumerate(probes)]
    answers.write_text("".join(json.dumps({"id": p["id"], "answer": r}) + "\n" for p, r in zip(probes, replies)))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", sceneprobe.SceneprobeWarning)
        return path, probes, replies, sceneprobe.score(path, answers)


@pytest.mark.filterwarnings("ignore::sceneprobe.SceneprobeWarning")
def test_lists_and_dicts_score_as_their_files(suite):
    path, probes, replies, expected = suite
    by_id = {probe["id"]: reply for probe, reply in reversed(list(zip(probes, replies)))}
    assert 0 < expected["metrics"]["sight"]["value"] < 100
    assert sceneprobe.score(path, replies) == expected
    assert sceneprobe.score(probes, by_id) == expected
    assert sceneprobe.score(probes, ({"id": key, "answer": reply} for key, reply in by_id.items())) == expected


@pytest.mark.filterwarnings("ignore::sceneprobe.SceneprobeWarning")
def test_data_frames_score_as_their_files(suite):
    pandas = pytest.importorskip("pandas")
    _, probes, replies, expected = suite
    questions = pandas.DataFrame(probes)
    said = pandas.DataFrame({"id": questions["id"], "prediction": replies}).sample(frac=1, random_state=0)
    assert sceneprobe.score(questions, said) == expected
    assert sceneprobe.score(questions.set_index("id"), said.set_index("id")["prediction"]) == expected
    assert sceneprobe.score(questions, pandas.Series(replies)) == expected


def test_a_frame_may_hold_questions_and_replies():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"id": range(10), "question": "How many?", "answer": 2, "prediction": [2, None] * 5})
    with pytest.warns(sceneprobe.SceneprobeWarning, match="5 empty answers"):
        assert sceneprobe.score(frame)["metrics"]["em"]["value"] == 50


def test_compare_takes_replies_and_seeds(probes):
    def replies(right):
        return [f"café{i}" if i < right else "tea" for i in range(20)]

    by_id = {f"q{i}": reply for i, reply in enumerate(replies(16))}
    result = sceneprobe.compare(probes, {"org/<base>": replies(4), "ours": [replies(12), by_id]})
    found = [(m["name"], m["runs"], m["metrics"]["em"]["value"]) for m in result["models"]]
    assert found == [("org/<base>", 1, 20), ("ours", 2, 70)]
    assert "org/&lt;base&gt;" in result._repr_html_() and "<base>" not in result._repr_html_()


def test_a_result_is_a_dict_with_the_commands_tables(probes, answers):
    answers.write_text("".join(json.dumps({"id": f"q{i}", "answer": "café1"}) + "\n" for i in range(20)))
    result = sceneprobe.score(probes, answers)
    assert json.loads(json.dumps(result)) == pickle.loads(pickle.dumps(result)) == result
    assert result.table() == sceneprobe.command("score", probes, answers)
    assert "rouge_l" not in result.table("latex", metrics="em")
    assert ">em</td>" in result._repr_html_()


@pytest.mark.parametrize(
    ("answers", "error", "message"),
    [
        (["yes"] * 19, ValueError, "19 replies to 20 probes"),
        ([], ValueError, "no answers"),
        ({"yes", "no"}, TypeError, "no order"),
        ([True] * 20, TypeError, "q0 is True"),
        ({"q0": object()}, TypeError, "of type object"),
        ({"q0": "yes"}, sceneprobe.SceneprobeError, "19 missing"),
        ([{"words": "yes"}], sceneprobe.SceneprobeError, r"^answers \(in memory\)"),
        ([f"{i}.jsonl" for i in range(20)], sceneprobe.SceneprobeError, "0.jsonl"),
    ],
)
def test_bad_answers_are_named(probes, answers, error, message):
    with pytest.raises(error, match=message):
        sceneprobe.score(probes, answers)


@pytest.mark.parametrize(
    "options", [{"metrics": "em"}, {"by": "none"}, {"format": "latex"}, {"json": False}, {"threshold": [0.5, 0.6]}]
)
def test_no_option_of_score_is_ignored_in_silence(probes, options):
    with pytest.warns(sceneprobe.SceneprobeWarning, match=next(iter(options))):
        sceneprobe.score(probes, ["tea"] * 20, **options)
