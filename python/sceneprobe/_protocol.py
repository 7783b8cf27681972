"""The model's side of the runner's protocol: one JSON line each way."""

from __future__ import annotations

import json
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import IO, Any, NamedTuple, Union


class Turn(NamedTuple):
    """An earlier question of a dialogue, and the answer to it."""

    question: str
    answer: str


class Viewpoint(NamedTuple):
    """Where a situated question is asked from: metres in the aligned frame, and degrees anticlockwise from +x."""

    position: tuple[float, ...]
    heading: float


@dataclass(frozen=True)
class Request:
    """One question to a model. It never holds the answer.

    ``prompt`` is the whole text to give a language model: any context, the question and any choices.
    ``scene_path`` is set by ``scene_as="path"``, ``images`` by ``scene_as="views"`` or ``"frames"``, and ``video``
    by ``scene_as="video"``. All are paths of files.

    In a dialogue, ``history`` holds the earlier turns, which ``prompt`` does not repeat. With ``q_probing=True``
    each turn comes twice: with ``task == "questions"``, and then with the reply to that as ``related_questions``.

    An image editor gets its line of the edit plan as ``edit``.
    """

    id: str
    question: str
    prompt: str
    scene_id: str = ""
    choices: tuple[str, ...] = ()
    history: tuple[Turn, ...] = ()
    scene_path: str = ""
    images: tuple[str, ...] = ()
    task: str = ""
    related_questions: tuple[str, ...] = ()
    viewpoint: Viewpoint | None = None
    video: str = ""
    edit: Mapping[str, Any] | None = field(default=None, hash=False)


@dataclass(frozen=True)
class Reply:
    """An answer, with why it ended: "stop", or "length" if it was cut off. A plain string will do otherwise.

    ``refusal`` says why the model, or an image editor, declined.
    """

    answer: str
    finish: str = "stop"
    refusal: str = ""


Model = Callable[[Request], Union[str, Reply]]
BatchModel = Callable[[list[Request]], Iterable[Union[str, Reply, Exception]]]
Answerer = Callable[[list[Request]], Iterator[object]]


def singly(model: Model) -> Answerer:
    """Ask each request in turn. An exception is that request's outcome."""

    def answer(requests: list[Request]) -> Iterator[object]:
        for request in requests:
            try:
                outcome: object = model(request)
            except Exception as error:
                outcome = error
            yield outcome

    return answer


def together(model: BatchModel) -> Answerer:
    """Ask a batch at once. One that fails is asked again singly, so a bad request fails alone."""

    def ask(requests: list[Request]) -> list[Any]:
        returned = model(requests.copy())
        if isinstance(returned, (str, Mapping)) or not isinstance(returned, Iterable):
            raise TypeError(f"the batch function returned {type(returned).__name__}; return a list of answers")
        outcomes = list(returned)
        if len(outcomes) != len(requests):
            raise ValueError(f"the batch function returned {len(outcomes)} answers to {len(requests)} requests")
        return outcomes

    warned = False

    def answer(requests: list[Request]) -> Iterator[object]:
        nonlocal warned
        if len(requests) > 1:
            try:
                return iter(ask(requests))
            except Exception as error:
                if not warned:
                    print(f"A batch failed ({_describe(error)}); such batches are asked singly.", file=sys.stderr)
                warned = True
        return singly(lambda request: ask([request])[0])(requests)

    return answer


def converse(
    answer: Answerer, requests: IO[bytes], replies: IO[bytes], failures: list[Exception] | None = None
) -> None:
    """Answer requests until they end. The first exception of each type is printed, and added to ``failures``."""
    shown: set[type] = set()
    for batch in _batches(requests):
        for request, outcome in zip(batch, answer(batch)):
            if isinstance(outcome, Exception) and type(outcome) not in shown:
                shown.add(type(outcome))
                if failures is not None:
                    failures.append(outcome)
                print(f"The model failed on {request.id}:", file=sys.stderr)
                traceback.print_exception(type(outcome), outcome, outcome.__traceback__)
            replies.write(json.dumps({"id": request.id, **_fields(outcome)}).encode() + b"\n")
            replies.flush()


def _batches(lines: Iterable[bytes]) -> Iterator[list[Request]]:
    batch = []
    for line in lines:
        if not line.endswith(b"\n"):  # the runner was stopped as it wrote
            return
        fields = json.loads(line)
        batch.append(_request(fields))
        if not fields.get("remaining"):
            yield batch
            batch = []


def _request(fields: dict[str, Any]) -> Request:
    viewpoint = fields.get("viewpoint")
    return Request(
        id=fields["id"],
        question=fields["question"],
        prompt=fields["prompt"],
        scene_id=fields.get("scene_id", ""),
        choices=tuple(fields.get("choices", ())),
        history=tuple(Turn(turn["question"], turn["answer"]) for turn in fields.get("history", ())),
        scene_path=fields.get("scene_path", ""),
        images=tuple(fields.get("images", ())),
        task=fields.get("task", ""),
        related_questions=tuple(fields.get("related_questions", ())),
        viewpoint=Viewpoint(tuple(viewpoint["position"]), viewpoint["heading"]) if viewpoint else None,
        video=fields.get("video", ""),
        edit=fields.get("edit"),
    )


def _fields(outcome: object) -> dict[str, str]:
    if isinstance(outcome, Exception):
        return {"error": _describe(outcome)}
    answer, more = (outcome.answer, {"finish": outcome.finish}) if isinstance(outcome, Reply) else (outcome, {})
    if not isinstance(answer, str):
        return {"error": f"the model returned {type(answer).__name__}; return the answer as a str"}
    if isinstance(outcome, Reply) and outcome.refusal:
        more["refusal"] = outcome.refusal
    return {"answer": answer, **more}


def _describe(error: Exception) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")
