"""A reward for reinforcement learning, from the reader that scores."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any, Union

from ._memory import Scratch

Completion = Union[str, Sequence[Mapping[str, Any]]]


def reward(
    prompts: object = None,
    completions: Sequence[Completion] | None = None,
    *,
    probe: Sequence[str | Mapping[str, Any]] | None = None,
    **columns: object,
) -> list[float]:
    """Return how right each completion is, from 0 to 1: ``GRPOTrainer(model, reward_funcs=sceneprobe.reward, ...)``.

    A completion is a text, or messages of which the last is the reply. ``probe`` has each one's probe record, as
    a dict or as the column of that name in ``export --to preference``. TRL also passes the prompts, the other
    columns and its own state, none of which bears on the reward.

    A reply is read and judged as score does it. A hedge, a refusal or a reply that names rival answers earns 0.
    """
    if completions is None or probe is None:
        raise TypeError(
            "reward needs completions= and probe=; the training set must keep the column probe, "
            "which export --to preference writes"
        )
    if isinstance(completions, str) or isinstance(probe, (str, Mapping)) or len(completions) != len(probe):
        raise ValueError("give completions and probe as two lists of one length")
    rows = [
        {"probe": json.loads(record) if isinstance(record, str) else record, "reply": _reply(completion)}
        for record, completion in zip(probe, completions)
    ]
    with Scratch() as scratch:
        return list(map(float, scratch.call(["records", "rewards", scratch.write("probe", rows)], {}).split()))


def _reply(completion: Any) -> str:
    if isinstance(completion, str):
        return completion
    if not isinstance(completion, Sequence) or not all(isinstance(message, Mapping) for message in completion):
        raise TypeError(f"a completion is a text or a list of messages, not {completion!r:.60}")
    last = completion[-1] if completion else {}
    if last.get("role", "assistant") != "assistant":  # it ended on a tool's output, which is no answer
        return ""
    content = last.get("content") or ""
    return content if isinstance(content, str) else "".join(part.get("text") or "" for part in content)
