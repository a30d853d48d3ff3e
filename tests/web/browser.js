// One Chromium for a file of tests. Every page that it opens is watched for errors, breaches of the
// content security policy, scripts that run from users' text, and requests to other origins.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { chromium } from "playwright-core";

import { ROOT } from "../clients/server.js";

/** Only a test that is failing waits this long. */
const PATIENCE_MS = 30_000;

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

/** The browser logs each refused call and lost connection, which some tests bring about. */
export const REFUSALS = /Failed to load resource: the server responded with a status of 4/;
export const OUTAGES = /net::ERR_|WebSocket connection to|status of 50[23]/;

const pagesOf = new WeakMap();

export function pathOf(program) {
  const path = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
  assert.ok(path, `These tests need ${program} on the PATH.`);
  return path;
}

/** Chromium keeps the authorities that its user trusts in the folder `home`. */
export function launch({ home } = {}) {
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--enable-unsafe-swiftshader", // WebGL with no graphics card
  ];
  const env = { ...process.env, ...(home && { HOME: home, XDG_DATA_HOME: home }) };
  return chromium.launch({ executablePath: pathOf("chromium"), args, env });
}

/** With ALMANAC_WEB_FROM_DISK set, the pages' files come from web/, so an edit needs no build. */
async function serveFromDisk(context) {
  const isFile = (url) => /^\/(sky|console|lib)\//.test(url.pathname);
  await context.route(isFile, (route) =>
    route.fulfill({ path: join(ROOT, "web", new URL(route.request().url()).pathname) }),
  );
}

let launched;
export const sharedBrowser = () => (launched ??= launch());
after(async () => (await launched)?.close());

/** `peer` is the address of one more server that the page may call. */
export async function openPage(t, url, { browser, expected = [], peer = url, ...options } = {}) {
  browser ??= await sharedBrowser();
  const context = await browser.newContext({
    viewport: { width: 1280, height: 900 },
    reducedMotion: "reduce",
    // The server signs its own certificate.
    ignoreHTTPSErrors: true,
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  if (process.env.ALMANAC_WEB_FROM_DISK) await serveFromDisk(context);
  const page = await context.newPage();
  const problems = [];
  const checkHost = (address) => {
    const { host, protocol } = new URL(address);
    const isAllowed = [url, peer].some((each) => new URL(each).host === host);
    if (protocol !== "blob:" && !isAllowed) problems.push(`request to ${address}`);
  };
  page.on("request", (request) => checkHost(request.url()));
  page.on("websocket", (socket) => checkHost(socket.url()));
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("dialog", (dialog) => problems.push(`a ${dialog.type()}`) && dialog.dismiss());
  page.on("console", (message) => {
    const text = message.text();
    if (message.type() === "error" && !expected.some((each) => each.test(text)))
      problems.push(text);
  });
  pagesOf.get(t).push({ context, problems });
  await page.goto(url);
  return page;
}

/** A test whose pages are closed and judged before its server stops. */
export function pageTest(name, body) {
  test(name, { timeout: 4 * PATIENCE_MS }, async (t) => {
    const pages = [];
    pagesOf.set(t, pages);
    let problems;
    try {
      await body(t);
    } finally {
      problems = pages.flatMap((page) => page.problems);
      for (const problem of problems) t.diagnostic(problem);
      await Promise.all(pages.map(({ context }) => context.close()));
    }
    assert.deepEqual(problems, []);
  });
}

/** Repeats a check until it passes. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(40);
    }
  }
}

/** Waits until an element's text holds a string. */
export function shows(locator, text) {
  return eventually(async () => {
    const actual = await locator.innerText();
    assert.ok(actual.includes(text), `"${text}" is not in "${actual}"`);
  });
}

export async function assertFitsWidth(page) {
  const overflow = await page.evaluate(
    () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
  );
  assert.equal(overflow, 0, `${page.url()} scrolls sideways`);
}

/** Clicks at a share of the map's width and height. */
export async function clickMap(page, across, down) {
  const map = page.getByRole("application");
  const { width, height } = await map.boundingBox();
  await map.click({ position: { x: across * width, y: down * height } });
}

/** Serves on loopback until the test ends, and returns the server with its address. */
export async function listen(t, handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}/` };
}
