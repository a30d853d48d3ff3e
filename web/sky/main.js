// The sky page. One stream brings the chosen place's sky, and its frames say when the rest is old.
import { call, hasCode } from "../lib/api.js";
import { GameClock } from "../lib/clock.js";
import { darkScheme, reducedMotion } from "../lib/display.js";
import { byId, setText } from "../lib/dom.js";
import { DAY_MS } from "../lib/format.js";
import { WorldMap } from "../lib/map.js";
import { Radar } from "../lib/radar.js";
import { Refresher } from "../lib/refresher.js";
import { loadWorld, middleTile, pointOf } from "../lib/world.js";
import { DEFAULT_PLACE, layerInAddress, placeInAddress, putInAddress } from "./address.js";
import { hasMovedOn, showComingEvents } from "./coming-events.js";
import { forecastRequest, overridesIn, showForecast } from "./forecast.js";
import {
  askForInvitation,
  isOfferRefused,
  joinSecret,
  noteRefused,
  setUpGate,
  takeInvitationFromAddress,
} from "../lib/invitation.js";
import { KeyedReply } from "./keyed-reply.js";
import { showNews, watchNews } from "./news.js";
import { PlaceForm } from "./place-form.js";
import { Places } from "./places.js";
import { showPresent, showTime } from "./present.js";
import { watch } from "./stream.js";
import { switchUnits, units } from "./units.js";

const HEARTBEAT_MS = 3000;
const LONGEST_QUOTE = 64;
const TICK_MS = 100;
/** A held arrow key moves the place many times a second, and only the last one needs a stream. */
const SETTLE_MS = 150;

/** @type {import("../lib/world.js").World | undefined} */
let world;
/** @type {Api.Sky | undefined} */
let sky;
/** Changes whenever the clock may have jumped. */
let epoch = "";
/** @type {import("../lib/world.js").Place} */
let place = DEFAULT_PLACE;
/**
 * The place that `sky` is for. It lags behind `place`, which may not exist.
 * @type {import("../lib/world.js").Place}
 */
let skyPlace = DEFAULT_PLACE;
let isAdmitted = true;
let isLive = false;
let stopSky = () => {};
let stopNews = () => {};

/** @type {import("../lib/api.js").WorldCall} */
async function ask(method, request) {
  const token = joinSecret();
  try {
    return await call(`WorldService/${method}`, request, { token });
  } catch (error) {
    if (hasCode(error, "unauthenticated")) noteRefused(token);
    throw error;
  }
}

const clock = new GameClock();
const map = new WorldMap(ask, ({ x, y }) => choose({ position: { ...givenPosition(), x, y } }));
const radar = new Radar(
  map,
  clock,
  (request) => ask("GetRadar", request),
  (request) => ask("SampleSky", request),
  (request) => ask("ListStorms", request),
);
radar.units = units;
radar.onLayer = showAddress;
const placeForm = new PlaceForm((choices) => {
  if (world) choose({ position: { ...(pinned() ?? middleTile(world.area)), ...choices } });
});
const places = new Places((picked) => {
  choose(picked);
  scrollTo({ top: 0, behavior: reducedMotion.matches ? "instant" : "smooth" });
});

const worldRefresher = new Refresher(async () => {
  const latest = await loadWorld(ask, world);
  if (latest === world || !isAdmitted) return;
  world = latest;
  radar.setWorld(world, Number(world.forecast_horizon_ms));
  places.start(world);
  forecast.soon();
  comingEvents.soon();
  show();
  showPin();
  await leaveCoveredDefault(world);
}, 60_000);

/**
 * Painted zones may cover a whole map. The zone "default" then answers for a point that is in
 * another, and could show the sea's weather on a mountain, so the page opens on that point instead.
 * @param {import("../lib/world.js").World} latest
 */
