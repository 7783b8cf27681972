import json
import os
import subprocess

import pytest

import sceneprobe

PYTHON = os.environ.get("SCENEPROBE_ML_PYTHON")


@pytest.fixture
def preferences(tmp_path):
    pairs = [
        {"id": f"{n}{side}", "group": f"pair{n}", "kind": "exist", "role": role, "scene_id": f"room{side}"}
        | {"question": question, "answers": [answer]}
        for n, question in enumerate(["Is there a bed?", "Do you see a bed?"])
        for side, (role, answer) in enumerate([("original", "yes"), ("variant", "no")])
    ]
    rooms = [
        {
            "scene_id": f"room{side}",
            "objects": [
                {"id": i, "label": label, "min": [i, 0, 0], "max": [i + 1, 1, 1]} for i, label in enumerate(labels)
            ],
        }
        for side, labels in enumerate([["bed"], ["sink"]])
    ]
    for name, rows in [("pairs", pairs), ("rooms", rooms)]:
        (tmp_path / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    output = tmp_path / "preference.json"
    sceneprobe.command(
        "export", tmp_path / "pairs.jsonl", to="preference", scenes=tmp_path / "rooms.jsonl", output=output
    )
    return output


def test_the_reward_takes_a_trainers_columns(preferences):
    rows = json.loads(preferences.read_text())
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    columns.update(prompts=columns.pop("prompt"), completion_ids=[[1]] * 4, trainer_state=None)
    assert sceneprobe.reward(completions=columns["chosen"], **columns) == [1] * 4
    assert sceneprobe.reward(completions=columns["rejected"], **columns) == [0] * 4
    said = ["Yes, there is.", "no or yes", "I cannot tell.", "<think>Yes?</think>No."]
    assert sceneprobe.reward(completions=said, **columns) == [1, 0, 0, 1]
    with pytest.raises(TypeError, match="column probe"):
        sceneprobe.reward(prompts=said, completions=said)


TRAINING = """
import math, sys, datasets, sceneprobe, torch, trl
torch.set_num_threads(1)
name, data = "HuggingFaceTB/SmolLM2-135M-Instruct", datasets.load_dataset("json", data_files=sys.argv[1])["train"]
shared = dict(max_steps=3, per_device_train_batch_size=2, use_cpu=True, bf16=False, gradient_checkpointing=False,
              logging_steps=1, save_strategy="no", report_to="none", learning_rate=1e-5)

trainer = trl.DPOTrainer(name, args=trl.DPOConfig("dpo", **shared), train_dataset=data)
before = trainer.model.lm_head.weight.clone()
assert math.isfinite(trainer.train().training_loss) and trainer.state.global_step == 3
assert not before.equal(trainer.model.lm_head.weight)
del trainer

config = trl.GRPOConfig("grpo", num_generations=2, max_completion_length=4, **shared | {"max_steps": 1})
trainer = trl.GRPOTrainer(name, reward_funcs=sceneprobe.reward, args=config, train_dataset=data)
trainer.train()
assert sum(0 <= step.get("rewards/reward/mean", -1) <= 1 for step in trainer.state.log_history) >= 1
"""


@pytest.mark.skipif(not PYTHON, reason="needs SCENEPROBE_ML_PYTHON, a Python with torch, trl and datasets")
def test_trl_trains_on_the_preferences_and_the_reward(preferences, tmp_path):
    subprocess.run([PYTHON, "-c", TRAINING, preferences], cwd=tmp_path, check=True)
