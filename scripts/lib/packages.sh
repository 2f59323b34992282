# shellcheck shell=bash
# What building and testing the packages share. Source env.sh first.

VERSION=$(project_version)
DIST=$BUILD/dist
PACKAGING=$TOOLS/packaging
export VERSION DIST

# The platforms have the names of their folders in the jar.
# shellcheck disable=SC2034 # The scripts use it.
PLATFORMS=(linux-x86_64 linux-aarch64 mac-x86_64 mac-aarch64 windows-x86_64)

# choose_platform PLATFORM: sets ZIG_TARGET, WHEEL_TAG, and LIBRARY, where its libclframe is left.
# shellcheck disable=SC2034 # The scripts use them.
choose_platform() {
  local processor=${1#*-} file
  case $1 in
    linux-x86_64 | linux-aarch64)
      ZIG_TARGET=$processor-linux-gnu.2.17 WHEEL_TAG=manylinux2014_$processor file=libclframe.so
      ;;
    mac-x86_64 | mac-aarch64)
      ZIG_TARGET=$processor-macos.11.0 WHEEL_TAG=macosx_11_0_${processor/aarch/arm}
      file=libclframe.dylib
      ;;
    windows-x86_64) ZIG_TARGET=$processor-windows-gnu WHEEL_TAG=win_amd64 file=clframe.dll ;;
    *) die "there is no platform '$1'; choose from ${PLATFORMS[*]}" ;;
  esac
  export ZIG_TARGET
  LIBRARY=$BUILD/package/libraries/$1/$file
}

# This needs install.sh.
install_packaging_tools() {
  install_requirements "$PACKAGING" "$ROOT/scripts/packaging/requirements.txt"
  SITE_PACKAGES=$(python -c 'import sysconfig; print(sysconfig.get_path("platlib"))')
  export ZIG=$SITE_PACKAGES/ziglang/zig ZIG_GLOBAL_CACHE_DIR=$TOOLS/zig-cache
}
