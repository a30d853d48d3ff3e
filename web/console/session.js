// The operator's session, and the calls that are made with it. The token is kept for this tab only,
// and travels in a header: with no cookie, another site has nothing to ride on.
import { ApiError, call, hasCode, post } from "../lib/api.js";

const STORAGE_KEY = `almanac:${location.pathname}:session`;
const ATTEMPTS = 3;

/** @type {{token: string, author: string} | null} */
let session = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");

/** Gets the event "end" when the server no longer accepts the session. */
export const sessionEvents = new EventTarget();

export const isSignedIn = () => session !== null;
export const author = () => session?.author ?? "";

function forget() {
  session = null;
  sessionStorage.removeItem(STORAGE_KEY);
}

/** @param {string} code */
export async function signIn(code) {
  const { token, author } = await call("AdminService/SignIn", {}, { token: code });
  session = { token, author };
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(session));
}

/** The tab forgets the token even if the server cannot be told. */
export async function signOut() {
  const token = session?.token;
  forget();
  await call("AdminService/SignOut", {}, { token });
}

/** @type {<T>(send: (token: string | undefined) => Promise<T>) => Promise<T>} */
async function withToken(send) {
  const used = session;
  try {
    return await send(used?.token);
  } catch (error) {
    if (hasCode(error, "unauthenticated") && used && used === session) {
      forget();
      sessionEvents.dispatchEvent(new Event("end"));
    }
    throw error;
  }
}

/** @type {import("../lib/api.js").WorldCall} */
export function askWorld(method, request) {
  return withToken((token) => call(`WorldService/${method}`, request, { token }));
}

/**
 * @template {keyof Api.AdminService} M
 * @param {M} method
 * @param {Api.AdminService[M]["request"]} request
 * @returns {Promise<Api.AdminService[M]["reply"]>}
 */
export function ask(method, request, patient = false) {
  return withToken((token) => call(`AdminService/${method}`, request, { token, patient }));
}

/**
 * The calls that take a request id.
 * @typedef {{
 *   [M in keyof Api.AdminService]:
 *     "request_id" extends keyof Api.AdminService[M]["request"] ? M : never
 * }[keyof Api.AdminService]} Change
 */

/**
 * Makes a change in the operator's name. If the answer is lost it asks again under the same id, so
 * the change happens once.
 * @template {Change} M
 * @param {M} method
 * @param {Api.AdminService[M]["request"]} request
 * @returns {Promise<Api.AdminService[M]["reply"]>}
 */
export async function change(method, request) {
  const request_id = `console-${crypto.getRandomValues(new BigUint64Array(2)).join("-")}`;
  for (let attempt = 1; ; attempt++) {
    try {
      return await ask(method, { ...request, request_id, author: author() }, true);
    } catch (error) {
      const isUnknown =
        error instanceof ApiError &&
        (error.code === "unreachable" || error.reason === "outcome_unknown");
      if (!isUnknown) throw error;
      if (attempt === ATTEMPTS) {
        if (!("dry_run" in request))
          error.message += " The change may or may not have been made. The audit log will say.";
        throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, 500 * attempt));
    }
  }
}

/** @type {(method: keyof Api.AdminService, body: BodyInit, signal: AbortSignal) => Promise<Response>} */
export function openStream(method, body, signal) {
  return withToken((token) =>
    post(`AdminService/${method}`, "application/connect+json", body, {
      token,
      patient: true,
      signal,
    }),
  );
}