async function leaveCoveredDefault({ has_painted_zones, listedZones: [unzoned] }) {
  const position = unzoned.point;
  if (!has_painted_zones || !position || place !== DEFAULT_PLACE) return;
  if ((await map.terrain.findZone(position)) === unzoned || place !== DEFAULT_PLACE) return;
  place = { position };
  watchSky();
}

const forecast = new KeyedReply({
  keyOf: () => JSON.stringify([epoch, skyPlace]),
  load: () =>
    ask("GetForecast", {
      ...skyPlace,
      ...(world && forecastRequest(world, clock.reportedMs)),
    }),
  everyMs: 20_000,
  onSettled(before) {
    const latest = forecast.value;
    if (before && latest && overridesIn(before) !== overridesIn(latest)) radar.expireFuture();
    show();
  },
});

const comingEvents = new KeyedReply({
  // Places differ only in their seasons, so the list stays while the reader roams one hemisphere.
  keyOf: () => JSON.stringify([epoch, sky?.local_season_id]),
  load: () => ask("ListComingEvents", skyPlace),
  everyMs: 60_000,
  onSettled: showMoment,
});

/** What moves on between frames. */
function showMoment() {
  if (!world || !sky) return;
  const nowMs = clock.now();
  const events = comingEvents.value;
  showTime(world, sky, forecast.value, nowMs);
  showNews(world.calendar, sky, events?.under_way ?? [], nowMs);
  if (events) showComingEvents(world.calendar, events, nowMs);
  for (const id of ["events", "more-events"]) byId(id).classList.toggle("outdated", !events);
  setText(byId("events-status"), comingEvents.trouble("The calendar"));
}

function show() {
  if (!world || !sky || !isAdmitted) return;
  byId("gate").hidden = true;
  byId("page").hidden = false;
  showMoment();
  showPresent(world, skyPlace, sky);
  placeForm.show(world, givenPosition() ?? {});
  places.show(sky);
  if (forecast.value) showForecast(world, forecast.value, sky);
  byId("forecast").classList.toggle("outdated", !forecast.value);
  setText(byId("forecast-status"), forecast.trouble("The forecast"));
}

/**
 * Says why the page does not show what a link asked for.
 * @param {string} sentence
 */
const noteAboutLink = (sentence) => setText(byId("link-note"), sentence);

const givenPosition = () => ("position" in place ? place.position : undefined);

function pinned() {
  const zone = world?.zones.find(({ id }) => id === sky?.zone_id);
  return givenPosition() ?? (zone && pointOf(zone));
}

const showPin = () => map.setPin(pinned());

function showAddress() {
  putInAddress(place, radar.layerId);
}

/** @param {string} why */
function showStale(why) {
  isLive = false;
  clock.freeze();
  setText(byId("notice"), `${why} ${sky ? "What you see may be out of date. " : ""}Reconnecting…`);
}

/**
 * Whether the next change of weather is not the one that was due, which takes an operator.
 * @type {(before: Api.Sky, after: Api.Sky) => boolean}
 */
function isRescheduled({ next: due }, { next, time }) {
  if (due && Number(due.start_ms) <= Number(time.game_ms)) return false;
  return due?.start_ms !== next?.start_ms || due?.label !== next?.label;
}

/** @type {(frame: Api.WatchSkyResponse, isFirst: boolean) => void} */
function onFrame(frame, isFirst) {
  const [before, wasLive, wasMs] = [sky, isLive, clock.reportedMs];
  sky = frame.sky;
  skyPlace = place;
  epoch = `${frame.world_id} ${frame.epoch}`;
  const jumped = clock.set(sky.time, sky.game_ms_per_second, epoch);
  if (frame.stale) showStale("This relay has lost its server.");
  else {
    isLive = true;
    setText(byId("notice"), "");
  }
  const isBack = isLive && !wasLive;
  const isForced = !isFirst && sky.override_id !== before?.override_id;
  const isNewDay = Math.floor(wasMs / DAY_MS) !== Math.floor(clock.reportedMs / DAY_MS);
  const isChanged = isBack || isForced || (before !== undefined && isRescheduled(before, sky));
  if (before && (jumped || isBack)) worldRefresher.soon();
  if (jumped) radar.forget();
  else if (isChanged || (!isFirst && sky.label !== before?.label)) radar.expireFuture();
  if (isChanged || isNewDay || sky.next?.start_ms !== before?.next?.start_ms) forecast.soon();
  const events = comingEvents.value;
  if (isFirst || isNewDay || (events && hasMovedOn(events, clock.reportedMs))) comingEvents.soon();
  show();
  if (isFirst) showPin();
}

