"""Runs clang-tidy on each translation unit of a build, skipping those that passed unchanged.

    tidy.py BUILD_FOLDER CACHE_FOLDER [CLANG_TIDY_OPTION...]

The units of client/browser are taken from build/wasm, where Emscripten has compiled them.

In a unity build, a unit is a whole source folder. A unit's inputs are its compile command, the
checks, and all that it includes. Paths are taken relative to the checkout, so every clone shares
one cache.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

# Earlier versions also walk every system header, which takes three times as long.
TIDY = "clang-tidy-22"
ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Unit:
    source: Path
    flags: list[str]
    inputs: list[Path]


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, cwd=ROOT).stdout


@functools.cache
def content_of(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(bytes(ROOT), b"")).hexdigest()


def unit_of(entry: dict[str, str]) -> Unit:
    # Clang cannot read GCC's precompiled header, and the output file is of no use here.
    command = re.sub(r" (-Winvalid-pch|-include \S+cmake_pch.hxx|-o .*)", "", entry["command"])
    compiler, *flags = shlex.split(command)
    rule = output_of(compiler, *flags, "-M", entry["file"])
    if compiler.endswith("em++"):
        own = re.sub(r"-mllvm \S+|-fignore-exceptions", "", output_of(compiler, "--cflags"))
        # Without atomics, every function's static variable would be called unsafe.
        flags += [*shlex.split(own), "-matomics", "-mbulk-memory"]
    _, *inputs = shlex.split(rule.replace("\\\n", ""))
    return Unit(Path(entry["file"]), flags, [Path(path) for path in inputs])


def key_of(unit: Unit, tidy: list[str]) -> str:
    parts = tidy + [flag.replace(str(ROOT), "") for flag in unit.flags]
    parts += map(content_of, [ROOT / ".clang-tidy", *unit.inputs])
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def passes(unit: Unit, stamp: Path, options: list[str]) -> bool:
    command = [TIDY, "--quiet", f"--config-file={ROOT}/.clang-tidy", *options, str(unit.source)]
    # The compiler has had its say, and this one finds deprecations inside GCC's own headers.
    command += ["--", *unit.flags, "-Wno-unknown-warning-option", "-Wno-deprecated-declarations"]
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode != 0:
        print(run.stdout or run.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main(build: Path, cache: Path, options: list[str]) -> int:
    cache.mkdir(parents=True, exist_ok=True)
    entries = json.loads((build / "compile_commands.json").read_text())
    for_browser = json.loads((ROOT / "build/wasm/compile_commands.json").read_text())
    entries += [entry for entry in for_browser if "/client/browser/" in entry["file"]]
    listed = output_of("git", "ls-files", "--cached", "--others", "--exclude-standard", "*.cpp",
                       "*.c")
    ours = {ROOT / name for name in listed.splitlines() if (ROOT / name).exists()}
    tidy = [output_of(TIDY, "--version").splitlines()[0], *options]

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        units = [unit for unit in pool.map(unit_of, entries) if ours.intersection(unit.inputs)]
        if missed := ours.difference(*(unit.inputs for unit in units)):
            print("No target has these, so they would not be linted:", *sorted(missed))
            return 1
        # The largest go first, so that no core is left waiting for one at the end.
        units.sort(key=lambda unit: -len(unit.inputs))
        stamped = [(unit, cache / key_of(unit, tidy)) for unit in units]
        due = [(unit, stamp) for unit, stamp in stamped if not stamp.exists()]
        print(f"{len(due)} of {len(units)} units to check", flush=True)
        return 0 if all(list(pool.map(lambda job: passes(job[0], job[1], options), due))) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
