"""Runs the add-ons for Godot 3 and 4 with no window, and looks at what the Godot 4 demo draws."""

import json
import math
import os
import re
import shutil
import subprocess

from .languages import copy_of
from .programs import PATIENCE_SECONDS, ROOT, Running, output_of
from .servers import Server
from .watchers import Watcher, check_watcher, refusal_of

STRICT = """
[debug]

gdscript/warnings/treat_warnings_as_errors=true
gdscript/warnings/exclude_addons=false
"""
# Debian's Godot 3 holds back its output when that is a pipe.
GODOT3 = ["stdbuf", "--output=L", "godot3-server"]
CLOSE_REASON_BYTES = 123


def project_of(name, folder):
    os.environ.update({f"XDG_{kind}_HOME": str(folder) for kind in ("DATA", "CONFIG", "CACHE")})
    project = copy_of(name, folder)
    shutil.copy(ROOT / f"tests/clients/{name}_probe.gd", project / "probe.gd")
    with open(project / "project.godot", "a") as settings:
        settings.write(STRICT)
    return project


def nodes_under(running, server, place="", where=lambda nodes: True):
    """The probe's first report that shows the sky as the server now has it."""
    sky = server.ctl(f"sky {place}")["sky"]

    def is_current(match):
        nodes = json.loads(match[0])
        names = ("time", "label", "zone_id")
        return all(nodes["sky"][name] == sky[name] for name in names) and where(nodes)

    nodes = json.loads(running.expect(r"^\{.*", is_current)[0])
    elevation = math.radians(sky["sun_elevation_deg"])
    azimuth = math.radians(sky["sun_azimuth_deg"])
    to_sun = (math.cos(elevation) * math.sin(azimuth), math.sin(elevation),
              -math.cos(elevation) * math.cos(azimuth))
    assert math.dist(nodes["to_sun"], to_sun) < 0.001, (nodes, to_sun)
    assert abs(nodes["fog_end"] - sky["eased"]["visibility_m"]["value"]) < 0.01, nodes
    assert not any("SCRIPT ERROR" in line for line in running.seen), running.report("an error")
    return nodes


def check_nodes(folder, probe):
    with Server(folder, preset="archipelago") as server:
        command = [*probe, f"--address=http://{server.ports['http']}"]
        with Running(*command) as running:
            for words in ("weather force all clear --for 3d", "time advance 2h", "time set 10:00"):
                server.ctl(words)
            clear = nodes_under(running, server)
            assert clear["has_fog"] and clear["sun_energy"] > 0.9 and not clear["rains"], clear
            for words in ("weather force default storm --for 3d --priority 1", "time set 15:00"):
                server.ctl(words)
            storm = nodes_under(running, server)
            assert storm["rains"] and storm["rain_share"] > 0.4, storm
            assert storm["fog_end"] < clear["fog_end"] and 0 < storm["sun_energy"] < 0.9, storm
            server.ctl("time set midnight")
            night = nodes_under(running, server)
            assert night["sun_energy"] == 0, night
            assert 0 < night["fog_light"] < storm["fog_light"] / 2, (night, storm)

        zone = next(each for each in server.get("ListZones")["zones"] if each["outline"])
        place = ",".join(str(sum(corner[axis] for corner in zone["outline"]) / len(zone["outline"]))
                         for axis in "xy")
        with Running(*command, f"--walk_to={place}") as running:
            nodes_under(running, server)
            assert nodes_under(running, server, f"--pos {place}")["sky"]["zone_id"] != "default"
        with Running(*command, "--zone_id=atlantis") as running:
            running.expect("atlantis")
            assert running.process.wait() == 1


def shows_drops(picture, part):
    """The sky and the ground are smooth, unless rain falls across them."""
    return picture[part]["contrast"] > 0.1


