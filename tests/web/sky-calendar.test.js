// The sky page's dates, sun, coming events and banners.
import assert from "node:assert/strict";
import { test } from "node:test";

import { dateOf } from "../../web/lib/calendar.js";
import { DAY_MS, hourOf } from "../../web/lib/format.js";
import { sunCourse } from "../../web/sky/sun.js";
import { preset, Server } from "../clients/server.js";
import { eventually, openPage, pageTest, shows } from "./browser.js";
import { hearsNews, reads, showsSky } from "./sky-page.js";

const POLES = `
[[zones]]
id = "north"
biome = "tundra"
latitude = 72
rect = [0, 0, 100, 100]
[[zones]]
id = "south"
biome = "tundra"
latitude = -50
rect = [0, 200, 100, 100]`;

/** The sun moves far in a day of a year so short. */
const SHORT_YEAR = `[world_clock]\ndays_per_season = 3\n${POLES}`;

const SOUTHERN_CALENDAR = `
[calendar]
hemisphere = "south"
months = [{ name = "Early", days = 40 }, { name = "Late", days = 41 }]
seasons = [
  { id = "cold", name = "The Cold", like = "winter", starts = "Early 20" },
  { id = "mild", name = "The Mild", like = "spring", starts = "Late 20" },
]
[weather]
latitude = -34
${POLES}`;

const setTime = (server, text, rewind) => server.admin("SetTime", { to: { text }, rewind });

pageTest("the seasons that are coming are those of the chosen place", async (t) => {
  for (const [rules, seasons] of [
    [SHORT_YEAR, { north: "Summer", south: "Winter" }],
    [SOUTHERN_CALENDAR, { north: "The Mild", south: "The Cold" }],
  ]) {
    const server = await Server.start(t, { rules });
    const page = await openPage(t, server.skyPage);
    for (const [zone, season] of Object.entries(seasons)) {
      await page.goto(`${server.skyPage}#zone=${zone}`);
      await shows(page.locator("#events li", { hasText: "First day" }).first(), season);
    }
  }
});

pageTest("a festival is counted down in dates, and then is under way until it ends", async (t) => {
  const server = await Server.start(t, { rules: preset("archipelago") });
  await setTime(server, "23:00");
  const page = await openPage(t, server.skyPage);
  await page.getByRole("button", { name: "Show all" }).click();
  const festival = page.locator("#events li", { hasText: "Kites" }).locator("small");
  await reads(festival, "Reaping 10, 08:00 · in 2 days");
  for (const [length, text] of [
    ["2h", "Reaping 10, 08:00 · tomorrow"],
    ["28h", "Reaping 10, 08:00 · in 3 hours"],
    ["4h", "Under way until midnight"],
    ["15h", "Reaping 10, 08:00 · in 119 days"],
  ]) {
    await server.admin("AdvanceTime", { length: { text: length } });
    await reads(festival, text);
  }
});

pageTest("a banner tells only of what is happening now, however the clock moves", async (t) => {
  const server = await Server.start(t, { rules: preset("archipelago") });
  const page = await openPage(t, server.skyPage);
  await hearsNews(page, server);
  const banners = page.locator("#news li bdi");
  // An announcement that follows a move shows that the page has had all of the move's events.
  const bannersAre = async (text, ...earlier) => {
    await showsSky(page, server, {});
    await server.admin("Announce", { text });
    await eventually(async () =>
      assert.deepEqual(await banners.allInnerTexts(), [text, ...earlier]),
    );
  };
  const KITES = "The Festival of Kites begins.";

  await server.admin("AdvanceTime", { length: { text: "49h" } });
  await bannersAre("Advanced.", KITES);
  await setTime(server, "-2h", true);
  await bannersAre("Rewound.");
  await setTime(server, "Reaping 10, 1490 10:00");
  await bannersAre("Skipped into it.", KITES, "Rewound.");
  await reads(page.locator("#news time").nth(1), "08:00");

  await setTime(server, "Reaping 8, 1490 09:00", true);
  await setTime(server, "Highsun 1, 1490 10:00");
  await bannersAre("Skipped over it.");
});

pageTest("sunrise and sunset are the server's, at any hour of a fast year", async (t) => {
  const server = await Server.start(t, { rules: SHORT_YEAR });
  const page = await openPage(t, server.skyPage);
  const fact = (name) => page.locator("#sun dl div", { hasText: name }).locator("dd");
  await showsSky(page, server, {});
  const [sunrise, sunset] = [await fact("Sunrise").innerText(), await fact("Sunset").innerText()];
  for (const [hour, isDay] of [
    [sunrise, true],
    [sunset, false],
  ]) {
    const [hours, minutes] = hour.split(":").map(Number);
    const ms = (60 * hours + minutes) * 60_000;
    const isDayAt = async (game_ms) =>
      (await server.admin("InspectSky", { at: { game_ms } })).sky.is_day;
    assert.deepEqual([await isDayAt(ms - 60_000), await isDayAt(ms)], [!isDay, isDay]);
  }
  await setTime(server, "23:30");
  await showsSky(page, server, {});
  await reads(fact("Sunrise"), sunrise);

  await setTime(server, "summer:2");
  await page.goto(`${server.skyPage}#zone=north`);
  await reads(fact("Today"), "Midnight sun");
});

test("the page's dates and sun are the server's, in any calendar", async (t) => {
  const presets = ["fronts", "archipelago", "earth", "southern"].map((name) => [
    name,
    preset(name),
  ]);
  const worlds = [...presets, ["short", SHORT_YEAR], ["written for the south", SOUTHERN_CALENDAR]];
  for (const [name, rules] of worlds) {
    const server = await Server.start(t, { rules, running: true });
    const { calendar } = await server.world("GetWorld");
    const { zones } = await server.world("ListZones");
    // Day 285 is the archipelago's first leap day, which is in no week.
    const days = [
      0,
      284,
      285,
      286,
      ...Array.from({ length: 23 }, (_, i) => Math.floor(1.9 ** (i + 3))),
    ];
    for (const [i, day] of days.entries()) {
      const zone = zones[i % zones.length];
      const game_ms = day * DAY_MS + ((7 * i) % 24) * 3_600_000;
      const { sky } = await server.admin("InspectSky", { zone_id: zone.id, at: { game_ms } });
      const where = `${name}, ${zone.id}, day ${day}, ${hourOf(game_ms)}`;
      assert.deepEqual(dateOf(calendar, game_ms), sky.time.date, where);
      const height = sunCourse(calendar, sky.latitude_deg, day * DAY_MS).heightAt(game_ms);
      const error = (Math.asin(height) * 180) / Math.PI - sky.sun_elevation_deg;
      assert.ok(Math.abs(error) < 0.01, `${where}: ${error}°`);
    }
  }
});
