// Each page of the console at its ordinary work, in Chromium, against a real server.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";

import { HOUR_MS } from "../../web/lib/format.js";
import { startReceiver } from "../clients/receiver.js";
import { MARKUP, preset, Server } from "../clients/server.js";
import {
  assertFitsWidth,
  clickMap,
  eventually,
  OUTAGES,
  pageTest,
  PHONE,
  REFUSALS,
  shows,
} from "./browser.js";
import {
  answer,
  asks,
  gameMs,
  press,
  region,
  reports,
  signIn,
  startConsole,
  type,
  visit,
} from "./console-page.js";

pageTest("the clock is paused, scaled and moved, and a move is previewed first", async (t) => {
  const { server, page } = await startConsole(t, "Clock", { expected: [REFUSALS] });
  const start = await gameMs(server);
  await type(page, "Jump to", "winter");
  await press(page, "Preview the jump");
  await asks(page, "Winter 1, year 1, 00:00");
  await asks(page, "New season\t3 times");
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
  await shows(region(page, "Jump").getByRole("alert"), "tick “Allow a rewind”");
  await page.getByLabel("Allow a rewind").check();
  await press(page, "Preview the jump");
  await asks(page, "is discarded");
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
  const { server, page } = await startConsole(t, "Weather");
  const overrides = async () => (await server.admin("ListOverrides")).overrides;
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
  const { server, page } = await startConsole(t, "Weather", {
    rules: preset("engine"),
    expected: [OUTAGES],
  });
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
  await answer(page, "Unban");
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
  await asks(page, "Ida");
  await answer(page, "Delete");
  await shows(region(page, "Players"), "Nobody has joined");
});

pageTest("webhooks are added, tested, listed with their errors and removed", async (t) => {
  const [server, receiver] = await Promise.all([Server.start(t), startReceiver(t)]);
  const page = await signIn(t, server, "Webhooks");
  await type(page, "Name", MARKUP);
  await type(page, "URL", receiver.url);
  await page.getByLabel("Format", { exact: true }).selectOption("json");
  await press(page, "Add");
  assert.match(await page.getByLabel("Secret", { exact: true }).inputValue(), /^whsec_/);
  await press(page, `Test ${MARKUP}`);
  await reports(page, "took the test message");
  receiver.answer = (response) => response.writeHead(500).end();
  await server.admin("Announce", { text: "hello" });
  await shows(region(page, "Webhooks"), "The receiver answered 500");
  await press(page, `Remove ${MARKUP}`);
  await answer(page, "Remove");
  await shows(region(page, "Webhooks"), "There are none.");
});

pageTest("invitations are made, revoked and renewed over TLS", async (t) => {
  const server = await Server.start(t, { flags: ["--tls"] });
  const shared = await server.admin("Invite");
  const page = await signIn(t, server, "Invitations");
  const invitation = region(page, "Shared invitation").getByLabel("Invitation", { exact: true });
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
  await reports(page, "The shared invitation is ready");
  const renewed = await server.admin("Invite");
  assert.notEqual(renewed.invitation, shared.invitation);
  assert.equal(await invitation.inputValue(), renewed.invitation);
});

pageTest("a reload shows its dry run first, and a bad file is refused", async (t) => {
  const { server, page } = await startConsole(t, "Rules", { expected: [REFUSALS] });
  const revision = async () => (await server.admin("GetStatus")).revision;
  await press(page, "Preview the reload");
  await reports(page, "unchanged");

  server.setRules("[weather]\nmomentum = 7");
  await press(page, "Preview the reload");
  await shows(page.getByRole("alert"), "momentum");

  server.setRules(
    preset("fronts").replace('"mirefen"', '"black_bog"').replace("Fronts", "Renamed"),
  );
  await press(page, "Preview the reload");
  await asks(page, "mirefen\tRemoved");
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
  await asks(page, MARKUP);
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
  await shows(region(page, "Chronicle"), settlement.chronicle[0].text);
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
