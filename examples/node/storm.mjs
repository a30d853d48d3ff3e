// @ts-check
// Watches the sky of the server on this machine, forces a storm and clears it.
//   npm ci && node storm.mjs [DATA_FOLDER]
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import grpc from "@grpc/grpc-js";
import loader from "@grpc/proto-loader";

/** @typedef {{epoch: number, sequence: number}} Stamp */
/** @typedef {{time: {date: {text: string}}, kind_id: string, forced: boolean, temperature_c: number}} Sky */

const protos = process.env.ALMANAC_PROTO ?? fileURLToPath(new URL("../../proto", import.meta.url));
const definitions = loader.loadSync(["almanac/v1/world_service.proto", "almanac/v1/admin_service.proto"], {
  includeDirs: [protos],
  keepCase: true,
  longs: Number,
  enums: String,
  defaults: true,
});
const { v1 } = /** @type {any} */ (grpc.loadPackageDefinition(definitions).almanac);

/** @param {Sky} sky */
function show({ time, kind_id, forced, temperature_c }) {
  console.log(`${time.date.text}: ${kind_id}${forced ? " (forced)" : ""}, ${Math.round(temperature_c)}°C`);
}

/** @param {string} data */
async function main(data) {
  const endpoints = JSON.parse(readFileSync(join(data, "endpoints.json"), "utf8"));
  const token = new grpc.Metadata();
  token.set("authorization", `Bearer ${readFileSync(join(data, "admin.token"), "utf8").trim()}`);
  const plain = [grpc.credentials.createInsecure(), { "grpc.enable_http_proxy": 0 }];
  const world = new v1.WorldService(endpoints.listen, ...plain);
  const admin = new v1.AdminService(endpoints.admin, ...plain);

  const stream = world.WatchSky({ zone_id: "default" });
  const frames = stream[Symbol.asyncIterator]();

  /**
   * A reply names the first frame that shows its change, so there is no need to sleep.
   * @param {Stamp} stamp
   */
  async function showFrom({ epoch, sequence }) {
    for (;;) {
      const frame = (await frames.next()).value;
      if (frame.epoch > epoch || (frame.epoch === epoch && frame.sequence >= sequence)) return show(frame.sky);
    }
  }
  await showFrom({ epoch: 0, sequence: 0 });

  const storm = { zone_id: "default", kind_id: "storm", length: { text: "2h" }, author: "example" };
  const forced = await promisify(admin.ForceWeather).call(admin, storm, token);
  await showFrom(forced);

  await showFrom(await promisify(admin.ClearWeather).call(admin, { id: forced.override.id, author: "example" }, token));
  stream.cancel();
}

const usual = join(process.env.XDG_DATA_HOME || join(homedir(), ".local/share"), "almanac");
main(process.argv[2] ?? usual).catch((error) => {
  console.error(`Is almanac-server running on that data folder? ${error.message}`);
  process.exit(1);
});
