"""Building the wheel, and using it where there is no Go."""

import os
import shutil
import subprocess
import sys

import pytest

import sceneprobe

ML_PYTHON = os.environ.get("SCENEPROBE_ML_PYTHON")

pytestmark = pytest.mark.skipif(os.name == "nt" or not shutil.which("go"), reason="needs Go and a POSIX system")


def build(root, folder, **env):
    pytest.importorskip("hatchling")
    line = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    return subprocess.run(line, cwd=root, env={**os.environ, **env}, capture_output=True, text=True)


def test_the_wheel_runs_the_demo_and_the_example_without_go(root, tmp_path):
    built = build(root, tmp_path)
    assert built.returncode == 0, built.stderr
    [wheel] = tmp_path.glob("sceneprobe-*-py3-none-*.whl")
    scripts = tmp_path / "clean env" / "bin"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", scripts.parent], check=True)
    clean = {"PATH": str(scripts), "HOME": str(tmp_path)}

    def call(*line, env=clean):
        return subprocess.run(line, cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True, check=True).stdout

    call(sys.executable, "-m", "pip", "--python", scripts / "python", "install", "--no-index", wheel)
    assert not (scripts / "sceneprobe").read_bytes().startswith(b"#!")
    assert len(list(scripts.parent.glob("lib/*/site-packages/sceneprobe/py.typed"))) == 1
    assert "All files are in" in call("sceneprobe", "demo")

    # The package finds its command even where the environment is not activated.
    script = "import sceneprobe as s; print(s.__version__, s.command('--version'))"
    versions = call(scripts / "python", "-c", script, env={"PATH": ""}).split()
    assert versions[0] == versions[-1]

    example, probes = root / "python/examples/adapt_3d_llm.py", "sceneprobe-demo/probes/spatial.jsonl"
    assert "pair_accuracy" in call("python", example, probes, "sceneprobe-demo/data", "answers.jsonl")
    counts = sceneprobe.score(tmp_path / probes, tmp_path / "answers.jsonl")["counts"]
    assert counts["answered"] == counts["expected"] > 0


def test_a_build_without_go_says_so(root, tmp_path):
    built = build(root, tmp_path, PATH=str(tmp_path))
    assert built.returncode != 0 and "needs Go" in built.stderr


def test_a_platform_without_a_tag_is_refused(root, tmp_path):
    built = build(root, tmp_path, GOOS="plan9", GOARCH="amd64")
    assert built.returncode != 0 and "plan9/amd64; choose from linux/amd64" in built.stderr


@pytest.mark.skipif(not ML_PYTHON, reason="needs SCENEPROBE_ML_PYTHON, a Python with torch and transformers")
def test_from_the_wheel_a_text_model_guesses(root, tmp_path):
    built = build(root, tmp_path)
    assert built.returncode == 0, built.stderr
    [wheel] = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "pip", "install", "--no-index", "-t", tmp_path / "site", wheel], check=True)
    env = {**os.environ, "PYTHONPATH": str(tmp_path / "site"), "SCENEPROBE_BIN": "", "OMP_NUM_THREADS": "1"}
    [lines] = [b for b in (root / "docs/python.md").read_text().split("```") if "transformers.pipeline" in b]
    line = [ML_PYTHON, "-c", lines.removeprefix("python")]
    printed = subprocess.run(line, env=env, stdout=subprocess.PIPE, text=True, check=True).stdout
    print(printed)
    assert printed.startswith("Verdict: guesses")
