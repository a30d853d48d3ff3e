// What the sky page says of the weather to come: its heading, days, chart and radar.
import assert from "node:assert/strict";

import { DAY_MS, HOUR_MS, hourOf } from "../../web/lib/format.js";
import { preset, Server } from "../clients/server.js";
import {
  assertFitsWidth,
  eventually,
  openPage,
  OUTAGES,
  pageTest,
  PHONE,
  shows,
} from "./browser.js";
import { chartData, radarHasStorm, reads } from "./sky-page.js";

/** A world that is clear everywhere. In the preset `fronts` it is Spring 17 at 08:00. */
async function startClear(t, options) {
  const server = await Server.start(t, options);
  await server.admin("ForceWeather", { zone_id: "all", kind_id: "clear" });
  return server;
}

const schedule = (server, kind_id, at, length, zone_id = "all") =>
  server.admin("ForceWeather", {
    zone_id,
    kind_id,
    priority: 1,
    at: { text: at },
    length: { text: length },
  });

pageTest("a forecast is shown only for its own place and its own time line", async (t) => {
  const server = await startClear(t);
  await schedule(server, "blizzard", "+1h", "2d", "mirefen");
  const page = await openPage(t, `${server.skyPage}#zone=mirefen`, {
    expected: [OUTAGES],
  });
  const card = page.locator("#forecast-card");
  const showsNone = async () => {
    await shows(card, "The forecast could not be loaded.");
    assert.doesNotMatch(await card.innerText(), /Today|Blizzard|Clear/);
    assert.ok(await page.locator("#chart").isHidden());
    assert.equal(await page.locator("#rain").innerText(), "");
  };
  await shows(card, "Blizzard");

  await page.route(/GetForecast|ListComingEvents/, (route) => route.abort());
  await page.getByRole("button", { name: "Sunscar" }).click();
  await shows(page.locator("#place-name"), "Sunscar");
  await showsNone();
  await page.unrouteAll();
  await shows(card, "Clear");
  await reads(page.locator("#forecast-status"), "");

  await page.route(/GetForecast|ListComingEvents/, (route) => route.abort());
  await server.admin("SetTime", { to: { text: "winter" } });
  await showsNone();
  await shows(page.locator("#events-status"), "could not be loaded");
  assert.ok(await page.locator("#events").isHidden());
});

pageTest("the heading names the day of a change, and says when it will next rain", async (t) => {
  const server = await startClear(t);
  const page = await openPage(t, server.skyPage);
  const says = async (change, rain) => {
    await reads(page.locator("#outlook"), change);
    await reads(page.locator("#rain"), rain);
  };
  const advance = (text) => server.admin("AdvanceTime", { length: { text } });
  await says("No change in sight", "No rain or snow before Spring 20 at 08:00");

  // This is 55 hours ahead, which is nearer to two days than to three.
  await advance("15h");
  await schedule(server, "rain", "+55h", "3h");
  await says("Rain on Spring 20 at 06:00", "Dry again on Spring 20 at 09:00");
  await schedule(server, "fog", "+8h", "1h");
  await says("Fog tomorrow at 07:00", "Rain on Spring 20 at 06:00, for 3 hours");
  await schedule(server, "snow", "+0h", "2h");
  await says("Clear in 2 hours, at 01:00", "Rain on Spring 20 at 06:00, for 3 hours");
  await advance("56h");
  await says("Clear in 2 hours, at 09:00", "Then no rain or snow before Spring 23 at 07:00");
});

pageTest("a short storm names its day, and the chart's figures are there as text", async (t) => {
  const server = await startClear(t, { rules: preset("archipelago") });
  await schedule(server, "storm", "+25h", "105m");
  await schedule(server, "sandstorm", "+49h", "2h");
  const { sky } = await server.admin("InspectSky", { at: { text: "+25h" } });
  const mm = `${Number((sky.precip_mm_per_hour * 1.75).toFixed(1))} mm`;
  const page = await openPage(t, server.skyPage);
  const days = page.locator("#days li");
  await shows(days.nth(1), `Squall for 2 hours\n${mm}`);
  await shows(days.nth(2), "Sandstorm for 2 hours");
  const suns = [0, 1, 2].map((i) => days.nth(i).locator(".rays").count());
  assert.deepEqual(await Promise.all(suns), [1, 0, 0]);

  await page.getByText("The chart as a table").press("Enter");
  const rows = page.getByRole("table", { name: "Tomorrow" }).getByRole("row");
  assert.match(await rows.nth(2).innerText(), new RegExp(`^09:00–10:45\tSquall\t\\d+°.*\t${mm}$`));
  assert.match(await rows.nth(3).innerText(), /^10:45–24:00\tClear\t/);
});

