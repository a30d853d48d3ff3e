// The map, what can be done at a place on it, and the overrides.
import { button, html, update } from "../lib/dom.js";
import { coordinates, countOf, DAY_MS } from "../lib/format.js";
import { weatherIcon } from "../lib/icons.js";
import { WorldMap } from "../lib/map.js";
import { Radar } from "../lib/radar.js";
import { zoneAt, zoneName } from "../lib/world.js";
import { actionButton } from "./actions.js";
import { confirmed } from "./confirm.js";
import { explanation } from "./explanation.js";
import { note, row, stack, wideCard } from "./layout.js";
import { timeline } from "./overrides.js";
import { ask, change } from "./session.js";
import { forceForm, sendForm } from "./weather-forms.js";

/** An operator may look further ahead than players can. */
const LEAST_HORIZON_MS = 3 * DAY_MS;
const MOST_ON_TIMELINE = 100;

/** @param {number} count */
async function clearAll(count) {
  const question = `Clear all ${countOf(count, "override")}?`;
  if (
    !(await confirmed(
      question,
      "Clear all",
      "Those in force end now, and scheduled ones are cancelled.",
    ))
  )
    return;
  return `Cleared ${countOf((await change("ClearWeather", { all: true })).cleared_count, "override")}.`;
}

/** @param {import("./layout.js").Context} context */
function overrideList({ status, world }) {
  const { overrides, override_count: count, time } = status;
  if (count === 0) return [note("No weather is forced or scheduled.")];
  return [
    timeline(overrides.slice(0, MOST_ON_TIMELINE), world.calendar, Number(time.game_ms)),
    count > MOST_ON_TIMELINE &&
      note(
        `These are the first ${MOST_ON_TIMELINE} of ${count}. almanacctl weather list shows all.`,
      ),
    count > 1 &&
      row(actionButton("Clear all", () => clearAll(count), { class: "risky", "data-key": "all" })),
  ];
}

/** @type {(sky: Api.Sky, position: Api.Position) => Element[]} */
function placeHeading(sky, position) {
  const name = zoneName({ id: sky.zone_id, name: sky.zone_name, biome_id: sky.biome_id });
  const weather = `${sky.label}${sky.forced ? " (forced)" : ""}, ${Math.round(sky.temperature_c)}°C`;
  return [
    weatherIcon(sky, sky.is_day),
    html(
      "div",
      {},
      html("h2", {}, name),
      note(`${weather} · zone ${sky.zone_id} · ${coordinates(position)}`),
    ),
  ];
}

/**
 * Shows one of several panels.
 * @type {(panels: Record<string, HTMLElement>, onSwitch: () => void) => HTMLElement}
 */
function tabs(panels, onSwitch) {
  const labels = Object.keys(panels);
  const buttons = labels.map((label) =>
    button(label, () => {
      select(label);
      onSwitch();
    }),
  );
  /** @param {string} chosen */
  function select(chosen) {
    labels.forEach((label, i) => {
      panels[label].hidden = label !== chosen;
      buttons[i].ariaPressed = String(label === chosen);
    });
  }
  select(labels[0]);
  return stack(html("div", { class: "tabs" }, ...buttons), ...Object.values(panels));
}

/**
 * @param {import("../lib/clock.js").GameClock} clock
 * @param {() => void} refreshSoon
 * @returns {import("./layout.js").View}
 */
export function weatherView(clock, refreshSoon) {
  /** @type {import("../lib/world.js").World} */
  let world;
  /** @type {Api.Position} */
  let position;
  let weatherVersion = "";

  const map = new WorldMap((picked) => {
    position = picked;
    showTrack();
    refreshSoon();
  });
  const radar = new Radar(map, clock, (request) => ask("InspectRadar", request));
  radar.onScrub = refreshSoon;
  const force = forceForm(() => zoneAt(world.zones, position).id);
  const send = sendForm(() => position);
  const showTrack = () => map.setTrack(send.element.hidden ? undefined : send.track());
  send.element.addEventListener("input", showTrack);
  const [heading, why, overrides] = [html("div", { class: "row place" }), stack(), stack()];

  /** @param {import("../lib/world.js").World} latest */
  function setWorld(latest) {
    world = latest;
    position ??= { x: Math.floor(world.width_tiles / 2), y: Math.floor(world.height_tiles / 2) };
    radar.setWorld(world, Math.max(LEAST_HORIZON_MS, Number(world.forecast_horizon_ms)));
    map.setPin(position);
    force.setWorld(world);
    send.setWorld(world);
  }

  return {
    element: html(
      "div",
      { class: "view with-map" },
      html("section", { class: "card", "aria-label": "Radar" }, map.element, radar.element),
      html(
        "section",
        { class: "card", "aria-label": "The chosen place" },
        heading,
        tabs({ Force: force.element, Send: send.element, "Why this?": why }, showTrack),
      ),
      wideCard("Overrides", overrides),
    ),
    async refresh(context) {
      const { status } = context;
      if (context.world !== world) setWorld(context.world);
      const version = [
        status.epoch,
        status.override_count,
        ...status.overrides.map(({ id }) => id),
      ].join();
      if (version !== weatherVersion) radar.forget();
      weatherVersion = version;
      const { day, hour, minute } = status.time;
      const quarter = [day, hour, Math.floor(minute / 15)];
      update(overrides, [status.overrides, status.override_count, quarter], () =>
        overrideList(context),
      );

      const asked = position;
      const at = radar.shownMs === undefined ? undefined : { game_ms: String(radar.shownMs) };
      const reply = await ask("ExplainWeather", { position: asked, at });
      update(heading, [reply.sky, asked], () => placeHeading(reply.sky, asked));
      update(why, reply, () => explanation(reply));
    },
  };
}
