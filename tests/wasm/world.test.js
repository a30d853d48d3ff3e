import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

import { exportedTimeline } from "../clients/followers.js";
import { assertAgrees, FIELDS, HOUR_MS } from "../clients/replica.js";
import { preset, ROOT, Server } from "../clients/server.js";
import { almanac, inside } from "./package.js";

const { AlmanacError, Clock, load, World } = almanac;

const MIDDLE = { x: 640, y: 480 };
const GRID = { area: { x: 0, y: 0, width: 1280, height: 960 }, columns: 4, rows: 3 };

const refusal = (reason, words) => (error) => {
  assert.ok(error instanceof AlmanacError && error instanceof Error, error);
  assert.equal(error.reason, reason, error);
  assert.match(error.message, words);
  return true;
};

test("the library lists the presets and the fields, and a sky has each field", async () => {
  const { presets, fields } = await load();
  const files = readdirSync(join(ROOT, "config")).map((file) => file.replace(".toml", ""));
  assert.deepEqual([...presets].sort(), files.sort());
  assert.deepEqual([...fields].sort(), [...FIELDS].sort());

  const world = await World.fromPreset("fronts", 1);
  const sky = world.sky({ x: 700, y: 200, altitude_m: 10 }, "winter:12");
  const points = { x: [700], y: new Int16Array([200]), altitude_m: new Float32Array([10]) };
  const columns = world.sample(points, fields, "winter:12");
  for (const field of fields)
    assert.equal(
      columns[field][0],
      Math.fround(sky[field === "kind" ? "kind_index" : field]),
      field,
    );
});

for (const name of ["archipelago", "southern", "built-in", "highlands"]) {
  test(`${name} as a preset, a file and a timeline gives the server's answers`, async (t) => {
    const server = await Server.start(t, { rules: preset(name) });
    await assertAgrees(server, await World.fromPreset(name, 1));
    await assertAgrees(server, await World.fromToml(preset(name), "1"));
    server.ctl("weather force all storm --for 5h --temperature 3 --wind 31");
    server.ctl("weather send storm --cyclone --pos 600,450 --radius 250 --for 3d");
    await assertAgrees(server, await World.fromTimeline(exportedTimeline(server)));
  });
}

test("a world file reads the same however it was saved or is passed", async () => {
  const clean = preset("archipelago").replaceAll("Reaping", "Récolte");
  const windows = `\uFEFF${clean.replaceAll("\n", "\r\n")}`;
  const expected = (await World.fromToml(clean, 1)).sky(MIDDLE);
  assert.equal(expected.date.month_name, "Récolte");
  const padded = Buffer.from(`???${clean}`);
  for (const file of [
    windows,
    Buffer.from(windows, "utf16le"),
    padded.subarray(3),
    new TextEncoder().encode(clean).buffer,
    runInNewContext("new Uint8Array(bytes).buffer", { bytes: Buffer.from(clean) }),
  ])
    assert.deepEqual((await World.fromToml(file, 1)).sky(MIDDLE), expected);
});

test("all 64 bits of a seed count", async () => {
  const seen = new Set();
  for (const seed of [1n, 2n ** 32n + 1n, 2n ** 63n + 1n, 2n ** 64n - 1n]) {
    const world = await World.fromPreset("fronts", String(seed));
    assert.equal(world.seed, seed);
    seen.add(JSON.stringify(world.forecast(MIDDLE)));
  }
  assert.equal(seen.size, 4);
  for (const seed of [2 ** 53, -1, -1n, 2n ** 64n, 1.5, NaN, "", "0x10", "abc", undefined, null])
    await assert.rejects(World.fromPreset("fronts", seed), refusal("bad_argument", /the seed/));
});

test("dates, typed moments, moons and zones follow the world's calendar", async () => {
  const world = await World.fromPreset("archipelago", 1);
  assert.equal(world.dateText(), "Gale, Reaping 8, 1490");
  const noon = world.moment("Reaping 10 noon");
  assert.equal(noon, world.startMs + 52 * HOUR_MS);
  assert.equal(world.moment("+90m", noon + 0.7), noon + 1.5 * HOUR_MS);
  assert.deepEqual(world.date(noon), world.sky("caldera", noon).date);
  assert.deepEqual(world.moons(noon), world.sky("caldera", noon).moons);
  assert.equal(world.moons().length, 2);
  assert.equal(world.sky("caldera", noon).event_id, "kite_festival");
  assert.deepEqual(
    world.zones().map(({ id }) => id),
    ["default", "tamarind", "caldera", "smoulder", "bleach"],
  );
  assert.deepEqual(world.map, { x: 0, y: 0, width: 1280, height: 960 });
  assert.equal(world.date(world.lastMs).game_ms, world.lastMs);
});

