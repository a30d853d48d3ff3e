// The tarball: what is in it, its types, its memory, and the tutorial's five lines.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertLayouts } from "../clients/c-layout.js";
import { ROOT } from "../clients/server.js";
import { almanac, inside, INSTALLED, PROJECT, runScript, TARBALL } from "./package.js";

test("the tarball is under 550 KiB, and has the library's version and the licences", async () => {
  assert.ok(statSync(TARBALL).size < 550 * 1024);
  const { version } = JSON.parse(readFileSync(join(INSTALLED, "package.json")));
  assert.equal((await almanac.load()).version, version);
  assert.match(
    readFileSync(join(INSTALLED, "LICENCES.txt"), "utf8"),
    /toml\+\+.*Emscripten.*musl/s,
  );
});

test("the structs are laid out as the compiler lays them out", async () => {
  const structs = Object.entries(await inside("layouts.js")).map(([name, layout]) => [
    name.toLowerCase(),
    Object.fromEntries(Object.entries(layout).filter(([member]) => member !== "alignment")),
  ]);
  assertLayouts("emcc", Object.fromEntries(structs));
});

test("the types name every field, and catch mistakes", async () => {
  const { fields } = await almanac.load();
  const sky = (await almanac.World.fromPreset("archipelago", 1)).sky({ x: 850, y: 300 });
  writeFileSync(
    join(PROJECT, "game.ts"),
    `import { AlmanacError, Follower, World, type Field, type Sky } from "almanac-sky";
    const fields: Record<Field, 0> = { ${fields.map((field) => `${field}: 0`)} };
    const real: Sky = ${JSON.stringify(sky)};
    const world = await World.fromPreset("fronts", 1n);
    const label: string = world.sky({ x: 1, y: 2 }, "dawn").kind.label;
    const columns = world.sample({ x: [1], y: new Float64Array(1) }, ["heat"]);
    const heat: Float32Array = columns.heat;
    const followed: World = await new Follower({ address: "", token: "" }).ready;
    const reason: string = new AlmanacError("", "").reason;
    // @ts-expect-error
    columns.light;
    // @ts-expect-error
    world.sample({ x: [], y: [] }, ["rainn"]);
    // @ts-expect-error
    world.sky("default").kind.state === "drizzle";
    // @ts-expect-error
    new World(Symbol(), 1);`,
  );
  const flags = "--noEmit --strict --target es2022 --module nodenext game.ts".split(" ");
  const tsc = spawnSync(join(ROOT, "node_modules/.bin/tsc"), flags, { cwd: PROJECT });
  assert.equal(tsc.status, 0, String(tsc.stdout));
});

test("the tutorial's first sky takes five lines, and prints what the page says", () => {
  const page = readFileSync(join(ROOT, "docs/tutorial.md"), "utf8");
  const [, script, printed] = /```js\n(.*?)```.*?\$ node \S+\n(.*?)```/s.exec(page);
  assert.ok(script.trim().split("\n").length <= 5);
  assert.equal(runScript(script), printed);
});

test("a module that fails to load says why, and can be loaded from elsewhere", () => {
  const script = `
    import { readFileSync } from "node:fs";
    import { Clock, load, World } from "almanac-sky";
    try { new Clock(); } catch (error) { console.log(error.reason); }
    await load(new URL("gone.wasm", import.meta.url)).catch((error) => console.log(error.message));
    await load(readFileSync("node_modules/almanac-sky/src/almanac.wasm"));
    console.log((await World.fromPreset("fronts", 5)).seed);`;
  assert.match(runScript(script), /^not_loaded\ncannot load almanac.wasm: .*gone.wasm'\n5n\n$/);
});

test("worlds that are freed or forgotten give their memory back", () => {
  const script = `
    import { setImmediate as turn } from "node:timers/promises";
    import { World } from "almanac-sky";
    import { bytes } from "./node_modules/almanac-sky/src/library.js";
    async function sizeAfter(count, finish) {
      for (let i = 0; i < count; i++) {
        await finish(await World.fromPreset("fronts", i));
        if (i % 5 === 4 && finish !== keep) { gc(); await turn(); }
      }
      return bytes.length;
    }
    const kept = [];
    const forget = (world) => void world.sampleGrid({ area: world.map, columns: 50, rows: 50 }, ["heat"]);
    const keep = (world) => (forget(world), kept.push(world));
    const free = (world) => (keep(world), world.free());
    const sizes = [];
    for (const finish of [forget, free, forget, keep]) sizes.push(await sizeAfter(100, finish));
    console.log(JSON.stringify(sizes));`;
  const [first, , reused, kept] = JSON.parse(runScript(script, { flags: ["--expose-gc"] }));
  assert.ok(reused - first < (kept - reused) / 5, `${first}, ${reused} and ${kept} bytes`);
});

test("a sample into the caller's arrays allocates nothing", () => {
  const script = `
    import { getHeapSpaceStatistics } from "node:v8";
    import { World } from "almanac-sky";
    const world = await World.fromPreset("fronts", 1);
    const points = { x: new Float64Array(64), y: new Float32Array(64) };
    const grid = { area: world.map, columns: 10, rows: 10 };
    const columns = (count) => ({ heat: new Float32Array(count), kind: new Float32Array(count) });
    const [atPoints, onGrid] = [columns(64), columns(100)];
    const start = world.startMs;
    const young = () => getHeapSpaceStatistics().find((space) => space.space_name === "new_space");
    function bytesInACall() {
      gc();
      const before = young().space_used_size;
      for (let i = 0; i < 2000; i++) {
        world.sample(points, atPoints, start);
        world.sampleGrid(grid, onGrid, start);
      }
      return (young().space_used_size - before) / 4000;
    }
    for (let i = 0; i < 10; i++) bytesInACall();
    console.log(bytesInACall());`;
  const flags = ["--expose-gc", "--min-semi-space-size=64", "--no-concurrent-recompilation"];
  const bytes = Number(runScript(script, { flags }));
  assert.ok(bytes >= 0 && bytes < 2, `${bytes} bytes`);
});
