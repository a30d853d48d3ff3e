// What the tests of the sky page read from it.
import assert from "node:assert/strict";

import { eventually } from "./browser.js";

export const degrees = (celsius) => `${Math.round(celsius)}°`.replace("-", "−");
export const placeOf = (page) =>
  Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));

export async function showsSky(page, server, place) {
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

export const chartData = (page) =>
  page.evaluate(() => window.Chart.getChart("chart").data.datasets.map(({ data }) => data));

/** Whether the radar has a storm's purple at a share of the map's width and height. */
export function radarHasStorm(page, across, down) {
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

/** Waits until an element's text is exactly this. */
export const reads = (locator, text) =>
  eventually(async () => assert.equal(await locator.innerText(), text));

/** Waits until the page has its stream of events, since only an open one brings announcements. */
export async function hearsNews(page, server, text = "Can you hear me?") {
  await eventually(async () => {
    await server.admin("Announce", { text });
    assert.ok((await page.locator("#news").innerText()).includes(text));
  });
}
