"""What every example that follows the sky promises, checked through the lines that it prints."""

import json
import os
import re
import ssl
import urllib.error
import urllib.request
from dataclasses import dataclass
from typing import Callable

from .programs import PATIENCE_SECONDS, Running
from .servers import Impostor, Server

SKY = r"^(\d\d):(\d\d):(\d\d) (.+): sun (-?[\d.]+)°, visibility (\d+) m$"
WRONG_CERTIFICATE = "is not the one in the invitation."


@dataclass
class Watcher:
    # Takes an HTTP address, an invitation or "", and the server; returns the command to run.
    command: Callable
    # The variable that names a file of certificate authorities, if the example has one.
    authorities: str = ""
    pins: bool = True
    speaks_grpc: bool = False

    def run(self, server, invitation="", address="", **environment):
        scheme = "https" if invitation else "http"
        address = address or f"{scheme}://{server.ports['http']}"
        return Running(*self.command(address, invitation, server), env=os.environ | environment)


def clock_seconds(line):
    return int(line[1]) * 3600 + int(line[2]) * 60 + int(line[3])


def check_eases_and_reconnects(folder, watcher):
    with Server(folder) as server, watcher.run(server) as running:
        first = running.expect(SKY)
        assert (first[4], float(first[5]), first[6]) == ("Clear", 8.11, "1000"), first[0]

        # The fog thickens for 40 real seconds. No frame can come while the server is frozen, so
        # whatever moves then is the example's own work.
        for words in ("weather force default fog --for 1d", "time scale 0.75", "time resume"):
            server.ctl(words)
        running.expect(SKY, lambda line: int(line[6]) < 1000)
        with server.frozen():
            start = len(running.seen)
            running.expect("^Reconnecting: the server has gone silent$")
        lines = [line for text in running.seen[start:] if (line := re.match(SKY, text))]
        server.ctl("time pause")
        assert len({line[5] for line in lines}) >= 4, running.report("the sun did not move")
        assert len({line[6] for line in lines}) >= 4, running.report("the fog did not thicken")
        for line in (lines[len(lines) // 2], lines[-1]):
            true = server.ctl(f"sky --at {clock_seconds(line)}s")["sky"]["eased"]
            assert abs(float(line[5]) - true["sun_elevation_deg"]["value"]) < 0.02, (line, true)
            assert abs(int(line[6]) - true["visibility_m"]["value"]) < 3, (line, true)

        server.ctl("weather force default storm --for 1d")
        running.expect(SKY, lambda line: line[4] == "Storm")
        server.stop()
        running.expect("^Reconnecting: ")
        server.start()
        server.ctl("weather force default drought --for 1d")
        running.expect(SKY, lambda line: line[4] == "Drought")


def refusal_of(server, invitation):
    """The sentence with which the server refuses the invitation's secret."""
    request = urllib.request.Request(
        f"https://{server.ports['http']}/almanac.v1.WorldService/GetSky",
        headers={"authorization": "Bearer " + invitation.rpartition("/")[2]})
    try:
        context = ssl.create_default_context(cafile=server.certificate)
        urllib.request.urlopen(request, context=context)
    except urllib.error.HTTPError as error:
        return json.load(error)["message"]
    raise AssertionError("the server took the secret")


def check_invitations(folder, watcher):
    with Server(folder, "--tls") as server:
        invitation = server.ctl("invite --name wren")["invitation"]
        with watcher.run(server, invitation) as running:
            running.expect(SKY)
            server.ctl("invite revoke wren")
            running.expect_to_stop("an operator has revoked your invitation")
        with watcher.run(server, invitation) as running:
            running.expect_to_stop(refusal_of(server, invitation))
            assert not any("Reconnecting" in line for line in running.seen), running.seen

        invitation = server.ctl("invite")["invitation"]
        with watcher.run(server, invitation[:40]) as running:
            running.expect_to_stop("cut short or mistyped.")
        if not watcher.speaks_grpc:
            with watcher.run(server, invitation, f"http://{server.ports['http']}") as running:
                running.expect_to_stop("An invitation needs an https:// address.")
        if watcher.pins:
            wrong = invitation.replace(server.ports["fingerprint"], "0" * 64)
            with watcher.run(server, wrong) as running:
                running.expect_to_stop(WRONG_CERTIFICATE)

        unpinned = server.ctl("invite --unpinned")["invitation"]
        if watcher.authorities:
            trust = {watcher.authorities: str(server.certificate)}
            with watcher.run(server, unpinned, **trust) as running:
                running.expect(SKY)
        for each in (invitation, unpinned):
            check_impostor_hears_nothing(folder, watcher, server, each)
        check_pin_outlasts_the_server(folder, watcher, server, invitation)


def check_impostor_hears_nothing(folder, watcher, server, invitation):
    with Impostor(folder) as impostor:
        invitation = invitation.replace(server.ports["listen"], impostor.address)
        with watcher.run(server, invitation, f"https://{impostor.address}") as running:
            running.expect(f"^Reconnecting: |{WRONG_CERTIFICATE}")
    assert impostor.heard and not any(impostor.heard), impostor.heard


def check_pin_outlasts_the_server(folder, watcher, server, invitation):
    with watcher.run(server, invitation) as running:
        running.expect(SKY)
        server.stop()
        address = server.ports["listen" if watcher.speaks_grpc else "http"]
        with Impostor(folder, address) as impostor:
            assert impostor.was_tried.wait(PATIENCE_SECONDS), running.report("did not reconnect")
    assert not any(impostor.heard), impostor.heard


def check_watcher(folder, watcher):
    check_eases_and_reconnects(folder, watcher)
    check_invitations(folder, watcher)
