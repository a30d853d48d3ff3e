// The page's address holds the place after its "#", as "zone=mirefen" or "x=640&y=480".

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
    const [x, y] = ["x", "y"].map((name) => Number(given.get(name)?.trim() || NaN));
    return Number.isFinite(x) && Number.isFinite(y) ? { position: { x, y } } : undefined;
  }
  const zone = given.get("zone");
  return zone ? { zone_id: zone } : DEFAULT_PLACE;
}

/** @param {Place} place */
export function putPlaceInAddress(place) {
  const fragment = new URLSearchParams();
  if ("position" in place) {
    fragment.set("x", String(place.position.x));
    fragment.set("y", String(place.position.y));
  } else if (place.zone_id !== DEFAULT_PLACE.zone_id) fragment.set("zone", place.zone_id);
  replaceFragment(fragment);
}

/** Removes an invitation's secret from the address, so that sharing a place does not share it. */
export function takeSecretFromAddress() {
  const given = parameters();
  const secret = given.get("join_secret");
  if (secret === null) return undefined;
  given.delete("join_secret");
  replaceFragment(given);
  return secret;
}
