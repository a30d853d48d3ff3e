"""The calendar as docs/roll.md specifies it, for roll_reference.py. Days count from day 0."""

import functools
import math
import re
from fractions import Fraction

SEASONS = ["spring", "summer", "autumn", "winter"]
PHASES = ["new", "waxing crescent", "first quarter", "waxing gibbous", "full", "waning gibbous",
          "last quarter", "waning crescent"]


class Calendar:
    def __init__(self, world):
        table = world.get("calendar", {})
        self.first_year, self.leap_years = table.get("first_year", 1), table.get("leap_years", [])
        self.is_southern = table.get("hemisphere") == "south"
        self.weekdays = table.get("weekdays", [])
        usual = [{"id": "moon", "cycle_days": world["weather"]["moon_cycle_days"], "new_on_day": 0}]
        self.moons = table.get("moons", usual)
        seasons = table.get("seasons", [{"id": name} for name in SEASONS])
        self.ids = [season["id"] for season in seasons]
        days = world["world_clock"]["days_per_season"]
        self.months = table.get("months") or [
            {"name": season["id"], "days": season.get("days", days)} for season in seasons]
        if "months" not in table:
            self.starts = [(index, 0) for index in range(len(seasons))]
        else:
            self.starts = [self.start_of(season, Fraction(index, len(seasons)))
                           for index, season in enumerate(seasons)]

    def start_of(self, season, share):
        if "starts" in season:
            name, day = season["starts"].rsplit(" ", 1)
            return self.month_index(name), int(day) - 1
        common = [(index, day) for index, month in enumerate(self.months)
                  for day in range(month["days"])]
        return next((index, day) for index, day in common[math.floor(share * len(common)):]
                    if day < self.length(index, True))

    def month_index(self, name):
        return [month["name"] for month in self.months].index(name)

    def length(self, index, leap):
        month = self.months[index]
        return month.get("leap_days", month["days"]) if leap else month["days"]

    def in_week(self, index):
        return self.months[index].get("in_week", True)

    def is_leap(self, year):
        return sum((self.first_year + year) % every == 0 for every in self.leap_years) % 2 == 1

    @functools.cache
    def before(self, year, month, day, only_in_week=False):
        """How many days lie between day 0 and a date."""
        def total(leap, months):
            return sum(self.length(index, leap) for index in months
                       if self.in_week(index) or not only_in_week)

        leaps = sum((-1) ** place * (-self.first_year // every - (-self.first_year - year) // every)
                    for place, every in enumerate(self.leap_years))
        whole = range(len(self.months))
        return ((year - leaps) * total(False, whole) + leaps * total(True, whole)
                + total(self.is_leap(year), range(month)) + day)

    @functools.cache
    def date(self, day):
        near = day * 1200 // self.before(1200, 0, 0)
        least, most = near - 9 - abs(near) // 1000, near + 9 + abs(near) // 1000
        while most - least > 1:
            middle = (least + most) // 2
            least, most = (middle, most) if self.before(middle, 0, 0) <= day else (least, middle)
        day -= self.before(least, 0, 0)
        for month in range(len(self.months)):
            if day < self.length(month, self.is_leap(least)):
                return least, month, day
            day -= self.length(month, self.is_leap(least))

    @functools.cache
    def season(self, day):
        """Its place in the list, its first day, and the first day of the next."""
        year = self.date(day)[0]
        starts = [(self.before(each, *start), place) for each in (year - 1, year, year + 1)
                  for place, start in enumerate(self.starts)]
        first, place = max(start for start in starts if start[0] <= day)
        return place, first, min(start for start, _ in starts if start > day)

    def half(self, moon, number):
        cycle, new = (Fraction(str(moon[key])) for key in ("cycle_days", "new_on_day"))
        return math.ceil(new + number * cycle / 2 - Fraction(1, 2))

    def is_phase_day(self, moon, phase, day):
        near = math.floor((day - moon["new_on_day"]) / moon["cycle_days"])
        for cycle in range(near - 1, near + 2):
            first, end = (self.half(moon, 2 * cycle + phase // 4 + i) for i in (0, 1))
            if day == first + (phase % 4 * (end - first) + 1) // 4:
                return True
        return False

    def phase(self, moon, day):
        """Its place in PHASES."""
        number = math.floor(2 * (day - moon["new_on_day"]) / moon["cycle_days"]) + 2
        while self.half(moon, number) > day:
            number -= 1
        first = self.half(moon, number)
        into, length = day - first, self.half(moon, number + 1) - first
        quarter = (2 * length + 1) // 4
        steps = ((into > 0) + (into >= quarter) + (into > quarter) if length > 4
                 else (8 * into + length) // (2 * length))
        return (4 * number + steps) % 8

    def window(self, on, day):
        """The first day and the length of the run of days of `on` that holds `day`, or None."""
        year, month, of_month = self.date(day)
        if on is None:
            return day, 1
        if on in self.weekdays:
            number = self.before(year, month, of_month, True) % len(self.weekdays)
            return (day, 1) if self.in_week(month) and self.weekdays[number] == on else None
        for moon in self.moons:
            if on.startswith(moon["id"] + " "):
                phase = PHASES.index(on.split(" ", 1)[1])
                return (day, 1) if self.is_phase_day(moon, phase, day) else None
        name, mark, first, last = re.fullmatch(r"(.*)([ :])(\d+)(?:\.\.(\d+))?", on).groups()
        first, end = int(first) - 1, int(last or first)
        if mark == ":":
            place, start, _ = self.season(day)
            fits, into = self.ids[place] == name, day - start
        else:
            fits, into = month == self.month_index(name), of_month
            end = min(end, self.length(month, self.is_leap(year)))
        return (day - into + first, end - first) if fits and first <= into < end else None
