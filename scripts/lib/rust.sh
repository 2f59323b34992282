# shellcheck shell=bash
# What the Rust steps share. Source env.sh first.

# Cargo compiles the runtime once for each profile and target folder, always in the same way.
if have ccache; then export CXX="ccache ${CXX:-c++}"; fi
export CARGO_PROFILE_DEV_DEBUG=line-tables-only

# Writes the cases of the `listed` tests.
write_rust_cases() {
  export CLFRAME_RUST_CASES=$BUILD/rust-cases.rs
  build header_facts
  python3 "$ROOT/bindings/rust/tests/listed/write_cases.py" "$ROOT/bindings/api.json" \
    "$BUILD/header-facts.tsv" "$CLFRAME_RUST_CASES"
}