def check_pictures(folder, godot, renderer, pictures):
    """Draws the demo under six skies, and leaves a picture of each in the folder `pictures`."""
    pictures.mkdir(parents=True, exist_ok=True)
    probe = [*godot, "--rendering-method", renderer, "--display-driver", "x11",
             "--audio-driver", "Dummy", "--resolution", "640x360", "--script", "probe.gd", "--"]
    with Server(folder) as server, Running("Xvfb", "-displayfd", "1", "-nolisten", "tcp") as xvfb:
        display = {"DISPLAY": ":" + xvfb.expect(r"^\d+$")[0]}
        with Running(*probe, f"--address=http://{server.ports['http']}", f"--pictures={folder}",
                     env=os.environ | display) as running:

            def draw(name, weather, time, where=lambda nodes: True):
                server.ctl(f"weather force all {weather} --for 3d")
                # The eased figures take a while to reach those of the new weather.
                server.ctl("time advance 2h")
                server.ctl(f"time set {time}")
                nodes = nodes_under(running, server, where=where)
                assert nodes["renderer"] == renderer, running.report("fell back to another")
                shutil.copy(nodes["picture"]["file"], pictures / f"{name}.png")
                return nodes["picture"]

            noon = draw("noon", "clear", "noon")
            # This is about sunset. By the server's own "dusk" it is almost as dark as at night.
            dusk = draw("dusk", "clear", "17:10")
            midnight = draw("midnight", "clear", "midnight")
            fog = draw("fog", "fog", "noon")
            night_fog = draw("night-fog", "fog", "midnight")
            assert not shows_drops(noon, "sky") and not shows_drops(noon, "ground"), noon
            rain = draw("rain", "rain", "noon", lambda now: shows_drops(now["picture"], "ground"))
            assert shows_drops(rain, "sky"), rain

    def brightness(part, *shots):
        return [shot[part]["brightness"] for shot in shots]

    for part in ("sky", "ground"):
        for day, night in (brightness(part, noon, midnight), brightness(part, fog, night_fog)):
            assert day > 0.4 and 0.02 < night < day / 3, (part, day, night)
    for between in (dusk, rain):
        day, dim, night = brightness("sky", noon, between, midnight)
        assert day > dim + 0.05 and dim > night + 0.05, (day, dim, night)
    # A clear sky is blue, and fog hides it.
    assert noon["sky"]["saturation"] > 0.3 and fog["sky"]["saturation"] < 0.2, (noon, fog)


def check_wrong_invitation(folder, watcher):
    with Server(folder, "--tls") as server:
        invitation = server.ctl("invite")["invitation"]
        wrong = invitation[:-1] + ("1" if invitation.endswith("0") else "0")
        with watcher.run(server, wrong) as running:
            refusal = refusal_of(server, wrong)[:CLOSE_REASON_BYTES]
            said = running.expect(f"^Reconnecting: |^{re.escape(refusal)}")[0]
            assert said == refusal, running.report("lost the refusal, and will try again")
            assert running.process.wait(PATIENCE_SECONDS) == 1, running.report("another status")


def demo_command(demo, host="127.0.0.1"):
    return lambda address, invitation, server: [
        *demo, f"--address={address.replace('127.0.0.1', host)}", f"--invitation={invitation}",
        f"--certificate_file={server.certificate}"]


def godot3(folder):
    project = project_of("godot3", folder)
    godot = [*GODOT3, "--path", project]
    for script in project.rglob("*.gd"):
        # The headless Godot has no editor, and so no EditorPlugin.
        if script.name != "plugin.gd":
            output_of(*godot, "--check-only", "--script", script)
    check_nodes(folder, [*godot, "--script", "probe.gd"])
    # Godot 3 checks the certificate's host names, and not its IP addresses.
    watcher = Watcher(demo_command(godot, "localhost"))
    check_wrong_invitation(folder, watcher)
    check_watcher(folder, watcher)


class Godot4Watcher(Watcher):
    """Godot 4 may have only the close frame's copy of a refusal, which is cut if it is long."""

    def run(self, *arguments, **environment):
        running = super().run(*arguments, **environment)

        def expect_to_stop(sentence):
            running.expect(f"({re.escape(sentence)}|{re.escape(sentence[:CLOSE_REASON_BYTES])})$")
            assert running.process.wait(PATIENCE_SECONDS) == 1, running.report("another status")

        running.expect_to_stop = expect_to_stop
        return running


def check_godot4_scripts(headless, project):
    # Importing starts the editor, which loads the plugin. Only the debugger prints warnings.
    checks = [["--debug", "--check-only", "--script", script] for script in project.rglob("*.gd")]
    for flags in (["--import"], *checks):
        done = subprocess.run([*headless, *flags], stdin=subprocess.DEVNULL, capture_output=True,
                              text=True, timeout=PATIENCE_SECONDS)
        assert done.returncode == 0 and not re.search("WARNING|ERROR", done.stderr), done


def godot4(folder, pictures):
    project = project_of("godot4", folder)
    # At so few frames a second, what the server sends in a row is all there at the next poll.
    godot = [os.environ.get("ALMANAC_GODOT4", "godot"), "--path", project, "--max-fps", "10"]
    headless = [*godot, "--headless"]
    print("Godot", output_of(*headless, "--version").strip())
    check_godot4_scripts(headless, project)
    check_nodes(folder, [*headless, "--script", "probe.gd", "--"])
    for renderer in ("forward_plus", "gl_compatibility"):
        check_pictures(folder, godot, renderer, pictures / renderer)
    print("The demo's pictures are in", pictures)
    watcher = Godot4Watcher(demo_command([*headless, "--"]))
    check_wrong_invitation(folder, watcher)
    check_watcher(folder, watcher)
