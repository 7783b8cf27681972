"""Compiles the sceneprobe command into the wheel. GOOS and GOARCH choose the platform."""

from __future__ import annotations

import os
import shutil
import subprocess
import sysconfig
import tempfile
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The binary is static, so one Linux wheel serves glibc and musl. Go 1.26 needs macOS 12.
PLATFORM_TAGS = {
    "linux/amd64": "manylinux_2_17_x86_64.manylinux2014_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux_2_17_aarch64.manylinux2014_aarch64.musllinux_1_1_aarch64",
    "linux/ppc64le": "manylinux_2_17_ppc64le.manylinux2014_ppc64le.musllinux_1_1_ppc64le",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


def platform_tag(target: str, host: str) -> str:
    """Return the wheel's platform tag for a GOOS/GOARCH pair."""
    if target in PLATFORM_TAGS:
        return PLATFORM_TAGS[target]
    if target == host:
        return sysconfig.get_platform().replace("-", "_").replace(".", "_")
    raise SystemExit(f"sceneprobe: cannot cross-build a wheel for {target}; choose from {', '.join(PLATFORM_TAGS)}")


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
        if subprocess.call(build, cwd=self.root, env={**os.environ, "CGO_ENABLED": "0"}) != 0:
            raise SystemExit("sceneprobe: 'go build' failed, for the reason above; it needs Go 1.26 or later")
        build_data["shared_scripts"][binary] = name
        build_data["tag"] = f"py3-none-{tag}"
        build_data["pure_python"] = False

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
