"""The servers that the examples are tested against, all on loopback."""

import contextlib
import json
import signal
import socket
import ssl
import subprocess
import tempfile
import threading
import urllib.request
from pathlib import Path

from .programs import PATIENCE_SECONDS, output_of

PORT_FLAGS = {"listen": "--listen", "admin": "--admin-listen", "http": "--http-listen",
              "admin_http": "--admin-http-listen"}


class Server(contextlib.AbstractContextManager):
    """A real server, paused, that keeps its ports and its world when it is started again."""

    def __init__(self, folder, *flags, preset="engine"):
        self.data = Path(tempfile.mkdtemp(dir=folder))
        self.certificate = self.data / "tls.crt"
        self.token_file = self.data / "admin.token"
        self.ports = dict.fromkeys(PORT_FLAGS, "127.0.0.1:0")
        self._flags = flags
        self.start("--preset", preset, "--seed", "1", "--paused")

    def start(self, *flags):
        ports = [word for name, flag in PORT_FLAGS.items() for word in (flag, self.ports[name])]
        with open(self.data / "log", "a") as log:
            self.process = subprocess.Popen(
                ["almanac-server", "--data", self.data, *ports, *self._flags, *flags],
                stdout=subprocess.PIPE, stderr=log)
        line = self.process.stdout.readline()
        assert line, "the server did not start:\n" + (self.data / "log").read_text()
        self.ports = json.loads(line)

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE_SECONDS)

    @contextlib.contextmanager
    def frozen(self):
        """Keeps the connections open and silent, as a broken network would."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def ctl(self, words):
        return json.loads(output_of("almanacctl", "--data", self.data, "--json", *words.split()))

    def get(self, call):
        url = f"http://{self.ports['http']}/almanac.v1.WorldService/{call}"
        with urllib.request.urlopen(url) as reply:
            return json.load(reply)

    def __exit__(self, *error):
        self.stop()


def make_certificate(folder, names="DNS:localhost,IP:127.0.0.1"):
    place = Path(tempfile.mkdtemp(dir=folder))
    output_of(*"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes".split(),
              "-subj", "/CN=test", "-addext", f"subjectAltName={names}",
              "-out", place / "tls.crt", "-keyout", place / "tls.key")
    return place / "tls.crt", place / "tls.key"


class Impostor(contextlib.AbstractContextManager):
    """A TLS server with the real one's names and another key, which keeps what it is sent."""

    def __init__(self, folder, address="127.0.0.1:0"):
        self._context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        names = "DNS:almanac,DNS:localhost,IP:127.0.0.1"
        self._context.load_cert_chain(*make_certificate(folder, names))
        self._context.set_alpn_protocols(["http/1.1", "h2"])
        self._listener = socket.create_server(("127.0.0.1", int(address.rpartition(":")[2])))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.heard = []  # The first bytes of each connection.
        self.was_tried = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def _serve(self):
        with contextlib.suppress(OSError):
            while True:
                connection, _ = self._listener.accept()
                connection.settimeout(PATIENCE_SECONDS)
                self.heard.append(b"")
                with contextlib.suppress(OSError):
                    with self._context.wrap_socket(connection, server_side=True) as secured:
                        self.heard[-1] = secured.recv(4096)
                self.was_tried.set()

    def __exit__(self, *error):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._thread.join()
        self._listener.close()