pageTest("on a phone the chart has hours that do not touch, however long it is", async (t) => {
  for (const hours of [72, 168]) {
    const rules = `[weather]\nforecast_horizon_hours = ${hours}`;
    const server = await Server.start(t, { rules });
    const page = await openPage(t, server.skyPage, PHONE);
    await shows(page.locator("#days"), "Tomorrow");
    const { labels, step } = await page.evaluate(() => {
      const { x } = window.Chart.getChart("chart").scales;
      return {
        labels: x.ticks.map(({ label }) => label),
        step: x.getPixelForTick(1) - x.getPixelForTick(0),
      };
    });
    assert.deepEqual(labels.slice(0, 5), ["00", "06", "12", "18", "00"]);
    assert.ok(step > 15, `${step} pixels`);
    const [temperatures] = await chartData(page);
    assert.ok(temperatures.at(-1).x - temperatures[0].x > hours * HOUR_MS - DAY_MS);
    await page.getByText("The chart as a table").click();
    await assertFitsWidth(page);
  }
});

pageTest(
  "the radar shows a storm where and when it is, from yesterday to the horizon",
  async (t) => {
    const server = await startClear(t);
    const storm = { kind_id: "storm", radius: 80, toward_deg: 90, speed_tiles_per_hour: 64 };
    await server.admin("SendWeather", {
      ...storm,
      position: { x: 320, y: 480 },
      length: { text: "12h" },
    });
    const page = await openPage(t, server.skyPage);
    const stormsAre = (expected) =>
      eventually(async () => {
        assert.deepEqual(
          [await radarHasStorm(page, 0.25, 0.5), await radarHasStorm(page, 0.75, 0.5)],
          expected,
        );
      });
    await stormsAre([true, false]);
    await shows(page.locator(".radar .legend"), "Storm");

    const slider = page.getByRole("slider");
    await slider.fill("10");
    await shows(page.locator(".moment"), "Today, 18:00 · forecast");
    await stormsAre([false, true]);
    await slider.press("End");
    await shows(page.locator(".moment"), "Spring 20, 08:00");
    await stormsAre([false, false]);
    await slider.press("Home");
    await shows(page.locator(".moment"), "Yesterday, 08:00");

    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.getByRole("button", { name: "Play" }).click();
    await eventually(async () => assert.ok(Number(await slider.inputValue()) > -22));
    await page.getByRole("button", { name: "Now", exact: true }).click();
    await stormsAre([true, false]);
  },
);

pageTest("the radar shows a storm that is scheduled while it is open", async (t) => {
  const server = await startClear(t);
  const page = await openPage(t, server.skyPage);
  // The page's time moves only when the test moves it, so no frame grows old by itself.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(HOUR_MS);
  await page.goto(`${server.skyPage}?again#x=320&y=480`);
  let pageMs = 0;
  const within = async (mostMs, check) => {
    const startMs = pageMs;
    await eventually(async () => {
      if (pageMs - startMs < mostMs) await page.clock.runFor(100).then(() => (pageMs += 100));
      await check();
    });
  };
  const scrubTo = async (hours) => {
    await page.getByRole("slider").fill(String(hours));
    await within(2000, async () =>
      assert.equal(await page.locator(".map").getAttribute("aria-busy"), "false"),
    );
  };
  const send = (x) =>
    server.admin("SendWeather", {
      kind_id: "storm",
      position: { x, y: 480 },
      radius: 80,
      speed_tiles_per_hour: 0,
      at: { text: "+9h" },
      length: { text: "6h" },
    });
  await within(5000, async () => assert.match(await page.locator("#days").innerText(), /Today/));
  await scrubTo(10);

  await send(320);
  await shows(page.locator("#outlook"), "Storm in 9 hours");
  await within(3000, async () => assert.ok(await radarHasStorm(page, 0.25, 0.5)));

  // No frame tells of a storm that misses the chosen place.
  await send(960);
  await within(7000, async () => assert.ok(await radarHasStorm(page, 0.75, 0.5)));
  await scrubTo(12);
  await within(3000, async () => assert.ok(await radarHasStorm(page, 0.75, 0.5)));
});

pageTest("a hurricane makes landfall when its track said, and the page names it", async (t) => {
  const server = await Server.start(t, { rules: preset("archipelago") });
  const { storms } = await server.admin("InspectStorms", { length: { text: "360d" } });
  const { name, landfall } = storms.find(
    (storm) => storm.radius_tiles > 100 && storm.landfall?.wind_mps > 40,
  );
  const at = (ms) => server.admin("SetTime", { to: { game_ms: String(ms) } });
  await at(Number(landfall.game_ms) - HOUR_MS);
  const { x, y } = landfall.position;
  const page = await openPage(t, `${server.skyPage}#x=${Math.round(x + 26)}&y=${Math.round(y)}`);
  const line = page.locator(".radar .storms li", { hasText: name });
  await shows(line, "Landfall on");
  await shows(line, hourOf(Number(landfall.game_ms)));
  await at(landfall.game_ms);
  await shows(line, "Made landfall");
  await shows(page.locator("#sky-label"), name);
});
