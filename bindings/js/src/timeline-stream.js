// One connection to WatchTimeline, as server-sent events. EventSource cannot send a token, so this
// reads them from fetch.
import { AlmanacError } from "./error.js";

const MAX_CHARACTERS = 2 ** 28;

/** A refusal that trying again cannot help. */
export class Refused extends AlmanacError {}

/** @param {{code: string, message: string, reason?: string}} refusal */
function errorOf({ code, message, reason }) {
  const isWorthRetrying = code === "unavailable" || code === "resource_exhausted";
  return new (isWorthRetrying ? AlmanacError : Refused)(reason || code, message);
}

/** @param {Response} response */
async function failureOf(response) {
  const body = await response.json().catch(() => undefined);
  if (typeof body?.code === "string" && typeof body.message === "string") return errorOf(body);
  return new Error(`the reply, with status ${response.status}, is not from Almanac's admin port`);
}

/** @param {string[]} pieces in base64 */
function joined(pieces) {
  const binary = pieces.map((piece) => atob(piece)).join("");
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/**
 * Yields each timeline, and throws when the stream ends.
 * @param {Response} response
 * @param {AbortSignal} signal ends it
 * @param {() => void} onData is called whenever any bytes arrive
 */
export async function* timelinesOf(response, signal, onData) {
  const isStream = response.headers.get("content-type")?.startsWith("text/event-stream");
  if (!response.ok || !isStream || !response.body) throw await failureOf(response);
  const reader = response.body.getReader();
  // Node's fetch forgets its own signal once the request has been garbage collected.
  signal.addEventListener("abort", () => void reader.cancel().catch(() => {}));
  const decoder = new TextDecoder();
  /** @type {string[]} */
  let pieces = [];
  let partLine = "";
  let characters = 0;
  for (;;) {
    const { value, done } = await reader.read();
    if (done) throw new Error("the stream ended");
    onData();
    characters += value.length;
    if (characters > MAX_CHARACTERS) throw new Refused("over_limit", "the timeline is too large");
    const lines = decoder.decode(value, { stream: true }).split("\n");
    lines[0] = partLine + lines[0];
    partLine = lines.pop() ?? "";
    for (const line of lines) {
      if (!line.startsWith("data:")) continue;
      const { data, more, error } = JSON.parse(line.slice("data:".length));
      if (error) throw errorOf(error);
      if (typeof data !== "string") throw new Error("the stream is not one of timelines");
      pieces.push(data);
      if (more) continue;
      yield joined(pieces);
      pieces = [];
      characters = 0;
    }
  }
}
