# shellcheck shell=bash
# Copies of the sources that are generated from other headers. Source env.sh and install.sh first.

# generate_tree TREE OPTION...: brings TREE up to date, and generates into it with the options.
# Unchanged files keep their time stamps, so a second build does nothing.
generate_tree() {
  local tree=$1
  shift
  apt_install rsync
  mkdir -p "$tree"
  rsync --archive --delete --omit-dir-times --exclude={generated,_generated,api.json,target} \
    "$ROOT"/{CMakeLists.txt,Cargo.toml,Cargo.lock,runtime,bindings,examples} "$tree"
  quietly "$BUILD/bin/clframe-gen" generate --out "$tree" "$@"
}

# build_tree TREE [CMAKE_OPTION...]: leaves TREE/build/lib/libclframe.so.
build_tree() {
  local tree=$1
  shift
  if have ccache; then set -- "$@" -DCMAKE_CXX_COMPILER_LAUNCHER=ccache; fi
  quietly cmake -S "$tree" -B "$tree/build" -DCLFRAME_BUILD_GENERATOR=OFF "$@"
  CCACHE_BASEDIR=$tree quietly cmake --build "$tree/build" --parallel "$(nproc)" --target clframe
}
