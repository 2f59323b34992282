# shellcheck shell=bash
# Copies of the sources that are generated from other headers. Source env.sh and install.sh first.

# generate_tree TREE OPTION...: brings TREE up to date, and generates into it with the options.
# Unchanged files keep their time stamps, so a second build does nothing.
generate_tree() {
  local tree=$1
  shift
  apt_install rsync
  mkdir -p "$tree"
  # The embedded kernels don't depend on the headers, and are not the generator's output.
  rsync --archive --delete --omit-dir-times --include=/runtime/src/algorithms/generated \
    --exclude={generated,_generated,api.json,target} \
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

# make_tree TREE OPTION...: generates into TREE with the options, and builds it without optimising,
# which is quicker. It exports the variables that make every language use that tree's library.
make_tree() {
  local tree=$1
  export CXXFLAGS=-O0
  generate_tree "$@"
  build_tree "$tree" -DCLFRAME_WERROR=ON -DCMAKE_BUILD_TYPE=None
  export CCACHE_BASEDIR=$tree CLFRAME_LIBRARY=$tree/build/lib/libclframe.so

  # Cargo links that library, in place of the one that its build script would compile.
  mkdir -p "$tree/.cargo"
  cat >"$tree/.cargo/config.toml" <<END
[target.$(rustc -vV | sed -n 's/^host: //p').clframe]
rustc-link-lib = ["clframe"]
rustc-link-search = ["native=$tree/build/lib"]
END
  export LD_LIBRARY_PATH=$tree/build/lib
}

# run_demos TREE: runs the demo of each language on PoCL, after make_tree.
run_demos() {
  local language
  for language in c java python rust; do
    timeout 600 "$ROOT/scripts/on-driver" pocl "$ROOT/scripts/steps/demo-$language" "$1" |
      grep ': correct on '
  done
}
