// The sky page. One stream brings the chosen place's sky, and its frames say when the rest is old.
import { call, hasCode } from "../lib/api.js";
import { GameClock } from "../lib/clock.js";
import { darkScheme, reducedMotion } from "../lib/display.js";
import { byId, setText } from "../lib/dom.js";
import { DAY_MS } from "../lib/format.js";
import { WorldMap } from "../lib/map.js";
import { Radar } from "../lib/radar.js";
import { Refresher } from "../lib/refresher.js";
import { loadWorld, pointOf } from "../lib/world.js";
import {
  DEFAULT_PLACE,
  placeInAddress,
  putPlaceInAddress,
  takeSecretFromAddress,
} from "./address.js";
import { showComingEvents, watchEvents } from "./events.js";
import { forecastRequest, showForecast } from "./forecast.js";
import { acceptInvitation, askForInvitation, joinSecret, setUpGate } from "./invitation.js";
import { Places } from "./places.js";
import { showPresent, showTime } from "./present.js";
import { watch } from "./stream.js";
import { switchUnits } from "./units.js";

const HEARTBEAT_MS = 3000;
const TICK_MS = 100;
/** A held arrow key moves the place many times a second, and only the last one needs a stream. */
const SETTLE_MS = 150;

/** @type {import("../lib/world.js").World | undefined} */
let world;
/** @type {Api.Sky | undefined} */
let sky;
/** @type {Api.GetForecastResponse | undefined} */
let forecast;
/** @type {Api.ComingEvent[] | undefined} */
let comingEvents;
let place = placeInAddress();
/**
 * The place that `sky` is for. It lags behind `place`, which may not exist.
 * @type {import("../lib/world.js").Place | undefined}
 */
let skyPlace;
let isAdmitted = true;
let isLive = false;
let stopSky = () => {};
let stopEvents = () => {};

/** @type {import("../lib/api.js").WorldCall} */
async function ask(method, request) {
  const token = joinSecret();
  try {
    return await call(`WorldService/${method}`, request, { token });
  } catch (error) {
    if (hasCode(error, "unauthenticated") && token === joinSecret()) shutOut();
    throw error;
  }
}

const clock = new GameClock();
const map = new WorldMap((position) => choose({ position }));
const radar = new Radar(map, clock, (request) => ask("GetRadar", request));
const places = new Places((zone_id) => {
  choose({ zone_id });
  scrollTo({ top: 0, behavior: reducedMotion.matches ? "instant" : "smooth" });
});

const worldRefresher = new Refresher(async () => {
  const latest = await loadWorld(ask, world);
  if (latest === world || !isAdmitted) return;
  world = latest;
  radar.setWorld(world, Number(world.forecast_horizon_ms));
  places.start(world);
  forecastRefresher.soon();
  eventsRefresher.soon();
  show();
  showPin();
}, 60_000);

const forecastRefresher = new Refresher(async () => {
  if (!world || !skyPlace) return;
  forecast = await ask("GetForecast", { ...skyPlace, ...forecastRequest(world, clock.reportedMs) });
  show();
}, 20_000);

const eventsRefresher = new Refresher(async () => {
  comingEvents = (await ask("ListComingEvents", {})).events;
}, 60_000);

function show() {
  if (!world || !sky || !isAdmitted) return;
  byId("gate").hidden = true;
  byId("page").hidden = false;
  showTime(world, sky, clock.now());
  showPresent(world, place, sky);
  places.show(sky);
  if (forecast) showForecast(world, forecast, sky);
}

function showPin() {
  const wanted = place;
  if ("position" in wanted) return map.setPin(wanted.position);
  const zone = world?.zones.find(({ id }) => id === sky?.zone_id);
  map.setPin(zone && pointOf(zone));
}

/** @param {string} why */
function showStale(why) {
  isLive = false;
  clock.freeze();
  setText(byId("notice"), `${why} ${sky ? "What you see may be out of date. " : ""}Reconnecting…`);
}

