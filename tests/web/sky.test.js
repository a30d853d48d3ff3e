// The sky page, in Chromium, against a real server.
import assert from "node:assert/strict";

import { HOUR_MS } from "../../web/lib/format.js";
import { MARKUP, preset, Server } from "../clients/server.js";
import {
  assertFitsWidth,
  clickMap,
  eventually,
  openPage,
  OUTAGES,
  pageTest,
  PHONE,
  shows,
} from "./browser.js";
import { chartData, degrees, hearsNews, placeOf, reads, showsSky } from "./sky-page.js";

pageTest("the sky, moons, forecast and coming events agree with the API", async (t) => {
  const server = await Server.start(t, { rules: preset("archipelago") });
  const page = await openPage(t, `${server.skyPage}#zone=caldera`);
  const sky = await showsSky(page, server, { zone_id: "caldera" });
  await shows(page.locator("h1:visible"), "The Caldera");
  await shows(page.locator("#season"), "The Long Dry · The clock is paused");
  assert.equal(sky.moons.length, 2);
  for (const [i, { lit }] of sky.moons.entries()) {
    await shows(page.locator("#moons li").nth(i), `${Math.round(100 * lit)}% lit`);
  }

  await shows(page.locator("#days"), "Tomorrow");
  const [temperatures, rain] = await chartData(page);
  assert.ok(temperatures.at(-1).x > Number(sky.time.game_ms) + 71 * HOUR_MS);
  const wettest = rain.findIndex(({ y }) => y === Math.max(...rain.map((each) => each.y)));
  for (const i of [0, wettest, temperatures.length - 1]) {
    const at = { game_ms: temperatures[i].x };
    const then = (await server.admin("InspectSky", { zone_id: "caldera", at })).sky;
    assert.deepEqual([temperatures[i].y, rain[i].y], [then.temperature_c, then.precip_mm_per_hour]);
  }

  const { events } = await server.world("ListComingEvents");
  await page.getByRole("button", { name: `Show all ${events.length}` }).click();
  await eventually(async () =>
    assert.equal(await page.locator("#events li").count(), events.length),
  );
  await shows(
    page.locator("#events"),
    "The Festival of Kites begins.\nReaping 10, 08:00 · in 2 days",
  );

  await page.getByRole("button", { name: "Show °F" }).click();
  await shows(page.locator("#temperature"), degrees(sky.temperature_c * 1.8 + 32));
});

pageTest("a place is picked by pointer, keyboard or list, and the address holds it", async (t) => {
  const server = await Server.start(t);
  const page = await openPage(t, server.skyPage);
  await clickMap(page, 0.5, 0.9);
  await shows(page.locator("#place-name"), "Sunscar");
  const clicked = placeOf(page);
  assert.ok(Math.abs(clicked.x - 640) < 4 && Math.abs(clicked.y - 864) < 4, page.url());
  await showsSky(page, server, { position: clicked });

  for (let i = 0; i < 20; i++) await page.keyboard.press("ArrowUp");
  await shows(page.locator("#place-name"), "Frostmere");
  await eventually(() => assert.ok(placeOf(page).y < 100));
  await page.reload();
  await showsSky(page, server, { position: placeOf(page) });

  await page.getByRole("button", { name: "Mirefen" }).click();
  await shows(page.locator("#place-name"), "Mirefen");
  assert.deepEqual(placeOf(page), { zone: "mirefen" });
});

pageTest("a place that does not exist is named, and does not pass for the default", async (t) => {
  const server = await Server.start(t);
  const page = await openPage(t, `${server.skyPage}#zone=atlantis`);
  const note = page.locator("#link-note");
  await shows(page.locator("#place-name"), "Temperate plains");
  await shows(note, "no place called “\u2068atlantis\u2069”");

  for (const [fragment, words] of [
    ["x=640", "no such position"],
    [`zone=${encodeURIComponent(MARKUP)}`, MARKUP],
    ["x=640&y=48o", "no such position"],
    ["x=1e999&y=0", "no such position"],
  ]) {
    await page.getByRole("button", { name: "Mirefen" }).click();
    await shows(page.locator("#place-name"), "Mirefen");
    await reads(note, "");
    await page.goto(`${server.skyPage}#${fragment}`);
    await shows(note, words);
    await shows(page.locator("#place-name"), "Temperate plains");
  }

  await page.getByRole("button", { name: "Mirefen" }).click();
  await shows(page.locator("#place-name"), "Mirefen");
  server.setRules(preset("fronts").replace('id = "mirefen"', 'id = "drained"'));
  await server.admin("ReloadConfig");
  await shows(note, "mirefen");
});

