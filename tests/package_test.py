"""Checks an unpacked .deb: package_test.py DEB ROOT. A stand-in systemctl records its calls."""

import json
import os
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

from clients.programs import output_of

DEB, ROOT = sys.argv[1], Path(sys.argv[2])


def check_maintainer_scripts(folder):
    output_of("dpkg-deb", "--control", DEB, folder / "control")
    (folder / "run/systemd/system").mkdir(parents=True)
    (folder / "systemctl").write_text('#!/bin/sh\necho "$@"\n')
    (folder / "systemctl").chmod(0o755)
    env = {"DPKG_ROOT": str(folder), "PATH": f"{folder}:{os.environ['PATH']}"}

    def calls(script, *arguments):
        return output_of(folder / "control" / script, *arguments, env=env)

    assert "start" not in calls("postinst", "configure", "")
    assert "try-restart almanac.service" in calls("postinst", "configure", "0.1.0")
    assert calls("prerm", "upgrade", "0.2.0") == ""
    assert calls("prerm", "remove").startswith("stop almanac.service")
    assert "daemon-reload" in calls("postrm", "remove")
    depends = output_of("dpkg-deb", "--field", DEB, "Depends")
    assert all(name in depends for name in ("ca-certificates", "procps", "tzdata")), depends


def check_metrics(folder):
    ports = [f"--{flag}listen=127.0.0.1:0" for flag in ("", "admin-", "metrics-")]
    command = [ROOT / "usr/bin/almanac-server", "--data", folder / "data", *ports]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            address = json.loads(server.stdout.readline())["metrics"]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            page = direct.open(f"http://{address}/metrics").read()
        finally:
            server.terminate()
    report = subprocess.run(["promtool", "check", "metrics"], input=page, capture_output=True)
    assert not report.stderr, report.stderr


with tempfile.TemporaryDirectory() as scratch:
    check_maintainer_scripts(Path(scratch))
    check_metrics(Path(scratch))
