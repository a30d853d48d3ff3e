"""Builds examples/cpp against the C++ libraries, in both of the ways that a game can."""

import os
import shutil
import subprocess

from .programs import ROOT, output_of
from .servers import Server
from .storms import check_storm


def check_cpp_replica(folder):
    with Server(folder, preset="fronts") as server:
        server.ctl("weather force all storm")
        server.ctl("time advance 5h")
        server.ctl(f"timeline export {folder / 'storm.timeline'}")
        sky = server.get("GetSky?position.x=640&position.y=480")["sky"]
    wanted = f"storm {sky['temperature_c']:g}°C {sky['wind']['speed_mps']:g} m/s\n"
    assert output_of(folder / "out/replica", folder / "storm.timeline", "640", "480") == wanted


def check_cpp_storm(folder):
    check_cpp_replica(folder)
    check_storm(folder, lambda server: [folder / "out/storm", server.data])
    missing = subprocess.run([folder / "out/storm", folder], capture_output=True, text=True)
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


def installed(folder, build):
    output_of("cmake", "--install", build, "--component", "kit", "--prefix", folder / "first")
    (folder / "first").rename(folder / "moved")
    strict = "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wpedantic -Werror"
    build_cpp(folder, f"-DCMAKE_PREFIX_PATH={folder / 'moved'}", strict)
    check_cpp_storm(folder)


def make_origin(folder):
    # A copy with no history stands in for a repository, so that this tests what is not committed.
    origin = folder / "origin"
    for name in "cmake config kit shared client proto".split():
        shutil.copytree(ROOT / name, origin / name)
    shutil.copy(ROOT / "CMakeLists.txt", origin)
    for words in ("init -b main", "add .", "-c user.name=test -c user.email=test commit -m all"):
        output_of("git", *words.split(), cwd=origin)
    return origin


def fetched(folder):
    build_cpp(folder, f"-DALMANAC_URL={make_origin(folder)}")
    check_cpp_storm(folder)
