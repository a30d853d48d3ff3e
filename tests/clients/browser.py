"""Opens the HTML example from its file in Chromium, and lints its script."""

import base64
import hashlib
import re
import subprocess

from .programs import EXAMPLES, ROOT, output_of
from .watchers import Watcher, check_eases_and_reconnects, check_invitations

PAGE = EXAMPLES / "html/sky.html"
TOOLS = ROOT / "node_modules/.bin"


def key_hash_of(certificate):
    pem = output_of("openssl", "x509", "-noout", "-pubkey", "-in", certificate)
    key = base64.b64decode(pem.split("-----")[2])
    return base64.b64encode(hashlib.sha256(key).digest()).decode()


def command(address, invitation, server):
    # The browser trusts the server's key and no other, as if an authority had signed it.
    trusted = [key_hash_of(server.certificate)] if invitation else []
    return ["node", ROOT / "tests/clients/page_reader.js", PAGE, address, invitation, *trusted]


def html(folder):
    check_eases_and_reconnects(folder, Watcher(command))


def html_tls(folder):
    check_invitations(folder, Watcher(command, pins=False))


def html_lint(folder):
    script = re.search(r'<script type="module">(.*)</script>', PAGE.read_text(), re.DOTALL)[1]
    (folder / "sky.mjs").write_text(script)
    output_of(TOOLS / "tsc", *"--strict --checkJs --noEmit --skipLibCheck --target es2022".split(),
              folder / "sky.mjs", cwd=folder)
    subprocess.run([TOOLS / "eslint", "--stdin", "--stdin-filename", "examples/html/sky.js"],
                   input=script, text=True, cwd=ROOT, check=True)
