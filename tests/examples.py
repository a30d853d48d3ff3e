"""Runs one of examples/ as its reader would: examples.py BUILD_FOLDER NAME"""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(sys.argv[1]).resolve()
os.environ["PATH"] = f"{BUILD / 'bin'}{os.pathsep}{os.environ['PATH']}"
os.environ["ALMANAC_PROTO"] = str(ROOT / "proto")


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}:\n{done.stdout}{done.stderr}"
    return done.stdout


@contextlib.contextmanager
def server(data):
    flags = "--ephemeral --paused --seed 1 --listen 127.0.0.1:0 --admin-listen 127.0.0.1:0".split()
    command = ["almanac-server", "--data", data, "--config", ROOT / "config/engine.toml", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline(), "the server did not start"
            yield lambda *words: output_of("almanacctl", "--data", data, "--json", *words)
        finally:
            process.terminate()


def check_storm(folder, *command):
    with server(folder / "data") as ctl:
        sky = json.loads(ctl("sky"))["sky"]
        calm = f"spring day 1: {sky['label'].lower()}, {sky['temperature_c']:.0f}°C"
        lines = output_of(*command, folder / "data").splitlines()
        assert len(lines) == 3 and lines[0] == lines[2] == calm, (lines, calm)
        assert lines[1].startswith("spring day 1: storm (forced), "), lines
        assert ctl("audit").count('"example"') == 2
    missing = subprocess.run([*command, folder / "data"], capture_output=True, text=True)
    assert missing.returncode == 1 and "running" in missing.stderr, missing


def build_cpp(folder, *options):
    source = shutil.copytree(ROOT / "examples/cpp", folder / "game")
    output_of("cmake", "-GNinja", "-S", source, "-B", folder / "out", *options)
    output_of("cmake", "--build", folder / "out", "--parallel", str(os.cpu_count()))
    rows = output_of(*"almanacctl climate sample --seed 1 --from winter --for 1h".split())
    first = dict(zip(*(row.split(",") for row in rows.splitlines())))
    wanted = f"Day 1, 0:00: {first['state']}, {round(float(first['temperature_c']))}°C\n"
    assert output_of(folder / "out/forecast").startswith(wanted), wanted


def installed(folder):
    output_of("cmake", "--install", BUILD, "--component", "kit", "--prefix", folder / "first")
    (folder / "first").rename(folder / "moved")
    strict = "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wpedantic -Werror"
    build_cpp(folder, f"-DCMAKE_PREFIX_PATH={folder / 'moved'}", strict)
    check_storm(folder, folder / "out/storm")


def fetched(folder):
    # A copy with no history stands in for a repository, so that this tests what is not committed.
    origin = folder / "origin"
    for name in "cmake config kit shared client proto".split():
        shutil.copytree(ROOT / name, origin / name)
    shutil.copy(ROOT / "CMakeLists.txt", origin)
    for words in ("init -b main", "add .", "-c user.name=test -c user.email=test commit -m all"):
        output_of("git", *words.split(), cwd=origin)
    # The client takes minutes to compile again, so it is left to scripts/deep-test.
    client = os.environ.get("ALMANAC_CLIENT", "OFF")
    build_cpp(folder, f"-DALMANAC_URL={origin}", f"-DALMANAC_CLIENT={client}")
    if client == "ON":
        check_storm(folder, folder / "out/storm")


def python(folder):
    copy = shutil.copytree(ROOT / "examples/python", folder / "python")
    output_of(copy / "generate.sh")
    check_storm(folder, "/usr/bin/python3", copy / "storm.py")


def node(folder):
    copy = shutil.copytree(ROOT / "examples/node", folder / "node")
    output_of("npm", "ci", "--no-audit", "--no-fund", "--ignore-scripts", cwd=copy)
    check_storm(folder, "node", copy / "storm.mjs")


def ci(folder):
    assert output_of(ROOT / "examples/ci/weather-test.sh", cwd=folder).count("ok: ") == 4


with tempfile.TemporaryDirectory() as scratch:
    globals()[sys.argv[2]](Path(scratch))
