// The browser game in Chromium, against a real server. `scripts/browser-game test` runs this.
import assert from "node:assert/strict";

import { MARKUP } from "../clients/server.js";
import { eventually, openPage, OUTAGES, pageTest, REFUSALS, shows } from "../web/browser.js";
import {
  awaitPlayer,
  click,
  DESKTOP,
  fingers,
  frames,
  hears,
  joinAs,
  PHONE,
  startHomestead,
  stored,
  submitName,
  tap,
  terminalPlayer,
  waitUntilPlaying,
} from "./player.js";

const TILE = 48;

/** Where things are in a DESKTOP window: the first player's Give, and then one food. */
const GIVE = [607, 178];
const ONE_FOOD = [740, 198];

pageTest("a friend joins from a link, plays, and stays themselves through a restart", async (t) => {
  const server = await startHomestead(t, { flags: ["--tls"] });
  const { game_page, invitation } = await server.admin("Invite");
  const ann = await terminalPlayer(t, invitation, "Ann");
  const page = await openPage(t, `${game_page}&name=Wren&beside=Ann`, {
    ...DESKTOP,
    expected: [OUTAGES],
  });
  const seen = [];
  page.on("request", (request) => seen.push(request.url()));
  page.on("websocket", (socket) => seen.push(socket.url()));
  page.on("console", (message) => seen.push(message.text()));
  await page.getByRole("button", { name: "Play" }).click();
  await waitUntilPlaying(page);
  assert.ok(!page.url().includes("secret"));
  const start = await stored(server, "Wren");

  await page.keyboard.press("Shift+P");
  await frames(page, 8);
  await click(page, ...GIVE);
  await click(page, ...ONE_FOOD);
  await ann.hears("Wren gives you 1 food");
  await page.keyboard.press("Escape");

  // The keys after the first belong to the text field, however soon they come.
  await page.keyboard.type("tdone ");
  await page.keyboard.insertText(`\u0645\u0631\u062d\u0628\u0627 \u6797 ${MARKUP}`);
  await page.keyboard.press("Enter");
  await ann.hears(`<Wren> done \u0645\u0631\u062d\u0628\u0627 \u6797 ${MARKUP}`);
  await hears(page, MARKUP);

  await page.keyboard.type("p3");
  await awaitPlayer(server, "Wren", ({ pack }) => pack.seeds === start.pack.seeds - 1);
  await page.keyboard.press("ArrowDown");
  await awaitPlayer(server, "Wren", ({ position }) => position.y > start.position.y);

  await server.stop();
  await server.run();
  await awaitPlayer(server, "Wren", ({ online }) => online);
  await page.reload();
  await waitUntilPlaying(page);
  await hears(page, "Welcome back, Wren");
  const { pack } = await stored(server, "Wren");
  assert.deepEqual([pack.seeds, pack.food], [start.pack.seeds - 1, start.pack.food - 1]);

  const [token] = await page.evaluate(() =>
    Object.entries(localStorage).flatMap(([key, value]) => (key.includes(":token:") ? value : [])),
  );
  assert.match(token, /^[0-9a-f]{64}$/);
  assert.ok(![...seen, page.url(), server.log].some((text) => text.includes(token)));
});

pageTest("a finger walks, opens a tile's menu and starts the sound", async (t) => {
  const server = await startHomestead(t);
  const page = await openPage(t, `${server.skyPage}play/`, PHONE);
  await page.evaluate(() => {
    const { createScriptProcessor } = AudioContext.prototype;
    AudioContext.prototype.createScriptProcessor = function (...shape) {
      const node = createScriptProcessor.apply(this, shape);
      const listen = ({ outputBuffer }) =>
        (window.isHeard ||= outputBuffer.getChannelData(0).some(Boolean));
      queueMicrotask(() => node.addEventListener("audioprocess", listen));
      return node;
    };
  });
  await submitName(page, "Wren");
  await waitUntilPlaying(page);
  await frames(page);
  const { position } = await stored(server, "Wren");
  const [x, y] = [PHONE.viewport.width / 2, 0.43 * PHONE.viewport.height];
  await tap(page, x + 2 * TILE, y);
  await awaitPlayer(server, "Wren", (player) => player.position.x === position.x + 2);
  await page.waitForFunction(() => window.isHeard);

  // With a menu open, a tap on the land only closes it.
  const touch = await fingers(page);
  await touch([x + 3 * TILE, y]);
  await page.evaluate(() => new Promise((done) => setTimeout(done, 500)));
  await frames(page);
  await touch();
  await page.keyboard.press("1");
  await awaitPlayer(server, "Wren", (player) => player.position.x === position.x + 5);
});

