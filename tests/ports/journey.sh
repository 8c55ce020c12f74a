# shellcheck shell=bash
# A user's way through the window, by mouse and keyboard on an X server of 1366 by 768 pixels.
# The caller sets $shots, the folder for screenshots, and defines `enter PATH`, which fills in the file chooser.

# await WHAT COMMAND...: repeats the command until it succeeds, for up to a minute.
await() {
  local end=$((SECONDS + 60))
  until "${@:2}" >/dev/null 2>&1; do
    ((SECONDS < end)) || { shoot failure && echo "Waited in vain for $1; see ${shots:?}" >&2 && exit 1; }
    sleep 0.5
  done
}

shoot() {
  import -window root "${shots:?}/$1.png"
}

# A number that changes when the screen does.
look() {
  import -window root -depth 8 gray:- | cksum
}

differs_from() {
  [[ $(look) != "$1" ]]
}

# act ARGS: runs xdotool, waits for the screen to answer, and gives the window time to finish drawing.
act() {
  local before
  before=$(look)
  xdotool "$@"
  await "an answer to $*" differs_from "$before"
  sleep "${PAUSE:-3}"
}

shows_window() {
  (($(import -window root -format %k info:) > 200))
}

# choose PATH: answers the file chooser that Ctrl+S opens.
choose() {
  act key ctrl+s
  enter "$1"
  sleep 1
  act key Return
  await "$1" test -s "$1"
}

# Opens an example, lets it train, and leaves figure.pdf, film.gif and the project $2 in the folder $1.
train_export_and_save() {
  local page
  await "the window" shows_window
  sleep "${PAUSE:-3}"
  act mousemove 20 410 sleep 0.5 mousemove 10 400 sleep 0.5 click --repeat 30 --delay 50 5 # scrolls to the examples
  act mousemove 150 200 click 1 mousemove 250 20
  sleep 10
  act key ctrl+t
  for page in figure.pdf film.gif; do
    act key ctrl+e
    shoot export
    choose "$1/$page"
  done
  choose "$1/$2"
  for page in 1 2 3 4 5 6; do
    act key alt+$page
    shoot page-$page
  done
  xdotool key ctrl+q
}

# check_results PROGRAM FOLDER PROJECT: checks those three files with the tools and the program of Linux.
check_results() {
  [[ $(pdffonts "$2/figure.pdf") == *Inter* && $(pdftotext "$2/figure.pdf" -) == *%* ]]
  (($(identify "$2/film.gif" | wc -l) > 10))
  (($("$1" show "$2/$3" --results curves | wc -l) > 3))
}
