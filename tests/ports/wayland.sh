#!/bin/bash
# wayland.sh BUILD: uses the window as a Wayland client of Weston, with GTK's GL renderer on Mesa's llvmpipe.
# Weston runs inside an X server, so that xdotool can click and type. Screenshots go to BUILD/wayland.
set -euo pipefail
[[ -n ${IN_XVFB:-} ]] || IN_XVFB=1 exec xvfb-run -a -s '-screen 0 1366x768x24' dbus-run-session "$0" "$@"
# shellcheck source=tests/ports/journey.sh
. "$(dirname "$0")/journey.sh"

build=$(readlink -f "$1")
shots=$build/wayland
HOME=$(mktemp -d)
export HOME XDG_RUNTIME_DIR=$HOME LC_ALL=C.UTF-8
mkdir -p "$shots"
enter() { xdotool key ctrl+a type --delay 40 "$1"; }

unset XDG_CONFIG_HOME XDG_STATE_HOME
mkdir -p "$HOME/.config/glib-2.0/settings"
printf '[io/github/espalier/Espalier]\ndefault-width=1366\ndefault-height=768\n' >"$HOME/.config/glib-2.0/settings/keyfile"
printf '[shell]\npanel-position=none\nbackground-color=0xff808080\nstartup-animation=none\n' >"$HOME/.config/weston.ini"

weston --backend=x11-backend.so --use-pixman --width=1366 --height=768 --idle-time=0 \
  --socket=weston --log="$shots/weston.log" &
weston=$!
trap 'kill $weston; rm -rf "$HOME"' EXIT
await Weston test -S "$HOME/weston"

env -u DISPLAY WAYLAND_DISPLAY=weston GSK_RENDERER=gl GTK_A11Y=none GIO_USE_VFS=local GSETTINGS_BACKEND=keyfile \
  "$build/app/espalier" &
window=$!
await "the GL driver" grep -q _dri.so /proc/$window/maps
await "the window" shows_window
act key super+shift+m
train_export_and_save "$HOME" "my trees.espalier"
timeout 60 tail --pid $window -f /dev/null
wait $window
check_results "$build/app/espalier" "$HOME" "my trees.espalier"
echo "Wayland with GL: the window trained, exported and saved"
