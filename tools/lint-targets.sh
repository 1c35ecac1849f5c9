#!/usr/bin/env bash
# Runs Clippy on the library and the binary as they are built for Windows and macOS. Nothing is linked, so it works on Linux.
set -euo pipefail
cd "$(dirname "$0")/.."

targets=(x86_64-pc-windows-msvc aarch64-apple-darwin)
# The release of Rust that is taken from conda-forge where rustup cannot add the targets.
conda_rust=1.96.0
conda_prefix=$PWD/target/conda-rust-desktops

has_targets() {
  local target
  for target in "${targets[@]}"; do
    [ -d "$(rustc --print target-libdir --target "$target")" ] || return 1
  done
}

use_conda_forge() {
  local packages=("rust=$conda_rust") target
  for target in "${targets[@]}"; do packages+=("rust-std-$target=$conda_rust"); done
  if [ ! -d "$conda_prefix/bin" ] && ! micromamba create -y -p "$conda_prefix" -c conda-forge "${packages[@]}"; then
    echo "Rust's targets ${targets[*]} are missing, and neither rustup nor micromamba could add them." >&2
    exit 1
  fi
  export PATH=$conda_prefix/bin:$PATH CARGO_TARGET_DIR=$conda_prefix-build
}

has_targets || rustup target add "${targets[@]}" || use_conda_forge
# One run for both, so that they share their build scripts and macros.
CARGO_INCREMENTAL=0 cargo clippy --locked --lib --bins "${targets[@]/#/--target=}" "$@" -- -D warnings
