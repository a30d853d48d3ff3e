// What the Luanti mod costs with 200 positions: `node tests/luanti/bench.js`. Two servers run side by
// side, with the mod and without, and each times all that its mods do in a step.
import { once } from "node:events";
import http from "node:http";
import { setTimeout as pause } from "node:timers/promises";

import { preset, Server } from "../clients/server.js";
import { startEngine } from "./engine.js";

const SECONDS = 60;
const cleanups = [];
const t = { after: (cleanup) => cleanups.unshift(cleanup) };
try {
  const almanac = await Server.start(t, { rules: preset("luanti"), running: true });
  let requests = 0;
  const counter = http.createServer((request, response) => {
    requests += 1;
    const onward = http.request(
      new URL(request.url, almanac.skyPage),
      { method: request.method, headers: request.headers },
      (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    request.pipe(onward.on("error", () => response.destroy()));
  });
  await once(counter.listen(0, "127.0.0.1"), "listening");
  t.after(() => counter.close().closeAllConnections());
  const engines = {
    without: await startEngine(t),
    with: await startEngine(t, almanac, { "almanac.url": `127.0.0.1:${counter.address().port}` }),
  };
  await engines.with.lua(
    `for i = 1, 200 do almanac.watch({ x = i * 97, y = i % 120, z = i * -61 }) end`,
  );
  await pause(10_000);
  requests = 0;
  for (const { lua } of Object.values(engines)) await lua("from = #step_us + 2");
  await pause(SECONDS * 1000);
  console.log(`${(requests / SECONDS).toFixed(2)} requests a second`);
  for (const [name, { lua }] of Object.entries(engines)) {
    const steps = (await lua("return { unpack(step_us, from) }")).sort((one, other) => one - other);
    const mean = Math.round(steps.reduce((sum, each) => sum + each) / steps.length);
    console.log(
      `${name} the mod: median ${steps[steps.length >> 1]} µs, mean ${mean}, worst ${steps.at(-1)}`,
    );
  }
} finally {
  for (const cleanup of cleanups) await cleanup();
}