pageTest("a hidden tab does not hold up the others' sleep, and a lost network ends", async (t) => {
  const server = await startHomestead(t, { running: true });
  const page = await joinAs(t, `${server.skyPage}play/`, "Wren", {
    ...PHONE,
    expected: [OUTAGES],
  });
  const ann = await terminalPlayer(t, server.endpoints.listen, "Ann");
  const setHidden = (value) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  const hour = async () => (await server.admin("GetStatus")).time.hour;
  ann.say("wait noon");
  await hears(page, "Ann");
  assert.equal(await hour(), 8);
  await setHidden(true);
  await eventually(async () => assert.equal(await hour(), 12));
  await setHidden(false);

  await page.context().setOffline(true);
  await server.stop();
  await server.run();
  await frames(page, 10);
  assert.equal((await stored(server, "Wren")).online, false);
  await page.context().setOffline(false);
  await awaitPlayer(server, "Wren", ({ online }) => online);
});

pageTest("the page says why a friend cannot join, and takes a token from elsewhere", async (t) => {
  const server = await startHomestead(t, { flags: ["--tls"] });
  const link = (await server.admin("Invite")).game_page;
  const elsewhere = await server.join("Wren", link.split("=")[1]);
  t.after(() => elsewhere.close());
  const page = await openPage(t, `${link}x`, { ...PHONE, expected: [REFUSALS] });
  await shows(page.locator("#gate"), "does not accept your invitation");
  await page.getByLabel("Paste the link").fill(link);
  await page.getByRole("button", { name: "Go on" }).click();
  await submitName(page, "wren");
  await shows(page.locator("#error"), "belongs to another player");

  await page.getByLabel("paste your token").fill(" a token for the tests\n");
  await submitName(page, "wren");
  await waitUntilPlaying(page);
  await page.reload();
  await waitUntilPlaying(page);

  server.ctl("player ban Wren --reason rude");
  await shows(page.locator("#error"), "banned you from this world");
  await submitName(page, "Wren");
  await shows(page.locator("#error"), "is banned from this world");
});

pageTest("the page says when there is no WebGL 2", async (t) => {
  const server = await startHomestead(t);
  const page = await openPage(t, server.skyPage);
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.getByRole("link", { name: "Play" }).click();
  await shows(page.locator("#failure"), "It needs WebGL 2");
});

pageTest("the files are compressed, kept by their hash, and under 4 MB", async (t) => {
  const server = await startHomestead(t);
  const page = await joinAs(t, `${server.skyPage}play`, "Wren", PHONE);
  const fetched = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .filter(({ name }) => name.includes("/play/"))
        .map(({ name, transferSize, decodedBodySize }) => ({
          name,
          transferSize,
          decodedBodySize,
        })),
    );
  const first = await fetched();
  const wasm = first.find(({ name }) => /\/play\/[0-9a-f]{16}\/play\/game.wasm$/.test(name));
  assert.ok(wasm.transferSize < wasm.decodedBodySize / 2);
  assert.ok(first.reduce((sum, file) => sum + file.transferSize, 0) < 4e6);
  await page.reload();
  await waitUntilPlaying(page);
  assert.deepEqual(
    (await fetched()).filter((file) => file.transferSize > 0),
    [],
  );
  for (const path of ["..%2f..%2f..%2fCMakeCache.txt", "%2e%2e/%2e%2e/%2e%2e/CMakeCache.txt", "x"])
    assert.ok((await fetch(`${server.skyPage}play/${path}`)).status >= 400, path);
});
