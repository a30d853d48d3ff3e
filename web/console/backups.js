// Downloads a copy of the world's database, which arrives as a stream in the Connect protocol.
import { ApiError, bytesOf, unreachable } from "../lib/api.js";
import { button, byId, html, update } from "../lib/dom.js";
import { roughly } from "../lib/format.js";
import { form, singleClick, wordsOf } from "./actions.js";
import { download } from "./download.js";
import { card, note } from "./layout.js";
import { author, isSignedIn, openStream } from "./session.js";

/** A large world takes long to copy, so silence is reported, and giving up is left to the operator. */
const STALL_MS = 10_000;
/** A flag byte and a four-byte length go before each message. */
const HEADER_BYTES = 5;
const END_FLAG = 2;

/** @param {object} message */
function envelope(message) {
  const body = new TextEncoder().encode(JSON.stringify(message));
  const header = new DataView(new ArrayBuffer(HEADER_BYTES));
  header.setUint32(1, body.length);
  return new Blob([header, body]);
}

/**
 * Ends only if the server closes the stream with success. One that merely stops is an error.
 * @param {Response} response
 * @returns {AsyncGenerator<Api.BackupResponse>}
 */
async function* messagesOf(response) {
  const reader = (response.body ?? unreachable()).getReader();
  let pending = new Uint8Array();

  /** @param {number} count */
  async function take(count) {
    const bytes = new Uint8Array(count);
    for (let filled = 0; filled < count; ) {
      if (pending.length === 0) {
        const { value } = await reader.read().catch(() => ({ value: undefined }));
        if (!value) throw new ApiError({ message: "It was cut short." });
        pending = value;
      }
      const part = pending.subarray(0, count - filled);
      bytes.set(part, filled);
      filled += part.length;
      pending = pending.subarray(part.length);
    }
    return bytes;
  }

  for (;;) {
    const header = new DataView((await take(HEADER_BYTES)).buffer);
    const message = JSON.parse(new TextDecoder().decode(await take(header.getUint32(1))));
    if (header.getUint8(0) !== END_FLAG) yield message;
    else if (message.error) throw new ApiError(message.error);
    else return;
  }
}

/** @param {number} bytes */
const size = (bytes) =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

/** @type {{received: number, heardAt: number, stop: AbortController} | undefined} */
let running;
/** Stays until the operator dismisses it or tries again. */
let failure = "";

/** What the operator must still be told if the session ends. */
export const unfinishedBackup = () =>
  running ? "The backup did not finish, so nothing was saved." : failure;

function dismissFailure() {
  failure = "";
  showBanner();
}

/** @param {NonNullable<typeof running>} backup */
function progressOf({ received, heardAt }) {
  const silentMs = performance.now() - heardAt;
  const progress = received ? `${size(received)} received` : "the server is making a copy";
  const silence = silentMs < STALL_MS ? "…" : `, but nothing has arrived for ${roughly(silentMs)}.`;
  return { text: `Backing up: ${progress}${silence}`, isBad: silentMs >= STALL_MS };
}

/** The banner is on every page, since nobody sits and watches a long backup. */
function showBanner() {
  const banner = byId("backup");
  const { text, isBad } = running ? progressOf(running) : { text: failure, isBad: true };
  const [label, onClick] = running
    ? ["Cancel the backup", () => running?.stop.abort()]
    : ["Dismiss", dismissFailure];
  banner.hidden = !text;
  banner.classList.toggle("warning", isBad);
  update(banner, text, () => [
    html("p", { role: running ? undefined : "alert", "data-key": label }, text),
    singleClick(button(label, onClick, { "data-key": label })),
  ]);
}

/** @param {NonNullable<typeof running>} backup */
async function receive(backup) {
  const parts = [];
  const response = await openStream("Backup", envelope({ author: author() }), backup.stop.signal);
  for await (const { data } of messagesOf(response)) {
    // A browser may keep blobs on disk, so a large world need not fit in memory.
    const part = new Blob([bytesOf(data)]);
    parts.push(part);
    backup.received += part.size;
    backup.heardAt = performance.now();
  }
  backup.stop.signal.throwIfAborted();
  return new Blob(parts, { type: "application/vnd.sqlite3" });
}

/** @returns {import("./layout.js").View} */
export function backupsView() {
  const latest = note();

  async function backUp() {
    const stop = new AbortController();
    running = { received: 0, heardAt: performance.now(), stop };
    dismissFailure();
    const timer = setInterval(showBanner, 250);
    try {
      const file = await receive(running);
      const name = `world-${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}.db`;
      download(name, file);
      return (latest.textContent = `Downloaded ${name}, ${size(file.size)}.`);
    } catch (error) {
      if (stop.signal.aborted) return "The backup is cancelled, and nothing was saved.";
      failure = "The backup failed, so nothing was saved.";
      failure += ` ${wordsOf(error)}`;
    } finally {
      clearInterval(timer);
      running = undefined;
      showBanner();
    }
  }

  addEventListener("beforeunload", (event) => running && isSignedIn() && event.preventDefault());
  return {
    element: html(
      "div",
      { class: "view" },
      card(
        "Back up the world",
        html(
          "p",
          {},
          "The server copies its database while the game goes on, and verifies the copy. The file is saved only once all of it has arrived.",
        ),
        form("Download a backup", [], backUp),
        latest,
      ),
    ),
    async refresh() {},
  };
}
