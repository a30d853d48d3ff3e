"""A second implementation of the roll, written from docs/roll.md with nothing but Python.

It checks the document's test vectors, and then the real program against itself.
Usage: roll_reference.py ALMANACCTL CHECKOUT
"""

import collections
import csv
import functools
import math
import random
import re
import subprocess
import sys
import tempfile
import tomllib
from fractions import Fraction
from pathlib import Path

from calendar_reference import PHASES, SEASONS, Calendar

STATES = ["clear", "cloudy", "rain", "storm", "snow", "fog", "drought"]
HEAVY = {"heavy_rain": "rain", "blizzard": "snow"}
M = 1_000_000
MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000
QUARTER = 900_000
MASK = 2**64 - 1

# How often each term of the matching temperature has decided what falls.
decided = collections.Counter()


def siphash(k0, k1, message):
    v = [k0 ^ 0x736F6D6570736575, k1 ^ 0x646F72616E646F6D,
         k0 ^ 0x6C7967656E657261, k1 ^ 0x7465646279746573]

    def rotate(x, bits):
        return (x << bits | x >> (64 - bits)) & MASK

    def rounds(count):
        for _ in range(count):
            for a, b, bits in ((0, 1, 13), (2, 3, 16), (0, 3, 21), (2, 1, 17)):
                v[a] = (v[a] + v[b]) & MASK
                v[b] = rotate(v[b], bits) ^ v[a]
                if b == 1:
                    v[a] = rotate(v[a], 32)

    padded = message + bytes(7 - len(message) % 8) + bytes([len(message) % 256])
    for start in range(0, len(padded), 8):
        word = int.from_bytes(padded[start:start + 8], "little")
        v[3] ^= word
        rounds(2)
        v[0] ^= word
    v[2] ^= 0xFF
    rounds(4)
    return v[0] ^ v[1] ^ v[2] ^ v[3]


def draw(seed, name, purpose, index):
    key = siphash(seed, 0, name.encode().lower())
    return siphash(seed, key, ((index * 256 + purpose) & MASK).to_bytes(8, "little"))


@functools.cache
def fixed(number):
    return int(Fraction(str(number)) * M)


def between(start, end, part, whole):
    return start + (end - start) * part // whole


@functools.cache
def cosine(minute):
    return round(M * math.cos(2 * math.pi * minute / 1440))


