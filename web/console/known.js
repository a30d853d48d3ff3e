// The latest that is known of the server, for wording that depends on it wherever it appears.
import { DAY_MS } from "../lib/format.js";
import { zoneName } from "../lib/world.js";

/** @type {import("./layout.js").Context | undefined} */
export let known;

/** @type {Map<string, string>} */
let zoneNames = new Map();

/** @param {import("./layout.js").Context} context */
export function learn(context) {
  if (context.world !== known?.world) {
    zoneNames = new Map(
      context.world.zones.flatMap((zone) =>
        [...zone.former_ids, zone.id].map((id) => [id, zoneName(zone)]),
      ),
    );
  }
  known = context;
}

/**
 * As the map names it. A zone that is gone has only its id.
 * @param {string} id
 */
export const nameOfZone = (id) => zoneNames.get(id) ?? id;

/** Game milliseconds in a real one. A clock that stands still has the pace at which it would run. */
export function pace() {
  if (!known) return 1;
  const { status, world } = known;
  if (status.game_ms_per_second > 0) return status.game_ms_per_second / 1000;
  return (status.scale * DAY_MS) / (world.day_length_minutes * 60_000);
}
