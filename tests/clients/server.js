// Starts the real server for a test, from the folder of programs that ALMANAC_BIN names.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const bin = process.env.ALMANAC_BIN ?? "build/bin";
const PORT_FLAGS = ["--listen", "--admin-listen", "--http-listen", "--admin-http-listen"];

/** The world is paused, and the server stops when the test ends. */
export async function startServer(test, ...flags) {
  const data = mkdtempSync(join(tmpdir(), "almanac-"));
  const ports = PORT_FLAGS.flatMap((flag) => [flag, "127.0.0.1:0"]);
  const words = ["--data", data, "--paused", "--seed", "1", ...ports, ...flags];
  const program = join(bin, "almanac-server");
  const child = spawn(program, words);
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const closed = once(child, "close");
  const stop = async () => {
    child.kill();
    await closed;
  };
  test.after(async () => {
    await stop();
    rmSync(data, { recursive: true });
  });

  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const { value: ready } = await lines.next();
  if (!ready) throw new Error(`the server did not start:\n${log}`);
  const read = (name) => readFileSync(join(data, name), "utf8").trim();
  const ctl = (command) =>
    JSON.parse(
      execFileSync(join(bin, "almanacctl"), ["--data", data, "--json", ...command.split(" ")]),
    );
  return { ...JSON.parse(ready), token: read("admin.token"), program, ctl, stop };
}

/** Skips to the first message that passes the test. */
export async function first(messages, passes = () => true) {
  for (;;) {
    const { value, done } = await messages.next();
    if (done) throw new Error(`the stream ended without ${passes}`);
    if (passes(value)) return value;
  }
}
