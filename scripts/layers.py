"""Checks that every #include points down the project's layers: layers.py FILE...

Paths are relative to the checkout. Tests and examples may include anything.
"""

import re
import sys
from pathlib import Path

# What each folder may include besides itself. A name also stands for the folders inside it.
BASE = "shared/base/refusal shared/base/text shared/base/types"
SKY_IN_ORDER = [f"shared/sky/{folder}" for folder in (
    "math time tzdata zones simd kinds storms overrides weather timeline queries config replica"
).split()]
SKY = f"{BASE} shared/sky"
GAME = f"{SKY} shared/game"
SIM = f"{GAME} shared/base/names server/sim"
WORLD_API = "shared server/sim/sky server/api/world"
SERVING = f"{WORLD_API} server/net/listener server/net/fanout"
TRANSPORTS_OF_WORLD = f"{SERVING} server/net/http server/net/gateway server/net/grpc"
FRONT_END = "shared client/core client/net"
GRAPHICS = f"{GAME} client/core client/art client/scene client/audio client/gfx"
MAY_INCLUDE = {
    "shared/base/refusal": "",
    "shared/base/text": "shared/base/refusal",
    "shared/base": BASE,
    **{folder: " ".join([BASE, *SKY_IN_ORDER[:place]])
       for place, folder in enumerate(SKY_IN_ORDER)},
    "shared/maps/png": SKY,
    "shared/maps": f"{SKY} shared/base/files",
    "shared/game/terrain": SKY,
    "shared/game/play": f"{SKY} shared/game/terrain",
    "shared/game/config": f"{SKY} shared/base/files shared/maps/png shared/game/terrain",
    "shared/cartography": SKY,
    "shared/climate/station": BASE,
    "shared/climate/survey": GAME,
    "shared/climate": f"{GAME} shared/cartography shared/maps/png",
    "shared/wire/failure": BASE,
    "shared/wire/json": f"{BASE} shared/wire/failure",
    "shared/wire/sky": SKY,
    "shared/wire/game": f"{GAME} shared/wire",
    "shared/rpc": "shared/base shared/wire/failure shared/wire/json",
    "shared/cli": f"{GAME} shared/rpc",
    "server/sim/sky": SKY,
    "server/sim/game/land": GAME,
    "server/sim/game/settlement": f"{GAME} server/sim/game/land",
    "server/sim/game/state": f"{GAME} shared/base/names server/sim/sky server/sim/game/land "
                             "server/sim/game/settlement",
    "server/sim/game/play": SIM,
    "server/storage/files": "shared/base",
    "server/storage/database": f"{SIM} shared/base server/storage",
    "server/engine": f"{SKY} server/sim/sky server/storage",
    "server/host": f"{SIM} shared/base server/engine",
    "server/api/world": "shared server/sim/sky",
    "server/webhooks": "shared server/storage/files",
    "server/api/admin": "shared server/sim server/storage server/engine server/host server/api "
                        "server/webhooks",
    "server/net/listener": "shared server/storage/files",
    "server/net/fanout": WORLD_API,
    "server/net/nats": SERVING,
    "server/net/http": "shared server/net/listener",
    "server/net/embedded": "",
    "server/net/gateway": f"{SERVING} server/net/http server/net/embedded",
    "server/net/grpc": SERVING,
    "server/net/play": f"{TRANSPORTS_OF_WORLD} server/host",
    "server/net/admin": f"{TRANSPORTS_OF_WORLD} server/api/admin",
    "server/process": f"{TRANSPORTS_OF_WORLD} server/net/nats server/storage/files",
    "server/relay": f"{TRANSPORTS_OF_WORLD} server/net/nats server/storage/files server/process",
    "server/app": "shared server/sim server/storage server/engine server/host server/api "
                  "server/net server/process server/webhooks",
    "client/core": f"{SKY} shared/game/terrain shared/game/play shared/wire",
    "client/net": "shared client/core",
    "client/terminal": FRONT_END,
    "client/ctl": FRONT_END,
    "client/art": f"{GAME} client/core",
    "client/scene": f"{GAME} client/core client/art",
    "client/audio": f"{GAME} client/core",
    "client/paint": f"{GAME} client/art",
    "client/gfx": f"{GRAPHICS} shared/cartography",
    "client/desktop": f"{FRONT_END} {GRAPHICS} client/paint",
    "client/browser": f"{GRAPHICS} shared/wire/failure",
    "kit/include": "",
    "kit": f"{FRONT_END} shared/maps/png",
}

# Libraries that these folders must not include, and why.
TRANSPORTS = r"grpc|boost/beast|nats/|.*\.grpc\.pb\.h"
FILES = "[fi]o?stream|filesystem|unistd|sys/"
INPUT_AND_OUTPUT = (rf"{TRANSPORTS}|{FILES}|.*\.pb\.h|google/|boost/asio|sqlite|SQLiteCpp"
                    "|spdlog")
MUST_NOT_INCLUDE = [
    ("server/sim shared/sky shared/game/terrain shared/game/play",
     INPUT_AND_OUTPUT, "rules do no I/O"),
    ("shared/wire server/storage server/engine server/host server/api server/net/fanout",
     TRANSPORTS, "this layer knows no transport"),
    ("client/core", f"{TRANSPORTS}|{FILES}|thread|mutex|condition_variable|future",
     "the client's core has no socket, file or thread"),
    ("client/art client/scene client/gfx", f"{TRANSPORTS}|{FILES}|thread|cairo|pango|X11|GL/",
     "this is compiled for a browser too"),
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
