#!/bin/bash
# wine.sh WINDOWS-BUILD LINUX-BUILD [PART...]: checks the Windows package under Wine.
# The parts are tests, commands, projects, window, installer and speed. Screenshots go to WINDOWS-BUILD/shots.
set -euo pipefail
[[ -n ${IN_XVFB:-} ]] || IN_XVFB=1 exec xvfb-run -a -s '-screen 0 1366x768x24' "$0" "$@"
# shellcheck source=tests/ports/journey.sh
. "$(dirname "$0")/journey.sh"

tests=$(readlink -f "$(dirname "$0")/..")
build=$(readlink -f "$1")
linux_build=$(readlink -f "$2")
linux=${LINUX_PROGRAM:-$linux_build/app/espalier}
shots=$build/shots
scratch=$(mktemp -d)
work="$scratch/Für die Klasse"
bin=$work/Espalier/bin
export WINEPREFIX=$build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8

typed() { echo "Z:${1//\//\\}"; }
windows() { wine "$bin/espalier.exe" "$@"; }

# By the clipboard, since Wine misses the letters that xdotool types with a borrowed key.
enter() {
  printf %s "$(typed "$1")" | xclip -selection clipboard >/dev/null 2>&1
  xdotool sleep 2 key Home shift+End ctrl+v
}

# programs BUILD SUITE...: prints the test programs of these suites.
programs() {
  python3 - "$@" <<'END'
import json, sys
for test in json.load(open(sys.argv[1] + "/meson-info/intro-tests.json")):
    if any(suite.split(":")[-1] in sys.argv[2:] for suite in test["suite"]):
        print(test["cmd"][-1])
END
}

# report NAME COMMAND...: runs one test program, and prints a line on how it went.
report() {
  local log=$build/logs/$1.log
  if G_TEST_SRCDIR=$tests "${@:2}" >"$log" 2>&1 </dev/null; then
    echo "$1: $(grep '^ok ' "$log" | grep -vc '# SKIP') passed, $(grep -c '^ok .*# SKIP' "$log") skipped"
  else
    echo "$1: FAILED; see $log"
    failed=1
  fi
}

# The tests of the model and the scene, built for Windows.
check_tests() {
  local program found
  mapfile -t found < <(programs "$build" model formats scene export widgets)
  ninja -C "$build" -j "${JOBS:-$(nproc)}" "${found[@]#"$build/"}" >"$build/logs/ninja.log"
  for program in "${found[@]}"; do
    WINEPATH=$(typed "$bin") report "$(basename "$program" .exe)" wine "$program"
  done
}

# The tests of the commands are built for Linux, since they use its tools, and they run the Windows program.
check_commands() {
  local program name
  # Some tests set the locale C, in which Wine finds no path with an umlaut. Windows has Chinese fonts, and Wine none.
  cp -al "$work/Espalier" "$scratch/plain"
  ln -sf /usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc "$WINEPREFIX/drive_c/windows/Fonts"
  printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$scratch/plain/bin/espalier.exe" >"$scratch/espalier"
  chmod +x "$scratch/espalier"
  for program in $(programs "$linux_build" commands | grep -vE 'test-(install|translations|public-data)$'); do
    for name in $("$program" -l | grep ^/ | grep -vFx -f <(cut -d ' ' -f 1 "$tests/ports/unix-only.txt")); do
      ESPALIER=$scratch/espalier G_TEST_BUILDDIR=$linux_build/tests \
        report "command${name//\//-}" "$program" -p "$name"
    done
  done
}

# Each system trains a project on formulas and one on molecules, and the other must predict the same from them.
check_projects() {
  local trainer data
  "$linux" generate boolean --count 200 >"Wörter.tsv"
  printf '%s\n' smiles,boils CC,cold CCO,warm c1ccccc1,warm 'CC(C)C,cold' 'CC(=O)O,warm' CCC,cold >"Moleküle.csv"
  for trainer in "$linux" windows; do
    for data in Wörter.tsv Moleküle.csv; do
      "$trainer" train "$data" --epochs 20 -o "über 木.espalier" >/dev/null 2>&1
      "$linux" predict "über 木.espalier" "$data" >expected
      windows predict "über 木.espalier" "$data" | cmp expected -
      test -s expected
    done
  done
  LANGUAGE=de windows --help 2>/dev/null | grep '^Befehle' >/dev/null
  echo "projects: pass both ways"
}

# start_window [FILE]
start_window() {
  wine "$bin/espalier-window.exe" "$@" >>"$build/logs/window.log" 2>&1 &
  window=$!
}

