"""Runs one of examples/ as its reader would: examples.py BUILD_FOLDER NAME"""

import os
import sys
import tempfile
from pathlib import Path

from clients import browser, c_library, ci_recipe, cpp_kit, godot, languages, nginx
from clients.programs import ROOT

BUILD = Path(sys.argv[1]).resolve()
TESTS = {
    "installed": lambda folder: cpp_kit.installed(folder, BUILD),
    "fetched": cpp_kit.fetched,
    "c_installed": lambda folder: c_library.installed(folder, BUILD),
    "c_fetched": c_library.fetched,
    "c_archives": c_library.archives,
    "curl": languages.curl,
    "python": languages.python,
    "node": languages.node,
    "node_grpc": languages.node_grpc,
    "csharp": languages.csharp,
    "godot3": godot.godot3,
    "godot4": lambda folder: godot.godot4(folder, BUILD / "godot4-pictures"),
    "html": browser.html,
    "html_tls": browser.html_tls,
    "html_lint": browser.html_lint,
    "nginx": nginx.nginx,
    "ci": ci_recipe.ci,
}

os.environ["PATH"] = os.pathsep.join([str(BUILD / "bin"), os.environ["PATH"], "/usr/sbin"])
os.environ["ALMANAC_PROTO"] = str(ROOT / "proto")
os.environ["LC_ALL"] = "C.UTF-8"
with tempfile.TemporaryDirectory() as scratch:
    TESTS[sys.argv[2]](Path(scratch))
