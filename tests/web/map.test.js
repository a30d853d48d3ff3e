// Both pages on a map with heights and painted zones, and the radar's layers.
import assert from "node:assert/strict";

import { HOUR_MS } from "../../web/lib/format.js";
import { preset, Server } from "../clients/server.js";
import {
  assertFitsWidth,
  clickMap,
  eventually,
  openPage,
  pageTest,
  PHONE,
  shows,
} from "./browser.js";
import { press, reports, startConsole, type } from "./console-page.js";
import { placeOf, showsSky } from "./sky-page.js";

const HIGHLANDS = preset("highlands");
const VAST = HIGHLANDS.replace(/^\[map]/m, "[map]\narea = [-31000, -31000, 62000, 62000]");

/** Red, green, blue and opacity of one of the map's canvases, at shares of its width and height. */
const pixelsOf = (page, name, shares) =>
  page.locator(`canvas.${name}`).evaluate((canvas, all) => {
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    return all.map(([x, y]) => {
      const at = 4 * (Math.floor(y * height) * width + Math.floor(x * width));
      return [...data.slice(at, at + 4)];
    });
  }, shares);

/** A grid that the page does not use, with its points as shares of the map. */
const PROBES = { columns: 37, rows: 29 };
const SHARES = Array.from({ length: PROBES.columns * PROBES.rows }, (_, i) => [
  ((i % PROBES.columns) + 0.5) / PROBES.columns,
  (Math.floor(i / PROBES.columns) + 0.5) / PROBES.rows,
]);

async function sampled(server, field, at) {
  const { columns } = await server.world("SampleSky", { grid: PROBES, fields: [field], at });
  return columns[0].values;
}

/** Waits until a canvas passes a test at that share of the probes. */
function agrees(page, name, least, passes) {
  return eventually(async () => {
    const share = (await pixelsOf(page, name, SHARES)).filter(passes).length / SHARES.length;
    assert.ok(share >= least, `only ${share} of the ${name} canvas is right`);
  });
}

async function drawsTheSea(page, server) {
  const { heights_m } = await server.world("GetMap", { grid: PROBES });
  const isBlue = ([red, green, blue]) => blue > green && green > red + 20;
  await agrees(page, "ground", 0.98, (pixel, i) => isBlue(pixel) === heights_m[i] < 0);
  return heights_m.filter((height) => height < 0).length;
}

pageTest("the sea is drawn where it is, through a reload, and finer after zooming", async (t) => {
  const server = await Server.start(t, { rules: VAST });
  const page = await openPage(t, server.skyPage);
  const sea = await drawsTheSea(page, server);
  await agrees(page, "borders", 0.3, (pixel) => pixel[3] > 10);
  server.setRules(VAST.replace("[-500, 3500]", "[-1500, 2500]"));
  await server.admin("ReloadConfig");
  assert.ok((await drawsTheSea(page, server)) > 1.5 * sea);

  await clickMap(page, 0.25, 0.25);
  await eventually(() => assert.ok(Math.abs(Number(placeOf(page).x) + 15_500) < 200, page.url()));
  await showsSky(page, server, { position: placeOf(page) });
  const closeUp = page.waitForResponse(
    (reply) =>
      reply.url().endsWith("GetMap") && reply.request().postDataJSON().grid.area.width < 2e4,
  );
  for (let i = 0; i < 2; i++) await page.keyboard.press("+");
  const { grid } = await (await closeUp).json();
  assert.ok(grid.area.x < -15_500 && grid.columns > 400, JSON.stringify(grid));
});

pageTest("a painted zone is picked, and given an altitude and a biome", async (t) => {
  const server = await Server.start(t, { rules: HIGHLANDS });
  const page = await openPage(t, server.skyPage, PHONE);
  await drawsTheSea(page, server);
  await clickMap(page, 0.95, 0.7);
  await shows(page.locator("#place-name"), "The Lee");
  for (let i = 0; i < 30; i++) await page.keyboard.press("ArrowLeft");
  await shows(page.locator(".map [aria-live]"), "The Western Sea");

  await page.getByRole("button", { name: "The High Fells" }).click();
  const { zones } = await server.world("ListZones");
  const { x, y } = zones.find(({ id }) => id === "alpine").point;
  const ground = await showsSky(page, server, { zone_id: "alpine" });
  await shows(page.locator("#place-detail"), `${ground.altitude_m.toLocaleString("en")} m`);

  await page.getByLabel("Altitude, in m").fill("6000");
  await page.keyboard.press("Enter");
  await page.getByLabel("Biome").selectOption("steppe");
  const wanted = { x: `${x}`, y: `${y}`, altitude_m: "6000", biome: "steppe" };
  await eventually(() => assert.deepEqual(placeOf(page), wanted));
  await page.reload();
  await showsSky(page, server, { position: { x, y, altitude_m: 6000, biome_id: "steppe" } });
  await page.getByRole("button", { name: "Show °F" }).click();
  await shows(page.locator("#place-detail"), "19,685 ft");
  assert.equal(await page.getByLabel("Altitude, in ft").inputValue(), "19685");
  await assertFitsWidth(page);

  await page.goto(`${server.skyPage}#x=1&y=1&altitude_m=high`);
  await shows(page.locator("#link-note"), "no such position");
});

