# shellcheck shell=bash
# What the checks share. It moves to the repository's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

released_libraries=(sim-core tavern-engine boom-engine)
# shellcheck disable=SC2034 # The checks read it.
libraries=("${released_libraries[@]}" tavern-live)

fail() {
    echo "error: $*" >&2
    exit 1
}

# Sets `scratch` to a folder outside the checkout, which goes when the script ends.
make_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
}

# A Rust that builds WebAssembly, which install-tools adds where the usual one cannot.
# shellcheck disable=SC2034 # The checks read it.
wasm_toolchain="${XDG_CACHE_HOME:-$HOME/.cache}/sim-workspace/rust-wasm"

has_wasm_target() {
    [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]]
}

# Copies the project, uncommitted work included, to a new folder. Files keep their times.
copy_project() {
    mkdir -p "$1"
    git ls-files -z --cached --others --exclude-standard |
        tar --create --format=posix --null --ignore-failed-read --files-from=- |
        tar --extract --directory="$1"
}

# Builds `tavern` and `boom`, and puts them first on PATH.
use_built_commands() {
    CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
    export CARGO_TARGET_DIR
    # With the examples, dependencies get the features that the tests built them with.
    cargo build --bins --examples
    PATH="$CARGO_TARGET_DIR/debug:$PATH"
}
