// Both pages in Firefox, over TLS from an authority that it trusts. `scripts/deep-test firefox` runs
// this. Playwright drives only its own build of Firefox, so Puppeteer drives Debian's.
import assert from "node:assert/strict";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { Server } from "../clients/server.js";
import { launchTrusting, makeAuthority } from "./authority.js";
import { eventually, pathOf } from "./browser.js";
import { degrees } from "./sky-page.js";

const shows = (page, selector, text) =>
  eventually(async () => {
    const actual = await page.$eval(selector, (element) => element.innerText);
    assert.ok(actual.includes(text), `"${text}" is not in "${actual}"`);
  });

/** Clicks the visible control that has exactly this text. */
const press = (page, text) =>
  eventually(async () => {
    const found = await page.evaluateHandle(
      (wanted) =>
        [...document.querySelectorAll("a, button, summary")].find(
          (control) => control.offsetParent && control.innerText.trim() === wanted,
        ),
      text,
    );
    assert.ok(found.asElement(), `Nothing is labelled "${text}".`);
    await found.click();
  });

const isPainted = (page, selector) =>
  page.$eval(selector, (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
  );

test(
  "weather that is forced in the console shows on the sky page",
  { timeout: 240_000 },
  async (t) => {
    const tls = makeAuthority(t);
    const server = await Server.start(t, { tls });
    const browser = await launchTrusting(t, tls.root, ".", (userDataDir) =>
      puppeteer.launch({
        browser: "firefox",
        executablePath: pathOf("firefox-esr"),
        userDataDir,
        defaultViewport: { width: 1280, height: 900 },
        extraPrefsFirefox: { "ui.prefersReducedMotion": 1 },
      }),
    );
    const problems = [];
    async function open(url) {
      const page = await browser.newPage();
      page.on("pageerror", (error) => problems.push(error.stack));
      page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
      await page.goto(url);
      return page;
    }

    const sky = await open(`${(await server.admin("Invite")).sky_page}&zone=sunscar`);
    const now = (await server.world("GetSky", { zone_id: "sunscar" })).sky;
    await shows(sky, "#place-name", "Sunscar");
    await shows(sky, "#temperature", degrees(now.temperature_c));
    await shows(sky, "#days", "Tomorrow");
    await shows(sky, "#events", "Full moon");
    await shows(sky, "#sun", "Sunrise");
    for (const canvas of ["#backdrop", "#chart", "canvas.weather"]) {
      await eventually(async () => assert.ok(await isPainted(sky, canvas), canvas));
    }

    const admin = await open(server.ctl("console").link);
    await shows(admin, "body", "Healthy");
    for (const title of [
      "Clock",
      "Players",
      "Invitations",
      "Settlements",
      "Rules",
      "Backups",
      "Audit log",
      "Weather",
    ]) {
      await press(admin, title);
      await shows(admin, "nav [aria-current]", title);
    }

    const map = await admin.$("[role=application]");
    const { width, height } = await map.boundingBox();
    await map.click({ offset: { x: 0.5 * width, y: 0.9 * height } });
    await shows(admin, "[aria-label='The chosen place']", "Sunscar");
    await admin.select("select", "blizzard");
    await press(admin, "Force weather");
    await shows(admin, "[aria-label=Overrides]", "Blizzard");
    await server.admin("Announce", { text: "Hello, Firefox." });

    await sky.bringToFront();
    await shows(sky, "#sky-label", "Blizzard");
    await shows(sky, "#days", "Blizzard");
    await shows(sky, ".radar .legend", "Blizzard");
    await shows(sky, "#news", "Hello, Firefox.");
    await press(sky, "The chart as a table");
    await shows(sky, "#forecast-table", "Blizzard");

    await sky.setViewport({ width: 360, height: 740 });
    await eventually(async () => {
      const overflow = await sky.$eval("html", (root) => root.scrollWidth - root.clientWidth);
      assert.equal(overflow, 0);
    });
    assert.deepEqual(problems, []);
  },
);
