// Compares a binding's world with a server. A replica has the npm package's methods and shapes, and
// any of them may return a promise.
import assert from "node:assert/strict";

export const HOUR_MS = 3_600_000;

const PLACES = [{ x: 640, y: 480 }, { x: 700.5, y: 200.25 }, { x: -90, y: 2000 }, "default"];
const GRID = { area: { x: -40, y: 10, width: 1400, height: 900 }, columns: 9, rows: 7 };
const POINTS = { x: [12.5, 900, 700, -3000], y: [40, 500, 200, 1e6] };

// The numbers that have the same name in the API's sky and the library's.
const FIGURES = `intensity precip_mm_per_hour heat temperature_c feels_like_c cloud_cover light
  snow_depth_cm wetness sun_elevation_deg weather_light visibility_m movement_mult audio_masking
  particles growth_mult thirst_mult hunger_mult stamina_regen_mult altitude_m pressure_hpa
  humidity dew_point_c cloud_base_m gust_mps`.split(/\s+/);
const EASED = ["visibility_m", "light", "particles", "cloud_cover"];
export const FIELDS = ["kind", "wind_mps", "wind_from_deg", ...FIGURES].concat(
  EASED.map((name) => `eased_${name}`),
);

/** "MOON_PHASE_LAST_QUARTER" gives "last_quarter". */
const plain = (name) => name.replace(/^(WEATHER_STATE|SEASON|BAND|MOON_PHASE)_/, "").toLowerCase();

const pick = (object, names) => Object.fromEntries(names.map((name) => [name, object[name]]));

/** What a sky of the API should be in the library. */
function translated(sky) {
  const { holds_for_ms, ...trends } = sky.eased;
  assert.ok(holds_for_ms);
  const eased = (part) =>
    Object.fromEntries(Object.entries(trends).map(([name, trend]) => [name, trend[part]]));
  const kindOf = ({ kind_id, label, state, colour }) => ({
    id: kind_id,
    label,
    state: plain(state),
    colour: colour || null,
  });
  const { time, next } = sky;
  return {
    ...pick(sky, [...FIGURES, "heavy", "forced", "event_id", "latitude_deg", "local_season_id"]),
    ...pick(sky, [
      "sun_azimuth_deg",
      "sun_colour",
      "zenith_colour",
      "horizon_colour",
      "fog_colour",
      "storm",
    ]),
    ...Object.fromEntries(EASED.map((name) => [`eased_${name}`, trends[name].value])),
    kind: { ...kindOf(sky), values: sky.values },
    wind_mps: sky.wind.speed_mps,
    wind_from_deg: sky.wind.direction_deg,
    band: plain(sky.band),
    eased: eased("value"),
    eased_per_hour: eased("per_hour"),
    next: next
      ? { start_ms: Number(next.start_ms), kind: kindOf(next), from_deg: next.from_deg ?? null }
      : null,
    zone: { id: sky.zone_id, name: sky.zone_name, biome_id: sky.biome_id },
    local_season: plain(sky.local_season),
    moon_phase: plain(sky.moon_phase),
    moons: sky.moons.map(({ id, phase, lit }) => ({ id, phase: plain(phase), lit })),
    date: {
      ...pick(time, ["season_id", "day_of_season", "hour", "minute"]),
      game_ms: Number(time.game_ms),
      day: Number(time.day),
      year: Number(time.year),
      season: plain(time.season),
      shown_year: Number(time.date.year),
      month_name: time.date.month,
      day_of_month: time.date.day,
      weekday_name: time.date.weekday,
    },
  };
}

/** Leaves out what the library gives and the API does not. JSON has no negative zero. */
function shapedLike(model, value) {
  if (typeof model !== "object" || !model || !value) return value === 0 ? 0 : value;
  if (Array.isArray(model)) return value.map((item, i) => shapedLike(model[i], item));
  return Object.fromEntries(
    Object.keys(model).map((key) => [key, shapedLike(model[key], value[key])]),
  );
}

function assertSame(actual, expected) {
  assert.deepEqual(shapedLike(expected, actual), shapedLike(expected, expected));
}

async function assertSameStorms(server, replica, now) {
  const fixOf = (fix) =>
    fix && {
      game_ms: Number(fix.game_ms),
      ...pick(fix.position, ["x", "y"]),
      wind_mps: fix.wind_mps,
    };
  const { storms } = await server.admin("InspectStorms", { length: { text: "120d" } });
  assertSame(
    await replica.storms(now, now + 120 * 24 * HOUR_MS),
    storms.map((storm) => ({
      ...pick(storm, ["name", "radius_tiles", "eye_tiles", "clockwise"]),
      kind: { id: storm.kind_id },
      now: fixOf(storm.now ?? null),
      landfall: fixOf(storm.landfall ?? null),
      track: storm.track.map(fixOf),
    })),
  );
}

/** The server's clock must be paused. Returns its answers, to show that a step has changed them. */
export async function assertAgrees(server, replica) {
  const answers = [];
  let now;
  const { biome_ids } = await server.world("GetWorld", {});
  const aloft = { x: 300, y: 600, altitude_m: 2345, biome_id: biome_ids.at(-1) };
  for (const place of [...PLACES, aloft]) {
    const where = typeof place === "string" ? { zone_id: place } : { position: place };
    const { sky } = await server.world("GetSky", where);
    now = Number(sky.time.game_ms);
    assertSame(await replica.sky(place, now), translated(sky));
    assert.equal(await replica.dateText(now), sky.time.date.text);

    const { spans } = await server.world("GetForecast", { ...where, length: { text: "2d" } });
    const spells = spans.flatMap(({ spells, kind_id, forced }) =>
      spells.map((spell) => ({
        ...pick(spell, ["intensity", "heavy", "event_id", "storm"]),
        start_ms: Number(spell.start_ms),
        end_ms: Number(spell.end_ms),
        kind: { id: kind_id },
        forced,
      })),
    );
    assertSame(await replica.forecast(place, now, now + 48 * HOUR_MS), spells);
    answers.push(sky, spells);
  }

  const soon = now + 1.3 * HOUR_MS;
  const named = {
    ...POINTS,
    altitude_m: [3000, -50, 14, 800],
    biome_id: [biome_ids[0], "", biome_ids.at(-1), biome_ids[0]],
  };
  for (const [request, sample] of [
    [{ grid: GRID }, () => replica.sampleGrid(GRID, FIELDS, soon)],
    [POINTS, () => replica.sample(POINTS, FIELDS, soon)],
    [named, () => replica.sample(named, FIELDS, soon)],
  ]) {
    const at = { game_ms: soon };
    const reply = await server.world("SampleSky", { ...request, fields: FIELDS, at });
    const columns = await sample();
    const floats = (values) => Array.from(values, (value) => Math.fround(value) + 0);
    for (const { field, values } of reply.columns)
      assert.deepEqual(floats(columns[field]), floats(values), field);
    const kinds = await replica.kinds(soon);
    assert.deepEqual(
      kinds.map(({ id }) => id),
      reply.kind_ids,
    );
  }

  const map = await server.world("GetMap", { grid: GRID });
  const { heights_m, zones } = await replica.sampleMap(GRID, now);
  assert.deepEqual([...zones], map.zones);
  assert.deepEqual(
    [...heights_m],
    map.zones.map((_, i) => map.heights_m[i] ?? 0),
  );
  assert.deepEqual(await replica.biomes(now), biome_ids);
  await assertSameStorms(server, replica, now);
  return answers;
}
