// What every binding's follower must do. `start(t, {address, token, heartbeatMs})` returns a replica
// that also has `status()`, which gives {state, now, problems: [{reason, message}]}, and `close()`.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import { eventually, listen } from "../web/browser.js";
import { assertAgrees } from "./replica.js";
import { preset, Server } from "./server.js";

const TOKEN = "a-token-for-the-stand-in";

export const tokenFor = (server, scope = "timeline", name = "shard") =>
  server.printed(`token create ${name} --can ${scope}`);

export function exportedTimeline(server) {
  const file = join(server.data, `timeline-${randomUUID()}`);
  server.printed(`timeline export ${file}`);
  return readFileSync(file);
}

const reaches = (follower, wanted) =>
  eventually(async () => {
    const status = await follower.status();
    assert.equal(status.state, wanted, JSON.stringify(status));
    return status;
  });

/** Returns the one problem that stopped the follower. */
const refusalOf = (follower) =>
  eventually(async () => {
    const { state, problems } = await follower.status();
    assert.deepEqual([state, problems.length], ["stopped", 1], JSON.stringify(problems));
    return problems[0];
  });

const meets = (follower, reason) =>
  eventually(async () => {
    const status = await follower.status();
    const isMet = status.problems.some((problem) => problem.reason === reason);
    assert.ok(isMet, JSON.stringify(status));
    return status;
  });

/** Answers each request with the next of `replies`, and keeps the requests. */
async function standIn(t, ...replies) {
  const requests = [];
  const { url } = await listen(t, (request, response) => {
    requests.push({ url: request.url, headers: request.headers, at: performance.now() });
    replies[Math.min(requests.length, replies.length) - 1](response);
  });
  return { url, requests };
}

const events =
  (...messages) =>
  (response) => {
    response.writeHead(200, { "content-type": "text/event-stream" });
    const text = messages
      .map((each) => `: hello\r\ndata: ${JSON.stringify(each)}\r\n\r\n`)
      .join("");
    for (const piece of text.match(/.{1,97}/gs)) response.write(piece);
  };
const message = (bytes, more = false) => ({ data: Buffer.from(bytes).toString("base64"), more });
const reply = (status, body, headers) => (response) =>
  response.writeHead(status, headers).end(body);