test("a long forecast is the short ones joined", async () => {
  const world = await World.fromPreset("fronts", 1);
  const spells = world.forecast(MIDDLE, undefined, "+60d");
  assert.ok(spells.length > 200);
  assert.equal(spells[0].start_ms, world.startMs);
  assert.equal(spells.at(-1).end_ms, world.moment("+60d"));
  spells.slice(1).forEach((spell, i) => assert.equal(spell.start_ms, spells[i].end_ms));
  for (const count of [63, 64, 65])
    assert.deepEqual(
      world.forecast(MIDDLE, world.startMs, spells[count - 1].end_ms),
      spells.slice(0, count),
    );
  assert.throws(() => world.forecast(MIDDLE, 0, world.lastMs), refusal("over_limit", /shorter/));
});

test("the clock runs between readings, holds, and jumps only with the epoch", async () => {
  await load();
  const clock = new Clock();
  clock.sync({ epoch: 1, game_ms: 5000, game_ms_per_second: 1000 }, 10_000);
  assert.equal(clock.now(12_400), 7000);
  clock.hold(12_400);
  clock.sync({ epoch: 1, game_ms: 6000, game_ms_per_second: 0 }, 13_000);
  assert.equal(clock.now(99_000), 7000);
  clock.sync({ epoch: 2, game_ms: 100, game_ms_per_second: 0 }, 100_000);
  assert.equal(clock.now(101_000), 100);
  assert.throws(() => clock.sync({ epoch: 1, game_ms: "5" }), refusal("bad_argument", /game_ms/));
  clock.free();
  assert.throws(() => clock.now(), refusal("freed", /clock/));
});

