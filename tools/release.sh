#!/usr/bin/env bash
# Builds one release archive into target/archives, for `web` or for a Rust target such as x86_64-unknown-linux-gnu.
set -euo pipefail
cd "$(dirname "$0")/.."

target=${1:?usage: tools/release.sh web|TARGET}
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
name=squall-$version-$target
archives=$PWD/target/archives
staging=target/staging
rm -rf "$staging" "${archives:?}/$name".*
mkdir -p "$archives" "$staging/$name"

if [ "$target" = web ]; then
  node tools/web.js --out "$staging/$name"
  # itch.io wants index.html at the top of the archive.
  (cd "$staging/$name" && zip -qr "$archives/$name.zip" .)
else
  cargo build --locked --release --target "$target"
  cp -R README.md LICENSE assets/art/FONT-LICENSE.txt docs "$staging/$name"
  if [[ $target == *windows* ]]; then
    cp "target/$target/release/squall.exe" "$staging/$name"
    (cd "$staging" && 7z a "$archives/$name.zip" "$name")
  else
    cp "target/$target/release/squall" "$staging/$name"
    tar -czf "$archives/$name.tar.gz" -C "$staging" "$name"
  fi
fi
ls -l "$archives/$name".*
