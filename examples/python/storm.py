"""Watches the sky over gRPC, forces a storm and clears it.

    python3 storm.py SERVER ADMIN_ADDRESS TOKEN_FILE

SERVER is HOST:7700 or an invitation, and ADMIN_ADDRESS is HOST:7701. It needs grpcio and protobuf,
and the code that generate.sh writes.
"""

import sys
from dataclasses import replace
from pathlib import Path

import grpc
from connection import Refused, bearer, connect, parse_target

sys.path.insert(0, str(Path(__file__).parent / "generated"))
from almanac.v1 import admin_service_pb2 as admin_messages  # noqa: E402
from almanac.v1 import admin_service_pb2_grpc, sky_pb2  # noqa: E402
from almanac.v1 import world_service_pb2 as world_messages  # noqa: E402
from almanac.v1 import world_service_pb2_grpc  # noqa: E402


def show(sky: sky_pb2.Sky) -> None:
    forced = " (forced)" if sky.forced else ""
    print(f"{sky.time.date.text}: {sky.kind_id}{forced}, {sky.temperature_c:.0f}°C")


def main(server: str, admin_address: str, token_file: str) -> None:
    target = parse_target(server)
    token = bearer(Path(token_file).read_text().strip())
    world = world_service_pb2_grpc.WorldServiceStub(connect(target))
    # The admin port has the same certificate as the players' port.
    admin_target = replace(target, address=parse_target(admin_address).address)
    admin = admin_service_pb2_grpc.AdminServiceStub(connect(admin_target))

    request = world_messages.WatchSkyRequest(zone_id="default")
    frames = world.WatchSky(request, metadata=bearer(target.secret))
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
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except grpc.RpcError as error:
        sys.exit(error.details())
    except (OSError, Refused) as error:
        sys.exit(str(error))
