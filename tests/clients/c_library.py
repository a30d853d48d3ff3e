"""Builds examples/c against the C library in each way that a game can get it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from .cpp_kit import make_origin
from .programs import ROOT, output_of
from .servers import Server

TESTS = ROOT / "tests/c"


def check_storm(folder: Path, *program: str | Path) -> None:
    """The example prints a server's own sky from its timeline, under a forced storm."""
    with Server(folder, preset="fronts") as server:
        server.ctl("weather force all storm --for 6h")
        server.ctl("time advance 95m")
        timeline = server.data / "world.timeline"
        output_of("almanacctl", "--data", server.data, "timeline", "export", timeline)
        sky = server.ctl("sky --pos 300,200")["sky"]
    wanted = ("{label} (forced), {temperature_c:.6f} C, wind {wind[speed_mps]:.6f} m/s, "
              "cloud {cloud_cover:.6f}").format(**sky)
    lines = output_of(*program, timeline, "300", "200").splitlines()
    assert sky["kind_id"] == "storm" and lines[1] == wanted, (lines, wanted)
    assert lines[0].endswith(f"09:35 in {sky['zone_id']}"), lines


def check_with_cmake(folder: Path, option: str) -> None:
    source = shutil.copytree(ROOT / "examples/c", folder / "game", dirs_exist_ok=True)
    output_of("cmake", "-GNinja", "-S", source, "-B", folder / "out", option,
              "-DCMAKE_C_FLAGS=-std=c99 -Wall -Wextra -Wpedantic -Werror")
    output_of("cmake", "--build", folder / "out", "--target", "sky", "-j", str(os.cpu_count()))
    check_storm(folder, folder / "out/sky")


def installed(folder: Path, build: Path) -> None:
    output_of("cmake", "--install", build, "--component", "kit", "--prefix", folder / "kit")
    check_with_cmake(folder, f"-DCMAKE_PREFIX_PATH={folder / 'kit'}")


def fetched(folder: Path) -> None:
    check_with_cmake(folder, f"-DALMANAC_URL={make_origin(folder)}")


def link(kit: Path, target: str, program: Path, *sources: Path) -> Path:
    library = [kit / "lib/almanac.lib"] if "windows" in target else [
        f"-L{kit}/lib", "-lalmanac", f"-Wl,-rpath,{kit}/lib"]
    output_of("zig", "cc", "-target", target, "-O2", f"-I{kit}/include", *sources, *library,
              "-o", program)
    return program


def check_archive(folder: Path, platform: str, target: str, *runners: list[str]) -> Path:
    """Links the example and the test of the hash, and runs them under each of the runners."""
    version = re.findall(r"Almanac VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
    kit = folder / f"almanac-{version}-{platform}"
    (archive,) = (ROOT / "build-archives").glob(f"{kit.name}.*")
    shutil.unpack_archive(archive, folder)
    assert "utf8proc" in (kit / "LICENCES.txt").read_text() and (kit / "README.md").exists()
    if platform.startswith("linux"):
        output_of(sys.executable, "-B", TESTS / "stands_alone.py", kit / "lib/libalmanac.so")
    (kit / "bin").mkdir(exist_ok=True)
    example = link(kit, target, kit / "bin/sky.exe", kit / "sky.c")
    test = link(kit, target, kit / "bin/hash.exe", *TESTS.glob("pinned_hash*.c"))
    unload = kit / "bin/unload.exe"
    output_of("zig", "cc", "-target", target, "-O2", f"-I{kit}/include", TESTS / "unload_test.c",
              "-o", unload)
    for runner in runners:
        output_of(*runner, unload,
                  "almanac.dll" if "windows" in target else kit / "lib/libalmanac.so")
        said = output_of(*runner, test, ROOT / "tests/saved/timelines/version-1.timeline")
        check_storm(folder, *runner, example)
        print(f"{platform}, {' '.join(runner) or 'this machine'}: {said.strip()}", flush=True)
    if not runners:
        print(f"{platform}: linked, and not run", flush=True)
    return kit


def archives(folder: Path) -> None:
    # Nehalem has SSE4 and no AVX2, and qemu64 has neither, so each takes other kernels.
    kit = check_archive(folder, "linux-x86_64", "x86_64-linux-gnu.2.17", [],
                        ["qemu-x86_64", "-cpu", "Nehalem"], ["qemu-x86_64", "-cpu", "qemu64"])
    check_with_cmake(folder, f"-DCMAKE_PREFIX_PATH={kit}")
    check_archive(folder, "linux-arm64", "aarch64-linux-gnu.2.17",
                  ["qemu-aarch64", "-cpu", "cortex-a53", "-L", "/usr/aarch64-linux-gnu"])
    check_archive(folder, "macos-arm64", "aarch64-macos")
    check_archive(folder, "macos-x86_64", "x86_64-macos")
    os.environ.update(WINEPREFIX=str(folder / "wine"), WINEDEBUG="-all")
    try:
        check_archive(folder, "windows-x86_64", "x86_64-windows-gnu", ["wine"])
    finally:
        subprocess.run(["wineserver", "--kill"], check=False)  # only that of this prefix
