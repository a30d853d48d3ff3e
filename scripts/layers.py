"""Checks that every #include points down the project's layers: layers.py FILE...

Paths are relative to the checkout. Tests and examples may include anything.
"""

import re
import sys
from pathlib import Path

# What each folder may include besides itself. A name also stands for the folders inside it.
BASE = "shared/refusal shared/text shared/types"
SKY = f"{BASE} shared/time shared/weather shared/sky"
RULES = f"{SKY} shared/terrain shared/play shared/config"
SERVING = "shared server/engine server/api server/net/listener server/net/fanout server/net/play"
MAY_INCLUDE = {
    "shared/refusal": "",
    "shared/text": "shared/refusal",
    "shared/types": BASE,
    "shared/secrets": BASE,
    "shared/names": BASE,
    "shared/usage": "",
    "shared/time": BASE,
    "shared/weather": f"{BASE} shared/time",
    "shared/sky": SKY,
    "shared/terrain": SKY,
    "shared/play": f"{SKY} shared/terrain",
    "shared/config": f"{SKY} shared/terrain",
    "shared/station": BASE,
    "shared/survey": RULES,
    "shared/climate": f"{RULES} shared/station shared/survey",
    "shared/wire": f"{SKY} shared/terrain shared/play",
    "shared/cli": f"{RULES} shared/wire",
    "server/sim/land": RULES,
    "server/sim/settlement": f"{RULES} server/sim/land",
    "server/sim/world": f"{RULES} shared/names server/sim/land server/sim/settlement",
    "server/sim/play": f"{RULES} shared/names server/sim",
    "server/storage/files": f"{BASE} shared/secrets",
    "server/storage/database": f"{RULES} shared/secrets server/sim server/storage",
    "server/engine": f"{RULES} shared/usage server/sim server/storage",
    "server/api/source": "shared",
    "server/api/world": "shared server/sim server/engine server/api/source",
    "server/api/admin": "shared server/sim server/storage server/engine server/api",
    "server/net/listener": "shared server/storage/files",
    "server/net/fanout": "shared server/api/source",
    "server/net/nats": "shared server/api/source server/net/fanout server/net/listener",
    "server/net/play": "shared server/engine server/api server/net/listener",
    "server/net/http": "shared server/net/listener",
    "server/net/embedded": "",
    "server/net/gateway": f"{SERVING} server/net/http server/net/embedded",
    "server/net/grpc": SERVING,
    "server/process": "shared server/storage/files server/net",
    "server/relay": "shared server/storage/files server/api/source server/net server/process",
    "server/app": "shared server/sim server/storage server/engine server/api server/net "
                  "server/process",
    "client/core": "shared",
    "client/terminal": "shared client/core",
    "client/ctl": "shared client/core",
    "client/art": "shared client/core",
    "client/scene": "shared client/core client/art",
    "client/audio": "shared client/core",
    "client/gfx": "shared client/core client/art client/scene client/audio",
    "kit/include": "",
    "kit": "shared client/core",
}

# Libraries that these folders must not include, and why.
TRANSPORTS = r"grpc|boost/beast|nats/|.*\.grpc\.pb\.h"
INPUT_AND_OUTPUT = (rf"{TRANSPORTS}|.*\.pb\.h|google/|boost/asio|sqlite|SQLiteCpp|spdlog"
                    "|[fi]o?stream")
MUST_NOT_INCLUDE = [
    ("server/sim shared/time shared/weather shared/sky shared/terrain shared/play",
     INPUT_AND_OUTPUT, "rules do no I/O"),
    ("server/storage server/engine server/api server/net/fanout server/net/play",
     TRANSPORTS, "this layer knows no transport"),
]


def is_inside(path: str, folders: str) -> bool:
    return any(path.startswith(folder + "/") for folder in folders.split())


def fault_of(path: str, folder: str, included: str) -> str | None:
    if is_inside(included, "shared server client kit tests"):
        allowed = is_inside(included, f"{folder} {MAY_INCLUDE[folder]}")
        return None if allowed else f"{folder} is not above {Path(included).parent}"
    for folders, libraries, why in MUST_NOT_INCLUDE:
        if is_inside(path, folders) and re.match(libraries, included):
            return why
    return None


def faults_in(path: str) -> list[str]:
    folder = next((each for each in MAY_INCLUDE if is_inside(path, each)), None)
    if folder is None:
        return [f"{path}: its folder has no place in scripts/layers.py"]
    faults = []
    for number, line in enumerate(Path(path).read_text(encoding="utf-8").splitlines(), 1):
        include = re.match(r'#\s*include\s*[<"]([^>"]+)', line)
        if include and (fault := fault_of(path, folder, include[1])):
            faults.append(f"{path}:{number}: cannot include {include[1]}: {fault}")
    return faults


def main(paths: list[str]) -> int:
    product = [path for path in paths if not is_inside(path, "tests examples")]
    faults = [fault for path in product for fault in faults_in(path)]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
