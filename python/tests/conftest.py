import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session", autouse=True)
def _command(tmp_path_factory):
    """Test against this tree's command, unless SCENEPROBE_BIN names another."""
    with pytest.MonkeyPatch.context() as patch:
        if "SCENEPROBE_BIN" not in os.environ:
            if not shutil.which("go"):
                pytest.skip("needs Go, or a built command in SCENEPROBE_BIN")
            binary = tmp_path_factory.mktemp("bin") / "sceneprobe.exe"
            subprocess.run(["go", "build", "-o", binary, "./cmd/sceneprobe"], cwd=ROOT, check=True)
            patch.setenv("SCENEPROBE_BIN", str(binary))
        patch.setenv("SCENEPROBE_METEOR", "off")
        patch.setenv("PYTHONPATH", str(ROOT / "python"))
        yield


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def probes(tmp_path):
    """Twenty questions in twenty rooms. The answer to each is its last word."""
    path = tmp_path / "my probes.jsonl"
    rows = [
        {"v": 1, "id": f"q{i}", "kind": "qa", "scene_id": f"s{i}", "question": f"Say café{i}", "answers": [f"café{i}"]}
        for i in range(20)
    ]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def answers(tmp_path):
    return tmp_path / "my answers.jsonl"
