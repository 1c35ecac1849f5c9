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

# cpal calls Core Audio functions that are no older.
oldest_macos=14.2
folder=$staging/$name
built=${CARGO_TARGET_DIR:-target}/$target/release

# Arguments go to rustc, for the binary alone.
build() {
  cargo rustc --locked --release --target "$target" --bin squall -- "$@"
}

# An icon starts squall.exe, which has no console. A terminal that is given `squall` takes squall.com first, which prints.
add_windows_programs() {
  build
  cp "$built/squall.exe" "$folder/squall.com"
  build --cfg no_console
  cp "$built/squall.exe" "$folder/squall.exe"
}

add_program() {
  MACOSX_DEPLOYMENT_TARGET=$oldest_macos build
  cp "$built/squall" "$folder"
}

add_macos_bundle() {
  local contents=$folder/Squall.app/Contents
  mkdir -p "$contents/MacOS" "$contents/Resources"
  cp "$built/squall" "$contents/MacOS"
  cp assets/desktop/squall.icns "$contents/Resources"
  sed "s/{{version}}/$version/; s/{{oldest_macos}}/$oldest_macos/" assets/desktop/Info.plist >"$contents/Info.plist"
  # With no identity. A bundle that is not sealed at all is reported as damaged.
  codesign --force --sign - "$folder/Squall.app"
}

if [ "$target" = web ]; then
  node tools/web.js --out "$folder"
  # itch.io wants index.html at the top of the archive.
  (cd "$folder" && zip -qr "$archives/$name.zip" .)
else
  cp -R README.md LICENSE assets/art/FONT-LICENSE.txt docs "$folder"
  if [[ $target == *windows* ]]; then
    add_windows_programs
    (cd "$staging" && 7z a "$archives/$name.zip" "$name")
  else
    add_program
    [[ $target != *darwin* ]] || add_macos_bundle
    tar -czf "$archives/$name.tar.gz" -C "$staging" "$name"
  fi
fi
ls -l "$archives/$name".*
