"""Running probes through a function of the calling process."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import threading
from collections.abc import Iterable, Mapping
from typing import Any

from ._command import Messages, StrPath, command_line, say, warn, warn_unused
from ._memory import Probes, Scratch
from ._protocol import Answerer, BatchModel, Model, converse, singly, together

_GRACE_SECONDS = 5
_SERVER_OPTIONS = ("base_url", "concurrency", "retries", "max_tokens", "temperature")

# The code that last answered into each file. Holding the function would hold its model in memory.
_last_code: dict[str, object] = {}


def run(probes: Probes, model: Model, output: StrPath, *, name: str | None = None, **options: object) -> dict[str, Any]:
    """Ask ``model(request)`` every probe, and append the answers to ``output`` as they come.

    ``probes`` is a file, or records such as load_probes returns. The model runs in the calling thread.
    An exception becomes that request's error, and SceneprobeError is raised from the first if any probe is left
    without an answer. The same call resumes, after Ctrl-C too, and asks only what is missing or failed.

    ``name``, by default the function's, is stored with the answers, and another name is refused on the
    same file. The name is all that tells models apart, so a call that finds every probe answered warns.
    ``resume=False`` starts afresh, and keeps the old answers under a free name.

    Options are the flags of ``sceneprobe run``, such as ``shard="auto"``.

    Returns the counts (``probes``, ``answered``, ``resumed``) and ``output``, the file that was written.
    """
    _check_callable(model)
    warn_unused(options, ["batch"], "run gives the function one request at a time; call run_batches")
    return _run(probes, model, singly(model), output, name, options)


def run_batches(
    probes: Probes, model: BatchModel, output: StrPath, *, batch: int = 8, name: str | None = None, **options: object
) -> dict[str, Any]:
    """Like run, for a function from a list of up to ``batch`` requests to their answers, in order."""
    _check_callable(model)
    return _run(probes, model, together(model), output, name, {**options, "batch": batch})


def _check_callable(model: object) -> None:
    if not callable(model):
        raise TypeError(f"the model must be a function, not {type(model).__name__}; the order is probes, model, output")


def name_of(model: object) -> str:
    owner = getattr(model, "__self__", None) or getattr(model, "func", model)  # of a method or a partial
    return str(getattr(owner, "__name__", type(owner).__name__))


def _run(
    probes: Probes, model: object, answer: Answerer, output: StrPath, name: str | None, options: Mapping[str, object]
) -> dict[str, Any]:
    changed = has_changed(model, output) and not name
    name = name or name_of(model)
    with Scratch() as scratch:
        summary = ask(["run", scratch.probes(probes)], answer, name, {**options, "output": output}, scratch.prefix)
    warn_of_old_answers(summary, name, changed)
    return summary


def has_changed(model: object, output: StrPath) -> bool:
    """Report whether another function of this process last answered into the output, and note this one."""
    file, code = os.path.abspath(output), getattr(getattr(model, "func", model), "__code__", None)
    changed = _last_code.get(file, code) != code
    _last_code[file] = code
    return changed


def ask(
    args: Iterable[object], answer: Answerer, name: str, options: Mapping[str, object], hidden: str = ""
) -> dict[str, Any]:
    """Be the model of a command, and return its JSON document. Its error has the model's own as its cause."""
    warn_unused(options, _SERVER_OPTIONS, "it is for a server, and a function decodes as it likes")
    warn_unused(options, ["timeout", "load_timeout"], "a function cannot be stopped; serve() has time-outs")
    warn_unused(options, ["train", "seed"], "it is for the reference models")
    warn_unused(options, ["json"], "the result is always a dict")
    messages = Messages(hidden)
    document: dict[str, Any] = {}
    failures: list[Exception] = []

    def show(line: str) -> None:
        if line.startswith('{"v":'):
            document.update(json.loads(line))
        else:
            say(line)

    line = command_line(args, {**options, "model": f"stdio:{name}", "json": True})
    # In a session of its own the runner does not get Ctrl-C, and so stores the replies on their way.
    pipe = subprocess.PIPE
    runner = subprocess.Popen(line, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
    assert runner.stdin and runner.stdout and runner.stderr
    listener = threading.Thread(target=messages.read, args=(runner.stderr, show), daemon=True)
    listener.start()
    try:
        with contextlib.suppress(BrokenPipeError):  # the runner has stopped, and will say why
            converse(answer, runner.stdout, runner.stdin, failures)
            runner.wait()  # it has asked all, and may still be scoring
    finally:
        _stop(runner)
        listener.join()
        runner.stdout.close()
        runner.stderr.close()
    messages.settle(runner.returncode, failures[0] if failures else None)
    return document


def warn_of_old_answers(summary: Mapping[str, Any], name: str, changed: bool) -> None:
    """Warn if every answer is an earlier call's, or if some are and the function is known to be another."""
    resumed = summary.get("resumed")
    if not resumed or (summary["answered"] and not changed):
        return
    what = f"{resumed} of {summary['probes']} probes were not asked" if summary["answered"] else "nothing was asked"
    warn(
        f"{what}: {summary['output']} already holds answers from a model named {name!r}, and models are told "
        "apart only by name. If the function or its weights have changed, pass resume=False or write to a new file"
    )


def _stop(runner: subprocess.Popen[bytes]) -> None:
    """End the runner's input and wait for it, so that the answer file is free for the next call."""
    try:
        with contextlib.suppress(OSError):
            assert runner.stdin
            runner.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):  # a forked worker may hold the pipe open
            runner.wait(_GRACE_SECONDS)
    finally:
        runner.terminate()
        runner.wait()
