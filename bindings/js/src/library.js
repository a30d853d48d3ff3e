// The one instance of libalmanac that all worlds share, and its memory.
//
// Any call into it may grow the memory, which empties every view of it. So the views below are
// replaced each time, and nothing may keep one across a call.
import { bytesOf } from "./arguments.js";
import { AlmanacError } from "./error.js";
import { ERROR } from "./layouts.js";

/** The functions of almanac.h, with malloc and free. @type {Record<string, Function>} */
export let c;
/** @type {Uint8Array} */
export let bytes;
/** @type {DataView} */
export let view;
/** @type {Float64Array} */
export let doubles;
/** The address of the almanac_error that every call is given. */
export let error = 0;

const MAX_BYTES = 2 ** 31 - 1;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

/** @type {WebAssembly.Memory} */
let memory;
/** @type {Promise<import("./types.js").Library> | undefined} */
let loading;

function renewViews() {
  bytes = new Uint8Array(memory.buffer);
  view = new DataView(memory.buffer);
  doubles = new Float64Array(memory.buffer);
}

// The C++ runtime imports these. It finds no environment, and writes only when an assertion fails.
const NOT_SUPPORTED = 52;
const SYSTEM = {
  /** @param {number} count @param {number} size */
  environ_sizes_get(count, size) {
    view.setInt32(count, 0);
    view.setInt32(size, 0);
    return 0;
  },
  environ_get: () => 0,
  fd_close: () => NOT_SUPPORTED,
  fd_seek: () => NOT_SUPPORTED,
  /** @param {number} file @param {number} pieces @param {number} count */
  fd_write(file, pieces, count) {
    const words = new Int32Array(memory.buffer, pieces, 2 * count);
    let text = "";
    for (let i = 0; i < words.length; i += 2)
      text += decoder.decode(bytes.subarray(words[i], words[i] + words[i + 1]));
    throw new AlmanacError("internal", `a bug in the library: ${text.trim()}`);
  },
};

/** @param {import("./types.js").WasmSource} source @returns {Promise<WebAssembly.Module>} */
async function compile(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== "string" && !(source instanceof URL))
    return WebAssembly.compile(bytesOf("the source", source));
  if (String(source).startsWith("file:")) {
    // A bundler would try to follow the name if it stood in the import.
    const files = "node:fs/promises";
    const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ files);
    return WebAssembly.compile(await readFile(new URL(source)));
  }
  const response = await fetch(source);
  const type = response.headers.get("content-type") ?? "";
  if (!response.ok) throw new Error(`${source} gave the status ${response.status}`);
  if (type.startsWith("text/html")) throw new Error(`${source} is a web page`);
  // compileStreaming would refuse a file from a server that does not know its type.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @param {import("./types.js").WasmSource} source */
async function start(source) {
  const { exports } = await WebAssembly.instantiate(await compile(source), {
    env: { emscripten_notify_memory_growth: renewViews },
    wasi_snapshot_preview1: SYSTEM,
  });
  memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const functions = /** @type {typeof c} */ (exports);
  renewViews();
  functions._initialize();
  error = functions.malloc(ERROR.size);
  c = functions;
  return Object.freeze({
    version: textAt(c.almanac_version()),
    presets: namesFrom(c.almanac_preset_name),
    fields: /** @type {readonly import("./types.js").Field[]} */ (namesFrom(c.almanac_field_name)),
  });
}

/**
 * Loads the WebAssembly module, once. Whatever makes a world calls this, so you need to only if
 * almanac.wasm is not beside the package's scripts, or to list the presets and fields.
 * @param {import("./types.js").WasmSource} [source]
 * @returns {Promise<import("./types.js").Library>}
 */
export function load(source) {
  loading ??= (async () => start(source ?? new URL("./almanac.wasm", import.meta.url)))().catch(
    (cause) => {
      loading = undefined;
      throw new AlmanacError("not_loaded", `cannot load almanac.wasm: ${cause.message}`, { cause });
    },
  );
  return loading;
}

/** @param {number} address */
export const textAt = (address) =>
  decoder.decode(bytes.subarray(address, bytes.indexOf(0, address)));

/** @param {Function} nameOf gives null after the last */
export function namesFrom(nameOf) {
  const names = [];
  for (let address; (address = nameOf(names.length)); ) names.push(textAt(address));
  return Object.freeze(names);
}

/** Throws the library's error if a call gave false or null. @param {number} result */
export function check(result) {
  if (result) return result;
  throw new AlmanacError(textAt(error + ERROR.reason), textAt(error + ERROR.message));
}

/** @param {number} size @returns {number} */
function allocate(size) {
  const address = size <= MAX_BYTES ? c.malloc(size) : 0;
  if (address) return address;
  throw new AlmanacError("out_of_memory", `WebAssembly has no room for ${size} more bytes`);
}

/** Memory that is kept from call to call, so that a frame allocates nothing. */
export class Scratch {
  #address = 0;
  #size = -1;

  /** Returns its address. What it held may be lost. @param {number} size */
  reserve(size) {
    if (size > this.#size) {
      const larger = allocate(size);
      c.free(this.#address);
      this.#address = larger;
      this.#size = size;
    }
    return this.#address;
  }

  /** Returns the address of a copy, in UTF-8. @param {string} text */
  hold(text) {
    const room = 3 * text.length;
    const address = this.reserve(room + 1);
    const { written } = encoder.encodeInto(text, bytes.subarray(address, address + room));
    bytes[address + written] = 0;
    return address;
  }
}

/**
 * Lends a copy of a file, which may be too large to keep.
 * @template T
 * @param {Uint8Array} file
 * @param {(address: number, size: number) => T} use
 */
export function withCopy(file, use) {
  const address = allocate(file.length);
  try {
    bytes.set(file, address);
    return use(address, file.length);
  } finally {
    c.free(address);
  }
}

/** @type {FinalizationRegistry<{address: number, free: Function}>} */
const forgotten = new FinalizationRegistry(({ address, free }) => free(address));

/** Owns something of the library's, and frees it if the garbage collector takes the handle. */
export class Handle {
  #what;
  #owned;

  /** @param {string} what @param {number} address @param {Function} free */
  constructor(what, address, free) {
    this.#what = what;
    this.#owned = { address, free };
    forgotten.register(this, this.#owned);
  }

  get address() {
    if (this.#owned.address) return this.#owned.address;
    throw new AlmanacError("freed", `this ${this.#what} has been freed`);
  }

  /** Frees what it owns, and owns this. The library ignores a null. @param {number} address */
  reset(address = 0) {
    this.#owned.free(this.#owned.address);
    this.#owned.address = address;
  }
}
