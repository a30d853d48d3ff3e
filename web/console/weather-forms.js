// The forms that force weather on a zone, and that send it across the map.
import { coordinates, HOUR_MS } from "../lib/format.js";
import { form } from "./actions.js";
import {
  checkbox,
  choice,
  field,
  integerField,
  kept,
  momentField,
  numberField,
  timeField,
} from "./fields.js";
import { describeOverride } from "./overrides.js";
import { change } from "./session.js";
import { bothLengths, dueTime } from "./times.js";

/** @typedef {import("../lib/world.js").World} World */

/** The server's speed for a sent storm in a world without fronts. */
const USUAL_SPEED = 45;

/** @type {(reply: {override: Api.Override, length?: Api.Elapsed}) => string} */
function timing({ override: { status, start, real_start, holds }, length }) {
  const isLater = status === "OVERRIDE_STATUS_SCHEDULED";
  const lasts = length ? bothLengths(Number(length.game_ms), Number(length.real_ms)) : holds;
  return `It ${isLater ? `starts on ${dueTime(start, real_start)}, and ` : ""}lasts ${lasts}.`;
}

/**
 * The fields that both forms have.
 * @param {import("../lib/dom.js").Attributes} lengthAttributes
 */
function overrideFields(lengthAttributes) {
  const kind = choice("Weather");
  kind.element.classList.add("wide");
  const length = timeField("length", "Lasts", lengthAttributes, "90m, 1d12h, or real:2h");
  const at = momentField("Starts");
  const intensity = numberField("Intensity", { min: 0, max: 1, placeholder: "0 to 1" });
  const priority = integerField("Priority", { placeholder: 0 });
  const temperature = numberField("Temperature, °C", { placeholder: "natural" });
  const wind = numberField("Wind, m/s", { min: 0, placeholder: "its own" });
  const windFrom = numberField("Wind from, 0 is north", {
    min: 0,
    max: 360,
    placeholder: "natural",
  });
  const reason = field("Reason", { maxlength: 280 });
  reason.element.classList.add("wide");
  return {
    first: [kind, length, at],
    last: [intensity, priority, temperature, wind, windFrom, reason],
    length,
    refresh: () => [length, at].forEach(({ explain }) => explain()),
    read: () => ({
      kind_id: kind.select.value,
      length: length.time(),
      at: at.time(),
      intensity: intensity.number(),
      priority: priority.number(),
      temperature_c: temperature.number(),
      wind_mps: wind.number(),
      wind_from_deg: windFrom.number(),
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

/** @param {() => Promise<string>} zoneId */
export function forceForm(zoneId) {
  const shared = overrideFields({ value: "6h", placeholder: "until cleared" });
  const everywhere = checkbox("In every zone");
  const persist = checkbox("With no length, outlast a restart");
  const element = form(
    "Force weather",
    [...shared.first, ...shared.last, everywhere, persist],
    async () => {
      const request = { ...shared.read(), persist: persist.input.checked && !shared.length.time() };
      const zone_id = everywhere.input.checked ? "all" : await zoneId();
      const reply = await change("ForceWeather", { ...request, zone_id });
      const { override, hidden_by } = reply;
      const hidden = hidden_by.length > 0 ? ` Override ${hidden_by.join(", ")} hides it.` : "";
      return `Override ${override.id}: ${describeOverride(override)}. ${timing(reply)}${hidden}`;
    },
  );
  return { element, setWorld: shared.setWorld, refresh: shared.refresh };
}

/** @param {() => Api.Position} position */
export function sendForm(position) {
  const shared = overrideFields({ required: true, value: "12h" });
  const [radius, toward, speed] = [
    numberField("Radius, in tiles", { required: true, min: 0, value: 100 }),
    numberField("Heading, 90 is east", { required: true, min: 0, max: 360 }),
    numberField("Tiles an hour", { required: true, min: 0 }),
  ].map(kept);
  const cyclone = checkbox("As a cyclone");
  const eye = numberField("Its eye, in tiles", { min: 0, placeholder: "a twelfth" });
  const name = field("Its name", { maxlength: 64, placeholder: "Cyclone" });
  const element = form(
    "Send weather",
    [...shared.first, radius, toward, speed, ...shared.last, cyclone, eye, name],
    async () => {
      const reply = await change("SendWeather", {
        ...shared.read(),
        position: position(),
        radius: radius.number(),
        toward_deg: toward.number(),
        speed_tiles_per_hour: speed.number(),
        cyclone: cyclone.input.checked,
        eye_tiles: eye.number(),
        name: name.text(),
      });
      const { override, destination } = reply;
      return `Override ${override.id}: ${describeOverride(override)} to ${coordinates(destination)}. ${timing(reply)}`;
    },
  );
  return {
    element,
    refresh: shared.refresh,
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
      length: ((speed.number() ?? 0) * (shared.length.gameMs() ?? 0)) / HOUR_MS,
    }),
  };
}