await_end() {
  timeout 60 tail --pid "$window" -f /dev/null
  wait "$window"
}

has_autosaved() {
  compgen -G "$WINEPREFIX/drive_c/users/*/AppData/Local/espalier/recovery/*/work.espalier"
}

# Changes the open project $1, kills the window, and saves the work that the next window recovers.
recover() {
  local before
  before=$(cksum <"$1")
  act key ctrl+shift+r
  await "the autosave" has_autosaved
  kill -KILL "$window"
  wait "$window" || true
  start_window
  await "the window" shows_window
  sleep $((2 * ${PAUSE:-3}))
  shoot recovery
  act key Return
  await "the recovered project" xdotool search --onlyvisible --name "${1%.*}"
  act key ctrl+s
  xdotool key ctrl+q
  await_end
  [[ $(cksum <"$1") != "$before" ]] && ! has_autosaved
}

check_window() {
  local project="Bäume und Wälder.espalier"
  x86_64-w64-mingw32-gcc-posix -shared "$tests/ports/keyboard.c" -o "$WINEPREFIX/drive_c/windows/system32/kbdus.dll"
  wine reg add 'HKLM\SYSTEM\CurrentControlSet\Control\Keyboard Layouts\00000409' /f /v 'Layout File' \
    /d kbdus.dll >/dev/null
  openbox >/dev/null 2>&1 &
  wine reg add 'HKCU\Software\GSettings\io\github\espalier\Espalier' /f /v maximized /t REG_DWORD /d 1 >/dev/null
  start_window
  train_export_and_save "$work" "$project"
  await_end
  check_results "$linux" "$work" "$project"

  # The project opens again, now in German. Its title shows that the path arrived whole.
  LANGUAGE=de start_window "$(typed "$work/$project")"
  await "the project" xdotool search --onlyvisible --name "${project%.*}"
  sleep "${PAUSE:-3}"
  shoot reopened
  recover "$project"
  echo "window: trained, exported, saved, reopened and recovered"
}

check_installer() {
  local folder="$WINEPREFIX/drive_c/Programme für alle"
  wine "$build"/espalier-*-setup.exe /S '/D=C:\Programme' für alle
  diff -r -x uninstall.exe "$work/Espalier" "$folder"
  compgen -G "$WINEPREFIX/drive_c/users/*/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Espalier.lnk" >/dev/null
  wine reg query 'HKCU\Software\Classes\Espalier.lesson\shell\open\command' | grep -a espalier-window.exe >/dev/null
  wine "$folder/bin/espalier.exe" --version >/dev/null
  touch "$folder/mine.txt"
  wine "$folder/uninstall.exe" /S
  await "the uninstaller" test ! -e "$folder/bin" -a ! -e "$folder/uninstall.exe"
  [[ $(ls "$folder") == mine.txt ]]
  rm -r "$folder"
  echo "installer: installs, and removes only its own files"
}

# seconds PROGRAM OPTIONS...: the processor time of one run of training.
seconds() {
  local TIMEFORMAT=%U
  { time "$1" train listops.tsv --threads 1 -o speed.espalier "${@:2}" >/dev/null 2>&1; } 2>&1
}

# The time of a run of one epoch is subtracted, so starting and reading do not count. The best of three counts.
check_speed() {
  local job program
  "$linux" generate listops >listops.tsv
  for job in 'folding --dim 8 --epochs 501' 'folding --dim 32 --epochs 301' 'tree-lstm --dim 150 --epochs 4'; do
    for _ in 1 2 3; do
      for program in "$linux" windows; do
        # shellcheck disable=SC2086
        echo "$(seconds "$program" --model $job) $(seconds "$program" --model ${job% *} 1)"
      done | paste -s
    done | awk -v job="$job" '
      NR == 1 || $1 - $2 < linux { linux = $1 - $2 }
      NR == 1 || $3 - $4 < windows { windows = $3 - $4 }
      END { printf "speed: %s: %.2f s on Linux, %.2f s under Wine, %.0f%% of the rate\n", job, linux, windows,
              100 * linux / windows; exit linux / windows < 0.75 }' || failed=1
  done
}

mkdir -p "$work" "$shots" "$build/logs" "$WINEPREFIX"
trap 'wineserver -k; rm -rf "$scratch"' EXIT
cd "$work"
unzip -q "$build"/espalier-*-windows.zip
wineserver -p
wine wineboot >/dev/null 2>&1

failed=0
parts=("${@:3}")
((${#parts[@]} > 0)) || parts=(tests commands projects window installer speed)
for part in "${parts[@]}"; do
  "check_$part"
done
((failed == 0))
