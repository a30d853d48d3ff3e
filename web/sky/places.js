// The list of named places and of zones, each zone with its weather, and the search among them.
import { button, byId, html, setText, update } from "../lib/dom.js";
import { words } from "../lib/format.js";
import { weatherIcon } from "../lib/icons.js";
import { zoneName } from "../lib/world.js";
import { watch } from "./stream.js";
import { temperature } from "./units.js";

const HEARTBEAT_MS = 10_000;
const MOST_LISTED = 12;
/** A frame has every zone, so in a world with more than this the list goes without weather. */
const MOST_WATCHED = 200;

export class Places {
  #search = /** @type {HTMLInputElement} */ (byId("zone-search"));
  /** @type {{id: string, name: string, note: string, position?: Api.Position}[]} */
  #entries = [];
  /** @type {Map<string, Api.ZoneWeather>} */
  #weather = new Map();
  /** @type {Api.Sky | undefined} */
  #sky;
  #onPick;
  stop = () => {};

  /** @param {(place: import("../lib/world.js").Place) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
    this.#search.addEventListener("input", () => this.show(this.#sky));
  }

  /** @param {import("../lib/world.js").World} world */
  start({ zones, places }) {
    this.stop();
    this.#entries = [
      ...places.map((place) => ({ ...place, note: `At ${place.position.x}, ${place.position.y}` })),
      ...zones.map((zone) => ({
        id: zone.id,
        name: zoneName(zone),
        note: zone.id === "default" ? "Open country" : words(zone.biome_id),
      })),
    ];
    this.#weather.clear();
    this.#search.hidden = this.#entries.length <= MOST_LISTED;
    if (this.#search.hidden) this.#search.value = "";
    if (zones.length > MOST_WATCHED) return;
    this.stop = watch("WatchZones", {
      query: () => [["heartbeat_ms", HEARTBEAT_MS]],
      silenceMs: 3 * HEARTBEAT_MS,
      onMessage: (frame) => {
        this.#weather = new Map(frame.zones.map((zone) => [zone.zone_id, zone]));
        this.show(this.#sky);
      },
    });
  }

  /** @param {Api.Sky | undefined} sky */
  show(sky) {
    this.#sky = sky;
    const wanted = this.#search.value.trim().toLowerCase();
    const found = this.#entries.filter(({ name }) => name.toLowerCase().includes(wanted));
    const rows = found.slice(0, MOST_LISTED).map((entry) => {
      const weather = this.#weather.get(entry.id);
      return {
        ...entry,
        kind: weather && { ...weather, temperature_c: 0 },
        note: weather?.label ?? entry.note,
        degrees: weather && temperature(weather.temperature_c),
      };
    });
    update(byId("zones"), [rows, sky?.zone_id, sky?.is_day], () =>
      rows.map(({ id, name, kind, note, degrees, position }) => {
        const pick = () => this.#onPick(position ? { position } : { zone_id: id });
        const item = button(kind && weatherIcon(kind, sky?.is_day), pick, {
          "data-key": id,
          "aria-current": id === sky?.zone_id && "true",
        });
        item.append(
          html("span", {}, html("bdi", {}, name), html("small", {}, note)),
          html("b", {}, degrees),
        );
        return html("li", {}, item);
      }),
    );
    const hidden = found.length - rows.length;
    const more = hidden > 0 ? `And ${hidden.toLocaleString("en")} more. Search to find them.` : "";
    setText(byId("zones-more"), found.length === 0 ? "No place has that name." : more);
  }
}
