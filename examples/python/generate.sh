#!/usr/bin/env bash
# Writes the Python code for Almanac's protos into generated/.
# On Debian: apt install protobuf-compiler protobuf-compiler-grpc python3-grpcio python3-protobuf
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

mkdir -p "$here/generated"
cd "${ALMANAC_PROTO:-$here/../../proto}"
protoc --python_out="$here/generated" --grpc_out="$here/generated" \
  --plugin=protoc-gen-grpc="$(command -v grpc_python_plugin)" almanac/v1/*.proto
