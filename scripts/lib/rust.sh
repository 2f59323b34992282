# shellcheck shell=bash
# What the Rust steps share. Source env.sh first.

# The crate's build script compiles the runtime once for each profile and target folder. It always
# passes the same options, so ccache can answer all but the first.
if have ccache; then export CXX="ccache ${CXX:-c++}"; fi
export CARGO_PROFILE_DEV_DEBUG=line-tables-only

# The steps pass these options to Cargo, after its subcommand.
CARGO_OPTIONS=(--quiet --locked)

# Makes Cargo link CMake's libclframe.so, so that the build script need not compile the runtime
# again. These builds get a target folder of their own, or the two kinds would displace each other.
link_cmake_runtime() {
  local override
  override=target.$(rustc -vV | sed -n 's/^host: //p').clframe
  CARGO_OPTIONS+=(--config "$override.rustc-link-lib=['clframe']")
  CARGO_OPTIONS+=(--config "$override.rustc-link-search=['native=$BUILD/lib']")
  export CARGO_TARGET_DIR=$BUILD/cargo-linked
  export LD_LIBRARY_PATH=$BUILD/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}

# make_user_package FOLDER NAME: a package that depends on this checkout, and links the runtime as
# link_cmake_runtime has chosen.
make_user_package() {
  mkdir -p "$1/.cargo"
  printf '%s\n' "${CARGO_OPTIONS[@]}" | grep '^target\.' >"$1/.cargo/config.toml"
  cp "$ROOT/Cargo.lock" "$1"
  cat >"$1/Cargo.toml" <<EOF
workspace = {}
package = { name = "$2", version = "0.0.0", edition = "2021" }
dependencies.clframe.path = "$ROOT"
EOF
}

# Leaves the crate's documentation in $RUST_DOCS. DOCS_RS tells the build script not to compile the
# runtime.
RUST_DOCS=$BUILD/cargo/lint/doc
document_rust() {
  DOCS_RS=1 CARGO_TARGET_DIR=${RUST_DOCS%/doc} RUSTDOCFLAGS="--deny warnings" \
    cargo doc --quiet --locked --no-deps --manifest-path "$ROOT/Cargo.toml"
}

# Tests link the runtime as a user's program does, unless CLFRAME_TEST_LINK is "cmake".
choose_runtime() {
  [ "${CLFRAME_TEST_LINK:-}" = cmake ] || return 0
  build clframe
  link_cmake_runtime
}

# cargo_on DRIVER SUBCOMMAND ARGUMENT...: runs `cargo test` or `cargo run` on one driver. Only the
# program gets the driver's variables, because Intel's LD_PRELOAD would also reach the compilers.
cargo_on() {
  local runner="target.'cfg(all())'.runner=['$ROOT/scripts/on-driver', '$1']"
  timeout 1800 cargo "$2" "${CARGO_OPTIONS[@]}" --config "$runner" "${@:3}"
}

# Writes the cases of the `listed` tests.
write_rust_cases() {
  export CLFRAME_RUST_CASES=$BUILD/rust-cases.rs
  build header_facts
  python3 "$ROOT/bindings/rust/tests/listed/write_cases.py" "$ROOT/bindings/api.json" \
    "$BUILD/header-facts.tsv" "$CLFRAME_RUST_CASES"
}
