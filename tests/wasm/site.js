// Serves pages that use the package: a folder as it is, or the three.js example through Vite.
import { cpSync, symlinkSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";

import { ROOT } from "../clients/server.js";
import { listen } from "../web/browser.js";
import { PROJECT } from "./package.js";

// Like many small servers, this one does not know the type of a .wasm file.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export async function serveFolder(t, folder) {
  const { url } = await listen(t, async (request, response) => {
    const path = new URL(request.url, url).pathname.replace(/\/$/, "/index.html");
    const file = await readFile(join(folder, path)).catch(() => undefined);
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(file ? 200 : 404, { "content-type": type }).end(file);
  });
  return url;
}

/** Puts the example beside the installed package, and returns the options that Vite needs for it. */
export function copyExample() {
  const filter = (path) => !/examples.three.(node_modules|dist)/.test(path);
  cpSync(join(ROOT, "examples/three"), PROJECT, { recursive: true, filter });
  symlinkSync(join(ROOT, "node_modules/three"), join(PROJECT, "node_modules/three"));
  return { root: PROJECT, logLevel: "error" };
}
