// The console, in Chromium, against a real server.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after, before } from "node:test";

import {
  assertFitsWidth,
  clickMap,
  eventually,
  launch,
  listen,
  openPage,
  OUTAGES,
  pageTest,
  PHONE,
  REFUSALS,
  shows,
} from "./browser.js";
import { MARKUP, preset, Server } from "./server.js";

const HOUR_MS = 3_600_000;

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const visit = (page, title) => page.getByRole("link", { name: title }).click();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const type = (page, label, text) =>
  page.getByLabel(label, { exact: true }).filter({ visible: true }).fill(text);
const answer = (page, name) => press(page.getByRole("dialog"), name);
const reports = (page, text) => shows(page.locator("#toast"), text);
const region = (page, name) => page.getByRole("region", { name, exact: true });
const gameMs = async (server) => Number((await server.admin("GetStatus")).time.game_ms);

async function signIn(t, server, title, options) {
  const { link } = await server.admin("CreateConsoleLink", { author: "mira" });
  const page = await openPage(t, browser, link, options);
  await visit(page, title);
  return page;
}

pageTest("a link signs in once, and signing out ends the session", async (t) => {
  const server = await Server.start(t);
  const { link } = await server.ctl("console");
  const page = await openPage(t, browser, link);
  await shows(region(page, "Health"), "Healthy");
  assert.equal(page.url(), server.console);
  await page.reload();
  await shows(page.locator("#now"), "Spring 17, year 1, 08:00");

  const second = await openPage(t, browser, link, { expected: [REFUSALS] });
  await shows(second.getByRole("alert"), "has been used");
  assert.ok(await second.locator("#page").isHidden());

  const { token } = JSON.parse(await page.evaluate(() => Object.values(sessionStorage)[0]));
  await server.admin("GetStatus", {}, token);
  await press(page, "Sign out");
  await page.getByText("almanacctl console").waitFor();
  await assert.rejects(server.admin("GetStatus", {}, token), { code: "unauthenticated" });
});

pageTest("the clock is paused, scaled and moved, and a move is previewed first", async (t) => {
  const server = await Server.start(t);
  const page = await signIn(t, server, "Clock", { expected: [REFUSALS] });
  const start = await gameMs(server);
  await type(page, "Jump to", "winter");
  await press(page, "Preview the jump");
  await shows(page.getByRole("dialog"), "Winter 1, year 1, 00:00");
  await shows(page.getByRole("dialog"), "New season\t3 times");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal(await gameMs(server), start);

  await press(page, "Preview the jump");
  await answer(page, "Skip");
  await reports(page, "It is now Winter 1");
  const winter = await gameMs(server);
  assert.equal(winter, 90 * 24 * HOUR_MS);

  await type(page, "Advance by", "5h");
  await press(page, "Preview the advance");
  await answer(page, "Advance");
  await shows(page.locator("#now"), "Winter 1, year 1, 05:00");

  await type(page, "Jump to", "-2h");
  await press(page, "Preview the jump");
  await shows(region(page, "Jump").getByRole("alert"), "rewind");
  await page.getByLabel("Allow a rewind").check();
  await press(page, "Preview the jump");
  await shows(page.getByRole("dialog"), "is discarded");
  await answer(page, "Rewind");
  await eventually(async () => assert.equal(await gameMs(server), winter + 3 * HOUR_MS));

  await type(page, "Scale", "2.5");
  await press(page, "Set the scale");
  await press(page, "Resume");
  await shows(page.locator("#pace"), "Running ×2.5");
  await press(page, "Pause");
  await eventually(async () => assert.ok((await server.admin("GetStatus")).paused));

  await visit(page, "Audit log");
  await shows(page.getByRole("row", { name: "time pause" }).first(), "mira");
});

