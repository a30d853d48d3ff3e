// What the console shows is whole, and agrees with the server and with almanacctl.
import assert from "node:assert/strict";

import { HOUR_MS } from "../../web/lib/format.js";
import { preset, Server } from "../clients/server.js";
import { assertFitsWidth, eventually, pageTest, PHONE, shows } from "./browser.js";
import {
  answer,
  asks,
  buttonNamed,
  fieldNamed,
  press,
  region,
  reports,
  signIn,
  startConsole,
  type,
  visit,
} from "./console-page.js";

const cellsOf = (locator) =>
  locator
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map(({ cells }) => [...cells].map((cell) => cell.innerText)));

/** The console and almanacctl round a length of time, and order a list, each in its own way. */
const phrasesOf = (text) => text.replace(/\d+ (minute|hour|day)s?/g, "").split(/[,;] | and /);

async function wholeChronicle(page) {
  const card = region(page, "Chronicle");
  const lines = [];
  for (;;) {
    await shows(card, `Entries ${lines.length + 1} to`);
    lines.push(...(await cellsOf(card)).map(([date, text]) => `${date}: ${text}.`));
    if ((await card.innerText()).includes(`to ${lines.length} of ${lines.length}.`)) return lines;
    await press(card, "Older");
  }
}

for (const world of ["homestead", "southern", "friends"]) {
  pageTest(`a settlement in ${world} agrees with almanacctl`, async (t) => {
    const server = await Server.start(t, { rules: preset(world) });
    await server.admin("FoundSettlement", { name: "Oakrest" });
    await server.admin("AdvanceTime", { length: { text: "24d" } });
    const page = await signIn(t, server, "Settlements", PHONE);
    await press(page, "Show Oakrest");
    const report = region(page, "Oakrest");
    await shows(report, "Stock");
    await assertFitsWidth(page);

    const shown = server.printed("settlement show Oakrest");
    const facts = [...shown.split("\n\n")[0].matchAll(/^(\w+) +(.*)/gm)];
    assert.ok(facts.length > 10);
    for (const [, label, text] of facts) {
      if (["Settlement", "Where", "Goal"].includes(label)) continue;
      const ours = await report.locator(`[data-key="${label}"] dd`).innerText();
      const missing = phrasesOf(text).filter((phrase) => !phrasesOf(ours).includes(phrase));
      assert.deepEqual(missing, [], `${label}: ${ours}`);
    }
    const { settlement } = await server.admin("GetSettlement", { name: "Oakrest" });
    for (const { text } of settlement.goals) await shows(report, text);
    for (const { name } of settlement.settlers) await shows(report, name);

    const lines = await wholeChronicle(page);
    assert.ok(lines.length >= settlement.chronicle.length);
    // almanacctl sums up a season's routine entries in one line, which begins with their number.
    const theirs = server.printed("settlement chronicle Oakrest").split("\n");
    const single = theirs.filter((line) => !/^[^:]*: \d/.test(line));
    assert.deepEqual(
      lines.reverse().filter((line) => single.includes(line)),
      single,
    );
  });
}

pageTest("times are given on both clocks", async (t) => {
  const { server, page } = await startConsole(t, "Weather", {
    locale: "en-GB",
    timezoneId: "Etc/GMT-1",
  });
  const place = region(page, "The chosen place");
  await type(page, "Lasts", "3h");
  await shows(place, "3 game hours, or 75 real seconds");
  await type(page, "Starts", "+real:5m");
  await shows(place, "In 12 game hours, or 5 real minutes");

  const saturday = new Date();
  saturday.setUTCDate(saturday.getUTCDate() + 13 - saturday.getUTCDay());
  const instant = `${saturday.toISOString().slice(0, 10)}T19:00Z`;
  const real = new RegExp(
    `Saturday,? ${saturday.getUTCDate()} .*20:00 GMT\\+1 \\(in the game, about`,
  );
  await type(page, "Starts", instant);
  await press(page, "Force weather");
  await shows(page.locator("#toast"), "lasts 3 game hours, or 75 real seconds");
  assert.match(await page.locator("#toast").innerText(), real);
  await eventually(async () => assert.match(await region(page, "Overrides").innerText(), real));

  await press(page, "Send");
  await type(page, "Lasts", "real:2h");
  await shows(place, "12 game days, or 2 real hours");
  await fieldNamed(page, "Lasts").press("Enter");
  await reports(page, "lasts 12 game days");
  const { start, end } = (await server.admin("ListOverrides")).overrides[1];
  assert.equal(end.game_ms - start.game_ms, 12 * 24 * HOUR_MS);

  await visit(page, "Overview");
  await type(page, "Message", "The raid begins");
  await type(page, "When", instant);
  await press(page, "Announce");
  await eventually(async () => assert.match(await page.locator("#toast").innerText(), real));
});

