// The npm package beside libalmanac.so, on the cases of tests/bench/sample_bench.cpp that use one
// thread. The two take turns at the same calls. Arguments choose the cases whose names hold them.
import { spawn } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { BIN, preset } from "../clients/server.js";
import { almanac, PROJECT, runScript, TARBALL } from "./package.js";

const MINUTE = 60_000;
const QUARTER = 15 * MINUTE;
const DAY = 96 * QUARTER;
const SUMMER = 165 * DAY + 36 * QUARTER;
const WINTER = 225 * DAY + 36 * QUARTER;

const TILES = 8000;
const GRID_SIDE = 256;
const SMALL = { x: 0, y: 0, width: 1280, height: 960 };
const LARGE = { x: 0, y: 0, width: TILES, height: TILES };
const BASICS = ["kind", "intensity", "temperature_c", "precip_mm_per_hour"];
const WITH_SNOW = [...BASICS, "wind_mps", "wind_from_deg", "cloud_cover", "snow_depth_cm"];

let seed = 1;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;

/** The preset `fronts` on a large map. With `across`, zones with slanted edges cover all of it. */
function largeWorld(across) {
  const rules = preset("fronts").replace("[world]", "[world]\nwidth_plots=200\nheight_plots=267");
  if (!across) return rules;
  const biomes = ["forest", "wetland", "desert", "tundra", "mountains"];
  const along = (step) => ((step + random() / 3) * TILES) / across;
  const steps = Array.from({ length: across + 1 }, (_, step) => step);
  const corners = steps.map((x) => steps.map((y) => [along(x), along(y)]));
  const zones = Array.from({ length: across * across }, (_, i) => {
    const [x, y] = [i % across, Math.floor(i / across)];
    const polygon = [corners[x][y], corners[x + 1][y], corners[x + 1][y + 1], corners[x][y + 1]];
    const biome = biomes[Math.floor(random() * biomes.length)];
    return `[[zones]]\nid = "z${i}"\nbiome = "${biome}"\npolygon = ${JSON.stringify(polygon)}\n`;
  });
  return rules.slice(0, rules.indexOf("[[zones]]")) + zones.join("");
}

const withinTheQuarter = (call) => SUMMER + ((call * 2401) % QUARTER);
const eachQuarter = (call, first = SUMMER) => first + call * QUARTER + MINUTE;
const neverAsked = (call) => SUMMER + call * (37 * DAY + 101 * MINUTE) + MINUTE;

// A case makes `batch` calls in each of `turns` turns, after `warmUp` turns that are not counted.
const points = (count, moment, turns, more) => ({
  count,
  turns,
  call: (i) => ({ verb: "p", ms: moment(i), area: SMALL }),
  ...more,
});
const grid = (area, moment, turns, { drift = 0, ...more } = {}) => ({
  count: GRID_SIDE ** 2,
  turns,
  call: (i) => ({ verb: "g", ms: moment(i), area: { ...area, x: drift * (i % 1000) } }),
  ...more,
});
const skies = (cells, morning) => ({
  count: 1,
  batch: 2000,
  warmUp: cells / 2000 + 5,
  turns: 50,
  call(i) {
    const cell = ((i % cells) * 7919) % 640_000;
    const area = { ...SMALL, x: (cell % 800) * 10, y: Math.floor(cell / 800) * 10 };
    return { verb: "s", ms: morning + Math.floor(random() * 60 * MINUTE), area };
  },
});
const snow = (count) => points(count, (i) => eachQuarter(i, WINTER), 96, { fields: WITH_SNOW });

const CASES = {
  "100,000 points, each quarter": points(100_000, eachQuarter, 96),
  "100,000 points, within the quarter": points(100_000, withinTheQuarter, 100),
  "100,000 points, never asked": points(100_000, neverAsked, 20),
  "100,000 points, no cache": points(100_000, withinTheQuarter, 20, { cacheBytes: 0 }),
  "100 points": points(100, withinTheQuarter, 100, { batch: 500, warmUp: 20 }),
  "5,000 points": points(5000, withinTheQuarter, 100, { batch: 20 }),
  "a million points": points(1_000_000, withinTheQuarter, 8),
  "1,024 zones, each quarter": points(100_000, eachQuarter, 48, { across: 32 }),
  "1,024 zones, within the quarter": points(100_000, withinTheQuarter, 50, { across: 32 }),
  "10,000 zones, within the quarter": points(100_000, withinTheQuarter, 50, { across: 100 }),
  "small grid, within the quarter": grid(SMALL, withinTheQuarter, 100, { batch: 5 }),
  "large grid, within the quarter": grid(LARGE, withinTheQuarter, 100, { batch: 5 }),
  "small grid, never asked": grid(SMALL, neverAsked, 100),
  "large grid, never asked": grid(LARGE, neverAsked, 40),
  "small grid, moving": grid(SMALL, withinTheQuarter, 200, { drift: 0.3 }),
  "large grid, moving": grid(LARGE, withinTheQuarter, 200, { drift: 0.3 }),
  "large grid, 10,000 zones": grid(LARGE, withinTheQuarter, 100, { across: 100 }),
  "snow at 10,000 points": snow(10_000),
  "snow at 100,000 points": snow(100_000),
  "first snow at a point": points(1, (i) => WINTER + i * 240 * DAY, 200, {
    fields: ["snow_depth_cm"],
    batch: 10,
  }),
  "whole skies at 2,000 cells, summer": skies(2000, SUMMER),
  "whole skies at 100,000 cells, summer": skies(100_000, SUMMER),
  "whole skies at 100,000 cells, winter": skies(100_000, WINTER),
};