/** @type {(frame: Api.WatchSkyResponse, isFirst: boolean) => void} */
function onFrame(frame, isFirst) {
  const before = sky;
  sky = frame.sky;
  skyPlace = place;
  const wasMs = clock.reportedMs;
  const jumped = clock.set(sky.time, sky.game_ms_per_second, `${frame.world_id} ${frame.epoch}`);
  if (frame.stale) showStale("This relay has lost its server.");
  else {
    if (before && (jumped || !isLive)) worldRefresher.soon();
    isLive = true;
    setText(byId("notice"), "");
  }
  const isForced = !isFirst && sky.override_id !== before?.override_id;
  const isNewDay = Math.floor(wasMs / DAY_MS) !== Math.floor(clock.reportedMs / DAY_MS);
  if (jumped || isForced) radar.forget();
  if (jumped || isNewDay) eventsRefresher.soon();
  if (isFirst || jumped || isForced || isNewDay || sky.next?.start_ms !== before?.next?.start_ms) {
    forecastRefresher.soon();
  }
  show();
  if (isFirst) showPin();
}

function watchSky() {
  stopSky();
  const where =
    "position" in place
      ? { "position.x": place.position.x, "position.y": place.position.y }
      : place;
  let frames = 0;
  stopSky = watch("WatchSky", {
    query: () => ({
      .../** @type {Record<string, string | number>} */ (where),
      heartbeat_ms: HEARTBEAT_MS,
    }),
    silenceMs: 3 * HEARTBEAT_MS,
    onMessage: (frame) => onFrame(frame, frames++ === 0),
    onBreak({ code, message }) {
      const isBadPlace = code === "not_found" || code === "invalid_argument";
      if (code === "unauthenticated") shutOut();
      else if (isBadPlace && place !== DEFAULT_PLACE) choose(DEFAULT_PLACE);
      else
        showStale(
          code === "unreachable" ? "The server does not answer." : `The server says: ${message}`,
        );
    },
  });
}

/** @param {import("../lib/world.js").Place} chosen */
function choose(chosen) {
  place = chosen;
  stopSky();
  const timer = setTimeout(() => {
    putPlaceInAddress(place);
    watchSky();
  }, SETTLE_MS);
  stopSky = () => clearTimeout(timer);
}

function shutOut() {
  isAdmitted = false;
  stopSky();
  stopEvents();
  places.stop();
  setText(byId("notice"), "");
  askForInvitation();
}

function connect() {
  isAdmitted = true;
  world = undefined;
  worldRefresher.soon();
  stopEvents();
  stopEvents = watchEvents(() => worldRefresher.soon());
  watchSky();
}

/** @returns {boolean} Whether the address held an invitation. */
function readAddress() {
  const secret = takeSecretFromAddress();
  place = placeInAddress();
  return secret !== undefined && acceptInvitation(secret);
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    setText(byId("share"), "Copied");
    setTimeout(() => setText(byId("share"), "Copy link"), 2000);
  } catch {
    // A page that is not served over TLS has no clipboard.
    prompt("Copy this link:", location.href);
  }
}

function tick() {
  if (!isAdmitted) return;
  worldRefresher.tick();
  if (!world || !sky) return;
  showTime(world, sky, clock.now());
  if (comingEvents) showComingEvents(world, comingEvents, clock.now());
  if (!isLive) return;
  forecastRefresher.tick();
  eventsRefresher.tick();
}

byId("map-card").append(map.element, radar.element);
byId("share").addEventListener("click", copyLink);
byId("units").addEventListener("click", () => {
  switchUnits();
  show();
});
addEventListener("resize", show);
addEventListener("hashchange", () => (readAddress() ? connect() : isAdmitted && choose(place)));
darkScheme.addEventListener("change", show);
setUpGate(connect);
readAddress();
connect();
tick();
setInterval(tick, TICK_MS);
