# shellcheck shell=bash
# Installs what is missing, from apt, conda-forge and PyPI. Source env.sh first.

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif have sudo; then
    sudo "$@"
  else
    die "this needs root, and there is no sudo: $*"
  fi
}

apt_has() { [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]; }

apt_update() {
  have apt-get || die "these scripts install with apt; see the README to build by hand"
  if [ -z "${apt_updated:-}" ]; then quietly as_root apt-get update || true; fi
  apt_updated=1
}

apt_install() {
  local package missing=()
  for package in "$@"; do apt_has "$package" || missing+=("$package"); done
  [ "${#missing[@]}" -gt 0 ] || return 0
  say "installing ${missing[*]}"
  apt_update
  quietly as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
    "${missing[@]}"
}

# Installs the first of these packages that the distribution offers.
apt_install_first() {
  local package
  for package in "$@"; do if apt_has "$package"; then return 0; fi; done
  apt_update
  for package in "$@"; do
    if apt-cache show "$package" 2>/dev/null | grep '^Version:' >/dev/null; then
      apt_install "$package"
      return
    fi
  done
  return 1
}

find_conda() {
  local name
  for name in micromamba mamba conda; do
    if have "$name"; then
      echo "$name"
      return 0
    fi
  done
  return 1
}

# conda_install FOLDER ARGUMENT...
conda_install() {
  local folder=$1 conda
  shift
  [ ! -f "$folder/.installed" ] || return 0
  conda=$(find_conda) || return 1
  say "installing $* from conda-forge"
  rm -rf "$folder"
  mkdir -p "$TOOLS"
  quietly "$conda" create -y -p "$folder" --override-channels -c conda-forge "$@" &&
    touch "$folder/.installed"
}

install_headers() { conda_install "$TOOLS/opencl-headers-$1" --no-deps "opencl-headers=$1"; }
install_pocl() { conda_install "$POCL" pocl-cpu=7.1 pocl-remote=7.1; }
install_intel() { conda_install "$INTEL" intel-opencl-rt=2026.2; }

install_build_tools() {
  apt_install g++ make cmake ninja-build git python3 libfmt-dev libyaml-cpp-dev libcli11-dev \
    nlohmann-json3-dev libutfcpp-dev ocl-icd-libopencl1
  apt_install_first libclang-19-dev libclang-dev || die "apt offers no libclang"
}

install_java() {
  find_java && return 0
  apt_install_first openjdk-25-jdk-headless || conda_install "$TOOLS/openjdk" openjdk=25 || true
  find_java || die "no JDK $OLDEST_JAVA or later was found, and neither apt nor conda has one." \
    "Install one, and set JAVA_HOME to it."
}

install_rust() {
  find_rust && return 0
  conda_install "$TOOLS/rust" rust || apt_install_first cargo-web cargo-1.85 cargo-1.80 cargo || true
  find_rust || die "no Rust $OLDEST_RUST or later was found, and neither apt nor conda has one." \
    "Install one with rustup."
}

# install_requirements FOLDER FILE: into a virtual environment, which it puts on the PATH.
install_requirements() {
  if ! cmp -s "$2" "$1/requirements.txt"; then
    say "installing the Python tools of ${2#"$ROOT"/}"
    python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
    [ -x "$1/bin/pip" ] || python3 -m venv "$1"
    quietly "$1/bin/pip" install -r "$2"
    cp "$2" "$1/requirements.txt"
  fi
  export PATH=$1/bin:$PATH
}

install_python_tools() { install_requirements "$VENV" "$ROOT/scripts/requirements.txt"; }

# register_driver NAME LIBRARY [VARIABLE=VALUE...]: scripts/on-driver sets the variables.
register_driver() {
  local folder=$CLFRAME_TEST_DRIVERS/$1
  mkdir -p "$folder"
  echo "$2" >"$folder/$1.icd"
  printf '%s\n' "OCL_ICD_VENDORS=$folder" "${@:3}" >"$folder/environment"
}
register_pocl() { register_driver pocl "$(cat "$POCL/etc/OpenCL/vendors/pocl.icd")"; }
register_debian_pocl() { register_driver pocl-debian "$(cat /etc/OpenCL/vendors/pocl.icd)"; }

# Offers this machine's own drivers, and PoCL for the CPU, unless the caller has chosen others.
use_default_drivers() {
  [ -z "${OCL_ICD_VENDORS:-}" ] || return 0
  local folder=$CLFRAME_TEST_DRIVERS/default
  rm -rf "$folder"
  mkdir -p "$folder"
  if install_pocl; then
    cp "$POCL/etc/OpenCL/vendors/pocl.icd" "$folder"
  else
    apt_install pocl-opencl-icd
  fi
  # Two releases of PoCL can't share a process.
  local file
  for file in /etc/OpenCL/vendors/*.icd; do
    if [ -f "$file" ] && [ ! -e "$folder/${file##*/}" ]; then cp "$file" "$folder"; fi
  done
  export OCL_ICD_VENDORS=$folder
}

# build_plainly TARGET: needs no test's dependencies. A folder that is set up keeps its options.
build_plainly() {
  local options=()
  if have ccache; then options+=(-DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache); fi
  [ -f "$BUILD/CMakeCache.txt" ] || quietly cmake -S "$ROOT" -B "$BUILD" "${options[@]}"
  quietly cmake --build "$BUILD" --parallel "$(nproc)" --target "$1"
}