pageTest("the page opens on a real place where paint covers the whole map", async (t) => {
  const everywhere =
    '[[zones]]\nid = "rest"\nbiome = "coast"\npriority = -1\nrect = [0, 0, 1280, 960]\n';
  const server = await Server.start(t, { rules: `${HIGHLANDS}\n${everywhere}` });
  const page = await openPage(t, server.skyPage);
  const [{ point }] = (await server.world("ListZones")).zones;
  const sky = await showsSky(page, server, { position: point });
  assert.notEqual(sky.zone_id, "default");
  await shows(page.locator("#place-detail"), `${point.x}, ${point.y}`);
});

pageTest("the layers agree with the samples, and follow the slider and the units", async (t) => {
  const server = await Server.start(t, { rules: HIGHLANDS });
  const page = await openPage(t, `${server.skyPage}#layer=snow`);
  const legend = page.locator(".radar .legend");
  const { heights_m } = await server.world("GetMap", { grid: PROBES });
  const depths = await sampled(server, "snow_depth_cm");
  const isWhite = depths.map((depth, i) => depth >= 1 && heights_m[i] >= 0);
  assert.ok(isWhite.filter(Boolean).length > 0.1 * isWhite.length, "there is snow to find");
  await agrees(page, "weather", 0.96, (pixel, i) => pixel[3] > 128 === isWhite[i]);
  await shows(legend, "cm");
  await press(page, "Play");
  await shows(page.locator(".moment"), "forecast");
  await press(page, "Now");

  await press(page, "Temperature");
  await eventually(() => assert.deepEqual(placeOf(page), { layer: "temperature" }));
  const nowMs = Number((await server.world("GetSky")).sky.time.game_ms);
  for (const hours of [0, 17]) {
    await page.getByRole("slider").fill(String(hours));
    const celsius = await sampled(server, "temperature_c", { game_ms: nowMs + hours * HOUR_MS });
    // The colours turn from blue to green a little above freezing.
    const isRight = ([, green, blue, opacity], i) =>
      opacity > 0 && (Math.abs(celsius[i] - 0.5) < 1 || blue > green === celsius[i] < 0);
    await agrees(page, "weather", 0.99, isRight);
  }
  await shows(legend, "40\n°C");
  await page.getByRole("button", { name: "Show °F" }).click();
  await shows(legend, "104\n°F");
});

pageTest("a flat world has the layers, and asks for no map", async (t) => {
  const server = await Server.start(t);
  const page = await openPage(t, `${server.skyPage}#layer=wind`);
  page.on("request", (request) => assert.doesNotMatch(request.url(), /GetMap/));
  await shows(page.locator(".radar .legend"), "km/h");
  const speeds = await sampled(server, "wind_mps");
  assert.ok(Math.min(...speeds) < 5);
  const isGale = ([red, green]) => red > green + 10;
  await agrees(page, "weather", 0.3, (pixel) => pixel[3] > 0 && !isGale(pixel));
  const storm = { zone_id: "all", kind_id: "storm", intensity: 1, length: { text: "1d" } };
  await server.admin("ForceWeather", storm);
  await page.getByRole("slider").fill("6");
  await agrees(page, "weather", 0.8, isGale);
  assert.ok(await page.getByLabel("Biome").isHidden());
});

pageTest("the wind is drawn at the horizon, where the server holds it back", async (t) => {
  const server = await Server.start(t, { rules: "[weather]\nforecast_horizon_hours = 6" });
  const storm = { zone_id: "all", kind_id: "storm", intensity: 1, length: { text: "1d" } };
  await server.admin("ForceWeather", { ...storm, at: { text: "+5h" } });
  const page = await openPage(t, `${server.skyPage}#layer=wind`, { expected: [/status of 400/] });
  await shows(page.locator(".radar .legend"), "km/h");
  const refused = page.waitForResponse((each) => each.url().includes("SampleSky") && !each.ok());
  await page.getByRole("slider").fill("6");
  await refused;
  await agrees(page, "weather", 0.8, ([red, green]) => red > green + 10);
});

pageTest("the console forces a painted zone, and explains height and rain shadow", async (t) => {
  const { server, page } = await startConsole(t, "Weather", { rules: VAST });
  await drawsTheSea(page, server);
  await clickMap(page, 0.8, 0.3);
  await shows(page.locator(".place"), "zone steppe");
  await press(page, "Force weather");
  await reports(page, "Override 1");
  assert.equal((await server.admin("ListOverrides")).overrides[0].zone_id, "steppe");

  await press(page, "Why this?");
  const [x, y] = /(-?\d+), (-?\d+)/.exec(await page.locator(".place").innerText()).slice(1);
  const { rainfall } = await server.admin("ExplainWeather", { position: { x, y } });
  await shows(page.locator(".steps"), `it is ${Number(rainfall.mult.toFixed(3))} times`);
  await type(page, "Altitude, in metres", "2000");
  await page.keyboard.press("Enter");
  await shows(page.locator(".steps"), "Altitude, 2,000 m\t-13.0°C");

  await press(page, "Temperature");
  await agrees(page, "weather", 1, (pixel) => pixel[3] > 200);
});
