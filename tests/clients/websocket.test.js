// The streams over WebSockets, as the library `ws` sees them.
import assert from "node:assert/strict";
import { on, once } from "node:events";
import { describe, test } from "node:test";

import WebSocket from "ws";

import { pin } from "../../examples/node/invitation.mjs";
import { first, Server } from "./server.js";

const WORLD = "almanac.v1.WorldService";
const PLAY = "almanac.v1.PlayService/Play";
const JOIN = { join: { name: "Wren", token: "sixteen bytes or more" } };

async function open(url, options) {
  const socket = new WebSocket(url, options);
  const frames = on(socket, "message", { close: ["close"] });
  const closed = new Promise((resolve) => socket.on("close", resolve));
  async function* parse() {
    for await (const [bytes, isBinary] of frames) {
      assert.equal(isBinary, false);
      yield JSON.parse(bytes);
    }
  }
  const messages = parse();
  await once(socket, "open");
  return {
    socket,
    closed,
    send: (message) => socket.send(JSON.stringify(message)),
    next: (passes) => first(messages, passes),
    /** Checks that the refusal is the last message, and that a close frame follows it. */
    async refused(code, reason) {
      const { error } = await first(messages, (message) => message.error);
      assert.deepEqual([error.code, error.reason], [code, reason]);
      assert.match(error.message, /\w/);
      assert.equal((await messages.next()).done, true);
      assert.equal(await closed, reason === "shutting_down" ? 1001 : 1008);
    },
  };
}

describe("WebSockets", { timeout: 60_000 }, () => {
  async function start(t, ...flags) {
    const server = await Server.start(t, { rules: null, flags });
    return { server, connect: (path) => open(`ws://${server.endpoints.http}/${path}`) };
  }

  test("WatchSky takes its request from the query, or the first message, or neither", async (t) => {
    const { server, connect } = await start(t, "--preset", "archipelago");
    const byQuery = await connect(`${WORLD}/WatchSky?zone_id=caldera`);
    assert.deepEqual((await byQuery.next()).sky, server.ctl("sky --zone caldera").sky);
    const byMessage = await connect(`${WORLD}/WatchSky`);
    byMessage.send({ zoneId: "caldera" });
    assert.equal((await byMessage.next()).sky.zone_id, "caldera");
    const byDefault = await connect(`${WORLD}/WatchSky`);
    assert.equal((await byDefault.next()).sky.zone_id, "default");

    server.ctl("weather force caldera storm");
    for (const stream of [byQuery, byMessage]) {
      await stream.next(({ sky }) => sky.kind_id === "storm" && sky.forced);
    }
  });

  test("heartbeats come while nothing changes", async (t) => {
    const { connect } = await start(t);
    const stream = await connect(`${WORLD}/WatchZones?heartbeat_ms=100`);
    const { zones } = await stream.next();
    // At the default heartbeat, these would outlast the test's time limit.
    for (let count = 0; count < 8; ++count) assert.deepEqual((await stream.next()).zones, zones);
  });

  test("FollowSky moves with text, binary and fragmented messages", async (t) => {
    const { server, connect } = await start(t, "--preset", "archipelago");
    const stream = await connect(`${WORLD}/FollowSky`);
    const arrive = (zone) => stream.next(({ sky }) => sky.zone_id === zone);
    stream.send({ zone_id: "caldera" });
    await arrive("caldera");
    stream.socket.send(Buffer.from('{"position": {"x": -50, "y": -50}}'));
    await arrive(server.ctl("sky --pos=-50,-50").sky.zone_id);

    stream.socket.send('{"zone_id": ', { fin: false });
    stream.socket.ping("between fragments");
    assert.equal(String((await once(stream.socket, "pong"))[0]), "between fragments");
    stream.socket.send('"cald', { fin: false });
    stream.socket.send('era"}');
    await arrive("caldera");

    stream.send({ zone_id: "atlantis" });
    await stream.refused("not_found", "unknown_zone");
  });

  test("WatchEvents delivers events, and resumes from a cursor", async (t) => {
    const { server, connect } = await start(t);
    const says = (words) => (message) => message.events.some(({ text }) => text === words);
    const live = await connect(`${WORLD}/WatchEvents`);
    live.send({});
    await live.next();
    server.ctl("announce first");
    const { cursor } = await live.next(says("first"));
    live.socket.close(1000);
    assert.equal(await live.closed, 1000);

    server.ctl("announce second");
    const resumed = await connect(`${WORLD}/WatchEvents?after_sequence=${cursor}`);
    const missed = await resumed.next(({ events }) => events.length > 0);
    assert.deepEqual([says("first")(missed), says("second")(missed)], [false, true]);
  });

  test("a player joins, steps and is kicked", async (t) => {
    const { server, connect } = await start(t);
    const player = await connect(PLAY);
    player.send(JOIN);
    const { terms, self, tiles } = await player.next();
    assert.equal(terms.name, "Wren");
    assert.ok(tiles.length > 0);

    player.send({ input: { number: 1, verb: "VERB_STEP", direction: "DIRECTION_EAST" } });
    const stepped = await player.next(({ outcomes }) => outcomes.length > 0);
    assert.deepEqual([stepped.applied, stepped.outcomes[0].reason], ["1", ""]);
    assert.deepEqual(stepped.self.position, { x: self.position.x + 1, y: self.position.y });

    const thief = await connect(PLAY);
    thief.send({ join: { ...JOIN.join, token: "another sixteen bytes" } });
    await thief.refused("already_exists", "name_taken");
    server.ctl("player kick Wren");
    await player.refused("aborted", "kicked");
  });

  test("a refusal is the last message", async (t) => {
    const { server, connect } = await start(t, "--preset", "engine");
    const lost = await connect(`${WORLD}/WatchSky?zone_id=atlantis`);
    await lost.refused("not_found", "unknown_zone");
    for (const text of ["not JSON", '{"no_such_field": 1}']) {
      const confused = await connect(`${WORLD}/FollowSky`);
      confused.socket.send(text);
      await confused.refused("invalid_argument", "bad_argument");
    }
    const player = await connect(PLAY);
    player.send(JOIN);
    await player.refused("failed_precondition", "play_is_off");

    const watcher = await connect(`${WORLD}/WatchSky?zone_id=default`);
    await watcher.next();
    await Promise.all([watcher.refused("unavailable", "shutting_down"), server.stop()]);
  });

  test("over TLS, the secret goes in a header or the query, until it is revoked", async (t) => {
    const server = await Server.start(t, { rules: null, flags: ["--tls"] });
    const { fingerprint, join_secret } = server.ctl("invite --name wren");
    const tls = await pin(server.endpoints.http, fingerprint);
    const watch = `wss://${server.endpoints.http}/${WORLD}/WatchSky?zone_id=default`;
    for (const query of ["", "&join_secret=guess"]) {
      await (await open(watch + query, tls)).refused("unauthenticated", "unauthenticated");
    }

    const watcher = await open(watch, {
      ...tls,
      headers: { authorization: `Bearer ${join_secret}` },
    });
    assert.equal((await watcher.next()).sky.zone_id, "default");
    const player = await open(
      `wss://${server.endpoints.http}/${PLAY}?join_secret=${join_secret}`,
      tls,
    );
    player.send(JOIN);
    assert.equal((await player.next()).terms.name, "Wren");

    server.ctl("invite revoke wren");
    await watcher.refused("unauthenticated", "unauthenticated");
    await player.next((message) => message.error);
  });
});
