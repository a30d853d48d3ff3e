// A server stream that reopens itself. It uses a WebSocket, since a browser allows only six plain
// connections to a host, and a few tabs with server-sent events would take them all.
import { ApiError } from "../lib/api.js";
import { joinSecret, noteAccepted, noteRefused } from "../lib/invitation.js";
import { socketAddress } from "../lib/root.js";

const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;

/**
 * @template {keyof Api.WorldService} M
 * @param {M} method
 * @param {object} options
 * @param {() => [name: string, value: string | number][]} options.query Asked again for each
 *   attempt. It must not be empty, or the server waits for a request in a message.
 * @param {number} options.silenceMs A stream that says nothing for this long is taken for dead.
 * @param {(message: Api.WorldService[M]["reply"]) => void} options.onMessage
 * @param {(error: ApiError) => void} [options.onBreak]
 * @returns {() => void} Closes the stream for good.
 */
export function watch(method, { query, silenceMs, onMessage, onBreak }) {
  /** @type {WebSocket} */
  let socket;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let retryMs = FIRST_RETRY_MS;

  function close() {
    clearTimeout(timer);
    socket.onmessage = socket.onclose = null;
    // Closing a socket that is still connecting would put an error in the browser's log.
    const closing = socket;
    if (closing.readyState === WebSocket.CONNECTING) closing.onopen = () => closing.close();
    else closing.close();
  }

  function fail(error = new ApiError({})) {
    close();
    // The random part spreads out the readers who all lost the server at once.
    timer = setTimeout(open, retryMs * (0.5 + Math.random() / 2));
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
    onBreak?.(error);
  }

  function expectMessage() {
    clearTimeout(timer);
    timer = setTimeout(() => fail(), silenceMs);
  }

  function open() {
    const url = socketAddress(`almanac.v1.WorldService/${method}`);
    for (const [name, value] of query()) url.searchParams.append(name, String(value));
    const secret = joinSecret();
    if (secret) url.searchParams.set("join_secret", secret);
    socket = new WebSocket(url);
    socket.onclose = () => fail();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.error) {
        fail(new ApiError(message.error));
        if (message.error.code === "unauthenticated") noteRefused(secret);
        return;
      }
      noteAccepted(secret);
      retryMs = FIRST_RETRY_MS;
      expectMessage();
      onMessage(message);
    };
    expectMessage();
  }

  open();
  return close;
}
