// A real server whose real and monotonic clocks a test can step, with libfaketime.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { Server } from "../clients/server.js";

export async function startWithSteppedClocks(t) {
  const library = ["", ...readdirSync("/usr/lib")]
    .map((folder) => join("/usr/lib", folder, "faketime/libfaketimeMT.so.1"))
    .find(existsSync);
  assert.ok(library, "This test needs libfaketime.");
  const folder = mkdtempSync(join(tmpdir(), "almanac-clocks-"));
  const file = join(folder, "offset");

  /** Puts the server's clocks this far ahead of the machine's. */
  function stepTo(ms) {
    // The server reads the file whenever it asks the time, and must never see half of it.
    writeFileSync(`${file}.new`, `+${Math.round(ms / 1000)}`);
    renameSync(`${file}.new`, file);
  }
  stepTo(0);

  const env = { LD_PRELOAD: library, FAKETIME_TIMESTAMP_FILE: file, FAKETIME_NO_CACHE: "1" };
  // The file must outlast the server, so its removal is registered after the server's end.
  const started = Server.start(t, { env });
  t.after(() => rmSync(folder, { recursive: true }));
  return { server: await started, stepTo };
}
