// What falls, and how much, by a forecast's spans and samples.
import { HOUR_MS } from "../lib/format.js";

/** Natural weather changes only on a quarter of an hour, so samples this close miss none of it. */
export const SAMPLE_MS = HOUR_MS / 4;

/** A smaller amount would be shown as 0. */
export const LEAST_MM = 0.05;

/** @type {(world: Api.GetWorldResponse, kind: {kind_id: string}) => boolean} */
export const precipitates = ({ kinds }, { kind_id }) =>
  kinds.some(({ id, traits }) => id === kind_id && traits.precipitates);

/** @type {(forecast: Api.GetForecastResponse, fromMs: number, toMs: number) => Api.TemperatureSample[]} */
export const samplesIn = ({ samples }, fromMs, toMs) =>
  samples.filter(({ game_ms }) => Number(game_ms) >= fromMs && Number(game_ms) < toMs);

/** @param {Api.TemperatureSample[]} samples */
export const millimetresOf = (samples) =>
  samples.reduce((sum, sample) => sum + sample.precip_mm_per_hour, 0) * (SAMPLE_MS / HOUR_MS);
