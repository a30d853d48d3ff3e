// The sky page and a plain EventSource, with a relay or a proxy between them and the server.
import assert from "node:assert/strict";
import { request } from "node:http";
import { connect } from "node:net";

import { Server, startNats, startRelay } from "../clients/server.js";
import { eventually, listen, openPage, OUTAGES, pageTest, shows } from "./browser.js";
import { startNginx } from "./nginx.js";
import { hearsNews, radarHasStorm, reads, showsSky } from "./sky-page.js";

pageTest("a relay's page is stale while it has no server, and then catches up", async (t) => {
  const nats = await startNats(t);
  const server = await Server.start(t, { flags: ["--nats", nats] });
  const relay = await startRelay(t, nats);
  const open = () => openPage(t, relay, { expected: [OUTAGES] });
  const [page, roaming] = [await open(), await open()];
  await showsSky(page, server, {});
  await shows(page.locator("#days"), "Tomorrow");
  await shows(page.locator("#events"), "Full moon");
  await shows(page.locator(".radar .legend"), "Cloudy");
  await hearsNews(page, server);

  await server.stop();
  await shows(page.locator("#notice"), "This relay has lost its server.");
  await roaming.getByRole("button", { name: "Mirefen" }).click();
  await shows(roaming.locator("#notice"), "may be out of date");
  const late = await open();
  await shows(late.locator("#notice"), "Reconnecting");
  await reads(roaming.locator("#place-name"), "Temperate plains");

  await server.run();
  await server.admin("SetTime", { to: { text: "summer" } });
  await server.admin("ForceWeather", { zone_id: "all", kind_id: "storm" });
  await server.admin("Announce", { text: "We are back." });
  await shows(page.locator("#news"), "We are back.");
  await reads(roaming.locator("#place-name"), "Mirefen");
  for (const each of [page, roaming, late]) {
    await showsSky(each, server, each === roaming ? { zone_id: "mirefen" } : {});
    await reads(each.locator("#notice"), "");
    await shows(each.locator("#days"), "Storm");
    await shows(each.locator("#zones"), "Storm");
    await shows(each.locator("#events"), "Summer");
    await eventually(async () => assert.ok(await radarHasStorm(each, 0.5, 0.5)));
  }
});

pageTest("the page works under a path behind a proxy", async (t) => {
  const server = await Server.start(t);
  const [host, port] = server.endpoints.http.split(":");
  const inner = (url) => (url.startsWith("/weather/") ? url.slice("/weather".length) : "/outside");
  const proxy = await listen(t, (incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const forwarded = request({ host, port, method, headers, path: inner(url) }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  proxy.server.on("upgrade", ({ url, headers }, socket) => {
    const upstream = connect(port, host);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${inner(url)} HTTP/1.1\r\n${lines.join("")}\r\n`);
    socket.on("error", () => upstream.destroy()).pipe(upstream);
    upstream.on("error", () => socket.destroy()).pipe(socket);
  });
  const page = await openPage(t, `${proxy.url}weather/`);
  await showsSky(page, server, {});
  await shows(page.locator("#days"), "Today");
});

pageTest("behind nginx, an EventSource misses no event through a restart", async (t) => {
  const server = await Server.start(t, { flags: ["--tls", "--trusted-proxy", "127.0.0.1"] });
  const { join_secret } = await server.admin("Invite");
  const nginx = await startNginx(t, server, "sky.example.org");
  const page = await openPage(t, `${nginx.url}#join_secret=${join_secret}`, {
    expected: [OUTAGES],
  });
  await hearsNews(page, server);
  await page.evaluate((secret) => {
    const source = new EventSource(`almanac.v1.WorldService/WatchEvents?join_secret=${secret}`);
    const seen = (window.seen = { source, messages: 0, breaks: 0, events: [] });
    source.onerror = () => seen.breaks++;
    source.onmessage = ({ data }) => {
      seen.messages++;
      seen.events.push(...(JSON.parse(data).events ?? []));
    };
  }, join_secret);
  const seen = () =>
    page.evaluate(() => ({ ...window.seen, source: window.seen.source.readyState }));
  const announced = async () =>
    (await seen()).events
      .filter(({ kind }) => kind === "EVENT_KIND_ANNOUNCEMENT")
      .map(({ text }) => text);
  await eventually(async () => assert.ok((await seen()).messages > 0));
  await server.admin("Announce", { text: "Before." });
  await eventually(async () => assert.deepEqual(await announced(), ["Before."]));

  // On other ports the server makes events that nobody behind nginx can have heard.
  await server.stop();
  const { endpoints } = server;
  server.endpoints = undefined;
  await server.run();
  await server.admin("AdvanceTime", { length: { text: "2h" } });
  await server.admin("Announce", { text: "Meanwhile." });
  await server.stop();
  // The first break is the stream's end, and the second is nginx's answer in the server's place.
  await eventually(async () => assert.ok((await seen()).breaks >= 2));
  const CLOSED = 2;
  assert.notEqual((await seen()).source, CLOSED);

  server.endpoints = endpoints;
  await server.run();
  await server.admin("Announce", { text: "After." });
  await eventually(async () =>
    assert.deepEqual(await announced(), ["Before.", "Meanwhile.", "After."]),
  );
  const sequences = (await seen()).events.map(({ sequence }) => Number(sequence));
  assert.deepEqual(
    sequences,
    sequences.map((_, i) => sequences[0] + i),
  );
  await shows(page.locator("#news"), "Meanwhile.");
  await reads(page.locator("#notice"), "");
});
