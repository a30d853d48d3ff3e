// Unary calls, in the Connect protocol.
import { root } from "./root.js";

const TIMEOUT_MS = 15_000;

/** A refusal from the server, or with the code "unreachable", the lack of any answer. */
export class ApiError extends Error {
  /** @param {{code?: string, message?: string, reason?: string}} body */
  constructor({ code = "unreachable", message = "The server does not answer.", reason = "" }) {
    super(message);
    this.code = code;
    this.reason = reason;
  }
}

/** @type {(error: unknown, code: string) => boolean} */
export const hasCode = (error, code) => error instanceof ApiError && error.code === code;

/** @type {(error: unknown, reason: string) => boolean} */
export const hasReason = (error, reason) => error instanceof ApiError && error.reason === reason;

/**
 * For work that is tried again anyway. A bug is still thrown.
 * @param {unknown} error
 */
export function ignoreRefusal(error) {
  if (!(error instanceof ApiError)) throw error;
}

/** @returns {never} */
export function unreachable() {
  throw new ApiError({});
}

/**
 * @typedef {object} CallOptions
 * @property {string} [token] An admin token or a join secret.
 * @property {boolean} [patient] Waits for as long as the call takes.
 * @property {AbortSignal} [signal] Cancels a patient call.
 */

/**
 * @param {string} route Such as "WorldService/GetSky".
 * @param {string} type
 * @param {BodyInit} body
 * @param {CallOptions} options
 */
export async function post(route, type, body, { token, patient, signal }) {
  const response = await fetch(new URL(`almanac.v1.${route}`, root), {
    method: "POST",
    headers: { "content-type": type, ...(token && { authorization: `Bearer ${token}` }) },
    body,
    signal: patient ? signal : AbortSignal.timeout(TIMEOUT_MS),
  }).catch(unreachable);
  // A proxy that has lost the server answers with a page of its own.
  if (!response.ok) throw new ApiError(await response.json().catch(unreachable));
  return response;
}

/** @type {(route: string, request: object, options: CallOptions) => Promise<any>} */
export async function call(route, request, options) {
  const response = await post(route, "application/json", JSON.stringify(request), options);
  return response.json().catch(unreachable);
}

/**
 * @typedef {<M extends keyof Api.WorldService>(method: M, request: Api.WorldService[M]["request"])
 *   => Promise<Api.WorldService[M]["reply"]>} WorldCall
 */

/**
 * @template {{next_page_token: string}} Page
 * @param {(page_token: string) => Promise<Page>} getPage
 */
export async function allPages(getPage) {
  const pages = [];
  let token = "";
  do {
    const page = await getPage(token);
    pages.push(page);
    token = page.next_page_token;
  } while (token);
  return pages;
}

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
