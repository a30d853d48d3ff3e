// Paints the sky behind the page's heading: its colour, stars, sun, moons, clouds and hills. The
// colours are kept deep, since white text lies on them.
import { css, mix, rgb } from "../lib/colour.js";
import { freshContext } from "../lib/display.js";
import { DAY_MS } from "../lib/format.js";
import { lookOf } from "../lib/kinds.js";
import { shareOf } from "../lib/numbers.js";

/** @typedef {import("../lib/colour.js").Rgb} Rgb */
/** @typedef {{context: CanvasRenderingContext2D, width: number, height: number}} Stage */

/** The colours overhead and at the horizon, by the sun's elevation. */
const SKIES = [
  { elevation: -16, top: "#060b1e", low: "#18274d" },
  { elevation: -7, top: "#131c4a", low: "#5b4585" },
  { elevation: 0, top: "#2b3f7e", low: "#e0805a" },
  { elevation: 8, top: "#25589f", low: "#d0a077" },
  { elevation: 20, top: "#1558b8", low: "#5ba4e4" },
];

/**
 * A number from 0 to 1 that is the same each time, so that stars and clouds keep their places.
 * @param {number} seed
 */
export const scatter = (seed) => Math.abs(Math.sin(seed * 127.1 + 3.7) * 43758.5453) % 1;

/** @param {Api.Sky} sky */
function skyColours(sky) {
  const elevation = sky.sun_elevation_deg;
  const index = Math.max(
    0,
    SKIES.slice(0, -1).findLastIndex((at) => at.elevation <= elevation),
  );
  const [from, to] = [SKIES[index], SKIES[index + 1]];
  const share = shareOf(elevation, from.elevation, to.elevation);
  const day = shareOf(elevation, -12, 10);
  const overcast =
    0.9 * Math.max(shareOf(sky.cloud_cover, 0.3, 1), shareOf(sky.visibility_m, 400, 100));
  const gloom = mix(rgb("#0d1320"), rgb("#5f738c"), day * (0.35 + 0.65 * sky.weather_light));
  const tint = sky.colour || (lookOf(sky).id === "drought" && "#c98a3c");
  return [mix(rgb(from.top), rgb(to.top), share), mix(rgb(from.low), rgb(to.low), share)].map(
    (clear, i) => {
      const colour = mix(clear, mix(gloom, [190, 200, 214], 0.3 * i * day), overcast);
      if (!tint) return colour;
      return mix(colour, mix([0, 0, 0], rgb(tint), 0.25 + 0.45 * day), 0.55 + 0.25 * i);
    },
  );
}

/** @type {(stage: Stage, at: number[], radii: number[], colour: Rgb, opacity: number) => void} */
function glow({ context }, [x, y], [across, down], colour, opacity) {
  const gradient = context.createRadialGradient(0, 0, 0, 0, 0, 1);
  for (const at of [0, 0.25, 0.5, 0.75, 1]) {
    gradient.addColorStop(at, css(colour, opacity * (1 - at * at) ** 3));
  }
  context.save();
  context.transform(across, 0, 0, down, x, y);
  context.fillStyle = gradient;
  context.fillRect(-1, -1, 2, 2);
  context.restore();
}

/** @type {(stage: Stage, opacity: number) => void} */
function paintStars({ context, width, height }, opacity) {
  for (let i = 0; i < width / 7; i++) {
    const size = 0.7 + 1.3 * scatter(i + 0.3) ** 3;
    context.fillStyle = css([255, 255, 255], opacity * (0.25 + 0.6 * scatter(i + 0.6)));
    context.fillRect(scatter(i) * width, scatter(i + 0.1) * height, size, size);
  }
}

/**
 * The sun and moons keep to the part of the picture that has no text.
 * @type {(stage: Stage, share: number) => number}
 */
const clearX = ({ width }, share) =>
  width * (width < 640 ? 0.8 + 0.12 * share : 0.46 + 0.24 * share);

