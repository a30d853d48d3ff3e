"""Runs the Godot 3 add-on and its demo with no window."""

import json
import math
import os
import shutil

from .languages import copy_of
from .programs import ROOT, Running, output_of
from .servers import Server
from .watchers import Watcher, check_watcher

STRICT = """
[debug]

gdscript/warnings/treat_warnings_as_errors=true
gdscript/warnings/exclude_addons=false
"""
# Debian's Godot holds back its output when that is a pipe.
GODOT = ["stdbuf", "--output=L", "godot3-server"]


def check_scripts(project):
    with open(project / "project.godot", "a") as settings:
        settings.write(STRICT)
    for script in project.rglob("*.gd"):
        # The headless Godot has no editor, and so no EditorPlugin.
        if script.name != "plugin.gd":
            output_of(*GODOT, "--path", project, "--check-only", "--script", script)


def check_nodes(folder, project):
    with Server(folder, preset="archipelago") as server:
        command = [*GODOT, "--path", project, "--script", "godot_probe.gd",
                   f"--address=http://{server.ports['http']}"]

        def nodes_show(running, place=""):
            sky = server.ctl(f"sky {place}")["sky"]

            def is_current(match):
                shown = json.loads(match[0])
                return all(shown["sky"][name] == sky[name] for name in ("time", "label", "zone_id"))

            nodes = json.loads(running.expect(r"^\{.*", is_current)[0])
            elevation = math.radians(sky["sun_elevation_deg"])
            azimuth = math.radians(sky["sun_azimuth_deg"])
            to_sun = (math.cos(elevation) * math.sin(azimuth), math.sin(elevation),
                      -math.cos(elevation) * math.cos(azimuth))
            assert math.dist(nodes["to_sun"], to_sun) < 0.001, (nodes, to_sun)
            assert abs(nodes["fog_end"] - sky["eased"]["visibility_m"]["value"]) < 0.01, nodes
            return nodes

        with Running(*command) as running:
            for words in ("weather force all clear --for 3d", "time advance 2h", "time set 10:00"):
                server.ctl(words)
            clear = nodes_show(running)
            assert clear["has_fog"] and clear["sun_energy"] > 0.9 and not clear["rains"], clear
            for words in ("weather force default storm --for 3d --priority 1", "time set 15:00"):
                server.ctl(words)
            storm = nodes_show(running)
            assert storm["rains"] and storm["rain_alpha"] > 0.4, storm
            assert storm["fog_end"] < clear["fog_end"] and 0 < storm["sun_energy"] < 0.9, storm
            server.ctl("time set midnight")
            assert nodes_show(running)["sun_energy"] == 0

        zone = next(each for each in server.get("ListZones")["zones"] if each["outline"])
        place = ",".join(str(sum(corner[axis] for corner in zone["outline"]) / len(zone["outline"]))
                         for axis in "xy")
        with Running(*command, f"--walk_to={place}") as running:
            nodes_show(running)
            assert nodes_show(running, f"--pos {place}")["sky"]["zone_id"] != "default"
        with Running(*command, "--zone_id=atlantis") as running:
            running.expect("atlantis")
            assert running.process.wait() == 1


def godot3(folder):
    os.environ.update(XDG_DATA_HOME=str(folder), XDG_CONFIG_HOME=str(folder))
    project = copy_of("godot3", folder)
    shutil.copy(ROOT / "tests/clients/godot_probe.gd", project)
    check_scripts(project)
    check_nodes(folder, project)

    def command(address, invitation, server):
        # Godot 3 checks the certificate's host names, and not its IP addresses.
        return [*GODOT, "--path", project, f"--address={address.replace('127.0.0.1', 'localhost')}",
                f"--invitation={invitation}", f"--certificate_file={server.certificate}"]

    check_watcher(folder, Watcher(command))
