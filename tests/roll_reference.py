"""A second implementation of the roll, written from docs/roll.md with nothing but Python.

It checks the document's test vectors, and then the real program against itself.
Usage: roll_reference.py ALMANACCTL CHECKOUT
"""

import csv
import math
import re
import subprocess
import sys
import tomllib
from fractions import Fraction
from pathlib import Path

STATES = ["clear", "cloudy", "rain", "storm", "snow", "fog", "drought"]
SEASONS = ["spring", "summer", "autumn", "winter"]
M = 1_000_000
MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000
MASK = 2**64 - 1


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
    return siphash(seed, key, (index * 256 + purpose).to_bytes(8, "little"))


def fixed(number):
    return int(Fraction(str(number)) * M)


def between(start, end, part, whole):
    return start + (end - start) * part // whole


def cosine(minute):
    return round(M * math.cos(2 * math.pi * minute / 1440))


class Zone:
    def __init__(self, world, seed, name):
        self.seed, self.name, self.rules = seed, name, world["weather"]
        default = {"biome": self.rules["default_biome_id"]}
        zone = next((z for z in world.get("zones", []) if z["id"] == name), default)
        self.biome = world["biomes"][zone["biome"]]
        self.southern = zone.get("latitude", self.rules["latitude"]) < 0
        self.season_ms = world["world_clock"]["days_per_season"] * DAY
        self.period_ms = self.rules["period_hours"] * HOUR

    def draw(self, purpose, index):
        return draw(self.seed, self.name, purpose, index)

    def season(self, time):
        return SEASONS[(time // self.season_ms + 2 * self.southern) % 4]

    def figure(self, season, key):
        return fixed(self.biome.get(season, {}).get(key, self.rules[key]))

    def allows_snow(self, season):
        own = self.biome.get(season, {})
        rows = [own.get("weather_weights"), *own.get("transitions", {}).values(),
                self.rules["season_weight_mult"][season]]
        return self.biome["snow_capable"] and any(row and row["snow"] > 0 for row in rows)

    def weights(self, season, before):
        own = self.biome.get(season, {})
        steps = before and ("transitions" in own or "transitions" in self.biome)
        key = "transitions" if steps else "weather_weights"
        given = own.get(key, self.biome.get(key))
        given = given[before] if steps else given
        weights = {state: fixed(given[state]) for state in STATES}
        if key not in own:
            multipliers = self.rules["season_weight_mult"][season]
            weights = {state: weights[state] * fixed(multipliers[state]) // M for state in STATES}
        return weights if self.allows_snow(season) else weights | {"snow": 0}

    def roll(self, period):
        season = self.season(period * self.period_ms)
        first = period - period % (self.season_ms // self.period_ms)
        state = None
        for each in range(first, period + 1):
            if each > first and self.draw(1, each) % M < self.figure(season, "momentum"):
                continue
            weights = self.weights(season, state)
            point = self.draw(2, each) % sum(weights.values())
            for state in STATES:
                point -= weights[state]
                if point < 0:
                    break
            intensity = (1 + self.draw(3, each) % 1000) * 1000
        return state, intensity

    def base_celsius(self, time):
        season = self.season(time)
        curve = self.biome.get(season, {}).get("season_heat", self.rules["season_heat"][season])
        start, mid, end = map(fixed, curve)
        t = time % self.season_ms * M // self.season_ms
        heat = (start * (M - t) * (M - 2 * t) + mid * 4 * t * (M - t) + end * t * (2 * t - M))
        heat = heat // M**2 + fixed(self.biome["heat_bias"])
        minute = (time + 9 * HOUR) // MINUTE
        swing = between(cosine(minute), cosine(minute + 1), time % MINUTE, MINUTE)
        heat += self.figure(season, "diurnal_amplitude") * swing // M
        today, tomorrow = (self.draw(4, time // DAY + i) % (2 * M + 1) - M for i in (0, 1))
        heat += self.figure(season, "jitter") * between(today, tomorrow, time % DAY, DAY) // M
        rules = self.rules
        return fixed(rules["temp_at_zero_c"]) + heat * fixed(rules["degrees_per_heat"]) // M

    def fall(self, period):
        state, intensity = self.roll(period)
        middle = period * self.period_ms + self.period_ms // 2
        celsius = self.base_celsius(middle)
        if not self.rules["match_temperature"]:
            return state, intensity
        if state == "snow" and celsius > fixed(self.rules["snow_max_c"]):
            return "rain", intensity
        if state in ("rain", "storm") and celsius < fixed(self.rules["rain_min_c"]):
            if not self.allows_snow(self.season(middle)):
                return "cloudy", intensity
            heavy = fixed(self.rules["heavy_intensity"]) if state == "storm" else 0
            return "snow", max(intensity, heavy)
        return state, intensity


def ctl(*arguments):
    command = [sys.argv[1], *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def table(document, heading):
    section = document.split(heading)[1].split("\n#")[0]
    rows = [re.split(r"\s*\|\s*", line.replace("`", "").strip("| "))
            for line in section.splitlines() if line.startswith("|")]
    assert len(rows) > 2, heading
    return rows[2:]


def sampled(path, seed, zone, first, count):
    step = zone.period_ms
    rows = ctl("climate", "sample", "--config", path, "--seed", seed, "--zone", zone.name,
               "--from", f"{first * step}ms", "--for", f"{count * step}ms", "--step", f"{step}ms")
    return [(row["state"], fixed(row["intensity"])) for row in csv.DictReader(rows.splitlines())]


def main():
    checkout = Path(sys.argv[2])
    document = (checkout / "docs/roll.md").read_text()
    # The example in the paper that defines SipHash.
    assert siphash(0x0706050403020100, 0x0F0E0D0C0B0A0908, bytes(range(15))) == 0xA129CA6149BE45E5
    for seed, name, purpose, index, value in table(document, "### Draws"):
        assert draw(int(seed), name, int(purpose), int(index)) == int(value, 16), value

    vectors = checkout / "docs/roll-vectors.toml"
    world = tomllib.loads(ctl("config", "resolve", vectors))
    for name, period, rolled, celsius, state, intensity in table(document, "### Weather"):
        zone, period = Zone(world, 42, name), int(period)
        middle = period * zone.period_ms + zone.period_ms // 2
        assert (zone.roll(period)[0], zone.base_celsius(middle)) == (rolled, fixed(celsius))
        assert zone.fall(period) == (state, fixed(intensity)), (name, period)
        assert sampled(vectors, 42, zone, period, 1) == [(state, fixed(intensity))], (name, period)

    checked = 0
    for seed, path in enumerate([vectors, *sorted((checkout / "config").glob("*.toml"))]):
        world = tomllib.loads(ctl("config", "resolve", path))
        for name in ["default", *(zone["id"] for zone in world.get("zones", []))]:
            zone = Zone(world, MASK - seed, name)
            year = 4 * zone.season_ms // zone.period_ms
            for first in (0, 999_999 * year):
                actual = sampled(path, zone.seed, zone, first, year)
                for offset in range(0, year, max(1, year // 50)):
                    assert zone.fall(first + offset) == actual[offset], (path, name, first + offset)
                    checked += 1
    print(f"{checked} periods agree")


if __name__ == "__main__":
    main()
