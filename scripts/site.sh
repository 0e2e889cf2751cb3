#!/usr/bin/env bash
# Finishes the site after Trunk has built the page: adds the checker, then the offline copy's list.
# A draft goes without both, to stay quick, unless WHOLE_SITE is set.
set -euo pipefail
cd "$(dirname "$0")/.."
site=$TRUNK_STAGING_DIR

if [[ $TRUNK_PROFILE != release && -z ${WHOLE_SITE:-} ]]; then
  : >"$site/offline.js"
  exit
fi

hash() { echo "sha256-$(openssl dgst -sha256 -binary "$1" | openssl base64 -A)"; }
gzipped() { gzip -9 -n | openssl base64 -A; }

checker() {
  local parts=$PWD/target/checker-parts start=src/checker/start.js flags=(--locked) module
  [[ $TRUNK_PROFILE != release ]] || flags+=(--release)
  (cd src/checker && trunk build "${flags[@]}" --dist "$parts") >&2
  # Made before the page, since a failure inside it would go unnoticed.
  module=$(cargo run --quiet --locked -p overtone-squeeze <"$parts/overtone-checker_bg.wasm")
  cat <<HTML
<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8" />
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self' blob: '$(hash $start)' 'wasm-unsafe-eval'; worker-src 'self' blob:; connect-src 'self'; manifest-src 'self'; style-src 'unsafe-inline'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<meta name="color-scheme" content="light dark" />
<meta name="referrer" content="no-referrer" />
<title>Overtone checker</title>
<link rel="icon" href="data:image/svg+xml;base64,$(openssl base64 -A <style/icon.svg)" />
<!-- site -->
<link rel="manifest" href="checker.webmanifest" />
<link rel="apple-touch-icon" href="icon.png" />
<script type="module" src="offline.js"></script>
<!-- site -->
</head>
<body>
<p id="waiting">Starting the checker… If this stays, the file is incomplete or is being shown in a preview. Open a fresh copy in a web browser.</p>
<script id="style" type="text/plain">$(sed '/^@font-face/,/^}/d' style/{tokens,base,shell,layout,forms,readouts,chart,field,checker}.css | gzipped)</script>
<script id="squeeze-glue" type="text/plain">$(gzipped <"$parts/overtone-squeeze.js")</script>
<script id="squeeze" type="text/plain">$(gzipped <"$parts/overtone-squeeze_bg.wasm")</script>
<script id="glue" type="text/plain">$(gzipped <"$parts/overtone-checker.js")</script>
<script id="module" type="text/plain">$module</script>
<script>$(<$start)
</script>
</body>
</html>
HTML
}

checker >"$site/checker.html"
cp src/offline/offline.js "$site"
files=$(cd "$site" && find . -type f | LC_ALL=C sort | while read -r file; do
  echo "  \"$file\": \"$(hash "$file")\","
done)
version=$(hash <(cat - src/offline/service-worker.js <<<"$files"))
printf 'const VERSION = "%s";\nconst FILES = {\n%s\n};\n' "$version" "$files" |
  cat - src/offline/service-worker.js >"$site/service-worker.js"

# After the list, since no one needs these offline.
scripts/licences.sh >"$site/licences.txt"
