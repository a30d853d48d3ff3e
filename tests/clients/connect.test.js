// The HTTP ports, as Connect's own client for Node sees them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";

import { createFileRegistry, fromBinary, fromJson, toJson } from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-node";

import { pin } from "../../examples/node/invitation.mjs";
import { BIN, first, ROOT, Server } from "./server.js";

function describeApi() {
  const cwd = join(ROOT, "proto");
  const protos = readdirSync(join(cwd, "almanac/v1")).map((name) => `almanac/v1/${name}`);
  const folder = mkdtempSync(join(tmpdir(), "almanac-"));
  try {
    execFileSync("protoc", ["--include_imports", "-o", join(folder, "api"), ...protos], { cwd });
    return readFileSync(join(folder, "api"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const api = createFileRegistry(fromBinary(FileDescriptorSetSchema, describeApi()));
const zone = (value) => ({ place: { case: "zoneId", value } });
const iterate = (stream) => stream[Symbol.asyncIterator]();

function refusal(code, reason, sentence = /\w/) {
  return (error) => {
    assert.ok(error instanceof ConnectError, error);
    assert.deepEqual(
      [Code[error.code], error.metadata.get("almanac-reason")],
      [Code[code], reason],
    );
    assert.match(error.rawMessage, sentence);
    return true;
  };
}

for (const useBinaryFormat of [false, true]) {
  function client(service, baseUrl, secret, nodeOptions) {
    const authorize = (next) => (request) => {
      if (secret) request.header.set("authorization", `Bearer ${secret}`);
      return next(request);
    };
    const options = { baseUrl, useBinaryFormat, nodeOptions, interceptors: [authorize] };
    const transport = createConnectTransport({ httpVersion: "1.1", ...options });
    return createClient(api.getService(`almanac.v1.${service}`), transport);
  }

  async function start(t) {
    const server = await Server.start(t, { rules: null });
    const world = client("WorldService", `http://${server.endpoints.http}`);
    const admin = client("AdminService", `http://${server.endpoints.admin_http}`, server.token);
    return { server, world, admin };
  }

  describe(useBinaryFormat ? "binary" : "JSON", { timeout: 60_000 }, () => {
    test("a unary call gives what gRPC gives", async (t) => {
      const { server, world } = await start(t);
      const Sky = api.getMessage("almanac.v1.Sky");
      const { sky } = await world.getSky({ place: { case: "position", value: { x: 64, y: 48 } } });
      const expected = fromJson(Sky, server.ctl("sky --pos 64,48").sky);
      assert.deepEqual(toJson(Sky, sky), toJson(Sky, expected));
      assert.equal((await world.getWorld({})).kinds[0].id, "clear");
    });

    test("a stream shows an operator's change in the frame that the reply names", async (t) => {
      const { world, admin } = await start(t);
      const frames = iterate(world.watchSky(zone("default")));
      assert.equal((await first(frames)).sky.forced, false);
      const forced = await admin.forceWeather({ zoneId: "default", kindId: "storm" });
      const { sky } = await first(frames, ({ sequence }) => sequence >= forced.sequence);
      assert.deepEqual([sky.kindId, sky.overrideId], ["storm", forced.override.id]);
      const { zones } = await first(iterate(world.watchZones({})));
      assert.equal(zones.find(({ zoneId }) => zoneId === "default").kindId, "storm");
    });

    test("events resume from a cursor", async (t) => {
      const { server, world } = await start(t);
      const { cursor } = await first(iterate(world.watchEvents({})));
      server.ctl("announce Füße-🌧");
      const messages = iterate(world.watchEvents({ afterSequence: cursor }));
      await first(messages, ({ events }) => events.some(({ text }) => text === "Füße-🌧"));
    });

    test("a refusal has its code, sentence and reason", async (t) => {
      const { world, admin } = await start(t);
      const unknownZone = refusal(Code.NotFound, "unknown_zone", /atlantis/);
      await assert.rejects(world.getSky(zone("atlantis")), unknownZone);
      await assert.rejects(first(iterate(world.watchSky(zone("atlantis")))), unknownZone);
      await assert.rejects(
        admin.setScale({ scale: -1 }),
        refusal(Code.InvalidArgument, "bad_argument"),
      );
    });

    test("a stopping server says so at the end of a stream", async (t) => {
      const { server, world } = await start(t);
      const frames = iterate(world.watchSky({}));
      await first(frames);
      const ended = assert.rejects(
        first(frames, () => false),
        refusal(Code.Unavailable, "shutting_down"),
      );
      await Promise.all([ended, server.stop()]);
    });

    test("an admin call needs the token and the admin port", async (t) => {
      const { server } = await start(t);
      for (const token of ["", "not-the-token"]) {
        const stranger = client("AdminService", `http://${server.endpoints.admin_http}`, token);
        const unauthenticated = refusal(Code.Unauthenticated, "unauthenticated");
        await assert.rejects(stranger.resumeClock({}), unauthenticated);
        await assert.rejects(first(iterate(stranger.backup({}))), unauthenticated);
      }
      const misplaced = client("AdminService", `http://${server.endpoints.http}`, server.token);
      await assert.rejects(misplaced.resumeClock({}), { code: Code.Unimplemented });
      assert.equal(server.ctl("sky").sky.paused, true);
    });

    test("a backup arrives whole, and can be restored", async (t) => {
      const { server, admin } = await start(t);
      server.ctl("weather force default fog --for 1d");
      const parts = [];
      for await (const { data } of admin.backup({})) parts.push(data);
      const [copy, data] = ["copy.db", "restored"].map((name) => join(server.data, name));
      writeFileSync(copy, Buffer.concat(parts));
      execFileSync(join(BIN, "almanac-server"), ["--data", data, "--restore", copy]);
    });

    test("over TLS, calls and streams need the invitation's secret", async (t) => {
      const server = await Server.start(t, { rules: null, flags: ["--tls"] });
      const { fingerprint, join_secret } = server.ctl("invite");
      const tls = await pin(server.endpoints.http, fingerprint);
      const guest = client("WorldService", `https://${server.endpoints.http}`, join_secret, tls);
      assert.equal((await guest.getSky({})).sky.zoneId, "default");
      assert.equal((await first(iterate(guest.watchSky({})))).sky.zoneId, "default");

      const stranger = client("WorldService", `https://${server.endpoints.http}`, "guess", tls);
      const unauthenticated = refusal(Code.Unauthenticated, "unauthenticated");
      await assert.rejects(stranger.getSky({}), unauthenticated);
      await assert.rejects(first(iterate(stranger.watchSky({}))), unauthenticated);

      const admin = client(
        "AdminService",
        `https://${server.endpoints.admin_http}`,
        server.token,
        tls,
      );
      await admin.resumeClock({});
      assert.equal((await guest.getSky({})).sky.paused, false);
    });
  });
}
