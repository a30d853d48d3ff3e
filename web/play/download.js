// Fetches and compiles the game, and tells how far it has got.
import createModule from "./game.js";

const FILES = ["sprites.png", "sprites.bin", "regular.ttf", "bold.ttf"];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(share: number) => void} onProgress
 */
export async function download(canvas, onProgress) {
  const total = Number(document.documentElement.dataset.bytes);
  let received = 0;

  /** @param {string} name */
  async function get(name) {
    const response = await fetch(new URL(name, import.meta.url));
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
    const counter = new WritableStream({
      write: (chunk) => onProgress((received += chunk.length) / total),
    });
    // The response itself reports a failure.
    response
      .clone()
      .body?.pipeTo(counter)
      .catch(() => {});
    return response;
  }

  /** @type {(name: string) => Promise<[string, ArrayBuffer]>} */
  const bytesOf = async (name) => [name, await (await get(name)).arrayBuffer()];
  const [compiled, files] = await Promise.all([
    WebAssembly.compileStreaming(get("game.wasm")),
    Promise.all(FILES.map(bytesOf)).then(Object.fromEntries),
  ]);
  /** @type {import("./game.js").Module} */
  const module = await new Promise((resolve, reject) =>
    createModule({
      canvas,
      instantiateWasm: (imports, done) =>
        WebAssembly.instantiate(compiled, imports).then(done, reject),
    }).then(resolve, reject),
  );
  return { module, files };
}
