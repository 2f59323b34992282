# shellcheck shell=bash
# Sourced by every script: where things are. It installs and builds nothing.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=$ROOT/build
# What is downloaded is shared by all checkouts.
TOOLS=${CLFRAME_TOOLS_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/clframe-tools}
PINNED_HEADERS_VERSION=2025.06.13
PINNED_HEADERS=$TOOLS/opencl-headers-$PINNED_HEADERS_VERSION/include
POCL=$TOOLS/pocl-7.1
INTEL=$TOOLS/intel
VENV=$TOOLS/venv
# The oldest that the wheel serves, and the newest that is known.
# shellcheck disable=SC2034
TESTED_PYTHONS=(3.10 3.15)
OLDEST_JAVA=22
OLDEST_RUST=1.78
export ROOT BUILD TOOLS PINNED_HEADERS POCL INTEL VENV OLDEST_JAVA OLDEST_RUST

export CLFRAME_LIBRARY=$BUILD/lib/libclframe.so
# The drivers that the suites run on. CLFRAME_TEST_ON="intel rusticl" chooses some of them.
# shellcheck disable=SC2034
read -ra TEST_ON <<<"${CLFRAME_TEST_ON:-fake pocl pocl-debian oclgrind intel rusticl}"
# This holds a folder for each driver, which is a value for OCL_ICD_VENDORS.
export CLFRAME_TEST_DRIVERS=$BUILD/drivers
export CLFRAME_TEST_HEADERS=$PINNED_HEADERS
export CLFRAME_CACHE_DIR=${CLFRAME_TEST_CACHE_DIR:-$BUILD/program-cache}
export CARGO_TARGET_DIR=$BUILD/cargo
export PYTHONPATH=$ROOT/bindings/python
export PYTHONPYCACHEPREFIX=$TOOLS/pycache
export CCACHE_BASEDIR=$ROOT CCACHE_NOHASHDIR=1

say() { printf '== %s\n' "$*" >&2; }
die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}
have() { command -v "$1" >/dev/null 2>&1; }

# Prints a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || {
    printf '%s\n' "$output" >&2
    return 1
  }
}

project_version() { sed -n 's/^version = "\(.*\)"$/\1/p' "$ROOT/Cargo.toml"; }

# at_least VERSION MINIMUM
at_least() { [ "$(printf '%s\n' "$1" "$2" | sort -V | head -n 1)" = "$2" ]; }

find_java() {
  local home version on_path=""
  if have javac; then on_path=$(dirname "$(dirname "$(readlink -f "$(command -v javac)")")"); fi
  for home in "${JAVA_HOME:-}" "$on_path" /usr/lib/jvm/* "$TOOLS/openjdk/lib/jvm"; do
    if [ ! -x "$home/bin/javac" ] || [ ! -f "$home/release" ]; then continue; fi
    version=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$home/release")
    if [ "${version:-0}" -ge "$OLDEST_JAVA" ]; then
      export JAVA_HOME=$home PATH=$home/bin:$PATH
      return 0
    fi
  done
  return 1
}

find_rust() {
  local folder version
  for folder in "$(dirname "$(command -v cargo || echo .)")" "$HOME/.cargo/bin" \
    "$TOOLS/rust/bin" /usr/lib/rust-1.*/bin /usr/bin; do
    version=$("$folder/cargo" --version 2>/dev/null | cut -d ' ' -f 2) || continue
    if [ -n "$version" ] && at_least "$version" "$OLDEST_RUST"; then
      if [ "$(command -v cargo)" != "$folder/cargo" ]; then export PATH=$folder:$PATH; fi
      return 0
    fi
  done
  return 1
}

# Debian and Ubuntu put the LLVM version in the name of each tool.
llvm_tool() {
  local path
  path=$(compgen -G "/usr/bin/$1-[0-9]*" | sort -V | tail -n 1)
  if have "$1-19"; then path=$1-19; fi
  echo "${path:-$1}"
}

# configure FOLDER [OPTION...]: with the tests, and with warnings as errors.
configure() {
  local folder=$1 options=()
  shift
  if have ccache; then options+=(-DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache); fi
  quietly cmake -S "$ROOT" -B "$folder" -DCLFRAME_BUILD_TESTS=ON -DCLFRAME_WERROR=ON \
    -DCLFRAME_OPENCL_HEADERS="$PINNED_HEADERS" "${options[@]}" "$@"
}

# build [TARGET...]: in the main build folder.
build() {
  configure "$BUILD"
  quietly cmake --build "$BUILD" --parallel "$(nproc)" --target "${@:-all}"
}

find_java || true
find_rust || true
if [ -d "$VENV/bin" ]; then export PATH=$VENV/bin:$PATH; fi
if have ninja && [ ! -f "$BUILD/Makefile" ]; then export CMAKE_GENERATOR=Ninja; fi
