"""Finding and calling the sceneprobe command."""

from __future__ import annotations

import functools
import inspect
import json
import os
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterable, Mapping
from importlib import metadata
from pathlib import Path
from typing import Any, Union

StrPath = Union[str, "os.PathLike[str]"]

_NAME = "sceneprobe.exe" if os.name == "nt" else "sceneprobe"
_PACKAGE = Path(__file__).parent


class SceneprobeError(RuntimeError):
    """A command failed. Its ``returncode`` is 1 for bad data or a failed job, and 2 for a wrong call."""

    def __init__(self, message: str, returncode: int = 1) -> None:
        super().__init__(message)
        self.returncode = returncode


class SceneprobeWarning(UserWarning):
    """A warning that a command printed."""


def executable() -> str:
    """Return the command's path: SCENEPROBE_BIN, else the one installed with this package, else the PATH's."""
    chosen = os.environ.get("SCENEPROBE_BIN")
    found = shutil.which(chosen) if chosen else _installed() or shutil.which(_NAME)
    if found is None:
        what = f"SCENEPROBE_BIN is {chosen}, which is no program" if chosen else "the sceneprobe command is missing"
        raise SceneprobeError(f"{what}; install the package with pip, or set SCENEPROBE_BIN to the command's path")
    return found


@functools.cache
def _installed() -> str | None:
    """Ask pip's record, since a notebook's or a cluster job's PATH often lacks the environment."""
    try:
        recorded = [Path(file.locate()) for file in metadata.files("sceneprobe") or [] if file.name == _NAME]
    except metadata.PackageNotFoundError:
        return None
    in_target = _PACKAGE.parent / "bin" / _NAME  # pip install --target records a wrong path
    return next((str(path.resolve()) for path in [in_target, *recorded] if path.is_file()), None)


def command_line(args: Iterable[object], options: Mapping[str, object]) -> list[str]:
    """Spell a call out. An option that is None is left out, and a list repeats its flag."""
    line = [executable(), *map(_text, args)]
    for name, value in options.items():
        if isinstance(value, Mapping) or callable(value):
            raise TypeError(
                f"{name} is of type {type(value).__name__}; an option is a text, a number, a path or a list"
            )
        values = value if isinstance(value, Iterable) and not isinstance(value, (str, bytes, os.PathLike)) else [value]
        line += [f"--{name.replace('_', '-')}={_text(v)}" for v in values if v is not None]
    return line


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)


class Messages:
    """Sorts a command's standard error into warnings, the closing error, and the rest."""

    def __init__(self, hidden: str = "") -> None:
        self._hidden = hidden  # a folder to leave out of paths
        self._warnings: list[str] = []
        self._error: list[str] = []
        self._last = ""

    def read(self, lines: Iterable[bytes], show: Callable[[str], object] = lambda line: None) -> None:
        """Keep the warnings and the error, and show any other line."""
        for raw in lines:
            line = raw.decode(errors="replace").rstrip().replace(self._hidden, "")
            if line.startswith("warning: "):
                self._warnings.append(line.removeprefix("warning: "))
            elif self._error or line.startswith("sceneprobe: "):
                self._error.append(line.removeprefix("sceneprobe: "))
            else:
                self._last = line
                show(line)

    def settle(self, returncode: int, cause: Exception | None = None) -> None:
        """Issue the warnings, and raise the error if the command failed."""
        for message in self._warnings:
            warn(message)
        if returncode != 0:
            unexplained = f"sceneprobe ended with status {returncode}. {self._last}".strip()
            raise SceneprobeError("\n".join(self._error) or unexplained, returncode) from cause


def warn(message: str) -> None:
    """Issue a warning at the user's own line."""
    warnings.warn(message, SceneprobeWarning, stacklevel=_caller_level())


def warn_unused(options: Mapping[str, object], names: Iterable[str], why: str) -> None:
    """Warn of each named option that was given. Asking for JSON is asking for what a call does anyway."""
    for name in names:
        if (value := options.get(name)) is not None and (name, value) not in [("json", True), ("format", "json")]:
            warn(f"{name}={value!r} has no effect: {why}")


def _caller_level() -> int:
    """Return the stacklevel that points a warning at the user's own line."""
    level, frame = 0, inspect.currentframe()
    while frame is not None and Path(frame.f_code.co_filename).parent == _PACKAGE:
        level, frame = level + 1, frame.f_back
    return level


def command(*args: object, **options: object) -> str:
    """Run any command and return what it prints: ``command("index", "scannet/", output="scenes.parquet")``.

    A failure raises SceneprobeError with the command's message. Its warnings become SceneprobeWarning.
    """
    return call(args, options)


def call(args: Iterable[object], options: Mapping[str, object], hidden: str = "") -> str:
    """Like command, with the ``hidden`` folder left out of the paths in its messages and its JSON."""
    done = subprocess.run(command_line(args, options), stdin=subprocess.DEVNULL, capture_output=True, check=False)
    messages = Messages(hidden)
    messages.read(done.stderr.splitlines())
    messages.settle(done.returncode)
    return _without(hidden, done.stdout)


def call_aloud(args: Iterable[object], options: Mapping[str, object], hidden: str = "") -> str:
    """Like call, for a long job: its progress, and what its model prints, are shown as they come."""
    line, messages = command_line(args, options), Messages(hidden)
    with tempfile.TemporaryFile() as printed:
        with subprocess.Popen(line, stdin=subprocess.DEVNULL, stdout=printed, stderr=subprocess.PIPE) as job:
            assert job.stderr
            try:
                messages.read(job.stderr, say)
            except BaseException:
                job.terminate()
                raise
        messages.settle(job.returncode)
        printed.seek(0)
        return _without(hidden, printed.read())


def say(line: str) -> None:
    """Show a command's line. A notebook shows sys.stderr, but not descriptor 2."""
    print(line, file=sys.stderr, flush=True)


def _without(folder: str, printed: bytes) -> str:
    return printed.decode(errors="replace").replace(json.dumps(folder, ensure_ascii=False)[1:-1], "")


def command_json(*args: object, **options: object) -> dict[str, Any]:
    """Run a command with ``--json`` and return its document: ``command_json("bias", scenes="scenes.parquet")``."""
    warn_unused(options, ["format", "json"], "the document is JSON; command() returns what is printed")
    document: dict[str, Any] = json.loads(command(*args, **{**options, "json": True}))
    return document
