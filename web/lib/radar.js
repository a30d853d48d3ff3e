// The radar over a map, with its layers, scrubber and legend. It shows the present until it is
// played or scrubbed, and then whole hours, fading from one to the next.
import { dayName } from "./calendar.js";
import { freshContext, reducedMotion } from "./display.js";
import { button, html, setText, update } from "./dom.js";
import { HOUR_MS, hourOf, roughly, words } from "./format.js";
import { clamp, shareOf } from "./numbers.js";
import { RadarFeed } from "./radar-feed.js";
import { sampleLayers } from "./sample-layers.js";
import { StormTracks } from "./storm-tracks.js";
import { METRIC } from "./units.js";
import { weatherLayer } from "./weather-layer.js";

const PAST_HOURS = 24;
const HOURS_A_SECOND = 4;
const LOOKAHEAD_HOURS = 6;
const IDLE_TICK_MS = 200;

/** @typedef {import("./radar-feed.js").Shot} Shot */

export class Radar {
  /** Called when the reader has settled on another moment. */
  onScrub = () => {};
  /** Called when the reader has chosen another layer. */
  onLayer = () => {};
  units = () => METRIC;

  #tabs = html("div", { class: "tabs", role: "group", "aria-label": "Layer" });
  #play = button("Play", () => this.#setPlaying(!this.#isPlaying), { class: "primary" });
  #now = button("Now", () => this.#scrubTo(undefined));
  #slider = html("input", { type: "range", "aria-label": "Radar time" });
  #moment = html("strong", { class: "moment" });
  #ends = [html("span"), html("span")];
  #nowMark = html("i", { class: "now-mark" });
  #legend = html("ul", { class: "legend", "aria-label": "Legend" });
  element = html(
    "div",
    { class: "radar" },
    this.#tabs,
    this.#legend,
    html("div", { class: "row" }, this.#play, this.#now, this.#moment),
    html("div", { class: "scrubber" }, this.#nowMark, this.#slider, ...this.#ends),
  );

  /** @type {number | undefined} Hours since day 0, or undefined for the present. */
  #hour;
  #isPlaying = false;
  #lastTick = 0;
  #animation = 0;
  #horizonMs = 0;
  /** @type {import("./world.js").World | undefined} */
  #world;
  /** @type {[Shot, Shot, number] | undefined} */
  #drawn;
  #map;
  #clock;
  #layers;
  #layer;
  #feed;
  #storms;

  /**
   * @param {import("./map.js").WorldMap} map
   * @param {import("./clock.js").GameClock} clock
   * @param {Parameters<typeof weatherLayer>[0]} askRadar
   * @param {Parameters<typeof sampleLayers>[0]} askSamples
   * @param {import("./storm-tracks.js").AskStorms} askStorms
   */
  constructor(map, clock, askRadar, askSamples, askStorms) {
    this.#storms = new StormTracks(map, askStorms);
    this.element.append(this.#storms.element);
    this.#map = map;
    this.#clock = clock;
    this.#layers = [weatherLayer(askRadar), ...sampleLayers(askSamples, map)];
    this.#layer = this.#layers[0];
    this.#feed = new RadarFeed(this.#layer);
    map.onViewChange = () => this.#fitView();
    map.onRelief = () => {
      this.#feed.dropPictures();
      this.#fitView();
    };
    this.#slider.addEventListener("input", () => {
      const offset = this.#slider.valueAsNumber;
      this.#scrubTo(offset === 0 ? undefined : this.#hours().now + offset);
    });
    setInterval(() => this.#isPlaying || this.#tick(), IDLE_TICK_MS);
  }

  /** The game time that is shown, or undefined for the present. */
  get shownMs() {
    return this.#hour === undefined ? undefined : Math.floor(this.#hour) * HOUR_MS;
  }

  /** The id of the layer that is shown, or undefined for the weather. */
  get layerId() {
    return this.#layer === this.#layers[0] ? undefined : this.#layer.id;
  }

  /** An unknown id shows the weather. */
  set layerId(id) {
    const layer = this.#layers.find((each) => each.id === id) ?? this.#layers[0];
    if (layer === this.#layer) return;
    this.#layer = layer;
    this.#drawn = undefined;
    freshContext(this.#map.weather);
    this.#fitView();
    this.#tick();
  }

  /** @type {(world: import("./world.js").World, horizonMs: number) => void} */
  setWorld(world, horizonMs) {
    this.#world = world;
    this.#horizonMs = horizonMs;
    for (const layer of this.#layers) layer.reset();
    this.#map.setWorld(world);
    this.forget();
  }

  /** Fetches everything again, since the weather is no longer what it was going to be. */
  forget() {
    this.#feed.forget();
    this.#storms.expire();
  }

  /** Checks the present and the future again, since an operator may have changed them. */
  expireFuture() {
    this.#feed.expireFuture();
    this.#storms.expire();
  }

  #hours() {
    const { reportedMs } = this.#clock;
    const now = Math.floor(reportedMs / HOUR_MS);
    const last = Math.floor((reportedMs + this.#horizonMs) / HOUR_MS);
    return { first: Math.max(0, now - PAST_HOURS), now, last };
  }

  #fitView() {
    const cell = this.#world?.fronts?.cell_tiles ?? 1;
    this.#feed.show(this.#layer, this.#layer.gridFor(this.#map.view.area, cell));
    if (this.#drawn) this.#draw(...this.#drawn);
  }

  /** @param {number | undefined} hour */
  #scrubTo(hour) {
    this.#hour = hour;
    this.#setPlaying(false);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.#isPlaying = isPlaying;
    cancelAnimationFrame(this.#animation);
    this.#play.textContent = isPlaying ? "Pause" : "Play";
    if (isPlaying) {
      this.#hour ??= this.#hours().now;
      this.#lastTick = performance.now();
      this.#animate();
      return;
    }
    if (this.#hour !== undefined) this.#hour = Math.floor(this.#hour);
    this.#tick();
    this.onScrub();
  }

  #animate() {
    if (!this.#isPlaying || this.#hour === undefined) return;
    const seconds = Math.min(0.1, (performance.now() - this.#lastTick) / 1000);
    this.#lastTick = performance.now();
    const { first, last } = this.#hours();
    const hour = Math.floor(this.#hour);
    if (hour >= last || hour < first) this.#hour = first;
    else if (this.#feed.at(hour + 1)) {
      this.#hour += seconds * (reducedMotion.matches ? 1 : HOURS_A_SECOND);
    }
    this.#tick();
    this.#animation = requestAnimationFrame(() => this.#animate());
  }

  #tick() {
    if (!this.#world || document.hidden || !this.element.offsetParent) return;
    const { first, now, last } = this.#hours();
    const isOutside = this.#hour !== undefined && (this.#hour < first || this.#hour >= last + 1);
    if (isOutside && !this.#isPlaying) this.#hour = undefined;
    this.#showControls(this.#world.calendar);
    this.#showLayers();
    const nowMs = this.#clock.now();
    const shownMs = this.#hour === undefined ? nowMs : this.#hour * HOUR_MS;
    const span = { fromMs: first * HOUR_MS, untilMs: (last + 1) * HOUR_MS };
    this.#storms.show(this.#world, { ...span, shownMs, nowMs }, this.units());

    const hour = this.#hour === undefined ? undefined : Math.floor(this.#hour);
    if (hour !== undefined) {
      this.#feed.want({
        from: hour,
        to: hour + (this.#isPlaying ? LOOKAHEAD_HOURS : 0),
        now,
        last,
      });
    }
    const from = hour === undefined ? this.#feed.present() : this.#feed.at(hour);
    const to = hour === undefined ? undefined : this.#feed.at(hour + 1);
    const share = to && !reducedMotion.matches ? (this.#hour ?? 0) % 1 : 0;
    this.#map.element.setAttribute("aria-busy", String(!from));
    if (from && (from !== this.#drawn?.[0] || share !== this.#drawn[2])) {
      this.#draw(from, to ?? from, share);
    }
  }

  /** @type {(from: Shot, to: Shot, share: number) => void} */
  #draw(from, to, share) {
    this.#drawn = [from, to, share];
    const { view, weather } = this.#map;
    const context = freshContext(weather);
    // Adding the two keeps the opacity even where both have the same weather.
    context.globalCompositeOperation = "lighter";
    [from, to].forEach((shot, i) => {
      context.globalAlpha = i === 0 ? 1 - share : share;
      if (context.globalAlpha === 0) return;
      context.drawImage(this.#feed.pictureOf(shot), ...view.toPixels(shot.frame.area));
    });
  }

  /** @param {Api.Calendar} calendar */
  #showControls(calendar) {
    const { first, now, last } = this.#hours();
    const nowMs = this.#clock.now();
    const ms = this.shownMs;
    const moment =
      ms === undefined ? `Now, ${hourOf(nowMs)}` : `${dayName(calendar, ms, nowMs)}, ${hourOf(ms)}`;
    setText(this.#moment, ms !== undefined && ms > nowMs ? `${moment} · forecast` : moment);
    this.#slider.min = String(first - now);
    this.#slider.max = String(last - now);
    this.#slider.value = String(clamp(Math.floor(this.#hour ?? now), first, last) - now);
    this.#slider.setAttribute("aria-valuetext", ms === undefined ? "Now" : moment);
    this.#nowMark.style.setProperty("--at", String(shareOf(now, first, last) || 0));
    setText(this.#ends[0], first < now ? `${roughly((now - first) * HOUR_MS)} ago` : "Now");
    setText(this.#ends[1], last > now ? `In ${roughly((last - now) * HOUR_MS)}` : "Now");
  }

  #showLayers() {
    const [shown, units] = [this.#layer, this.units()];
    /** @param {string} id */
    const choose = (id) => {
      this.layerId = id;
      this.onLayer();
    };
    update(this.#tabs, shown.id, () =>
      this.#layers.map(({ id }) =>
        button(words(id), () => choose(id), { "aria-pressed": String(id === shown.id) }),
      ),
    );
    update(this.#legend, [shown.id, shown.legendKey(), units], () => shown.legend(units));
  }
}
