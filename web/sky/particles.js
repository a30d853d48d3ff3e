// Rain, snow and dust over the backdrop. They hold still for a reader who asks for less motion.
import { css, mix, rgb } from "../lib/colour.js";
import { freshContext, reducedMotion } from "../lib/display.js";
import { modulo, radians } from "../lib/numbers.js";
import { scatter } from "./backdrop.js";

const MOST_PARTICLES = 320;
const FRAME_MS = 30;

export class Particles {
  /** @type {Api.Sky | undefined} */
  #sky;
  #isInView = true;
  #request = 0;
  #drawnAt = 0;
  /** How far the wind has carried them. It accumulates, so that a gust does not make them jump. */
  #drift = 0;
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    new IntersectionObserver((entries) => {
      this.#isInView = entries[entries.length - 1].isIntersecting;
      this.#run();
    }).observe(canvas);
    reducedMotion.addEventListener("change", () => this.#run());
  }

  /** @param {Api.Sky} sky */
  show(sky) {
    this.#sky = sky;
    this.#drawnAt = Math.min(this.#drawnAt, performance.now() - FRAME_MS);
    this.#run();
  }

  #run() {
    cancelAnimationFrame(this.#request);
    if (!this.#sky || !this.#isInView) return;
    const now = performance.now();
    if (now - this.#drawnAt >= FRAME_MS) {
      const step = reducedMotion.matches ? 0 : Math.min(0.1, (now - this.#drawnAt) / 1000);
      this.#draw(this.#sky, reducedMotion.matches ? 0 : now / 1000, step);
      this.#drawnAt = now;
    }
    if (this.#sky.particles > 0 && !reducedMotion.matches) {
      this.#request = requestAnimationFrame(() => this.#run());
    }
  }

  /** @type {(sky: Api.Sky, seconds: number, step: number) => void} */
  #draw(sky, seconds, step) {
    const context = freshContext(this.#canvas);
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const isFlake = sky.state === "WEATHER_STATE_SNOW";
    const fall = isFlake ? 45 : sky.traits.precipitates ? 620 : 60;
    const wind =
      -Math.sin(radians(sky.wind.direction_deg)) * sky.wind.speed_mps * (isFlake ? 8 : 22);
    this.#drift += wind * step;
    const colour = mix(rgb(sky.colour || "#dcebff"), [255, 255, 255], 0.35);
    context.strokeStyle = css(colour, isFlake ? 0.7 : 0.32);
    context.lineWidth = isFlake ? 3 : 1.2;
    context.lineCap = "round";
    context.beginPath();
    const streak = isFlake ? 0.005 : 0.028;
    for (let i = 0; i < Math.min(MOST_PARTICLES, (sky.particles * width) / 9); i++) {
      const pace = 0.6 + 0.6 * scatter(i + 0.2);
      const x = modulo(scatter(i + 0.4) * width + this.#drift * pace, width);
      const y = modulo(scatter(i + 0.8) * height + seconds * fall * pace, height);
      context.moveTo(x, y);
      context.lineTo(x + wind * streak * pace, y + fall * streak * pace);
    }
    context.stroke();
  }
}