pageTest("weather is forced, sent, explained and cleared from the map", async (t) => {
  const server = await Server.start(t);
  const overrides = async () => (await server.admin("ListOverrides")).overrides;
  const page = await signIn(t, server, "Weather");
  await clickMap(page, 0.5, 0.9);
  await shows(region(page, "The chosen place"), "Sunscar");
  await page.getByRole("combobox").selectOption("Blizzard");
  await type(page, "Reason", MARKUP);
  await press(page, "Force weather");
  await shows(region(page, "Overrides"), MARKUP);
  const [{ zone_id, label, author, reason, start, end }] = await overrides();
  assert.deepEqual([zone_id, label, author, reason], ["sunscar", "Blizzard", "mira", MARKUP]);
  assert.equal(end.game_ms - start.game_ms, 6 * HOUR_MS);
  await shows(page.locator(".radar .legend"), "Blizzard");

  await press(page, "Why this?");
  await shows(page.locator(".steps"), "Override 1 wins");
  const { front } = await server.admin("ExplainWeather", { position: { x: 640, y: 864 } });
  await shows(page.locator(".steps"), `the rank ${Number(front.rank.toFixed(3))},`);
  await page.getByRole("slider").fill("12");
  await shows(page.locator(".steps"), "None, so the natural weather shows.");

  await press(page, "Send");
  await clickMap(page, 0.25, 0.5);
  await type(page, "Heading, 90 is east", "180");
  await type(page, "Starts", "+2h");
  await press(page, "Send weather");
  await shows(region(page, "Overrides"), "going south Scheduled");
  const { path } = (await overrides())[1];
  assert.ok(Math.hypot(path.start.x - 320, path.start.y - 480) < 5);
  assert.deepEqual([path.radius, path.toward_deg], [100, 180]);

  await press(page, "Clear override 1");
  await answer(page, "Cancel");
  assert.equal((await overrides()).length, 2);
  await press(page, "Clear override 1");
  await answer(page, "Clear");
  await reports(page, "Cleared override 1");
  assert.deepEqual(
    (await overrides()).map(({ id }) => id),
    ["2"],
  );

  await server.admin("ForceWeather", { zone_id: "all", kind_id: "fog" });
  await press(page, "Clear all");
  await answer(page, "Clear all");
  await shows(region(page, "Overrides"), "No weather is forced");
});

pageTest("a change whose answer is lost is made once", async (t) => {
  const server = await Server.start(t, { rules: preset("engine") });
  const page = await signIn(t, server, "Weather", { expected: [OUTAGES] });
  const loseAnswer = async (route) => {
    await route.fetch();
    await route.abort();
  };
  await page.route("**/ForceWeather", loseAnswer, { times: 1 });
  await page.getByLabel("In every zone").check();
  await press(page, "Force weather");
  await reports(page, "Override 1: Storm in every zone.");
  assert.equal((await server.admin("ListOverrides")).overrides.length, 1);
  await press(page, "Why this?");
  await shows(page.locator(".steps"), "Momentum");
});

pageTest("players are kicked, banned, reset and deleted", async (t) => {
  const server = await Server.start(t);
  const players = async () => (await server.admin("ListPlayers")).players;
  const socket = await server.join("Tomas");
  (await server.join("Ida")).close();
  const page = await signIn(t, server, "Players");

  const closed = once(socket, "close");
  await press(page, "Kick Tomas");
  await answer(page, "Kick");
  await closed;

  await press(page, "Ban Tomas");
  await type(page, "Reason, which the player sees", MARKUP);
  await answer(page, "Ban");
  await shows(page.getByRole("row", { name: "Tomas" }), MARKUP);
  assert.equal((await players())[0].ban_reason, MARKUP);
  await press(page, "Unban Tomas");
  await reports(page, "Lifted");
  assert.equal((await players())[0].banned, false);

  await press(page, "Reset Tomas");
  await answer(page, "Reset");
  await shows(page.getByRole("row", { name: "Tomas" }), "Unclaimed");

  await press(page, "Delete Tomas");
  await answer(page, "Cancel");
  assert.equal((await players()).length, 2);
  await press(page, "Delete Tomas");
  await answer(page, "Delete");
  await reports(page, "Deleted 1 player");
  assert.deepEqual(
    (await players()).map(({ name }) => name),
    ["Ida"],
  );

  await press(page, "Preview the deletion");
  await reports(page, "Nobody would be deleted");
  await type(page, "Away for, in real days", "0.00000002");
  await press(page, "Preview the deletion");
  await shows(page.getByRole("dialog"), "Ida");
  await answer(page, "Delete");
  await shows(region(page, "Players"), "Nobody has joined");
});

