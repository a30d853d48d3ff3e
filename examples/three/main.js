// Terrain under Almanac's weather. The sky is computed in the page, from a preset or from a server's
// timeline. The page's address may choose another start: ?preset=monsoon&seed=7&at=winter:12
import { Follower, World } from "almanac-sky";

import { View } from "./view.js";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const GAME_MS_PER_SECOND = HOUR_MS / 5;

const element = (/** @type {string} */ id) =>
  /** @type {HTMLInputElement} */ (document.getElementById(id));
const [day, hour, play, status] = ["day", "hour", "play", "status"].map(element);

/** @type {Follower | undefined} */
let follower;

/** @param {{address: string, token: string}} [server] none, to stop following */
function follow(server) {
  const next = server && new Follower(server);
  follower?.close();
  follower = next;
  element("clock").disabled = Boolean(server);
  element("leave").hidden = !server;
}

/** @param {HTMLElement} target @param {string} text */
function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {World} world @param {import("almanac-sky").Sky} sky */
function describe(world, { date, kind, forced, temperature_c, wind_mps }) {
  const time = [date.hour, date.minute].map((part) => String(part).padStart(2, "0")).join(":");
  const figures = `${Math.round(temperature_c)}°C, wind ${Math.round(wind_mps)} m/s`;
  write(element("date"), `${world.dateText(date.game_ms)} · ${time}`);
  write(element("weather"), `Mid-map: ${kind.label}${forced ? " (forced)" : ""}, ${figures}`);
  if (follower)
    write(status, [follower.state, follower.problem?.message].filter(Boolean).join(": "));
  day.max = String(Math.max(Number(day.max), date.day));
  day.valueAsNumber = date.day;
  hour.valueAsNumber = date.hour + date.minute / 60;
}

async function main() {
  const query = new URLSearchParams(location.search || "at=80d14h");
  const own = await World.fromPreset(query.get("preset") ?? "highlands", query.get("seed") ?? 1);
  const view = new View(/** @type {HTMLCanvasElement} */ (document.querySelector("canvas")));
  let ownMs = own.moment(query.get("at") ?? "+0h");
  let isPlaying = true;

  const setPlaying = (/** @type {boolean} */ wanted) => {
    isPlaying = wanted;
    play.textContent = isPlaying ? "Pause" : "Play";
  };
  setPlaying(!matchMedia("(prefers-reduced-motion)").matches);
  play.onclick = () => setPlaying(!isPlaying);
  day.min = String(own.date().day);
  day.max = String(own.date().day + 365);
  day.oninput = () => (ownMs = day.valueAsNumber * DAY_MS + (ownMs % DAY_MS));
  hour.oninput = () => (ownMs += hour.valueAsNumber * HOUR_MS - (ownMs % DAY_MS));
  element("server").onsubmit = (event) => {
    event.preventDefault();
    try {
      follow({ address: element("address").value, token: element("token").value });
    } catch (error) {
      follow();
      write(status, /** @type {Error} */ (error).message);
    }
  };
  element("leave").onclick = () => {
    follow();
    write(status, "");
  };

  for (let last = performance.now(); ; ) {
    await new Promise(requestAnimationFrame);
    const seconds = Math.min((performance.now() - last) / 1000, 1);
    last = performance.now();
    if (isPlaying && !follower) ownMs += seconds * GAME_MS_PER_SECOND;
    const world = follower?.world ?? own;
    const { x, y, width, height } = world.map;
    const middle = { x: x + width / 2, y: y + height / 2 };
    const sky = world.sky(middle, follower?.world ? follower.now() : ownMs);
    view.draw(world, sky, seconds);
    describe(world, sky);
  }
}

main().catch((error) => write(status, error.message));
