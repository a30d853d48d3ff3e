"""Runs clang-tidy on every source file, skipping those that passed with the same inputs.

A file's inputs are its compile command, the checks, and all that it includes, as the last build
recorded. Paths are taken relative to the checkout, so every clone shares one cache.
"""

import functools
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-16"
ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@functools.cache
def digest_of(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def includes_by_object() -> dict[str, list[Path]]:
    includes: dict[str, list[Path]] = {}
    for block in output_of("ninja", "-C", str(BUILD), "-t", "deps").strip().split("\n\n"):
        heading, *paths = block.splitlines()
        includes[heading.split(":")[0]] = [BUILD / path.strip() for path in paths]
    return includes


def key_of(source: Path, command: str, includes: list[Path], version: str) -> str:
    settings = [folder / ".clang-tidy" for folder in source.parents if folder.is_relative_to(ROOT)]
    inputs = [path for path in settings if path.exists()] + includes
    parts = [version, command.replace(str(ROOT), "")] + sorted(map(digest_of, inputs))
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def passes(source: Path, stamp: Path) -> bool:
    run = subprocess.run(
        [TIDY, "--quiet", "-p", str(BUILD), str(source)], capture_output=True, text=True
    )
    if run.returncode != 0:
        print(run.stdout or run.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main(cache: Path) -> int:
    cache.mkdir(parents=True, exist_ok=True)
    includes = includes_by_object()
    version = output_of(TIDY, "--version").splitlines()[0]
    stamps: dict[Path, Path] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if not source.is_relative_to(BUILD):
            target = entry["command"].rsplit(" -o ", 1)[1].split(" -c ")[0]
            stamps[source] = cache / key_of(source, entry["command"], includes[target], version)

    due = {source: stamp for source, stamp in stamps.items() if not stamp.exists()}
    print(f"{len(due)} of {len(stamps)} files to check", flush=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(passes, due.keys(), due.values()))) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
