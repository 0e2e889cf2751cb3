#!/usr/bin/env bash
# Prints Overtone's licence, then the notices of the crates that the site is built from.
# A text that several crates share is printed once, under all their names.
set -euo pipefail
shopt -s nullglob nocaseglob
cd "$(dirname "$0")/.."

declare -A names texts
while read -r name version licence; do
  notices=("${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${version#v}"/{licen[cs]e,copyright,notice}*)
  listing+="$name $version: $licence"$'\n'
  for notice in "${notices[@]}"; do
    [[ -f $notice ]] || continue
    key=$(tr -d '[:space:]' <"$notice" | cksum)
    names[$key]+=" $name"
    texts[$key]=$notice
  done
done < <(cargo tree --locked --target wasm32-unknown-unknown --edges normal,no-proc-macro \
  -p overtone-app -p overtone-programs -p overtone-squeeze --prefix none --format '{p} {l}' |
  grep -v -e '^overtone' -e '(\*)' -e '^$' | LC_ALL=C sort -u)

cat LICENSE
printf '\n==== Overtone is built from these crates\n\n%s' "$listing"
for key in "${!texts[@]}"; do
  printf '\n====%s\n\n' "${names[$key]}"
  cat "${texts[$key]}"
done
