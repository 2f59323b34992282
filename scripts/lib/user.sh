# shellcheck shell=bash
# What the tests of installing share: they act as a user outside the checkout. Source env.sh first.

# Makes SCRATCH, which is removed at the end, the current folder. Users' paths have spaces too.
enter_scratch() {
  SCRATCH=$(mktemp -d "${TMPDIR:-/tmp}/clframe${1-" user"}.XXXXXX")
  trap 'rm -rf "$SCRATCH"' EXIT
  cd "$SCRATCH" || exit 1
}

# as_user [NAME=VALUE...] COMMAND...: runs it on PoCL with an empty environment, and prints all that
# it says, even if it fails.
as_user() {
  timeout 600 env -i HOME="$SCRATCH" PATH="$JAVA_HOME/bin:/usr/bin:/bin" CLFRAME_CACHE=off \
    OCL_ICD_VENDORS="$CLFRAME_TEST_DRIVERS/pocl" "$@" 2>&1 || echo "status $?"
}

# expect WHAT PATTERN TEXT
expect() {
  # shellcheck disable=SC2053 # It is a pattern.
  [[ $3 == $2 ]] || die "$1: expected $2, got: $3"
  echo "$1: passed"
}

# Commits the working tree, with its uncommitted changes, to the repository SCRATCH/clframe.git.
snapshot_repository() {
  local git=(git --git-dir "$SCRATCH/clframe.git" --work-tree "$ROOT")
  git init --quiet --bare "$SCRATCH/clframe.git"
  "${git[@]}" add --all
  "${git[@]}" -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
    commit --quiet --no-verify --message "The working tree"
}

# pip_install FOLDER PYTHON ARGUMENT...: into a new virtual environment.
pip_install() {
  "$2" -m venv --without-pip "$1"
  PYTHONPATH='' quietly "$TOOLS/python-${TESTED_PYTHONS[-1]}/bin/python" -m pip \
    --python "$1/bin/python" install --no-cache-dir "${@:3}"
}

# try_crate NAME DEPENDENCY: runs the vector add as a crate that gets clframe from DEPENDENCY.
try_crate() {
  mkdir -p "$1/src"
  cp "$ROOT/examples/rust/vector_add.rs" "$1/src/main.rs"
  cp "$ROOT/Cargo.lock" "$1"
  printf '[package]\nname = "%s"\nedition = "2021"\n\n[dependencies]\nclframe = { %s }\n' \
    "$1" "$2" >"$1/Cargo.toml"
  CARGO_TARGET_DIR=$SCRATCH/target quietly cargo build --manifest-path "$1/Cargo.toml"
  expect "crate $1" "Rust: correct on *" "$(as_user "target/debug/$1")"
}