test("a mistake is an error that names it, and leaves the world as it was", async () => {
  await assert.rejects(World.fromPreset("frnts", 1), refusal("unknown_name", /'fronts'/));
  await assert.rejects(World.fromToml("[world]\nnmae=1", 1), refusal("bad_world_file", /nmae/));
  await assert.rejects(World.fromToml("[world", 1), refusal("bad_world_file", /1/));
  await assert.rejects(
    World.fromToml(`a = ${"[".repeat(9999)}`, 1),
    refusal("bad_world_file", /./),
  );
  await assert.rejects(World.fromToml(7, 1), refusal("bad_argument", /not 7/));
  await assert.rejects(World.fromTimeline("a/path"), refusal("bad_argument", /Uint8Array/));
  await assert.rejects(World.fromTimeline(new Uint8Array()), refusal("bad_timeline", /timeline/));
  assert.throws(() => new World(8), refusal("bad_argument", /fromPreset/));

  const world = await World.fromPreset("fronts", 1);
  const before = world.sky(MIDDLE);
  const point = { x: [1], y: [2] };
  const heat = new Float32Array([7]);
  const huge = { ...GRID, columns: 65_536, rows: 65_536 };
  for (const [mistake, reason, words] of [
    [() => world.sky(), "bad_argument", /the place .* not undefined/],
    [() => world.sky(640, 480), "bad_argument", /the place .* not 640/],
    [() => world.sky({ x: "1", y: 2 }), "bad_argument", /x must .* not "1"/],
    [() => world.sky({ x: 1, z: 2 }), "bad_argument", /y must/],
    [() => world.sky("mirefan"), "unknown_zone", /mirefen/],
    [() => world.sky("default\0"), "bad_argument", /zero character/],
    [() => world.sky({ ...MIDDLE, biome_id: 3 }), "bad_argument", /biome_id must .* not 3/],
    [() => world.sky({ ...MIDDLE, biome_id: "forst" }), "unknown_name", /forest/],
    [() => world.sample({ ...point, biome_id: "forest" }, { heat }), "bad_argument", /strings/],
    [() => world.sample({ ...point, biome_id: [] }, { heat }), "bad_argument", /as long as x/],
    [() => world.sample({ ...point, biome_id: ["a\0b"] }, { heat }), "bad_argument", /zero/],
    [() => world.sample({ ...point, biome_id: ["forêt"] }, { heat }), "unknown_name", /forêt/],
    [() => world.sampleMap(huge), "out_of_memory", /no room/],
    [() => world.sky(MIDDLE, NaN), "bad_argument", /the moment/],
    [() => world.sky(MIDDLE, 2 ** 64), "bad_argument", /the moment/],
    [() => world.sky(MIDDLE, new Date()), "bad_argument", /the moment/],
    [() => world.sky(MIDDLE, -1), "bad_time", /./],
    [() => world.sky(MIDDLE, "119000000d"), "bad_time", /2\^53/],
    [() => world.sky(MIDDLE, "soonish"), "bad_time", /soonish/],
    [() => world.sample(point, ["heat", "rainn", "x"]), "unknown_name", /rainn/],
    [() => world.sample(point, ["__proto__"]), "unknown_name", /__proto__/],
    [() => world.sample(point, "heat"), "bad_argument", /the fields/],
    [() => world.sample(point, new Set(["heat"])), "bad_argument", /the fields/],
    [() => world.sample({ x: [1], y: [] }, { heat }), "bad_argument", /as long as x/],
    [() => world.sample({ x: [null], y: [1] }, { heat }), "bad_argument", /x\[0\]/],
    [() => world.sample({ x: [NaN], y: [1] }, { heat }), "bad_argument", /finite/],
    [() => world.sample(point, { heat: new Float64Array(1) }), "bad_argument", /Float32Array/],
    [() => world.sampleGrid(GRID, { heat }), "bad_argument", /of 12, not a Float32Array of 1/],
    [() => world.sampleGrid({ ...GRID, rows: 0 }, ["heat"]), "bad_argument", /rows/],
    [() => world.sampleGrid(huge, ["heat"]), "out_of_memory", /no room/],
    [() => world.update(new Uint8Array(40)), "bad_timeline", /timeline/],
    [() => world.setCacheBytes(-1), "bad_argument", /cache/],
  ])
    assert.throws(mistake, refusal(reason, words), String(mistake));
  const mapped = "map = { heights = 'hills.png', height_range_m = [0, 900] }";
  await assert.rejects(World.fromToml(mapped, 1), refusal("bad_world_file", /timeline export/));
  assert.equal(heat[0], 7);
  assert.deepEqual(world.sample({ x: [], y: [] }, ["heat"]), { heat: new Float32Array() });
  world.setCacheBytes(0);
  assert.deepEqual(world.sky(MIDDLE), before);
});

test("a freed world refuses every call, and what it gave stays whole", async () => {
  const world = await World.fromPreset("archipelago", 1);
  const sky = world.sky("smoulder");
  world.free();
  world.free();
  await World.fromPreset("fronts", 1);
  assert.deepEqual(sky.kind.values, { cough: 1, engine_wear: 0.3 });
  const words = {
    sky: [MIDDLE, 0],
    forecast: [MIDDLE, 0, 1],
    sample: [{ x: [], y: [] }, [], 0],
    sampleGrid: [GRID, [], 0],
    sampleMap: [GRID, 0],
    moment: ["dawn", 0],
    update: [new Uint8Array(1)],
  };
  for (const name of Object.getOwnPropertyNames(World.prototype)) {
    if (name === "constructor" || name === "free") continue;
    assert.throws(() => world[name](...(words[name] ?? [0])), refusal("freed", /world/), name);
  }
});

test("answers survive the growth of the memory", async () => {
  const library = await inside("library.js");
  const world = await World.fromPreset("fronts", 1);
  const columns = { heat: new Float32Array(12), kind: new Float32Array(12) };
  const expected = structuredClone([world.sampleGrid(GRID, columns), world.sky(MIDDLE)]);
  const size = library.bytes.length;
  const block = library.c.malloc(size);
  assert.ok(library.bytes.length > size);
  columns.heat.fill(0);
  assert.deepEqual([world.sampleGrid(GRID, columns), world.sky(MIDDLE)], expected);
  library.c.free(block);
});

test("a grid and a moment may be written as for the HTTP API", async () => {
  const world = await World.fromPreset("fronts", 1);
  const { width, height } = world.map;
  const heat = (area, at) => world.sampleGrid({ area, columns: 4, rows: 3 }, ["heat"], at);
  assert.deepEqual(heat(undefined, "4521600000"), heat(world.map, 4521600000));
  assert.deepEqual(heat({ width, height }, 0), heat(world.map, 0));
});