pageTest("invitations are made, revoked and renewed over TLS", async (t) => {
  const server = await Server.start(t, { flags: ["--tls"] });
  const shared = await server.admin("Invite");
  const page = await signIn(t, server, "Invitations");
  const invitation = page.getByRole("textbox", { name: "Invitation", exact: true });
  await press(page, "Get an invitation");
  assert.equal(await invitation.inputValue(), shared.invitation);
  assert.equal(
    await page.getByRole("textbox", { name: "Link to the sky page" }).inputValue(),
    shared.sky_page,
  );

  await type(page, "Name", "ida");
  await press(page, "Get an invitation");
  await press(page, "Revoke ida");
  assert.equal((await server.admin("ListInvitations")).invitations.length, 1);
  await answer(page, "Revoke");
  await reports(page, "Revoked");
  assert.deepEqual((await server.admin("ListInvitations")).invitations, []);

  await press(page, "Renew…");
  await answer(page, "Renew");
  await reports(page, "is ready");
  const renewed = await server.admin("Invite");
  assert.notEqual(renewed.invitation, shared.invitation);
  assert.equal(await invitation.inputValue(), renewed.invitation);
});

pageTest("a reload shows its dry run first, and a bad file is refused", async (t) => {
  const server = await Server.start(t);
  const revision = async () => (await server.admin("GetStatus")).revision;
  const page = await signIn(t, server, "Rules", { expected: [REFUSALS] });
  await press(page, "Preview the reload");
  await reports(page, "unchanged");

  server.setRules("[weather]\nmomentum = 7");
  await press(page, "Preview the reload");
  await shows(page.getByRole("alert"), "momentum");

  server.setRules(
    preset("fronts").replace('"mirefen"', '"black_bog"').replace("Fronts", "Renamed"),
  );
  await press(page, "Preview the reload");
  await shows(page.getByRole("dialog"), "mirefen\tRemoved");
  assert.equal(await revision(), "1");
  await answer(page, "Reload");
  await shows(page.locator("#world-name"), "Renamed");
  assert.equal(await revision(), "2");

  const [file] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download as a world file"),
  ]);
  assert.equal(readFileSync(await file.path(), "utf8"), (await server.admin("ExportConfig")).toml);
});

pageTest("a backup is saved only if all of it arrives", async (t) => {
  const server = await Server.start(t);
  const page = await signIn(t, server, "Backups");
  const downloads = [];
  page.on("download", (file) => downloads.push(file));
  const cutShort = async (route) => {
    const whole = await (await route.fetch()).body();
    await route.fulfill({ body: whole.subarray(0, 5 + whole.readUInt32BE(1)) });
  };
  await page.route("**/Backup", cutShort, { times: 1 });
  await press(page, "Download a backup");
  await shows(page.getByRole("alert"), "cut short");

  await press(page, "Download a backup");
  await eventually(() => assert.equal(downloads.length, 1));
  const copy = readFileSync(await downloads[0].path());
  assert.equal(copy.toString("latin1", 0, 15), "SQLite format 3");
  // SQLite's header gives the size of a page and their number.
  assert.equal(copy.length, copy.readUInt16BE(16) * copy.readUInt32BE(28));
});

