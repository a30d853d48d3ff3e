// @ts-check
// Reads an invitation, and pins the certificate that it names.
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { isIP } from "node:net";
import { connect } from "node:tls";

/** Trying again cannot help. */
export class Refused extends Error {}

/**
 * Reads almanac://HOST:PORT/FINGERPRINT[/SECRET] or tls://HOST:PORT[/SECRET].
 * @param {string} text
 */
export function parseInvitation(text) {
  const pinned = /^almanac:\/\/([^/]+)\/([0-9a-f]{64})(?:\/(.*))?$/i.exec(text);
  if (pinned) {
    return { address: pinned[1], fingerprint: pinned[2].toLowerCase(), secret: pinned[3] ?? "" };
  }
  const trusted = /^tls:\/\/([^/]+)(?:\/(.*))?$/.exec(text);
  if (trusted) return { address: trusted[1], fingerprint: "", secret: trusted[2] ?? "" };
  throw new Refused("The invitation is cut short or mistyped.");
}

/**
 * Returns TLS options that accept only the certificate with this fingerprint. They suit node:https,
 * ws, Connect and gRPC.
 *
 * Node calls `checkServerIdentity` only for a certificate that it already trusts. Setting that
 * beside `rejectUnauthorized: false` therefore checks nothing, and sends your secret to anyone.
 * So this fetches the certificate on a connection that carries no request, checks it, and makes it
 * the only one that is trusted.
 * @param {string} address HOST:PORT
 * @param {string} fingerprint
 */
export async function pin(address, fingerprint) {
  /** @param {string} host @param {{fingerprint256: string}} certificate */
  const checkServerIdentity = (host, { fingerprint256 }) =>
    fingerprint256.replaceAll(":", "").toLowerCase() === fingerprint
      ? undefined
      : new Refused(`The certificate of ${host} is not the one in the invitation.`);

  const { hostname, port } = new URL(`https://${address}`);
  const host = hostname.replace(/^\[|\]$/g, "");
  const servername = isIP(host) ? undefined : host;
  const socket = connect({
    host,
    servername,
    port: Number(port || 443),
    rejectUnauthorized: false,
  });
  try {
    await once(socket, "secureConnect", { signal: AbortSignal.timeout(5000) });
    const certificate = new X509Certificate(socket.getPeerCertificate().raw);
    const refusal = checkServerIdentity(host, certificate);
    if (refusal) throw refusal;
    return { ca: certificate.toString(), checkServerIdentity };
  } finally {
    socket.destroy();
  }
}
