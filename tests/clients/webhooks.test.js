// Webhooks and the long poll, against a real server and receivers on loopback.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { test } from "node:test";

import { Webhook } from "standardwebhooks";

import { eventually } from "../web/browser.js";
import { startReceiver } from "./receiver.js";
import { preset, Server, temporaryFolder } from "./server.js";

const HARBOUR = `${preset("fronts")}
[[places]]
id = "harbour"
name = "Gull Harbour"
pos = [640, 480]
alerts = [{ kind = "storm", warning = "real:10m" }]
`;

const add = (server, name, { url }, more) =>
  server.admin("AddWebhook", { name, url, kinds: ["announcement"], ...more });
const announce = (server, text) => server.admin("Announce", { text });
const statusOf = async (server) => (await server.admin("ListWebhooks")).webhooks[0];
const textsOf = ({ taken }) => taken.map(({ json }) => json.data.text);

test("a receiver is told of a storm ten real minutes ahead, and can verify that", async (t) => {
  const [server, receiver] = await Promise.all([
    Server.start(t, { rules: HARBOUR }),
    startReceiver(t),
  ]);
  await server.admin("ForceWeather", { zone_id: "all", kind_id: "clear", length: { text: "9d" } });
  const secret = server.printed(`webhook add backend --url ${receiver.url} --kinds alert`);
  const storm = { zone_id: "all", kind_id: "storm", priority: 1, length: { text: "3h" } };
  const { override } = await server.admin("ForceWeather", { ...storm, at: { text: "+2d" } });
  await server.admin("AdvanceTime", { length: { text: "30h" } });
  await server.admin("ClearWeather", { id: override.id });
  await receiver.awaitTaken(2);
  const [alert, cancelled] = receiver.taken.map(({ body, headers }) =>
    new Webhook(secret).verify(body, headers),
  );
  assert.equal(alert.data.text, "Storm at Gull Harbour in 10m of real time, from 08:00, for 3h.");
  assert.equal(alert.data.due_in_ms, String(24 * 3_600_000));
  assert.deepEqual(
    [cancelled.type, cancelled.data.start_ms],
    ["alert_cancelled", alert.data.start_ms],
  );
  const [{ body, headers }] = receiver.taken;
  assert.throws(() => new Webhook(secret).verify(body.replace("Storm", "Calm"), headers));
});

test("no event is lost or reordered by kill -9, an outage or a 429", async (t) => {
  const [server, receiver] = await Promise.all([Server.start(t), startReceiver(t)]);
  await add(server, "backend", receiver);
  const sent = [];
  const say = async (count) => {
    while (count-- > 0) await announce(server, sent[sent.push(`number ${sent.length}`) - 1]);
  };
  await say(5);
  await server.stop("SIGKILL");
  receiver.stop();
  await server.run();
  await say(5);
  await eventually(async () => assert.match((await statusOf(server)).last_error, /connect/));
  assert.match(
    server.printed("webhook list"),
    /backend +json +announcement +\d+ +Couldn't connect/,
  );
  await server.stop("SIGKILL");
  const { answer } = receiver;
  receiver.answer = (response) => {
    receiver.answer = answer;
    response.writeHead(429, { "retry-after": "1.5" }).end();
  };
  const refused = receiver.requests.length;
  await receiver.resume();
  await server.run();
  await say(5);
  await eventually(() => assert.equal(textsOf(receiver).at(-1), sent.at(-1)));
  assert.deepEqual(
    textsOf(receiver).filter((text, index, all) => text !== all[index - 1]),
    sent,
  );
  const [first, second] = receiver.requests.slice(refused);
  assert.equal(first.headers["webhook-id"], second.headers["webhook-id"]);
  assert.ok(second.at - first.at >= 1500);
  await eventually(async () => assert.equal((await statusOf(server)).lag, "0"));
});

test("a receiver is told which events the log dropped while it was away", async (t) => {
  const server = await Server.start(t, { flags: ["--keep-events", "100"] });
  const receiver = await startReceiver(t);
  await add(server, "backend", receiver);
  receiver.stop();
  await announce(server, "first");
  await eventually(async () => assert.ok((await statusOf(server)).last_error));
  await server.admin("AdvanceTime", { length: { text: "20d" } });
  await announce(server, "last");
  await receiver.resume();
  await receiver.awaitTaken(3);
  const [first, lost, last] = receiver.taken.map(({ json }) => json);
  assert.deepEqual([first.data.text, lost.type, last.data.text], ["first", "events_lost", "last"]);
  assert.deepEqual(
    [lost.data.first, lost.data.last],
    [Number(first.data.sequence) + 1, last.data.sequence - 100],
  );
});

test("receivers that hang, trickle, flood or redirect hold up no other", async (t) => {
  const server = await Server.start(t);
  const elsewhere = await startReceiver(t);
  let flooded = 0;
  function* gigabyte() {
    for (; flooded < 2 ** 30; flooded += 2 ** 16) yield Buffer.alloc(2 ** 16);
  }
  const answers = {
    hangs() {},
    trickles: (response) => response.writeHead(500).write("."),
    floods: (response) => Readable.from(gigabyte()).pipe(response.writeHead(200)),
    redirects: (response) => response.writeHead(307, { location: elsewhere.url }).end(),
  };
  for (const [name, answer] of Object.entries(answers))
    await add(server, name, await startReceiver(t, answer));
  const good = await startReceiver(t);
  await add(server, "good", good);
  for (const text of ["one", "two", "three"]) await announce(server, text);
  await good.awaitTaken(3);
  await eventually(async () => {
    const [hangs, trickles, floods, redirects] = (await server.admin("ListWebhooks")).webhooks;
    assert.deepEqual([hangs.lag, trickles.lag, floods.lag], ["3", "3", "0"]);
    assert.match(redirects.last_error, /307, and redirects are not followed/);
  });
  assert.ok(flooded < 2 ** 27, String(flooded));
  assert.deepEqual(elsewhere.requests, []);
});

