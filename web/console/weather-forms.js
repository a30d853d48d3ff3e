// The forms that force weather on a zone, and that send it across the map.
import { coordinates, HOUR_MS } from "../lib/format.js";
import { form } from "./actions.js";
import { checkbox, choice, field, numberField } from "./fields.js";
import { describeOverride } from "./overrides.js";
import { change } from "./session.js";

/** @typedef {import("../lib/world.js").World} World */

/** The server's speed for a sent storm in a world without fronts. */
const USUAL_SPEED = 45;

/** The fields that both forms have. */
function overrideFields() {
  const kind = choice("Weather");
  const at = field("Starts", { placeholder: "now" });
  const intensity = numberField("Intensity", { min: 0, max: 1, placeholder: "0 to 1" });
  const priority = numberField("Priority", { step: 1, placeholder: 0 });
  const reason = field("Reason", { maxlength: 280 });
  return {
    kind,
    rest: [at, intensity, priority, reason],
    read: () => ({
      kind_id: kind.select.value,
      at: at.time(),
      intensity: intensity.number(),
      priority: priority.number(),
      reason: reason.text(),
    }),
    /** @param {World} world */
    setWorld({ kinds }) {
      const heavy = [
        ["heavy_rain", "Heavy rain"],
        ["blizzard", "Blizzard"],
      ];
      kind.offer([...kinds.map(({ id, label }) => [id, label]), ...heavy], "storm");
    },
  };
}

/** @param {() => string} zoneId */
export function forceForm(zoneId) {
  const shared = overrideFields();
  const length = field("Lasts", { value: "6h", placeholder: "until cleared" });
  const everywhere = checkbox("In every zone");
  const persist = checkbox("With no length, outlast a restart");
  const element = form(
    "Force weather",
    [shared.kind, length, ...shared.rest, everywhere, persist],
    async () => {
      const { override, hidden_by } = await change("ForceWeather", {
        ...shared.read(),
        zone_id: everywhere.input.checked ? "all" : zoneId(),
        length: length.time(),
        persist: persist.input.checked && !length.time(),
      });
      const hidden = hidden_by.length > 0 ? ` Override ${hidden_by.join(", ")} hides it.` : "";
      return `Override ${override.id}: ${describeOverride(override)}.${hidden}`;
    },
  );
  return { element, setWorld: shared.setWorld };
}

/** @param {() => Api.Position} position */
export function sendForm(position) {
  const shared = overrideFields();
  const hours = numberField("Lasts, in hours", { required: true, min: 0, value: 12 });
  const radius = numberField("Radius, in tiles", { required: true, min: 0, value: 100 });
  const toward = numberField("Heading, 90 is east", { required: true, min: 0, max: 360 });
  const speed = numberField("Tiles an hour", { required: true, min: 0 });
  const element = form(
    "Send weather",
    [shared.kind, hours, radius, toward, speed, ...shared.rest],
    async () => {
      const { override, destination } = await change("SendWeather", {
        ...shared.read(),
        position: position(),
        radius: radius.number(),
        length: { game_ms: String(Math.round((hours.number() ?? 0) * HOUR_MS)) },
        toward_deg: toward.number(),
        speed_tiles_per_hour: speed.number(),
      });
      return `Override ${override.id}: ${describeOverride(override)} to ${coordinates(destination)}.`;
    },
  );
  return {
    element,
    /** @param {World} world */
    setWorld(world) {
      shared.setWorld(world);
      toward.input.value ||= String(((world.fronts?.from_deg ?? 270) + 180) % 360);
      speed.input.value ||= String(world.fronts?.speed_tiles_per_hour ?? USUAL_SPEED);
    },
    /** @returns {import("../lib/map-paint.js").Track} */
    track: () => ({
      start: position(),
      radius: Math.max(0, radius.number() ?? 0),
      towardDeg: toward.number() ?? 0,
      length: (speed.number() ?? 0) * (hours.number() ?? 0),
    }),
  };
}
