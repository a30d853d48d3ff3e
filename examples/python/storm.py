"""Watches the sky of the server on this machine, forces a storm and clears it.

    python3 storm.py [DATA_FOLDER]

It needs grpcio and protobuf, and the code that generate.sh writes.
"""

import json
import os
import sys
from pathlib import Path

import grpc

sys.path.insert(0, str(Path(__file__).parent / "generated"))
from almanac.v1 import admin_service_pb2 as admin_messages  # noqa: E402
from almanac.v1 import admin_service_pb2_grpc, sky_pb2  # noqa: E402
from almanac.v1 import world_service_pb2 as world_messages  # noqa: E402
from almanac.v1 import world_service_pb2_grpc  # noqa: E402


def show(sky: sky_pb2.Sky) -> None:
    forced = " (forced)" if sky.forced else ""
    print(f"{sky.time.date.text}: {sky.kind_id}{forced}, {sky.temperature_c:.0f}°C")


def connect(address: str) -> grpc.Channel:
    return grpc.insecure_channel(address, options=[("grpc.enable_http_proxy", 0)])


def main(data: Path) -> None:
    endpoints = json.loads((data / "endpoints.json").read_text())
    token = [("authorization", "Bearer " + (data / "admin.token").read_text().strip())]
    world = world_service_pb2_grpc.WorldServiceStub(connect(endpoints["listen"]))
    admin = admin_service_pb2_grpc.AdminServiceStub(connect(endpoints["admin"]))

    frames = world.WatchSky(world_messages.WatchSkyRequest(zone_id="default"))
    show(next(frames).sky)

    # A reply has the epoch and sequence of the first frame that shows its change, so wait for that
    # frame instead of sleeping.
    def show_from(epoch: int, sequence: int) -> None:
        show(next(each.sky for each in frames if (each.epoch, each.sequence) >= (epoch, sequence)))

    storm = admin_messages.ForceWeatherRequest(
        zone_id="default", kind_id="storm", length={"text": "2h"}, author="example"
    )
    forced = admin.ForceWeather(storm, metadata=token)
    show_from(forced.epoch, forced.sequence)

    calm = admin_messages.ClearWeatherRequest(id=forced.override.id, author="example")
    cleared = admin.ClearWeather(calm, metadata=token)
    show_from(cleared.epoch, cleared.sequence)
    frames.cancel()


if __name__ == "__main__":
    usual = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "almanac"
    try:
        main(Path(sys.argv[1]) if len(sys.argv) > 1 else usual)
    except (OSError, grpc.RpcError) as error:
        sys.exit(f"Is almanac-server running on that data folder? {error}")
