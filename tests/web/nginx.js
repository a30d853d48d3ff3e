// The real nginx, with deploy/nginx.conf, in front of a server that uses TLS.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";

import { ROOT, runUntil, temporaryFolder } from "../clients/server.js";

/** More than the console's ordinary calls bring over one connection, and less than a backup. */
const STALL_AFTER_BYTES = 150_000;

/** Only the names, addresses and paths differ from the shipped file. */
function configuration(server, host, folder, socket) {
  let site = readFileSync(join(ROOT, "deploy/nginx.conf"), "utf8");
  for (const [shipped, here] of Object.entries({
    "listen 443": `listen unix:${socket}`,
    [host]: "127.0.0.1",
    "127.0.0.1:7702": server.endpoints.http,
    "127.0.0.1:7703": server.endpoints.admin_http,
    "/etc/ssl/almanac/fullchain.pem": join(server.data, "tls.crt"),
    "/etc/ssl/almanac/privkey.pem": join(server.data, "tls.key"),
    "/var/log/nginx": folder,
  })) {
    assert.ok(site.includes(shipped), shipped);
    site = site.replaceAll(shipped, here);
  }
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${folder}/${kind};`)
    .join("");
  return `daemon off; pid ${folder}/nginx.pid; error_log stderr notice; events {}
    http { access_log off; ${scratch}\n${site}}`;
}

/**
 * nginx cannot choose a free port, so it listens on a Unix socket, behind a port that passes the
 * bytes on. That port also stands for the network between nginx and the browser.
 */
async function startNetwork(t, socket) {
  const open = new Set();
  let stall;
  const port = createServer((client) => {
    const nginx = connect(socket);
    const end = () => [client, nginx].forEach((each) => each.destroy());
    for (const each of [client, nginx]) each.on("error", end);
    open.add(client.on("close", end));
    client.pipe(nginx).pipe(client);
    nginx.on("data", (bytes) => {
      if (!stall) return;
      stall.passed.set(client, (stall.passed.get(client) ?? 0) + bytes.length);
      if (stall.passed.get(client) < STALL_AFTER_BYTES) return;
      nginx.unpipe(client);
      stall.resolve(client);
      stall = undefined;
    });
  }).listen(0, "127.0.0.1");
  await once(port, "listening");
  t.after(() => {
    port.close();
    for (const client of open) client.destroy();
  });
  return {
    url: `https://127.0.0.1:${port.address().port}/`,
    /** Gives the browser's connection, once that has stalled part of the way through. */
    stallNextDownload: () => new Promise((resolve) => (stall = { resolve, passed: new Map() })),
  };
}

/** `host` is the name, in the shipped file, of the site that is wanted. */
export async function startNginx(t, server, host) {
  const folder = temporaryFolder(t);
  const [file, socket] = ["nginx.conf", "socket"].map((name) => join(folder, name));
  writeFileSync(file, configuration(server, host, folder, socket));
  await runUntil(t, ["nginx", "-e", "stderr", "-c", file], "stderr", /(start worker process)/);
  return startNetwork(t, socket);
}
