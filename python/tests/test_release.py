"""The release script's archives, wheels and checksums."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest

import release


@pytest.mark.skipif(os.name == "nt" or not shutil.which("go"), reason="needs Go and a POSIX system")
def test_an_archive_holds_a_working_command_and_the_licences(root, tmp_path):
    pytest.importorskip("hatchling")
    target = "/".join(subprocess.check_output(["go", "env", "GOHOSTOS", "GOHOSTARCH"], text=True).split())
    offline = {**os.environ, "PIP_NO_BUILD_ISOLATION": "0"}  # pip reads 0 as "do not isolate"
    subprocess.run([sys.executable, root / "python/release.py", target, "-o", tmp_path], env=offline, check=True)

    [archive], [wheel] = tmp_path.glob("*.tar.gz"), tmp_path.glob("*.whl")
    sums = {f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}" for file in (archive, wheel)}
    assert set((tmp_path / "SHA256SUMS").read_text().splitlines()) == sums

    subprocess.run(["tar", "xzf", archive], cwd=tmp_path, check=True)
    folder = tmp_path / archive.name.removesuffix(".tar.gz")
    version = subprocess.check_output([folder / "sceneprobe", "--version"], text=True).split()[-1]
    assert f"-{version}-" in archive.name
    assert "Apache License" in (folder / "LICENSE").read_text()
    notices = (folder / "THIRD_PARTY_NOTICES.txt").read_text("utf-8")
    for credit in ("Go runtime", "github.com/spf13/cobra", "SIL OPEN FONT LICENSE", "Bigelow & Holmes"):
        assert credit in notices


def test_windows_gets_a_zip_and_the_others_a_tar(tmp_path):
    wheel = tmp_path / "sceneprobe-1.2.3-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as packed:
        packed.writestr("sceneprobe-1.2.3.data/scripts/sceneprobe.exe", "program")
    with zipfile.ZipFile(release.build_archive("windows/arm64", wheel)) as archive:
        assert archive.read("sceneprobe-1.2.3-windows-arm64/sceneprobe.exe") == b"program"
    with tarfile.open(release.build_archive("darwin/arm64", wheel)) as archive:
        for page in ("docs/guide.md", "probes/suites/README.md", "CITATION.cff"):
            assert f"sceneprobe-1.2.3-darwin-arm64/{page}" in archive.getnames()


def test_the_wheels_tags_are_sorted_as_pep_425_asks():
    pytest.importorskip("hatchling")
    for tag in pytest.importorskip("hatch_build").PLATFORM_TAGS.values():
        assert tag.split(".") == sorted(tag.split("."))
