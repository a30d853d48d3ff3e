// What the browser game costs: its download, its start, a frame in a storm beside the window
// client's, and its memory. `scripts/browser-game bench` runs this. MINUTES sets how long it plays.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { BIN } from "../clients/server.js";
import { launch } from "../web/browser.js";
import { startHomestead, waitUntilPlaying } from "./player.js";

const MINUTES = Number(process.env.MINUTES ?? 30);
const MIB = 2 ** 20;
const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];

/** Runs in the page, before the game. With no graphics card, drawing would take all the time. */
function instrument() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...given) => {
    const instance = await instantiate(...given);
    window.memory = Object.values(instance.exports).find((it) => it instanceof WebAssembly.Memory);
    return instance;
  };
  window.frameMs = [];
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (frame) =>
    request((now) => {
      const start = performance.now();
      frame(now);
      window.frameMs[window.frameMs.length % 1000] = performance.now() - start;
      if (window.frameMs.length === 1000) window.frameMs = [];
    });
  window.stopDrawing = () => {
    for (const name of ["clear", "drawArrays", "drawElements"])
      WebGL2RenderingContext.prototype[name] = () => {};
  };
}

const cleanups = [];
const t = { after: (cleanup) => cleanups.push(cleanup) };
const browser = await launch();

async function open(server, name) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    bypassCSP: true,
  });
  const page = await context.newPage();
  await page.addInitScript(instrument);
  await page.goto(`${server.skyPage}play/#name=${name}`);
  await page.getByLabel("Your name").press("Enter");
  await waitUntilPlaying(page);
  return page;
}

async function measureStart() {
  const server = await startHomestead(t);
  const seconds = [];
  let bytes;
  for (const name of ["Ann", "Bo", "Cy", "Di", "Ed"]) {
    const page = await open(server, name);
    await page.waitForFunction(() => window.frameMs.some((ms) => ms > 1));
    seconds.push(await page.evaluate(() => performance.now() / 1000));
    bytes = await page.evaluate(() =>
      performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0),
    );
    await page.context().close();
  }
  console.log(`Download: ${(bytes / 1e6).toFixed(2)} MB`);
  console.log(`From an empty cache to the first frame: ${median(seconds).toFixed(2)} s`);
}

/** The same scene as that of storm_at_dusk, which runs here with a driver that fills no pixels. */
async function measureFrame() {
  const output = execFileSync(join(BIN, "almanac-gfx-bench"), ["--benchmark_format=json"], {
    env: { ...process.env, LP_NO_RAST: "true" },
  });
  const nativeMs = 1000 / JSON.parse(output).benchmarks[0].storm_fps;
  const server = await startHomestead(t, { rules: null });
  const page = await open(server, "Wren");
  await page.evaluate(() => window.stopDrawing());
  for (const command of [
    "settlement found Oak --owner Wren",
    "time set +3d",
    "time set 18:30",
    "weather force all storm",
  ])
    server.printed(command);
  await pause(10_000);
  await page.evaluate(() => (window.frameMs = []));
  await page.waitForFunction(() => window.frameMs.length >= 300);
  const all = await page.evaluate(() => window.frameMs);
  const ms = all.reduce((sum, each) => sum + each) / all.length;
  const ratio = (ms / nativeMs).toFixed(2);
  console.log(`A frame in a storm: ${ms.toFixed(2)} ms, ${ratio} of ${nativeMs.toFixed(2)} ms`);
  await page.context().close();
}

/** The player walks about, talks and opens pages, while the days pass. */
async function measureMemory() {
  const server = await startHomestead(t, { running: true });
  const page = await open(server, "Wren");
  await page.evaluate(() => window.stopDrawing());
  server.printed("settlement found Oak --owner Wren");
  const session = await page.context().newCDPSession(page);
  const start = Date.now();
  for (let minute = 0, turn = 0; minute <= MINUTES; minute += Math.min(5, MINUTES || 1)) {
    for (; Date.now() < start + minute * 60_000; turn++) {
      const arrow = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"][turn % 4];
      await page.keyboard.press(arrow, { delay: 3000 + 500 * (turn % 7) });
      await page.keyboard.type("t");
      await page.keyboard.insertText(String.fromCodePoint(0x4e00 + turn).repeat(3));
      await page.keyboard.press("Enter");
      await page.keyboard.type("mvGiM"[turn % 5]);
    }
    await session.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
    const wasm = await page.evaluate(() => window.memory.buffer.byteLength);
    const [code, heap, arrays] = [wasm, usedSize, backingStorageSize].map((it) =>
      (it / MIB).toFixed(1),
    );
    console.log(
      `Minute ${minute}: WebAssembly ${code} MiB, heap ${heap} MiB, arrays ${arrays} MiB`,
    );
  }
}

const parts = { start: measureStart, frame: measureFrame, memory: measureMemory };
try {
  const wanted = process.argv.slice(2);
  for (const part of wanted.length > 0 ? wanted : Object.keys(parts)) await parts[part]();
} finally {
  await browser.close();
  for (const cleanup of cleanups) await cleanup();
}
