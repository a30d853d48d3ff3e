// The shapes of what the package takes and gives. sky.proto describes each figure of a sky.

/** @typedef {number | bigint | string} Seed From 0 to 2^64 - 1. A string holds decimal digits. */
/** @typedef {number | string} Moment Game milliseconds, or a time as almanacctl reads it. */
/** @typedef {Uint8Array | ArrayBuffer} Bytes */
/** @typedef {string | URL | Bytes | WebAssembly.Module} WasmSource */

/**
 * @typedef {object} Position In tiles, with y to the south.
 * @property {number} x
 * @property {number} y
 * @property {number} [altitude_m] Above the sea. The default is the ground's.
 * @property {string} [biome_id] Takes the place of the zone's biome.
 */
/** @typedef {Position | string} Place A position, or the id of a zone. */
/** @typedef {{x: number, y: number, width: number, height: number}} Area */
/**
 * @typedef {object} Points
 * @property {ArrayLike<number>} x
 * @property {ArrayLike<number>} y
 * @property {ArrayLike<number>} [altitude_m]
 * @property {readonly string[]} [biome_id] An empty one leaves its point the zone's own.
 */
// Read row by row from the north-west. Its area defaults to the whole map.
/** @typedef {{area?: Partial<Area> & {width: number, height: number}, columns: number, rows: number}} Grid */

/** @typedef {"clear" | "cloudy" | "rain" | "storm" | "snow" | "fog" | "drought"} State */
/** @typedef {"spring" | "summer" | "autumn" | "winter"} Season */
/**
 * @typedef {"new" | "waxing_crescent" | "first_quarter" | "waxing_gibbous" | "full"
 *   | "waning_gibbous" | "last_quarter" | "waning_crescent"} MoonPhase
 */

/**
 * The numbers that both a whole sky and a sample have.
 * @typedef {"intensity" | "precip_mm_per_hour" | "heat" | "temperature_c" | "feels_like_c"
 *   | "wind_mps" | "wind_from_deg" | "cloud_cover" | "snow_depth_cm" | "wetness"
 *   | "sun_elevation_deg" | "light" | "weather_light" | "visibility_m" | "movement_mult"
 *   | "audio_masking" | "particles" | "growth_mult" | "thirst_mult" | "hunger_mult"
 *   | "stamina_regen_mult" | "eased_visibility_m" | "eased_light" | "eased_particles"
 *   | "eased_cloud_cover" | "altitude_m" | "pressure_hpa" | "humidity" | "dew_point_c"
 *   | "cloud_base_m" | "gust_mps"} Figure
 */
/** @typedef {"kind" | Figure} Field A sample's `kind` is a place in `World.kinds()`. */

/** @typedef {{version: string, presets: readonly string[], fields: readonly Field[]}} Library */
/** @typedef {{id: string, name: string, biome_id: string}} Zone */

/**
 * @typedef {object} MapSample
 * @property {Int32Array} heights_m Negative under the sea, and 0 in a world with no heights.
 * @property {Int32Array} zones Places in `World.zones()`.
 */

/**
 * @typedef {object} Kind
 * @property {string} id
 * @property {string} label For the screen: "Heavy rain", "Ashfall".
 * @property {State} state The built-in kind that it is, or is like.
 * @property {string | null} colour Such as "#55504c", if the world file gives one.
 * @property {Readonly<Record<string, number>>} values The world file's numbers for your game.
 */

/**
 * Every number counts from 0, except `shown_year` and `day_of_month`.
 * @typedef {object} GameDate
 * @property {number} game_ms
 * @property {number} day
 * @property {number} year
 * @property {number} shown_year
 * @property {Season} season The built-in season that it is, or is like.
 * @property {string} season_id
 * @property {string} season_name
 * @property {number} day_of_season
 * @property {number} month
 * @property {string} month_name The season's, in a calendar with no months.
 * @property {number} day_of_month
 * @property {number | null} weekday Null for a day that is not in a week.
 * @property {string} weekday_name
 * @property {number} hour
 * @property {number} minute
 * @property {number} second
 */

/**
 * @typedef {object} Moon
 * @property {string} id
 * @property {string} name
 * @property {MoonPhase} phase
 * @property {number} lit The share of its disc, from 0 to 1.
 * @property {number} age Through its cycle: 0 when new, and 0.5 when full.
 * @property {string | null} colour
 */

/**
 * Figures that never jump, for drawing.
 * @typedef {Record<"visibility_m" | "light" | "weather_light" | "particles" | "cloud_cover"
 *   | "sun_elevation_deg" | "sun_azimuth_deg", number>} Eased
 */

/** @typedef {{start_ms: number, kind: Kind, from_deg: number | null}} NextWeather */

/**
 * @typedef {object} SkyDetails
 * @property {Kind} kind
 * @property {number} kind_index The place of `kind` in `World.kinds()`.
 * @property {boolean} heavy Heavy rain, or a blizzard.
 * @property {boolean} forced
 * @property {string} event_id Of the event on the calendar that brings this weather, or empty.
 * @property {string} storm The name of the cyclone that brings it, or empty.
 * @property {"cold" | "mild" | "hot"} band
 * @property {number} sun_azimuth_deg Clockwise from north.
 * @property {Colour} sun_colour
 * @property {Colour} zenith_colour
 * @property {Colour} horizon_colour
 * @property {Colour} fog_colour
 * @property {Eased} eased
 * @property {Eased} eased_per_hour How much each changes in a game hour.
 * @property {NextWeather | null} next The first other kind to come, within seven days.
 * @property {Zone} zone
 * @property {number} latitude_deg
 * @property {Season} local_season Opposite to the date's across the equator.
 * @property {string} local_season_id
 * @property {GameDate} date
 * @property {MoonPhase} moon_phase The first moon's, or "new" if there is none.
 * @property {Moon[]} moons
 */
/** @typedef {Record<Figure, number> & SkyDetails} Sky */

/**
 * A stretch of unchanging weather, up to but not including its end.
 * @typedef {object} Spell
 * @property {number} start_ms
 * @property {number} end_ms
 * @property {Kind} kind
 * @property {number} intensity
 * @property {boolean} heavy
 * @property {boolean} forced
 * @property {string} event_id
 * @property {string} storm
 */

/** @typedef {{red: number, green: number, blue: number}} Colour Each from 0 to 1. */

/**
 * A storm's centre at one moment, and the wind at the wall of its eye.
 * @typedef {{game_ms: number, x: number, y: number, wind_mps: number}} Fix
 */

/**
 * A cyclone.
 * @typedef {object} Storm
 * @property {string} name
 * @property {Kind} kind
 * @property {number} start_ms
 * @property {number} end_ms
 * @property {number} radius_tiles
 * @property {number} eye_tiles
 * @property {boolean} clockwise As south of the equator.
 * @property {boolean} forced Whether it was sent.
 * @property {Fix | null} now At the start of the span that was asked for, if it is born by then.
 * @property {Fix | null} landfall
 * @property {Fix[]} track Between two fixes it runs straight.
 */

/**
 * A server's clock at one instant.
 * @typedef {object} ClockReading
 * @property {number} epoch Rises at each start, skip and rewind.
 * @property {number} sequence Orders the readings of one epoch.
 * @property {number} game_ms
 * @property {number} utc_ms The server's real time.
 * @property {number} game_ms_per_second 0 while paused.
 * @property {number} scale
 * @property {boolean} paused
 */

export {};
