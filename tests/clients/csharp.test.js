// The C# binding under Mono, against the real libalmanac.so.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";

import { eventually } from "../web/browser.js";
import { assertLayouts } from "./c-layout.js";
import { testFollower, tokenFor } from "./followers.js";
import { assertAgrees } from "./replica.js";
import { BIN, preset, ROOT, Server } from "./server.js";

const folder = mkdtempSync(join(tmpdir(), "almanac-csharp-"));
after(() => rmSync(folder, { recursive: true }));

const sourcesIn = (path) =>
  readdirSync(join(ROOT, path))
    .filter((name) => name.endsWith(".cs"))
    .map((name) => join(ROOT, path, name));
const BINDING = sourcesIn("bindings/csharp/Runtime");
const compile = (...words) =>
  execFileSync("mcs", ["-unsafe", "-warn:4", "-warnaserror", ...words], { cwd: folder });
compile("-out:tests.exe", ...BINDING, ...sourcesIn("tests/csharp"));

const options = { cwd: folder, env: { ...process.env, LD_LIBRARY_PATH: join(BIN, "../lib") } };
const run = (...words) => execFileSync("mono", ["tests.exe", ...words], options).toString();

function start(t, { address, token, heartbeatMs = 2000, fingerprint = "" }) {
  const words = ["tests.exe", "follow", address, token, heartbeatMs, fingerprint];
  const probe = spawn("mono", words, { ...options, stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(probe, "exit");
  t.after(() => probe.kill() && exited);
  const lines = createInterface(probe.stdout)[Symbol.asyncIterator]();
  async function ask(...words) {
    probe.stdin.write(`${words.join(" ")}\n`);
    const { answer, error } = JSON.parse((await lines.next()).value);
    assert.ifError(error);
    return answer;
  }
  const word = (place) =>
    typeof place === "string" ? place : [place.x, place.y, place.altitude_m, place.biome_id];
  const boxes = ({ area, columns, rows }) => [
    area.x,
    area.y,
    area.width,
    area.height,
    columns,
    rows,
  ];
  return {
    status: () => ask("status"),
    close: () => ask("close"),
    garbage: () => ask("garbage"),
    sky: (place, ms) => ask("sky", ms, word(place)),
    dateText: (ms) => ask("date", ms),
    kinds: (ms) => ask("kinds", ms),
    forecast: (place, from, until) => ask("forecast", from, word(place), until),
    storms: (from, until) => ask("storms", from, until),
    sample: ({ x, y, altitude_m, biome_id }, fields, ms) =>
      ask("points", ms, x, y, altitude_m, biome_id),
    sampleGrid: (grid, fields, ms) => ask("grid", ms, boxes(grid)),
    sampleMap: (grid, ms) => ask("map", ms, boxes(grid)),
    biomes: (ms) => ask("biomes", ms),
  };
}

const checks = readFileSync(join(ROOT, "tests/csharp/Checks.cs"), "utf8");
for (const [, name, parameter] of checks.matchAll(/public static void (\w+)\((.*)\)/g))
  test(name, () => void run(name, ...(parameter ? [ROOT] : [])));

test("the structs are laid out as C lays them out", () => {
  assertLayouts("cc", JSON.parse(run("layouts")));
});

test("the Unity package has the project's version, and links statically where Unity must", () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, "bindings/csharp/package.json")));
  assert.ok(readFileSync(join(ROOT, "CMakeLists.txt"), "utf8").includes(`VERSION ${version} `));
  for (const [platform, isStatic] of [
    ["UNITY_STANDALONE", false],
    ["UNITY_IOS", true],
    ["UNITY_WEBGL", true],
    ["UNITY_WEBGL;UNITY_EDITOR", false],
  ]) {
    compile("-target:library", "-out:binding.dll", `-define:${platform}`, ...BINDING);
    assert.equal(readFileSync(join(folder, "binding.dll")).includes("__Internal"), isStatic);
  }
});

testFollower(start);

test("a frame allocates nothing while a follower replaces the world", async (t) => {
  const server = await Server.start(t, { rules: preset("highlands") });
  const follower = start(t, { address: server.console, token: tokenFor(server), heartbeatMs: 100 });
  server.ctl("weather send storm --cyclone --name Zoe --pos 600,450 --radius 250 --for 3d");
  server.ctl("time advance 12h");
  await eventually(() => assertAgrees(server, follower));
  server.ctl("time resume");
  assert.equal(await follower.garbage(), 0);
});

test("a follower trusts only the certificate with its fingerprint", async (t) => {
  const server = await Server.start(t, { flags: ["--tls"] });
  const call = { address: server.console, token: tokenFor(server) };
  const pinned = start(t, { ...call, fingerprint: server.endpoints.fingerprint });
  await eventually(() => assertAgrees(server, pinned));
  for (const [fingerprint, state, reason] of [
    ["0".repeat(64), "stopped", "wrong_certificate"],
    ["", "reconnecting", "unreachable"],
  ]) {
    const follower = start(t, { ...call, fingerprint });
    await eventually(async () => {
      const status = await follower.status();
      assert.deepEqual([status.state, status.problems[0]?.reason], [state, reason]);
    });
  }
});
