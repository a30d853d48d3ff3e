// A real almanac-server on loopback, with a data folder of its own.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { WebSocket } from "ws";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BIN = process.env.ALMANAC_BIN ?? join(ROOT, "build/bin");

export const MARKUP = "<img src=x onerror=alert(1)>";

export const preset = (name) => readFileSync(join(ROOT, "config", `${name}.toml`), "utf8");

export class Server {
  data = mkdtempSync(join(tmpdir(), "almanac-web-"));
  #flags;
  #authority;
  #process;

  /** `tls` is from `makeAuthority`. The clock is paused unless `running` is set, so that a page and the API see one moment. */
  static async start(t, { rules = preset("fronts"), flags = [], running = false, tls } = {}) {
    const server = new Server();
    t.after(async () => {
      await server.stop();
      rmSync(server.data, { recursive: true });
    });
    server.#flags = [...flags, ...(running ? [] : ["--paused"])];
    if (tls) server.#flags.push("--tls-cert", tls.chain, "--tls-key", tls.key);
    server.#authority = tls?.root ?? join(server.data, "tls.crt");
    server.setRules(rules);
    await server.run();
    return server;
  }

  setRules(rules) {
    writeFileSync(join(this.data, "world.toml"), rules);
  }

  /** After a stop, the HTTP ports are the same as before. */
  async run() {
    const any = "127.0.0.1:0";
    // prettier-ignore
    this.#process = spawn(join(BIN, "almanac-server"), [
      "--data", this.data, "--config", join(this.data, "world.toml"), "--seed", "1",
      "--listen", any, "--admin-listen", any,
      "--http-listen", this.endpoints?.http ?? any,
      "--admin-http-listen", this.endpoints?.admin_http ?? any,
      ...this.#flags,
    ]);
    let log = "";
    this.#process.stderr.on("data", (text) => (log += text));
    const lines = createInterface(this.#process.stdout)[Symbol.asyncIterator]();
    const { value } = await lines.next();
    assert.ok(value, `The server did not start: ${log}`);
    this.endpoints = JSON.parse(value);
    this.token = readFileSync(join(this.data, "admin.token"), "utf8").trim();
    const scheme = this.#flags.some((flag) => flag.startsWith("--tls")) ? "https" : "http";
    this.skyPage = `${scheme}://${this.endpoints.http}/`;
    this.console = `${scheme}://${this.endpoints.admin_http}/`;
  }

  async stop() {
    if (this.#process?.exitCode === null && this.#process.kill()) await once(this.#process, "exit");
  }

  async #call(route, request, token) {
    const isTls = this.console.startsWith("https");
    const call = (isTls ? https : http).request(`${this.console}almanac.v1.${route}`, {
      method: "POST",
      agent: false,
      headers: { "content-type": "application/json", authorization: `Bearer ${token}` },
      ...(isTls && { ca: readFileSync(this.#authority), servername: "localhost" }),
    });
    const [response] = await once(call.end(JSON.stringify(request)), "response");
    const body = await json(response);
    if (response.statusCode !== 200) throw Object.assign(new Error(body.message), body);
    return body;
  }

  admin(method, request = {}, token = this.token) {
    return this.#call(`AdminService/${method}`, request, token);
  }

  world(method, request = {}) {
    return this.#call(`WorldService/${method}`, request, this.token);
  }

  async ctl(...words) {
    const all = ["--data", this.data, "--json", ...words];
    return JSON.parse((await promisify(execFile)(join(BIN, "almanacctl"), all)).stdout);
  }

  /** Joins the game, and stays until the socket is closed. */
  async join(name) {
    const socket = new WebSocket(`ws://${this.endpoints.http}/almanac.v1.PlayService/Play`);
    await once(socket, "open");
    socket.send(JSON.stringify({ join: { name, token: "a token for the tests" } }));
    const [first] = await once(socket, "message");
    assert.equal(JSON.parse(first).error, undefined);
    return socket;
  }
}

export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "almanac-web-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs a program until the test ends, and returns the first match in one of its outputs. */
async function runUntil(t, [program, ...flags], output, pattern) {
  const child = spawn(program, flags);
  const exited = once(child, "exit");
  t.after(() => child.kill() && exited);
  for await (const line of createInterface(child[output])) {
    const match = pattern.exec(line);
    if (match) return match[1];
  }
  assert.fail(`${program} did not start`);
}

export async function startNats(t) {
  const command = ["nats-server", "-a", "127.0.0.1", "-p", "-1"];
  return `nats://${await runUntil(t, command, "stderr", /client connections on (\S+)/)}`;
}

/** Returns the address of the relay's sky page. */
export async function startRelay(t, nats) {
  const ports = ["--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0"];
  const command = [join(BIN, "almanac-relay"), "--nats", nats, ...ports];
  return `http://${JSON.parse(await runUntil(t, command, "stdout", /^(\{.*)/)).http}/`;
}

/**
 * Starts nginx with deploy/nginx.conf, in which only addresses and paths are changed. Returns the
 * address of its sky page.
 */
export async function startNginx(t, server, tls) {
  // nginx cannot choose a free port.
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");

  const folder = temporaryFolder(t);
  let site = readFileSync(join(ROOT, "deploy/nginx.conf"), "utf8");
  for (const [shipped, here] of Object.entries({
    "listen 443": `listen 127.0.0.1:${port}`,
    "127.0.0.1:7702": server.endpoints.http,
    "127.0.0.1:7703": server.endpoints.admin_http,
    "/etc/ssl/almanac/fullchain.pem": tls.chain,
    "/etc/ssl/almanac/privkey.pem": tls.key,
    "/var/log/nginx": folder,
  })) {
    assert.ok(site.includes(shipped), shipped);
    site = site.replaceAll(shipped, here);
  }
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${folder}/${kind};`,
  );
  const file = join(folder, "nginx.conf");
  writeFileSync(
    file,
    `daemon off; pid ${folder}/nginx.pid; error_log stderr notice; events {}
     http { access_log off; ${scratch.join(" ")}\n${site}}`,
  );
  await runUntil(t, ["nginx", "-e", "stderr", "-c", file], "stderr", /(start worker process)/);
  return `https://127.0.0.1:${port}/`;
}