pageTest("a clock that stands still says why", async (t) => {
  const rules = preset("fronts").replace("[world_clock]", "[world_clock]\nempty_scale = 0");
  const { server, page } = await startConsole(t, "Clock", { rules });
  await press(page, "Resume");
  await reports(page, "while nobody is in the game");
  await shows(page.locator("#pace"), "Waiting for players");
  const socket = await server.join("Ida");
  await shows(page.locator("#pace"), "Running ×1");
  socket.close();
});

pageTest("Rules says that the server has no world file", async (t) => {
  const { page } = await startConsole(t, "Rules", { rules: null });
  await press(page, "Preview the reload");
  await shows(region(page, "Reload the world file"), "started with no world file");
});

pageTest("every player can be reached, and those online or banned can be listed", async (t) => {
  const server = await Server.start(t);
  for (let i = 1; i < 53; i++) (await server.join(`Player ${i}`)).close();
  const socket = await server.join("Last");
  await server.admin("BanPlayer", { name: "Player 52" });
  const page = await signIn(t, server, "Players");
  const lists = (...names) =>
    eventually(async () => assert.deepEqual(await page.locator("td b").allInnerTexts(), names));
  await press(page, "Next");
  await lists("Player 51", "Player 52", "Last");
  await fieldNamed(page, "Show").selectOption("Those banned");
  await lists("Player 52");
  await fieldNamed(page, "Show").selectOption("Those online");
  await lists("Last");
  await fieldNamed(page, "Show").selectOption("Everyone");
  await type(page, "Find a player", "ER 5");
  await lists("Player 5", "Player 50", "Player 51", "Player 52");
  socket.close();
});

pageTest("every override can be reached, under the name that the map gives its zone", async (t) => {
  const rules = preset("fronts").replace(
    'id = "mirefen"',
    'id = "mirefen"\nname = "the Black Bog"',
  );
  const server = await Server.start(t, { rules });
  const force = (zone_id) => server.admin("ForceWeather", { zone_id, kind_id: "fog" });
  await Promise.all(Array.from({ length: 50 }, () => force("sunscar")));
  await force("mirefen");
  const page = await signIn(t, server, "Weather");
  await press(page, "Next");
  await shows(region(page, "Overrides"), "Fog in The Black Bog");
  await press(page, "Clear override 51");
  await asks(page, "Fog in The Black Bog");
  await answer(page, "Clear");
  await buttonNamed(page, "Clear override 1").waitFor();
});

/** The words in the order in which they stand on the screen, from left to right. */
function leftToRight(element, words) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const lefts = new Map();
  while (walker.nextNode()) {
    for (const word of words) {
      const at = walker.currentNode.data.indexOf(word);
      if (at < 0 || lefts.has(word)) continue;
      const range = new Range();
      range.setStart(walker.currentNode, at);
      range.setEnd(walker.currentNode, at + word.length);
      lefts.set(word, range.getBoundingClientRect().left);
    }
  }
  return [...lefts.keys()].sort((a, b) => lefts.get(a) - lefts.get(b));
}

pageTest("right-to-left names and reasons keep their order, and their place", async (t) => {
  const [sarah, david, first, last] = ["שרה", "דוד", "שלום", "עולם"];
  const reason = `${first} Bob ${last}`;
  const server = await Server.start(t);
  for (const name of [sarah, david, "Ida"]) (await server.join(name)).close();
  await server.admin("ForceWeather", { zone_id: "all", kind_id: "fog", author: david, reason });
  const page = await signIn(t, server, "Players");
  const stands = (locator, ...words) =>
    eventually(async () => assert.deepEqual(await locator.evaluate(leftToRight, words), words));

  await type(page, "Away for, in real days", "0");
  await press(page, "Preview the deletion");
  await stands(page.getByRole("dialog"), sarah, david, "Ida");
  await answer(page, "Cancel");
  await server.admin("BanPlayer", { name: sarah, reason });
  await stands(page.getByRole("table"), sarah, last, "Bob", first);
  await visit(page, "Audit log");
  await stands(page.getByRole("row", { name: "player ban" }), sarah, last, "Bob", first);
  await visit(page, "Weather");
  await stands(region(page, "Overrides"), david, last, "Bob", first);
});
