// The console's buttons, forms, tables and map do what the operator meant, and only that.
import assert from "node:assert/strict";

import { HOUR_MS } from "../../web/lib/format.js";
import { preset, Server } from "../clients/server.js";
import { clickMap, eventually, pageTest, PHONE, REFUSALS, shows } from "./browser.js";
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

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** The second click of a double click, which a quick server lets come after the first is done. */
async function clickAgain(page, locator) {
  await locator.hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

/** Waits until a button would take another press, so that all it has set off is done. */
const settled = (locator) => locator.click({ trial: true });

pageTest("one gesture makes one change", async (t) => {
  const { server, page } = await startConsole(t, "Weather");
  const count = async () => (await server.admin("GetStatus")).override_count;
  const force = buttonNamed(page, "Force weather");
  await force.click();
  await settled(force);
  await clickAgain(page, force);
  await settled(force);
  assert.equal(await count(), 1);

  await fieldNamed(page, "Reason").focus();
  await page.keyboard.down("Enter");
  await settled(force);
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await settled(force);
  assert.equal(await count(), 2);

  await reports(page, "Override 2");
  await press(page, "Clear all");
  await clickAgain(page, buttonNamed(page.getByRole("dialog"), "Clear all"));
  await answer(page, "Cancel");
  assert.equal(await count(), 2);

  await visit(page, "Clock");
  await press(page, "Resume");
  await settled(buttonNamed(page, "Pause"));
  await clickAgain(page, buttonNamed(page, "Pause"));
  await settled(buttonNamed(page, "Pause"));
  assert.equal((await server.admin("GetStatus")).paused, false);

  // With the page's clock stopped, the two presses are close together on any machine.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + HOUR_MS);
  await page.keyboard.press("Enter");
  await shows(page.locator("#toast"), "is paused");
  await page.keyboard.press("Enter");
  await page.clock.resume();
  await settled(buttonNamed(page, "Resume"));
  assert.equal((await server.admin("GetStatus")).paused, true);
});

pageTest("a click on a toast presses nothing under it", async (t) => {
  const server = await Server.start(t);
  for (let i = 0; i < 20; i++) (await server.join(`Player ${i}`)).close();
  const page = await signIn(t, server, "Players");
  await press(page, "Reset Player 0");
  await answer(page, "Reset");
  const toast = page.locator("#toast");
  await shows(toast, "Reset Player 0");
  const [x, y] = await middleOf(toast.getByRole("status"));
  await page.mouse.move(x, y);
  const under = await page.evaluate(
    ([x, y]) => document.elementsFromPoint(x, y).map((each) => each.id || each.tagName),
    [x, y],
  );
  assert.equal(under[0], "toast-text");
  assert.ok(under.includes("TABLE"));
});

pageTest("a table that changes keeps a press, a selection and the focus", async (t) => {
  const server = await Server.start(t);
  for (const name of ["Ann", "Bob"]) (await server.join(name)).close();
  const page = await signIn(t, server, "Players");
  const selection = () => page.evaluate(() => String(getSelection()));
  const bob = page.getByRole("row", { name: "Bob" });
  await bob.getByText("Bob").dblclick();
  await buttonNamed(page, "Reset Bob").evaluate((button) => (button.wasHere = true));
  await server.admin("DeletePlayers", { name: "Ann" });
  await server.admin("ResetPlayer", { name: "Bob" });
  await shows(bob, "Unclaimed");
  assert.equal(await selection(), "Bob");

  await buttonNamed(page, "Reset Bob").hover();
  await page.mouse.down();
  (await server.join("Cy")).close();
  await page.getByRole("row", { name: "Cy" }).waitFor();
  assert.ok(await page.evaluate(() => document.activeElement.wasHere));
  await page.mouse.up();
  await asks(page, "Reset Bob?");
  await answer(page, "Cancel");

  await server.admin("Announce", { text: "Older" });
  await visit(page, "Audit log");
  await page.getByRole("table").getByText("Older").dblclick();
  await server.admin("Announce", { text: "Newer" });
  await shows(page.getByRole("table"), "Newer");
  assert.equal(await selection(), "Older");
});

pageTest("a form starts afresh after its change", async (t) => {
  const server = await Server.start(t);
  (await server.join("Ida")).close();
  const page = await signIn(t, server, "Overview");
  const valuesOf = (...labels) =>
    Promise.all(labels.map((each) => fieldNamed(page, each).inputValue()));
  await type(page, "Message", "The raid begins");
  await type(page, "When", "+3d");
  await press(page, "Announce");
  await reports(page, "Scheduled");
  await type(page, "Message", "Server restarts in 5 minutes");
  await press(page, "Announce");
  await answer(page, "Send");
  await shows(region(page, "Latest events"), "Server restarts");

  await visit(page, "Weather");
  await type(page, "Starts", "+3d");
  await type(page, "Lasts", "9d");
  await page.getByLabel("In every zone").check();
  await press(page, "Force weather");
  await reports(page, "every zone");
  assert.deepEqual(await valuesOf("Starts", "Lasts"), ["", "6h"]);
  assert.equal(await page.getByLabel("In every zone").isChecked(), false);

  await visit(page, "Settlements");
  await type(page, "Name", "Oakrest");
  await type(page, "Owner", "Id");
  await press(page, "Found the settlement");
  await shows(page.getByRole("alert"), "No player is called Id.");
  await type(page, "Owner", "IDA");
  await press(page, "Found the settlement");
  await asks(page, "belongs to Ida");
  await answer(page, "Found");
  await shows(region(page, "Settlements"), "Owned by Ida");
  assert.deepEqual(await valuesOf("Name", "Owner"), ["", ""]);
});

pageTest("bad input is refused in the console's terms, and stays to be corrected", async (t) => {
  const server = await Server.start(t);
  await server.admin("FoundSettlement", { name: "Oakrest" });
  (await server.join("Ida")).close();
  const page = await signIn(t, server, "Weather", { expected: [REFUSALS] });
  const complaint = (label) => fieldNamed(page, label).evaluate((input) => input.validationMessage);
  for (const priority of ["1.5", "99999999999"]) {
    await type(page, "Priority", priority);
    assert.match(await complaint("Priority"), /^Give a whole number/);
  }
  await type(page, "Priority", "-3");
  assert.equal(await complaint("Priority"), "");

  await visit(page, "Settlements");
  await type(page, "Name", "   ");
  assert.equal(await complaint("Name"), "This is blank.");
  for (const name of ["\u041eakrest", "\u2800"]) {
    await type(page, "Name", name);
    await press(page, "Found the settlement");
    await answer(page, "Found");
    await page.getByRole("alert").waitFor();
    assert.equal(await fieldNamed(page, "Name").inputValue(), name);
  }
  assert.equal((await server.admin("GetStatus")).settlement_count, 1);

  await visit(page, "Players");
  await press(page, "Ban Ida");
  const reason = "Reason, which the player sees";
  await type(page, reason, "Griefing \u202e twice");
  await answer(page, "Ban");
  await shows(page.getByRole("dialog").getByRole("alert"), "control characters");
  assert.equal(await fieldNamed(page, reason).inputValue(), "Griefing \u202e twice");
  await type(page, reason, "Griefing twice");
  await answer(page, "Ban");
  await shows(page.getByRole("row", { name: "Ida" }), "Griefing twice");
});

pageTest("a refusal that comes after the operator has left its page is still seen", async (t) => {
  const { page } = await startConsole(t, "Clock", { expected: [REFUSALS] });
  const held = new Promise((resolve) => page.route("**/SetTime", resolve));
  await type(page, "Jump to", "soonish");
  await press(page, "Preview the jump");
  await visit(page, "Rules");
  await (await held).continue();
  await reports(page, "soonish");
});

pageTest("a named invitation stays on the screen, with its name, until it is hidden", async (t) => {
  const { server, page } = await startConsole(t, "Invitations", { flags: ["--tls"] });
  const textOf = (title) =>
    region(page, title).getByLabel("Invitation", { exact: true }).inputValue();
  const made = [];
  for (const name of ["ida", "bob"]) {
    await type(page, "Name", name);
    await press(page, "Get an invitation");
    made.push(await textOf(`Invitation for ${name}`));
  }
  // Its row moves the button under it.
  await page.getByRole("button", { name: "Revoke bob" }).waitFor();
  await press(page, "Renew…");
  await answer(page, "Renew");
  assert.equal(await textOf("Shared invitation"), (await server.admin("Invite")).invitation);
  assert.deepEqual([await textOf("Invitation for ida"), await textOf("Invitation for bob")], made);

  await press(region(page, "Invitation for ida"), "Hide");
  await press(page, "Revoke bob");
  await answer(page, "Revoke");
  await page.getByRole("region", { name: "Invitation for" }).waitFor({ state: "detached" });
});

/** Notes where the map writes each name. */
function recordLabels() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.labels = {};
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    window.labels[text] = { x, y, width: this.measureText(text).width };
    fillText.call(this, text, x, y);
  };
}

