"""Tell whether a 3D language model looks at the scene or guesses.

    import sceneprobe

    def answer(request):
        return my_model(request.scene_id, request.prompt)

    print(sceneprobe.evaluate(answer, "my-model")["finding"])

This package is a front end to the sceneprobe command, which is installed with it and computes
every number. A keyword option is that command's flag: ``scene_as="path"`` is ``--scene-as path``.
"""

from importlib import metadata as _metadata

from ._command import SceneprobeError, SceneprobeWarning, command, command_json, executable
from ._evaluate import evaluate
from ._load import load_answers, load_points, load_probes
from ._protocol import Reply, Request, Turn, Viewpoint
from ._result import Comparison, Evaluation, Result
from ._reward import reward
from ._run import run, run_batches
from ._score import compare, score
from ._serve import serve, serve_batches

__all__ = [
    "Comparison",
    "Evaluation",
    "Reply",
    "Request",
    "Result",
    "SceneprobeError",
    "SceneprobeWarning",
    "Turn",
    "Viewpoint",
    "command",
    "command_json",
    "compare",
    "evaluate",
    "executable",
    "load_answers",
    "load_points",
    "load_probes",
    "reward",
    "run",
    "run_batches",
    "score",
    "serve",
    "serve_batches",
]

try:
    __version__ = _metadata.version("sceneprobe")
except _metadata.PackageNotFoundError:  # imported from a clone
    __version__ = "unknown"
