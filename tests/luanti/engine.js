// Debian's real Luanti server on loopback, with the mod and a probe that runs Lua for a test.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { cpSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { ROOT } from "../clients/server.js";

async function freePort() {
  const socket = createSocket("udp4");
  await once(socket.bind(0, "127.0.0.1"), "listening");
  const { port } = socket.address();
  socket.close();
  return port;
}

/** With no Almanac, it has no mod either. */
export async function startEngine(t, almanac, settings = {}) {
  const world = mkdtempSync(join(tmpdir(), "almanac-luanti-"));
  const install = (from, name) =>
    cpSync(join(ROOT, from, name), join(world, "worldmods", name), { recursive: true });
  install("tests/luanti", "probe");
  if (almanac) install("bindings/luanti", "almanac");
  const port = await freePort();
  const all = {
    port,
    bind_address: "127.0.0.1",
    ipv6_server: false,
    name: "admin",
    fixed_map_seed: 1,
    enable_weather: false,
    "secure.http_mods": "almanac",
    "almanac.url": almanac?.skyPage,
    "almanac.admin_url": almanac?.console,
    ...settings,
  };
  const conf = join(world, "minetest.conf");
  writeFileSync(
    conf,
    Object.entries(all)
      .map(([key, value]) => `${key} = ${value}\n`)
      .join(""),
  );
  const engine = spawn(
    "/usr/games/minetestserver",
    ["--world", world, "--gameid", "minetest", "--config", conf, "--logfile", ""],
    { env: { ...process.env, HOME: world } },
  );
  const ended = once(engine, "exit");
  t.after(async () => {
    engine.kill("SIGKILL");
    await ended;
    rmSync(world, { recursive: true });
  });
  let log = "";
  engine.stderr.on("data", (text) => (log += text));
  const lines = createInterface(engine.stdout)[Symbol.asyncIterator]();

  async function lua(code) {
    writeFileSync(join(world, "next"), code);
    renameSync(join(world, "next"), join(world, "order.lua"));
    for (;;) {
      const { value, done } = await lines.next();
      assert.ok(!done, log);
      if (!value.startsWith("PROBE ")) continue;
      const { is_done, result } = JSON.parse(value.slice("PROBE ".length));
      assert.ok(is_done, result);
      return result;
    }
  }
  await lua(`minetest.set_player_privs("admin", { settime = true })`);
  return { lua, port, log: () => log };
}