/** Returns the nanoseconds for a point, natively and in WebAssembly. */
async function measure({ count, call, turns, across, ...options }) {
  const { batch = 1, warmUp = 3, fields = BASICS, cacheBytes = 2 ** 28 } = options;
  const rules = largeWorld(across);
  const both = Float64Array.from(
    { length: 2 * count },
    () => Math.floor(random() * TILES * 64) / 64,
  );
  const files = [join(PROJECT, "world.toml"), join(PROJECT, "points")];
  writeFileSync(files[0], rules);
  writeFileSync(files[1], both);
  const native = spawn(join(BIN, "almanac-native-bench"), [...files, cacheBytes, ...fields], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const answers = createInterface(native.stdout)[Symbol.asyncIterator]();

  const world = await almanac.World.fromToml(rules, 42);
  world.setCacheBytes(cacheBytes);
  const at = { x: both.subarray(0, count), y: both.subarray(count) };
  const columns = Object.fromEntries(fields.map((field) => [field, new Float32Array(count)]));
  const perform = {
    p: ({ ms }) => world.sample(at, columns, ms),
    g: ({ ms, area }) =>
      world.sampleGrid({ area, columns: GRID_SIDE, rows: GRID_SIDE }, columns, ms),
    s: ({ ms, area }) => world.sky(area, ms),
  };

  const ns = { native: 0, wasm: 0 };
  for (let turn = 0; turn < warmUp + turns; turn++) {
    if (turn === warmUp) ns.native = ns.wasm = 0;
    const calls = Array.from({ length: batch }, (_, i) => call(turn * batch + i));
    const words = calls.flatMap(({ verb, ms, area }) => [verb, ms, ...Object.values(area)]);
    native.stdin.write(`${words.join(" ")}\n`);
    ns.native += Number((await answers.next()).value);
    const start = performance.now();
    for (const each of calls) perform[each.verb](each);
    ns.wasm += 1e6 * (performance.now() - start);
  }
  native.stdin.end();
  world.free();
  return [ns.native, ns.wasm].map((total) => total / (turns * batch * count));
}

/** In new processes, since the first world also pays for compiling the code that it runs. */
function measureLoading(presets) {
  const script = `
    import { load, World } from "almanac-sky";
    const laps = [];
    async function lap(work) {
      const start = performance.now();
      await work();
      laps.push(performance.now() - start);
    }
    await lap(load);
    for (let i = 0; i < 2; i++) await lap(() => World.fromPreset(process.argv[2], i));
    console.log(JSON.stringify(laps));`;
  console.log("\nMilliseconds, the median of 9 processes: the module, a first world, a second");
  for (const name of presets) {
    const runs = Array.from({ length: 9 }, () => JSON.parse(runScript(script, { words: [name] })));
    const medians = [0, 1, 2].map((i) => runs.map((laps) => laps[i]).sort((a, b) => a - b)[4]);
    row(name, ...medians);
  }
}

const row = (name, ...figures) =>
  console.log(name.padEnd(38), ...figures.map((figure) => figure.toFixed(2).padStart(10)));
const isChosen = (name) =>
  process.argv.length === 2 || process.argv.slice(2).some((words) => name.includes(words));

console.log(`The tarball is ${(statSync(TARBALL).size / 1024).toFixed(0)} KiB.\n`);
console.log("Nanoseconds a point: native, WebAssembly, and their ratio");
for (const [name, options] of Object.entries(CASES).filter(([name]) => isChosen(name))) {
  const [native, wasm] = await measure(options);
  row(name, native, wasm, wasm / native);
}
if (isChosen("loading")) measureLoading((await almanac.load()).presets);