export function testFollower(start) {
  const follow = (t, server, options) =>
    start(t, { address: server.console, token: options?.token ?? tokenFor(server), ...options });

  test("a follower gives the server's answers through every kind of change", async (t) => {
    const server = await Server.start(t);
    const follower = follow(t, server, { heartbeatMs: 10_000 });
    await reaches(follower, "following");
    let before;
    async function check(step) {
      const answers = await eventually(async () => {
        const { sky } = await server.world("GetSky");
        assert.equal((await follower.status()).now, Number(sky.time.game_ms), step);
        return assertAgrees(server, follower);
      });
      assert.notDeepEqual(answers, before, `${step} changed nothing`);
      before = answers;
    }
    await check("the start");
    for (const command of [
      "weather force default storm --for 6h",
      "weather send blizzard --pos 700,200 --radius 150 --for 12h",
      "time advance 2h",
      "time set winter:12",
      "time set 16d9h --rewind",
    ]) {
      server.ctl(command);
      await check(command);
    }
    server.setRules(`${preset("fronts")}
      [weather.kinds.ashfall]
      like = "snow"
      label = "Pluie de cendres 灰"
      colour = "#05504c"
      values = { cough = 1, engine_wear = 0.3 }`);
    server.ctl("config reload");
    server.ctl("weather force all ashfall --for 3h --priority 5");
    await check("a reload");
    assert.equal(before[0].label, "Pluie de cendres 灰");
    // A follower that could not apply a change would catch up by reconnecting, so rule that out.
    assert.deepEqual((await follower.status()).problems, []);

    await server.stop();
    await reaches(follower, "reconnecting");
    assert.equal((await follower.sky("default", Number(before[0].time.game_ms))).forced, true);
    await server.run();
    server.ctl("time advance 4h");
    await check("a restart");
  });

  test("a follower's clock runs on, stands while the server is silent, and resumes", async (t) => {
    const server = await Server.start(t, { running: true });
    const follower = follow(t, server, { heartbeatMs: 300 });
    let { now: latest } = await reaches(follower, "following");
    async function runsOn() {
      const from = latest;
      await eventually(async () => assert.ok((latest = (await follower.status()).now) > from));
    }
    await runsOn();
    setFlagsFromString("--expose-gc");
    runInNewContext("gc")();
    process.kill(server.endpoints.pid, "SIGSTOP");
    try {
      await meets(follower, "silent");
      const { now, problems } = await reaches(follower, "reconnecting");
      assert.ok(now >= latest);
      await eventually(async () => {
        assert.ok((await follower.status()).problems.length > problems.length);
      });
      latest = (await follower.status()).now;
      assert.ok(latest >= now);
      assert.equal((await follower.status()).now, latest);
    } finally {
      process.kill(server.endpoints.pid, "SIGCONT");
    }
    await runsOn();

    await follower.close();
    const { now } = await reaches(follower, "stopped");
    assert.equal((await follower.sky("default", now)).zone.id, "default");
    assert.equal((await follower.status()).now, now);
  });

  test("a follower stops at a wrong, weak or revoked token, and never repeats it", async (t) => {
    const server = await Server.start(t);
    async function stops(follower, token) {
      const { message } = await refusalOf(follower);
      assert.match(message, /token/);
      assert.ok(!message.includes(token));
    }
    for (const token of ["not-the-token", tokenFor(server, "read", "reader")])
      await stops(follow(t, server, { token }), token);

    const token = tokenFor(server);
    // This is how a token is read from a file that Notepad saved.
    const follower = follow(t, server, { token: `\uFEFF${token}\r\n` });
    await reaches(follower, "following");
    server.ctl("token revoke shard");
    await stops(follower, token);
  });

  test("a follower backs off from what may pass, and sends its token only in a header", async (t) => {
    const server = await Server.start(t);
    const whole = exportedTimeline(server);
    const elsewhere = await standIn(t, reply(404));
    const busy = { code: "resource_exhausted", message: 'too "fast" – wait', reason: "too_fast" };
    const { url, requests } = await standIn(
      t,
      reply(502, "<h1>Bad gateway</h1>"),
      reply(429, JSON.stringify(busy)),
      reply(307, "", { location: elsewhere.url }),
      events(message(whole), message("not a change")),
      events({ error: { code: "unavailable", message: "bye", reason: "shutting_down" } }),
      reply(200, 'data: {"data":"iUFM"', { "content-type": "text/event-stream" }),
      events(message(whole.subarray(0, 100), true), message(whole.subarray(100))),
    );
    const follower = start(t, {
      address: `${url}behind/a/proxy/`,
      token: TOKEN,
      heartbeatMs: 9000,
    });
    await meets(follower, "shutting_down");
    const { problems } = await reaches(follower, "following");
    await assertAgrees(server, follower);

    assert.deepEqual(
      problems.map(({ reason }) => reason),
      ["unreachable", "too_fast", "unreachable", "bad_timeline", "shutting_down", "unreachable"],
    );
    assert.equal(problems[1].message, busy.message);
    assert.deepEqual(elsewhere.requests, []);
    for (const { url, headers } of requests) {
      assert.equal(url, "/behind/a/proxy/almanac.v1.AdminService/WatchTimeline?heartbeat_ms=9000");
      assert.equal(headers.authorization, `Bearer ${TOKEN}`);
    }
    // A slow machine only lengthens the waits.
    for (const [i, leastMs] of [120, 245, 495].entries())
      assert.ok(requests[i + 1].at - requests[i].at >= leastMs, `wait ${i}`);
  });

  test("a follower stops at a whole timeline that it cannot read", async (t) => {
    const { url, requests } = await standIn(t, events(message("not a timeline")));
    const { reason } = await refusalOf(start(t, { address: url, token: TOKEN }));
    assert.equal(reason, "bad_timeline");
    assert.equal(requests.length, 1);
  });

  test("a follower takes another world that appears at the same address", async (t) => {
    const [later, earlier] = [await Server.start(t), await Server.start(t)];
    later.ctl("time advance 3h");
    earlier.ctl("weather force all fog");
    const [first, second] = [later, earlier].map((each) => events(message(exportedTimeline(each))));
    const ends = (response) => (first(response), response.end());
    const { url } = await standIn(t, ends, second);
    const follower = start(t, { address: url, token: TOKEN, heartbeatMs: 10_000 });
    await meets(follower, "unreachable");
    const { now } = await reaches(follower, "following");
    const [sky] = await assertAgrees(earlier, follower);
    assert.equal(now, Number(sky.time.game_ms));
  });
}
