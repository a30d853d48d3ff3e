// The map, what can be done at a place on it, and the overrides.
import { button, html, update } from "../lib/dom.js";
import { coordinates, DAY_MS, words } from "../lib/format.js";
import { weatherIcon } from "../lib/icons.js";
import { WorldMap } from "../lib/map.js";
import { Radar } from "../lib/radar.js";
import { inWhole, METRIC } from "../lib/units.js";
import { ALTITUDES_M, middleTile, zoneName } from "../lib/world.js";
import { actionButton } from "./actions.js";
import { isolated, typed } from "./bidi.js";
import { explanation } from "./explanation.js";
import { choice, numberField } from "./fields.js";
import { pace } from "./known.js";
import { note, pager, row, stack, wideCard } from "./layout.js";
import { clearOverrides, timeline } from "./overrides.js";
import { ask, askWorld } from "./session.js";
import { forceForm, sendForm } from "./weather-forms.js";

/** An operator may look further ahead than players can. */
const LEAST_HORIZON_MS = 3 * DAY_MS;
const PAGE_SIZE = 50;

/** @type {(overrides: Api.Override[], context: import("./layout.js").Context) => import("../lib/dom.js").Child[]} */
function overrideList(overrides, { status, world }) {
  if (overrides.length === 0) return [note("No weather is forced or scheduled.")];
  const count = status.override_count;
  const clearAll = () => clearOverrides({ all: true });
  return [
    timeline(overrides, world.calendar, Number(status.time.game_ms)),
    count > overrides.length && note(`These are ${overrides.length} of ${count}.`),
    count > 1 && row(actionButton("Clear all", clearAll, { class: "risky" })),
  ];
}

/** @type {(zone: Api.Zone, position: Api.Position, sky?: Api.Sky) => import("../lib/dom.js").Child[]} */
function placeHeading(zone, position, sky) {
  const weather =
    sky && `${sky.label}${sky.forced ? " (forced)" : ""}, ${Math.round(sky.temperature_c)}°C · `;
  const altitude = sky?.altitude_m ? ` · altitude ${inWhole(sky.altitude_m, METRIC.height)}` : "";
  return [
    sky ? weatherIcon(sky, sky.is_day) : html("span", { class: "icon" }),
    html(
      "div",
      {},
      html("h2", {}, typed(zoneName(zone))),
      note(weather, `zone ${isolated(zone.id)} · ${coordinates(position)}${altitude}`),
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
  /** @type {Api.Zone} The one at that position. */
  let zone;
  let weatherVersion = "";

  const map = new WorldMap(askWorld, (picked) => {
    position = picked;
    zone = map.terrain.zoneAt(position);
    showPlace();
    showTrack();
    refreshSoon();
  });
  const radar = new Radar(
    map,
    clock,
    (request) => ask("InspectRadar", request),
    (request) => ask("InspectSamples", request),
    (request) => ask("InspectStorms", request),
  );
  radar.onScrub = refreshSoon;
  const force = forceForm(async () => (await map.terrain.findZone(position)).id);
  const send = sendForm(() => position);
  const showTrack = () => map.setTrack(send.element.hidden ? undefined : send.track());
  send.element.addEventListener("input", showTrack);
  const [heading, why, overrides] = [html("div", { class: "row place" }), stack(), stack()];
  const pages = pager(refreshSoon);
  const [min, max] = ALTITUDES_M;
  const altitude = numberField("Altitude, in metres", { min, max, placeholder: "on the ground" });
  const biome = choice("Biome");
  const choices = html("div", { class: "fields" }, altitude.element, biome.element);
  choices.addEventListener("change", refreshSoon);
  const whyPanel = stack(choices, why);

  /**
   * The name does not wait for the server, so it is that of the zone which Force would hit. Near a
   * painted border, the next refresh may correct it.
   * @param {Api.Sky} [sky]
   */
  function showPlace(sky) {
    update(heading, [position, zone.id, sky, world.revision], () =>
      placeHeading(zone, position, sky),
    );
  }

  /** @param {import("../lib/world.js").World} latest */
  function setWorld(latest) {
    world = latest;
    position ??= middleTile(world.area);
    radar.setWorld(world, Math.max(LEAST_HORIZON_MS, Number(world.forecast_horizon_ms)));
    map.setPin(position);
    zone = map.terrain.zoneAt(position);
    choices.hidden = !world.has_heights && !world.has_painted_zones;
    biome.offer([["", "The zone’s"], ...world.biome_ids.map((id) => [id, words(id)])]);
    showPlace();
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
        tabs({ Force: force.element, Send: send.element, "Why this?": whyPanel }, () => {
          showTrack();
          refreshSoon();
        }),
      ),
      wideCard("Overrides", overrides, pages.element),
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
      force.refresh();
      send.refresh();

      const asked = position;
      const at = radar.shownMs === undefined ? undefined : { game_ms: String(radar.shownMs) };
      const given = !whyPanel.hidden &&
        !choices.hidden && {
          altitude_m: altitude.number(),
          biome_id: biome.select.value || undefined,
        };
      const [listed, reply, found] = await Promise.all([
        pages.load(async (page_token) => {
          const page = await ask("ListOverrides", { page_size: PAGE_SIZE, page_token });
          return [page.overrides, page.next_page_token];
        }),
        ask("ExplainWeather", { position: { ...asked, ...given }, at }),
        map.terrain.findZone(asked),
      ]);
      const { day, hour, minute } = status.time;
      const quarter = [day, hour, Math.floor(minute / 15)];
      update(overrides, [listed, status.override_count, quarter, world.revision, pace()], () =>
        overrideList(listed, context),
      );
      if (asked !== position) return;
      zone = found;
      showPlace(reply.sky);
      update(why, reply, () => explanation(reply));
    },
  };
}
