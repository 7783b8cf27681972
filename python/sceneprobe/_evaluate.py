"""A whole suite in one call."""

from __future__ import annotations

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ._command import StrPath, call_aloud, warn, warn_unused
from ._memory import Answers, Probes, Scratch
from ._protocol import BatchModel, Model, Request, singly, together
from ._result import Evaluation
from ._run import ask, has_changed, name_of


def evaluate(
    model: Model | BatchModel | str | None = None,
    output: StrPath | None = None,
    *,
    answers: Answers | None = None,
    probes: Probes | None = None,
    batch: int | None = None,
    name: str | None = None,
    **options: object,
) -> Evaluation:
    """Ask a model a suite, and return its result: ``evaluate(model, suite="quick-1")["verdict"]``.

    ``model`` is a function as for run; with ``batch=N``, one as for run_batches; or a spec such as
    ``"openai:NAME"``. In its place, ``answers`` takes the replies of your own loop, in any form that score does.

    ``output`` is a folder for the answers, the result, its LaTeX table and the report, and the same call resumes
    from it. Without one the model is asked afresh, and nothing is kept unless the call fails.
    A shard that is not the last to finish, or a call with ``limit``, returns its counts and has no ``verdict``.

    Options are the flags of ``sceneprobe evaluate``.
    """
    if (model is None) == (answers is None):
        raise TypeError("give a model, or answers= with the replies of its own loop, but not both")
    if not (model is None or isinstance(model, str) or callable(model)):
        raise TypeError(f"the model must be a function or a spec, not {type(model).__name__}; replies go in answers=")
    if output is None and (options.get("shard") or options.get("limit")):
        raise TypeError("shard and limit ask a part of the suite; give output, the folder in which the parts meet")
    folder = tempfile.mkdtemp(prefix="sceneprobe-") if output is None else output
    asked = Path(folder, "answers.jsonl")
    try:
        with Scratch() as scratch:
            options = {**options, "output": folder, "name": name, "batch": batch}
            options["probes"] = None if probes is None else scratch.probes(probes)
            if callable(model):
                document = _ask_function(model, asked, name, options, scratch)
            else:
                warn_unused(options, ["json"], "the result is always a dict")
                options.update(model=model, answers=_answer_files(answers, options, scratch), json=True)
                document = json.loads(call_aloud(["evaluate"], options, scratch.prefix))
    except BaseException:
        if output is None and model is not None and asked.exists():
            print(f"The answers so far are kept; to go on from them, give output={folder!r}.", file=sys.stderr)
        elif output is None:
            shutil.rmtree(folder)
        raise
    if output is None:
        shutil.rmtree(folder)
    return Evaluation(document, suite=str(options.get("suite") or ("its probes" if probes is not None else "core-1")))


def _ask_function(model: Any, file: Path, name: str | None, options: dict[str, object], scratch: Scratch) -> Any:
    answer = singly(model) if options["batch"] is None else together(model)
    resumes = file.exists() and options.get("resume") is not False
    changed, called = has_changed(model, file) and not name, False

    def noted(requests: list[Request]) -> Iterator[object]:
        nonlocal called
        called = True
        return answer(requests)

    name = name or name_of(model)
    document = ask(["evaluate"], noted, name, options, scratch.prefix)
    if resumes and (changed or not called):
        warn(
            f"{'some' if called else 'all'} of the answers are those that {file} held from a model named {name!r}. "
            "If the function or its weights have changed, pass resume=False or write to a new folder"
        )
    return document


def _answer_files(answers: Answers | None, options: dict[str, object], scratch: Scratch) -> list[str] | None:
    if answers is None:
        return None
    path = options["probes"]
    if not isinstance(path, (str, os.PathLike)):  # replies in order need the suite's ids
        path = scratch.prefix + "suite.jsonl"
        scratch.call(["probe", "suite"], {"name": options.get("suite"), "qa": options.get("qa"), "output": path})
    files = scratch.answers(answers, path, options)
    if scratch.holds_answers:
        options["name"] = options["name"] or "model"
    return files
