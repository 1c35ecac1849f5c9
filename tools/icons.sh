#!/usr/bin/env bash
# Draws assets/web/icon.svg as the icons of the Windows program and the macOS bundle. Run it when that file changes.
#
# Needs Debian's librsvg2-bin and icoutils.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for size in 16 32 48 64 128 256 512; do
  rsvg-convert --width "$size" --height "$size" assets/web/icon.svg --output "$work/$size.png"
done
icotool --create --output assets/desktop/squall.ico "$work"/{16,32,48}.png --raw "$work/256.png"

# An .icns is a chunk of chunks, each a name, a big-endian length that counts those eight bytes, and a file.
chunk() {
  printf '%s%b' "$1" "$(printf '%08x' $(($(wc -c <"$2") + 8)) | sed 's/../\\x&/g')"
  cat "$2"
}
for entry in ic11:32 ic12:64 ic07:128 ic08:256 ic09:512; do
  chunk "${entry%:*}" "$work/${entry#*:}.png"
done >"$work/chunks"
chunk icns "$work/chunks" >assets/desktop/squall.icns
