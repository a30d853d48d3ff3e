// The sky page, in Chromium, against a real server.
import assert from "node:assert/strict";
import { request } from "node:http";
import { connect } from "node:net";
import { after, before, test } from "node:test";

import { dateOf } from "../../web/lib/calendar.js";
import { sunCourse } from "../../web/sky/sun.js";
import {
  assertFitsWidth,
  clickMap,
  eventually,
  launch,
  listen,
  openPage,
  OUTAGES,
  pageTest,
  PHONE,
  REFUSALS,
  shows,
} from "./browser.js";
import { MARKUP, preset, Server, startNats, startRelay } from "./server.js";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const degrees = (celsius) => `${Math.round(celsius)}°`.replace("-", "−");
const placeOf = (page) =>
  Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));

async function showsSky(page, server, place) {
  const { sky } = await server.world("GetSky", place);
  const { hour, minute, date } = sky.time;
  const clock = [hour, minute].map((part) => String(part).padStart(2, "0")).join(":");
  await eventually(async () => {
    const ids = ["#temperature", "#sky-label", "#date", "#hour"];
    const texts = await Promise.all(ids.map((id) => page.locator(id).innerText()));
    assert.deepEqual(texts, [degrees(sky.temperature_c), sky.label, date.text, clock]);
  });
  return sky;
}

const chartData = (page) =>
  page.evaluate(() => window.Chart.getChart("chart").data.datasets.map(({ data }) => data));

/** Whether the radar has a storm's purple at a share of the map's width and height. */
function radarHasStorm(page, across, down) {
  return page.locator("canvas.weather").evaluate(
    (canvas, [x, y]) => {
      const { data } = canvas
        .getContext("2d")
        .getImageData(x * canvas.width, y * canvas.height, 1, 1);
      return [110, 50, 175].every((part, i) => Math.abs(data[i] - part) < 6);
    },
    [across, down],
  );
}

pageTest("the sky, moons, forecast and coming events agree with the API", async (t) => {
  const server = await Server.start(t, { rules: preset("archipelago") });
  const page = await openPage(t, browser, `${server.skyPage}#zone=caldera`);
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
  const page = await openPage(t, browser, server.skyPage);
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

  await page.goto(`${server.skyPage}#zone=atlantis`);
  await shows(page.locator("#place-name"), "Temperate plains");

  const linked = await openPage(t, browser, `${server.skyPage}#zone=atlantis`);
  await shows(linked.locator("#place-name"), "Temperate plains");
});

pageTest(
  "the radar shows a storm where and when it is, from yesterday to the horizon",
  async (t) => {
    const server = await Server.start(t);
    await server.admin("ForceWeather", { zone_id: "all", kind_id: "clear" });
    const storm = { kind_id: "storm", radius: 80, toward_deg: 90, speed_tiles_per_hour: 64 };
    await server.admin("SendWeather", {
      ...storm,
      position: { x: 320, y: 480 },
      length: { text: "12h" },
    });
    const page = await openPage(t, browser, server.skyPage);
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
    await page.getByRole("button", { name: "Now" }).click();
    await stormsAre([true, false]);
  },
);

