#!/usr/bin/env bash
# Prints Overtone's licence, then the notices of the crates that the site is built from.
# A text that several crates share is printed once, under all their names.
set -euo pipefail
shopt -s nullglob nocaseglob
cd "$(dirname "$0")/.."

crates=$(cargo tree --locked --target wasm32-unknown-unknown --edges normal,no-proc-macro \
  -p overtone-app -p overtone-programs -p overtone-squeeze --prefix none --format '{p} {l}' |
  grep -v -e '^overtone' -e '(\*)' -e '^$' | LC_ALL=C sort -u)

# A line for each notice: its checksum, its crate and its path. macOS's Bash has no associative arrays.
notices=$(while read -r name version _; do
  for notice in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${version#v}"/{licen[cs]e,copyright,notice}*; do
    [[ ! -f $notice ]] || echo "$(tr -d '[:space:]' <"$notice" | cksum | cut -d ' ' -f 1) $name $notice"
  done
done <<<"$crates")

cat LICENSE
printf '\n==== Overtone is built from these crates\n\n%s\n' "$crates"
sort -u -k 1,1 <<<"$notices" | while read -r key _ notice; do
  printf '\n==== %s\n\n' "$(grep "^$key " <<<"$notices" | cut -d ' ' -f 2 | xargs)"
  cat "$notice"
done