pageTest("the page follows forced weather, a skip, a reload and a restart", async (t) => {
  const server = await Server.start(t);
  const page = await openPage(t, `${server.skyPage}#zone=mirefen`, {
    expected: [OUTAGES],
  });
  await showsSky(page, server, { zone_id: "mirefen" });
  await server.admin("ForceWeather", {
    zone_id: "mirefen",
    kind_id: "blizzard",
    length: { text: "2d" },
  });
  await shows(page.locator("#sky-label"), "Blizzard");
  await shows(page.locator("#days"), "Blizzard");

  await server.admin("SetTime", { to: { text: "winter" } });
  const sky = await showsSky(page, server, { zone_id: "mirefen" });
  await eventually(async () =>
    assert.equal((await chartData(page))[0][0].x, Number(sky.time.game_ms)),
  );

  server.setRules(
    preset("fronts").replace('id = "greenwood"', 'id = "greenwood"\nname = "Old Wood"'),
  );
  await server.admin("ReloadConfig");
  await shows(page.locator("#zones"), "Old Wood");

  await server.stop();
  await shows(page.locator("#notice"), "may be out of date");
  await server.run();
  await server.admin("ForceWeather", { zone_id: "mirefen", kind_id: "drought" });
  await shows(page.locator("#sky-label"), "Drought");
  assert.equal(await page.locator("#notice").innerText(), "");
});

pageTest(
  "the clock runs between frames, and stops when a relay says that it is stale",
  async (t) => {
    const server = await Server.start(t);
    const { sky, ...rest } = await server.world("GetSky");
    const frame = {
      ...rest,
      sky: { ...sky, paused: false, game_ms_per_second: 60_000 },
      stale: false,
    };
    const page = await openPage(t, server.skyPage);
    await page.clock.install();
    let relay;
    await page.routeWebSocket(/WatchSky/, (socket) => (relay = socket));
    await page.reload();
    await eventually(() => assert.ok(relay));
    relay.send(JSON.stringify(frame));
    await page.locator("#hero").waitFor();
    await page.clock.runFor(2000);
    assert.notEqual(await page.locator("#hour").innerText(), "08:00");

    await eventually(async () => {
      relay.send(JSON.stringify({ ...frame, stale: true }));
      assert.match(await page.locator("#notice").innerText(), /This relay has lost its server/);
    });
    const frozen = await page.locator("#hour").innerText();
    await page.clock.runFor(2000);
    assert.equal(await page.locator("#hour").innerText(), frozen);
  },
);

pageTest(
  "markup in a name or a message shows as text, and a phone does not scroll sideways",
  async (t) => {
    const rules = preset("archipelago")
      .replace("The Cinder Isles", MARKUP)
      .replace("Tamarind Isle", MARKUP)
      .replace("The Festival of Kites begins.", MARKUP)
      .replace("the Caldera", "W".repeat(32));
    const server = await Server.start(t, { rules });
    const page = await openPage(t, `${server.skyPage}#zone=tamarind`, {
      ...PHONE,
      colorScheme: "dark",
    });
    for (const id of ["#place-name", "#zones", "#events"]) await shows(page.locator(id), MARKUP);
    assert.equal(await page.locator("#world-name").textContent(), MARKUP);
    await hearsNews(page, server, MARKUP);
    await shows(page.locator("#days"), "Today");
    assert.equal(await page.locator("img").count(), 0);
    await assertFitsWidth(page);
  },
);

pageTest("a huge world with thousands of zones, no fronts and no forecast works", async (t) => {
  const zones = Array.from({ length: 2500 }, (_, i) => {
    const rect = [(i % 50) * 800, Math.floor(i / 50) * 600, 800, 600];
    return `[[zones]]\nid = "shire_${i}"\nbiome = "${i % 3 ? "forest" : "desert"}"\nrect = [${rect}]`;
  });
  const rules = `[world]\nwidth_plots = 1024\nheight_plots = 1024\n[weather]\nforecast_horizon_hours = 0\n${zones.join("\n")}`;
  const server = await Server.start(t, { rules });
  await server.admin("SetTime", { to: { text: "+3d" } });
  const page = await openPage(t, server.skyPage);
  await shows(page.locator("#forecast-title"), "no forecast");
  await shows(page.locator("#days"), "Yesterday");
  await eventually(async () =>
    assert.equal(await page.getByRole("slider").getAttribute("max"), "0"),
  );

  await page.getByRole("searchbox").fill("shire 2499");
  await page.getByRole("button", { name: "Shire 2499" }).click();
  await shows(page.locator("#place-name"), "Shire 2499");
  await showsSky(page, server, { zone_id: "shire_2499" });

  const closeUp = page.waitForResponse((reply) => {
    return reply.url().endsWith("GetRadar") && reply.request().postDataJSON().area.width < 3000;
  });
  for (let i = 0; i < 4; i++) await page.getByRole("application").press("+");
  assert.ok((await (await closeUp).json()).radar.area.x > 37_000);
});