pageTest("markup shows as text, and no page scrolls sideways on a phone", async (t) => {
  const rules = preset("fronts").replace(
    'id = "greenwood"',
    `id = "greenwood"\nname = "${MARKUP}"`,
  );
  const server = await Server.start(t, { rules });
  await server.admin("ForceWeather", {
    zone_id: "all",
    kind_id: "rain",
    reason: "W".repeat(200),
    author: MARKUP,
  });
  (await server.join(MARKUP)).close();
  const page = await signIn(t, server, "Overview", { ...PHONE, colorScheme: "dark" });
  async function check(title, text) {
    await visit(page, title);
    await shows(page.locator("#view"), text);
    await assertFitsWidth(page);
    assert.equal(await page.locator("main img").count(), 0);
  }

  await type(page, "Message", MARKUP);
  await press(page, "Announce");
  await shows(page.getByRole("dialog"), MARKUP);
  await answer(page, "Send");
  await shows(region(page, "Latest events"), MARKUP);
  await type(page, "Message", "W".repeat(280));
  await type(page, "When", "+2h");
  await press(page, "Announce");
  await check("Overview", "Spring 17, year 1, 10:00");
  await press(page, "Withdraw announcement 1");
  await answer(page, "Withdraw");
  await reports(page, "will not be sent");
  assert.deepEqual((await server.admin("ListAnnouncements")).announcements, []);

  await visit(page, "Settlements");
  await type(page, "Name", MARKUP);
  await press(page, "Found the settlement");
  await answer(page, "Found");
  await press(page, `Show ${MARKUP}`);
  const { settlement } = await server.admin("GetSettlement", { name: MARKUP });
  await shows(region(page, MARKUP), settlement.settlers[0].name);
  assert.equal(await region(page, MARKUP).getByText(settlement.milestones[0].text).count(), 2);
  await check("Settlements", MARKUP);

  await check("Weather", MARKUP);
  await clickMap(page, 0.2, 0.5);
  await shows(region(page, "The chosen place"), MARKUP);
  await check("Players", MARKUP);
  await check("Audit log", MARKUP);
  await check("Clock", "Paused");
  await check("Invitations", "There are none");
  await check("Rules", "Revision 1");
  await check("Backups", "Download");
});

pageTest("the audit log comes in pages", async (t) => {
  const server = await Server.start(t);
  await server.admin("Announce", { text: "The oldest entry" });
  await Promise.all(
    Array.from({ length: 50 }, (_, i) => server.admin("Announce", { text: `${i}` })),
  );
  const page = await signIn(t, server, "Audit log");
  await press(page, "Older");
  await shows(page.getByRole("table"), "The oldest entry");
  await press(page, "Newer");
  await shows(page.getByRole("table"), "console sign in");
});

pageTest(
  "the console says when it is stale, recovers, and asks for a new link after a restart",
  async (t) => {
    const server = await Server.start(t);
    const page = await signIn(t, server, "Overview", { expected: [OUTAGES, REFUSALS] });
    const notice = page.locator("#notice");
    await page.context().setOffline(true);
    await shows(notice, "may be out of date");
    await server.admin("SetTime", { to: { text: "summer" } });
    await page.context().setOffline(false);
    await shows(page.locator("#now"), "Summer 1");
    assert.equal(await notice.innerText(), "");

    await server.stop();
    await shows(notice, "may be out of date");
    await server.run();
    await shows(page.locator("#gate-error"), "Your session has ended");
    await page.goto((await server.ctl("console")).link);
    await shows(page.locator("#now"), "Summer 1");
  },
);

pageTest(
  "a page of another origin can neither call the admin port nor frame the console",
  async (t) => {
    const server = await Server.start(t);
    const other = await listen(t, (_, reply) =>
      reply.writeHead(200, { "content-type": "text/html" }).end(),
    );
    const page = await browser.newPage();
    t.after(() => page.close());
    await page.goto(other.url);

    // Even a page that has the token must fail. The players' port shows that the attempt is fair.
    const outcomes = await page.evaluate(
      async ({ admin, players, token }) => {
        const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
        const post = (url, options) =>
          fetch(url, { method: "POST", body: "{}", headers, ...options }).then(
            ({ status }) => status,
            () => "blocked",
          );
        const resume = `${admin}almanac.v1.AdminService/ResumeClock`;
        await post(resume, { mode: "no-cors" });
        return [await post(resume), await post(`${players}almanac.v1.WorldService/GetSky`)];
      },
      { admin: server.console, players: server.skyPage, token: server.token },
    );
    assert.deepEqual(outcomes, ["blocked", 200]);
    assert.ok((await server.admin("GetStatus")).paused);

    const refusal = page.waitForEvent("console", (message) =>
      /frame-ancestors/.test(message.text()),
    );
    await page.setContent(`<iframe src="${server.console}"></iframe>`);
    await refusal;
  },
);
