// examples/three in Chromium, both bundled by Vite and from its development server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { build, createServer } from "vite";

import { tokenFor } from "../clients/followers.js";
import { ROOT, Server } from "../clients/server.js";
import { eventually, openPage, OUTAGES, pageTest, REFUSALS, shows } from "../web/browser.js";
import { almanac, PROJECT } from "./package.js";
import { copyExample, serveFolder } from "./site.js";

// The processor draws each pixel here, so there are few.
const SCREEN = { viewport: { width: 800, height: 450 }, deviceScaleFactor: 0.25 };

const vite = copyExample();
await build(vite);

/** The share of the canvas's pixels that are green. */
function greenOf(page) {
  return page.evaluate(async () => {
    // The picture can be read only in the frame that drew it, after the page's own callback.
    await new Promise(requestAnimationFrame);
    const context = new OffscreenCanvas(64, 36).getContext("2d");
    context.drawImage(document.querySelector("canvas"), 0, 0, 64, 36);
    const { data } = context.getImageData(0, 0, 64, 36);
    const pixels = Array.from({ length: 64 * 36 }, (_, i) => data.subarray(4 * i, 4 * i + 3));
    return pixels.filter(([r, g, b]) => g > r && g > b + 15).length / pixels.length;
  });
}

test("the example asks for the versions that it is tested with", () => {
  const read = (path) => JSON.parse(readFileSync(join(ROOT, path, "package.json")));
  for (const name of ["three", "vite"])
    assert.equal(read("examples/three").dependencies[name], read(".").devDependencies[name]);
});

pageTest("the bundled example draws the date on its slider, and follows a server", async (t) => {
  const server = await Server.start(t);
  const url = await serveFolder(t, join(PROJECT, "dist"));
  const expected = [REFUSALS, OUTAGES];
  const page = await openPage(t, `${url}?at=157d12h`, {
    ...SCREEN,
    expected,
    peer: server.console,
  });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const world = await almanac.World.fromPreset("highlands", 1);
  async function showsTheSkyAt(moment) {
    await shows(page.locator("#date"), `${world.dateText(moment)} · 12:00`);
    await shows(page.locator("#weather"), world.sky({ x: 640, y: 480 }, moment).kind.label);
  }
  await showsTheSkyAt("157d12h");
  const summer = await greenOf(page);
  assert.ok(summer > 0.03, String(summer));
  await page.getByLabel("Date").fill("223");
  await showsTheSkyAt("223d12h");
  await eventually(async () => assert.ok((await greenOf(page)) < summer / 2));

  await page.getByText("Follow a server").click();
  await page.getByLabel("Admin address").fill(server.console);
  const token = tokenFor(server);
  for (const [typed, status] of [
    ["wrong", "stopped"],
    [token, "following"],
  ]) {
    await page.getByLabel("Token").fill(typed);
    await page.getByLabel("Token").press("Enter");
    await shows(page.getByRole("status"), status);
  }
  server.ctl("weather force all storm --for 2h");
  await shows(page.locator("#weather"), "Storm (forced)");
  await server.stop();
  await shows(page.getByRole("status"), "reconnecting");
  assert.ok(requests.length > 0 && ![page.url(), ...requests].join().includes(token));
});

pageTest("the example runs from Vite's development server", async (t) => {
  const development = await createServer({ ...vite, server: { host: "127.0.0.1", port: 0 } });
  t.after(() => development.close());
  await development.listen();
  const url = `${development.resolvedUrls.local[0]}?preset=archipelago`;
  const page = await openPage(t, url, SCREEN);
  await shows(page.locator("#date"), "Gale, Reaping 8, 1490 · 08:00");
});
