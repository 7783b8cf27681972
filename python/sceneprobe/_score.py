"""Results of ``score`` and ``compare`` as dicts."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, Union

from ._command import StrPath, command_json
from ._load import Probes, probe_file

Files = Union[StrPath, Iterable[StrPath]]


def score(probes: Probes, *answers: Files, **options: object) -> dict[str, Any]:
    """Return the result record of a run: ``score(probes, "answers.jsonl")["metrics"]["em"]["value"]``.

    Several answer files are shards of one run. Options are the flags of ``sceneprobe score``.
    A log that holds its questions, as lmms-eval's does, is given alone: ``score("samples.jsonl")``.
    """
    with probe_file(probes) as path:
        return command_json("score", path, *(file for files in answers for file in _paths(files)), **options)


def compare(probes: Probes, *models: StrPath | Mapping[str, Files], **options: object) -> dict[str, Any]:
    """Return the paired differences between each model and the first.

    A model is an argument of ``sceneprobe compare``, such as an answer file. A dict names models, each
    with its file or with a list of its runs (seeds): ``{"base": "a.jsonl", "ours": ["1.jsonl", "2.jsonl"]}``.
    A log that holds its questions may stand in place of the probes, and is then the first model.
    """
    named: list[StrPath] = []
    for model in models:
        if isinstance(model, Mapping):
            named += [f"{name}={','.join(_paths(runs))}" for name, runs in model.items()]
        else:
            named.append(model)
    with probe_file(probes) as path:
        return command_json("compare", path, *named, **options)


def _paths(files: Files) -> list[str]:
    paths = [files] if isinstance(files, (str, os.PathLike)) else list(files)
    if any(isinstance(path, Mapping) for path in paths):
        raise TypeError("answers are read from files; give the path of the answer file, not its records")
    return [os.fspath(path) for path in paths]
