// A receiver of webhooks, on loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";

import { eventually } from "../web/browser.js";

/** `answer(response, request)` may be replaced. A request counts as taken once it has had a 2xx. */
export async function startReceiver(t, answer = (response) => response.writeHead(204).end()) {
  const receiver = { answer, requests: [], taken: [] };
  const server = http.createServer(async (incoming, response) => {
    const body = await text(incoming).catch(() => "null");
    const { url, headers } = incoming;
    const request = { url, headers, body, json: JSON.parse(body), at: performance.now() };
    receiver.requests.push(request);
    receiver.answer(response, request);
    if (response.headersSent && response.statusCode < 300) receiver.taken.push(request);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  receiver.url = `http://127.0.0.1:${port}/hook/s3cr3t-path`;
  receiver.stop = () => server.close().closeAllConnections();
  receiver.resume = () => once(server.listen(port, "127.0.0.1"), "listening");
  receiver.awaitTaken = (count) => eventually(() => assert.ok(receiver.taken.length >= count));
  t.after(receiver.stop);
  return receiver;
}
