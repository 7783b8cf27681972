"""Scoring and comparing answers, from files or from memory."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from ._command import StrPath, warn, warn_unused
from ._memory import Answers, Probes, Scratch, is_runs
from ._result import Comparison, Result


def score(probes: Probes, *answers: Answers, **options: object) -> Result:
    """Return the result record of a run: ``score(probes, replies)["metrics"]["em"]["value"]``.

    ``probes`` is a file, a list of records or a data frame. The answers are a file, a list of replies in the
    probes' order, a dict from id to reply, or records in a list or a data frame. Several are shards of one run.
    A log or a frame that holds its questions too is given alone: ``score("samples.jsonl")``.

    Options are the flags of ``sceneprobe score``.
    """
    with Scratch() as scratch:
        path = scratch.probes(probes)
        files = [file for part in answers for file in scratch.answers(part, path, options)]
        return Result(_document(scratch, ["score", path, *files], options))


def compare(probes: Probes, *models: StrPath | Mapping[str, Answers], **options: object) -> Comparison:
    """Return the paired differences between each model and the first.

    A model is an argument of ``sceneprobe compare``, such as an answer file. A dict names models, each with its
    answers as score takes them, or with a list of its runs (seeds): ``{"base": replies, "ours": [seed1, seed2]}``.
    A log that holds its questions may stand in place of the probes, and is then the first model.
    """
    with Scratch() as scratch:
        path = scratch.probes(probes)
        named: list[StrPath] = []
        for model in models:
            if isinstance(model, Mapping):
                named += [_named(scratch, name, runs, path, options) for name, runs in model.items()]
            elif isinstance(model, str) or hasattr(model, "__fspath__"):
                named.append(model)
            else:
                raise TypeError('answers in memory need names: compare(probes, {"base": replies, "ours": others})')
        return Comparison(_document(scratch, ["compare", path, *named], options))


def _named(scratch: Scratch, name: object, answers: Any, probes: StrPath, options: Mapping[str, object]) -> str:
    if "=" in str(name):
        raise ValueError(f'a model\'s name cannot hold "=", as {name!r} does')
    runs = answers if is_runs(answers) else [answers]
    return f"{name}={','.join(file for run in runs for file in scratch.answers(run, probes, options))}"


def _document(scratch: Scratch, args: list[object], options: Mapping[str, object]) -> Any:
    warn_unused(options, ["metrics", "by", "format", "json"], "the result is always whole; its table() takes a choice")
    if scratch.holds_answers and options.get("judge") and not options.get("marks"):
        warn("the judge's marks on answers in memory are not kept; give marks=FILE, so that none is paid for twice")
    return json.loads(scratch.call(args, {**options, "json": True}))