/** @type {(stage: Stage, sky: Api.Sky, opacity: number) => void} */
function paintSun(stage, sky, opacity) {
  const { context, height } = stage;
  const x = clearX(stage, shareOf((Number(sky.time.game_ms) % DAY_MS) / DAY_MS, 0.2, 0.8));
  const y = height * (0.76 - 0.5 * Math.max(-1, Math.min(1, sky.sun_elevation_deg / 50)));
  const colour = mix(rgb("#ffab5e"), rgb("#fff6d8"), shareOf(sky.sun_elevation_deg, 0, 25));
  const reach = Math.min(260, stage.width / 3);
  glow(stage, [x, y], [reach, reach], colour, 0.3 * opacity);
  glow(stage, [x, y], [70, 70], colour, 0.7 * opacity);
  context.fillStyle = css(mix(colour, [255, 255, 255], 0.7), shareOf(opacity, 0.2, 0.7));
  context.beginPath();
  context.arc(x, y, 24, 0, 2 * Math.PI);
  context.fill();
}

/** @type {(stage: Stage, moons: import("./moons.js").Moon[], opacity: number) => void} */
function paintMoons(stage, moons, opacity) {
  const { context, height } = stage;
  moons.forEach((moon, i) => {
    const x = clearX(stage, (0.35 + 0.41 * i) % 1);
    const y = height * (0.24 + ((0.15 * i) % 0.4));
    const radius = (stage.width < 640 ? 20 : 28) / (1 + 0.45 * i);
    glow(stage, [x, y], [5 * radius, 5 * radius], rgb(moon.colour), 0.25 * moon.lit * opacity);
    context.save();
    context.transform(radius, 0, 0, radius, x, y);
    context.fillStyle = css(rgb(moon.colour), 0.1 * opacity);
    context.beginPath();
    context.arc(0, 0, 1, 0, 2 * Math.PI);
    context.fill();
    context.fillStyle = css(rgb(moon.colour), opacity);
    context.fill(new Path2D(moon.outline));
    context.restore();
  });
}

/** @type {(stage: Stage, cover: number, colour: Rgb) => void} */
function paintClouds(stage, cover, colour) {
  for (let cloud = 0; cloud < (cover * stage.width) / 70; cloud++) {
    const [x, y] = [scatter(cloud + 0.7) * stage.width, scatter(cloud + 0.9) * stage.height * 0.55];
    for (let puff = 0; puff < 6; puff++) {
      const size = 30 + 35 * scatter(cloud * 7 + puff);
      glow(stage, [x + (puff - 2.5) * 34, y - size / 3], [size * 2, size * 0.75], colour, 0.2);
    }
  }
}

/** @type {(stage: Stage, sky: Api.Sky, horizon: Rgb) => void} */
function paintHills({ context, width, height }, sky, horizon) {
  const land = mix(rgb("#0a1c28"), rgb("#44597a"), shareOf(sky.snow_depth_cm, 0, 5));
  const clarity = 0.45 + 0.55 * shareOf(sky.visibility_m, 50, 900);
  const shift = [...sky.zone_id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  for (let ridge = 0; ridge < 3; ridge++) {
    context.fillStyle = css(mix(horizon, land, (0.32 + 0.26 * ridge) * clarity));
    context.beginPath();
    context.moveTo(0, height);
    for (let x = 0; x <= width + 6; x += 6) {
      const along = x / (150 + 50 * ridge) + shift + 11 * ridge;
      const rise = Math.sin(along) + 0.5 * Math.sin(2.3 * along) + 0.15 * Math.sin(6.1 * along);
      context.lineTo(x, height - 115 + 27 * ridge - rise * (19 - 4 * ridge));
    }
    context.lineTo(width + 6, height);
    context.fill();
  }
}

/** @type {(canvas: HTMLCanvasElement, sky: Api.Sky, moons: import("./moons.js").Moon[]) => void} */
export function paintBackdrop(canvas, sky, moons) {
  const context = freshContext(canvas);
  const stage = { context, width: canvas.clientWidth, height: canvas.clientHeight };
  const [top, low] = skyColours(sky);
  const gradient = context.createLinearGradient(0, 0, 0, stage.height * 0.8);
  gradient.addColorStop(0, css(top));
  gradient.addColorStop(0.55, css(mix(top, low, 0.35)));
  gradient.addColorStop(1, css(low));
  context.fillStyle = gradient;
  context.fillRect(0, 0, stage.width, stage.height);

  const openness = 1 - 0.85 * shareOf(sky.cloud_cover, 0.35, 0.95);
  const night = shareOf(sky.sun_elevation_deg, 0, -10);
  paintStars(stage, night * openness ** 2);
  paintMoons(stage, moons, night * openness);
  paintSun(stage, sky, (1 - night) * openness);
  paintClouds(stage, sky.cloud_cover, mix(low, [225, 230, 240], 0.3 - 0.2 * night));
  paintHills(stage, sky, low);
}
