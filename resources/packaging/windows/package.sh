#!/bin/bash
# package.sh BUILD: cross-builds Espalier for Windows in BUILD, makes a zip and an installer, and prints their paths.
set -euo pipefail
# shellcheck source=resources/packaging/windows/common.sh
. "$(dirname "$0")/common.sh"

build=$(readlink -f "$1")
stage=$build/Espalier

"$here/libraries.sh"
[[ -f $build/build.ninja ]] || cross_meson "$build" "$root" --prefix / --bindir bin --datadir share -Ddebug=false >&2
ninja -C "$build" -j "$jobs" app/espalier.exe app/espalier-window.exe >&2
"$here/collect.py" "$cache" "$build" "$stage"

version=$(meson introspect --projectinfo "$build" | python3 -c 'import json, sys; print(json.load(sys.stdin)["version"])')
name=$build/espalier-$version-windows
rm -f "$name.zip"
(cd "$build" && zip -qr "$name.zip" Espalier)

# The uninstaller removes these files alone, and whatever else the user keeps in the folder stays.
find "$stage" -depth -mindepth 1 \( -type d -printf 'RMDir' -o -printf 'Delete' \) -printf " \"\$INSTDIR/%P\"\n" |
  tr / "\\\\" >"$build/uninstall.nsh"
LC_ALL=C.UTF-8 makensis -V2 -INPUTCHARSET UTF8 -DVERSION="$version" -DBUILD="$build" -DOUTPUT="$name-setup.exe" \
  "$here/installer.nsi" >&2
printf '%s\n' "$name.zip" "$name-setup.exe"
