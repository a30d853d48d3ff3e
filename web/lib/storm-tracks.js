// Cyclones on a radar: their tracks over the map, and a line about each under it.
import { dayName } from "./calendar.js";
import { freshContext, themed } from "./display.js";
import { html, update } from "./dom.js";
import { DAY_MS, hourOf } from "./format.js";
import { shareOf } from "./numbers.js";
import { Refresher } from "./refresher.js";
import { inWhole } from "./units.js";
import { zoneName } from "./world.js";

const REFRESH_MS = 5000;
const LONGEST_SPAN_MS = 30 * DAY_MS;
const MOST_LISTED = 5;

/** @typedef {(request: Api.Some<Api.ListStormsRequest>) => Promise<{storms: Api.Storm[]}>} AskStorms */

const timeOf = (/** @type {Api.StormFix} */ fix) => Number(fix.game_ms);

/**
 * Undefined before its birth, and after its last fix.
 * @type {(storm: Api.Storm, ms: number) => Api.StormFix | undefined}
 */
function fixAt({ track }, ms) {
  const next = track.findIndex((fix) => timeOf(fix) >= ms);
  if (next < 0 || timeOf(track[0]) > ms) return undefined;
  const [from, to] = [track[Math.max(0, next - 1)], track[next]];
  const share = shareOf(ms, timeOf(from), timeOf(to)) || 0;
  const along = (/** @type {number} */ a, /** @type {number} */ b) => a + (b - a) * share;
  return {
    game_ms: String(ms),
    position: {
      x: along(from.position.x, to.position.x),
      y: along(from.position.y, to.position.y),
    },
    wind_mps: along(from.wind_mps, to.wind_mps),
  };
}

/**
 * Strokes the present path with a halo, so that it shows over any weather.
 * @param {CanvasRenderingContext2D} context
 */
function strokeClearly(context) {
  for (const [colour, width] of /** @type {const} */ ([
    ["--card", 4],
    ["--text", 2],
  ])) {
    context.strokeStyle = themed(colour);
    context.lineWidth = width;
    context.stroke();
  }
}

/**
 * The way that it has come is solid, and the way that it will go is dashed.
 * @param {CanvasRenderingContext2D} context
 * @param {import("./viewport.js").Viewport} view
 * @param {Api.Storm} storm
 * @param {number} ms
 */
function paintStorm(context, view, storm, ms) {
  const now = fixAt(storm, ms);
  for (const isAhead of [false, true]) {
    const fixes = storm.track.filter((fix) => timeOf(fix) > ms === isAhead);
    if (now) fixes.splice(isAhead ? 0 : fixes.length, 0, now);
    context.beginPath();
    for (const { x, y } of fixes.map((fix) => view.toPixel(fix.position))) context.lineTo(x, y);
    context.setLineDash(isAhead ? [5, 5] : []);
    strokeClearly(context);
  }
  context.setLineDash([]);
  const { x, y } = view.toPixel((now ?? storm.track[0]).position);
  const eye = now ? Math.max(5, storm.eye_tiles * view.scale) : 2;
  context.beginPath();
  context.arc(x, y, eye, 0, 2 * Math.PI);
  if (storm.landfall) {
    const shore = view.toPixel(storm.landfall.position);
    for (const side of [-5, 5]) {
      context.moveTo(shore.x - side, shore.y - 5);
      context.lineTo(shore.x + side, shore.y + 5);
    }
  }
  strokeClearly(context);
  context.font = `600 13px ${themed("--font")}`;
  context.textAlign = "center";
  context.strokeStyle = themed("--card");
  context.lineWidth = 3;
  context.fillStyle = themed("--text");
  context.strokeText(storm.name, x, y - eye - 6);
  context.fillText(storm.name, x, y - eye - 6);
}

export class StormTracks {
  element = html("ul", { class: "storms", "aria-label": "Cyclones" });
  /** @type {Api.Storm[]} */
  #storms = [];
  #span = { fromMs: 0, untilMs: 0 };
  #painted = "";
  #version = 0;
  #map;
  #refresher;

  /**
   * @param {import("./map.js").WorldMap} map
   * @param {AskStorms} ask
   */
  constructor(map, ask) {
    this.#map = map;
    this.#refresher = new Refresher(async () => {
      const { fromMs, untilMs } = this.#span;
      const length = Math.min(Math.max(1, untilMs - fromMs), LONGEST_SPAN_MS);
      const { storms } = await ask({
        from: { game_ms: String(fromMs) },
        length: { game_ms: String(length) },
      });
      if (storms.length + this.#storms.length > 0) this.#version++;
      this.#storms = storms;
    }, REFRESH_MS);
  }

  expire() {
    this.#refresher.soon();
  }

  /**
   * @param {import("./world.js").World} world
   * @param {{fromMs: number, untilMs: number, shownMs: number, nowMs: number}} times
   * @param {import("./units.js").Units} units
   */
  show(world, { fromMs, untilMs, shownMs, nowMs }, units) {
    this.#span = { fromMs, untilMs };
    this.#refresher.tick();
    const storms = this.#storms.filter(({ track }) => timeOf(track[track.length - 1]) >= shownMs);
    const { view } = this.#map;
    const key = JSON.stringify(storms.length > 0 && [this.#version, shownMs, view]);
    if (key !== this.#painted) {
      this.#painted = key;
      const context = freshContext(this.#map.storms);
      for (const storm of storms) paintStorm(context, view, storm, shownMs);
    }
    const when = (/** @type {Api.StormFix} */ fix) =>
      `${dayName(world.calendar, timeOf(fix), nowMs)}, ${hourOf(timeOf(fix))}`;
    const lines = storms.slice(0, MOST_LISTED).map((storm) => {
      const now = fixAt(storm, shownMs);
      const parts = [now ? inWhole(now.wind_mps, units.speed) : `Forms: ${when(storm.track[0])}`];
      const shore = world.zones.find(({ id }) => id === storm.landfall_zone_id);
      if (storm.landfall) {
        const verb = timeOf(storm.landfall) > shownMs ? "Landfall" : "Made landfall";
        parts.push(`${verb}${shore ? ` on ${zoneName(shore)}` : ""}: ${when(storm.landfall)}`);
      }
      return [storm.name, parts.join(" · ")];
    });
    update(this.element, lines, () =>
      lines.map(([name, detail]) =>
        html("li", {}, html("b", {}, html("bdi", {}, name)), ` ${detail}`),
      ),
    );
  }
}
