// Who gets in to the sky page: invitations, certificates, and the limits on one address.
import assert from "node:assert/strict";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";

import { WebSocket } from "ws";

import { Server } from "../clients/server.js";
import { launchTrusting, makeAuthority } from "./authority.js";
import { eventually, launch, openPage, pageTest, PHONE, REFUSALS, shows } from "./browser.js";
import { hearsNews, reads, showsSky } from "./sky-page.js";

/** Waits until each named invitation has that many streams open. */
const streamsAre = (server, expected) =>
  eventually(async () => {
    const { invitations } = await server.admin("ListInvitations");
    const streams = Object.fromEntries(invitations.map(({ name, streams }) => [name, streams]));
    assert.deepEqual(streams, expected);
  });

pageTest(
  "an invitation-only world asks for one, and keeps the secret out of the address",
  async (t) => {
    const server = await Server.start(t, { flags: ["--tls"] });
    const shared = await server.admin("Invite");
    const invited = await openPage(t, shared.sky_page);
    await showsSky(invited, server, {});
    assert.equal(invited.url(), server.skyPage);
    await invited.reload();
    await showsSky(invited, server, {});

    const page = await openPage(t, server.skyPage, { expected: [REFUSALS] });
    const enter = async (text) => {
      await page.getByLabel("Paste the invitation").fill(text);
      await page.keyboard.press("Enter");
    };
    await enter("0123456789abcdef");
    await shows(page.getByRole("alert"), "does not accept");
    await enter((await server.admin("Invite", { name: "mira" })).invitation);
    await page.locator("#hero").waitFor();
    await showsSky(page, server, {});
    await server.admin("RevokeInvitation", { name: "mira" });
    await shows(page.getByRole("alert"), "revoked");
    await enter(shared.join_secret);
    await page.locator("#hero").waitFor();
  },
);

pageTest("a link that was revoked does not cost the visitor a working invitation", async (t) => {
  const server = await Server.start(t, { flags: ["--tls"] });
  const old = await server.admin("Invite", { name: "old" });
  await server.admin("RevokeInvitation", { name: "old" });
  const working = await server.admin("Invite", { name: "mira" });
  const page = await openPage(t, working.sky_page, { expected: [REFUSALS] });
  await showsSky(page, server, {});

  // The link is followed in the open page first, and then loads the page afresh.
  for (const before of [server.skyPage, "about:blank"]) {
    if (before !== page.url()) await page.goto(before);
    await page.goto(old.sky_page);
    await shows(page.locator("#link-note"), "no longer works");
    await hearsNews(page, server);
    await page.reload();
    await showsSky(page, server, {});
    await shows(page.locator("#days"), "Today");
  }

  // A link that works does replace it.
  await page.goto((await server.admin("Invite", { name: "new" })).sky_page);
  await streamsAre(server, { mira: 0, new: 3 });
  await server.admin("RevokeInvitation", { name: "mira" });
  await page.reload();
  await showsSky(page, server, {});
});

pageTest("a new link outlasts a reload that comes before the server's answer", async (t) => {
  const server = await Server.start(t, { flags: ["--tls"] });
  const first = await server.admin("Invite", { name: "mira" });
  const page = await openPage(t, first.sky_page, { expected: [REFUSALS] });
  await showsSky(page, server, {});
  const second = await server.admin("Invite", { name: "new" });

  // The page's own listener runs first, so it has taken the secret but can have had no answer.
  await Promise.all([
    page.waitForEvent("load"),
    page.evaluate((link) => {
      window.WebSocket = class extends EventTarget {
        close() {}
      };
      addEventListener("hashchange", () => location.reload());
      location.href = link;
    }, second.sky_page),
  ]);
  await showsSky(page, server, {});
  await streamsAre(server, { mira: 0, new: 3 });
});

pageTest("renewing the shared invitation shuts its pages out, until the new link", async (t) => {
  const server = await Server.start(t, { flags: ["--tls"] });
  const { sky_page } = await server.admin("Invite");
  const page = await openPage(t, sky_page, { expected: [REFUSALS] });
  await showsSky(page, server, {});
  const renewed = await server.admin("Invite", { renew: true });
  await shows(page.getByRole("alert"), "revoked");
  assert.ok(await page.locator("#page").isHidden());
  await page.goto(renewed.sky_page);
  await page.locator("#hero").waitFor();
  await reads(page.locator("#notice"), "");
});

pageTest("a browser that trusts the certificate's authority needs no exception", async (t) => {
  const tls = makeAuthority(t);
  const trusting = await launchTrusting(t, tls.root, ".pki/nssdb", (home) => launch({ home }));
  const strict = { ignoreHTTPSErrors: false };

  const server = await Server.start(t, { tls });
  const { sky_page } = server.ctl("invite --unpinned");
  const page = await openPage(t, sky_page, { ...strict, browser: trusting });
  await showsSky(page, server, {});
  await shows(page.locator("#days"), "Tomorrow");
  await server.admin("ForceWeather", { zone_id: "all", kind_id: "storm" });
  await shows(page.locator("#sky-label"), "Storm");
  await assert.rejects(openPage(t, sky_page, strict), /ERR_CERT_AUTHORITY_INVALID/);
});

const SCHOOL = { "x-forwarded-for": "203.0.113.7" };

/** Makes a page's requests as a browser does, on six connections that it keeps, and opens its streams. */
async function imitate(t, { requests, streams }) {
  const agent = new Agent({ keepAlive: true, maxSockets: 6 });
  t.after(() => agent.destroy());
  await Promise.all(
    requests.map(async ({ url, method, body }) => {
      const headers = { ...SCHOOL, "content-type": "application/json" };
      const [reply] = await once(request(url, { agent, method, headers }).end(body), "response");
      const said = await text(reply);
      assert.equal(reply.statusCode, 200, `${url}: ${said}`);
    }),
  );
  for (const url of streams) {
    const socket = new WebSocket(url, { headers: SCHOOL });
    t.after(() => socket.terminate());
    const [first] = await once(socket, "message");
    assert.equal(JSON.parse(first).error, undefined, url);
  }
}

// Thirty real pages take long on a small machine, so all but ALMANAC_PUPILS of them are imitations.
pageTest("a class of 30 at one address all get in", async (t) => {
  const realCount = Number(process.env.ALMANAC_PUPILS ?? 2);
  const server = await Server.start(t, { flags: ["--trusted-proxy", "127.0.0.1"] });
  const open = () => openPage(t, server.skyPage, { ...PHONE, extraHTTPHeaders: SCHOOL });
  const showsAll = async (page, label) => {
    for (const part of ["#sky-label", "#days", "#zones", ".radar .legend"])
      await shows(page.locator(part), label);
    await shows(page.locator("#events"), "Full moon");
    await reads(page.locator("#notice"), "");
  };
  await server.admin("ForceWeather", { zone_id: "all", kind_id: "fog" });

  const pages = [await open()];
  const visit = { requests: [], streams: [] };
  await showsAll(pages[0], "Fog");
  pages[0].on("request", (it) =>
    visit.requests.push({ url: it.url(), method: it.method(), body: it.postData() }),
  );
  pages[0].on("websocket", (socket) => visit.streams.push(socket.url()));
  await pages[0].reload();
  await showsAll(pages[0], "Fog");
  const recorded = structuredClone(visit);
  assert.equal(recorded.streams.length, 3);

  await Promise.all(Array.from({ length: 30 - realCount }, () => imitate(t, recorded)));
  while (pages.length < realCount) pages.push(await open());
  await server.admin("ForceWeather", { zone_id: "all", kind_id: "storm" });
  for (const page of pages) await showsAll(page, "Storm");
});
