"""Opens a gRPC channel from an address or an invitation."""

import hashlib
import re
import socket
import ssl
from dataclasses import dataclass
from urllib.parse import urlsplit

import grpc

TIMEOUT_SECONDS = 5


class Refused(Exception):
    """Trying again cannot help."""


@dataclass(frozen=True)
class Target:
    address: str
    is_tls: bool = False
    fingerprint: str = ""
    secret: str = ""


def parse_target(text: str) -> Target:
    """Reads HOST:PORT, almanac://HOST:PORT/FINGERPRINT[/SECRET] or tls://HOST:PORT[/SECRET]."""
    if pinned := re.fullmatch(r"almanac://([^/]+:\d+)/([0-9a-fA-F]{64})(?:/(.*))?", text):
        return Target(pinned[1], True, pinned[2].lower(), pinned[3] or "")
    if trusted := re.fullmatch(r"tls://([^/]+:\d+)(?:/(.*))?", text):
        return Target(trusted[1], True, "", trusted[2] or "")
    if not re.fullmatch(r"[^/]+:\d+", text):
        raise Refused("The address or invitation is cut short or mistyped.")
    return Target(text)


def bearer(secret: str) -> list[tuple[str, str]]:
    return [("authorization", f"Bearer {secret}")] if secret else []


def fetch_pinned_certificate(target: Target) -> tuple[str, str]:
    """Returns the server's certificate and a host name in it, if it has the right fingerprint."""
    url = urlsplit(f"//{target.address}")
    place = (url.hostname or "", url.port or 0)
    pem = ssl.get_server_certificate(place, timeout=TIMEOUT_SECONDS)
    if hashlib.sha256(ssl.PEM_cert_to_DER_cert(pem)).hexdigest() != target.fingerprint:
        raise Refused("The server's certificate is not the one in the invitation.")

    # Python shows a certificate's names only after a handshake in which it trusted it.
    context = ssl.create_default_context(cadata=pem)
    context.check_hostname = False
    with context.wrap_socket(socket.create_connection(place, TIMEOUT_SECONDS)) as connection:
        names = (connection.getpeercert() or {}).get("subjectAltName")
    return pem, str(names[0][1]) if names else place[0]


def connect(target: Target) -> grpc.Channel:
    options: list[tuple[str, int | str]] = [("grpc.enable_http_proxy", 0)]
    if not target.is_tls:
        return grpc.insecure_channel(target.address, options)
    if not target.fingerprint:
        return grpc.secure_channel(target.address, grpc.ssl_channel_credentials(), options)

    # gRPC cannot check a fingerprint, but it can trust one certificate and no other.
    pem, name = fetch_pinned_certificate(target)
    options.append(("grpc.ssl_target_name_override", name))
    return grpc.secure_channel(target.address, grpc.ssl_channel_credentials(pem.encode()), options)
