// A confirmation does what its question showed, or the console asks again.
import assert from "node:assert/strict";

import { HOUR_MS } from "../../web/lib/format.js";
import { preset } from "../clients/server.js";
import { eventually, pageTest, REFUSALS, shows } from "./browser.js";
import {
  answer,
  asks,
  fieldNamed,
  gameMs,
  press,
  region,
  reports,
  startConsole,
  type,
} from "./console-page.js";

async function asksAgain(page, text) {
  await asks(page, "Things changed while you were deciding");
  await asks(page, text);
}

/** The server refuses each confirmation that is out of date. */
const start = (t, title, options) => startConsole(t, title, { ...options, expected: [REFUSALS] });

pageTest("a move of the clock is asked again after another operator's", async (t) => {
  const { server, page } = await start(t, "Clock");
  await type(page, "Jump to", "Spring 17, year 1 07:00");
  await page.getByLabel("Allow a rewind").check();
  await press(page, "Preview the jump");
  await asks(page, "Rewind 60 minutes?");
  await server.admin("SetTime", { to: { text: "winter" } });
  await answer(page, "Rewind");
  await asksAgain(page, "Rewind 74 days?");
  await answer(page, "Cancel");
  const winter = await gameMs(server);
  assert.equal(winter, 90 * 24 * HOUR_MS);

  await type(page, "Advance by", "5h");
  await press(page, "Preview the advance");
  await asks(page, "Winter 1, year 1, 05:00");
  await server.admin("SetTime", { to: { text: "+1d" } });
  await answer(page, "Advance");
  await asksAgain(page, "Winter 2, year 1, 05:00");
  await answer(page, "Advance");
  await reports(page, "It is now Winter 2, year 1, 05:00");

  await type(page, "Jump to", "+1h");
  await press(page, "Preview the jump");
  await asks(page, "Skip 60 minutes?");
  await server.admin("SetTime", { to: { text: "+1d" } });
  await answer(page, "Skip");
  await asksAgain(page, "Winter 3, year 1, 06:00");
});

pageTest(
  "a skip lists the announcements that it will send, and a running clock allows it",
  async (t) => {
    const { server, page } = await start(t, "Clock", { running: true });
    await server.admin("Announce", { text: "The raid begins", at: { text: "+9d" } });
    await server.admin("Announce", { text: "Far off", at: { text: "+200d" } });
    await type(page, "Jump to", "winter");
    await press(page, "Preview the jump");
    await asks(page, "The raid begins");
    assert.doesNotMatch(await page.getByRole("dialog").innerText(), /Far off/);
    await server.admin("Announce", { text: "A spoiler", at: { text: "+20d" } });
    await answer(page, "Skip");
    await asksAgain(page, "A spoiler");
    await answer(page, "Skip");
    await reports(page, "It is now Winter 1");
  },
);

pageTest("only the move that was shown is stopped", async (t) => {
  const { server, page } = await start(t, "Clock");
  // No real move lasts for certain until the test is done with it, so the status tells of one.
  const { time } = await server.admin("GetStatus");
  await page.route("**/GetStatus", async (route) => {
    await route.fulfill({ json: { ...(await server.admin("GetStatus")), moving_to: time } });
  });
  await press(page, "Stop the move");
  await asks(page, "Stop the move to Spring 17, year 1, 08:00?");
  const [request] = await Promise.all([page.waitForRequest("**/CancelMove"), answer(page, "Stop")]);
  assert.equal(request.postDataJSON().destination_ms, time.game_ms);
  await page.unrouteAll({ behavior: "wait" });
});

pageTest("a deletion is asked again when more players have left", async (t) => {
  const { server, page } = await start(t, "Players");
  const players = async () => (await server.admin("ListPlayers")).players;
  async function leave(name) {
    (await server.join(name)).close();
    await eventually(async () => assert.ok((await players()).every(({ online }) => !online)));
  }
  await leave("Ann");
  await type(page, "Away for, in real days", "0");
  await press(page, "Preview the deletion");
  await asks(page, "Delete 1 player?");
  await leave("Bob");
  await leave("Cy");
  await answer(page, "Delete");
  await asksAgain(page, "Ann, Bob, Cy");
  assert.equal((await players()).length, 3);
  await answer(page, "Delete");
  await reports(page, "Deleted 3 players");
});

