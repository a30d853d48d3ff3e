// Paints text for the game, since the browser has the fonts and the rules of every script.

const FAMILY = "Almanac Sans";
const canvas = document.createElement("canvas");
const context = /** @type {CanvasRenderingContext2D} */ (
  canvas.getContext("2d", { willReadFrequently: true })
);

/** @type {(regular: ArrayBuffer, bold: ArrayBuffer) => Promise<void>} */
export async function addFonts(regular, bold) {
  const faces = [new FontFace(FAMILY, regular), new FontFace(FAMILY, bold, { weight: "bold" })];
  for (const face of await Promise.all(faces.map((each) => each.load()))) document.fonts.add(face);
}

/** @type {import("./game.js").Page["paintText"]} */
export function paintText(text, isBold, em, margin, baseline, height, widest) {
  const font = `${isBold ? "bold" : ""} ${em}px "${FAMILY}", sans-serif`;
  context.font = font;
  // Giving a canvas a size clears it, and resets its font.
  canvas.width = Math.min(Math.round(context.measureText(text).width) + 2 * margin, widest);
  canvas.height = height;
  context.font = font;
  context.fillStyle = "white";
  context.fillText(text, margin, baseline);
  return context.getImageData(0, 0, canvas.width, height);
}
