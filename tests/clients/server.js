// A real almanac-server on loopback, with a data folder of its own. ALMANAC_BIN names its folder.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

import { WebSocket } from "ws";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = process.env.ALMANAC_BIN ?? join(ROOT, "build/bin");

export const MARKUP = "<img src=x onerror=alert(1)>";

export const preset = (name) => readFileSync(join(ROOT, "config", `${name}.toml`), "utf8");

export class Server {
  data = mkdtempSync(join(tmpdir(), "almanac-web-"));
  log = "";
  #flags;
  #authority;
  #env;
  #process;

  /**
   * The clock is paused unless `running` is set, so that a client and the API see one moment. With
   * `rules: null` the server has no world file. `tls` is from `makeAuthority`.
   */
  static async start(t, { rules = preset("fronts"), flags = [], running = false, tls, env } = {}) {
    const server = new Server();
    t.after(async () => {
      await server.stop();
      rmSync(server.data, { recursive: true });
    });
    server.#flags = [...flags, ...(running ? [] : ["--paused"])];
    if (tls) server.#flags.push("--tls-cert", tls.chain, "--tls-key", tls.key);
    server.#authority = tls?.root ?? join(server.data, "tls.crt");
    server.#env = { ...process.env, ...env };
    if (rules !== null) {
      server.setRules(rules);
      server.#flags.push("--config", join(server.data, "world.toml"));
    }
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
      "--data", this.data, "--seed", "1", "--listen", any, "--admin-listen", any,
      "--http-listen", this.endpoints?.http ?? any,
      "--admin-http-listen", this.endpoints?.admin_http ?? any,
      ...this.#flags,
    ], { env: this.#env });
    this.#process.stderr.on("data", (text) => (this.log += text));
    const lines = createInterface(this.#process.stdout)[Symbol.asyncIterator]();
    const { value } = await lines.next();
    assert.ok(value, `The server did not start: ${this.log}`);
    this.endpoints = JSON.parse(value);
    this.token = readFileSync(join(this.data, "admin.token"), "utf8").trim();
    const scheme = this.#flags.some((flag) => flag.startsWith("--tls")) ? "https" : "http";
    this.skyPage = `${scheme}://${this.endpoints.http}/`;
    this.console = `${scheme}://${this.endpoints.admin_http}/`;
  }

  async stop(signal) {
    if (this.#process?.exitCode === null && this.#process.kill(signal))
      await once(this.#process, "exit");
  }

  get #trust() {
    const isTls = this.console.startsWith("https");
    return isTls ? { ca: readFileSync(this.#authority), servername: "localhost" } : undefined;
  }

  async #call(route, request, token) {
    const call = (this.#trust ? https : http).request(`${this.console}almanac.v1.${route}`, {
      method: "POST",
      agent: false,
      headers: { "content-type": "application/json", authorization: `Bearer ${token}` },
      ...this.#trust,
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

  /** What almanacctl prints for a command. */
  printed(command) {
    const words = ["--data", this.data, ...command.split(" ")];
    return execFileSync(join(BIN, "almanacctl"), words, { encoding: "utf8" }).trim();
  }

  ctl(command) {
    return JSON.parse(this.printed(`--json ${command}`));
  }

  /** Joins the game, and stays until the socket is closed. Over TLS it needs a join secret. */
  async join(name, secret) {
    const url = new URL("almanac.v1.PlayService/Play", this.skyPage.replace("http", "ws"));
    if (secret) url.searchParams.set("join_secret", secret);
    const socket = new WebSocket(url, this.#trust);
    await once(socket, "open");
    socket.send(JSON.stringify({ join: { name, token: "a token for the tests" } }));
    const [reply] = await once(socket, "message");
    assert.equal(JSON.parse(reply).error, undefined);
    return socket;
  }
}

export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "almanac-web-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs a program until the test ends, and returns the first match in one of its outputs. */
export async function runUntil(t, [program, ...flags], output, pattern) {
  const child = spawn(program, flags);
  const exited = once(child, "exit");
  t.after(() => child.kill() && exited);
  let log = "";
  for await (const line of createInterface(child[output])) {
    const match = pattern.exec(line);
    if (match) return match[1];
    log += `${line}\n`;
  }
  assert.fail(`${program} did not start: ${log}`);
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

/** Skips to the first message that passes the test. */
export async function first(messages, passes = () => true) {
  for (;;) {
    const { value, done } = await messages.next();
    if (done) throw new Error(`the stream ended without ${passes}`);
    if (passes(value)) return value;
  }
}