pageTest("a reload is asked again when the file has changed", async (t) => {
  const { server, page } = await start(t, "Rules");
  const renamed = preset("fronts").replace("Fronts", "Renamed");
  server.setRules(renamed);
  await press(page, "Preview the reload");
  await asks(page, "Renamed");
  server.setRules(renamed.replace('"mirefen"', '"black_bog"'));
  await answer(page, "Reload");
  await asksAgain(page, "mirefen\tRemoved");
  server.setRules(preset("fronts"));
  await answer(page, "Reload");
  await reports(page, "so that was not done. The rules are unchanged");
  assert.equal((await server.admin("GetStatus")).revision, "1");
});

pageTest("clearing all is asked again when an override has been added", async (t) => {
  const { server, page } = await start(t, "Weather");
  const force = (kind_id) =>
    server.admin("ForceWeather", { zone_id: "all", kind_id, at: { text: "+1d" } });
  for (const kind of ["fog", "rain"]) await force(kind);
  await press(page, "Clear all");
  await asks(page, "Clear all 2 overrides?");
  await force("storm");
  await answer(page, "Clear all");
  await asksAgain(page, "#3 Storm");
  assert.equal((await server.admin("GetStatus")).override_count, 3);
  await answer(page, "Clear all");
  await shows(region(page, "Overrides"), "No weather is forced");
});

pageTest("a ban names all whom it covers, and keeps its reason when asked again", async (t) => {
  const { server, page } = await start(t, "Players", { flags: ["--tls"] });
  const banned = async () =>
    (await server.admin("ListPlayers", { only_banned: true })).players.map(({ name }) => name);
  const { join_secret } = await server.admin("Invite", { name: "wren" });
  (await server.join("Wren", join_secret)).close();
  await press(page, "Ban Wren");
  const reason = "Reason, which the player sees";
  await type(page, reason, "Griefing");
  (await server.join("Spare", join_secret)).close();
  await answer(page, "Ban");
  await asksAgain(page, "It also bans Spare.");
  assert.equal(await fieldNamed(page, reason).inputValue(), "Griefing");
  assert.deepEqual(await banned(), []);
  await answer(page, "Ban");
  await reports(page, "Banned Wren, Spare.");
  await shows(page.getByRole("row", { name: "Unban Spare" }), "Shares the invitation of Wren");

  await press(page, "Unban Spare");
  await asks(page, "kept out by the ban on Wren");
  await answer(page, "Unban");
  await reports(page, "Lifted the ban on Spare.");
  assert.deepEqual(await banned(), ["Wren"]);

  await press(page, "Unban Wren");
  await asks(page, "Griefing");
  await server.admin("BanPlayer", { name: "Wren", reason: "A second offence" });
  await answer(page, "Unban");
  await asksAgain(page, "A second offence");
  await answer(page, "Unban");
  await reports(page, "Lifted the ban on Wren.");
  assert.deepEqual(await banned(), []);
});

pageTest("a reset spares a new player who has the same name", async (t) => {
  const { server, page } = await start(t, "Players", { flags: ["--tls"] });
  const join = async (name) =>
    (await server.join("Late", (await server.admin("Invite", { name })).join_secret)).close();
  await join("first");
  await press(page, "Reset Late");
  await asks(page, "the invitation first");
  await server.admin("DeletePlayers", { name: "Late" });
  await join("second");
  await answer(page, "Reset");
  await asksAgain(page, "the invitation second");
  assert.equal((await server.admin("ListPlayers", {})).players[0].claimed, true);
});

pageTest("a revocation spares a new invitation that has the same name", async (t) => {
  const { server, page } = await start(t, "Invitations", { flags: ["--tls"] });
  await server.admin("Invite", { name: "ida" });
  await press(page, "Revoke ida");
  await asks(page, "Revoke the invitation of ida?");
  await server.admin("RevokeInvitation", { name: "ida" });
  await server.admin("Invite", { name: "ida" });
  await answer(page, "Revoke");
  await asksAgain(page, "Revoke the invitation of ida?");
  assert.equal((await server.admin("ListInvitations")).invitations.length, 1);
});
