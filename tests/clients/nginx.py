"""Puts the real nginx, with deploy/nginx.conf, in front of a real server."""

import contextlib
import http.client
import json
import socket
import ssl

from .programs import EXAMPLES, PATIENCE_SECONDS, ROOT, Running
from .servers import Server, make_certificate
from .watchers import SKY

WORLD = "/almanac.v1.WorldService"
OPEN_A_WEBSOCKET = """
import WebSocket from "ws";
const socket = new WebSocket(process.argv[1]);
socket.on("open", () => socket.send('{"zone_id": "default"}'));
socket.on("message", (text) => console.log(JSON.parse(text).sky.label));
"""


@contextlib.contextmanager
def proxy(folder, server, certificate, key):
    """Yields nginx's port. Only the addresses and paths differ from the shipped file."""
    # nginx cannot choose a free port. Sharing this one keeps anything else from taking it first.
    with socket.socket() as held:
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind(("127.0.0.1", 0))
        port = held.getsockname()[1]
        site = (ROOT / "deploy/nginx.conf").read_text()
        for shipped, here in {
            "listen 443": f"listen 127.0.0.1:{port}",
            "127.0.0.1:7702": server.ports["http"],
            "127.0.0.1:7703": server.ports["admin_http"],
            "/etc/ssl/almanac/fullchain.pem": certificate,
            "/etc/ssl/almanac/privkey.pem": key,
            "/var/log/nginx": folder,
        }.items():
            assert shipped in site, shipped
            site = site.replace(shipped, str(here))
        kinds = "client_body proxy fastcgi uwsgi scgi".split()
        scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            f"daemon off; pid {folder}/nginx.pid; error_log stderr notice;"
            f"error_log {folder}/main.log; events {{}} http {{ access_log off; {scratch}\n{site}}}")
        with Running("nginx", "-e", "stderr", "-c", folder / "nginx.conf") as running:
            running.expect("start worker process")
            yield port


def nginx(folder):
    certificate, key = make_certificate(folder)
    context = ssl.create_default_context(cafile=certificate)
    trust = ["env", f"NODE_EXTRA_CA_CERTS={certificate}"]

    def ask(path, body=None, **headers):
        connection = http.client.HTTPSConnection(
            "127.0.0.1", port, timeout=PATIENCE_SECONDS, context=context)
        connection.request("POST" if body else "GET", path, body,
                           {"content-type": "application/json", **headers})
        return connection.getresponse()

    with Server(folder, "--tls", "--trusted-proxy", "127.0.0.1") as server, \
            proxy(folder, server, certificate, key) as port:
        invitation = server.ctl("invite --unpinned")["invitation"]
        secret = invitation.rpartition("/")[2]
        watch = f"{WORLD}/WatchSky?join_secret={secret}"
        assert ask(f"{WORLD}/GetSky").headers["almanac-reason"] == "unauthenticated"

        # These messages are so short and rare that a proxy would take minutes to fill a buffer.
        quiet = ask(f"{WORLD}/WatchEvents?join_secret={secret}")
        assert any(line.startswith(b"data:") for line in quiet)

        events = ask(watch)
        frames = (json.loads(line[5:]) for line in events if line.startswith(b"data:"))
        assert next(frames)["sky"]["label"] == "Clear"
        url = f"wss://127.0.0.1:{port}{WORLD}/FollowSky?join_secret={secret}"
        with Running(*trust, "node", "--input-type=module", "--eval", OPEN_A_WEBSOCKET, url,
                     cwd=ROOT) as websocket:
            websocket.expect("^Clear$")
            host = f"console.example.org:{port}"
            storm = ("/almanac.v1.AdminService/ForceWeather", '{"zone_id":"all","kind_id":"storm"}')
            token = "Bearer " + server.token_file.read_text().strip()
            assert ask(*storm, authorization=token).status == 404
            for origin, status in (("https://sky.example.org", 403), (f"https://{host}", 200)):
                assert ask(*storm, authorization=token, host=host, origin=origin).status == status
            websocket.expect("^Storm$")
        assert any(frame["sky"]["label"] == "Storm" for frame in frames)
        with Running(*trust, "node", EXAMPLES / "node/watch.mjs", f"https://127.0.0.1:{port}",
                     invitation) as example:
            example.expect(SKY)

        server.stop()
        assert ask(watch).status == 502
        again = ask(watch, accept="text/event-stream")
        assert (again.status, again.headers["content-type"]) == (200, "text/event-stream")

    logs = "".join(path.read_text() for path in folder.glob("*.log"))
    assert f'{WORLD}/WatchSky" 502' in logs and secret not in logs, logs
