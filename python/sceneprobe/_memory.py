"""Giving probes and answers that are in memory to the command, which reads files."""

from __future__ import annotations

import json
import math
import os
import re
import tempfile
from collections.abc import Iterable, Mapping, Set
from pathlib import Path
from typing import Any, Union

from ._command import StrPath, call
from ._protocol import Reply

Probes = Union[StrPath, Iterable[Any]]
"""A file, or records in a list or a data frame."""

Answers = Union[StrPath, Mapping[Any, Any], Iterable[Any]]
"""Files; or replies in the probes' order, a dict from id to reply, or records in a list or a data frame."""

_FILE_NAME = re.compile(r"\.(jsonl?|csv|tsv|parquet|gz)\Z", re.IGNORECASE)
_NAMING_OPTIONS = ("split", "id_column", "truth_column")  # those that change which ids a question file has


class Scratch:
    """The files of one call. Its messages name them "probes (in memory)" and so on, with a row's number as the line."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="sceneprobe-")
        self.prefix = self._folder.name + os.sep
        self.holds_answers = False
        self._ids: list[str] | None = None

    def __enter__(self) -> Scratch:
        return self

    def __exit__(self, *_: object) -> None:
        self._folder.cleanup()

    def call(self, args: Iterable[object], options: Mapping[str, object]) -> str:
        """Run a command on these files, and return what it prints."""
        return call(args, options, hidden=self.prefix)

    def write(self, name: str, records: Iterable[Mapping[str, Any]]) -> str:
        """Write records as JSON lines, and return the path."""
        path, n = Path(f"{self.prefix}{name} (in memory)"), 1
        while path.exists():
            n += 1
            path = Path(f"{self.prefix}{name} {n} (in memory)")
        path.write_text("".join(_ENCODER.encode(record) + "\n" for record in records), encoding="utf-8")
        return str(path)

    def probes(self, probes: Probes) -> StrPath:
        """Return the file of the probes."""
        if isinstance(probes, (str, os.PathLike)):
            return probes
        rows = _rows(probes, "probes")
        for i, row in enumerate(rows):
            if not isinstance(row, Mapping):
                raise TypeError(
                    f"probe {i} is {_kind(row)}; give the probes as a file, a list of dicts or a data frame"
                )
        if all(
            row.get("v") == 1 and isinstance(row.get("id"), str) for row in rows
        ):  # ours, so their ids need no reader
            self._ids = [row["id"] for row in rows]
        return self.write("probes", map(_record, rows))

    def answers(self, answers: Answers, probes: StrPath, options: Mapping[str, object]) -> list[str]:
        """Return the files of some answers to the probes."""
        if isinstance(answers, (str, os.PathLike)):
            return [os.fspath(answers)]
        if _is_keyed(answers):
            records = [_answer(key, reply) for key, reply in answers.items()]  # type: ignore[union-attr]
        else:
            rows = _rows(answers, "answers")
            if all(map(_names_file, rows)):
                return [os.fspath(row) for row in rows]
            if all(isinstance(row, Mapping) for row in rows):
                records = [_record(row) for row in rows]
            else:
                records = [_answer(key, reply) for key, reply in zip(self._order(probes, options, len(rows)), rows)]
        self.holds_answers = True
        return [self.write("answers", records)]

    def _order(self, probes: StrPath, options: Mapping[str, object], replies: int) -> list[str]:
        if self._ids is None or any(options.get(name) for name in _NAMING_OPTIONS):
            lines = self.call(["records", "ids", probes], {name: options.get(name) for name in _NAMING_OPTIONS})
            self._ids = json.loads("[" + lines.rstrip().replace("\n", ",") + "]")
        if replies != len(self._ids):
            raise ValueError(
                f"there are {replies} replies to {len(self._ids)} probes; give one to each, in the order of "
                "load_probes, or give a dict from id to reply. If these are files, check their names"
            )
        return self._ids


def is_runs(value: object) -> bool:
    """Tell a list of several runs' answers from a list that is one run's."""

    def is_run(item: object) -> bool:
        if isinstance(item, Mapping):  # a run's replies by id, unless it is one record
            return not item.keys() & {"id", "question_id", "question", "answer"}
        return _names_file(item) or (not isinstance(item, str) and hasattr(item, "__len__") and len(item) > 1)

    return isinstance(value, (list, tuple)) and bool(value) and all(map(is_run, value))


def _names_file(item: object) -> bool:
    if not isinstance(item, str):
        return isinstance(item, os.PathLike)
    return bool(_FILE_NAME.search(item)) or (os.path.exists(item) and not os.path.isdir(item))


def _is_keyed(answers: Any) -> bool:
    """Report whether the answers are a dict, or a pandas series whose index is more than row numbers."""
    if hasattr(answers, "iloc") and answers.ndim == 1:
        return _has_ids(answers)
    return isinstance(answers, Mapping)


def _has_ids(table: Any) -> bool:
    return any(table.index.names) or table.index.dtype.kind not in "iu"


def _rows(table: Any, what: str) -> list[Any]:
    if isinstance(table, (Mapping, bytes)) or not isinstance(table, Iterable):
        raise TypeError(f"the {what} are {_kind(table)}; give a file, a list or a data frame")
    loose: Any = table
    if hasattr(loose, "iloc") and loose.ndim == 2:
        rows = _frame_rows(loose)
    else:
        rows = loose.to_dicts() if hasattr(loose, "to_dicts") else list(loose)
    if not rows:
        raise ValueError(f"there are no {what}")
    if isinstance(table, Set) and not all(map(_names_file, rows)):
        raise TypeError(f"the {what} are a set, which has no order; give a list")
    return list(rows)


def _frame_rows(frame: Any) -> list[dict[str, Any]]:
    """Undo what pandas does to records: gaps become NaN, and the whole numbers beside them floats."""
    if _has_ids(frame):
        names = [name or "id" for name in frame.index.names]
        if not any(name in frame.columns for name in names):
            frame = frame.rename_axis(names).reset_index()
    columns = []
    for _, column in frame.items():
        cells, gaps = column.tolist(), column.isna().tolist()
        if column.dtype.kind == "f" and all(gap or cell.is_integer() for cell, gap in zip(cells, gaps)):
            cells = [cell if gap else int(cell) for cell, gap in zip(cells, gaps)]
        columns.append([None if gap else cell for cell, gap in zip(cells, gaps)])
    names = [str(name) for name in frame.columns]
    return [dict(zip(names, row)) for row in zip(*columns)]


def _record(row: Mapping[str, Any]) -> dict[str, Any]:
    record = {key: None if isinstance(value, float) and math.isnan(value) else value for key, value in row.items()}
    if isinstance(reply := record.get("answer"), Reply):
        record.update(answer=reply.answer, finish=reply.finish)
    return record


def _answer(key: object, reply: object) -> dict[str, Any]:
    if isinstance(reply, Mapping):
        return _record({"id": key, **reply})
    if isinstance(reply, bool):
        raise TypeError(f'the reply to {key} is {reply}; give it in words, such as "yes" or "no"')
    return _record({"id": key, "answer": reply})


def _plain(value: Any) -> Any:
    """Turn what JSON lacks into what it has: NumPy's and PyTorch's values, paths and other mappings."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if type(value).__name__ == "NAType":
        return None
    raise TypeError(f"a probe or an answer holds {_kind(value)}, {value!r:.60}; give texts, numbers, lists and dicts")


def _kind(value: object) -> str:
    return f"of type {type(value).__name__}"


_ENCODER = json.JSONEncoder(default=_plain)
