#!/usr/bin/env bash
# Installs Squall as a stranger would, from the packaged crate and from a git URL, and tries each copy from another
# folder. It takes what is committed. Arguments go to `cargo install`: --debug makes it quick.
#
# Needs `npm ci`, what .ci/run installs, and on Linux the ALSA and udev headers (see docs/installing.md).
set -euo pipefail
cd "$(dirname "$0")/.."
project=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$project/target}

try_installed() {
  local squall=$work/$1/bin/squall
  mkdir "$work/$1/elsewhere"
  (
    cd "$work/$1/elsewhere"
    "$squall" new pattern first.ron
    "$squall" new stage stage.ron
    "$squall" check first.ron stage.ron
    "$squall" sim first.ron | grep '"fired":[1-9]'
    "$squall" solve first.ron -o first.replay | grep '"verdict":"found"'
    "$squall" verify first.replay | grep '"hits":0'
    "$squall" new game mine
    "$squall" pack mine -o mine.squall
    rm -r mine
    "$squall" check mine.squall
    "$squall" sim mine.squall | grep '"fired":[1-9]'
  )
  SQUALL_BINARY=$squall node --test --test-reporter=spec --test-name-pattern 'window plays' tests/e2e/keyboard.test.js
  echo "The copy installed from the $1 works."
}

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
cargo package --locked --no-verify
tar -xzf "$CARGO_TARGET_DIR/package/squall-$version.crate" -C "$work"
# Installing from a registry ignores the crate's own cargo settings.
rm -rf "$work/squall-$version/.cargo"
cargo install --locked --path "$work/squall-$version" --root "$work/crate" "$@"
try_installed crate

cargo install --locked --git "file://$project" --rev "$(git rev-parse HEAD)" --root "$work/repository" "$@" squall
try_installed repository
