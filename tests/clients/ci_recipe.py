"""Runs the recipe for a game's CI."""

import os
import shutil

from .programs import EXAMPLES, complaint_of, output_of

RECIPE = EXAMPLES / "ci/weather-test.sh"


def ci(folder):
    # This curl notes what it is asked for, and then runs the real one.
    (folder / "curl").write_text(
        f'#!/bin/sh\necho "$@" >>"{folder}/asked"\nexec {shutil.which("curl")} "$@"\n')
    (folder / "curl").chmod(0o755)
    path = f"{folder}{os.pathsep}{os.environ['PATH']}"
    assert output_of(RECIPE, cwd=folder, env=os.environ | {"PATH": path}).count("ok: ") == 4
    assert (folder / "asked").read_text().endswith("heartbeat_ms=100\n")

    complaint = complaint_of(RECIPE, "--preset", "monsoon")
    assert "FAILED: this world has no snow to find in the zone 'default': the biome" in complaint
    assert "FAILED: the server did not start" in complaint_of(RECIPE, "--preset", "atlantis")
