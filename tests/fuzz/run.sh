#!/bin/bash
# run.sh BUILD [TARGET...] [libFuzzer's flags]. Without flags, each target gets a short run from a fixed seed.
# With them, what a run discovers stays in BUILD for the next.
set -euo pipefail

corpus=$(dirname "$(readlink -f "$0")")/corpus
build=$1
targets=() flags=()
for word in "${@:2}"; do
  if [[ $word == -* ]]; then flags+=("$word"); else targets+=("$word"); fi
done
((${#targets[@]} > 0)) || mapfile -t targets < <(ls "$corpus")

export G_DEBUG=fatal-warnings G_SLICE=always-malloc UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1
fuzz() {
  local target=$1 work=$build/fuzz/$1
  ((${#flags[@]} > 0)) || rm -rf "$work"
  mkdir -p "$work/corpus"
  if "$build/tests/fuzz/fuzz-$target" -timeout=60 -rss_limit_mb=4096 -artifact_prefix="$work/" \
    "${flags[@]:--runs=5000}" -seed="$((${#flags[@]} > 0 ? 0 : 1))" "$work/corpus" "$corpus/$target" 2>"$work/log"; then
    echo "$target: $(grep '^Done' "$work/log")"
  else
    tail -n 60 "$work/log"
    echo "$target: failed; the input is in $work"
    return 1
  fi
}

# One target to a core.
started=()
for target in "${targets[@]}"; do
  while (($(jobs -rp | wc -l) >= $(nproc))); do sleep 0.1; done
  fuzz "$target" &
  started+=($!)
done
status=0
for job in "${started[@]}"; do
  wait "$job" || status=1
done
exit $status
