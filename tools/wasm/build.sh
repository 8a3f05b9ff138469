# shellcheck shell=bash disable=SC2154  # tools/setup.sh sets $root
# Sourced by tools/playground, after tools/setup.sh.

# fetch_sources FOLDER PACKAGE...
# Unpacks Debian's sources in FOLDER. It keeps lists of its own, so apt's settings stay as they are.
fetch_sources() (
  local package folder=$1 work=$1.partial
  shift
  mkdir -p "$work/lists/partial"
  cd "$work" || return
  # shellcheck disable=SC2016  # apt expands these
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Identifier: Packages' \
    "Release: $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" | sort -u >sources.list
  local options=(-qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)")
  # Another vendor's repository may have no sources, which fails the update and does no harm.
  apt-get "${options[@]}" update >&2 || true
  apt-get "${options[@]}" source --download-only "$@" >&2
  for package in "$@"; do
    mkdir -p "unpacked/$package"
    tar -xf "$package"_*.orig.tar.?z -C "unpacked/$package" --strip-components=1
  done
  mv unpacked "$folder"
  rm -r "$work"
)

# Makes FOLDER/simulator.js.
build_simulator() {
  if ! command -v emcmake >/dev/null; then
    say "the playground needs Debian 12's packages emscripten and libjs-codemirror"
    return 1
  fi
  [[ -d $1/sources ]] || fetch_sources "$1/sources" fmtlib yaml-cpp
  [[ -e $1/build.ninja ]] || emcmake cmake -S "$root/tools/wasm" -B "$1" -G Ninja >/dev/null
  build "$1"
}