pageTest("the page follows forced weather, a skip, a reload and a restart", async (t) => {
  const server = await Server.start(t);
  const page = await openPage(t, browser, `${server.skyPage}#zone=mirefen`, {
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
    const page = await openPage(t, browser, server.skyPage);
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
    const page = await openPage(t, browser, `${server.skyPage}#zone=tamarind`, {
      ...PHONE,
      colorScheme: "dark",
    });
    for (const id of ["#place-name", "#zones", "#events"]) await shows(page.locator(id), MARKUP);
    assert.equal(await page.locator("#world-name").textContent(), MARKUP);
    // An announcement reaches only a stream that is already open.
    await eventually(async () => {
      await server.admin("Announce", { text: MARKUP });
      assert.ok((await page.locator("#news").innerText()).includes(MARKUP));
    });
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
  const page = await openPage(t, browser, server.skyPage);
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

pageTest(
  "an invitation-only world asks for one, and keeps the secret out of the address",
  async (t) => {
    const server = await Server.start(t, { flags: ["--tls"] });
    const shared = await server.admin("Invite");
    const invited = await openPage(t, browser, shared.sky_page);
    await showsSky(invited, server, {});
    assert.equal(invited.url(), server.skyPage);
    await invited.reload();
    await showsSky(invited, server, {});

    const page = await openPage(t, browser, server.skyPage, { expected: [REFUSALS] });
    const enter = async (text) => {
      await page.getByLabel("Paste the invitation").fill(text);
      await page.keyboard.press("Enter");
    };
    await enter("0123456789abcdef");
    await shows(page.getByRole("alert"), "does not accept");
    await enter((await server.admin("Invite", { name: "mira" })).invitation);
    await page.locator("#hero").waitFor();
    await showsSky(page, server, {});
    await server.admin("RevokeInvitation", { name: "mira" });
    await shows(page.getByRole("alert"), "revoked");
    await enter(shared.join_secret);
    await page.locator("#hero").waitFor();
  },
);

pageTest("a relay serves the page, which is stale while the relay has no server", async (t) => {
  const nats = await startNats(t);
  const server = await Server.start(t, { flags: ["--nats", nats] });
  const page = await openPage(t, browser, await startRelay(t, nats), { expected: [OUTAGES] });
  await showsSky(page, server, {});
  await shows(page.locator("#days"), "Tomorrow");
  await shows(page.locator("#events"), "Full moon");
  await shows(page.locator(".radar .legend"), "Cloudy");
  await server.stop();
  await shows(page.locator("#notice"), "This relay has lost its server.");
  await server.run();
  await eventually(async () => assert.equal(await page.locator("#notice").innerText(), ""));
});

pageTest("the page works under a path behind a proxy", async (t) => {
  const server = await Server.start(t);
  const [host, port] = server.endpoints.http.split(":");
  const inner = (url) => (url.startsWith("/weather/") ? url.slice("/weather".length) : "/outside");
  const proxy = await listen(t, (incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const forwarded = request({ host, port, method, headers, path: inner(url) }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  proxy.server.on("upgrade", ({ url, headers }, socket) => {
    const upstream = connect(port, host);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${inner(url)} HTTP/1.1\r\n${lines.join("")}\r\n`);
    socket.on("error", () => upstream.destroy()).pipe(upstream);
    upstream.on("error", () => socket.destroy()).pipe(socket);
  });
  const page = await openPage(t, browser, `${proxy.url}weather/`);
  await showsSky(page, server, {});
  await shows(page.locator("#days"), "Today");
});

test("the page's dates and sunrises are the server's", async (t) => {
  for (const name of ["fronts", "archipelago", "earth", "southern"]) {
    const server = await Server.start(t, { rules: preset(name), running: true });
    const { calendar } = await server.world("GetWorld");
    const skyAt = async (ms) =>
      (await server.admin("InspectSky", { at: { game_ms: Math.round(ms) } })).sky;
    // Day 285 is the archipelago's first leap day, which is in no week.
    const days = [
      0,
      284,
      285,
      286,
      ...Array.from({ length: 26 }, (_, i) => Math.floor(1.9 ** (i + 3))),
    ];
    for (const day of days) {
      const noon = await skyAt((day + 0.5) * DAY_MS);
      assert.deepEqual(
        dateOf(calendar, (day + 0.5) * DAY_MS),
        noon.time.date,
        `${name}, day ${day}`,
      );
      const sunrise = await skyAt((day + 0.5 - sunCourse(noon).daylight / 2) * DAY_MS);
      assert.ok(
        Math.abs(sunrise.sun_elevation_deg) < 0.5,
        `${name}, day ${day}: ${sunrise.sun_elevation_deg}°`,
      );
    }
  }
});
