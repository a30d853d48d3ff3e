// The hash that every platform must give, and the package in a page with no bundler.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT } from "../clients/server.js";
import { openPage, pageTest } from "../web/browser.js";
import { inside, PROJECT } from "./package.js";
import { pinnedHash } from "./pinned-hash.js";
import { serveFolder } from "./site.js";

const header = readFileSync(join(ROOT, "tests/c/pinned_hash.h"), "utf8");
const PINNED = /PINNED_HASH UINT64_C\(0x(\w{16})\)/.exec(header)[1].toLowerCase();

// prettier-ignore
execFileSync("emcc", [
  "-O1", "-ffp-contract=off", "-sSIDE_MODULE=2", "-sEXPORTED_FUNCTIONS=_pinned_hash", "-Wno-version-check",
  "-Ikit/include", "tests/c/pinned_hash.c", "-o", join(PROJECT, "test.wasm"),
], { cwd: ROOT });
copyFileSync(join(ROOT, "tests/saved/timelines/version-1.timeline"), join(PROJECT, "timeline"));
copyFileSync(join(ROOT, "tests/wasm/pinned-hash.js"), join(PROJECT, "pinned-hash.js"));
writeFileSync(join(PROJECT, "index.html"), '<!doctype html><link rel="icon" href="data:,">');

test("Node gives the pinned hash", async () => {
  const files = ["test.wasm", "timeline"].map((name) => readFileSync(join(PROJECT, name)));
  assert.equal(await pinnedHash(await inside("library.js"), ...files), PINNED);
});

pageTest("Chromium gives the pinned hash", async (t) => {
  const page = await openPage(t, await serveFolder(t, PROJECT));
  const hash = await page.evaluate(async () => {
    const get = async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer());
    const library = await import("/node_modules/almanac-sky/src/library.js");
    const { pinnedHash } = await import("/pinned-hash.js");
    return pinnedHash(library, await get("test.wasm"), await get("timeline"));
  });
  assert.equal(hash, PINNED);
});