class Zone:
    def __init__(self, world, seed, name, biome=None, latitude=None):
        """`biome` and `latitude` take the place of the zone's."""
        self.seed, self.name, self.rules = seed, name, world["weather"]
        default = {"biome": self.rules["default_biome_id"]}
        zone = next((z for z in world.get("zones", []) if z["id"] == name), default)
        self.biome = world["biomes"][biome or zone["biome"]]
        self.calendar = Calendar(world)
        if latitude is None:
            latitude = zone.get("latitude", self.rules["latitude"])
        self.is_opposite = (latitude < 0) != self.calendar.is_southern
        self.described = self.rules.get("kinds", {})
        own = (kind for kind, table in self.described.items() if "like" in table)
        self.kinds = STATES + sorted(own, key=lambda kind: re.sub("[-_ ]+", "_", kind.lower()))
        self.events = [event for event in world.get("events", [])
                       if "game_hour" in event and "weather" in event
                       and event["weather"]["zone"] in ("all", name)]
        self.period_ms = self.rules["period_hours"] * HOUR

    @functools.cache
    def draw(self, purpose, index):
        return draw(self.seed, self.name, purpose, index)

    def season(self, time):
        """Its id, its start and its end."""
        place, first, end = self.calendar.season(time // DAY)
        ids = self.calendar.ids
        return ids[(place + len(ids) // 2 * self.is_opposite) % len(ids)], first * DAY, end * DAY

    def state(self, kind):
        like = self.described.get(kind, {}).get("like", kind)
        return HEAVY.get(like, like)

    def has(self, kind, trait):
        table, state = self.described.get(kind, {}), self.state(kind)
        is_water = state in ("rain", "storm", "snow") and table.get("precipitates", True)
        usual = is_water and (state == "snow") == (trait == "melts")
        return table.get(trait, usual)

    def figure(self, season, key):
        return fixed(self.biome.get(season, {}).get(key, self.rules[key]))

    def allows_snow(self, season):
        own = self.biome.get(season, {})
        rows = [own.get("weather_weights"), *own.get("transitions", {}).values(),
                self.rules["season_weight_mult"][season]]
        return self.biome["snow_capable"] and any(row and row["snow"] > 0 for row in rows)

    @functools.cache
    def weights(self, season, before):
        own = self.biome.get(season, {})
        steps = before and ("transitions" in own or "transitions" in self.biome)
        key = "transitions" if steps else "weather_weights"
        given = own.get(key, self.biome.get(key))
        given = given[before] if steps else given
        weights = {kind: fixed(given.get(kind, 0)) for kind in self.kinds}
        if key not in own:
            multipliers = self.rules["season_weight_mult"][season]
            weights = {kind: weight * fixed(multipliers.get(kind, 1)) // M
                       for kind, weight in weights.items()}
        return weights if self.allows_snow(season) else weights | {"snow": 0}

    @functools.cache
    def roll(self, period):
        season, start, _ = self.season(period * self.period_ms)
        first = max(start, 0) // self.period_ms
        state = None
        for each in range(first, period + 1):
            if each > first and self.draw(1, each) % M < self.figure(season, "momentum"):
                continue
            weights = self.weights(season, state)
            point = self.draw(2, each) % sum(weights.values())
            for state in self.kinds:
                point -= weights[state]
                if point < 0:
                    break
            intensity = (1 + self.draw(3, each) % 1000) * 1000
        return state, intensity

    @functools.cache
    def heat_delta(self, kind):
        usual = self.rules["heat_delta"][self.state(kind)]
        return fixed(self.described.get(kind, {}).get("heat_delta", usual))

    def terms(self, time, noise, old_season=False):
        """season, heat_bias, swing and wobble; at a season's start, perhaps the old season's."""
        season, opens, closes = self.season(time - old_season)
        curve = self.biome.get(season, {}).get("season_heat", self.rules["season_heat"][season])
        start, mid, end = map(fixed, curve)
        u = (time - opens) * M // (closes - opens)
        heat = start * (M - u) * (M - 2 * u) + mid * 4 * u * (M - u) + end * u * (2 * u - M)
        m = (time + 9 * HOUR) // MINUTE % 1440
        swing = between(cosine(m), cosine(m + 1), time % MINUTE, MINUTE)
        return (heat // (M * M), fixed(self.biome["heat_bias"]),
                self.figure(season, "diurnal_amplitude") * swing // M,
                self.figure(season, "jitter") * noise // M)

    def base(self, time, old_season=False):
        today, tomorrow = (self.draw(4, time // DAY + i) % (2 * M + 1) - M for i in (0, 1))
        noise = between(today, tomorrow, time % DAY, DAY)
        return sum(self.terms(time, noise, old_season)) + self.year_heat(time)

    def year_heat(self, time):
        if "year_swing_c" not in self.rules:
            return 0
        swing = fixed(self.rules["year_swing_c"]) * M // fixed(self.rules["degrees_per_heat"])
        length = self.longest_year
        ends = (draw(self.seed, "all", 25, time // length + i) % (2 * M + 1) - M for i in (0, 1))
        return swing * between(*ends, time % length, length) // M

    @functools.cached_property
    def longest_year(self):
        before = [self.calendar.before(year, 0, 0) for year in range(401)]
        return max(b - a for a, b in zip(before, before[1:])) * DAY

    def celsius(self, heat):
        rules = self.rules
        return fixed(rules["temp_at_zero_c"]) + heat * fixed(rules["degrees_per_heat"]) // M

    def picked(self, quarter):
        return self.roll(quarter * QUARTER // self.period_ms)

    natural = picked  # what is matched to the temperature, which a map can make wetter or drier

    def chill(self, place, quarter, without=None):
        """`place` has base(), picked() and natural(): it is the zone itself, or a cell of it."""
        def coldest(each):
            kinds = ["snow", "rain", "cloudy", place.picked(each)[0]]
            kinds += [event["weather"]["kind"] for event in self.events
                      if without != "events" and self.holds(event, each * QUARTER, QUARTER)]
            return min(map(self.heat_delta, kinds))

        now, blend = coldest(quarter), self.rules["blend_minutes"]
        if blend == 0 or without == "lingering":
            return now
        earlier = [coldest(max(0, quarter - 1 - i)) for i in range((blend + 14) // 15)]
        minutes = [min(earlier[i // 15], now) if i >= blend - 15 else earlier[i // 15]
                   for i in range(blend)]
        return min(now, sum(minutes) // blend)

    def matching_celsius(self, place, quarter, without=None):
        time, blend = quarter * QUARTER, self.rules["blend_minutes"] * MINUTE
        heat = place.base(time + QUARTER // 2) + self.chill(place, quarter, without)
        opens = self.season(time)[1]
        if opens > 0 and time < opens + blend and without != "fade":
            jump = place.base(opens, old_season=True) - place.base(opens)
            heat += min(0, jump) * (opens + blend - time) // blend
        return self.celsius(heat)

    def fall(self, kind, intensity, celsius, allows_snow):
        if self.has(kind, "melts") and celsius > fixed(self.rules["snow_max_c"]):
            return "rain", intensity
        if self.has(kind, "freezes") and celsius < fixed(self.rules["rain_min_c"]):
            if not allows_snow:
                return "cloudy", intensity
            heavy = fixed(self.rules["heavy_intensity"]) if self.state(kind) == "storm" else 0
            return "snow", max(intensity, heavy)
        return kind, intensity

    def matched(self, place, quarter, allows_snow):
        kind, intensity = place.natural(quarter)
        can_change = self.has(kind, "melts") or self.has(kind, "freezes")
        if not (self.rules["match_temperature"] and can_change):
            return kind, intensity
        return self.fall(kind, intensity, self.matching_celsius(place, quarter), allows_snow)

    def count_deciders(self, place, quarter):
        def fall(without=None):
            celsius = self.matching_celsius(place, quarter, without)
            return self.fall(*place.picked(quarter), celsius, True)

        if self.rules["match_temperature"]:
            decided.update(term for term in ("lingering", "events", "fade") if fall(term) != fall())

    def holds(self, event, time, during=1):
        """At any moment from `time` for `during`."""
        units = {"d": DAY, "h": HOUR, "m": MINUTE}
        length = sum(int(count) * units[unit]
                     for count, unit in re.findall(r"(\d+)([dhm])", event["weather"]["for"]))
        hour, minute = map(int, event["game_hour"].split(":"))
        time -= hour * HOUR + minute * MINUTE
        days = range((time - length) // DAY + 1, (time + during - 1) // DAY + 1)
        return any(self.occurs(event["id"], event.get("on"), day) for day in days)

    @functools.cache
    def occurs(self, name, on, day):
        first, count = self.calendar.window(on, day) or (None, None)
        return count and day == first + draw(self.seed, name, 18, first) % count

    def weather(self, time):
        held = [event["weather"] for event in self.events if self.holds(event, time)]
        if not held:
            return self.matched(self, time // QUARTER, self.allows_snow(self.season(time)[0]))
        winner = max(reversed(held), key=lambda weather: weather["priority"])
        return winner["kind"], fixed(winner.get("intensity", 0.5))


def ctl(*arguments):
    command = [sys.argv[1], *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def table(document, heading):
    section = document.split(heading)[1].split("\n#")[0]
    rows = [re.split(r"\s*\|\s*", line.replace("`", "").strip("| "))
            for line in section.splitlines() if line.startswith("|")]
    assert len(rows) > 2, heading
    return rows[2:]


def sampled(path, zone, start, step, count):
    rows = ctl("climate", "sample", "--config", path, "--seed", zone.seed, "--zone", zone.name,
               "--from", f"{start}ms", "--for", f"{count * step}ms", "--step", f"{step}ms")
    return list(csv.DictReader(rows.splitlines()))


def made_world(chance):
    """A world file with a calendar, kinds and festivals of its own."""
    lengths = [(chance.randint(1, 9), chance.randint(1, 9)) for _ in range(chance.randint(3, 6))]
    lines = ["[calendar]", f"first_year = {chance.randrange(2000)}", "weekdays = ['A', 'B', 'C']",
             f"leap_years = {chance.choice([[2], [4, 100, 400], [3, 6]])}",
             f"hemisphere = '{chance.choice(['north', 'south'])}'"]
    months = [*enumerate(lengths), (9, (0, 2))]
    for index, (days, leap_days) in months:
        lines += ["[[calendar.months]]", f"name = 'M{index}'", f"days = {days}",
                  f"leap_days = {leap_days}", f"in_week = {str(index != 1).lower()}"]
    starts = sorted(chance.sample(range(len(lengths)), chance.randint(0, 3)))
    if not starts:
        lines += ["[[calendar.months]]", "name = 'Long'", "days = 40"]
    for index in starts:
        lines += ["[[calendar.seasons]]", f"id = 's{index}'", f"like = '{chance.choice(SEASONS)}'",
                  f"starts = 'M{index} {chance.randint(1, min(lengths[index]))}'"]
    lines += ["[[calendar.moons]]", "id = 'm'", f"cycle_days = {chance.uniform(8, 30):.4f}",
              f"new_on_day = {chance.uniform(-9, 9):.2f}"]
    own = ["ash", "Acid-rain", "acid_fog", "hail"]
    for kind in own:
        trait = chance.choice(["melts", "freezes", "precipitates", "lies"])
        lines += [f"[weather.kinds.{kind}]", f"like = '{chance.choice([*STATES, *HEAVY])}'",
                  f"{trait} = {chance.choice(['true', 'false'])}",
                  f"heat_delta = {chance.choice([0.1, -0.1, -0.45, -0.9])}"]

    def weights():
        entries = ", ".join(f"{kind} = {chance.randrange(5)}" for kind in [*own, *STATES[1:]])
        return f"{{ clear = 1, {entries} }}"

    lines += ["[biomes.b]", f"heat_bias = {chance.uniform(-0.9, 0):.2f}",
              f"weather_weights = {weights()}"]
    if chance.random() < 0.5:
        lines += [f"transitions.{kind} = {weights()}" for kind in [*own, *STATES]]
    lines += ["[[zones]]", "id = 'south'", "biome = 'b'", "rect = [0, 0, 9, 9]", "latitude = -9"]
    season = f"s{starts[-1]}" if starts else "winter"
    days = ["B", "M9 2", f"M0 1..{max(lengths[0])}", f"{season}:1", f"m {chance.choice(PHASES)}"]
    for index, on in enumerate(chance.sample(days, 3)):
        lines += ["[[events]]", f"id = 'E{index}'", f"on = '{on}'",
                  f"game_hour = '{index * 7}:{chance.choice(['00', '20'])}'",
                  f"weather.zone = '{chance.choice(['all', 'south'])}'",
                  f"weather.kind = '{chance.choice(own)}'", f"weather.priority = {index % 2}",
                  f"weather.for = '{chance.randint(1, 30)}h'"]
    return "\n".join(lines)


# Each season is far warmer than the one before has ended, and a frost ends within a quarter.
THAWS = """
world_clock.days_per_season = 1
biomes.b.weather_weights = { rain = 3, storm = 1, snow = 1, frost = 2 }
[weather]
period_hours = 1
momentum = 0.2
blend_minutes = 100
heat_delta.cloudy = -0.22
kinds.frost = { like = "fog", heat_delta = -0.8 }
kinds.freeze = { like = "clear", heat_delta = -1.5 }
[weather.season_heat]
spring = [-0.1, -0.3, -1.5]
summer = [-0.1, -0.3, -1.5]
autumn = [-0.1, -0.3, -1.5]
winter = [-0.1, -0.3, -1.5]
[[events]]
id = "freeze"
game_hour = "09:10"
weather = { zone = "all", kind = "freeze", for = "85m" }
"""


def check(path, zone, start, step, count):
    """Returns how many moments were compared."""
    moon = zone.calendar.moons[0]
    for time, row in zip(range(start, start + count * step, step),
                         sampled(path, zone, start, step, count), strict=True):
        ours = (*zone.weather(time), zone.season(time)[0],
                PHASES[zone.calendar.phase(moon, time // DAY)])
        theirs = (row["kind"], fixed(row["intensity"]), row["local_season_id"],
                  row["moon_phase"].replace("_", " "))
        assert ours == theirs, (path.read_text(), zone.name, time, ours, theirs)
    return count


def check_world(path, seed):
    world = tomllib.loads(ctl("config", "resolve", path))
    if "fronts" in world["weather"]:
        return 0  # The roll does not apply: see fronts_reference.py.
    checked = 0
    for name in ["default", *(zone["id"] for zone in world.get("zones", []))]:
        zone = Zone(world, seed, name)
        for year in (0, 999_999):
            first, end = (zone.calendar.before(each, 0, 0) * DAY for each in (year, year + 1))
            checked += check(path, zone, first, (end - first) // 51, 50)
    return checked


def check_every_quarter(path, seed, days):
    zone = Zone(tomllib.loads(ctl("config", "resolve", path)), seed, "default")
    for quarter in range(days * DAY // QUARTER):
        zone.count_deciders(zone, quarter)
    return check(path, zone, 0, QUARTER, days * DAY // QUARTER)


def check_vectors(path, document):
    world = tomllib.loads(ctl("config", "resolve", path))
    for name, quarter, *expected in table(document, "### Weather"):
        zone, time = Zone(world, 42, name), int(quarter) * QUARTER
        rolled, allows_snow = zone.picked(int(quarter)), zone.allows_snow(zone.season(time)[0])
        now = zone.matching_celsius(zone, int(quarter))
        first = zone.celsius(zone.base(time - time % zone.period_ms + zone.period_ms // 2))
        kind, intensity = zone.fall(*rolled, now, allows_snow)
        ours = [rolled[0], f"{now / M:.6f}", kind, f"{intensity / M:.3f}", f"{first / M:.6f}",
                zone.fall(*rolled, first, allows_snow)[0]]
        assert ours == expected, (name, quarter, ours)
        check(path, zone, time, QUARTER, 1)


def main():
    checkout = Path(sys.argv[2])
    document = (checkout / "docs/roll.md").read_text()
    # The example in the paper that defines SipHash.
    assert siphash(0x0706050403020100, 0x0F0E0D0C0B0A0908, bytes(range(15))) == 0xA129CA6149BE45E5
    for seed, name, purpose, index, value in table(document, "### Draws"):
        assert draw(int(seed), name, int(purpose), int(index)) == int(value, 16), value

    vectors = checkout / "docs/roll-vectors.toml"
    check_vectors(vectors, document)

    with tempfile.TemporaryDirectory() as folder:
        made = [Path(folder) / f"{seed}.toml" for seed in range(20)]
        for seed, path in enumerate(made):
            blend = f"\n[weather]\nblend_minutes = {[0, 10, 30, 50][seed % 4]}"
            path.write_text(made_world(random.Random(seed)) + blend)
        paths = [vectors, *sorted((checkout / "config").glob("*.toml")), *made]
        checked = sum(check_world(path, MASK - seed) for seed, path in enumerate(paths))
        thaws = Path(folder) / "thaws.toml"
        thaws.write_text(THAWS)
        checked += sum(check_every_quarter(path, 7, 6) for path in [thaws, *made[:4]])
    assert len(decided) == 3, decided
    print(f"{checked} moments agree; what fell was decided by {dict(decided)}")


if __name__ == "__main__":
    main()
