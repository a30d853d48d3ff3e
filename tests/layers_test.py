"""Runs scripts/layers.py on small trees with one include each."""

import subprocess
import sys
import tempfile
from pathlib import Path

SCRIPT = Path(__file__).resolve().parent.parent / "scripts/layers.py"

CASES = [
    ("server/sim/game/play/a.cpp", '"server/sim/sky/world.hpp"', ""),
    ("server/net/grpc/a.cpp", "<grpcpp/grpcpp.h>", ""),
    ("server/sim/sky/a.cpp", '"server/sim/game/land/land.hpp"', "is not above server/sim/game"),
    ("server/sim/sky/a.cpp", '"shared/game/config/moods.hpp"', "is not above shared/game"),
    ("shared/sky/config/a.cpp", '"shared/game/terrain/plot.hpp"', "is not above shared/game"),
    ("shared/sky/time/a.hpp", '"shared/sky/weather/roll.hpp"', "is not above shared/sky/weather"),
    ("server/engine/a.cpp", '"server/sim/game/play/session.hpp"', "is not above server/sim/game"),
    ("server/net/grpc/a.cpp", '"server/engine/engine.hpp"', "is not above server/engine"),
    ("client/core/a.cpp", "<thread>", "no socket, file or thread"),
    ("client/core/a.cpp", '"shared/rpc/call.hpp"', "is not above shared/rpc"),
    ("client/core/a.cpp", '"server/engine/engine.hpp"', "is not above server/engine"),
    ("server/relay/a.cpp", '"server/engine/engine.hpp"', "is not above server/engine"),
    ("server/sim/game/land/a.cpp", "<spdlog/spdlog.h>", "rules do no I/O"),
    ("server/api/admin/a.cpp", '"almanac/v1/admin_service.grpc.pb.h"', "knows no transport"),
    ("server/new/a.cpp", "<string>", "has no place"),
]

for name, included, fault in CASES:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / name
        source.parent.mkdir(parents=True)
        source.write_text(f"#include {included}\n")
        run = subprocess.run([sys.executable, SCRIPT, name], cwd=folder, capture_output=True)
        assert run.returncode == bool(fault) and fault in run.stdout.decode(), (name, run)