const NARROW_ZONE = `
[[zones]]
id = "strip"
name = "The Long Narrow Marches"
biome = "desert"
rect = [100, 500, 220, 150]
`;

for (const [screen, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  pageTest(`a click on any part of a zone's name chooses that zone, on a ${screen}`, async (t) => {
    const server = await Server.start(t, { rules: preset("fronts") + NARROW_ZONE });
    const page = await signIn(t, server, "Overview", options);
    await page.evaluate(recordLabels);
    await visit(page, "Weather");
    await page.waitForFunction(() => window.labels.Frostmere);
    const labels = await page.evaluate(() => window.labels);
    assert.ok(labels.Highpeak && labels["The Long Narrow Marches"]);
    const map = page.getByRole("application");
    const heading = region(page, "The chosen place").getByRole("heading");
    for (const [name, { x, y, width }] of Object.entries(labels)) {
      for (const side of [-0.48, 0.48]) {
        await map.click({ position: { x: x + side * width, y } });
        assert.equal(await heading.innerText(), name);
      }
    }

    const { width, height } = await map.boundingBox();
    const { x, y } = labels.Frostmere;
    const position = { x: (x / width) * 1280, y: (y / height) * 960 };
    assert.equal((await server.admin("InspectSky", { position })).sky.zone_id, "frostmere");
    await clickMap(page, x / width, y / height);
    await press(page, "Force weather");
    await eventually(async () => {
      assert.equal((await server.admin("ListOverrides")).overrides[0].zone_id, "frostmere");
    });
  });
}
