"""A second implementation of maps and height, written from docs/roll.md.

It checks the document's test vectors, and then the real program against itself.
Usage: maps_reference.py ALMANACCTL CHECKOUT
"""

import collections
import functools
import math
import random
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from fronts_reference import (Climate, Place, World, agreed, centre_of, check, check_snow,
                              made_fronts)
from map_pictures import Picture, pictures_in, write_png
from roll_reference import DAY, HOUR, M, MASK, QUARTER, cosine, ctl, fixed, table

Point = tuple[float, float]
Weather = tuple[str, int]

# How often each rule has changed an answer.
used: collections.Counter[str] = collections.Counter()


def nearest(number: float) -> int:
    return math.floor(number + 0.5)


def limited(number: float, least: float, most: float) -> float:
    return min(max(number, least), most)


def weighted_sum(rows: Sequence[Sequence[int]], area: Sequence[float], x: float, y: float) -> int:
    def weights(part: float, whole: float, pixels: int) -> list[tuple[int, int]]:
        fine = int(limited(math.floor((part * pixels / whole - 0.5) * 256), 0, 256 * (pixels - 1)))
        return [(fine // 256, 256 - fine % 256), (min(fine // 256 + 1, pixels - 1), fine % 256)]

    return sum(rows[j][i] * across * down
               for i, across in weights(x - area[0], area[2], len(rows[0]))
               for j, down in weights(y - area[1], area[3], len(rows)))


def item_at(items: Sequence[float], place: float) -> float:
    place = limited(place, 0, len(items) - 1)
    i = math.floor(place)
    return items[i] + (items[min(i + 1, len(items) - 1)] - items[i]) * (place - i)


class MapWorld(World):
    def __init__(self, path: Path, seed: int, pictures: dict[str, Picture]) -> None:
        super().__init__(path, seed)
        self.map, self.pictures = self.resolved.get("map", {}), pictures

    def reading(self, key: str, x: float, y: float) -> float:
        if key not in self.pictures or not self.is_on_map(x, y):
            return 1 if key == "rain" else 0
        names = {"heights": "height_range_m", "warmth": "warmth_range_c", "rain": "rain_range"}
        low, high = map(float, self.map[names[key]])
        picture = self.pictures[key]
        total = weighted_sum(picture.rows, self.area, x, y)
        return low + (high - low) * total / (picture.white * 65536)

    def covers(self, name: str, x: float, y: float) -> bool:
        if name in self.shapes:
            return bool(super().covers(name, x, y))
        if not self.is_on_map(x, y):
            return False
        (west, north, width, height), picture = self.area, self.pictures["zones"]
        w, h = len(picture.rows[0]), len(picture.rows)
        row = picture.rows[min(math.floor((y - north) * h / height), h - 1)]
        value = row[min(math.floor((x - west) * w / width), w - 1)]
        return value > 0 and picture.palette[value - 1] == self.listed[name]["colour"]

    @functools.cache
    def pixels_of(self, name: str) -> list[tuple[int, int]]:
        colour, picture = self.listed.get(name, {}).get("colour"), self.pictures.get("zones")
        if not picture or colour not in picture.palette:
            return []
        return [(i, j) for j, row in enumerate(picture.rows) for i, value in enumerate(row)
                if value == picture.palette.index(colour) + 1]

    def edge(self, i: float, j: float) -> Point:
        (west, north, width, height), rows = self.area, self.pictures["zones"].rows
        return west + i * width / len(rows[0]), north + j * height / len(rows)

    def bounds(self, name: str) -> Sequence[float]:
        if not self.pixels_of(name):
            return list(super().bounds(name))
        columns, rows = zip(*self.pixels_of(name))
        west, north = self.edge(min(columns), min(rows))
        east, south = self.edge(max(columns) + 1, max(rows) + 1)
        return west, north, east - west, south - north

    def fixed_point(self, name: str, otherwise: Point | None = None) -> Point:
        for i, j in self.pixels_of(name)[:1]:
            otherwise = self.edge(i + 0.5, j + 0.5)
        x, y = super().fixed_point(name, otherwise)
        used["first pixel"] += (x, y) == otherwise
        return x, y

    @functools.cached_property
    def climb_and_descent(self) -> list[list[list[int]]]:
        (west, north, width, height), rows = self.area, self.pictures["heights"].rows
        longer, boxes = max(width, height), limited(max(len(rows), len(rows[0])), 64, 256)
        n, m = (max(1, nearest(boxes * side / longer)) for side in (width, height))
        ground = [[max(0, self.reading("heights", west + (i + 0.5) * width / n,
                                       north + (j + 0.5) * height / m))
                   for i in range(n)] for j in range(m)]
        minute = (fixed(self.rules["wind_from_deg"]) + 180 * M) * 4 // M
        east, south = cosine(minute + 1080), cosine(minute + 720)
        by_column = abs(east) >= abs(south)
        along, across = (east, south) if by_column else (south, east)
        drift, pace, way = across / abs(along), M / abs(along) / boxes, 1 if along > 0 else -1
        used[f"wind by {'column' if by_column else 'row'} {way:+}"] += 1
        lines = ([list(column) for column in zip(*ground)] if by_column else ground)[::way]

        def carried(items: list[float], k: int) -> float:
            return (item_at(items, k - drift - 0.5) + item_at(items, k - drift + 0.5)) / 2

        climbs, descents = [[0.0] * len(lines[0])], [[0.0] * len(lines[0])]
        for before, line in zip(lines, lines[1:]):
            rises = [each - item_at(before, k - drift) for k, each in enumerate(line)]
            climbs.append([max(0, carried(climbs[-1], k) * (1 - 4 * pace) + rise)
                           for k, rise in enumerate(rises)])
            descents.append([max(0, carried(descents[-1], k) * (1 - pace) - rise)
                             for k, rise in enumerate(rises)])
        return [[list(map(nearest, row)) for row in (zip(*grid) if by_column else grid)]
                for grid in (climbs[::way], descents[::way])]

    def shadow(self, x: float, y: float) -> float:
        if "heights" not in self.pictures or not self.is_on_map(x, y):
            return 1
        climb, descent = (weighted_sum(grid, self.area, x, y) / 65536
                          for grid in self.climb_and_descent)
        strength = self.map["rain_shadow"]
        return limited((500 + strength * climb) / (500 + strength * descent), 0.2, 3.5)

    def latitude(self, zone: str, y: float) -> float:
        if "latitude" in self.listed.get(zone, {}):
            return float(self.listed[zone]["latitude"])
        if "latitude" not in self.map:
            return float(self.rules["latitude"])
        north, south = self.map["latitude"]
        part = limited((y - self.area[1]) / self.area[3], 0, 1)
        return nearest(100 * (north + (south - north) * part)) / 100

    @functools.cache
    def climate(self, zone: str, biome: str | None, is_southern: bool) -> Climate:
        return Climate(self.resolved, self.seed, zone, biome, -1 if is_southern else 1)

    def place(self, zone: str, x: float, y: float, options: list[str]) -> "Ground":
        return Ground(self, zone, (x, y), options)

    def asked(self, x: float, y: float, altitude_m: float | None, biome: str | None) -> "Ground":
        options = [f"--pos={x},{y}" + ("" if altitude_m is None else f",{altitude_m}")]
        options += [f"--biome={biome}"] if biome else []
        return Ground(self, self.zone_at(x, y), (x, y), options, altitude_m, biome)


class Ground(Place):
    """A place on a map, perhaps with an altitude or a biome of its own."""

    def __init__(self, world: MapWorld, zone: str, point: Point, options: list[str],
                 altitude_m: float | None = None, biome: str | None = None) -> None:
        self.biome = biome
        super().__init__(world, zone, *point, options)
        x, y = centre_of(world, *point)
        if altitude_m is None:
            altitude_m = max(0, world.reading("heights", x, y))
        self.altitude = nearest(limited(altitude_m, -1000, 20000) / 10)
        warmth = nearest(100 * world.reading("warmth", x, y))
        self.wet = min(65535, nearest(256 * world.shadow(x, y) * world.reading("rain", x, y)))
        lapse, scale = fixed(world.map.get("lapse_c_per_km", 6.5)), self.rules["degrees_per_heat"]
        self.added: int = ((-lapse * M // fixed(scale)) * self.altitude // 100
                           + (M * M // fixed(scale)) * warmth // 100)
        if world.fronts:
            used["two hemispheres"] += len({each.is_opposite for each in self.around}) > 1

    def climate(self, zone: str, y: float) -> Climate:
        world: MapWorld = self.world
        return world.climate(zone, self.biome, world.latitude(zone, y) < 0)

    def neighbour(self, x: float, y: float) -> Climate:
        climate: Climate = self.zone if self.biome else super().neighbour(x, y)
        return climate

    def base(self, time: int, old_season: bool = False) -> int:
        return int(super().base(time, old_season)) + self.added

    def natural(self, quarter: int) -> Weather:
        (kind, intensity), zone, wet = self.picked(quarter), self.zone, self.wet
        if (wet < 256 and zone.precipitates(kind) and zone.state(kind) in ("rain", "snow")
                and intensity <= 8 * (256 - wet) // 256 * M // 8):
            used["dried"] += 1
            return "cloudy", 875_000
        eighths = min(6, 8 * (wet - 256) // wet) if wet > 256 else 0
        if kind == "cloudy" and eighths > 0 and intensity >= (8 - eighths) * M // 8:
            weights = zone.weights(zone.season(quarter * QUARTER)[0], None)
            if weights["rain"] or weights["snow"]:
                kind = "snow" if weights["snow"] > weights["rain"] else "rain"
                used[f"cloud to {kind}"] += 1
                return kind, 125_000
        return kind, intensity

    def rate_of(self, kind: str, intensity: int, time: int) -> int:
        return int(super().rate_of(kind, intensity, time)) * self.wet // 256

    def figures(self, time: int) -> dict[str, int]:
        figures: dict[str, int] = super().figures(time) | {"altitude_m": 10 * self.altitude * M}
        if self.rules["blend_minutes"] == 0 and not self.rules["scale_by_intensity"]:
            figures["heat"] = self.base(time) + self.zone.heat_delta(self.weather(time)[0])
        return figures


def hills(chance: random.Random, white: int) -> Picture:
    width, height = chance.choice([(1, 3), (7, 5), (40, 70), (90, 33)])
    waves = [(chance.uniform(-14, 14) / width, chance.uniform(-14, 14) / height) for _ in range(3)]
    return Picture([[int(white * (3 + sum(math.sin(a * i + b * j + 1) for a, b in waves)) / 6)
                     for i in range(width)] for j in range(height)], white)


def painting(chance: random.Random) -> Picture:
    """Patches of two colours and bare ground, and a third colour in two far corners."""
    patches = [[chance.randrange(3) for _ in range(9)] for _ in range(7)]
    rows = [[patches[j // 5][i // 5] for i in range(43)] for j in range(31)]
    rows[1][2] = rows[30][41] = 3
    return Picture(rows, 3, ["#c80000", "#00c800", "#0000c8"])


def made_map(path: Path, seed: int) -> MapWorld:
    """One of the worlds with fronts, on a map. Odd seeds lose the fronts."""
    chance = random.Random(seed)
    rules = made_fronts(chance, blend_minutes=[0, 0, 30][seed % 3],
                        wind_from_deg=[270, 200.5, 71.3, 315, 344.2, 135, 90, 17][seed % 8])
    if seed % 2 == 1:
        rules = rules[:rules.index("[weather.fronts]")] + rules[rules.index("[weather.kinds.sl"):]
    pictures = {"heights": hills(chance, chance.choice([255, 65535])), "zones": painting(chance),
                "warmth": hills(chance, 255), "rain": hills(chance, 65535)}
    ranges = {"heights": f"height_range_m = [{chance.uniform(-900, 90):.1f}, 3210.5]",
              "warmth": "warmth_range_c = [-3.3, 14]", "rain": "rain_range = [0, 2.7]", "zones": ""}
    if seed >= 6:
        del pictures[["warmth", "rain", "heights", "rain"][seed % 4]]
    lines = [rules, "[map]", f"lapse_c_per_km = {chance.uniform(2, 9):.2f}",
             f"rain_shadow = {chance.choice([0.3, 1, 1, 4.5])}",
             f"latitude = {chance.choice([[12.5, -9], [-3, 3.3], [0.02, -0.03]])}"]
    if seed % 5 > 0:
        lines += [f"area = [{chance.uniform(-400, 0):.1f}, {chance.randint(-300, 0)}, "
                  f"{chance.randint(500, 1500)}, {chance.uniform(400, 1500):.2f}]"]
    for key, picture in pictures.items():
        write_png(path.with_suffix(f".{key}.png"), picture)
        lines += [f"{key} = '{path.stem}.{key}.png'", ranges[key]]
    for index, colour in enumerate([*pictures["zones"].palette, "#c8c800"]):
        lines += ["[[zones]]", f"id = 'p{index}'", f"biome = '{'cb'[index % 2]}'",
                  f"colour = '{colour}'", f"priority = {chance.randrange(3)}",
                  "latitude = 40" if index == 1 else ""]
    path.write_text("\n".join(lines))
    return MapWorld(path, MASK - seed, pictures)


def places_in(world: MapWorld, chance: random.Random, count: int) -> list[Ground]:
    """Each zone, a corner, the equator, and points on and around the map."""
    west, north, width, height = world.area
    places = [*map(world.named, world.zones), world.at(west, north),
              world.at(west + width, north + height - 0.25)]
    if "latitude" in world.map:
        top, bottom = world.map["latitude"]
        places += [world.at(west + 99, round(north + height * top / (top - bottom)) + step)
                   for step in (-8, 8)]
    for _ in range(count):
        x, y = (round(start + side * chance.uniform(-0.05, 1.05), 1)
                for start, side in ((west, width), (north, height)))
        altitude_m = chance.choice([None, None, None, chance.randint(-90, 3000), 1235, -15, 9e5])
        biome = chance.choice([None, None, chance.choice(list(world.resolved["biomes"]))])
        places.append(world.asked(x, y, altitude_m, biome))
    return places


def check_map(world: MapWorld, count: int) -> None:
    chance = random.Random(world.seed)
    places = places_in(world, chance, count)
    for place in places:
        year = chance.choice([0, 1, 999_999])
        first, end = (world.first_quarter(each) * QUARTER for each in (year, year + 1))
        check(place, first + chance.randrange(HOUR), (end - first) // 16 - HOUR - 1, 16)
    for place in places[-2:]:
        check_snow(place, 0, 4)


def check_vectors(world: MapWorld, document: str) -> None:
    for x, y, asked, biome, quarter, *expected in table(document, "### A map"):
        place = world.asked(int(x), int(y), None if asked == "none" else int(asked),
                            None if biome == "none" else biome)
        time = int(quarter) * QUARTER
        kind, intensity = place.weather(time)
        ours = [place.zone.name, str(place.altitude), str(place.wet), place.picked(int(quarter))[0],
                kind, f"{intensity / M:.3f}", f"{place.snow(time) / M:.2f}"]
        assert ours == expected, (x, y, quarter, ours)
        check(place, time, QUARTER, 1, with_snow=True)


def highlands(checkout: Path, folder: Path) -> MapWorld:
    path, timeline = checkout / "config/highlands.toml", folder / "highlands.timeline"
    ctl("timeline", "export", timeline, "--config", path, "--seed", 42)
    return MapWorld(path, 42, {"zones" if picture.palette else "heights": picture
                               for picture in pictures_in(timeline.read_bytes())})


def main() -> None:
    checkout = Path(sys.argv[2])
    with tempfile.TemporaryDirectory() as folder:
        preset = highlands(checkout, Path(folder))
        check_vectors(preset, (checkout / "docs/roll.md").read_text())
        check_map(preset, 20)
        assert any(check_snow(preset.named("alpine"), 70, 20)), "no snow lies on the range"
        for seed in range(10):
            check_map(made_map(Path(folder) / f"{seed}.toml", seed), 12)

    # An altitude and a biome need no map.
    for name in ("fronts", "built-in"):
        flat = MapWorld(checkout / f"config/{name}.toml", 5, {})
        check(flat.asked(640, 480, 1800, "wetland"), 0, DAY + HOUR, 100)
    assert len(+used) == 9 and agreed["heat"] and agreed["depths above 0"], (used, agreed)
    print("These agree:", ", ".join(f"{count} {what}" for what, count in agreed.items()))


if __name__ == "__main__":
    main()
