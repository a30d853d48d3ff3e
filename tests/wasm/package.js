// The package as a user has it: scripts/wasm has packed it, and this installs the tarball.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { ROOT } from "../clients/server.js";

export const TARBALL = join(ROOT, "build/almanac-sky.tgz");

/** A project outside the checkout. */
export const PROJECT = mkdtempSync(join(tmpdir(), "almanac-npm-"));
process.on("exit", () => rmSync(PROJECT, { recursive: true }));
writeFileSync(join(PROJECT, "package.json"), '{"type": "module"}');
execFileSync("npm", ["install", "--offline", "--silent", "--no-audit", TARBALL], { cwd: PROJECT });

export const INSTALLED = join(PROJECT, "node_modules/almanac-sky");

/** Imports a file of the package, such as one that it does not export. */
export const inside = (file) => import(pathToFileURL(join(INSTALLED, "src", file)));

export const almanac = await inside("index.js");

/** Runs a script in the project, and returns what it printed. */
export function runScript(source, { flags = [], words = [], env } = {}) {
  writeFileSync(join(PROJECT, "script.js"), source);
  const options = {
    cwd: PROJECT,
    encoding: "utf8",
    timeout: 120_000,
    env: { ...process.env, ...env },
  };
  return execFileSync(process.execPath, [...flags, "script.js", ...words], options);
}
