#!/usr/bin/env bash
# A recipe for a game's own CI: a paused server with a fixed seed, stepped by hand. Nothing sleeps,
# and every run sees the same sky. It needs almanac-server, almanacctl, curl and jq on the path.
#   weather-test.sh [SERVER_FLAGS]      such as --config my-world.toml
set -euo pipefail

fail() {
  echo "FAILED: $1" >&2
  exit 1
}

data=$(mktemp -d)
exec {server}< <(exec almanac-server --ephemeral --data "$data" --paused --seed 1 \
  --listen 127.0.0.1:0 --admin-listen 127.0.0.1:0 --http-listen 127.0.0.1:0 "$@")
server_pid=$!
trap 'kill "$server_pid" 2>/dev/null && wait "$server_pid"; rm -rf "$data"' EXIT

# The server's first line of output says that it is ready, and on which ports. Start your game
# against `listen` for gRPC, or `http`.
read -r endpoints <&"$server" || fail 'the server did not start'
echo "The sky is at $(jq -r .listen <<<"$endpoints")"

# This stream stands for your game. A change that leaves its sky alone reaches it only with the next
# heartbeat, which takes up to 10 seconds unless you ask for a shorter one.
exec {frames}< <(exec curl --silent --no-buffer \
  "http://$(jq -r .http <<<"$endpoints")/almanac.v1.WorldService/WatchSky?heartbeat_ms=100")

ctl() { almanacctl --data "$data" --json "$@"; }

# Makes a change, and sets $frame to the first frame that shows it. The reply says which that is.
change() {
  local reply line
  reply=$(ctl "$@") || fail "almanacctl $*: $reply"
  while read -r -t 20 line <&"$frames"; do
    [[ $line == data:* ]] || continue
    frame=$(jq --argjson reply "$reply" 'def stamp: [.epoch, .sequence | tonumber];
      select(stamp >= ($reply | stamp))' <<<"${line#data:}")
    [[ -z $frame ]] || return 0
  done
  fail "no frame showed the change: $*"
}

# Ask your game here instead: are the torches lit, has the river frozen?
expect() {
  jq --exit-status ".sky | $2" <<<"$frame" >/dev/null || fail "$1"
  echo "ok: $1"
}

change time set midnight
expect 'it is dark at midnight' '.light < 0.2'

change weather force default storm --for 2h
change time advance 1h
expect 'an hour of storm soaks the ground' '.state == "WEATHER_STATE_STORM" and .wetness > 0.5'

change time advance 1h
expect 'the storm ends on time' '.forced | not'

# Natural weather is the same in every run, so a test can look it up and go there.
found=$(ctl weather find --zone default --state snow) || fail "the search for snow: $found"
snow_ms=$(jq -r '.spans[0].start_ms // empty' <<<"$found")
[[ -n $snow_ms ]] ||
  fail "this world has no snow to find in the zone 'default'$(jq -r '.hint | select(. != "") | ": " + .' <<<"$found")"
change time set "$((snow_ms / 60000))m"
expect 'the snow that was forecast falls' '.state == "WEATHER_STATE_SNOW" and .movement_mult < 1'