function watchSky() {
  stopSky();
  const position = givenPosition();
  /** @type {[string, string | number][]} */
  const where = position
    ? Object.entries(position).flatMap(([name, value]) =>
        value === undefined ? [] : [[`position.${name}`, value]],
      )
    : Object.entries(place);
  let frames = 0;
  stopSky = watch("WatchSky", {
    query: () => [...where, ["heartbeat_ms", HEARTBEAT_MS]],
    silenceMs: 3 * HEARTBEAT_MS,
    onMessage: (frame) => onFrame(frame, frames++ === 0),
    onBreak({ code, message }) {
      const isBadPlace = code === "not_found" || code === "invalid_argument";
      if (isBadPlace && place !== DEFAULT_PLACE) {
        const lost = place;
        choose(DEFAULT_PLACE);
        noteLostPlace("zone_id" in lost ? lost.zone_id : undefined);
      } else if (code === "unreachable") showStale("The server does not answer.");
      else if (code !== "unauthenticated") showStale(`The server says: ${message}`);
    },
  });
}

/** @param {string} [zoneId] Undefined if the place was a position. */
function noteLostPlace(zoneId) {
  // The two marks isolate the name, which may be written from right to left.
  const what = zoneId
    ? `place called “\u2068${zoneId.slice(0, LONGEST_QUOTE)}\u2069”`
    : "such position";
  noteAboutLink(`This world has no ${what}, so the page shows its default place.`);
}

/** @param {import("../lib/world.js").Place} chosen */
function choose(chosen) {
  place = chosen;
  noteAboutLink("");
  stopSky();
  const timer = setTimeout(() => {
    showAddress();
    watchSky();
  }, SETTLE_MS);
  stopSky = () => clearTimeout(timer);
}

/** Tries the stored secret if a new one has failed, and otherwise asks for an invitation. */
function onRefused() {
  if (joinSecret()) {
    if (isOfferRefused()) {
      noteAboutLink("That link’s invitation no longer works, so the page uses your earlier one.");
    }
    return connect();
  }
  isAdmitted = false;
  stopSky();
  stopNews();
  places.stop();
  setText(byId("notice"), "");
  noteAboutLink("");
  askForInvitation();
}

function connect() {
  isAdmitted = true;
  world = undefined;
  worldRefresher.soon();
  stopNews();
  stopNews = watchNews(() => worldRefresher.soon());
  watchSky();
}

/** @param {boolean} isFirst */
function followAddress(isFirst) {
  const isInvited = takeInvitationFromAddress();
  const linked = placeInAddress();
  place = linked ?? DEFAULT_PLACE;
  radar.layerId = layerInAddress();
  noteAboutLink("");
  if (isFirst || isInvited) connect();
  else if (isAdmitted) choose(place);
  if (linked) return;
  showAddress();
  noteLostPlace();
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
  showMoment();
  if (!isLive) return;
  forecast.tick();
  comingEvents.tick();
}

byId("map-card").append(map.element, radar.element);
byId("conditions").after(placeForm.element);
byId("share").addEventListener("click", copyLink);
byId("units").addEventListener("click", () => {
  switchUnits();
  show();
});
addEventListener("resize", show);
addEventListener("hashchange", () => followAddress(false));
darkScheme.addEventListener("change", show);
setUpGate({ onOffered: connect, onRefused });
followAddress(true);
tick();
setInterval(tick, TICK_MS);
