"""Follows the sky over gRPC, and prints it four times a second.

    python3 watch.py HOST:7700
    python3 watch.py INVITATION

It needs grpcio and protobuf, and the code that generate.sh writes.
"""

import random
import sys
import threading
import time
from pathlib import Path

import grpc
from connection import Refused, Target, bearer, connect, parse_target

sys.path.insert(0, str(Path(__file__).parent / "generated"))
from almanac.v1 import sky_pb2, world_service_pb2, world_service_pb2_grpc  # noqa: E402

HEARTBEAT_SECONDS = 2
SILENCE_SECONDS = 3 * HEARTBEAT_SECONDS
WORTH_RETRYING = (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.RESOURCE_EXHAUSTED)


class Watcher:
    """Keeps the newest frame from a thread of its own, and reconnects until it is refused."""

    def __init__(self, target: Target) -> None:
        # The frame, and the time.monotonic() at which it came.
        self.latest: tuple[world_service_pb2.WatchSkyResponse, float] | None = None
        self.refusal = ""
        threading.Thread(target=self._run, args=[target], daemon=True).start()

    def _run(self, target: Target) -> None:
        wait_seconds = 0.25
        while True:
            before = self.latest
            try:
                problem = self._read_stream(target)
            except OSError as error:
                problem = str(error)
            except Refused as refusal:
                self.refusal = str(refusal)
                return
            sys.stderr.write(f"Reconnecting: {problem}\n")
            wait_seconds = min(2 * wait_seconds, 10) if self.latest is before else 0.25
            # A random share of the wait keeps clients from all returning at the same moment.
            time.sleep(wait_seconds * random.uniform(0.5, 1))

    def _read_stream(self, target: Target) -> str:
        """Returns why the stream ended."""
        request = world_service_pb2.WatchSkyRequest(
            zone_id="default", heartbeat_ms=1000 * HEARTBEAT_SECONDS
        )
        with connect(target) as channel:
            world = world_service_pb2_grpc.WorldServiceStub(channel)
            frames = world.WatchSky(request, metadata=bearer(target.secret))
            while True:
                watchdog = threading.Timer(SILENCE_SECONDS, frames.cancel)
                watchdog.start()
                try:
                    self.latest = (next(frames), time.monotonic())
                except (grpc.RpcError, StopIteration):
                    break
                finally:
                    watchdog.cancel()
            if frames.code() == grpc.StatusCode.CANCELLED:
                return "the server has gone silent"
            is_refusal = "almanac-reason" in dict(frames.trailing_metadata() or ())
            if is_refusal and frames.code() not in WORTH_RETRYING:
                raise Refused(frames.details())
            return str(frames.details())


def ease(trend: sky_pb2.Trend, game_ms: float) -> float:
    return float(trend.value + trend.per_hour * game_ms / 3_600_000)


def describe(frame: world_service_pb2.WatchSkyResponse, heard_at: float) -> str:
    """Moves each figure along its trend for the game time since the frame."""
    sky = frame.sky
    seconds = 0 if frame.stale else min(time.monotonic() - heard_at, SILENCE_SECONDS)
    game_ms = seconds * sky.game_ms_per_second
    clock = time.strftime("%H:%M:%S", time.gmtime((sky.time.game_ms + game_ms) / 1000))
    sun = ease(sky.eased.sun_elevation_deg, game_ms)
    metres = ease(sky.eased.visibility_m, min(game_ms, sky.eased.holds_for_ms))
    return f"{clock} {sky.label}: sun {sun:.2f}°, visibility {metres:.0f} m"


def main(server: str) -> None:
    watcher = Watcher(parse_target(server))
    while not watcher.refusal:  # This stands for your game's loop.
        if latest := watcher.latest:
            print(describe(*latest), flush=True)
        time.sleep(0.25)
    raise Refused(watcher.refusal)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        main(sys.argv[1])
    except Refused as refused:
        sys.exit(str(refused))
