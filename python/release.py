"""Build an archive and a wheel for each platform, and their checksums. Needs Go and pip."""

from __future__ import annotations

import argparse
import gzip
import hashlib
import io
import os
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parent.parent
TARGETS = [f"{system}/{cpu}" for system in ("linux", "darwin", "windows") for cpu in ("amd64", "arm64")]
COMMANDS = ("sceneprobe", "sceneprobe.exe")
PAGES = ("README.md", "DEVELOPERS.md", "CITATION.cff", "probes/suites/README.md")  # the last has the suites' terms
STAMP = 1580601600  # 2020-02-02, as in the wheels, so that the same source gives the same bytes


def build_wheel(target: str, folder: Path) -> Path:
    """Build the wheel of a GOOS/GOARCH pair into folder."""
    system, cpu = target.split("/")
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        line = [sys.executable, "-m", "pip", "wheel", "-q", "--disable-pip-version-check", "--no-deps"]
        if subprocess.call([*line, "-w", scratch, str(ROOT)], env={**os.environ, "GOOS": system, "GOARCH": cpu}):
            raise SystemExit(f"release: the build for {target} failed, for the reason above")
        [wheel] = Path(scratch).glob("*.whl")
        return wheel.replace(folder / wheel.name)


def contents(wheel: Path) -> dict[str, bytes]:
    """Return an archive's files by name: the wheel's own command and licences, and the manual."""
    files = {}
    with zipfile.ZipFile(wheel) as packed:
        for path in packed.namelist():
            name = PurePosixPath(path).name
            if name in (*COMMANDS, "LICENSE", "THIRD_PARTY_NOTICES.txt"):
                files[name] = packed.read(path)
    for page in [*(ROOT / name for name in PAGES), *(ROOT / "docs").rglob("*")]:
        if page.is_file():
            files[page.relative_to(ROOT).as_posix()] = page.read_bytes()
    return dict(sorted(files.items()))


def write_tar(path: Path, top: str, files: dict[str, bytes]) -> None:
    with gzip.GzipFile(path, "wb", 6, mtime=STAMP) as stream, tarfile.open(fileobj=stream, mode="w") as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(f"{top}/{name}")
            entry.size, entry.mtime, entry.mode = len(data), STAMP, 0o755 if name in COMMANDS else 0o644
            archive.addfile(entry, io.BytesIO(data))


def write_zip(path: Path, top: str, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(f"{top}/{name}", (2020, 2, 2, 0, 0, 0))
            entry.external_attr = (0o100755 if name in COMMANDS else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)


def build_archive(target: str, wheel: Path) -> Path:
    """Write a platform's archive beside its wheel."""
    version = wheel.name.split("-")[1]
    top = f"sceneprobe-{version}-{target.replace('/', '-')}"
    suffix, write = (".zip", write_zip) if target.startswith("windows/") else (".tar.gz", write_tar)
    path = wheel.with_name(top + suffix)
    write(path, top, contents(wheel))
    return path


def write_checksums(folder: Path, version: str) -> None:
    """List every file of this version in folder, so that platforms can be built one at a time."""
    files = sorted(file for file in folder.glob(f"sceneprobe-{version}-*") if file.is_file())
    lines = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files]
    (folder / "SHA256SUMS").write_bytes("".join(lines).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="OS/ARCH", help=f"default: {', '.join(TARGETS)}")
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "dist", metavar="DIR", help="default: dist")
    options = parser.parse_args()
    for target in options.targets:
        if target not in TARGETS:
            parser.error(f"unknown platform {target}; choose from {', '.join(TARGETS)}")
    options.output.mkdir(parents=True, exist_ok=True)
    for target in options.targets or TARGETS:
        wheel = build_wheel(target, options.output)
        print(wheel, build_archive(target, wheel), sep="\n", flush=True)
        write_checksums(options.output, wheel.name.split("-")[1])


if __name__ == "__main__":
    main()
