#!/usr/bin/env bash
# A recipe for a game's own CI: a paused server with a fixed seed, stepped by hand. Nothing sleeps,
# and every run sees the same sky. It needs almanac-server, almanacctl and jq on the path.
set -euo pipefail

data=$(mktemp -d)
coproc SERVER {
  exec almanac-server --ephemeral --data "$data" --paused --seed 1 \
    --listen 127.0.0.1:0 --admin-listen 127.0.0.1:0
}
server_pid=$!
trap 'kill "$server_pid" && wait "$server_pid"; rm -rf "$data"' EXIT

# The server's first line of output says that it is ready, and on which ports. Start your game
# against this address.
read -r endpoints <&"${SERVER[0]}"
echo "The sky is at $(jq -r .listen <<<"$endpoints")"

ctl() { almanacctl --data "$data" --json "$@"; }

# Ask your game here instead: are the torches lit, has the river frozen?
expect() {
  if ! ctl sky | jq --exit-status ".sky | $2" >/dev/null; then
    echo "FAILED: $1" >&2
    exit 1
  fi
  echo "ok: $1"
}

ctl time set midnight >/dev/null
expect 'it is dark at midnight' '.light < 0.2'

ctl weather force default storm --for 2h >/dev/null
ctl time advance 1h >/dev/null
expect 'an hour of storm soaks the ground' '.state == "WEATHER_STATE_STORM" and .wetness > 0.5'

ctl time advance 1h >/dev/null
expect 'the storm ends on time' '.forced | not'

# Natural weather is the same in every run, so a test can look it up and go there.
snow_ms=$(ctl weather find --zone default --state snow --season winter | jq -r '.spans[0].start_ms')
ctl time set "$((snow_ms / 60000))m" >/dev/null
expect 'the snow that was forecast falls' '.state == "WEATHER_STATE_SNOW" and .movement_mult < 1'
