import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { testFollower, tokenFor } from "../clients/followers.js";
import { Server } from "../clients/server.js";
import { eventually } from "../web/browser.js";
import { almanac, runScript } from "./package.js";

const { Follower } = almanac;

testFollower((t, options) => {
  const problems = [];
  const onProblem = ({ reason, message }) => problems.push({ reason, message });
  const follower = new Follower({ ...options, onProblem });
  t.after(() => follower.close());
  const queries = [
    "sky",
    "dateText",
    "kinds",
    "forecast",
    "storms",
    "sample",
    "sampleGrid",
    "sampleMap",
    "biomes",
  ].map((name) => [name, (...words) => follower.world[name](...words)]);
  return {
    ...Object.fromEntries(queries),
    close: () => follower.close(),
    status: () => ({
      state: follower.state,
      now: follower.world && follower.now(),
      problems: [...problems],
    }),
  };
});

test("ready gives the one world, or rejects with why the follower stopped", async (t) => {
  const server = await Server.start(t);
  const options = { address: server.console, token: tokenFor(server), heartbeatMs: 100 };
  await assert.rejects(new Follower({ ...options, token: "no" }).ready, {
    name: "AlmanacError",
    reason: "unauthenticated",
  });
  const closed = new Follower(options);
  closed.close();
  await assert.rejects(closed.ready, { reason: "closed" });
  assert.throws(() => closed.now(), { reason: "not_ready" });

  const worlds = [];
  const follower = new Follower({ ...options, onUpdate: (world) => worlds.push(world) });
  t.after(() => follower.close());
  const world = await follower.ready;
  await eventually(() => assert.ok(worlds.length > 2));
  assert.ok(worlds.every((each) => each === world));
  assert.equal(world.id, (await server.world("GetSky")).world_id);

  world.free();
  await eventually(() => assert.equal(follower.state, "stopped"));
  assert.equal(follower.problem.reason, "freed");
});

test("a wrong option is refused at once, in words that leave the token out", () => {
  const right = { address: "http://127.0.0.1:1", token: "secret" };
  for (const wrong of [
    { address: "127.0.0.1:1" },
    { address: "secret" },
    { address: "http://me:secret@127.0.0.1:1" },
    { address: "http://127.0.0.1:1/?token=secret" },
    { token: "secret\nmore" },
    { token: undefined },
    { heartbeatMs: 5 },
    { onUpdate: true },
  ]) {
    assert.throws(
      () => new Follower({ ...right, ...wrong }),
      (error) => error.reason === "bad_argument" && !error.message.includes("secret"),
    );
  }
});

test("a script outside the checkout prints the server's forced storm, and ends", async (t) => {
  const server = await Server.start(t, { flags: ["--tls"] });
  const env = { NODE_EXTRA_CA_CERTS: join(server.data, "tls.crt") };
  server.ctl("weather force default storm --for 2h");
  const script = `
    import { Follower } from "almanac-sky";
    const follower = new Follower({ address: process.argv[2], token: process.argv[3] });
    const sky = (await follower.ready).sky({ x: 640, y: 480 }, follower.now());
    console.log(sky.kind.label, sky.forced, sky.temperature_c, sky.wind_mps);
    follower.close();`;
  const { sky } = server.ctl("sky --pos 640,480");
  assert.equal(
    runScript(script, { words: [server.console, tokenFor(server)], env }),
    `Storm true ${sky.temperature_c} ${sky.wind.speed_mps}\n`,
  );
});
