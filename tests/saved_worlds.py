"""Opens every world in tests/saved, and checks that it answers as it did when it was saved.

    saved_worlds.py BIN_FOLDER          checks them all
    saved_worlds.py BIN_FOLDER NAME     saves a new one with these programs
"""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

BIN = Path(sys.argv[1]).resolve()
SAVED = Path(__file__).resolve().parent / "saved"

QUESTIONS = [
    "weather list --history",
    "settlement show Oldstead",
    "settlement show Annsholm",
    "player list",
    "audit --limit 1000",
    "events --after 0 --limit 40",
    "sky --zone highpeak --at 20d3h",
    *(f"weather forecast --zone {zone} --from 0d --for 200d" for zone in ("default", "mirefen")),
    "weather forecast --zone highpeak --from 100000d --for 20d",
]


class World:
    def __init__(self, folder):
        self.folder = folder

    def output_of(self, *command, typed=""):
        home = {"XDG_CONFIG_HOME": str(self.folder / "config"), "XDG_DATA_HOME": str(self.folder)}
        return subprocess.run(
            command, input=typed, env=os.environ | home, stdout=subprocess.PIPE, text=True,
            check=True, timeout=60,
        ).stdout

    def ctl(self, line):
        words = ["--author", "operator", "--json", *line.split()]
        return json.loads(self.output_of(BIN / "almanacctl", *words))

    def play(self, *lines):
        flags = ["--name", "Ann", "--plain", "--json"]
        replies = self.output_of(BIN / "almanac", *flags, typed="\n".join(lines) + "\n")
        replies = [json.loads(line) for line in replies.splitlines()]
        assert not any("error" in reply for reply in replies), replies
        return replies

    def answers(self):
        answers = {question: self.ctl(question) for question in QUESTIONS}
        return answers | {"play": self.play("look", "inventory")}

    @contextlib.contextmanager
    def running(self):
        flags = "--paused --seed 7 --listen 127.0.0.1:0 --admin-listen 127.0.0.1:0".split()
        places = ["--data", self.folder / "almanac", "--config", self.folder / "world.toml"]
        command = [BIN / "almanac-server", *flags, *places]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout.readline(), "the server did not start"
                yield
            finally:
                server.terminate()
        assert server.returncode == 0


def differences(then, now, path):
    """A later release may add to an answer, but not change or drop anything."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from differences(value, now.get(key), f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, value in enumerate(then):
            yield from differences(value, now[index], f"{path}[{index}]")
    elif isinstance(then, float) and isinstance(now, float) and abs(then - now) < 1e-9:
        pass  # the last digits of the sun and the wind depend on libm
    elif then != now:
        yield f"{path}: was {then!r:.200}, is {now!r:.200}"


def check(saved, folder):
    shutil.copytree(saved, folder, dirs_exist_ok=True)
    world = World(folder)
    with world.running():
        then = json.loads((saved / "answers.json").read_text())
        faults = list(differences(then, world.answers(), saved.name))
        assert not faults, "\n".join(faults[:20])
        world.ctl("time advance 30d")


def live(world):
    rules = world.folder / "world.toml"
    rules.write_text(world.output_of(BIN / "almanacctl", "config", "resolve"))
    with world.running():
        world.play("go glade", "found Annsholm", "go water", "go meadow")
        world.ctl("settlement found Oldstead")
        world.ctl("weather force mirefen storm --for 9h --reason flood")
        world.ctl("time advance 20d")
        rules.write_text(rules.read_text().replace("momentum = 0.5", "momentum = 0.6"))
        assert world.ctl("config reload")["changed"]
        world.ctl("time set winter")
        world.ctl("time set -2d --rewind")
        world.ctl("weather force all fog --at +3d --for 6h --priority 2")
        world.ctl("weather force highpeak blizzard --persist")
        world.ctl("announce Wïnter")
        world.play("plant")
        world.ctl("time advance 5h")


def take(saved, folder):
    world = World(folder)
    live(world)
    shutil.rmtree(saved, ignore_errors=True)
    (saved / "almanac").mkdir(parents=True)
    shutil.copy(folder / "almanac/world.db", saved / "almanac")
    shutil.copy(folder / "world.toml", saved)
    shutil.copytree(folder / "config", saved / "config")
    with world.running():
        lines = (f"{json.dumps(key)}: {json.dumps(each)}" for key, each in world.answers().items())
        (saved / "answers.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main():
    if len(sys.argv) > 2:
        with tempfile.TemporaryDirectory() as folder:
            take(SAVED / sys.argv[2], Path(folder))
    worlds = [saved for saved in sorted(SAVED.iterdir()) if saved.is_dir()]
    assert worlds
    for saved in worlds:
        with tempfile.TemporaryDirectory() as folder:
            check(saved, Path(folder))


if __name__ == "__main__":
    main()