test("Discord gets plain text that mentions nobody, within its limits", async (t) => {
  const [server, receiver] = await Promise.all([Server.start(t), startReceiver(t)]);
  await add(server, "tavern", receiver, { format: "discord", kinds: [] });
  await announce(server, "1. @everyone <@&5> **a** [b](https://c) :x: at 14:00");
  await receiver.awaitTaken(1);
  assert.ok(receiver.taken[0].url.endsWith("?wait=true"));
  assert.deepEqual(receiver.taken[0].json, {
    content: String.raw`1\. \@everyone \<\@&5\> \*\*a\*\* \[b\](https:\/\/c) \:x: at 14:00`,
    allowed_mentions: { parse: [] },
    flags: 4,
  });
  for (let count = 0; count < 5; ++count) await announce(server, "*".repeat(280));
  const lines = () => receiver.taken.flatMap(({ json }) => json.content.split("\n"));
  await eventually(() => assert.equal(lines().length, 6));
  for (const [index, { json, at }] of receiver.taken.entries()) {
    assert.ok(json.content.length <= 2000);
    assert.ok(index === 0 || at - receiver.taken[index - 1].at >= 2000);
  }
});

test("a URL is in no log, listing or backup, and bad ones are refused", async (t) => {
  const server = await Server.start(t, { flags: ["--metrics-listen", "127.0.0.1:0"] });
  const receiver = await startReceiver(t, (response) => response.writeHead(404).end());
  await add(server, 'a "b"', receiver);
  await announce(server, "hello");
  assert.equal(
    (await server.admin("TestWebhook", { name: 'A "B"' })).error,
    "The receiver answered 404",
  );
  const metrics = await eventually(async () => {
    const page = await (await fetch(`http://${server.endpoints.metrics}/metrics`)).text();
    assert.ok(page.includes(String.raw`almanac_webhook_failing{webhook="a \"b\""} 1`));
    return page;
  });
  const refusals = [
    [{ url: "file:///s3cr3t" }, /https:\/\/ or http:\/\//],
    [{ url: "s3cr3t.example/x" }, /whole address/],
    [{ url: `${receiver.url} x` }, /spaces/],
    [{ url: receiver.url + "x".repeat(2000) }, /at most 2000 bytes/],
    [{ kinds: ["alret"] }, /alret.*alert/],
    [{ format: "slack" }, /slack/],
    [{ name: 'A "b"' }, /already exists/],
  ];
  for (const [wrong, words] of refusals)
    await assert.rejects(
      add(server, "new", receiver, wrong),
      ({ message }) => words.test(message) && !message.includes("s3cr3t"),
    );
  const { token } = await server.admin("CreateToken", { name: "mod", scopes: ["read", "players"] });
  await assert.rejects(server.admin("ListWebhooks", {}, token), { code: "permission_denied" });
  for (let count = 1; count < 32; ++count) await add(server, `n${count}`, receiver);
  await assert.rejects(add(server, "more", receiver), /the limit is 32/);

  const backup = join(temporaryFolder(t), "backup.db");
  server.printed(`backup ${backup}`);
  const shown = ["--json webhook list", "audit", "config resolve"].map((line) =>
    server.printed(line),
  );
  for (const text of [...shown, metrics, server.log, readFileSync(backup, "latin1")])
    assert.ok(!text.includes("s3cr3t"));
  assert.equal(statSync(join(server.data, "webhooks.json")).mode & 0o77, 0);
  assert.equal(server.printed("webhook remove n1"), "Removed n1.");
});

test("ListEvents waits for an event of the kinds asked for, its time limit, or a stop", async (t) => {
  const server = await Server.start(t, { rules: HARBOUR });
  const list = async (query) =>
    (await fetch(`${server.skyPage}almanac.v1.WorldService/ListEvents?${query}`)).json();
  const { cursor, events } = await list("wait_ms=30");
  assert.deepEqual(events, []);
  const query = (after) =>
    `after_sequence=${after}&kinds=EVENT_KIND_ANNOUNCEMENT&zone_id=harbour&wait_ms=60000`;
  const waiting = Array.from({ length: 12 }, () => list(query(cursor)));
  await server.admin("AdvanceTime", { length: { text: "100d" } });
  assert.equal((await list(`after_sequence=${cursor}`)).events.length, 1024);
  await announce(server, "hello");
  const replies = await Promise.all(waiting);
  for (const reply of replies)
    assert.deepEqual(
      reply.events.map(({ text }) => text),
      ["hello"],
    );
  assert.match((await list("wait_ms=60001")).message, /from 0 to 60000/);
  assert.match((await list("zone_id=harbor")).message, /harbor/);
  const last = list(query(replies[0].cursor));
  await list("wait_ms=200");
  await server.stop();
  assert.equal((await last).code, "unavailable");
});
