// The fields in which a visitor gives the chosen place an altitude and a biome of its own.
import { html, setText, update } from "../lib/dom.js";
import { words } from "../lib/format.js";
import { ALTITUDES_M } from "../lib/world.js";
import { units } from "./units.js";

/** @typedef {Pick<Api.Position, "altitude_m" | "biome_id">} Choices */

export class PlaceForm {
  #altitude = html("input", { type: "number", step: "any", placeholder: "On the ground" });
  #altitudeLabel = html("span");
  #biome = html("select");
  element = html(
    "form",
    { class: "place-form" },
    html("label", {}, this.#altitudeLabel, this.#altitude),
    html("label", {}, html("span", {}, "Biome"), this.#biome),
  );
  #shown = "";

  /** @param {(choices: Choices) => void} onChange */
  constructor(onChange) {
    this.element.addEventListener("submit", (event) => event.preventDefault());
    this.element.addEventListener("change", () => {
      if (!this.element.reportValidity()) return;
      const metres = Math.round(this.#altitude.valueAsNumber / units().height.of(1));
      onChange({
        altitude_m: Number.isNaN(metres) ? undefined : metres,
        biome_id: this.#biome.value || undefined,
      });
    });
  }

  /**
   * A flat world of shapes has no use for the fields, unless a link has filled one.
   * @type {(world: import("../lib/world.js").World, choices: Choices) => void}
   */
  show({ has_heights, has_painted_zones, biome_ids }, { altitude_m, biome_id = "" }) {
    const { name, of } = units().height;
    // Only a change is written, so that a frame does not undo what is being typed.
    const shown = JSON.stringify([has_heights, has_painted_zones, biome_ids, altitude_m, biome_id]);
    if (this.#shown === shown + name) return;
    this.#shown = shown + name;
    this.element.hidden =
      !has_heights && !has_painted_zones && altitude_m === undefined && !biome_id;
    setText(this.#altitudeLabel, `Altitude, in ${name}`);
    [this.#altitude.min, this.#altitude.max] = ALTITUDES_M.map((end) => `${Math.trunc(of(end))}`);
    this.#altitude.value = altitude_m === undefined ? "" : String(Math.round(of(altitude_m)));
    update(this.#biome, biome_ids, () => [
      html("option", { value: "" }, "The zone’s"),
      ...biome_ids.map((value) => html("option", { value }, words(value))),
    ]);
    this.#biome.value = biome_ids.includes(biome_id) ? biome_id : "";
  }
}
