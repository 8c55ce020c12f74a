#!/bin/bash
# Usage: update.sh [FOLDER]
# Writes POTFILES, and each catalogue merged with the messages of the sources, into FOLDER; by default, in place.
# A catalogue holds no line numbers or dates, so it changes only when a message does.
set -euo pipefail
export LC_ALL=C.UTF-8

po=$(dirname "$(readlink -f "$0")")
out=$(readlink -f "${1:-$po}")
template=$(mktemp)
trap 'rm -f "$template"' EXIT
cd "$po/.."

{
  grep -rlE --include '*.[ch]' --include '*.ui' '\b(N?C?_|ngettext) ?\(|translatable=' app model resources widgets
  printf '%s\n' resources/packaging/*.in
} | sort >"$out/POTFILES"

xgettext --files-from "$out/POTFILES" --from-code UTF-8 --add-comments=Translators --add-location=file \
  --keyword=_ --keyword=N_ --keyword=C_:1c,2 --keyword=NC_:1c,2 \
  --flag=g_strdup_printf:1:c-format --flag=g_set_error:4:c-format --output - |
  grep -v '^"POT-Creation-Date' >"$template"

while read -r language; do
  msgmerge --quiet --add-location=file "po/$language.po" "$template" |
    msgattrib --no-obsolete --no-wrap --output-file "$out/$language.po.new"
  mv "$out/$language.po.new" "$out/$language.po"
  msgfmt --statistics --output-file /dev/null "$out/$language.po"
done <po/LINGUAS
