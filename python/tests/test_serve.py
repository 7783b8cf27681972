import json
import os
import shlex
import subprocess
import sys

import pytest

import sceneprobe

NOISY = """
import ctypes, os, subprocess, sys, sceneprobe
def model(request):
    print("from Python", end="")
    ctypes.CDLL(None).printf(b"from C")
    subprocess.run(["echo", "from a child"])
    assert os.read(0, 100) == b""
    if request.id == "bad":
        raise ValueError("too dark")
    return request.history[0].answer
sceneprobe.serve(model)
"""

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX tools")


def test_prints_never_reach_the_stream():
    request = {"question": "?", "prompt": "?", "history": [{"question": "What?", "answer": "a bed"}], "newer": 1}
    lines = "".join(json.dumps({"id": name, **request}) + "\n" for name in ("bad", "good"))
    done = subprocess.run([sys.executable, "-c", NOISY], input=lines, capture_output=True, text=True, check=True)
    assert [json.loads(line) for line in done.stdout.strip().split("\n")] == [
        {"id": "bad", "error": "ValueError: too dark"},
        {"id": "good", "answer": "a bed"},
    ]
    assert [done.stderr.count(f"from {source}") for source in ("Python", "C", "a child")] == [2, 2, 2]


def test_batches_behind_the_runner(probes, answers, tmp_path):
    script = tmp_path / "model.py"
    script.write_text("""
import sceneprobe
print("loading...", end="", flush=True)
sceneprobe.serve_batches(lambda requests: [f"{r.id} of {len(requests)}" for r in requests])
""")
    sceneprobe.command(
        "run", probes, model="exec:" + shlex.join([sys.executable, str(script)]), batch=5, output=answers
    )
    assert {a["id"]: a["answer"] for a in sceneprobe.load_answers(answers)} == {
        f"q{i}": f"q{i} of 5" for i in range(20)
    }
