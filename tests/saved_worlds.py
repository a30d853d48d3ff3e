"""Opens every world in tests/saved, and checks that it answers as the release that saved it did.

Each world has three files of answers. past.json is about the time before it was saved, and must
never change. answers.json is what it says as it opens, and answers_later.json what it says after
living on for more than a year, which catches a change to the rules of a settlement's tick. Those
two reach into the future, so a release that corrects future weather records them again (--update).

The C library must give the same past from the world's timeline: from one that is exported now, and
from the one that its release exported, if that release could.
"""

import argparse
import contextlib
import hashlib
import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
from pathlib import Path

from saved_timelines import check_past

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("bin", type=Path, help="the folder of the programs")
parser.add_argument("--save", metavar="NAME", help="first save what this release's folder lacks")
parser.add_argument("--update", metavar="WORLD", nargs="+", default=[],
                    help="first record these worlds' future again, as in 0.1.0/built-in")
ARGUMENTS = parser.parse_args()
BIN = ARGUMENTS.bin.resolve()
LIBRARY = Path(os.environ.get("ALMANAC_LIBRARY", BIN.parent / "lib/libalmanac.so"))
SAVED = Path(__file__).resolve().parent / "saved"
CONFIG = SAVED.parent.parent / "config"

DAY = 86_400_000

VIEWS = """settlements settlers moods buildings build_queues clearings compositions
           chronicles""".split()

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


