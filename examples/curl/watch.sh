#!/usr/bin/env bash
# Follows the sky with curl, and prints it four times a second. It also needs jq and openssl.
#   watch.sh http://HOST:7702
#   watch.sh https://HOST:7702 INVITATION
set -euo pipefail

address=${1:?usage: watch.sh ADDRESS [INVITATION]}
address=${address%/}
invitation=${2:-}
heartbeat_ms=2000
silence_ms=$((3 * heartbeat_ms))

stop() {
  echo "$1" >&2
  exit 1
}

fingerprint='' secret=''
if [[ $invitation =~ ^almanac://[^/]+/([0-9a-fA-F]{64})(/(.*))?$ ]]; then
  fingerprint=${BASH_REMATCH[1],,} secret=${BASH_REMATCH[3]}
elif [[ $invitation =~ ^tls://[^/]+(/(.*))?$ ]]; then
  secret=${BASH_REMATCH[2]}
elif [[ -n $invitation ]]; then
  stop 'The invitation is cut short or mistyped.'
fi
[[ -z $invitation || $address == https://* ]] || stop 'An invitation needs an https:// address.'

options=(--silent --show-error --no-buffer --fail-with-body)
[[ -z $secret ]] || options+=(--header "authorization: Bearer $secret")

# curl pins a public key, but an invitation names a certificate. So fetch the certificate, check it
# and pin its key. --insecure turns off the check of its issuer, and leaves the pin in force.
pin() {
  local host=${address#https://} certificate seen key
  [[ $host =~ :[0-9]+$ ]] || host+=:443
  certificate=$(timeout 5 openssl s_client -connect "$host" </dev/null 2>/dev/null) || true
  seen=$(openssl x509 -noout -fingerprint -sha256 <<<"$certificate" 2>/dev/null) || return 1
  seen=${seen//:/}
  [[ ${seen,,} == *=$fingerprint ]] || stop "The server's certificate is not the one in the invitation."
  key=$(openssl x509 -noout -pubkey <<<"$certificate" | openssl pkey -pubin -outform der |
    openssl dgst -sha256 -binary | base64)
  options+=(--insecure --pinnedpubkey "sha256//$key")
  fingerprint=''
}

# show FRAME AGE_MS: moves each figure along its trend for the game time since the frame.
show() {
  jq --raw-output --argjson age_ms "$2" '
    def ease($ms): .value + .per_hour * $ms / 3600000;
    (if .stale then 0 else .sky.game_ms_per_second * $age_ms / 1000 end) as $ms
    | .sky
    | ((.time.game_ms | tonumber) + $ms | . / 1000 | floor | strftime("%T")) as $clock
    | (.eased.sun_elevation_deg | ease($ms) * 100 | round / 100) as $sun
    | ([$ms, (.eased.holds_for_ms | tonumber)] | min) as $held_ms
    | (.eased.visibility_m | ease($held_ms) | round) as $metres
    | "\($clock) \(.["label"]): sun \($sun)°, visibility \($metres) m"' <<<"$1"
}

now_ms() { echo $((${EPOCHREALTIME//[.,]/} / 1000)); }

# Reads one stream until it ends or falls silent, and sets $problem.
watch() {
  local line='' part frame='' error heard_ms status
  heard_ms=$(now_ms)
  problem='the server has gone silent'
  while (($(now_ms) - heard_ms < silence_ms)); do
    status=0
    IFS= read -r -t 0.25 part || status=$?
    line+=$part
    if ((status > 128)); then # The read timed out, perhaps in the middle of a line.
      [[ -z $frame ]] || show "$frame" $(($(now_ms) - heard_ms))
      continue
    fi
    # A refusal is the body of the reply if it comes at once, and otherwise the last message.
    if error=$(jq --exit-status '.error // . | select(.reason)' <<<"${line#data:}" 2>/dev/null) &&
      [[ -n $error ]]; then
      problem=$(jq --raw-output .message <<<"$error")
      [[ $(jq --raw-output .code <<<"$error") =~ unavailable|resource_exhausted ]] || stop "$problem"
      return
    elif ((status > 0)); then
      problem='the connection ended'
      return
    elif [[ $line == data:* ]]; then
      frame=${line#data:} heard_ms=$(now_ms) wait_ms=250
      show "$frame" 0
    fi
    line=''
  done
}

wait_ms=250 curl_pid=''
stop_curl() {
  [[ -z $curl_pid ]] || kill "$curl_pid" 2>/dev/null || true
  curl_pid=''
}
trap stop_curl EXIT

while true; do
  problem='the server does not answer'
  if [[ -z $fingerprint ]] || pin; then
    exec {stream}< <(exec curl "${options[@]}" \
      "$address/almanac.v1.WorldService/WatchSky?zone_id=default&heartbeat_ms=$heartbeat_ms")
    curl_pid=$!
    watch <&"$stream"
    stop_curl
    exec {stream}<&-
  fi
  echo "Reconnecting: $problem" >&2
  # A random share of the wait keeps clients from all returning at the same moment.
  sleep "$((wait_ms / 2 + RANDOM % (wait_ms / 2)))e-3"
  wait_ms=$((wait_ms < 5000 ? 2 * wait_ms : 10000))
done
