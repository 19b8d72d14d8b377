# shellcheck shell=sh
# What the scripts share. It is sourced with $root set to the top of the checkout.

build=${CTBLGEN_BUILD:-${root:?}/build}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing. Elsewhere it does nothing.
need_packages() {
  command -v dpkg-query >/dev/null || return 0
  missing=
  for package; do
    package_state=$(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) || true
    [ "$package_state" = installed ] || missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  echo "Installing:$missing"
  as_root apt-get update -qq
  # shellcheck disable=SC2086 # A list of words.
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
}

need_build_packages() {
  need_packages gcc libc6-dev cmake ninja-build libyajl-dev libxxhash-dev "$@"
}

# Builds into $build, configuring it the first time with the given CMake options.
build_ctblgen() {
  [ -f "$build/build.ninja" ] || [ -f "$build/Makefile" ] ||
    cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING "$@"
  cmake --build "$build" --parallel "$(nproc)"
}

# The same with clang, under ASan and UBSan, and with the fuzzers.
build_sanitized() {
  build_ctblgen -DCMAKE_C_COMPILER=clang-22 -DCMAKE_BUILD_TYPE=Debug -DCTBLGEN_FUZZERS=ON \
    -DCMAKE_C_FLAGS='-O1 -fsanitize=address,undefined -fno-sanitize-recover=all' "$@"
}

# Whether the distribution has this package.
has_package() {
  command -v apt-cache >/dev/null || return 1
  # A new machine has no lists of packages yet.
  [ -n "$(apt-get indextargets)" ] || as_root apt-get update -qq >&2
  LC_ALL=C apt-cache policy "$1" | grep 'Candidate: [0-9]' >/dev/null
}

# The releases that ctblgen serves, newest first.
served_releases() {
  sed -n 's/^RELEASE(\([0-9]*\))$/\1/p' "$root/include/ctblgen/release/releases.def" | sort -rn
}

# Sets $llvm to the newest served release that is installed, or else installs the newest one that
# the distribution has.
need_llvm() {
  for llvm in $(served_releases); do
    ! "$root/utils/find-llvm" "$llvm" >/dev/null 2>&1 || return 0
  done
  for llvm in $(served_releases); do
    ! has_package "llvm-$llvm-dev" || { need_packages "llvm-$llvm-dev" && return; }
  done
  echo "error: none of LLVM $(served_releases | paste -sd' ') is installed or packaged here" >&2
  return 1
}
