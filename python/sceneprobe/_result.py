"""Results, which are dicts that a notebook shows as the command's tables."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ._memory import Scratch


class _Tabled(dict[str, Any]):
    _kind: str

    def table(
        self, format: str = "text", *, metrics: str | Iterable[str] | None = None, by: str | Iterable[str] | None = None
    ) -> str:
        """Return the tables that the command prints, as text, markdown, latex, csv or html.

        ``metrics`` names the keys to show, and ``by`` the tags to break a result down by, or "none".
        """
        return self._print(self._kind, format=format, metrics=metrics, by=by)

    def _print(self, kind: str, **options: object) -> str:
        with Scratch() as scratch:
            return scratch.call(["records", kind, scratch.write(kind, [self])], options)

    def _repr_html_(self) -> str:
        return self.table("html")


class Result(_Tabled):
    """The result record of one model. It is a dict, and shows as tables in a notebook."""

    _kind = "result"


class Evaluation(Result):
    """The result record of a model on a suite. It shows as the verdict, sight by ability and each set's headline."""

    def __init__(self, document: Mapping[str, Any], suite: str = "") -> None:
        super().__init__(document)
        self.suite = suite

    def table(
        self, format: str = "text", *, metrics: str | Iterable[str] | None = None, by: str | Iterable[str] | None = None
    ) -> str:
        """Return the tables that evaluate prints, or with ``metrics`` or ``by`` those of score."""
        if "metrics" not in self:
            return "No result yet: only a part of the suite has been asked.\n"
        if metrics is not None or by is not None or format == "csv":
            return super().table(format, metrics=metrics, by=by)
        return self._print("evaluation", format=format, suite=self.suite)


class Comparison(_Tabled):
    """Several models' scores and their paired differences. It is a dict, and shows as tables in a notebook."""

    _kind = "comparison"

    def table(
        self, format: str = "text", *, metrics: str | Iterable[str] | None = None, by: str | Iterable[str] | None = None
    ) -> str:
        """Return the tables that the command prints. A comparison has no breakdowns."""
        if by is not None:
            raise TypeError("a comparison has no breakdowns; leave out by, or score each model")
        return super().table(format, metrics=metrics)
