// Carries the game's calls, as protobuf: a unary one by fetch, and a stream over a WebSocket.
import { ApiError, post } from "../lib/api.js";
import { joinSecret } from "../lib/invitation.js";
import { socketAddress } from "../lib/root.js";

/** @typedef {{reply: ArrayBuffer} | {code: string, reason: string, message: string}} Content */

const OK = { code: "OK", reason: "", message: "" };

/** @type {(message: string) => Content} */
const lost = (message) => ({ code: "UNAVAILABLE", reason: "", message });

/** @type {(error: ApiError) => Content} */
const failure = ({ code, reason, message }) =>
  reason ? { code: code.toUpperCase(), reason, message } : lost("it does not answer");

/** @param {() => void} onArrival Called when there is something for `takeArrived`. */
export function makeLink(onArrival) {
  /** @type {Map<number, {send?: (request: Uint8Array) => void, cancel: () => void}>} */
  const calls = new Map();
  /** @type {{call: number, at: number, content: Content}[]} */
  let arrived = [];

  /** @param {number} call */
  function cancel(call) {
    calls.get(call)?.cancel();
    calls.delete(call);
  }

  /** @type {(call: number, ...contents: Content[]) => void} */
  function deliver(call, ...contents) {
    for (const content of contents) arrived.push({ call, at: performance.now(), content });
    if (contents.some((content) => "code" in content)) cancel(call);
    onArrival();
  }

  /** @type {import("./game.js").Page["ask"]} */
  function ask(call, method, request) {
    const aborter = new AbortController();
    const { signal } = aborter;
    calls.set(call, { cancel: () => aborter.abort() });
    const route = method.replace("/almanac.v1.", "");
    post(route, "application/proto", request, { token: joinSecret(), patient: true, signal })
      .then((response) => response.arrayBuffer())
      .then(
        (reply) => signal.aborted || deliver(call, { reply }, OK),
        (error) => signal.aborted || deliver(call, failure(error)),
      );
  }

  /** @type {import("./game.js").Page["open"]} */
  function open(call, method, request) {
    const url = socketAddress(method.slice(1));
    if (joinSecret()) url.searchParams.set("join_secret", joinSecret());
    const socket = new WebSocket(url, "almanac.proto");
    socket.binaryType = "arraybuffer";
    /** @type {Uint8Array[] | undefined} What waits for the socket to open. */
    let unsent = [request];
    socket.onopen = () => {
      for (const each of unsent ?? []) socket.send(each);
      unsent = undefined;
    };
    // A refusal is the one message that comes as text.
    socket.onmessage = ({ data }) =>
      deliver(
        call,
        typeof data === "string" ? failure(new ApiError(JSON.parse(data).error)) : { reply: data },
      );
    socket.onclose = () =>
      deliver(
        call,
        lost(
          unsent
            ? "no WebSocket opens; a proxy must pass them on, and be the server's --public-url"
            : "the connection was lost",
        ),
      );
    calls.set(call, {
      send: (more) => (unsent ? unsent.push(more) : socket.send(more)),
      cancel() {
        socket.onmessage = socket.onclose = null;
        // Closing a socket that is still connecting would put an error in the browser's log.
        socket.onopen = () => socket.close();
        if (socket.readyState === WebSocket.OPEN) socket.close();
      },
    });
  }

  return {
    ask,
    open,
    cancel,
    /** @type {import("./game.js").Page["send"]} */
    send: (call, request) => calls.get(call)?.send?.(request),
    cancelAll() {
      for (const call of calls.keys()) cancel(call);
      arrived = [];
    },
    takeArrived() {
      const first = arrived.shift();
      return first && { call: first.call, ageMs: performance.now() - first.at, ...first.content };
    },
  };
}
