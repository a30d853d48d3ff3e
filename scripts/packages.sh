# shellcheck shell=bash
# What the project needs from the system, and how to get it. Sourced by the other scripts.

# Each line is a Debian 12 package and why it is needed.
declare -A PACKAGES
PACKAGES[build]='
g++                     the C++20 compiler
cmake                   configures the build
ninja-build             runs the build
pkg-config              finds libraries
ccache                  makes a second build quick
mold                    links quickly
libabsl-dev             real dates and time zones
tzdata                  the time zones themselves
libboost1.81-dev        the event loop, HTTP, and the index of zones by position
libcli11-dev            command lines
libcsv-dev              the records of weather stations
libexpected-dev         results that may be refusals
libfmt-dev              formatting
libgrpc++-dev           the network protocol
libprotobuf-dev         its messages
protobuf-compiler       generates their code
protobuf-compiler-grpc  generates the code of the services
libhwy-dev              vector instructions for the weather
libicu-dev              reads text files, and finds names that look alike
libncurses-dev          the terminal client
libpng-dev              pictures of maps and of the radar
libprotozero-dev        timelines
libpugixml-dev          imports the maps of Tiled
libssl-dev              certificates, and TLS for HTTP
libstb-dev              draws the text of legends
fonts-dejavu-core       its letters, and those of the graphical client
libtomlplusplus-dev     world files
libutf8proc-dev         names in any script
nlohmann-json3-dev      JSON'
PACKAGES[server]='
libboost-url1.81-dev    reads query strings
libprotoc-dev           reads their comments, for the OpenAPI description
grpc-proto              describes the health service to grpcurl
libcurl4-openssl-dev    delivers webhooks
libjs-chart.js          the charts of the sky page and the console
libnats-dev             carries the sky to relays
libsimdjson-dev         reads requests in JSON
libsodium-dev           tokens
libspdlog-dev           logs
libsqlite3-dev          storage
libsqlitecpp-dev        storage, from C++
libsystemd-dev          tells systemd that the server is ready and alive
zlib1g-dev              inflates compressed requests'
PACKAGES[gfx]='
libsdl2-dev             the window, the keyboard and the mouse
libx11-dev              the scale of the desktop
libopengl-dev           OpenGL
libgles-dev             the headers of the part of it that WebGL has too
libgl1-mesa-dri         its drivers
libimgui-dev            panels and menus
libcairo2-dev           paints the art
libpango1.0-dev         paints text in any script'
PACKAGES[browser_game]='
brotli                  compresses its files
xz-utils                unpacks a source'
PACKAGES[test]='
libgtest-dev            the test framework
libgmock-dev            its matchers
librapidcheck-dev       property tests
libbenchmark-dev        benchmarks
nats-server             stands between a server and its relays in tests
openssl                 makes certificates for tests
tmux                    a real terminal for the client in tests
ncurses-term            describes a terminal that has direct colour
xvfb                    a display for the graphical client in tests
xdotool                 its keyboard and mouse
x11-xkb-utils           another keyboard layout
git                     fetches the project, as a game would
jq                      reads JSON in the recipe for CI
curl                    an HTTP client that we did not write
chromium                a real browser for the pages
libnss3-tools           makes it trust the certificate authority of a test
godot3-server           runs the Godot add-on with no window
minetest-server         runs the Luanti mod
mono-mcs                compiles and runs the C# example
libmono-system-runtime-serialization4.0-cil  its JSON reader
libfaketime             steps the clocks of a server, to end a console session
nginx-light             stands in front of the server in a test
python3-grpcio          the Python example
python3-protobuf        its messages
fonts-noto-core         the scripts that players chat in
python3                 a second implementation of the roll'
PACKAGES[sounds]='
sox                     makes the sounds of the Luanti mod'
PACKAGES[bench]='
redis-server            a yardstick for the fan-out
libnginx-mod-nchan      another, inside nginx'
PACKAGES[lint]='
git                     lists the files to check
clang-format-16         formatting
clang-tidy-22           C++ lint
shellcheck              shell lint
lua-check               Lua lint
flake8                  Python lint
mypy                    Python types'
PACKAGES[package]='
dpkg-dev                works out what the package depends on
file                    the same'
PACKAGES[portable]='
cmake                   configures the build
ninja-build             runs the build
libboost1.81-dev        the index of zones by position
libexpected-dev         results that may be refusals
libfmt-dev              formatting
libprotozero-dev        timelines
libtomlplusplus-dev     world files'
PACKAGES[emulators]='
qemu-user               runs the library for ARM64
libc6-arm64-cross       the C library that it needs there
wine                    runs the library for Windows
wine64                  the same'
PACKAGES[npm]='
npm                     installs the tools in package.json and buf, which Debian lacks'
PACKAGES[clang]='
clang-16                builds with sanitizers
libclang-rt-16-dev      the sanitizers and libFuzzer
llvm-16                 names the lines in their reports'
PACKAGES[firefox]='
firefox-esr             a second browser for the pages'
PACKAGES[units]='
systemd                 checks the unit files
prometheus              its promtool checks the metrics'

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

