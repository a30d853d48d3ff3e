// A player of the browser game. What it does is checked at the server, since the game is a canvas.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";

import { BIN, preset, Server, temporaryFolder } from "../clients/server.js";
import { eventually, openPage, shows } from "../web/browser.js";

export const DESKTOP = { viewport: { width: 1140, height: 600 } };
export const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };

export const startHomestead = (t, options) =>
  Server.start(t, { rules: preset("homestead"), ...options });

export const stored = (server, name) =>
  server.admin("ListPlayers").then(({ players }) => players.find((each) => each.name === name));

export const waitUntilPlaying = (page) => page.locator("#lobby").waitFor({ state: "hidden" });

/** Waits for the game's latest message to hold a string. */
export const hears = (page, text) => shows(page.locator("#latest"), text);

export async function submitName(page, name) {
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Your name").press("Enter");
}

export async function joinAs(t, link, name, options) {
  const page = await openPage(t, link, { ...DESKTOP, ...options });
  await submitName(page, name);
  await waitUntilPlaying(page);
  await frames(page);
  return page;
}

/** Waits for enough frames that the interface has followed what was last done. */
export const frames = (page, count = 4) =>
  page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);

export async function click(page, x, y) {
  await page.mouse.move(x, y);
  await frames(page, 2);
  await page.mouse.click(x, y);
  await frames(page);
}

export async function tap(page, x, y) {
  await page.touchscreen.tap(x, y);
  await frames(page, 6);
}

/** Returns a function that puts fingers at those points, and lifts them when given none. */
export async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  let isDown = false;
  return async (...points) => {
    const type = points.length === 0 ? "touchEnd" : isDown ? "touchMove" : "touchStart";
    isDown = points.length > 0;
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await frames(page, 3);
  };
}

export const awaitPlayer = (server, name, holds) =>
  eventually(async () => {
    const player = await stored(server, name);
    assert.ok(player && holds(player), JSON.stringify(player));
    return player;
  });

/** The terminal client, in its plain mode. */
export async function terminalPlayer(t, address, name) {
  const client = spawn(join(BIN, "almanac"), ["--plain", "--server", address, "--name", name], {
    env: { ...process.env, XDG_CONFIG_HOME: temporaryFolder(t) },
  });
  t.after(() => client.kill());
  let printed = "";
  client.stdout.setEncoding("utf8").on("data", (text) => (printed += text));
  const player = {
    say: (line) => client.stdin.write(`${line}\n`),
    hears: (text) => eventually(() => assert.ok(printed.includes(text), printed)),
  };
  await player.hears(name);
  return player;
}
