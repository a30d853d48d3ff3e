# shellcheck shell=bash
# The build tree that the JavaScript library and the browser game share. Sourced by their scripts.
source scripts/packages.sh

wasm_tree=build/wasm

# build_wasm TARGET [CMAKE_OPTION...]: builds it, and leaves the tree locked on descriptor 9.
build_wasm() {
  local flags='-fwasm-exceptions -msimd128 -flto'
  need_emscripten
  need_sources
  mkdir -p "$wasm_tree"
  exec 9>"$wasm_tree/.lock"
  flock 9
  cmake -B "$wasm_tree" -G Ninja --toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
    -DALMANAC_SOURCES="$sources" -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags" "${@:2}" >/dev/null
  ninja -C "$wasm_tree" -j "$(nproc)" "$1" >&2 9>&-
}

# wasm_licences [NAME FILE]...: prints the licences of the sky and of Emscripten's runtime, and those.
wasm_licences() {
  local root
  root=$(em-config EMSCRIPTEN_ROOT)
  scripts/licences Emscripten "$root/LICENSE" musl "$root/system/lib/libc/musl/COPYRIGHT" \
    "LLVM's libc++, libc++abi, libunwind and compiler-rt" "$root/system/lib/libcxx/LICENSE.TXT" "$@"
}