is_debian_12() {
  grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release && command -v apt-get >/dev/null
}

# need_packages GROUP...: installs what is missing on Debian 12. Elsewhere it only lists it, and
# the build goes on, since the same libraries may be there under other names.
need_packages() {
  local group name why missing=() reasons='' as_root=()
  for group in "$@"; do
    while read -r name why; do
      if [[ -n $name ]] && ! is_installed "$name"; then
        missing+=("$name")
        reasons+=$(printf '\n  %-23s %s' "$name" "$why")
      fi
    done <<<"${PACKAGES[$group]}"
  done
  ((${#missing[@]} > 0)) || return 0

  if ! is_debian_12; then
    echo "This is not Debian 12, so nothing is installed for you. Almanac needs these," \
      "by their Debian names:$reasons" >&2
    return 0
  fi
  echo "Almanac needs these Debian packages:$reasons" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    echo "Installing them needs root, so this runs apt-get through sudo." >&2
    as_root=(sudo)
  fi
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  "${apt[@]}" update >&2 </dev/null
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null </dev/null
}

# need_buf: installs the proto linter, which Debian lacks, from its makers' package. Sets $buf.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/almanac
need_buf() {
  local version=1.76.0
  buf=$cache/buf-$version/node_modules/.bin/buf
  [[ ! -x $buf ]] || return 0
  command -v npm >/dev/null || need_packages npm
  echo "Installing buf $version, the proto linter, into $cache" >&2
  npm install --silent --no-audit --no-fund --prefix "$cache/buf-$version" "@bufbuild/buf@$version"
}

# need_node_modules: installs what package.json lists, for tests and linters. A build needs none.
need_node_modules() {
  ! cmp --silent package.json node_modules/.installed || return 0
  command -v npm >/dev/null || need_packages npm
  echo "Installing the tools in package.json into node_modules" >&2
  npm install --silent --no-audit --no-fund --no-package-lock --ignore-scripts
  cp package.json node_modules/.installed
}

# debian_mirror WHAT: prints the address of this machine's mirror of Debian, from which WHAT comes.
debian_mirror() {
  # shellcheck disable=SC2016 # These are apt's variables.
  apt-get indextargets --no-release-info --format '$(RELEASE) $(COMPONENT) $(REPO_URI)' |
    awk '$1 ~ /^(bookworm|oldstable)$/ && $2 == "main" && !found++ { print $3 } END { exit !found }' && return
  echo "$1 comes from this machine's mirror of Debian 12, and apt's sources name none." >&2
  return 1
}

# unpack_sources: reads lines of a name, a file in Debian's pool and its SHA-256, and unpacks each
# file that is missing as $sources/NAME.
unpack_sources() {
  local name file hash mirror
  sources=$cache/sources-1 # the number rises when a name gets another version
  while read -r name file hash; do
    [[ ! -d $sources/$name ]] || continue
    mirror=$(debian_mirror "The source of $name")
    echo "Unpacking ${file##*/} from Debian into $sources" >&2
    mkdir -p "$sources/$name.new"
    /usr/lib/apt/apt-helper -qq -o APT::Sandbox::User="$(id -un)" download-file \
      "${mirror}pool/main/$file" "$sources/$name.tar" "SHA256:$hash" >&2
    tar --extract --strip-components 1 --no-same-owner --file "$sources/$name.tar" --directory "$sources/$name.new"
    rm "$sources/$name.tar"
    mv "$sources/$name.new" "$sources/$name"
  done
}

# need_sources: unpacks what a build for another platform needs as source, and sets $sources to the
# folder for ALMANAC_SOURCES. Highway is Debian 13's, since 12's has no doubles in WebAssembly.
need_sources() {
  need_packages portable
  unpack_sources <<'END'
highway  h/highway/highway_1.2.0.orig.tar.gz   7e0be78b8318e8bdbf6fa545d2ecb4c90f947df03f7aadc42c1967f019e63343
utf8proc u/utf8proc/utf8proc_2.8.0.orig.tar.gz a0a60a79fe6f6d54e7d411facbfcc867a6e198608f2cd992490e46f04b1bcecc
END
}

# need_game_sources: adds those of the browser game, in the versions that the window links.
need_game_sources() {
  need_packages browser_game
  unpack_sources <<'END'
imgui    i/imgui/imgui_1.86+ds.orig.tar.xz            0dace0e8e57d298eb6e93af12dc19420cb96330832f6495c733b90aeeef11f64
protobuf p/protobuf/protobuf_3.21.12.orig.tar.gz      930c2c3b5ecc6c9c12615cf5ad93f1cd6e12d0aba862b572e076259970ac3a53
sdl      libs/libsdl2/libsdl2_2.26.5+dfsg.orig.tar.gz b3f2c822151804125d08db94c65852f711c2e5df2145a59da120748dc32eb9c3
END
}

# need_zig: uses the zig that is on the path, or else installs one from conda-forge (600 MB) and puts
# it on the path.
need_zig() {
  local version=0.15.2
  local home=$cache/zig-$version
  ! command -v zig >/dev/null || return 0
  if [[ ! -d $home/commands ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "A build for another platform needs zig $version, and there is none on the path." \
        "Install zig, or install micromamba, with which this script will." >&2
      return 1
    fi
    echo "Installing zig $version from conda-forge into $home" >&2
    rm -rf "$home"
    micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$home/compiler" \
      "zig=$version" >&2 </dev/null
    mkdir "$home/commands"
    ln -s "$home/compiler/bin/zig" "$home/commands/"
  fi
  export PATH=$home/commands:$PATH
}

# need_godot4: unpacks Godot 4, which Debian 12 lacks, from Debian sid, and sets $godot4 to a script
# that runs it. It needs sid's C library and graphics drivers too, so apt works from a state of its
# own in which nothing is installed. Delete the folder to get sid's newest.
need_godot4() {
  local home=$cache/godot4 mirror deb
  local state=$home/apt
  # Godot loads the rest only when it opens a window, so its package does not depend on them all.
  local packages=(godot libgl1 mesa-vulkan-drivers libxcursor1 libxi6 libxinerama1 libxkbcommon0 libxrandr2)
  godot4=$home/godot
  [[ ! -x $godot4 ]] || return 0
  mirror=$(debian_mirror "Godot 4")
  echo "Unpacking Godot 4 from Debian sid into $home" >&2
  rm -rf "$home"
  mkdir -p "$state"/{lists/partial,archives/partial,empty}
  touch "$state/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$state/sid.list"
  # The machine's other settings, such as its proxy, still apply. Its hooks act on the system's state.
  cat >"$state/apt.conf" <<END
Dir::State "$state";
Dir::State::status "$state/status";
Dir::Cache "$state";
Dir::Etc::SourceList "$state/sid.list";
Dir::Etc::SourceParts "$state/empty";
Dir::Etc::Preferences "$state/empty/preferences";
Dir::Etc::PreferencesParts "$state/empty";
Acquire::Languages "none";
#clear APT::Default-Release;
#clear APT::Update;
#clear DPkg;
END
  apt-get -qq -c "$state/apt.conf" update --error-on=any >&2
  apt-get -qq -c "$state/apt.conf" install --download-only --no-install-recommends "${packages[@]}" >&2
  for deb in "$state"/archives/*.deb; do dpkg-deb --extract "$deb" "$home/root"; done
  rm -rf "$state"
  cat >"$godot4.new" <<'END'
#!/bin/sh
root=$(dirname "$0")/root
libraries=$(echo "$root"/usr/lib/*-linux-gnu)
# Vulkan's software driver needs no graphics card.
export VK_DRIVER_FILES="$(echo "$root"/usr/share/vulkan/icd.d/lvp_icd*.json)"
exec "$libraries"/ld-linux*.so.* --library-path "$libraries:$libraries/pulseaudio" "$root/usr/bin/godot" "$@"
END
  chmod +x "$godot4.new"
  mv "$godot4.new" "$godot4"
}

# need_emscripten: uses the em++ that is on the path, or else installs Emscripten from conda-forge
# (2 GB) and puts its commands on the path.
need_emscripten() {
  local version=4.0.9 tool
  local home=$cache/emscripten-$version
  ! command -v em++ >/dev/null || return 0
  if [[ ! -d $home/commands ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "The WebAssembly build needs Emscripten $version or later, and there is no em++ on the path." \
        "Install Emscripten, or install micromamba, with which this script will." >&2
      return 1
    fi
    echo "Installing Emscripten $version from conda-forge into $home" >&2
    rm -rf "$home"
    local create=(micromamba create --yes --quiet --override-channels --channel conda-forge --prefix)
    "${create[@]}" "$home/compiler" "emscripten=$version" >&2 </dev/null
    # The Binaryen that comes with that package is too old to link an optimised program.
    "${create[@]}" "$home/binaryen" binaryen=121 >&2 </dev/null
    # Only these go on the path, because the package also has its own node, python and ld.
    mkdir "$home/commands.new"
    for tool in "$home"/compiler/bin/em*; do ln -s "$tool" "$home/commands.new/"; done
    mv "$home/commands.new" "$home/commands"
  fi
  export PATH=$home/commands:$PATH EM_BINARYEN_ROOT=$home/binaryen
}
