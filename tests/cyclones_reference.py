"""A second implementation of cyclones, written from docs/roll.md. fronts_reference.py uses it."""

import bisect
import functools
import itertools
import math

from roll_reference import DAY, HOUR, M, MINUTE, QUARTER, between, cosine, draw, fixed


def heading(degrees):
    step = degrees * 4 // M
    return cosine((step + 1080) % 1440), cosine((step + 720) % 1440)


def nearest_millionth(number):
    return int(number * M + math.copysign(0.5, number))


class Cyclone:
    def __init__(self, table, number, birth, x, y):
        world, rules = table.world, table.rules
        names = rules.get("names")
        self.name = rules.get("label", rules["id"].replace("_", " ").capitalize())
        self.name += f" {names[number % len(names)]}" if names else ""
        self.kind, self.birth, self.life = rules["kind"], birth, table.life
        self.radius, self.peak = fixed(rules["radius_tiles"]), fixed(rules["wind_mps"])
        self.eye = fixed(rules["eye_tiles"]) if "eye_tiles" in rules else self.radius // 12
        self.cell = world.fronts["cell_tiles"] if world.fronts else 10
        self.is_southern = world.latitude(world.zone_at(x / M, y / M)) < 0

        def drawn(which, least, most):
            return least + (most - least) * table.fraction(30, 4 * number + which) // M

        usual = fixed(world.fronts["speed_tiles_per_hour"] if world.fronts else 45) // 3
        speed = fixed(rules["speed_tiles_per_hour"]) if "speed_tiles_per_hour" in rules else usual
        speed = speed * drawn(2, 800_000, 1_200_000) // M
        toward = fixed(world.rules["wind_from_deg"]) + drawn(0, 155 * M, 205 * M)
        whole_turn, growth = drawn(1, 50 * M, 130 * M), drawn(3, 200_000, 400_000)
        legs = min(max(self.life // HOUR, 20), 240)
        leg, stride = self.life // legs, speed * self.life // (HOUR * legs)
        is_clockwise = (heading(toward)[0] < 0) != self.is_southern
        self.track, vigour = [(x, y, 0)], M
        for i in range(1, legs + 1):
            turn = whole_turn * i * i // legs**2
            east, south = heading(toward + (turn if is_clockwise else 360 * M - turn))
            x, y = x + stride * east // M, y + stride * south // M
            if table.zones and world.zone_at(x / M, y / M) not in table.zones:
                vigour = between(vigour, 0, leg, leg + 12 * HOUR)
            else:
                vigour = between(vigour, M, leg, leg + 2 * DAY)
            share = min(M, M * i * M // (legs * growth), 5 * M * (legs - i) // legs)
            self.track.append((x, y, self.peak * share // M * vigour // M))
        longest = max(math.dist(a[:2], b[:2]) for a, b in itertools.pairwise(self.track))
        is_slow = 8 * longest * legs / self.life * QUARTER <= self.radius
        self.step = QUARTER if is_slow and self.life >= 6 * HOUR else MINUTE

    def at(self, time):
        """Its centre and its wind, in tiles and metres a second."""
        legs = len(self.track) - 1
        leg, part = divmod((time - self.birth) * legs, self.life)
        return [a / M + (b / M - a / M) * (part / self.life)
                for a, b in zip(self.track[leg], self.track[leg + 1])]

    def weather(self, x, y, time):
        """The kind and the intensity in a cell with that centre, or None."""
        start = max(time - time % self.step, self.birth)
        centre_x, centre_y, wind = self.at(start)
        strength, radius, eye = wind / (self.peak / M), self.radius / M, self.eye / M
        east, north = (x - centre_x) * (-1 if self.is_southern else 1), centre_y - y
        distance = math.sqrt(east**2 + north**2)
        edge = max(self.cell, radius * (0.4 + 0.6 * strength))
        if distance > edge:
            return None
        if eye >= 2 * self.cell and strength >= 0.5 and distance < eye / 2:
            return "clear", 875_000
        if distance > max(self.cell, 2 * eye):
            turned = 45 * ((start - self.birth) % DAY / HOUR)
            sine, south = heading(nearest_millionth(720 * distance / radius + 1080 - turned))
            if (2 * east * north * sine - (north**2 - east**2) * south) / M < -distance**2 / 4:
                return "cloudy", 875_000
            strength *= 1 - 0.75 * distance / edge
        return self.kind, (1 + min(3, int(4 * strength))) * M // 4

    def inner_wind(self, x, y, time):
        """Its speed where none of the ordinary wind is left, and otherwise None."""
        centre_x, centre_y, wind = self.at(time)
        distance = math.dist((x, y), (centre_x, centre_y))
        if 2 * distance * M > self.radius or 2 * wind * M < self.peak:
            return None
        walls = distance * M / self.eye
        steep = walls**3 if walls < 1 else walls
        return wind * 2 * steep / (1 + steep**2)


class Table:
    """One of a world's [[cyclones]]."""

    def __init__(self, world, rules):
        self.world, self.rules, self.zones = world, rules, rules.get("born_in", [])
        self.life = fixed(rules["life_hours"]) * 3_600_000 // M
        ids, home = world.calendar.ids, world.zones[(self.zones or ["default"])[0]]
        local = [ids[(i + len(ids) // 2 * home.is_opposite) % len(ids)] for i in range(len(ids))]
        self.before = [0, *itertools.accumulate(fixed(rules["per_season"][id]) for id in local)]

    def fraction(self, purpose, index):
        return draw(self.world.seed, self.rules["id"], purpose, index) % M

    def time_of(self, count):
        year, within = divmod(count, self.before[-1])
        place = bisect.bisect_right(self.before, within) - 1
        first, end = (day * DAY for day in self.world.season_in(year, place))
        opens, closes = self.before[place:place + 2]
        return between(first, end, within - opens, closes - opens)

    @functools.cache
    def born(self, number):
        world = self.world
        for index in range(256 * number, 256 * number + 256):
            time = self.time_of(number * M + self.fraction(26, index))
            which = draw(world.seed, self.rules["id"], 27, index)
            home = self.zones[which % len(self.zones)] if self.zones else "default"
            west, north, width, height = map(fixed, world.bounds(home))
            x = west + width * self.fraction(28, index) // M
            y = north + height * self.fraction(29, index) // M
            if self.zones and world.zone_at(x / M, y / M) != home:
                continue
            if time < 0:
                return None
            under = self.rules.get("born_under")
            if under is None or world.at(x / M, y / M).rolled(time)[0] == under:
                return Cyclone(self, number, time, x, y)
        return None

    @functools.cache
    def turn_on(self, day):
        return bisect.bisect_right(range(10**8), day * DAY, key=lambda n: self.time_of(n * M)) - 1

    def alive(self, time):
        first, last = self.turn_on(max(0, time - self.life) // DAY), self.turn_on(time // DAY + 1)
        storms = map(self.born, range(first, last + 1))
        return [each for each in storms if each and each.birth <= time < each.birth + each.life]
