// Colours that stand for numbers, and their legend.
import { css, mix, rgb } from "./colour.js";
import { html } from "./dom.js";
import { shareOf } from "./numbers.js";

export class ColourScale {
  #stops;

  /** @param {[value: number, hex: string][]} stops In rising order. Colours blend between them. */
  constructor(stops) {
    this.#stops = stops.map(([value, hex]) => ({ value, colour: rgb(hex) }));
  }

  /** @param {number} value */
  colourAt(value) {
    let next = 1;
    while (next < this.#stops.length - 1 && this.#stops[next].value < value) next++;
    const [from, to] = [this.#stops[next - 1], this.#stops[next]];
    return mix(from.colour, to.colour, shareOf(value, from.value, to.value));
  }

  /**
   * A bar with the stops at even steps, and each one's figure under it.
   * @param {import("./units.js").Unit} unit
   */
  legend({ name, of }) {
    const bar = html("i");
    const colours = this.#stops.map(({ colour }) => css(colour));
    bar.style.background = `linear-gradient(to right, ${colours.join()})`;
    const figures = this.#stops.map(({ value }) => {
      const shown = of(value);
      const rounded = Math.abs(shown) < 1 ? Number(shown.toFixed(1)) : Math.round(shown);
      return html("span", {}, String(rounded).replace("-", "−"));
    });
    return [
      html("div", { class: "colour-scale" }, bar, html("div", {}, ...figures)),
      html("b", {}, name),
    ];
  }
}
