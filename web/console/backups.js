// Downloads a copy of the world's database, which arrives as a stream in the Connect protocol.
import { ApiError, bytesOf, unreachable } from "../lib/api.js";
import { html, setText } from "../lib/dom.js";
import { form } from "./actions.js";
import { download } from "./download.js";
import { card, note } from "./layout.js";
import { author, openStream } from "./session.js";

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
        if (!value)
          throw new ApiError({ message: "The backup was cut short, so nothing was saved." });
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

/** @returns {import("./layout.js").View} */
export function backupsView() {
  const progress = note();

  async function backUp() {
    const parts = [];
    let received = 0;
    setText(progress, "The server is making a copy…");
    try {
      const response = await openStream("Backup", envelope({ author: author() }));
      for await (const { data } of messagesOf(response)) {
        // A browser may keep blobs on disk, so a large world need not fit in memory.
        const part = new Blob([bytesOf(data)]);
        parts.push(part);
        received += part.size;
        setText(progress, `${size(received)} received…`);
      }
    } finally {
      setText(progress, "");
    }
    const name = `world-${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}.db`;
    download(name, new Blob(parts, { type: "application/vnd.sqlite3" }));
    return `Downloaded ${name}, ${size(received)}.`;
  }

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
        progress,
      ),
    ),
    async refresh() {},
  };
}