def split_chronicle(settlement):
    """The answers are pinned as two lists: the latest 200 entries, and the milestones."""
    entries = settlement["chronicle"]
    settlement["milestones"] = [entry | {"number": None} for entry in entries
                                if entry.get("milestone")]
    first_of = {int(entry["number"]): entry for entry in reversed(entries)}
    settlement["chronicle"] = [first_of[number] for number in sorted(first_of)
                               if number > max(0, max(first_of) - 200)]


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
        reply = json.loads(self.output_of(BIN / "almanacctl", *words))
        if line.startswith("settlement show"):
            split_chronicle(reply["settlement"])
        return reply

    def play(self, *lines, name="Ann"):
        flags = ["--name", name, "--plain", "--json"]
        replies = self.output_of(BIN / "almanac", *flags, typed="\n".join(lines) + "\n")
        replies = [json.loads(line) for line in replies.splitlines()]
        assert not any("error" in reply for reply in replies), replies
        return replies

    def past(self):
        now = int(self.ctl("status")["time"]["game_ms"])
        questions = ["weather list --history", "settlement show Oldstead",
                     "settlement show Annsholm", "events --after 0 --limit 40"]
        for place in ("--zone default", "--zone highpeak", "--pos 660,495"):
            questions.append(f"weather forecast {place} --from 0d --for {now}ms")
            # A sky names the next weather, up to three days on.
            questions += [f"sky {place} --at {(now - 4 * DAY) * step // 8}ms" for step in range(9)]
        return {question: self.ctl(question) for question in questions}

    def timeline(self):
        self.ctl(f"timeline export {self.folder / 'exported'}")
        return (self.folder / "exported").read_bytes()

    def answers(self):
        answers = {question: self.ctl(question) for question in QUESTIONS}
        # An upgrade is logged as the world opens, at whatever real time the test has run.
        audit = answers["audit --limit 1000"]
        audit["entries"] = [entry for entry in audit["entries"]
                            if "method of weather applies" not in entry["detail"]]
        return answers | {"play": self.play("look", "inventory")}

    def live_on(self):
        """Yields answers along a path that crosses every season, an override and a long skip."""
        for line in ("weather force default storm --for 2d", "time advance 30d", "time set +200d",
                     "time advance 17h"):
            self.ctl(line)
            for name in ("Oldstead", "Annsholm"):
                yield f"{line}, {name}", self.ctl(f"settlement show {name}")
        for question in ("weather list --history", "player list", "events --limit 100", "zones"):
            yield question, self.ctl(question)
        yield "play", self.play("look", "harvest", "inventory")

    def age_players(self):
        """A letter comes after ten real minutes away, so make sure that they have passed."""
        with contextlib.closing(sqlite3.connect(self.folder / "almanac/world.db")) as database:
            columns = [row[1] for row in database.execute("PRAGMA table_info(player)")]
            if "last_seen_utc_ms" in columns:
                database.execute(f"UPDATE player SET last_seen_utc_ms = last_seen_utc_ms - {DAY}")
                database.commit()

    def stored_rows(self):
        with contextlib.closing(sqlite3.connect(self.folder / "almanac/world.db")) as database:
            for view in VIEWS:
                cursor = database.execute(f"SELECT * FROM {view}")
                names = [column[0] for column in cursor.description]
                yield f"view {view}", [dict(zip(names, row)) for row in cursor]
            waters = database.execute("SELECT x, y, depth, ice, snow FROM waters ORDER BY x, y")
            yield "view waters", hashlib.sha256(repr(list(waters)).encode()).hexdigest()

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
        # The first is whenever the test has run, and milestones have no numbers of their own.
        unpinned = {"last_seen_utc_ms", "number" if ".milestones[" in path else ""}
        for key in then.keys() - unpinned:
            yield from differences(then[key], now.get(key), f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, value in enumerate(then):
            yield from differences(value, now[index], f"{path}[{index}]")
    elif isinstance(then, float) and isinstance(now, float) and abs(then - now) < 1e-9:
        pass  # the last digits of the sun and the wind depend on libm
    elif then != now:
        yield f"{path}: was {then!r:.200}, is {now!r:.200}"


def ask(saved):
    """Gives what a copy of a saved world answers, by the name of the file that pins it."""
    with tempfile.TemporaryDirectory() as folder:
        world = World(shutil.copytree(saved, Path(folder), dirs_exist_ok=True))
        world.age_players()
        with world.running():
            past = world.past()
            check_past(LIBRARY, world.timeline(), past)
            at_first = world.answers()
            later = dict(world.live_on())
        later |= dict(world.stored_rows())
        return {"past.json": past, "answers.json": at_first, "answers_later.json": later}


def check(saved):
    for timeline in saved.glob("*.timeline"):
        check_past(LIBRARY, timeline.read_bytes(), json.loads((saved / "past.json").read_text()))
    for name, now in ask(saved).items():
        then = json.loads((saved / name).read_text())
        faults = list(differences(then, now, f"{saved.relative_to(SAVED)}/{name}"))
        assert not faults, "\n".join(faults[:20])


def live_in_built_in(world):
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


def live_in_homestead(world):
    """Two friends share a settlement through a winter, and leave crops in the ground."""
    shutil.copy(CONFIG / "homestead.toml", world.folder / "world.toml")
    with world.running():
        world.play("look", name="Bob")
        world.play("go glade", "found Annsholm", "invite Bob", "go meadow", "plant")
        world.play("join Annsholm", "go meadow", "plant", name="Bob")
        world.play("look", name="Mallory")
        world.ctl("player ban Mallory --reason theft")
        world.ctl("settlement found Oldstead --owner Bob")
        world.ctl("time advance 6d")
        world.ctl("time set winter")
        world.ctl("time advance 20d")
        world.ctl("announce Thaw --at +9d")
        for name in ("Ann", "Bob"):
            world.play("go north 1", "go meadow", "plant", name=name)
        world.ctl("time advance 5h")


OWN_CALENDAR = """
[weather]
latitude = -40
[weather.fronts]
[weather.kinds.hail]
like = "storm"
[calendar]
first_year = 1490
hemisphere = "south"
weekdays = ["Ember", "Tide", "Gale"]
leap_years = [4]
months = [{ name = "Thaw", days = 40 }, { name = "Reaping", days = 41, leap_days = 42 }]
seasons = [
  { id = "green", like = "summer", starts = "Thaw 5" },
  { id = "white", like = "winter", starts = "Reaping 3" },
]
moons = [{ id = "pale", cycle_days = 29.53, new_on_day = 6 }, { id = "slow", cycle_days = 328 }]
[[events]]
id = "fair"
on = "pale full"
game_hour = 10
weather = { zone = "all", kind = "hail", for = "2h" }
"""

DEEP_FROST = """
[biomes.ice]
weather_weights = { clear = 97, snow = 3 }
heat_bias = -2.5
[biomes.plain]
[weather]
default_biome_id = "plain"
[[zones]]
id = "highpeak"
biome = "ice"
rect = [0, 0, 200, 200]
[[zones]]
id = "mirefen"
biome = "plain"
rect = [200, 0, 200, 200]
"""


def live_with_travelling_storms(rules, days):
    """One storm has passed, one is on its way across the map, and one is still to be sent."""
    def live(world):
        (world.folder / "world.toml").write_text(rules)
        with world.running():
            world.play("go glade", "found Annsholm", "go water", "go meadow", "plant")
            world.ctl("settlement found Oldstead")
            send = "weather send blizzard --pos 400,490 --radius 120 --for 20h"
            world.ctl(send)
            for _ in range(10):
                world.ctl(f"time advance {days // 10}d")
            world.ctl(send)
            world.ctl(f"{send} --at +5d")
            world.ctl("time advance 5h")
    return live


HIGHLANDS = (CONFIG / "highlands.toml").read_text() + """
[[zones]]
id = "highpeak"
biome = "alpine"
rect = [740, 100, 60, 60]
[[zones]]
id = "mirefen"
biome = "forest"
rect = [400, 100, 60, 60]
"""

LIVES = {
    "built-in": live_in_built_in,
    "homestead": live_in_homestead,
    "own-calendar": live_with_travelling_storms(OWN_CALENDAR, 100),
    "deep-frost": live_with_travelling_storms(DEEP_FROST, 600),
    "highlands": live_with_travelling_storms(HIGHLANDS, 30),
}


def write_answers(path, answers):
    lines = (f"{json.dumps(key)}: {json.dumps(each)}" for key, each in answers.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def save(release):
    for name, live in LIVES.items() if not release.exists() else ():
        with tempfile.TemporaryDirectory() as scratch:
            folder, saved = Path(scratch), release / name
            live(World(folder))
            (saved / "almanac").mkdir(parents=True)
            shutil.copy(folder / "almanac/world.db", saved / "almanac")
            shutil.copy(folder / "world.toml", saved)
            shutil.copytree(folder / "config", saved / "config")
            with World(folder).running():
                (saved / "world.timeline").write_bytes(World(folder).timeline())
    for saved in release.glob("*/"):
        for name, answers in ask(saved).items():
            if not (saved / name).exists():
                write_answers(saved / name, answers)


def update(saved):
    for name, now in ask(saved).items():
        if name != "past.json":
            write_answers(saved / name, now)


def main():
    if ARGUMENTS.save:
        save(SAVED / ARGUMENTS.save)
    for world in ARGUMENTS.update:
        update(SAVED / world)
    worlds = sorted(SAVED.glob("*/*/"))
    assert worlds
    for saved in worlds:
        check(saved)


if __name__ == "__main__":
    main()
