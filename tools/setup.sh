# shellcheck shell=bash
# Sourced by the scripts beside it: installs missing packages and builds. It prints only to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

build_packages=(g++ cmake ninja-build libboost-graph-dev libeigen3-dev libyaml-cpp-dev libcli11-dev libfmt-dev
  nlohmann-json3-dev libjs-chart.js)
# shellcheck disable=SC2034  # for the scripts that source this one
test_packages=(libgtest-dev libgmock-dev)

say() {
  echo "spinlab: $*" >&2
}

name_packages() {
  cat >&2 <<END
spinlab needs a C++20 compiler, CMake, Boost.Graph, Eigen, yaml-cpp, CLI11, fmt and nlohmann-json, and
GoogleTest for its tests.
  Debian, Ubuntu:  sudo apt-get install ${build_packages[*]} ${test_packages[*]}
  Fedora:          sudo dnf install gcc-c++ cmake boost-devel eigen3-devel yaml-cpp-devel cli11-devel fmt-devel json-devel gtest-devel gmock-devel
  Homebrew:        brew install cmake boost eigen yaml-cpp cli11 fmt nlohmann-json googletest
END
}

# Installs those of the Debian packages that are missing. Where it cannot, the build says what it lacks.
install_packages() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
  local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  say "installing ${missing[*]}"
  # One unreachable source fails the update, though the others may have what we need.
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null </dev/null ||
    say "could not install them; as root, run: apt-get install ${missing[*]}"
}

# configure FOLDER [CMAKE_FLAG...]
configure() {
  local folder=$1 log
  shift
  if [[ ! -e $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then set -- -G Ninja "$@"; fi
  if ! log=$(cmake -S "$root" -B "$folder" "$@" 2>&1); then
    echo "$log" >&2
    name_packages
    return 1
  fi
  grep -A4 '^CMake Warning' <<<"$log" >&2 || true
}

# build FOLDER [CMAKE_FLAG...]
build() {
  cmake --build "$1" --parallel "$cores" "${@:2}" >&2
}

# Several commands started at once, as in a job array, must not build over each other.
# The lock lasts until the calling subshell ends.
lock_build() {
  mkdir -p "$root/build"
  exec 9>"$root/build/.lock"
  if command -v flock >/dev/null; then flock 9; fi
}
