// A certificate authority for one test. Like a public one, it signs through an intermediate, so a
// browser that trusts only its root needs the server to send the whole chain.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { temporaryFolder } from "../clients/server.js";

const AUTHORITY = ["basicConstraints=critical,CA:TRUE", "keyUsage=critical,keyCertSign"];
const SERVER = [
  "basicConstraints=critical,CA:FALSE",
  "extendedKeyUsage=serverAuth",
  "subjectAltName=DNS:localhost,IP:127.0.0.1",
];

/** Returns the paths of the root's certificate, and of a chain and a key for loopback. */
export function makeAuthority(t) {
  const folder = temporaryFolder(t);
  const file = (name) => join(folder, name);
  function issue(name, extensions, issuer) {
    // prettier-ignore
    execFileSync("openssl", [
      "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc", "-days", "2",
      "-subj", `/CN=Almanac test ${name}`, "-keyout", `${name}.key`, "-out", `${name}.crt`,
      ...extensions.flatMap((extension) => ["-addext", extension]),
      ...(issuer ? ["-CA", `${issuer}.crt`, "-CAkey", `${issuer}.key`] : []),
    ], { cwd: folder, stdio: "pipe" });
    return readFileSync(file(`${name}.crt`), "utf8");
  }
  issue("root", AUTHORITY);
  const intermediate = issue("intermediate", AUTHORITY, "root");
  writeFileSync(file("chain.crt"), issue("server", SERVER, "intermediate") + intermediate);
  return { root: file("root.crt"), chain: file("chain.crt"), key: file("server.key") };
}

/**
 * Starts a browser in a folder of its own, which holds a store of certificates that trusts `root`.
 * `store` is where in that folder the browser looks for it.
 */
export async function launchTrusting(t, root, store, launch) {
  const folder = mkdtempSync(join(tmpdir(), "almanac-browser-"));
  mkdirSync(join(folder, store), { recursive: true });
  const certutil = (...words) =>
    execFileSync("certutil", ["-d", `sql:${join(folder, store)}`, ...words]);
  certutil("-N", "--empty-password");
  certutil("-A", "-n", "Almanac test root", "-t", "C,,", "-i", root);
  const browser = await launch(folder);
  t.after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
  });
  return browser;
}
