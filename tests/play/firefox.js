// The browser game in Firefox, which `scripts/deep-test firefox` runs. Firefox has WebGL only with a
// display.
import assert from "node:assert/strict";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { runUntil } from "../clients/server.js";
import { pathOf } from "../web/browser.js";
import { awaitPlayer, startHomestead, terminalPlayer } from "./player.js";

test("a friend joins, plays and comes back in Firefox", { timeout: 240_000 }, async (t) => {
  const server = await startHomestead(t, { flags: ["--tls"] });
  const { game_page, invitation } = await server.admin("Invite");
  const ann = await terminalPlayer(t, invitation, "Ann");
  const xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"];
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: pathOf("firefox-esr"),
    headless: false,
    acceptInsecureCerts: true,
    env: { ...process.env, DISPLAY: `:${await runUntil(t, xvfb, "stdout", /(\d+)/)}` },
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
  try {
    const page = await browser.newPage();
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.stack));
    await page.goto(`${game_page}&name=Wren&beside=Ann`);
    await page.locator("#play").click();
    await page.waitForSelector("#lobby", { hidden: true });
    const start = await awaitPlayer(server, "Wren", ({ online }) => online);
    await page.keyboard.type("p3t\u6797 hello\n");
    await ann.hears("<Wren> \u6797 hello");
    await awaitPlayer(server, "Wren", ({ pack }) => pack.seeds === start.pack.seeds - 1);
    await page.keyboard.press("ArrowDown");
    await awaitPlayer(server, "Wren", ({ position }) => position.y > start.position.y);
    await page.screenshot({ path: "build/firefox-game.png" });

    await server.stop();
    await server.run();
    await awaitPlayer(server, "Wren", ({ online }) => online);
    await page.reload();
    await page.waitForFunction(() => document.body.textContent.includes("Welcome back, Wren"));
    assert.deepEqual(problems, []);
  } finally {
    await browser.close();
  }
});
