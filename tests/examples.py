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
def server(data, preset):
    flags = "--ephemeral --paused --seed 1 --listen 127.0.0.1:0 --admin-listen 127.0.0.1:0".split()
    command = ["almanac-server", "--data", data, "--preset", preset, *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline(), "the server did not start"
            yield lambda *words: output_of("almanacctl", "--data", data, "--json", *words)
        finally:
            process.terminate()


def check_storm(folder, *command):
    for preset, date in (("engine", "Spring 1, year 1"), ("archipelago", "Gale, Reaping 8, 1490")):
        with server(folder / "data", preset) as ctl:
            sky = json.loads(ctl("sky"))["sky"]
            calm = f"{date}: {sky['kind_id']}, {sky['temperature_c']:.0f}°C"
            lines = output_of(*command, folder / "data").splitlines()
            assert len(lines) == 3 and lines[0] == lines[2] == calm, (lines, calm)
            assert lines[1].startswith(f"{date}: storm (forced), "), lines
            assert ctl("audit").count('"example"') == 2
    missing = subprocess.run([*command, folder / "data"], capture_output=True, text=True)
    assert missing.returncode == 1 and "running" in missing.stderr, missing


def build_cpp(folder, *options):
    source = shutil.copytree(ROOT / "examples/cpp", folder / "game")
    output_of("cmake", "-GNinja", "-S", source, "-B", folder / "out", *options)
    output_of("cmake", "--build", folder / "out", "--parallel", str(os.cpu_count()))
    world = ROOT / "config/archipelago.toml"
    rows = output_of(*"almanacctl climate sample --seed 1 --from wet --for 1h --config".split(),
                     world)
    first = dict(zip(*(row.split(",") for row in rows.splitlines())))
    celsius = round(float(first["temperature_c"]))
    wanted = f"Ember, Firstrain 6, 1491, 0:00: {first['kind']}, {celsius}°C\n"
    assert output_of(folder / "out/forecast", world, "wet").startswith(wanted), wanted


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
