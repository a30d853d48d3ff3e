// The page's address holds the place after its "#", as "zone=mirefen" or "x=640&y=480". A
// position may add "altitude_m" and "biome", and any place the radar's "layer".

/** @typedef {import("../lib/world.js").Place} Place */

export const DEFAULT_PLACE = { zone_id: "default" };

const parameters = () => new URLSearchParams(location.hash.slice(1));

/** @param {URLSearchParams} fragment */
function replaceFragment(fragment) {
  const url = new URL(location.href);
  url.hash = fragment.toString();
  history.replaceState(null, "", url);
}

/** @returns {Place | undefined} Undefined for a position that cannot be read. */
export function placeInAddress() {
  const given = parameters();
  if (given.has("x") || given.has("y")) {
    const numberAt = (/** @type {string} */ name) => Number(given.get(name)?.trim() || NaN);
    const [x, y] = ["x", "y"].map(numberAt);
    const altitude_m = given.has("altitude_m") ? numberAt("altitude_m") : undefined;
    const position = { x, y, altitude_m, biome_id: given.get("biome") || undefined };
    return [x, y, altitude_m ?? 0].every(Number.isFinite) ? { position } : undefined;
  }
  const zone = given.get("zone");
  return zone ? { zone_id: zone } : DEFAULT_PLACE;
}

export const layerInAddress = () => parameters().get("layer") ?? undefined;

/** @type {(place: Place, layer: string | undefined) => void} */
export function putInAddress(place, layer) {
  const fragment = new URLSearchParams();
  if ("position" in place) {
    const { x, y, altitude_m, biome_id: biome } = place.position;
    for (const [name, value] of Object.entries({ x, y, altitude_m, biome }))
      if (value !== undefined) fragment.set(name, String(value));
  } else if (place.zone_id !== DEFAULT_PLACE.zone_id) fragment.set("zone", place.zone_id);
  if (layer) fragment.set("layer", layer);
  replaceFragment(fragment);
}
