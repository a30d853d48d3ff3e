// Backups that the console downloads, directly and through nginx.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { Server } from "../clients/server.js";
import { eventually, openPage, OUTAGES, pageTest, REFUSALS, shows } from "./browser.js";
import { press, region, reports, startConsole, visit } from "./console-page.js";
import { startNginx } from "./nginx.js";

const READ_BACK = `
import sqlite3, sys
print(*sqlite3.connect(sys.argv[1]).execute("PRAGMA integrity_check").fetchone(), end="")`;

/** The world is several times the size of nginx's buffers, and of a message of the backup. */
async function backupsBehindNginx(t) {
  const server = await Server.start(t, { flags: ["--tls"] });
  for (let batch = 0; batch < 8; batch++) {
    const announce = (_, i) =>
      server.admin("Announce", { text: `${batch}.${i} ${"雨".repeat(270)}` });
    await Promise.all(Array.from({ length: 16 }, announce));
  }
  const nginx = await startNginx(t, server, "console.example.org");
  const { code } = await server.admin("CreateConsoleLink");
  const page = await openPage(t, `${nginx.url}#code=${code}`, { expected: [OUTAGES] });
  const downloads = [];
  page.on("download", (file) => downloads.push(file));
  await visit(page, "Backups");
  return { nginx, page, downloads };
}

pageTest("a backup is saved only if all of it arrives", async (t) => {
  const { page } = await startConsole(t, "Backups");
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

pageTest(
  "through nginx, a backup arrives whole, or is seen to stall or fail on any page",
  async (t) => {
    const { nginx, page, downloads } = await backupsBehindNginx(t);
    const banner = region(page, "Backup");
    await page.clock.install();

    let stalled = nginx.stallNextDownload();
    await press(page, "Download a backup");
    await stalled;
    await visit(page, "Players");
    await shows(banner, "Backing up");
    await eventually(async () => {
      await page.clock.fastForward(11_000);
      assert.match(await banner.innerText(), /nothing has arrived for/);
    });
    await press(page, "Cancel the backup");
    await reports(page, "cancelled, and nothing was saved");
    const cancelled = await stalled;
    await eventually(() => assert.ok(cancelled.destroyed));

    await visit(page, "Backups");
    stalled = nginx.stallNextDownload();
    await press(page, "Download a backup");
    await visit(page, "Clock");
    (await stalled).destroy();
    await shows(banner.getByRole("alert"), "The backup failed, so nothing was saved.");
    await page.clock.fastForward(3_600_000);
    await visit(page, "Backups");
    await shows(banner, "The backup failed");
    assert.equal(downloads.length, 0);

    await press(page, "Download a backup");
    await eventually(() => assert.equal(downloads.length, 1));
    await banner.waitFor({ state: "hidden" });
    const path = await downloads[0].path();
    assert.ok(readFileSync(path).includes("7.15 雨"));
    assert.equal(execFileSync("python3", ["-c", READ_BACK, path], { encoding: "utf8" }), "ok");
  },
);

pageTest("a backup that the end of the session cuts off is reported", async (t) => {
  const { server, page } = await startConsole(t, "Backups", { expected: [OUTAGES, REFUSALS] });
  await page.route("**/Backup", () => {});
  await press(page, "Download a backup");
  await shows(region(page, "Backup"), "making a copy");
  await server.stop();
  await server.run();
  await shows(page.locator("#gate-error"), "The backup did not finish");
});
