"""A second implementation of fronts, cyclones and lying snow, written from docs/roll.md.

It checks the document's test vectors, and then the real program against itself. It leaves out
overrides, which only a running server has.
Usage: fronts_reference.py ALMANACCTL CHECKOUT
"""

import collections
import csv
import functools
import math
import random
import re
import sys
import tempfile
import tomllib
from pathlib import Path

from cyclones_reference import Table
from roll_reference import (DAY, HOUR, M, MASK, MINUTE, QUARTER, THAWS, Zone, between, cosine, ctl,
                            decided, fixed, made_world, siphash, table)

QUARTERS_A_DAY = DAY // QUARTER
BLOCK = 64 * QUARTERS_A_DAY
U = 2**46
LATTICE = 2**18
FARTHEST = 1_000_000_000
DEEPEST = 200 * M
LAST_YEAR = 999_999
# Each octave's amplitude, c, s and pace.
OCTAVES = [(100, 877_583, 479_426, 4), (40, -67_159, 2_299_019, 6), (15, -4_532_941, 2_727_002, 9)]
TIERS = {"drought": 0, "clear": 1, "fog": 1, "cloudy": 2, "rain": 3, "snow": 3, "storm": 4}
WET = ("rain", "storm", "snow")
EIGHTHS = [(7, 5, 3, 1), (1, 3, 5, 7), (1, 3, 5, 7), (1, 3, 5, 7), (5, 6, 7, 8)]
NORMAL = [round(M * math.erfc((80 - i) / 16 / math.sqrt(2)) / 2) for i in range(161)]
NEAR = [f * f * (12288 - 2 * f) for f in range(4097)]
WEIGHT = [math.isqrt(near**2 * 2**30 // (near**2 + (2**36 - near)**2)) for near in NEAR]


class Field:
    def __init__(self, rules, seed, purpose, size, octaves, deviation):
        self.seed, self.key = seed, siphash(seed, 0, b"all")
        self.purpose, self.deviation = purpose, deviation
        fronts = rules["fronts"]
        m = (fixed(rules["wind_from_deg"]) + 180 * M) * 4 // M
        east, south = cosine(m + 1080), cosine(m + 720)
        speed = fixed(fronts["speed_tiles_per_hour"])

        def axis(a, b):
            """What X, Y and the quarter are multiplied by."""
            return ((10 * a * east - 7 * b * south) * U // (20 * M * M * size),
                    (10 * a * south + 7 * b * east) * U // (20 * M * M * size),
                    -a * speed * U // (4 * M * M * size))

        self.octaves = [(n, amplitude, axis(c, -s), axis(s, c),
                         pace * U // (16 * fronts["life_hours"]))
                        for n, (amplitude, c, s, pace) in enumerate(OCTAVES[:octaves])]

    @functools.cache
    def value(self, n, i, j, k):
        index = ((n * LATTICE + i % LATTICE) * LATTICE + j % LATTICE) * LATTICE + k % LATTICE
        # A draw, with the name's key worked out only once.
        h = siphash(self.seed, self.key, (index * 256 + self.purpose).to_bytes(8, "little"))
        return sum(h >> shift & 0xFFFF for shift in (0, 16, 32, 48)) - 131070

    @functools.cache
    def corners(self, n, i, j, k):
        return [self.value(n, i + di, j + dj, k + dk)
                for dk in (0, 1) for dj in (0, 1) for di in (0, 1)]

    def mixed(self, n, u, v, w):
        a, b, c, d, e, f, g, h = self.corners(n, u >> 46, v >> 46, w >> 46)
        step = u >> 34 & 4095
        low, high = WEIGHT[4096 - step], WEIGHT[step]
        a, b = (a * low + b * high) >> 15, (c * low + d * high) >> 15
        c, d = (e * low + f * high) >> 15, (g * low + h * high) >> 15
        step = v >> 34 & 4095
        low, high = WEIGHT[4096 - step], WEIGHT[step]
        a, b = (a * low + b * high) >> 15, (c * low + d * high) >> 15
        step = w >> 34 & 4095
        return (a * WEIGHT[4096 - step] + b * WEIGHT[step]) >> 15

    def rank(self, x, y, quarter):
        """At a cell's X and Y, which are twice its centre."""
        total = 0
        for n, amplitude, (ux, uy, uq), (vx, vy, vq), wq in self.octaves:
            total += amplitude * self.mixed(n, (ux * x + uy * y + uq * quarter) & MASK,
                                            (vx * x + vy * y + vq * quarter) & MASK,
                                            (wq * quarter + n * U // 3) & MASK)
        z = min(max(16 * total + 80 * self.deviation, 0), 160 * self.deviation - 1)
        i, part = divmod(z, self.deviation)
        return min(M - 1, between(NORMAL[i], NORMAL[i + 1], part, self.deviation))


class Climate(Zone):
    """A zone, with what fronts and snow ask of it. It remembers its answers."""

    state = functools.cache(Zone.state)
    has = functools.cache(Zone.has)
    figure = functools.cache(Zone.figure)

    def __init__(self, *arguments):
        super().__init__(*arguments)
        minutes = [int(count) for event in self.events for count in
                   [event["game_hour"][-2:], *re.findall(r"(\d+)m", event["weather"]["for"])]]
        # Events start and end only on multiples of this.
        self.grain = math.gcd(60, *minutes) * MINUTE

    @functools.cache
    def season_on(self, day):
        return super().season(day * DAY)

    def season(self, time):
        return self.season_on(time // DAY)

    @functools.cache
    def event_in(self, grain):
        held = [event["weather"] for event in self.events if self.holds(event, grain * self.grain)]
        winner = max(reversed(held), key=lambda weather: weather["priority"], default=None)
        return winner and (winner["kind"], fixed(winner.get("intensity", 0.5)))

    def event(self, time):
        return self.event_in(time // self.grain) if self.events else None

    @functools.cache
    def tiers(self, season):
        """Each tier's first rank, its end, its eighths, its weight, and its kinds' weights."""
        weights = self.weights(season, None)
        tiers, before, whole = [], 0, sum(weights.values())
        for tier, eighths in enumerate(EIGHTHS):
            kinds = {kind: weight for kind, weight in weights.items()
                     if weight and TIERS[self.state(kind)] == tier}
            weight = sum(kinds.values())
            tiers.append((M * before // whole, M * (before + weight) // whole, eighths, weight,
                          kinds))
            before += weight
        return tiers

    @functools.cache
    def lies(self, kind):
        return self.described.get(kind, {}).get("lies", self.state(kind) == "snow")

    def precipitates(self, kind):
        given, state = self.described.get(kind, {}), self.state(kind)
        is_dust = "like" in given and state == "snow" and not given.get("melts", True)
        return given.get("precipitates", state in WET and not is_dust)

    @functools.cache
    def rate(self, kind, intensity, season):
        if not self.precipitates(kind):
            return 0
        given, state = self.described.get(kind, {}), self.state(kind)
        is_dry_own = "like" in given and state not in WET
        usual = self.rules["precip_mm_per_hour"]["rain" if is_dry_own else state]
        shape = 250_000 + (2_250_000 * intensity // M) * intensity // M
        mult = fixed(self.biome.get(season, {}).get("precip_mult", self.biome["precip_mult"]))
        return (fixed(given.get("precip_mm_per_hour", usual)) * shape // M) * mult // M


def corners_of(zone):
    if "polygon" in zone:
        return zone["polygon"]
    x, y, width, height = zone["rect"]
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def contains(corners, x, y):
    crossings = sum((y1 > y) != (y2 > y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1)
                    for (x1, y1), (x2, y2) in zip(corners, corners[1:] + corners[:1]))
    return crossings % 2 == 1


class World:
    def __init__(self, path, seed):
        self.path, self.seed = path, seed
        self.resolved = world = tomllib.loads(ctl("config", "resolve", path))
        self.rules = rules = world["weather"]
        self.fronts = rules.get("fronts")
        plots = [0, 0, 40 * world["world"]["width_plots"], 30 * world["world"]["height_plots"]]
        self.area = world.get("map", {}).get("area", plots)
        top_first = sorted(reversed(world.get("zones", [])), key=lambda zone: -zone["priority"])
        self.listed = {zone["id"]: zone for zone in top_first}
        self.shapes = {zone["id"]: corners_of(zone) for zone in top_first if "colour" not in zone}
        self.zones = {name: Climate(world, seed, name) for name in ["default", *self.listed]}
        self.calendar = self.zones["default"].calendar
        if self.fronts:
            size = self.fronts["size_tiles"]
            self.wetness = Field(rules, seed, 19, size, 3, 4_114_500)
            self.choice = Field(rules, seed, 20, size, 3, 4_114_500)
            self.warmth = Field(rules, seed, 21, 3 * size, 1, 3_783_700)
        self.cyclones = [Table(self, table) for table in world.get("cyclones", [])]

    def latitude(self, name):
        return self.listed.get(name, {}).get("latitude", self.rules["latitude"])

    def season_in(self, year, place):
        """The first day and the end of the season with that place which starts in that year."""
        day = new_year = self.calendar.before(year, 0, 0)
        while (season := self.calendar.season(day))[0] != place or season[1] < new_year:
            day = season[2]
        return season[1:]

    def storms(self, time):
        """The one that wins comes first."""
        alive = [storm for table in self.cyclones for storm in table.alive(time)]
        return sorted(alive, key=lambda storm: (storm.radius, -storm.birth))

    def is_on_map(self, x, y):
        west, north, width, height = self.area
        return west <= x < west + width and north <= y < north + height

    def covers(self, name, x, y):
        return contains(self.shapes[name], x, y)

    def zone_at(self, x, y):
        return next((name for name in self.listed if self.covers(name, x, y)), "default")

    def bounds(self, name):
        if name not in self.shapes:
            return self.area
        xs, ys = zip(*self.shapes[name])
        return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)

    def fixed_point(self, name, otherwise=None):
        x, y, width, height = self.bounds(name)
        order = sorted((e * e + s * s, s, e) for e in range(-4, 5) for s in range(-4, 5))
        points = [(x + width * (9 + 2 * e) / 18, y + height * (9 + 2 * s) / 18)
                  for _, s, e in order]
        return next((each for each in points if self.zone_at(*each) == name),
                    otherwise or points[0])

    def place(self, zone, x, y, options):
        return Place(self, zone, x, y, options)

    @functools.cache
    def at(self, x, y):
        limited = [min(max(each, -FARTHEST), FARTHEST) for each in (x, y)]
        return self.place(self.zone_at(*limited), *limited, [f"--pos={x},{y}"])

    @functools.cache
    def named(self, name):
        return self.place(name, *self.fixed_point(name), [f"--zone={name}"])

    def first_quarter(self, year):
        return self.calendar.before(year, 0, 0) * QUARTERS_A_DAY


def centre_of(world, x, y):
    cell = world.fronts["cell_tiles"] if world.fronts else 10
    return [(2 * math.floor(each / cell) + 1) * cell / 2 for each in (x, y)]


class Place:
    def __init__(self, world, zone, x, y, options):
        self.world, self.rules, self.options = world, world.rules, options
        x, y = centre_of(world, x, y)
        self.x, self.y = int(2 * x), int(2 * y)
        self.zone = self.climate(zone, y)
        if world.fronts:
            offsets = [world.fronts["border_tiles"] * (i - 6) // 13 for i in range(13)]
            points = [(x + offsets[i], y + offsets[(5 * i + 2) % 13]) for i in range(13)]
            if world.is_on_map(x, y):
                west, north, width, height = world.area
                points = [(min(max(x, west), west + width - 0.5),
                           min(max(y, north), north + height - 0.5)) for x, y in points]
            self.around = collections.Counter(self.neighbour(*each) for each in points)

    def climate(self, zone, y):
        return self.world.zones[zone]

    def neighbour(self, x, y):
        """The climate at one of the 13 points."""
        return self.climate(self.world.zone_at(x, y), y)

    @functools.cache
    def knot(self, k):
        return 2 * self.world.warmth.rank(self.x, self.y, 24 * k) - M

    def base(self, time, old_season=False):
        if not self.world.fronts:
            return self.zone.base(time, old_season)
        k, part = divmod(time, 6 * HOUR)
        noise = between(self.knot(k), self.knot(k + 1), part, 6 * HOUR)
        terms = [[count * term for term in zone.terms(time, noise, old_season)]
                 for zone, count in self.around.items()]
        return sum(sum(term) // 13 for term in zip(*terms)) + self.zone.year_heat(time)

    def wetness(self, quarter):
        return self.world.wetness.rank(self.x, self.y, quarter)

    @functools.cache
    def picked(self, quarter):
        if not self.world.fronts:
            return self.zone.picked(quarter)
        rank = self.wetness(quarter)
        for first, end, eighths, weight, kinds in self.zone.tiers(
                self.zone.season(quarter * QUARTER)[0]):
            if rank < end:
                break
        # With one kind in the tier, Choice cannot matter.
        choice = self.world.choice.rank(self.x, self.y, quarter) if len(kinds) > 1 else 0
        point = weight * choice // M
        for kind in kinds:
            point -= kinds[kind]
            if point < 0:
                return kind, eighths[4 * (rank - first) // (end - first)] * M // 8

    natural = picked
    added = 0  # the heat from a map and an altitude

    def weather(self, time):
        under = (storm.weather(self.x / 2, self.y / 2, time) for storm in self.world.storms(time))
        return self.zone.event(time) or next(filter(None, under), None) or self.rolled(time)

    def rolled(self, time):
        zone = self.zone
        allows_snow = (zone.biome["snow_capable"] if self.world.fronts or self.added < 0
                       else zone.allows_snow(zone.season(time)[0]))
        return zone.matched(self, time // QUARTER, allows_snow)

    def rate_of(self, kind, intensity, time):
        return self.zone.rate(kind, intensity, self.zone.season(time)[0])

    def figures(self, time):
        """In millionths, by the columns of `climate sample`."""
        kind, intensity = self.weather(time)
        return {"intensity": intensity, "precip_mm_per_hour": self.rate_of(kind, intensity, time)}

    @functools.cache
    def base_in_hour(self, hour):
        return self.base(hour * HOUR + HOUR // 2)

    @functools.cache
    def snow_change(self, quarter):
        zone, start = self.zone, quarter * QUARTER
        grain = math.gcd(zone.grain, QUARTER)
        pieces = []
        for time in range(start, start + QUARTER, grain):
            if pieces and zone.event(time) == zone.event(time - grain):
                pieces[-1][1] += grain
            else:
                pieces.append([self.weather(time), grain])
        total = 0
        for (kind, intensity), length in pieces:
            heat = self.base_in_hour(start // HOUR) + zone.heat_delta(kind)
            change = -(fixed(self.rules["snow_melt_cm"]) * max(0, zone.celsius(heat)) // M)
            if zone.lies(kind):
                change += 24 * self.rate_of(kind, intensity, start)
            total += change * length // DAY
        return total

    def depth_after(self, depth, first, end):
        for quarter in range(first, end):
            depth += self.snow_change(quarter)
            depth = 0 if depth < 0 else DEEPEST if depth > DEEPEST else depth
        return depth

    def depth_since(self, block, end):
        """With bare ground at the start of that block."""
        first = max(0, block) * BLOCK
        # More snow never leaves less. So if bare ground and the deepest snow come to the same
        # depth, what went before cannot matter.
        for days in (8, 32, 64, 128):
            since = end - days * QUARTERS_A_DAY
            if since > first:
                depth = self.depth_after(0, since, end)
                if depth == self.depth_after(DEEPEST, since, end):
                    return depth
        return self.depth_after(0, first, end)

    def snow(self, time):
        """In millionths of a centimetre."""
        quarter = time // QUARTER
        block, part = divmod(quarter, BLOCK)
        older, younger = (self.depth_since(block - back, quarter) for back in (5, 4))
        agreed["fading depths"] += older != younger
        return between(older, younger, part, BLOCK) // 10_000 * 10_000


agreed = collections.Counter()


def is_rounded(printed, millionths):
    half = 10 ** (6 - len(printed.partition(".")[2])) // 2
    return abs(fixed(printed) - millionths) <= half


def check(place, start, step, count, with_snow=False):
    """Compares `count` rows with the program's, and returns them."""
    world = place.world
    rows = list(csv.DictReader(ctl(
        "climate", "sample", "--config", world.path, "--seed", world.seed, *place.options,
        "--from", f"{start}ms", "--for", f"{count * step}ms", "--step", f"{step}ms").splitlines()))
    assert len(rows) == count
    for time, row in zip(range(start, start + count * step, step), rows):
        kind, ours = place.weather(time)[0], place.figures(time)
        if with_snow:
            ours["snow_depth_cm"] = place.snow(time)
            agreed["depths above 0"] += ours["snow_depth_cm"] > 0
        if row["kind"] != kind or not all(is_rounded(row[key], ours[key]) for key in ours):
            sys.exit(f"{world.path.read_text()}\n{world.path}, seed {world.seed}, {place.options}: "
                     f"expected {kind}, {ours}, but found {row}")
        agreed.update(["kind", *ours])
    return rows


def check_vectors(world, document):
    for x, y, quarter, rank, kind, intensity, snow in table(document, "### Fronts and snow"):
        place, time = world.at(int(x), int(y)), int(quarter) * QUARTER
        ours = place.wetness(int(quarter)), *place.weather(time), place.snow(time)
        assert ours == (int(rank), kind, fixed(intensity), fixed(snow)), (x, y, quarter, ours)
        check(place, time, QUARTER, 1, with_snow=True)


def check_weather(world, chance, count):
    """Every zone by name, a corner of each and a point near it, and three points off the map."""
    points = [(-0.5, -chance.randint(1, 40)), (-chance.randint(50, 5000), chance.randrange(900)),
              (chance.choice([world.area[2] + 777, 3 * FARTHEST]), -2 * FARTHEST)]
    for shape in world.shapes.values():
        x, y = chance.choice(shape)
        points += [(x, y), (x + chance.randint(-80, 80) / 4, y + chance.randint(-80, 80) / 4)]
    for place in [*map(world.named, world.zones), *(world.at(*point) for point in points)]:
        for year in (chance.randrange(2), LAST_YEAR):
            first, end = (world.first_quarter(each) * QUARTER for each in (year, year + 1))
            step = (end - first) // count - chance.randrange(HOUR, 2 * HOUR)
            check(place, first + chance.randrange(HOUR), step, count)


def check_snow(place, first_day, days, count=12):
    """Returns the depths."""
    rows = check(place, first_day * DAY + QUARTER, days * DAY // count - 1, count, with_snow=True)
    return [fixed(row["snow_depth_cm"]) for row in rows]


def check_cyclones(world, year):
    """Crosses the path of the first storm of each table that is born in that year."""
    for cyclones in world.cyclones:
        storm = cyclones.born(cyclones.turn_on(world.first_quarter(year) // QUARTERS_A_DAY) + 1)
        x, y, _ = storm.at(storm.birth + storm.life * 2 // 5)
        for aside in (0, 0.1, 0.4):
            at = round(x, 2), round(y + aside * storm.radius / M, 2)
            for row in check(world.at(*at), storm.birth, storm.life // 60, 60):
                time = int(row["game_ms"])
                agreed["cyclones"] += row["storm"] == storm.name
                wind = storm.inner_wind(*at, time)
                if wind and row["storm"] and world.storms(time) == [storm]:
                    assert abs(float(row["wind_mps"]) - wind) < 0.006, (storm.name, row, wind)
                    agreed["winds in cyclones"] += 1


def made_fronts(chance, blend_minutes, wind_from_deg):
    """One of the roll's made worlds, with fronts, more zones and an event that cuts quarters."""
    size = chance.choice([chance.randint(30, 200), chance.randint(200, 3000)])
    lines = [made_world(chance), "[weather]", "default_biome_id = 'b'",
             f"blend_minutes = {blend_minutes}", f"wind_from_deg = {wind_from_deg:.2f}",
             f"match_temperature = {str(chance.random() < 0.85).lower()}",
             f"scale_by_intensity = {chance.choice(['true', 'false'])}",
             f"snow_melt_cm = {chance.uniform(0, 2):.2f}",
             "[weather.fronts]", f"size_tiles = {size}", f"cell_tiles = {chance.randint(1, 30)}",
             f"speed_tiles_per_hour = {chance.choice([0, size / 50, size / 8, size])}",
             f"life_hours = {chance.choice([1, chance.randint(2, 200), chance.randint(2, 200)])}",
             f"border_tiles = {chance.choice([0, chance.randint(1, 40), chance.randint(1, 300)])}",
             "[weather.kinds.sleet]", f"like = '{chance.choice(['rain', 'blizzard', 'fog'])}'",
             f"heat_delta = {chance.uniform(-0.5, 0.1):.3f}", "precipitates = true", "lies = true",
             f"precip_mm_per_hour = {chance.uniform(0.1, 3):.3f}",
             "[weather.kinds.mist]", "like = 'fog'", "precipitates = true",
             "[biomes.c]", f"heat_bias = {chance.uniform(-1.5, 0):.2f}",
             f"precip_mult = {chance.uniform(0.2, 3):.2f}",
             f"snow_capable = {chance.choice(['true', 'false'])}",
             "weather_weights = { mist = 2, rain = 3, storm = 2, snow = 2, sleet = 3, ash = 1 }",
             # A zone whose middle is outside it, and one that it hides altogether.
             "[[zones]]", "id = 'hook'", "biome = 'c'", "priority = 1",
             "polygon = [[5, -30], [200, -20], [190, 170], [150, 160], [160, 25.5], [5, 20]]",
             "[[zones]]", "id = 'hidden'", "biome = 'b'", "rect = [165, 30, 20, 50]",
             "[[events]]", "id = 'squall'", "on = 'A'", "game_hour = '05:10'",
             "weather = { zone = 'hook', kind = 'sleet', for = '3h25m', intensity = 0.83 }"]
    return "\n".join(lines)


# Snow never melts here, and falls so thinly on the default zone that it stays under the limit.
GLACIER = """
[weather]
default_biome_id = "ice"
fronts = { size_tiles = 2000, speed_tiles_per_hour = 20, life_hours = 200 }

[biomes.ice]
heat_bias = -2.5
precip_mult = 0.05
winter = { precip_mult = 0.11, jitter = 0.3, diurnal_amplitude = 0.1 }

[biomes.deep]
heat_bias = -2.5
precip_mult = 10

[[zones]]
id = "deep"
biome = "deep"
rect = [0, 0, 100, 100]
"""

# In the south, with no fronts, and with years that differ enough to turn rain into snow.
TYPHOONS = """
weather = { latitude = -30, year_swing_c = 9 }
zones = []
biomes.b.weather_weights = { clear = 2, rain = 3, snow = 1, storm = 1 }
[[cyclones]]
id = "typhoon"
per_season = { summer = 2.5, winter = 0.3 }
names = ["Ada", "Bram"]
"""


def main():
    checkout = Path(sys.argv[2])
    vectors = World(checkout / "docs/fronts-vectors.toml", 42)
    check_vectors(vectors, (checkout / "docs/roll.md").read_text())

    fronts, archipelago, still = (
        World(checkout / f"config/{name}.toml", MASK - seed)
        for seed, name in enumerate(["fronts", "archipelago", "built-in"]))
    assert fronts.fronts and archipelago.fronts and not still.fronts
    for world in (vectors, fronts, archipelago, still):
        check_weather(world, random.Random(world.seed), 10)
    for place in (fronts.at(405, 168), still.at(405, 168)):
        assert any(check_snow(place, 0, 130, 60)), (place.world.path, place.options)
    assert not any(check_snow(archipelago.named("caldera"), 0, 8)), "ash is not snow"
    assert any(check_snow(still.named("greenwood"), 120 * LAST_YEAR + 85, 30))

    for year in (1, LAST_YEAR - 1):
        check_cyclones(archipelago, year)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "typhoons.toml"
        path.write_text(TYPHOONS)
        typhoons = World(path, 7)
        check_cyclones(typhoons, 2)
        check(typhoons.at(4, 8), 0, 7 * HOUR, 900)
        assert agreed["cyclones"] > 200 and agreed["winds in cyclones"] > 100, agreed

        for seed in range(8):
            chance, path = random.Random(seed), Path(folder) / f"{seed}.toml"
            path.write_text(made_fronts(chance, [0, 10, 30, 50][seed % 4], chance.uniform(0, 359)))
            world = World(path, MASK - seed)
            check_weather(world, chance, 5)
            for place in (world.named("hook"), world.at(4, 8)):
                check_snow(place, 0, 4)

        path = Path(folder) / "glacier.toml"
        path.write_text(GLACIER)
        glacier = World(path, 7)
        assert DEEPEST in check_snow(glacier.named("deep"), 0, 40)
        # The oldest snow has faded by the time that the first day that counts moves on.
        for day in (384, 448):
            depths = check_snow(glacier.at(-500, 500), day - 1, 4, 4)
            assert DEEPEST > min(depths) > max(depths) - 5 * M > 0, day
        assert agreed["fading depths"]

        path = Path(folder) / "thaws.toml"
        path.write_text(THAWS + "[weather.fronts]\nsize_tiles = 100")
        place = World(path, 7).at(4, 8)
        check(place, 0, QUARTER, 6 * QUARTERS_A_DAY)
        for quarter in range(6 * QUARTERS_A_DAY):
            place.zone.count_deciders(place, quarter)
        assert len(decided) == 3, decided
    print("These agree:", ", ".join(f"{count} {what}" for what, count in agreed.items()))


if __name__ == "__main__":
    main()
