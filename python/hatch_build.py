"""Compiles the sceneprobe command into the wheel. GOOS and GOARCH choose the platform."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The binary is static, so one Linux wheel serves glibc and musl. Go 1.26 needs macOS 12.
# PEP 425 wants the tags of a set in sorted order.
PLATFORM_TAGS = {
    "linux/amd64": "manylinux2014_x86_64.manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux2014_aarch64.manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "linux/ppc64le": "manylinux2014_ppc64le.manylinux_2_17_ppc64le.musllinux_1_1_ppc64le",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}

NOTICES = "THIRD_PARTY_NOTICES.txt"
LICENCE_FILE = re.compile(r"(un)?licen[cs]e(?!.*\.go$)|copying|notice|patents", re.IGNORECASE)
# Licences that are not in a linked package's folder or above it, or not under such a name.
OTHER_LICENCES = {
    "golang.org/x/image/font/gofont/gobold": "font/gofont/ttfs/README",
    "github.com/golang/freetype/raster": "licenses/ftl.txt",
}


def platform_tag(target: str, host: str) -> str:
    """Return the wheel's platform tag for a GOOS/GOARCH pair."""
    if target in PLATFORM_TAGS:
        return PLATFORM_TAGS[target]
    if target == host:
        return sysconfig.get_platform().replace("-", "_").replace(".", "_")
    raise SystemExit(f"sceneprobe: cannot cross-build a wheel for {target}; choose from {', '.join(PLATFORM_TAGS)}")


def go_licence(go: str, root: str) -> Path:
    """Return the licence of Go's runtime and standard library, wherever the distribution put it."""
    goroot = Path(subprocess.check_output([go, "env", "GOROOT"], cwd=root, text=True).strip())
    places = [goroot / "LICENSE", goroot.parent / "LICENSE"]
    # golang.org/x/sys carries the same text, for distributions that keep Go's with their own documents.
    module = subprocess.check_output([go, "list", "-m", "-f", "{{.Dir}}", "golang.org/x/sys"], cwd=root, text=True)
    return next((place for place in places if place.is_file()), Path(module.strip()) / "LICENSE")


def notices(go: str, root: str, env: dict[str, str]) -> str:
    """Return the licences of all that is linked into the command, from each package's folder up to its module's."""
    row = "{{if and .Module (not .Module.Main)}}{{.ImportPath}}\t{{.Dir}}\t{{.Module}}\t{{.Module.Dir}}{{end}}"
    listing = [go, "list", "-deps", "-buildvcs=false", "-f", row, "./cmd/sceneprobe"]
    files = {"Go runtime and standard library": go_licence(go, root)}
    for line in subprocess.check_output(listing, cwd=root, env=env, encoding="utf-8").splitlines():
        package, folder, module, top = line.split("\t")
        folders = [f for f in (Path(folder), *Path(folder).parents) if f.is_relative_to(top)]
        found = [file for f in folders for file in f.iterdir() if file.is_file() and LICENCE_FILE.match(file.name)]
        if not found:
            raise SystemExit(f"sceneprobe: {module} has no licence file, so it cannot be distributed")
        if package in OTHER_LICENCES:
            found.append(Path(top, OTHER_LICENCES[package]))
        files.update({f"{module}: {file.relative_to(top).as_posix()}": file for file in found})
    rule = "=" * 80
    texts = [f"{rule}\n{title}\n{rule}\n\n{files[title].read_text('utf-8', 'replace')}" for title in sorted(files)]
    return "\n".join(["The sceneprobe command contains the following software and fonts.\n", *texts])


class GoBuild(BuildHookInterface):  # type: ignore[type-arg]
    """Puts the binary among the wheel's scripts, so that pip installs it as the command."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        go = shutil.which("go")
        if go is None:
            raise SystemExit(
                "sceneprobe: building from source needs Go 1.26 or later, and no 'go' is on the PATH; "
                "install it from https://go.dev/dl, or install a built wheel, which needs no Go"
            )
        settings = subprocess.check_output([go, "env", "GOOS", "GOARCH", "GOHOSTOS", "GOHOSTARCH"], text=True).split()
        tag = platform_tag("/".join(settings[:2]), "/".join(settings[2:]))
        name = "sceneprobe.exe" if settings[0] == "windows" else "sceneprobe"

        self.scratch = tempfile.TemporaryDirectory(prefix="sceneprobe-")
        binary = os.path.join(self.scratch.name, name)
        build = [go, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, "./cmd/sceneprobe"]
        env = {**os.environ, "CGO_ENABLED": "0"}
        if subprocess.call(build, cwd=self.root, env=env) != 0:
            raise SystemExit("sceneprobe: 'go build' failed, for the reason above; it needs Go 1.26 or later")
        licences = Path(self.scratch.name, NOTICES)
        licences.write_bytes(notices(go, self.root, env).encode())
        build_data["extra_metadata"][str(licences)] = NOTICES
        build_data["shared_scripts"][binary] = name
        build_data["tag"] = f"py3-none-{tag}"
        build_data["pure_python"] = False

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
