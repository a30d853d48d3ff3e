// @ts-check
// Watches the sky over gRPC, forces a storm and clears it.
//   npm ci && node storm.mjs SERVER ADMIN_ADDRESS TOKEN_FILE
// SERVER is HOST:7700 or an invitation, and ADMIN_ADDRESS is HOST:7701.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import grpc from "@grpc/grpc-js";
import loader from "@grpc/proto-loader";

import { parseInvitation, pin } from "./invitation.mjs";

/** @typedef {{epoch: number, sequence: number}} Stamp */
/** @typedef {{time: {date: {text: string}}, kind_id: string, forced: boolean, temperature_c: number}} Sky */

const protos = process.env.ALMANAC_PROTO ?? fileURLToPath(new URL("../../proto", import.meta.url));
const definitions = loader.loadSync(
  ["almanac/v1/world_service.proto", "almanac/v1/admin_service.proto"],
  {
    includeDirs: [protos],
    keepCase: true,
    longs: Number,
    enums: String,
    defaults: true,
  },
);
const { v1 } = /** @type {any} */ (grpc.loadPackageDefinition(definitions).almanac);

/** @param {Sky} sky */
function show({ time, kind_id, forced, temperature_c }) {
  console.log(
    `${time.date.text}: ${kind_id}${forced ? " (forced)" : ""}, ${Math.round(temperature_c)}°C`,
  );
}

/** @param {string} secret */
function bearer(secret) {
  const metadata = new grpc.Metadata();
  if (secret) metadata.set("authorization", `Bearer ${secret}`);
  return metadata;
}

/** @param {{address: string, fingerprint: string} | undefined} invitation */
async function credentialsFor(invitation) {
  if (!invitation) return grpc.credentials.createInsecure();
  if (!invitation.fingerprint) return grpc.credentials.createSsl();
  const { ca, checkServerIdentity } = await pin(invitation.address, invitation.fingerprint);
  return grpc.credentials.createSsl(Buffer.from(ca), null, null, { checkServerIdentity });
}

/** @param {string[]} words */
async function main([server, adminAddress, tokenFile]) {
  if (!tokenFile) throw new Error("usage: node storm.mjs SERVER ADMIN_ADDRESS TOKEN_FILE");
  const invitation = server.includes("/") ? parseInvitation(server) : undefined;
  const token = bearer(readFileSync(tokenFile, "utf8").trim());
  // The admin port has the same certificate as the players' port.
  const credentials = await credentialsFor(invitation);
  const options = {
    "grpc.enable_http_proxy": 0,
    // A pinned certificate needs no host name, but TLS may not ask for an IP address in its place.
    ...(invitation?.fingerprint && { "grpc.ssl_target_name_override": "almanac" }),
  };
  const world = new v1.WorldService(invitation?.address ?? server, credentials, options);
  const admin = new v1.AdminService(adminAddress, credentials, options);

  const stream = world.WatchSky({ zone_id: "default" }, bearer(invitation?.secret ?? ""));
  const frames = stream[Symbol.asyncIterator]();

  /**
   * A reply names the first frame that shows its change, so there is no need to sleep.
   * @param {Stamp} stamp
   */
  async function showFrom({ epoch, sequence }) {
    for (;;) {
      const frame = (await frames.next()).value;
      if (frame.epoch > epoch || (frame.epoch === epoch && frame.sequence >= sequence))
        return show(frame.sky);
    }
  }
  await showFrom({ epoch: 0, sequence: 0 });

  const storm = { zone_id: "default", kind_id: "storm", length: { text: "2h" }, author: "example" };
  const forced = await promisify(admin.ForceWeather).call(admin, storm, token);
  await showFrom(forced);

  await showFrom(
    await promisify(admin.ClearWeather).call(
      admin,
      { id: forced.override.id, author: "example" },
      token,
    ),
  );
  stream.cancel();
}

main(process.argv.slice(2)).catch((error) => {
  console.error(error.details ?? error.message);
  process.exit(1);
});
