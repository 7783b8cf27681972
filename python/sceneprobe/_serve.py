"""A function as the program behind ``sceneprobe run --model exec:COMMAND``."""

from __future__ import annotations

import contextlib
import os
import sys

from ._protocol import Answerer, BatchModel, Model, converse, singly, together


def serve(model: Model) -> None:
    """Answer the runner's requests with ``model(request)`` until they end.

    An exception becomes that request's error. For the rest of the process, whatever is printed, by
    Python, a C library or a child, goes to standard error, and standard input is empty.
    """
    _serve(singly(model))


def serve_batches(model: BatchModel) -> None:
    """Like serve, for a function from a list of requests to their answers. ``--batch N`` sets the list's size."""
    _serve(together(model))


def _serve(answer: Answerer) -> None:
    if os.isatty(0):
        raise SystemExit(
            f'This program is a model; start it with: sceneprobe run PROBES --model "exec:python {sys.argv[0]}" -o FILE'
        )
    with (
        contextlib.suppress(BrokenPipeError),  # the runner has gone
        open(os.dup(0), "rb") as requests,
        open(os.dup(1), "wb") as replies,
        open(os.devnull, "rb") as nothing,
    ):
        os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        sys.stdout.flush()
        sys.stdout = sys.stderr
        replies.write(b"\n")  # ends any line that was begun while the model loaded
        converse(answer, requests, replies)
