"""Opt-in: set SCENEPROBE_ML_PYTHON to a Python with lmms-eval. The model is a stand-in on a loopback port."""

import json
import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import sceneprobe

PYTHON = os.environ.get("SCENEPROBE_ML_PYTHON")
DATA = os.environ.get("SCENEPROBE_DATA")


class CountsPictures(BaseHTTPRequestHandler):
    def do_POST(self):
        parts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][-1]["content"]
        count = sum(part["type"] == "image_url" for part in parts)
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"role": "assistant", "content": str(count)}}]}).encode())


@pytest.mark.skipif(not (PYTHON and DATA), reason="needs SCENEPROBE_ML_PYTHON, and real data in SCENEPROBE_DATA")
@pytest.mark.filterwarnings("ignore::sceneprobe.SceneprobeWarning")
def test_lmms_eval_runs_a_moved_task_and_its_log_scores(tmp_path):
    if subprocess.run([PYTHON, "-c", "import lmms_eval"], capture_output=True).returncode:
        pytest.skip("needs lmms-eval in SCENEPROBE_ML_PYTHON")
    asked = {"v": 1, "scene_id": "scene0000_00", "question": "How many {{pictures}} are there?"}
    rows = [
        {**asked, "id": "spaced", "answers": ["3", "three"]},
        {**asked, "id": "named", "answers": ["2"], "frames": ["00045", "00000"]},
        {**asked, "id": "sceneless", "answers": ["0"], "scene_id": ""},
    ]
    probes = tmp_path / "probes.jsonl"
    probes.write_text("".join(json.dumps(row) + "\n" for row in rows))
    frames = f"{DATA}/frames/posed_images"
    sceneprobe.command("export", probes, to="lmms-eval", frames=frames, max_frames=3, output=tmp_path / "first")
    task = (tmp_path / "first").rename(tmp_path / "my task")

    with HTTPServer(("127.0.0.1", 0), CountsPictures) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        model = f"model=m,api_key=none,httpx_trust_env=False,base_url=http://127.0.0.1:{server.server_port}/v1"
        line = [PYTHON, "-m", "lmms_eval", "--model", "openai", "--model_args", model, "--include_path", task]
        line += ["--tasks", "sceneprobe", "--log_samples", "--output_path", tmp_path / "logs"]
        offline = {"HF_HUB_OFFLINE": "1", "HF_DATASETS_CACHE": str(tmp_path / "cache")}
        subprocess.run(line, env={**os.environ, **offline}, check=True)
        server.shutdown()

    (log,) = tmp_path.glob("logs/*/*_samples_sceneprobe.jsonl")
    result = sceneprobe.score(probes, log)
    assert result["counts"]["answered"] == 3
    assert result["metrics"]["em"]["value"] == 100
