// @ts-check
// Follows the sky over HTTP, and prints it four times a second. It needs no packages.
//   node watch.mjs http://HOST:7702
//   node watch.mjs https://HOST:7702 INVITATION
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { setTimeout as sleep } from "node:timers/promises";

import { parseInvitation, pin, Refused } from "./invitation.mjs";

/**
 * @typedef {{value: number, per_hour: number}} Trend
 * @typedef {{sun_elevation_deg: Trend, visibility_m: Trend, holds_for_ms: string}} Eased
 * @typedef {{time: {game_ms: string}, game_ms_per_second: number, label: string, eased: Eased}} Sky
 * @typedef {{sky: Sky, stale: boolean}} Frame
 */

const HEARTBEAT_MS = 2000;
const SILENCE_MS = 3 * HEARTBEAT_MS;

/** @param {{code: string, message: string}} refusal */
function errorOf({ code, message }) {
  const isWorthRetrying = code === "unavailable" || code === "resource_exhausted";
  return isWorthRetrying ? new Error(message) : new Refused(message);
}

/**
 * Reads one stream of server-sent events, and throws when it ends.
 * @param {URL} url
 * @param {https.RequestOptions} options
 * @param {(frame: Frame) => void} onFrame
 */
async function readStream(url, options, onFrame) {
  const request = (url.protocol === "https:" ? https : http).get(url, options);
  /** @type {Error | undefined} */
  let failure;
  request.on("error", (error) => (failure = error));
  const watchdog = setTimeout(
    () => request.destroy(new Error("the server has gone silent")),
    SILENCE_MS,
  );
  try {
    const [response] = /** @type {[http.IncomingMessage]} */ (await once(request, "response"));
    let text = "";
    for await (const chunk of response.setEncoding("utf8")) {
      watchdog.refresh();
      text += chunk;
      if (response.statusCode !== 200) continue;
      const lines = text.split("\n");
      text = lines.pop() ?? "";
      for (const line of lines.filter((each) => each.startsWith("data:"))) {
        const message = JSON.parse(line.slice("data:".length));
        if (message.error) throw errorOf(message.error);
        onFrame(message);
      }
    }
    if (response.headers["almanac-reason"]) throw errorOf(JSON.parse(text));
    throw new Error(`the reply ended, with status ${response.statusCode}`);
  } catch (error) {
    throw failure ?? error;
  } finally {
    clearTimeout(watchdog);
    request.destroy();
  }
}

/**
 * Calls `onFrame` with each frame, and reconnects until it is refused.
 * @param {string} address
 * @param {string | undefined} invitation
 * @param {(frame: Frame) => void} onFrame
 */
async function watchSky(address, invitation, onFrame) {
  const url = new URL("/almanac.v1.WorldService/WatchSky", address);
  url.search = `zone_id=default&heartbeat_ms=${HEARTBEAT_MS}`;
  if (invitation && url.protocol !== "https:") {
    throw new Refused("An invitation needs an https:// address.");
  }
  const { fingerprint = "", secret = "" } = invitation ? parseInvitation(invitation) : {};
  const headers = secret ? { authorization: `Bearer ${secret}` } : {};

  for (let waitMs = 250; ; waitMs = Math.min(2 * waitMs, 10_000)) {
    try {
      const tls = fingerprint ? await pin(url.host, fingerprint) : {};
      await readStream(url, { ...tls, headers, agent: false }, (frame) => {
        waitMs = 250;
        onFrame(frame);
      });
    } catch (error) {
      if (error instanceof Refused || !(error instanceof Error)) throw error;
      console.error(`Reconnecting: ${error.message}`);
    }
    // A random share of the wait keeps clients from all returning at the same moment.
    await sleep((waitMs * (1 + Math.random())) / 2);
  }
}

/**
 * Moves each figure along its trend for the game time since the frame.
 * @param {Frame} frame
 * @param {number} ageMs
 */
function describe({ sky, stale }, ageMs) {
  /** @param {Trend} trend @param {number} ms */
  const ease = (trend, ms) => trend.value + (trend.per_hour * ms) / 3_600_000;
  const gameMs = stale ? 0 : (sky.game_ms_per_second * Math.min(ageMs, SILENCE_MS)) / 1000;
  const clock = new Date(Number(sky.time.game_ms) + gameMs).toISOString().slice(-13, -5);
  const sun = ease(sky.eased.sun_elevation_deg, gameMs);
  const metres = ease(sky.eased.visibility_m, Math.min(gameMs, Number(sky.eased.holds_for_ms)));
  return `${clock} ${sky.label}: sun ${sun.toFixed(2)}°, visibility ${metres.toFixed(0)} m`;
}

/** @type {{frame: Frame, heardAt: number} | undefined} */
let latest;

// This stands for your game's loop.
setInterval(() => {
  if (latest) console.log(describe(latest.frame, performance.now() - latest.heardAt));
}, 250);

const [address = "http://127.0.0.1:7702", invitation] = process.argv.slice(2);
watchSky(address, invitation, (frame) => (latest = { frame, heardAt: performance.now() })).catch(
  (error) => {
    console.error(error.message);
    process.exit(1);
  },
);
