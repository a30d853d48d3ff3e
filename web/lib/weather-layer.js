// The radar's layer of the kinds of weather.
import { bytesOf } from "./api.js";
import { html } from "./dom.js";
import { HOUR_MS } from "./format.js";
import { swatch } from "./icons.js";
import { lookOf } from "./kinds.js";
import { radarPicture } from "./radar-picture.js";

const MOST_BOXES = 128;

/**
 * @param {(request: Api.Some<Api.GetRadarRequest>) => Promise<{radar: Api.Radar}>} ask
 * @returns {import("./radar-feed.js").Layer}
 */
export function weatherLayer(ask) {
  /** @type {Map<string, Api.RadarKind>} Every kind seen so far, so that the legend holds still. */
  const kinds = new Map();
  return {
    id: "weather",
    batchHours: 6,
    gridFor(area, cellTiles) {
      const box = Math.max(cellTiles, Math.max(area.width, area.height) / MOST_BOXES);
      return { area, columns: Math.ceil(area.width / box), rows: Math.ceil(area.height / box) };
    },
    async load(grid, hour, frame_count) {
      const when = hour !== undefined && { at: { game_ms: String(hour * HOUR_MS) }, frame_count };
      const { radar } = await ask({ ...grid, ...when });
      for (const kind of radar.legend) if (lookOf(kind).opacity[1] > 0) kinds.set(kind.label, kind);
      return radar.frames.map((frame) => ({
        area: radar.area,
        gameMs: frame.game_ms,
        // Each reply has a legend of its own.
        content: () => Array.from(bytesOf(frame.kinds), (kind) => radar.legend[kind].label),
        paint: () => radarPicture(radar, frame),
      }));
    },
    reset: () => kinds.clear(),
    legendKey: () => [...kinds.keys()],
    legend: () =>
      [...kinds.values()]
        .sort((a, b) => lookOf(a).order - lookOf(b).order)
        .map((kind) => html("li", {}, swatch(kind), kind.label)),
  };
}
